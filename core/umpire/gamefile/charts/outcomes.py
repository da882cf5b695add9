"""A chart's `outcomes`: rules that are tried in order, of which the first that holds decides.

    outcomes = [
        { when = "roll.natural == 2", result = "fumble" },
        { number = "roll - armor", text = "{} hit(s)" },
    ]

A rule gives one of the chart's results, or makes a number the outcome. If no rule holds, the
table's cell decides.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod

from umpire.gamefile import limits
from umpire.gamefile.charts.rolls import RollReader
from umpire.gamefile.formulas.conditions import read_condition
from umpire.gamefile.formulas.scope import AFTER_ALL_ROLLS, Scope
from umpire.gamefile.reading.node import Node
from umpire.gamefile.tables.legend import Legend
from umpire.model.chart import LegendEntry
from umpire.model.conditions import ALWAYS, Facts
from umpire.model.rules import OutcomeRule, Part, key_of
from umpire.model.source import Source
from umpire.model.tables import NO_EFFECT
from umpire.text.wording import capitalized, printable


def outcomes_always_decide(chart: Node) -> bool:
    """Say whether the last rule has no `when`, and so leaves nothing for a table to decide."""
    rules = chart.get("outcomes")
    last = rules  # One rule may be written without its list.
    if isinstance(rules, list) and rules:
        last = rules[-1]
    return isinstance(last, dict) and "when" not in last


def read_outcomes(
    chart: Node, scope: Scope, legend: Legend, source: Source
) -> tuple[OutcomeRule, ...]:
    """Read the rules, and add every result that they can give to the legend."""
    entries = list(chart.entries("outcomes"))
    rules = []
    for node in entries:
        if "when" not in node and node is not entries[-1]:
            node.problem("", "With no `when` this always decides. Make it the last, or add one.")
        rules.append(_read_rule(node, scope, legend, source))
    return tuple(rules)


def outcome_of_each_side(
    chart: Node, codes_by_roll: Mapping[RollReader, list[str]], legend: Legend, source: Source
) -> OutcomeRule:
    """Make the rule for rolls that each read a cell, where the outcome is simply all of those."""
    all_codes = list(codes_by_roll.values())
    if prod(map(len, all_codes)) > limits.NUMBERED_RESULTS:
        limit = f"The limit is {limits.NUMBERED_RESULTS:,}. Compare them under outcomes."
        chart.problem("rolls", f"Their results make too many pairs. {limit}")
        all_codes = []
    titles = [roll.title for roll in codes_by_roll]
    for codes in product(*all_codes):
        if _joined(codes) == NO_EFFECT:
            legend.add(NO_EFFECT)
        else:
            legend.add(_joined(codes), _entry_for_each_side(titles, codes, legend))
    cell_keys = [key_of(roll.name, "cell") for roll in codes_by_roll]
    return OutcomeRule(
        when=ALWAYS,
        code=lambda facts: _joined([facts[key].code for key in cell_keys]),
        gives="each roll's own result",
        reason="",
        source=source,
    )


def _joined(codes: Sequence[str]) -> str:
    if all(code == NO_EFFECT for code in codes):
        return NO_EFFECT
    return " / ".join("-" if code == NO_EFFECT else code for code in codes)


def _entry_for_each_side(titles: list[str], codes: Sequence[str], legend: Legend) -> LegendEntry:
    parts = []
    for title, code in zip(titles, codes, strict=True):
        meaning = "No effect" if code == NO_EFFECT else code
        if code in legend.written:
            meaning = legend.written[code].text
        parts.append(f"{capitalized(title)}'s roll: {meaning}")
    return LegendEntry(text=". ".join(parts), short=_joined(codes))


def _read_rule(node: Node, scope: Scope, legend: Legend, source: Source) -> OutcomeRule:
    when = read_condition(node, scope, AFTER_ALL_ROLLS)
    if "number" in node:
        code = _read_number(node, scope, legend)
        written = node.get("number")
    else:
        code = _read_result(node, legend)
        written = node.get("result")
    rule = OutcomeRule(
        when=when,
        code=code,
        gives=printable(str(written)),
        reason=node.text("reason"),
        source=node.source(source),
    )
    node.finish()
    return rule


def _read_result(node: Node, legend: Legend) -> Callable[[Facts], str]:
    words = node.words("result")
    if len(words) != 1:
        node.problem("", 'Add result = "...": one of the results. Or number = "a formula".')
    code = legend.code_at(node, "result", words[0]) if words else ""
    return lambda facts: code


def _read_number(node: Node, scope: Scope, legend: Legend) -> Callable[[Facts], str]:
    """Read a rule whose outcome is a number. Each number in its span becomes a result."""
    number = scope.read_whole(node, "number", AFTER_ALL_ROLLS)
    # It is worded as a part of a result is: "{} hit(s)" becomes "1 hit" or "2 hits".
    wording = Part(chance="", text=node.text("text", "{}"), codes={}, formula=None)
    low, high = number.span.ends
    if high - low >= limits.NUMBERED_RESULTS:
        limit = f"The limit is {limits.NUMBERED_RESULTS:,} results: narrow it with min and max."
        node.problem("number", f"It can be anything from {low} to {high}. {limit}")
    else:
        for value in range(int(low), int(high) + 1):
            code = str(value)
            legend.add(code, LegendEntry(text=capitalized(wording.words(value)), short=code))

    evaluate = number.evaluate
    return lambda facts: str(+evaluate(facts))  # The plus turns a truth into 1 or 0.
