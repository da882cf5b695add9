"""A script's roll in a match, and a script's copy of the log.

The roll is made on a form, at a seat, as the app's are. What differs is that a script cannot be
asked a question, and so gets the question as its answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from msgspec.structs import replace

from umpire.contract.rolls import ScriptedRoll, throw_dice
from umpire.engine.assess import assess, read_inputs, unanswerable
from umpire.engine.resolve import resolve
from umpire.errors import InputError, UmpireError
from umpire.journal.entries import Entries
from umpire.journal.export import export
from umpire.journal.matches import Matches
from umpire.journal.records import Origin
from umpire.journal.rows import SavedMatch, Waiting
from umpire.journal.state import read_state
from umpire.journal.storage.database import Database
from umpire.journal.storage.files import JournalFile
from umpire.library import Library
from umpire.model.answers import Result
from umpire.model.game import Game
from umpire.model.inputs import still_valid
from umpire.play.facts import rolls_it_could_add, situation_of, unknown_facts
from umpire.play.form import Form
from umpire.play.match import Match
from umpire.play.rolling import record_result
from umpire.play.seat import Seat, game_of
from umpire.play.turns import phases_it_belongs_in
from umpire.play.working import assessment_of
from umpire.text.names import fold, pick

_NO_MATCH = "There is no saved match yet. Play one, or resolve with --match."


def resolve_in_match(
    library: Library,
    match_name: str,
    roll: ScriptedRoll,
    side_name: str | None = None,
    seat_name: str = "",
) -> Result:
    """Resolve a roll in a match's present phase, and record it. The match is started if need be."""
    with closing(Seat(library, looks_from=seat_name)) as seat:
        if seat.matches.find(match_name) is None:  # bad input must not start a match
            _try_out(_spelt_out(roll, seat.preferences.kept_counters(roll.game)), side_name)
        seat.open_or_start_match(match_name, roll.game)
        roll = _spelt_out(roll, seat.kept_counters)
        form = _fill_in(seat, roll, side_name)
        seat.forms.show(form)
        result = throw_dice(assessment_of(seat.match, form), roll)
        result = without_assuming(seat.match, form, result)
        if result.assessment.asks:
            return result
        form.hold_dice(str(result.dice), Origin.ROLLED if roll.dice is None else Origin.TYPED)
        record_result(seat, result)
        return result


def game_for_match(library: Library, match_name: str, game: Game) -> Game:
    """Return a game with the overlays of the match of this name, if there is such a match of it."""
    if not JournalFile().exists():
        return game
    with closing(Database()) as database:
        saved = Matches(database).find(match_name)
        return game_of(library, database, saved) if saved and saved.game == game.id else game


def log_of(match_name: str | None, file_format: str, seat_name: str = "") -> Iterator[str]:
    """Give a match's log a piece at a time, by default that of the match used last.

    From a damaged journal it gives what can be read, and then raises.
    """
    if not JournalFile().exists():
        raise InputError(_NO_MATCH)
    with closing(Database(carry_on=True)) as database:  # a full disk must not hide the log
        saved = saved_match(database, match_name)
        state = read_state(database, saved.id)
        entries = Entries(database, saved.id, state.viewer_at(seat_name))
        yield from export(saved.name, state.side_names(), entries.oldest_first(), file_format)
        if database.trouble and not database.trouble.may_pass:
            raise UmpireError(database.problem)


def seat_at(library: Library, match_name: str | None, seat_name: str) -> Seat:
    """Sit down at a match that exists, by default the one used last."""
    if not JournalFile().exists():
        raise InputError(_NO_MATCH)
    seat = Seat(library, looks_from=seat_name)
    try:
        seat.open_match(saved_match(seat.database, match_name))
    except UmpireError:
        seat.close()
        raise
    return seat


def saved_match(database: Database, name: str | None) -> SavedMatch:
    matches = Matches(database)
    saved = next(iter(matches.all()), None) if name is None else matches.find(name)
    if saved:
        return saved
    if database.trouble:
        raise UmpireError(database.problem)
    if name is None or not matches.all():
        raise InputError(_NO_MATCH)
    return matches.named(name)  # this raises, with the names that there are


def _spelt_out(roll: ScriptedRoll, kept: Mapping[str, str]) -> ScriptedRoll:
    """Spell out each name that the player has kept, since it wins over the game's catalogue."""
    inputs = dict(roll.inputs)
    for name, value in inputs.items():
        field = roll.chart.inputs.get(name)
        if field and field.grammar and field.grammar.keeps_names and isinstance(value, str):
            inputs[name] = kept.get(fold(value), value)
    return replace(roll, inputs=inputs)


def _try_out(roll: ScriptedRoll, side_name: str | None) -> None:
    """Raise whatever is wrong with a roll, without using up any of its source's dice."""
    assessment = assess(roll.game, roll.chart.id, roll.inputs, roll.rulings)
    if roll.dice is not None:
        throw_dice(assessment, roll)
    if side_name:
        _side_named(side_name, roll.game.sides)


def _side_named(name: str, sides: Sequence[str]) -> int:
    return sides.index(pick(name, sides, "The match has no side", prefix=True))


def _fill_in(seat: Seat, roll: ScriptedRoll, side_name: str | None) -> Form:
    match = seat.match
    form = seat.forms.new_form(roll.chart.id)
    form.fields.values = read_inputs(roll.chart, roll.inputs)
    form.rulings = roll.rulings
    # A script names no step. A phase that has no use for the chart says nothing about the roll.
    form.implied = {}
    if not phases_it_belongs_in(match.game, roll.chart, match.phase):
        form.implied = still_valid(match.phase.inputs, roll.chart.inputs)
    side = _side_named(side_name, match.sides) if side_name else None
    waiting = _waiting_roll_like(seat, form)
    if waiting and side in (None, waiting.side):
        form.side = waiting.side
        form.occasion.waiting_id = waiting.id
        form.occasion.late = waiting.request.late
        form.occasion.chain = waiting.chain
        form.hexes = waiting.request.hexes
    elif side is not None:
        form.side = side
    return form


def _waiting_roll_like(seat: Seat, form: Form) -> Waiting | None:
    """Find the waiting roll that a script is making, by sending on an entry of `next`."""
    for waiting in seat.match.waiting_rolls.items:
        if waiting.request.chart != form.chart.id:
            continue
        handed_on = still_valid(waiting.request.inputs, form.chart.inputs)
        if handed_on.items() <= form.fields.values.items():
            return waiting
    return None


def without_assuming(match: Match, form: Form, result: Result) -> Result:
    """Refuse a result that depends on an unknown fact.

    If the fact could only call for a further roll, as a SAN does, the result stands, and that
    roll is offered with its condition.
    """
    situation = situation_of(match, form, str(result.dice))
    offers = list(result.offers)
    for fact in unknown_facts(match, form):
        name = fact.name_in(match)
        further_rolls = rolls_it_could_add(situation, fact)
        if further_rolls is None:
            question = (
                f"This roll depends on the {name}, which is not set. "
                f"Give {fact.input}=..., or set it in the app. Nothing is recorded."
            )
            return resolve(unanswerable(result.assessment, question, fact.input))
        for value, roll in further_rolls:
            reason = f"{roll.reason}, if the {name} is {fact.setting.show(value)}"
            offers.append(replace(roll, reason=reason))
    return replace(result, offers=tuple(offers))
