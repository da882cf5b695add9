"""The procedure of a chart that is data alone, with no Python module of its own.

This puts the procedure together from four parts. `data_interpreter` follows the chart's rules,
`data_values` and `data_wording` report what it finds, and `data_branches` runs it for the odds.
"""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from umpire.engine import data_wording
from umpire.engine.data_branches import find_branches
from umpire.engine.data_interpreter import Interpreter
from umpire.engine.data_values import modifier_values, values_after_dice, values_before_dice
from umpire.engine.refusal import Refusal
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Procedure, RollOutcome, Scores, View
from umpire.model.chart import Chart
from umpire.model.dice import Roll
from umpire.model.formulas import as_number
from umpire.model.steps import Step, StepKind
from umpire.text.wording import counted


def procedure(sheet: Worksheet) -> Procedure:
    """Make the procedure for the situation on `sheet`, and add what it rests on to the trace."""
    try:
        interpreter = Interpreter(sheet)
    except Refusal as refusal:
        raise Refusal(refusal.reason, refusal.source, values=modifier_values(sheet)) from None

    sheet.trace[:0] = _labelled_figures(interpreter)
    for column in interpreter.fixed_columns.values():
        sheet.trace += column.notes
    sheet.trace += _notes_on_exploding_dice(sheet.chart)

    first_roll = interpreter.record_scores((), interpreter.new_throw())
    return Procedure(
        summary=data_wording.summary(interpreter),
        values=values_before_dice(interpreter),
        roll=first_roll,
        read=partial(_read_scores, interpreter),
        views=_views(interpreter),
        rolls_needed=_rolls_needed(interpreter, first_roll),
        branches=partial(find_branches, interpreter),
    )


def _read_scores(interpreter: Interpreter, scores: Scores) -> RollOutcome | Roll:
    """Return the roll that is due after `scores`, or if none is, the outcome in full."""
    facts = interpreter.new_throw()
    due = interpreter.record_scores(scores, facts)
    if due is not None:
        return due
    verdict = interpreter.verdict(facts)
    return replace(
        interpreter.outcome(verdict, scores),
        values=values_after_dice(interpreter, facts),
        working=data_wording.working(interpreter, facts),
        remark=data_wording.remark(interpreter, facts),
    )


def _labelled_figures(interpreter: Interpreter) -> list[Step]:
    """Return a step for each labelled value, as it is before the modifiers that the trace lists."""
    steps = []
    for value in interpreter.rules.values:
        if value.label and value.is_known_before_dice:
            base = as_number(value.base.evaluate(interpreter.facts_before_dice))
            steps.append(Step(value.name, StepKind.FIGURE, value.label, value.source, value=base))
    return steps


def _notes_on_exploding_dice(chart: Chart) -> list[Step]:
    steps = []
    for roll in chart.rules.rolls:
        if roll.depth:
            label = f"A die explodes at most {counted(roll.depth, 'time')}"
            steps.append(Step(roll.name, StepKind.NOTE, label, chart.source))
    return steps


def _rolls_needed(interpreter: Interpreter, first_roll: Roll | None) -> Mapping[str, str] | None:
    """Return the file's words for the rolls that give each outcome.

    If it has none and there is one plain roll, return None, so that the engine lists the totals.
    """
    rules = interpreter.rules
    is_one_plain_roll = len(rules.rolls) == 1 and first_roll is not None and not first_roll.pool
    if is_one_plain_roll and not rules.needs:
        return None
    return {code: words(interpreter.facts_before_dice) for code, words in rules.needs.items()}


def _views(interpreter: Interpreter) -> tuple[View, ...]:
    """Return a view of each of the chart's tables."""
    if own_tables := interpreter.rules.own_tables:
        return tuple(_view_for(interpreter, [name]) for name in own_tables)
    if interpreter.chart.table is None:
        return ()
    return (_view_for(interpreter, [read.name for read in interpreter.reads]),)


def _view_for(interpreter: Interpreter, read_names: list[str]) -> View:
    """Return the table that these reads share, with every column marked that is known so far."""
    heads = interpreter.heads_of(read_names[0])
    grid = replace(interpreter.table_of(read_names[0]).grid, heads=heads.words)
    fixed = [column for name, column in interpreter.fixed_columns.items() if name in read_names]
    if not fixed:
        awaiting = interpreter.columns_awaiting_shift
        unshifted = tuple(awaiting[name].at for name in read_names if name in awaiting)
        return View(grid, other_columns=unshifted)

    first, *others = fixed
    can_shift = bool(heads.bands) and not first.automatic
    return View(
        grid,
        column=first.at,
        origin=first.origin if can_shift else None,
        other_columns=tuple(column.at for column in others),
    )
