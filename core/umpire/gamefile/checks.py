"""Checks that span a whole game: what one chart or phase hands to another.

Each chart is checked as it is read, but only against itself. These checks make sure, for instance,
that a follow-up which carries a strength of 1 to 99 goes to an input that can hold 99.
"""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from msgspec import Struct

from umpire.engine.assess import read_inputs
from umpire.errors import InputError
from umpire.gamefile import limits
from umpire.gamefile.reading.node import Problem
from umpire.model.chart import Carried, Chart, FollowUpRule
from umpire.model.domains import ChoiceList, InputKind, Numbers
from umpire.model.formulas import Span
from umpire.model.game import Game, Phase
from umpire.model.inputs import Input
from umpire.model.rules import ChainRule
from umpire.text.names import advice
from umpire.text.wording import quoted


def check_game(game: Game, problems: list[Problem]) -> None:
    """Read every part of `game`, which adds their problems, and add those between the parts."""
    charts = {chart.id: chart for chart in game.charts()}
    game.glossary()
    for kind in game.records:
        game.records.get(kind)
    for chart in charts.values():
        for number, rule in enumerate(chart.follow_ups, 1):
            problems += _check_follow_up(game, chart, rule, number)
        problems += _check_kept_inputs(game, chart)
    problems += _check_chains(charts)
    if charts:
        for number, phase in enumerate(game.sequence().phases, 1):
            problems += _check_phase(phase, number, charts)


def check_new_figures(game: Game, chart: Chart, problems: list[Problem]) -> None:
    """Check a sound chart whose figures alone have changed. Only a formula can hand those on."""
    for number, rule in enumerate(chart.follow_ups, 1):
        carries_a_formula = any(not carried.input for carried in rule.carry.values())
        if carries_a_formula:
            problems += _check_follow_up(game, chart, rule, number)


def _check_kept_inputs(game: Game, chart: Chart) -> Iterator[Problem]:
    for name, field in chart.inputs.items():
        place = ("charts", chart.id, "inputs", name)
        if field.mirrors and field.mirrors not in game.kept:
            yield Problem((*place, "mirrors"), "Name an input that the match keeps.")
        if name in game.kept and not _input_fits(game.kept[name], field):
            fix = "The match keeps this input, so leave its values as [inputs] has them."
            yield Problem(place, fix)


def _check_phase(phase: Phase, number: int, charts: Mapping[str, Chart]) -> Iterator[Problem]:
    place = ("sequence", "phases", number)
    for name, value in phase.inputs.items():
        takers = [chart for chart in charts.values() if name in chart.inputs]
        if not takers:
            yield Problem(place, f"No chart has {quoted(name)}.{advice(name, _all_inputs(charts))}")
        for chart in takers:
            for fault in _input_faults(chart, {name: value}):
                yield Problem(place, fault)
    for step_number, step in enumerate((*phase.steps, *phase.rare), 1):
        if step.chart:
            for fault in _input_faults(charts[step.chart], step.inputs):
                yield Problem((*place, "steps", step_number), fault)


def _all_inputs(charts: Mapping[str, Chart]) -> list[str]:
    inputs: dict[str, Input] = {}
    for chart in charts.values():
        inputs.update(chart.inputs)
    return list(inputs)


def _input_faults(chart: Chart, inputs: Mapping[str, object]) -> Iterator[str]:
    try:
        read_inputs(chart, inputs)
    except InputError as error:
        yield str(error)


# Follow-ups


def _check_follow_up(game: Game, chart: Chart, rule: FollowUpRule, number: int) -> list[Problem]:
    if rule.chart not in game.chart_ids:
        return []  # Reading the chart has reported it.
    place = ("charts", chart.id, "follow_ups", number)
    faults = _follow_up_faults(chart, rule, target=game.chart(rule.chart))
    return [Problem(place, fault) for fault in faults]


def _follow_up_faults(chart: Chart, rule: FollowUpRule, target: Chart) -> Iterator[str]:
    yield from _input_faults(target, rule.inputs)
    for name, carried in rule.carry.items():
        yield from _carry_faults(chart, carried, target, name)
    numbers = [name for name, field in target.inputs.items() if field.numbers]
    if rule.asks and rule.asks not in numbers:
        yield f"{target.id} has no number {quoted(rule.asks)}.{advice(rule.asks, numbers)}"
    if rule.same_dice and not _have_same_plain_dice(chart, target):
        yield f"same_dice needs {target.id} to use the same plain dice."


def _carry_faults(chart: Chart, carried: Carried, target: Chart, name: str) -> Iterator[str]:
    """Yield what is wrong with carrying a value into the input `name` of `target`."""
    receiver = target.inputs.get(name)
    cannot_hold = f"{name} of {target.id} cannot hold every value of"
    if receiver is None:
        yield f"{target.id} has no input {quoted(name)}.{advice(name, target.inputs)}"
    elif carried.input:
        giver = chart.inputs.get(carried.input)
        if giver is None or not _input_fits(giver, receiver):
            yield f"{cannot_hold} {carried.input}. Widen it."
    elif not _span_fits(carried.formula.span, receiver):
        fix = "Widen it, or limit this with min and max."
        yield f"{cannot_hold} {quoted(carried.formula.text)}. {fix}"


def _have_same_plain_dice(chart: Chart, other: Chart) -> bool:
    return chart.dice == other.dice and _has_plain_dice(chart) and _has_plain_dice(other)


def _has_plain_dice(chart: Chart) -> bool:
    rolls = chart.rules.rolls
    return len(rolls) <= 1 and not any(roll.is_pool for roll in rolls)


def _input_fits(giver: Input, receiver: Input) -> bool:
    """Say whether `receiver` can hold every value of `giver`."""
    if giver.numbers and receiver.numbers:
        return _numbers_fit(giver.numbers, receiver.numbers)
    given = giver.domain
    room = receiver.domain
    if isinstance(given, ChoiceList) and isinstance(room, ChoiceList) and given.most > room.most:
        return False
    return giver.kind is receiver.kind and giver.choices.keys() <= receiver.choices.keys()


def _numbers_fit(given: Numbers, room: Numbers) -> bool:
    is_in_range = room.low <= given.low and given.high <= room.high
    is_whole_enough = room.kind in (InputKind.AMOUNT, given.kind)
    return is_in_range and is_whole_enough and set(room.skip) <= set(given.skip)


def _span_fits(span: Span, receiver: Input) -> bool:
    """Say whether `receiver` can hold everything that a formula can come to."""
    if span.texts is not None:
        return span.texts <= receiver.choices.keys()
    if span.is_truth:
        return receiver.kind is InputKind.TOGGLE
    room = receiver.numbers
    if room is None:
        return False
    is_in_range = room.low <= span.low and span.high <= room.high
    is_whole_enough = room.kind is InputKind.AMOUNT or not span.fractions
    may_be_skipped = any(span.low <= number <= span.high for number in room.skip)
    return is_in_range and is_whole_enough and not may_be_skipped


# Chains: the odds through a chart's follow-ups


class _ChainSize(Struct):
    """The work of counting the odds of one chart, and of all that follows it."""

    results: int
    follow_ups: int
    """Each result of each chart, times the rolls that it can call for."""
    digits: float
    depth: int
    charts: set[str]


def _check_chains(charts: Mapping[str, Chart]) -> Iterator[Problem]:
    """Check that the follow-ups come to an end, and that each chart's `chain` can be counted."""
    leads_to = {chart.id: [rule.chart for rule in _queued(chart)] for chart in charts.values()}
    try:
        last_first = list(TopologicalSorter(leads_to).static_order())
    except CycleError as error:
        loop = list(reversed(error.args[1]))
        message = f"The follow-ups form a loop ({' -> '.join(loop)}). Remove one."
        yield Problem(("charts", loop[0], "follow_ups"), message)
        return
    sizes: dict[str, _ChainSize] = {}
    for chart_id in last_first:
        sizes[chart_id] = _chain_size(charts[chart_id], sizes)
        chain = charts[chart_id].rules.chain
        if chain:
            for fault in _chain_faults(chain, sizes[chart_id], charts):
                yield Problem(("charts", chart_id, "chain"), fault)


def _queued(chart: Chart) -> list[FollowUpRule]:
    """Return the follow-ups that must be rolled, as against those that are only offered."""
    return [rule for rule in chart.follow_ups if rule.chart and not rule.optional]


def _chain_size(chart: Chart, sizes: Mapping[str, _ChainSize]) -> _ChainSize:
    """Return a chart's size, given the `sizes` of those that it leads to."""
    size = _ChainSize(
        results=chart.rules.throws,
        follow_ups=0,
        digits=chart.rules.odds_digits,
        depth=1,
        charts={chart.id},
    )
    for rule in _queued(chart):
        following = sizes[rule.chart]
        repeats = max(int(rule.repeat.span.high), 0) if rule.repeat else 1
        size.results += rule.variants * following.results
        size.follow_ups += repeats * len(rule.after or chart.outcomes)
        size.follow_ups += rule.variants * following.follow_ups
        size.digits += repeats * following.digits
        size.depth = max(size.depth, 1 + following.depth)
        size.charts |= following.charts
    return size


def _chain_faults(chain: ChainRule, size: _ChainSize, charts: Mapping[str, Chart]) -> Iterator[str]:
    reached = {name: charts[name] for name in sorted(size.charts)}
    yield from _unknown_ends(chain, reached)
    yield from _limits_passed(chain, size)
    if any(rule.same_dice for chart in reached.values() for rule in chart.follow_ups):
        yield "Odds cannot go through same_dice. Make it one chart, with parts."
    if any(chart.rules.rounds for chart in reached.values()):
        yield "Odds cannot go through a chart in rounds. Remove the chain."


def _unknown_ends(chain: ChainRule, reached: Mapping[str, Chart]) -> Iterator[str]:
    causes = sorted(cause for causes in chain.ends.values() for cause in causes)
    for chart_id, code in causes:
        if chart_id not in reached:
            yield f"No follow-up leads to {quoted(chart_id)}.{advice(chart_id, reached)}"
            continue
        results = reached[chart_id].outcomes
        if code not in results:
            yield f"{chart_id} has no result {quoted(code)}.{advice(code, results)}"


def _limits_passed(chain: ChainRule, size: _ChainSize) -> Iterator[str]:
    too_many = "These follow-ups are too many to count exactly."
    work = max(size.results, size.follow_ups * len(chain.ends))
    if work > limits.DICE_COMBINATIONS or size.depth > limits.DEPTH:
        limit = f"{limits.DICE_COMBINATIONS:,} results, through {limits.DEPTH} charts in a row"
        yield f"{too_many} The limit is {limit}."
    elif size.digits > limits.ODDS_DIGITS:
        limit = f"odds of {limits.ODDS_DIGITS:,} digits"
        yield f"{too_many} The limit is {limit}. Lower a repeat, or remove the chain."
