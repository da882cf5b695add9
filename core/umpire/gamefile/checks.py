"""Checks that span a whole game: what one chart or phase hands to another."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from umpire.engine.assess import read_inputs
from umpire.errors import InputError
from umpire.gamefile.node import Problem
from umpire.model.chart import Chart, FollowUpRule
from umpire.model.game import Game
from umpire.model.inputs import Input
from umpire.typed.names import advice
from umpire.typed.text import quoted


def check_game(game: Game, problems: list[Problem]) -> None:
    """Read every part of `game`, which adds their problems, and add those between the parts."""
    charts = {chart.id: chart for chart in game.charts()}
    game.glossary()
    for chart in charts.values():
        for number, rule in enumerate(chart.follow_ups, 1):
            if rule.chart in charts:
                place = ("charts", chart.id, "follow_ups", number)
                problems += [Problem(place, m) for m in _faults(chart, rule, charts[rule.chart])]
        for name in chart.inputs.keys() & game.kept.keys():
            if not _fits(game.kept[name], chart.inputs[name]):
                fix = "The match keeps this input, so leave its values as [inputs] has them."
                problems.append(Problem(("charts", chart.id, "inputs", name), fix))
    try:
        TopologicalSorter(
            {c.id: [r.chart for r in c.follow_ups] for c in charts.values()}
        ).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        message = f"The follow-ups form a loop ({' -> '.join(loop)}). Remove one."
        problems.append(Problem(("charts", loop[0], "follow_ups"), message))
    if charts:
        _check_phases(game, charts, problems)


def _faults(chart: Chart, rule: FollowUpRule, target: Chart) -> list[str]:
    faults = _bad_inputs(target, rule.inputs)
    for name, own in rule.carry.items():
        if name not in target.inputs:
            faults.append(f"{target.id} has no input {quoted(name)}.{advice(name, target.inputs)}")
        elif own and (own not in chart.inputs or not _fits(chart.inputs[own], target.inputs[name])):
            faults.append(f"{name} of {target.id} cannot hold every value of {own}. Widen it.")
    if rule.same_dice and chart.roll != target.roll:
        faults.append(f"same_dice needs {target.id} to use the same kind of dice.")
    return faults


def _fits(value: Input, slot: Input) -> bool:
    if value.is_numeric and slot.is_numeric:
        within = slot.low <= value.low and value.high <= slot.high
        return within and slot.kind in ("amount", value.kind) and set(slot.skip) <= set(value.skip)
    return value.kind == slot.kind and value.choices.keys() <= slot.choices.keys()


def _check_phases(game: Game, charts: Mapping[str, Chart], problems: list[Problem]) -> None:
    known = {name: None for chart in charts.values() for name in chart.inputs}
    for number, phase in enumerate(game.sequence().phases, 1):
        place = ("sequence", "phases", number)
        for name, value in phase.inputs.items():
            if name not in known:
                problems.append(
                    Problem(place, f"No chart has {quoted(name)}.{advice(name, known)}")
                )
            for chart in charts.values():
                if name in chart.inputs:
                    problems += [Problem(place, m) for m in _bad_inputs(chart, {name: value})]
        for index, step in enumerate(phase.steps, 1):
            faults = _bad_inputs(charts[step.chart], step.inputs) if step.chart else []
            problems += [Problem((*place, "steps", index), message) for message in faults]


def _bad_inputs(chart: Chart, inputs: Mapping[str, object]) -> list[str]:
    try:
        read_inputs(chart, inputs)
    except InputError as error:
        return [str(error)]
    return []
