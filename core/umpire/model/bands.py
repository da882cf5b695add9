"""Stretches of numbers, as the heads of a table's rows and columns write them.

`4` is the band from 4 to 4, `4-5` from 4 to 5, and `12+` from 12 up with no limit. Odds are
numbers too, so `3:2` is the band at one and a half. Printed tables spell these in many ways, and
each reader here returns None for a head that it cannot make out.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from umpire.text.numbers import Number, exact, read_number
from umpire.text.wording import plain_dashes


class _Comparison(Enum):
    """How a head such as `<=0` or `12 or more` reaches beyond its number."""

    EXACTLY = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    BELOW = auto()
    ABOVE = auto()


# These are tried in order, so "<=" has to come before "<".
_PREFIXES = {
    _Comparison.AT_MOST: ("<=", "=<", "≤", "up to"),
    _Comparison.AT_LEAST: (">=", "=>", "≥"),
    _Comparison.BELOW: ("<",),
    _Comparison.ABOVE: (">",),
}
_SUFFIXES = {
    _Comparison.AT_MOST: (
        "or less",
        "or lower",
        "or fewer",
        "or below",
        "and below",
        "or worse",
        "-",
    ),
    _Comparison.AT_LEAST: (
        "or more",
        "or higher",
        "or greater",
        "or above",
        "and above",
        "or better",
        "+",
    ),
}

_TOO_LONG_FOR_A_HEAD = 80
"""The patterns below could take minutes to turn down a very long text."""
_FRACTION_HEADS = ("1/2", "1/4")
"""Any other head with a slash is likelier to be odds, or two numbers."""

# Each is compiled when it is first used. Most runs need few, and a start would wait for all.
_RANGE = r"""(?x)
    (?P<low> [-+]?[0-9.,]+ )
    [ ]? (?: - | to | \.\. ) [ ]?     # "4-5", "4 to 5" or "4..5"
    (?P<high> [-+]?[0-9.,]+ )
    """
_LIST = r"""(?x)
    [-+]?[0-9]+
    (?: [ ]? [,&] [ ]? [-+]?[0-9]+ )+     # "2,3,4" or "2 & 3"
    """
_RATIO = r"""(?x)
    (?P<attack> [0-9.,½]+ )
    [ ]? (?: : | - | / | to ) [ ]?     # "3:1", "3-1", "3/1" or "3 to 1"
    (?P<defense> [0-9.,½]+ )
    """
_PLUS_AFTER_ATTACK = r"""(?x)
    (?P<attack> [0-9.,½]+ ) \+ [ ]?     # the "3+" of "3+ to 1"
    (?P<rest> (?: : | - | to ) .* )
    """
_PLUS_AFTER_DEFENSE = r"""(?x)
    (?P<ratio> .* (?: : | to ) [ ]? [0-9.,½]+ )     # the "1:4" of "1:4+"
    \+
    """


class Band(Struct, frozen=True):
    """The numbers from `low` to `high`, both included. An end of None is no limit."""

    low: Number | None
    high: Number | None
    low_excluded: bool = False
    """Whether the band starts just above `low`, as the odds `>3:1` do."""

    @property
    def ends(self) -> tuple[Number | None, Number | None]:
        return self.low, self.high

    def holds(self, value: Number) -> bool:
        """Say whether `value` is within the band."""
        return self.reached_by(value) and (self.high is None or value <= self.high)

    def reached_by(self, value: Number) -> bool:
        """Say whether `value` is within the band or above it."""
        if self.low is None:
            return True
        if self.low_excluded:
            return value > self.low
        return value >= self.low


def last_reached(bands: Sequence[Band], value: Number) -> int:
    """Return the index of the band that `value` rounds down to, or -1 if it is below them all.

    The bands must rise.
    """
    first_unreached = bisect_left(bands, True, key=lambda band: not band.reached_by(value))
    return first_unreached - 1


@lru_cache(maxsize=4096)  # An import reads each cell again for every kind of dice that it tries.
def read_band(head: str) -> Band | None:
    """Read a number or a range of them: `4`, `4-5`, `12+`, `8-12+`, `<=0` or `1 or less`."""
    comparison, text = _split_comparison(head)
    written_range = re.fullmatch(_RANGE, text)
    if written_range and comparison not in (_Comparison.BELOW, _Comparison.ABOVE):
        low = read_number(written_range["low"])
        high = read_number(written_range["high"])
        if low is None or high is None or low > high:
            return None
        return _open_ended(comparison, low, high)

    if "/" in text and text not in _FRACTION_HEADS:
        return None
    value = read_number(text)
    if value is None:
        return None
    if comparison is _Comparison.BELOW:
        return Band(None, value - 1)
    if comparison is _Comparison.ABOVE:
        return Band(value + 1, None)
    return _open_ended(comparison, value, value)


def read_listed(head: str) -> Band | None:
    """Read whole numbers that follow one another, such as `2,3` or `+2,3,4`.

    A minus on the first holds for the rest, so `-2,3` is -2 and -3.
    """
    comparison, text = _split_comparison(head)
    if not re.fullmatch(_LIST, text):
        return None
    numbers = []
    for written in re.split("[,&]", text):
        word = written.strip()
        if text.startswith("-") and word.isdigit():
            word = f"-{word}"
        numbers.append(int(word))

    low = min(numbers)
    high = max(numbers)
    if sorted(numbers) != list(range(low, low + len(numbers))):
        return None
    return _open_ended(comparison, low, high)


def read_ratio(head: str) -> Band | None:
    """Read odds: `3:1`, `3-1`, `1 to 1.5`, `3+ to 1`, `150%` or `100-149%`."""
    if "%" in head:
        return _read_percentages(head)
    comparison, text = _split_comparison(_with_plus_as_comparison(head))
    sides = re.fullmatch(_RATIO, text)
    if not sides:
        return None
    attack = read_number(sides["attack"])
    defense = read_number(sides["defense"])
    if not attack or not defense:
        return None

    ratio = exact(Fraction(attack) / defense)
    if comparison is _Comparison.BELOW:
        return Band(None, ratio)
    if comparison is _Comparison.ABOVE:
        return Band(ratio, None, low_excluded=True)
    return _open_ended(comparison, ratio, ratio)


def _read_percentages(head: str) -> Band | None:
    band = read_band(head.replace("%", ""))
    if band is None:
        return None
    return Band(_hundredths(band.low), _hundredths(band.high))


def _hundredths(percentage: Number | None) -> Number | None:
    if percentage is None:
        return None
    return exact(Fraction(percentage, 100))


def _with_plus_as_comparison(head: str) -> str:
    """Rewrite odds in which one side has a plus, so that the sign speaks of the whole ratio.

    `3+ to 1` becomes `3to 1+`. In `1:4+` it is the defender who has more, so that becomes `<=1:4`.
    """
    if written := re.fullmatch(_PLUS_AFTER_ATTACK, plain_dashes(head)):
        return f"{written['attack']}{written['rest']}+"
    if written := re.fullmatch(_PLUS_AFTER_DEFENSE, head):
        attack, defense = re.split(":|to", written["ratio"], maxsplit=1)
        if (read_number(attack) or 0) < (read_number(defense) or 0):
            return f"<={written['ratio']}"
    return head


def _open_ended(comparison: _Comparison, low: Number, high: Number) -> Band:
    """Return the band from `low` to `high`, less the limit that "at most" or "at least" lifts."""
    if comparison is _Comparison.AT_MOST:
        return Band(None, high)
    if comparison is _Comparison.AT_LEAST:
        return Band(low, None)
    return Band(low, high)


def _split_comparison(head: str) -> tuple[_Comparison, str]:
    """Split a head such as `12 or more` into its comparison and the rest, in lower case."""
    if len(head) >= _TOO_LONG_FOR_A_HEAD:
        return _Comparison.EXACTLY, ""
    text = " ".join(plain_dashes(head).lower().split())
    for comparison, prefixes in _PREFIXES.items():
        for prefix in prefixes:
            if text.startswith(prefix):
                return comparison, text.removeprefix(prefix).strip()
    for comparison, suffixes in _SUFFIXES.items():
        for suffix in suffixes:
            if text.endswith(suffix):
                return comparison, text.removesuffix(suffix).strip()
    return _Comparison.EXACTLY, text
