"""The rolls that an outcome calls for."""

from collections.abc import Iterator

from umpire.model.answers import Assessment, FollowUp, RollOutcome
from umpire.model.chart import Chart
from umpire.model.conditions import Facts


def follow_ups(assessment: Assessment, rolled: RollOutcome) -> Iterator[FollowUp]:
    if assessment.refusal:
        return
    if follow := assessment.procedure.follow:
        yield from follow(rolled)
    yield from declared_follow_ups(assessment.chart, assessment.facts, rolled)


def declared_follow_ups(chart: Chart, facts: Facts, rolled: RollOutcome) -> Iterator[FollowUp]:
    facts, happened = {**facts, **rolled.facts}, {rolled.code, *rolled.events}
    for rule in chart.follow_ups:
        is_due = rule.after is None or not happened.isdisjoint(rule.after)
        if not is_due or not rule.when.holds(facts):
            continue
        inputs = dict(rule.inputs)
        for name, carried in rule.carry.items():
            value = facts[carried.input] if carried.input else carried.formula.evaluate(facts)
            if value not in carried.unless:
                inputs[name] = value
        count = rule.repeat.evaluate(facts) if rule.repeat else 1
        for number in range(1, count + 1):
            reason = rule.reason if count == 1 else f"{rule.reason}, {number} of {count}"
            yield FollowUp(
                rule.chart,
                inputs,
                reason,
                by_enemy=rule.by_enemy,
                same_dice=rule.same_dice,
                asks=rule.asks,
                dice=str(rule.dice.evaluate(facts)) if rule.dice else "",
                optional=rule.optional,
            )
