"""The odds of Random Selection: which ordeals fall to a few given units of a stack."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from math import comb
from typing import TypeVar

from umpire.games.asl.dice_events import CRITICAL
from umpire.games.asl.stacks import ordeals
from umpire.games.asl.stacks.ordeals import Ordeal

ONE = Fraction(1)

Key = TypeVar("Key")
Chances = dict[Key, Fraction]


def _summed(weighted: Iterable[tuple[Key, Fraction]]) -> Chances[Key]:
    found: Chances[Key] = {}
    for key, chance in weighted:
        found[key] = found.get(key, 0) + chance
    return found


@cache
def draws(result: str, units: int, drawn: int) -> Chances[tuple[Ordeal, ...]]:
    """The ordeals of the first few units. Random Selection favours no place in the stack."""

    def draw(pool: tuple[Ordeal, ...], count: int) -> Iterator[tuple[tuple[Ordeal, ...], Fraction]]:
        if not count:
            yield (), ONE
        for first in dict.fromkeys(pool) if count else ():
            at, share = pool.index(first), Fraction(pool.count(first), len(pool))
            for rest, chance in draw(pool[:at] + pool[at + 1 :], count - 1):
                yield (first, *rest), share * chance

    pools = _allotments(result, units).items()
    return _summed((some, chance * c) for pool, chance in pools for some, c in draw(pool, drawn))


@cache
def _allotments(result: str, units: int) -> Chances[tuple[Ordeal, ...]]:
    picks = ordeals.picks_for(result)
    sizes = _selected(units, picks) if 0 < picks < units else {units: ONE}
    if CRITICAL not in result:
        picked, rest = ordeals.ordeals_of(result)
        return _summed(((picked,) * n + (rest,) * (units - n), c) for n, c in sizes.items())
    critical, normal = result.split(CRITICAL)
    return _summed(
        (some + others, chance * first * second)
        for count, chance in sizes.items()
        for some, first in _allotments(critical, count).items()
        for others, second in _allotments(normal, units - count).items()
    )


def _selected(units: int, picks: int) -> Chances[int]:
    """How many are chosen, with those that tie on the last `face` to be."""
    return _summed(
        (count, Fraction(ways * (6 - face) ** above * (face - 1) ** (units - count), 6**units))
        for count in range(picks, units + 1)
        for above in range(picks)
        for ways in [comb(units, count) * comb(count, above)]
        for face in range(1, 7)
    )
