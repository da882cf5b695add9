"""Kinds of dice, and the totals that they give."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

Faces = tuple[int, ...]


class Roll(NamedTuple):
    """Dice that are thrown together."""

    dice: int
    low: int = 1
    high: int = 6
    tens_and_units: bool = False
    name: str = "the roll"

    def __str__(self) -> str:
        if self.tens_and_units:
            return "d66"
        sides = self.high if self.low else f"0-{self.high}"
        return f"{self.dice if self.dice > 1 else ''}d{sides}"

    @property
    def faces(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def combinations(self) -> int:
        return int(len(self.faces) ** self.dice)

    def total(self, faces: Faces) -> int:
        return faces[0] * 10 + faces[1] if self.tens_and_units else sum(faces[: self.dice])

    def modified(self, total: int, drm: int) -> int:
        """On d66 a modifier steps along the 36 results, so that 16 + 1 is 21."""
        if not self.tens_and_units:
            return total + drm
        tens, units = divmod(total // 10 * 6 + total % 10 - 1 + drm, 6)
        return tens * 10 + units + 1


def read_roll(text: str) -> Roll | None:
    """`d6`, `2d6`, `d10` (1-10), `d0-9`, `d66`, `d100` and their like."""
    text = text.strip().lower()
    if text in ("d66", "1d66"):
        return Roll(2, tens_and_units=True)
    found = re.fullmatch(r"([1-9][0-9]?)?d(0-)?([1-9][0-9]{0,2})", text)
    if not found or found[3] == "1":
        return None
    return Roll(int(found[1] or 1), 0 if found[2] else 1, int(found[3]))


@cache
def every_throw(roll: Roll) -> tuple[tuple[Faces, int], ...]:
    """Each combination of faces, with the one way of throwing it."""
    return tuple((faces, 1) for faces in product(roll.faces, repeat=roll.dice))


@cache
def every_total(roll: Roll) -> tuple[tuple[Faces, int], ...]:
    """For each total, rising: faces that give it, and the number of ways to throw it."""
    if roll.tens_and_units:
        return every_throw(roll)
    totals: dict[int, tuple[Faces, int]] = {0: ((), 1)}
    for _ in range(roll.dice):
        before, totals = totals, {}
        for (total, (faces, ways)), face in product(before.items(), roll.faces):
            sample, counted = totals.get(total + face, ((*faces, face), 0))
            totals[total + face] = (sample, counted + ways)
    return tuple(totals[total] for total in sorted(totals))
