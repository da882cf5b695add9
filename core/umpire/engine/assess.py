"""Assessing: everything that follows from the inputs alone. Pure."""

from collections.abc import Mapping

from umpire.engine.table_reading import roll_on_table
from umpire.engine.worksheet import Refusal, Worksheet
from umpire.model.answers import Assessment, Reading, Step, View
from umpire.model.chart import Chart
from umpire.model.game import Game
from umpire.model.inputs import Value, read_values
from umpire.model.source import TYPED
from umpire.model.tables import NOT_ALLOWED


def assess(
    game: Game,
    chart: str,
    inputs: Mapping[str, object] | None = None,
    rulings: Mapping[str, object] | None = None,
) -> Assessment:
    """The column, the modifiers, or a refusal. Inputs and rulings left out take their defaults."""
    found = game.chart(chart)
    values = {name: field.default for name, field in found.inputs.items()}
    values |= read_inputs(found, {} if inputs is None else inputs)
    settings = {name: ruling.default for name, ruling in game.rulings.items()}
    settings |= read_rulings(game, {} if rulings is None else rulings)
    assessment = _work_out(Worksheet(game, found, values, settings))
    deciding = tuple(_deciding_rulings(assessment))
    return assessment._replace(trace=assessment.trace + deciding) if deciding else assessment


def read_inputs(chart: Chart, inputs: object) -> dict[str, Value]:
    return read_values(inputs, chart.inputs, f"{chart.id} has no input")


def read_rulings(game: Game, rulings: object) -> dict[str, Value]:
    return read_values(rulings, game.rulings, f"{game.id} has no ruling")


def nudged(assessment: Assessment, kind: str, by: int) -> Assessment:
    """The same situation with one more point of `drm`, or one more column `shift`."""
    sheet = Worksheet(assessment.game, assessment.chart, assessment.inputs, assessment.rulings)
    if kind == "shift":
        # Counted from the column in use, which an edge of the table may have held back.
        sheet.nudge = by
    else:
        sheet.trace.append(Step("what-if", kind, "What if", TYPED, by))
    return _work_out(sheet)


def _work_out(sheet: Worksheet) -> Assessment:
    chart, reason = sheet.chart, ""
    try:
        for clause in chart.refusals:
            if clause.when.holds(sheet.facts):
                raise Refusal(clause.text, clause.source)
        (chart.logic or roll_on_table)(sheet)
        sheet.trace.append(Step("chart", "basis", chart.title, chart.source))
        if chart.table and chart.table.grid.source != chart.source:
            sheet.trace.append(Step("table", "basis", "Table", chart.table.grid.source))
    except Refusal as refusal:
        reason = refusal.reason
        sheet.trace.append(Step("refusal", "basis", reason, refusal.source))
        sheet.roll = sheet.chain = sheet.follow = sheet.companion = None
        sheet.read = lambda _: Reading(NOT_ALLOWED)
        if chart.table and all(v.grid.cells is not chart.table.grid.cells for v in sheet.views):
            sheet.views.insert(0, View(chart.table.grid))
    return Assessment(
        sheet.game, chart, sheet.inputs, sheet.rulings, sheet.facts, frozenset(sheet.ruled_out),
        tuple(sheet.trace), sheet.values, reason, sheet.summary, tuple(sheet.views), sheet.roll,
        sheet.read, sheet.faces_matter, sheet.rolls_needed, sheet.chain, sheet.follow,
        sheet.companion,
    )  # fmt: skip


def _deciding_rulings(assessment: Assessment) -> list[Step]:
    """A ruling decided something if another setting of it would change the assessment."""
    game, chart, steps = assessment.game, assessment.chart, []
    for name in chart.rulings:
        for other in game.rulings[name].choices.keys() - {assessment.rulings[name]}:
            sheet = Worksheet(game, chart, assessment.inputs, {**assessment.rulings, name: other})
            rival = _work_out(sheet)
            if (rival.values, rival.refusal) != (assessment.values, assessment.refusal):
                sheet.facts[name] = assessment.rulings[name]
                steps.append(sheet.ruling(name))
                break
    return steps
