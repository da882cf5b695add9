"""A chart's legend of results, what the roller hopes for, and the rolls that follow."""

from collections.abc import Collection, Mapping

from umpire.gamefile import limits
from umpire.gamefile.conditions import Scope, read_condition
from umpire.gamefile.inputs import check_distinct
from umpire.gamefile.node import Node
from umpire.gamefile.tables import no_effect
from umpire.model.chart import FollowUpRule, Goal, Outcome
from umpire.model.tables import NEAREST, NOT_ALLOWED

NO_EFFECT = Outcome("No effect", "no effect")


def read_legend(chart: Node) -> dict[str, Outcome]:
    legend = {}
    for name, node in chart.children("results", "text"):
        if name in (NEAREST, NOT_ALLOWED):
            node.problem("", f"{name} has a meaning of its own in a game file. Rename this result.")
        name = "none" if no_effect(name) else name
        short = node.text("short", NO_EFFECT.short if name == "none" else name)
        legend[name] = Outcome(
            node.text("text", None), short, node.text("reminder"), node.whole("due_in", 1)
        )
        node.finish()
    check_distinct(chart, "results", legend)
    return legend


def read_goal(chart: Node, legend: Mapping[str, Outcome]) -> Goal | None:
    if chart.get("goal") is False:
        return None
    if "goal" not in chart:
        effects = frozenset(legend) - {"none"}
        return Goal("any effect", effects) if "none" in legend else None
    node = chart.child("goal")
    goal = Goal(node.text("label", None), frozenset(node.several_of("results", legend)))
    node.finish()
    return goal


def read_follow_ups(
    chart: Node, causes: Collection[str], chart_ids: Collection[str], scope: Scope
) -> tuple[FollowUpRule, ...]:
    counts = [
        name
        for name, field in scope.items()
        if field.kind == "number" and field.default is not None and field.high <= limits.REPEATS
    ]
    rules = []
    for node in chart.entries("follow_ups"):
        if "after" not in node:
            node.problem("", 'Add after = ["DR"]: the results that call for this roll.')
        carry = node.child("carry")
        rules.append(
            FollowUpRule(
                frozenset(node.several_of("after", causes)),
                node.one_of("chart", chart_ids, None),
                node.text("reason"),
                read_condition(node, scope),
                node.table("inputs"),
                {name: carry.one_of(name, scope, None) for name in carry.raw},
                node.one_of("repeat", counts),
                node.one_of("by", ("roller", "enemy")) == "enemy",
                node.flag("same_dice"),
            )
        )
        node.finish()
    return tuple(rules)
