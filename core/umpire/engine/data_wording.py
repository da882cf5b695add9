"""The words of a chart that is data alone.

- The *summary* is shown over the odds: "9 to 4 → column 2:1 · DRM +1".
- The *working* is shown with the result: "4 +1 = 5 on column 2:1".
- The *remark* follows the result, if the chart's file has one.
"""

from collections.abc import Iterable

from umpire.engine.data_interpreter import Interpreter
from umpire.engine.data_values import own_values_before_dice
from umpire.engine.table_reading import Column
from umpire.engine.worksheet import sum_words
from umpire.model.conditions import Facts
from umpire.model.dice import ReadAs
from umpire.model.formulas import as_number
from umpire.model.rules import Line, RollRule, Rules, key_of
from umpire.model.steps import StepKind
from umpire.text.numbers import show, signed
from umpire.text.wording import capitalized, counted, listed

_SEPARATOR = " · "
_SHARED_READ = ""
"""This is the name of the `TableRead` of a chart whose rolls do not each read the table."""


def summary(interpreter: Interpreter) -> str:
    """Sum up the situation before the dice, in the file's own words if it has any."""
    own_words = _lines_that_hold(interpreter.rules.summary, interpreter.facts_before_dice)
    if own_words:
        return own_words

    phrases = _figures_in_brief(interpreter)
    if column := _column_in_brief(interpreter):
        phrases.append(column)
    for rule in interpreter.rules.rolls:
        if roll := _roll_in_brief(interpreter, rule):
            phrases.append(roll)
    if not phrases:
        phrases = [f"{name} {value}" for name, value in own_values_before_dice(interpreter).items()]
    return capitalized(_SEPARATOR.join(phrases)) or interpreter.chart.title


def _figures_in_brief(interpreter: Interpreter) -> list[str]:
    """Say what the roll is against, or failing that, give each value that has a label."""
    rules = interpreter.rules
    facts = interpreter.facts_before_dice
    if rules.against:
        return [rules.against(facts)]
    phrases = []
    for value in rules.values:
        if value.label and value.is_known_before_dice:
            figure = as_number(facts[key_of(value.name)])
            phrases.append(f"{value.label} {show(figure)}")
    return phrases


def _shared_column(interpreter: Interpreter) -> Column | None:
    """Return the chart's one column, as far as it is known before the dice."""
    if _SHARED_READ in interpreter.fixed_columns:
        return interpreter.fixed_columns[_SHARED_READ]
    return interpreter.columns_awaiting_shift.get(_SHARED_READ)


def _column_in_brief(interpreter: Interpreter) -> str:
    column = _shared_column(interpreter)
    if column is None or interpreter.sheet.table.by is None:
        return ""
    head = interpreter.heads_of(_SHARED_READ).words[column.at]
    words = f"column {head}"
    if column.measured and column.measured != head:
        words = f"{column.measured} → {words}"
    if _SHARED_READ in interpreter.columns_awaiting_shift:
        words += " before the rolled shift"
    return words


def _roll_in_brief(interpreter: Interpreter, rule: RollRule) -> str:
    """Give a roll's pool, column and modifier, or nothing if there is nothing to tell of it."""
    facts = interpreter.facts_before_dice
    drm = facts[key_of(rule.name, "drm")]
    own_column = interpreter.fixed_columns.get(rule.name)
    takes_modifiers = any(
        modifier.kind is StepKind.DRM and modifier.to == rule.target
        for modifier in interpreter.chart.modifiers
    )
    words = []
    if rule.is_settled:
        roll = rule.roll(facts)
        if roll.pool:
            words.append(str(roll))

    # The only roll, or the main roll on a shared column, needs no title: "6d6 · DRM +1".
    is_main_roll_on_table = not rule.target and _shared_column(interpreter) is not None
    if len(interpreter.rules.rolls) == 1 or is_main_roll_on_table:
        if takes_modifiers or (not words and own_column is None):
            words.append(f"DRM {signed(drm)}")
        return _SEPARATOR.join(words)

    # Any other is named: "defender on 4-5 +1".
    if own_column and len(heads := interpreter.heads_of(rule.name).words) > 1:
        words.append(f"on {heads[own_column.at]}")
    if takes_modifiers and (drm or not words):
        words.append(signed(drm))
    if not words:
        return ""
    return " ".join([rule.title, *words])


def working(interpreter: Interpreter, facts: Facts) -> str:
    """Put the arithmetic of a finished throw into words. It is empty if no roll was made."""
    rules = interpreter.rules
    words = ""
    for rule in rules.rolls:
        if facts[key_of(rule.name, "score")] is None:
            continue
        if words:
            is_opposed = rule.by_enemy and len(rules.rolls) == 2
            words += " against " if is_opposed else ", then "
        words += _roll_in_full(interpreter, rule, facts)
    if not words:
        return ""

    column = facts.get(key_of(_SHARED_READ, "column"))
    if column and interpreter.sheet.table.by:
        if column.automatic and len(rules.rolls) == 1:
            words = "off the table"
        else:
            words += f" on column {interpreter.heads_of(_SHARED_READ).words[column.at]}"
    if rules.against:
        words += f" against {rules.against(facts)}"
    return words


def _roll_in_full(interpreter: Interpreter, rule: RollRule, facts: Facts) -> str:
    """Say what a roll came to, and what it found if it reads the table for itself."""
    words = _score_in_words(interpreter.rules, rule, facts)
    cell = facts.get(key_of(rule.name, "cell"))
    if cell is None:
        return words
    heads = interpreter.heads_of(rule.name).words
    if len(heads) > 1:
        column = facts[key_of(rule.name, "column")]
        words += f" on {heads[column.at]}"
    return f"{words} gives {cell.code}"


def _score_in_words(rules: Rules, rule: RollRule, facts: Facts) -> str:
    """Word a score as "4 +1 = 5", "3 and 5", "2 hits" or "2 sword, 1 flag"."""
    score = facts[key_of(rule.name, "score")]
    if rule.counts:
        counts = zip(score, rule.counts, strict=True)
        return ", ".join(f"{count} {symbol}" for count, symbol in counts)

    natural = facts[key_of(rule.name, "natural")]
    drm = facts[key_of(rule.name, "drm")]
    if rule.is_read_by_faces:
        words = listed(map(str, score), "and")
        if drm:
            words += f", DRM {signed(drm)}"
    else:
        words = sum_words(natural, drm, facts[key_of(rule.name)])

    if len(rules.rolls) > 2:  # With so many, their order does not tell them apart.
        return f"{rule.title} {words}"
    if facts[key_of(rule.name, "roll")].read_as is not ReadAs.COUNT:
        return words
    if drm:
        return f"{words} hits"
    return counted(natural, "hit")


def remark(interpreter: Interpreter, facts: Facts) -> str:
    return _lines_that_hold(interpreter.rules.remarks, facts)


def _lines_that_hold(lines: Iterable[Line], facts: Facts) -> str:
    return ", ".join(line.text(facts) for line in lines if line.when.holds(facts))
