"""The `values` that a chart of data alone reports, before the dice and after them.

Their names are public. A chart with one roll has `drm`, `column`, `shift` and `final`. A chart with
several puts each roll's name in front, as in `attacker_drm`. The chart's own values come last.
"""

from typing import Any

from umpire.engine.data_interpreter import Interpreter
from umpire.engine.table_reading import Column, column_value
from umpire.engine.worksheet import Worksheet
from umpire.model.conditions import Facts
from umpire.model.rules import Rules, TableRead, ValueRule, key_of
from umpire.model.steps import StepKind

Values = dict[str, Any]


def modifier_values(sheet: Worksheet) -> Values:
    """Return the sum of each roll's modifiers."""
    rolls = sheet.chart.rules.rolls
    if len(rolls) > 1:
        return {f"{roll.name}_drm": sheet.sum_of(StepKind.DRM, roll.target) for roll in rolls}
    if rolls or any(modifier.kind is StepKind.DRM for modifier in sheet.chart.modifiers):
        return {"drm": sheet.drm}
    return {}


def values_before_dice(interpreter: Interpreter) -> Values:
    values = modifier_values(interpreter.sheet)
    for read in interpreter.reads:
        if column := interpreter.fixed_columns.get(read.name):
            values |= _column_values(interpreter, read, column)
    return values | own_values_before_dice(interpreter)


def own_values_before_dice(interpreter: Interpreter) -> Values:
    """Return the values that the chart's file defines, and that need no dice."""
    known = [value for value in interpreter.rules.values if value.is_known_before_dice]
    return _own_values(known, interpreter.facts_before_dice)


def values_after_dice(interpreter: Interpreter, facts: Facts) -> Values:
    """Return the values that had to wait for the dice, from the facts of a finished throw."""
    rules = interpreter.rules
    values: Values = {}
    for roll in rules.rolls:
        was_made = facts[key_of(roll.name, "score")] is not None
        if was_made and not roll.counts:  # Dice with symbols have no total.
            values[_value_name(rules, roll.name, "final")] = facts[key_of(roll.name)]
    for read in interpreter.reads:
        if read.column_is_rolled:
            values |= _column_values(interpreter, read, facts[key_of(read.name, "column")])
        if read.name:
            values[f"{read.name}_result"] = facts[key_of(read.name, "cell")].code
    rolled = [value for value in rules.values if not value.is_known_before_dice]
    return values | _own_values(rolled, facts)


def _own_values(value_rules: list[ValueRule], facts: Facts) -> Values:
    """Look up the chart's own values. One whose name starts with `_` is private to its file."""
    values = {}
    for rule in value_rules:
        if not rule.name.startswith("_"):
            values[rule.name] = facts[key_of(rule.name)]
    return values


def _column_values(interpreter: Interpreter, read: TableRead, column: Column) -> Values:
    sheet = interpreter.sheet
    table = interpreter.table_of(read.name)
    if table.by is None:
        return {}
    head = column_value(table, interpreter.heads_of(read.name), column.at)
    values = {_value_name(interpreter.rules, read.name, "column"): head}
    shift = sheet.sum_of(StepKind.SHIFT, read.target)
    if shift:
        values[_value_name(interpreter.rules, read.name, "shift")] = shift
    return values


def _value_name(rules: Rules, roll_name: str, figure: str) -> str:
    if roll_name and len(rules.rolls) > 1:
        return f"{roll_name}_{figure}"
    return figure
