"""Stretches of numbers, as the heads of a table write them: `4`, `4-5`, `12+`, `<=0`, `3:1`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from umpire.typed.numbers import Number, exact, read_number
from umpire.typed.text import plain_dashes

_AT_MOST = ("or less", "or lower", "or fewer", "or below", "and below", "or worse", "-")
_AT_LEAST = ("or more", "or higher", "or greater", "or above", "and above", "or better", "+")
_SIGNS = {"<=": "<=", "=<": "<=", "≤": "<=", "up to": "<=", ">=": ">=", "=>": ">=", "≥": ">="}


class Band(NamedTuple):
    """From `low` to `high`, both included. None is no limit."""

    low: Number | None
    high: Number | None
    low_excluded: bool = False

    def holds(self, value: Number) -> bool:
        return self.reached_by(value) and (self.high is None or value <= self.high)

    def reached_by(self, value: Number) -> bool:
        return self.low is None or (value > self.low if self.low_excluded else value >= self.low)


def read_band(head: str) -> Band | None:
    sign, text = _split_sign(head)
    if not sign and (
        ends := re.fullmatch(r"([-+]?[0-9.,]+) ?(?:-|to|\.\.) ?([-+]?[0-9.,]+)", text)
    ):
        low, high = read_number(ends[1]), read_number(ends[2])
        return Band(low, high) if low is not None and high is not None and low <= high else None
    value = read_number(text) if "/" not in text or text in ("1/2", "1/4") else None
    if value is None:
        return None
    if sign in ("<", ">"):
        return Band(None, value - 1) if sign == "<" else Band(value + 1, None)
    return Band(None if sign == "<=" else value, None if sign == ">=" else value)


def read_ratio(head: str) -> Band | None:
    sign, text = _split_sign(head)
    sides = re.fullmatch(r"([0-9.,½]+) ?(?::|-|/|to) ?([0-9.,½]+)", text)
    top, bottom = (read_number(sides[1]), read_number(sides[2])) if sides else (None, None)
    if not top or not bottom:
        return None
    ratio = exact(Fraction(top) / bottom)
    if sign in ("<", "<="):
        return Band(None, ratio)
    return Band(ratio, None if sign else ratio, low_excluded=sign == ">")


def _split_sign(head: str) -> tuple[str, str]:
    # No head is this long, and the patterns above would take minutes to say so.
    text = " ".join(plain_dashes(head).lower().split()) if len(head) < 80 else ""
    for written, sign in (*_SIGNS.items(), ("<", "<"), (">", ">")):
        if text.startswith(written):
            return sign, text.removeprefix(written).strip()
    for sign, endings in (("<=", _AT_MOST), (">=", _AT_LEAST)):
        for ending in endings:
            if text.endswith(ending):
                return sign, text.removesuffix(ending).strip()
    return "", text


def last_reached(bands: Iterable[Band], value: Number) -> int:
    """The column that `value` rounds down to, of bands that rise; -1 if it reaches none."""
    return sum(band.reached_by(value) for band in bands) - 1
