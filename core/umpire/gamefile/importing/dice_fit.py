"""How well each kind of dice fits the rolls that a table lists."""

from collections.abc import Iterable, Mapping
from enum import IntEnum

from umpire.gamefile.grids.rows import RARE_DICE, natural_range
from umpire.model.bands import Band
from umpire.model.dice import Roll

_MOST_HIDDEN_BY_AN_OPEN_END = 2
_MOST_ROWS_BEYOND_FOR_EACH_ROLL = 2


class Fit(IntEnum):
    """The best comes first. With any of these, each roll of the dice has its row."""

    EXACT = 0
    """The table runs from just the lowest roll to just the highest, as 2 to 12 does for 2d6."""
    WITH_MODIFIERS = 1
    """It lists every roll, and some that only modifiers can reach."""
    BY_OPEN_ENDS = 2
    """A row such as "10 or more" stands for the last few rolls."""
    FAR_FETCHED = 3


def fit_of(roll: Roll, bands: list[Band]) -> Fit:
    ends = [int(end) for band in bands for end in band.ends if end is not None]
    first = min(ends)
    last = max(ends)
    lowest, highest = natural_range(roll)
    is_closed = bands[0].low is not None and bands[-1].high is not None
    is_exact = is_closed and (first, last) == (lowest, highest)
    if str(roll) in RARE_DICE:  # Rows from 1 to 12 are as likely to be for 2d6, with a modifier.
        return Fit.WITH_MODIFIERS if is_exact else Fit.FAR_FETCHED
    if is_exact:
        return Fit.EXACT
    if roll.tens_and_units and (first < lowest or last > highest):
        return Fit.FAR_FETCHED
    hidden = max(first - lowest, highest - last)
    beyond = (last - first) - (highest - lowest)
    if beyond > _MOST_ROWS_BEYOND_FOR_EACH_ROLL * (highest - lowest + 1):
        return Fit.FAR_FETCHED
    if hidden <= 0:
        return Fit.WITH_MODIFIERS
    return Fit.BY_OPEN_ENDS if hidden <= _MOST_HIDDEN_BY_AN_OPEN_END else Fit.FAR_FETCHED


def best_of(fits: Mapping[str, Fit]) -> list[str]:
    """List the dice that fit as well as any does. If there are several, the player must choose."""
    best = min(fits.values())
    return [dice for dice, fit in fits.items() if fit is best]


def named_and_fitting(named: Iterable[str], fits: Mapping[str, Fit]) -> list[str]:
    """List the dice that were named and that fit. A ten-sided die may be numbered from 0."""
    fitting = []
    for dice in named:
        from_zero = {"d10": "d0-9", "d100": "d0-99"}.get(dice, "")
        alike = {each: fits[each] for each in (dice, from_zero) if each in fits}
        fitting += best_of(alike) if alike else []
    return list(dict.fromkeys(fitting))
