"""The odds of Random Selection: what an attack's results come to demand of a few given units.

Random Selection favours no place in a stack. So only the few *watched* units are followed one by
one, and the others are only counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, prod

from umpire.games.asl.stacks.results import Demand, Result, demands_of

_Group = tuple[bool, str]
"""Units take a result together if they have its code, and a critical hit picked all or none."""


@lru_cache(maxsize=512)
def demand_odds(
    watched: tuple[Result, ...], others: tuple[Result, ...]
) -> dict[tuple[Demand, ...], Fraction]:
    """Return the chance of each set of demands on the watched units, given every unit's result."""
    odds: defaultdict[tuple[Demand, ...], Fraction] = defaultdict(Fraction)
    for struck, sizes, chance in _groupings(watched, others):
        groups = list(map(_group_of, watched, struck))
        results = list(map(_taken, watched, struck))
        for picked in product((True, False), repeat=len(watched)):
            chance_of_picks = _chance_of_picks(groups, sizes, picked)
            if chance_of_picks:
                demands = tuple(map(Result.demand, results, picked))
                odds[demands] += chance * chance_of_picks
    return odds


def _groupings(
    watched: tuple[Result, ...], others: tuple[Result, ...]
) -> Iterator[tuple[tuple[bool, ...], Counter[_Group], Fraction]]:
    """For each way a critical hit falls, yield the watched that it strikes, and groups' sizes."""
    if not any(result.unless_picked for result in watched + others):
        groups = [_group_of(result, is_struck=False) for result in watched + others]
        yield (False,) * len(watched), Counter(groups), Fraction(1)
        return

    # A unit that the shot has missed has no die in this Random Selection (C3.4).
    dice = sum(bool(result.unless_picked) for result in watched + others)
    kinds = Counter(result for result in others if result.unless_picked)
    counts = [range(units + 1) for units in kinds.values()]
    fortunes = [(True, False) if result.unless_picked else (False,) for result in watched]
    for struck in product(*fortunes):
        groups = list(map(_group_of, watched, struck))
        for others_struck in product(*counts):
            sizes = Counter(groups)
            for result, count in zip(kinds, others_struck, strict=True):
                sizes[_group_of(result, True)] += count
                sizes[_group_of(result, False)] += kinds[result] - count
            ways = prod(map(comb, kinds.values(), others_struck))
            picked = sum(struck) + sum(others_struck)
            if chance := ways * _chance_of_one_set(dice, 1, picked):
                yield struck, sizes, chance


def _group_of(result: Result, is_struck: bool) -> _Group:
    return is_struck, _taken(result, is_struck).code


def _taken(result: Result, is_struck: bool) -> Result:
    return result.if_struck if is_struck else result.if_not_struck


def _chance_of_picks(
    groups: list[_Group], sizes: Counter[_Group], picked: tuple[bool, ...]
) -> Fraction:
    """Return the chance that each group's own Random Selection picks just these watched units."""
    chance = Fraction(1)
    for group in set(groups):
        of_group = [
            is_picked for its, is_picked in zip(groups, picked, strict=True) if its == group
        ]
        units = sizes[group]
        unwatched = units - len(of_group)
        picks = demands_of(group[1]).picks
        chance *= sum(
            comb(unwatched, more) * _chance_of_one_set(units, picks, sum(of_group) + more)
            for more in range(unwatched + 1)
        )
    return chance


@lru_cache(maxsize=512)
def _chance_of_one_set(units: int, picks: int, size: int) -> Fraction:
    """Return the chance that Random Selection picks exactly one given set of `size` units.

    The lowest die that is picked shows some `face`. Fewer than `picks` of the set roll above it,
    the rest of the set roll it, and all the other units roll below it.
    """
    if not 0 < picks < units:  # No dice are needed, and all are picked.
        return Fraction(size == units)
    if size < picks:
        return Fraction(0)
    ways = 0
    for face in range(1, 7):
        for above in range(picks):
            ways += comb(size, above) * (6 - face) ** above * (face - 1) ** (units - size)
    return Fraction(ways, 6**units)
