"""What a form comes to in a match: its inputs, its odds and its result."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.assess import assess, read_rulings, unanswerable
from umpire.engine.forecast import Forecast
from umpire.engine.resolve import resolve
from umpire.engine.spare_dice import refuse_spare_dice
from umpire.errors import InputError
from umpire.journal.records import Origin
from umpire.model.answers import Assessment, Result
from umpire.model.game import Game
from umpire.model.inputs import Settings, Value
from umpire.model.source import TYPED
from umpire.model.steps import Step, StepKind
from umpire.play.form import Form
from umpire.play.hexes import filled_in_of
from umpire.play.match import Match

_USUALLY = Fraction(1, 2)
"""A player's spare dice are let through only for a further roll that is usually made."""

WARNING = "warning"
"""This is the id of a line of the trace that warns of something which the position shows."""


class _OfHexes(Struct, frozen=True):
    """What the position adds to an assessment, besides its inputs. See `FilledIn`."""

    range: int | None
    warnings: tuple[str, ...]
    question: str
    asks: str


def inputs_of(match: Match, form: Form) -> dict[str, Value]:
    """Gather a roll's inputs. The player's own come first, then the hexes', then the phase's."""
    kept = match.kept_inputs(form.chart, form.side) | _spent_on_the_path(form)
    typed = form.fields.values
    if filled_in := filled_in_of(match, form):
        overruling = {name: typed[name] for name in typed if name not in filled_in.learnt}
        typed = {**filled_in.inputs, **overruling}
    return {**kept, **form.implied, **typed, **form.throw.as_rolled}


def _spent_on_the_path(form: Form) -> dict[str, Value]:
    """Tell a chart for moving what its path has cost, since a first step may have its own rules."""
    tally = form.chart.tally
    if not (tally and tally.spent and form.path):
        return {}
    return {tally.spent: sum(square.cost for square in form.path)}


def rulings_of(match: Match, form: Form) -> dict[str, Value]:
    return {**match.rulings, **read_rulings(match.game, form.rulings)}


def forecast_of(match: Match, form: Form, inputs: Mapping[str, Value] | None = None) -> Forecast:
    """Work out all that is known before the dice, for the form's inputs or for those given."""
    if inputs is None:
        inputs = inputs_of(match, form)
    rulings = rulings_of(match, form)
    of_hexes = None
    if filled_in := filled_in_of(match, form):
        of_hexes = _OfHexes(filled_in.range, filled_in.warnings, filled_in.question, filled_in.asks)
    settings = tuple(inputs.items())
    return _forecast(match.game, form.chart.id, settings, tuple(rulings.items()), of_hexes)


def assessment_of(match: Match, form: Form) -> Assessment:
    return forecast_of(match, form).assessment


def result_of(match: Match, form: Form) -> Result | None:
    """Resolve the form's dice. Returns None if it needs some, and raises for unusable ones."""
    assessment = assessment_of(match, form)
    if assessment.roll and not form.throw.dice:
        return None
    result = resolve(assessment, form.throw.dice)
    if form.throw.origin is Origin.TYPED and not form.throw.recorded:
        refuse_spare_dice(result, least_chance=_USUALLY)
    return result


def has_all_its_dice(match: Match, form: Form) -> bool:
    try:
        return bool(form.throw.dice) and result_of(match, form) is not None
    except InputError:
        return False


@lru_cache(maxsize=32)  # one frame asks for the same forecast many times
def _forecast(
    game: Game, chart: str, inputs: Settings, rulings: Settings, of_hexes: _OfHexes | None
) -> Forecast:
    assessment = assess(game, chart, dict(inputs), dict(rulings))
    return Forecast(_with_hexes(assessment, of_hexes) if of_hexes else assessment)


def _with_hexes(assessment: Assessment, of_hexes: _OfHexes) -> Assessment:
    if of_hexes.question:
        asks = of_hexes.asks or next(iter(assessment.chart.inputs))
        return unanswerable(assessment, of_hexes.question, asks)
    values = dict(assessment.values)
    if of_hexes.range is not None:
        values["hexes"] = of_hexes.range
    warnings = [Step(WARNING, StepKind.NOTE, words, TYPED) for words in of_hexes.warnings]
    return replace(
        assessment,
        procedure=replace(assessment.procedure, values=values),
        trace=(*assessment.trace, *warnings),
    )
