"""A chart's `follow_ups`, the rolls that its results call for, and its `chain` through them.

    follow_ups = [{ after = "hit", chart = "damage", carry = { bonus = "roll - need" } }]
    chain = { ends = { lost = ["damage: destroyed"], safe = [] } }

Follow-ups are found after a roll, from the facts before the dice and from the outcome. The dice
themselves are gone by then, since the odds merge all the throws that end alike. So a formula that
uses the dice, like `roll - need`, is worked out with the outcome, and is handed on as part of it.

Only this chart is at hand here. That the next one can take what is carried, and that a chain is
small enough to count, is checked with the whole game.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from umpire.gamefile import limits
from umpire.gamefile.formulas.conditions import condition_of, read_condition
from umpire.gamefile.formulas.scope import PLACEHOLDER, Scope
from umpire.gamefile.reading.node import Node
from umpire.model.chart import Carried, FollowUpRule
from umpire.model.conditions import Condition
from umpire.model.formulas import TRUTH, Formula, Stage
from umpire.model.rules import ChainRule, key_of
from umpire.text.names import matches

_VALUES_PER_FRACTION = 9
"""A guess at how many times more values a formula has for each fraction in it."""


class FollowUps:
    """Reads a chart's follow-ups. `causes` are the results and events that `after` may name."""

    def __init__(
        self, chart: Node, causes: Collection[str], chart_ids: Collection[str], scope: Scope
    ) -> None:
        self._causes = causes
        self._chart_ids = chart_ids
        self._scope = scope
        self.handed_on: list[str] = []
        """The keys of the facts that an outcome has to keep for its follow-ups."""
        self.rules = tuple(self._read(entry) for entry in chart.entries("follow_ups"))

    def _read(self, node: Node) -> FollowUpRule:
        when = self._read_when(node)
        carry = self._read_carry(node.child("carry"), only_if_set=False)
        carry |= self._read_carry(node.child("carry_if_set"), only_if_set=True)
        rule = FollowUpRule(
            after=self._read_after(node),
            chart=node.one_of("chart", self._chart_ids, None),
            reason=node.text("reason"),
            when=when,
            inputs=node.table("inputs"),
            carry=carry,
            repeat=self._read_repeat(node),
            by_enemy=node.one_of("by", ("roller", "enemy")) == "enemy",
            same_dice=node.flag("same_dice"),
            asks=node.text("asks"),
            optional=node.flag("optional"),
            dice=self._read_die(node),
            variants=_count_variants(carry.values()),
        )
        node.finish()
        return rule

    def _read_when(self, node: Node) -> Condition:
        """Read the condition. One that is about the dice is enough, and any other needs `after`."""
        with self._scope.watching() as dependencies:
            when = read_condition(node, self._scope, Stage.OUTCOME)
        as_formula = Formula(str(when), when.holds, TRUTH, stage=dependencies.stage)
        if _comes_with_the_outcome(as_formula):
            return condition_of(self.hand_on(as_formula))
        if "after" not in node:
            node.problem("", 'Add after = ["DR"]: the results that call for this roll.')
        return when

    def _read_after(self, node: Node) -> frozenset[str] | None:
        if "after" not in node:
            return None
        return frozenset(node.several_of("after", self._causes))

    def _read_carry(self, node: Node, *, only_if_set: bool) -> dict[str, Carried]:
        """Read what fills each input of the next chart: an input of this one, or a formula."""
        carry = {}
        for next_input, written in node.raw.items():
            name = self._input_named_by(written)
            if name and not self._scope.is_defined(name):
                carry[next_input] = self._carried_input(name, only_if_set=only_if_set)
            else:
                formula = self.hand_on(self._scope.read(node, next_input, Stage.OUTCOME))
                unless = (0,) if only_if_set else ()  # A no is equal to 0.
                carry[next_input] = Carried(formula=formula, input="", unless=unless)
        return carry

    def _carried_input(self, name: str, *, only_if_set: bool) -> Carried:
        """Copy an input as it is, which a formula cannot do for a set or a list."""
        unless: list[object] = [None]  # An empty number is never carried.
        if only_if_set:
            unless.append(self._scope.fields[name].default)
        return Carried(formula=PLACEHOLDER, input=name, unless=tuple(unless))

    def _read_repeat(self, node: Node) -> Formula | None:
        if "repeat" not in node:
            return None
        if name := self._input_named_by(node.get("repeat")):
            # An input's name may hold a hyphen, which a formula would take for a minus.
            node.raw = {**node.raw, "repeat": name.replace("-", "_")}
        count = self._scope.read_whole(node, "repeat", Stage.OUTCOME)
        if count.span.high > limits.REPEATS:
            cause = f"It can be {count.span.high}, and the limit is {limits.REPEATS}."
            fix = f"Lower the input's max, or write min({count.text}, {limits.REPEATS})."
            node.problem("repeat", f"{cause} {fix}")
        return self.hand_on(count)

    def _read_die(self, node: Node) -> Formula | None:
        if "die" not in node:
            return None
        return self.hand_on(self._scope.read_whole(node, "die", Stage.OUTCOME))

    def _input_named_by(self, written: object) -> str | None:
        if not isinstance(written, str):
            return None
        names = matches(written, self._scope.fields)
        return names[0] if names else None

    def hand_on(self, formula: Formula) -> Formula:
        """Return a formula that can still be worked out when the dice are gone."""
        if not _comes_with_the_outcome(formula):
            return formula
        key = key_of("follow-up", str(len(self.handed_on)))
        self.handed_on.append(key)
        return self._scope.assign(key, replace(formula, stage=Stage.OUTCOME))


def _comes_with_the_outcome(formula: Formula) -> bool:
    """Say whether a formula needs the dice or the table."""
    return formula.stage > Stage.MODIFIERS


def _count_variants(carry: Iterable[Carried]) -> int:
    """Estimate how many different sets of inputs the dice can hand on to the next chart.

    A chain has to count the next chart's odds once for each.
    """
    variants = 1
    for carried in carry:
        if not _comes_with_the_outcome(carried.formula):
            continue
        span = carried.formula.span
        if span.texts:
            variants *= len(span.texts)
        else:
            whole_numbers = int(span.high - span.low + 1)
            variants *= whole_numbers * _VALUES_PER_FRACTION**span.fractions
    return variants


def read_chain(chart: Node, chart_id: str) -> ChainRule | None:
    """Read the ends that a chart's follow-ups can come to, without checking what they name."""
    if "chain" not in chart:
        return None
    node = chart.child("chain")
    ends = node.child("ends")
    causes = {}
    for end in node.limited("ends", list(ends.raw)):
        causes[end] = frozenset(_chart_and_result(word, chart_id) for word in ends.words(end))
    all_are_named = all(end.strip() and end.isprintable() for end in causes)
    if len(causes) < 2 or not all_are_named:
        example = '{ lost = ["DE", "pursuit: caught"], safe = [] }'
        node.problem("ends", f"Name two or more ends, the worst first, as ends = {example}.")
    rule = ChainRule(title=node.text("title", "In the end"), ends=causes)
    node.finish()
    return rule


def _chart_and_result(cause: str, this_chart: str) -> tuple[str, str]:
    """Split `pursuit: caught` into a chart and its result. A bare `DE` is of this chart."""
    if ":" not in cause:
        return this_chart, cause
    chart, result = cause.split(":", maxsplit=1)
    return chart.strip(), result.strip()
