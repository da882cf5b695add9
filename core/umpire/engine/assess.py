"""Assessing: working out everything that follows from a chart's inputs, before any dice.

Nothing here reads or changes anything outside its arguments.
"""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from umpire.engine import data_procedure
from umpire.engine.chains import through_follow_ups
from umpire.engine.refusal import Refusal
from umpire.engine.requests import address_inputs, address_procedure
from umpire.engine.rounds import in_rounds
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Assessment, Effects, Procedure, RollOutcome, Scores, View
from umpire.model.chart import Chart
from umpire.model.game import Game
from umpire.model.inputs import Value, read_values
from umpire.model.source import TYPED
from umpire.model.steps import Step, StepKind
from umpire.model.tables import NOT_ALLOWED

Given = Mapping[str, object] | None
"""Inputs or rulings by name, as a user or a script gives them."""


def assess(game: Game, chart: str, inputs: Given = None, rulings: Given = None) -> Assessment:
    """Find the column and the modifiers, or why the rules forbid the action.

    Inputs and rulings that are left out take their defaults.
    """
    return _work_out_with_rulings(_new_sheet(game, chart, inputs, rulings, names_rulings=True))


def assess_for_odds(game: Game, chart: str, inputs: Given, rulings: Given = None) -> Assessment:
    """Assess without naming the rulings that decide the answer, which take as long to find."""
    return _work_out(_new_sheet(game, chart, inputs, rulings, names_rulings=False))


def assess_built_in(
    game: Game, chart: str, inputs: Mapping[str, object], rulings: Given = None
) -> Assessment:
    """Assess for the odds, with the chart and inputs named as in a built-in game's own files."""
    chart = game.aliases.name_for("charts", chart)
    return assess_for_odds(game, chart, address_inputs(game.aliases, chart, inputs), rulings)


def assess_again(
    sheet: Worksheet,
    changes: Mapping[str, object],
    *,
    names_rulings: bool = False,
    part: object = None,
) -> Assessment:
    """Assess a sheet's chart with some inputs changed, named as in a built-in game's own files.

    A `part` narrows the question, as to one of several targets. The chart's extensions find it with
    `Autofill.found`. A sheet that is for a part, or for a what-if, passes that on.
    """
    changed = address_inputs(sheet.game.aliases, sheet.chart.id, changes)
    inputs = {**sheet.inputs, **read_inputs(sheet.chart, changed)}
    again = Worksheet(
        sheet.game,
        sheet.chart,
        inputs,
        sheet.rulings,
        names_rulings=names_rulings,
        part=part or sheet.part,
    )
    if sheet.nudge or sheet.extra:
        again = again.varied(nudge=sheet.nudge, extra=sheet.extra)
    return _work_out_with_rulings(again) if names_rulings else _work_out(again)


def unanswerable(assessment: Assessment, question: str, asks: str) -> Assessment:
    """Turn an assessment into a refusal, for want of the input that `question` asks about."""
    return replace(
        assessment,
        trace=(Step("refusal", StepKind.BASIS, question, TYPED),),
        refusal=question,
        procedure=Procedure(summary="", values={}, read=_not_allowed),
        asks=asks,
    )


def read_inputs(chart: Chart, inputs: object) -> dict[str, Value]:
    """Return the values that `inputs` means, or raise `InputError`. No defaults are added."""
    return read_values(inputs, chart.inputs, f"{chart.id} has no input")


def read_rulings(game: Game, rulings: object) -> dict[str, Value]:
    """Return the settings that `rulings` means, or raise `InputError`. No defaults are added."""
    return read_values(rulings, game.rulings, f"{game.id} has no ruling")


def _new_sheet(
    game: Game, chart_name: str, inputs: Given, rulings: Given, *, names_rulings: bool
) -> Worksheet:
    chart = game.chart(chart_name)
    values = {name: field.default for name, field in chart.inputs.items()}
    if inputs is not None:
        values |= read_inputs(chart, inputs)
    settings = {name: ruling.default for name, ruling in game.rulings.items()}
    if rulings is not None:
        settings |= read_rulings(game, rulings)
    return Worksheet(game, chart, values, settings, names_rulings=names_rulings)


def _work_out_with_rulings(sheet: Worksheet) -> Assessment:
    assessment = _work_out(sheet)
    deciding = tuple(sheet.ruling(name) for name in _deciding_rulings(sheet, assessment))
    return replace(assessment, trace=assessment.trace + deciding)


def _work_out(sheet: Worksheet) -> Assessment:
    try:
        procedure = _make_procedure(sheet)
    except Refusal as refusal:
        return _refused(sheet, refusal)
    _trace_sources(sheet)
    chain_rule = sheet.chart.rules.chain
    if chain_rule:
        procedure = replace(procedure, chain=through_follow_ups(sheet, chain_rule, assess_for_odds))
    if rounds := sheet.chart.rules.rounds:
        procedure = in_rounds(sheet, rounds, procedure, assess_for_odds)
    return _assessment_of(sheet, procedure)


def _make_procedure(sheet: Worksheet) -> Procedure:
    """Return the chart's procedure with its extensions applied, or raise `Refusal`."""
    chart = sheet.chart
    if sheet.autofill.refusal:
        raise sheet.autofill.refusal
    for clause in chart.refusals:
        if clause.when.holds(sheet.facts):
            raise Refusal(clause.text, clause.source, asks=clause.asks)
    logic = chart.logic or data_procedure.procedure
    procedure: Procedure = logic(sheet)
    for extension in sheet.autofill.extensions:
        if extension.extend:
            procedure = extension.extend(sheet, procedure)
    return address_procedure(sheet.game.aliases, chart.id, procedure)


def _trace_sources(sheet: Worksheet) -> None:
    chart = sheet.chart
    sheet.trace.append(Step("chart", StepKind.BASIS, chart.title, chart.source))
    if chart.table and chart.table.grid.source != chart.source:
        sheet.trace.append(Step("table", StepKind.BASIS, "Table", chart.table.grid.source))


def _refused(sheet: Worksheet, refusal: Refusal) -> Assessment:
    sheet.trace.append(Step("refusal", StepKind.BASIS, refusal.reason, refusal.source))
    views: tuple[View, ...] = ()
    if refusal.view:
        views = (refusal.view,)
    elif sheet.chart.table:
        views = (View(sheet.chart.table.grid),)
    procedure = Procedure(summary="", values=refusal.values, read=_not_allowed, views=views)
    if refusal.instead:
        effects = Effects(next=(refusal.instead,))
        procedure = replace(procedure, effects_of=(lambda outcome: effects,))
        procedure = address_procedure(sheet.game.aliases, sheet.chart.id, procedure)
    asks = sheet.autofill.name_for(refusal.asks)
    return _assessment_of(sheet, procedure, refusal=refusal.reason, asks=asks)


def _not_allowed(scores: Scores) -> RollOutcome:
    return RollOutcome(NOT_ALLOWED)


def _assessment_of(
    sheet: Worksheet, procedure: Procedure, *, refusal: str = "", asks: str = ""
) -> Assessment:
    filled = sheet.autofill.values
    return Assessment(
        game=sheet.game,
        chart=sheet.chart,
        inputs=sheet.inputs,
        rulings=sheet.rulings,
        facts={**sheet.rulings, **sheet.facts},
        ruled_out=frozenset(sheet.ruled_out),
        trace=tuple(sheet.trace),
        refusal=refusal,
        procedure=replace(procedure, views=(*procedure.views, *sheet.lookup_views)),
        filled=filled,
        settled=frozenset(filled.keys() - sheet.autofill.shown),
        asks=asks,
        nudged=partial(_nudged, sheet),
    )


def _nudged(sheet: Worksheet, kind: StepKind, by: int) -> Assessment:
    """Assess the same situation with `by` more points of DRM, or more columns of shift."""
    if kind is StepKind.SHIFT:
        # This counts from the column in use, which an edge of the table may have held back.
        return _work_out(sheet.varied(nudge=by))
    what_if = Step("what-if", kind, "What if", TYPED, value=by)
    return _work_out(sheet.varied(extra=[what_if]))


def _deciding_rulings(sheet: Worksheet, assessment: Assessment) -> list[str]:
    """Return the rulings of which another setting would change the assessment."""

    def changes_it(rival_sheet: Worksheet) -> bool:
        rival = _work_out(rival_sheet)
        return rival.values != assessment.values or rival.refusal != assessment.refusal

    consulted = [name for name in sheet.chart.rulings if name in sheet.facts]
    return [name for name in consulted if any(map(changes_it, sheet.rivals(name)))]
