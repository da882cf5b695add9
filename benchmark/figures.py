"""A measurement and its target, as a row of the report."""

from collections.abc import Iterable
from operator import truediv
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    limit: float | None
    against: float | None = None
    """With this, `limit` is on the ratio of `value` to it."""
    ratio: float | None = None
    """In place of that, where the two were measured in pairs."""

    def __str__(self) -> str:
        def amount(value: float) -> str:
            return f"{value:,.{0 if value >= 100 or value == int(value) else 1}f} {self.unit}"

        if self.limit is None:
            return f"| {self.name} | {amount(self.value)} | | | | |"
        if self.against is None:
            cells = ("", "", amount(self.limit), self.value <= self.limit)
        else:
            ratio = self.ratio or self.value / self.against
            cells = (amount(self.against), f"{ratio:.2f}x", f"{self.limit}x", ratio <= self.limit)
        met = "yes" if cells[3] else "NO"
        return f"| {self.name} | {amount(self.value)} | {' | '.join(cells[:3])} | {met} |"


def compared(name: str, pairs: Iterable[tuple[float, float]], limit: float) -> Figure:
    """From times in ms taken turn about: Umpire's, and what it is measured against."""
    ours, theirs = zip(*pairs, strict=True)
    # A shared machine changes speed within a run, but seldom within a pair.
    ratio = median(map(truediv, ours, theirs))
    return Figure(name, median(ours), "ms", limit, median(theirs), ratio)
