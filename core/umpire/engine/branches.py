"""Exact odds, found by running the resolver over every roll.

No chart has a formula for its odds. Its procedure is simply given each score that its first roll
can have. If it asks for a further roll, it is given each score of that too, and so on until it
answers. Each path through this tree is a `Branch`. Suppose that 2d6 hits on a 12, misses below 11,
and on 11 needs a further d6:

    (12,)          hit     1 way in 36
    (11,), (1,)    miss    2 * 1 ways in 36 * 6
    (11,), (2,)    hit     2 * 1 ways in 36 * 6, and so on

The odds of an outcome are the sum of its branches. Since the same code reads the real dice, the
odds and the result cannot disagree.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from math import lcm

from umpire.engine.interruption import stop_if_asked
from umpire.model.answers import Assessment, Branch, Chain, Odds, Procedure, RollOutcome, Scores
from umpire.model.chart import Goal
from umpire.model.dice import Roll
from umpire.model.distributions import distribution
from umpire.model.steps import Step

ANY = "any"
"""Among the odds of a part of a result, this is the chance that the part occurs at all."""

_WaysByName = defaultdict[tuple[str, int], int]
"""These are chances still to be added up. `{("hit", 36): 5}` is 5 ways in 36 to a hit."""


def branches(assessment: Assessment, *, brief: bool = False) -> list[Branch]:
    """Return every way in which the rolls can go. With `brief`, outcomes may have only codes."""
    return branches_of(assessment.procedure, brief=brief)


def branches_of(procedure: Procedure, *, brief: bool = False) -> list[Branch]:
    """Do as `branches` does, for a procedure that is not yet part of an assessment."""
    if procedure.branches:
        return procedure.branches(brief)
    first = procedure.roll or procedure.read(())
    return list(_explore(procedure, scores=(), reading=first, ways=1, out_of=1))


def _explore(
    procedure: Procedure, scores: Scores, reading: RollOutcome | Roll, ways: int, out_of: int
) -> Iterator[Branch]:
    """Go on from `scores`, which the procedure has answered with `reading`."""
    if isinstance(reading, RollOutcome):
        yield Branch(scores, reading, ways, out_of)
        return
    stop_if_asked()
    possible = distribution(reading)
    for score, score_ways in possible.scores:
        longer = (*scores, score)
        after = procedure.read(longer)
        yield from _explore(procedure, longer, after, ways * score_ways, out_of * possible.out_of)


def outcome_odds(assessment: Assessment, all_branches: list[Branch]) -> Odds:
    """Return the chance of each outcome that can happen, in the legend's order."""
    ways: _WaysByName = defaultdict(int)
    for branch in all_branches:
        ways[branch.outcome.code, branch.out_of] += branch.ways
    chances = _add_up(ways)
    in_legend = {code: chances[code] for code in assessment.chart.outcomes if code in chances}
    if not in_legend:  # No legend has `ok` or `not-allowed`.
        return chances
    return in_legend


def part_odds(assessment: Assessment, all_branches: list[Branch]) -> dict[str, Odds]:
    """Return, for each part of a result, the chance that it occurs, and then of each value."""
    return {part: _odds_of_part(part, all_branches) for part in assessment.chart.parts}


def _odds_of_part(part: str, all_branches: list[Branch]) -> Odds:
    def numbers_before_codes(branch: Branch) -> tuple[bool, int | str]:
        value = branch.outcome.parts[part]
        return isinstance(value, str), value

    with_part = [branch for branch in all_branches if part in branch.outcome.parts]
    ways: _WaysByName = defaultdict(int)
    for branch in sorted(with_part, key=numbers_before_codes):
        ways[str(branch.outcome.parts[part]), branch.out_of] += branch.ways
    chances = _add_up(ways)
    return {ANY: sum(chances.values(), Fraction(0)), **chances}


def odds_through(chain: Chain | None, all_branches: list[Branch]) -> Odds:
    """Return the chance of each end of a chain that can be reached. With no chain it is empty.

    Each outcome's chance is multiplied by the chance that it leads to that end. If fire calls for
    a morale check one time in 3, and the check fails one time in 4, that adds 1/12 to "broken".
    """
    if chain is None:
        return {}
    # Outcomes that lead to the same odds are gathered first, since those odds are slow to find.
    ways_to_cause: defaultdict[tuple[Hashable, int], int] = defaultdict(int)
    for branch in all_branches:
        ways_to_cause[chain.branch(branch.outcome), branch.out_of] += branch.ways

    ways_to_end: _WaysByName = defaultdict(int)
    for (cause, out_of), ways in ways_to_cause.items():
        stop_if_asked()
        for end, chance in chain.odds_of(cause).items():
            ways_to_end[end, out_of * chance.denominator] += ways * chance.numerator
    chances = _add_up(ways_to_end)
    return {end: chances[end] for end in chain.ends if chances.get(end)}


def regrouped(chances: Odds, group_of: Callable[[str], str]) -> Odds:
    """Return the odds of groups of outcomes, where `group_of` names each outcome's group."""
    ways: _WaysByName = defaultdict(int)
    for name, chance in chances.items():
        ways[group_of(name), chance.denominator] += chance.numerator
    return _add_up(ways)


def chance_of(goal: Goal, chances: Odds) -> Fraction:
    """Return the chance of any of the outcomes that the roller hopes for."""
    hoped_for = [chance for name, chance in chances.items() if name in goal.outcomes]
    return sum(hoped_for, Fraction(0))


def notes_behind(all_branches: list[Branch]) -> list[Step]:
    """Return the rules and rulings that at least one throw rests on, each once."""
    notes: list[Step] = []
    for branch in all_branches:
        notes += branch.outcome.notes
    return list(dict.fromkeys(notes))


def _add_up(ways_by_name: Mapping[tuple[str, int], int]) -> Odds:
    """Add up each name's chances over one denominator. Adding fractions is ten times as slow."""
    denominator = lcm(*{out_of for _, out_of in ways_by_name})
    numerators: defaultdict[str, int] = defaultdict(int)
    for (name, out_of), ways in ways_by_name.items():
        numerators[name] += ways * (denominator // out_of)
    return {name: Fraction(numerator, denominator) for name, numerator in numerators.items()}
