"""Dice: the rolls that a chart asks for, and how much of them it sees.

A chart is never shown the dice themselves. It is shown a *score*, which is as much of the roll as
it has said that it reads. If the dice are a 3 and a 5, the score is:

    (8,)      for 2d6 read as a sum
    (1,)      for a pool that counts hits on 5 or more
    (3, 5)    for 2d6 read in order, as a chart does if doubles or a coloured die matter

The odds are found by trying every score. A chart that could look at more than its score might
treat two throws differently where the odds had tried only one, and the odds would be wrong. And
the less that it sees, the less there is to try: 40 dice that count hits have only 41 scores.
"""

import re
from enum import StrEnum

from msgspec import Struct

Faces = tuple[int, ...]
Score = tuple[int, ...]
"""A score is what a chart sees of a roll: its total alone, its counts, or its faces in order."""

BLANK = "blank"
"""This is the name of a side that has no symbol."""
_D66_SIDES = 6

_DICE_NOTATION = re.compile(
    r"""
    (?P<dice> [1-9][0-9]? )?          # the 2 of "2d6"
    d
    (?P<from_zero> 0- )?              # as in "d0-9"
    (?P<high> [1-9][0-9]{0,2} )       # the highest face
    """,
    re.VERBOSE,
)


class ReadAs(StrEnum):
    """How a roll is read, which decides what its score holds."""

    SUM = "sum"
    """The score is the total."""
    COUNT = "count"
    """The score is the number of hits, or the number of each symbol."""
    ORDER = "order"
    """The score is every face, in the order thrown."""


class Pool(Struct, frozen=True):
    """How dice are thrown and read, when that is more than adding them up."""

    faces: Faces
    """Each side of a die has its number here, as it is typed. Sides may share a number."""
    worth: tuple[Score, ...]
    """Each side adds this much to the score: `(1,)` for a hit, say, and `(0,)` for a miss."""
    rerolled: frozenset[int] = frozenset()
    """A die that shows one of these faces is thrown again."""
    rerolls: int = 0
    """One die is thrown again at most this many times."""
    exploding: frozenset[int] = frozenset()
    """A die that shows one of these faces brings an extra die, whose worth is added to its own."""
    depth: int = 0
    """One die brings at most this many extra dice, each from the one before."""
    keep: int = 0
    """With 2, only the best two dice count, and with -2 the worst two. With 0 they all do."""
    symbols: tuple[tuple[str, ...], ...] = ()
    """On a die with symbols, each side shows these. A blank side has none."""

    @property
    def key(self) -> str:
        """Say what to type for each kind of side: "1/2 blank, 3 hit". It is empty for numbers."""
        faces_by_name: dict[str, list[str]] = {}
        for face, symbols in enumerate(self.symbols, start=1):
            faces_by_name.setdefault("-".join(symbols) or BLANK, []).append(str(face))
        return ", ".join(f"{'/'.join(faces)} {name}" for name, faces in faces_by_name.items())


class Roll(Struct, frozen=True):
    """Dice that are thrown together."""

    dice: int
    """This many dice are thrown."""
    low: int = 1
    """This is the lowest face of one die."""
    high: int = 6
    """This is the highest face of one die."""
    tens_and_units: bool = False
    """Whether the roll is a d66, on which a 3 and a 5 are 35."""
    name: str = "the roll"
    """A prompt asks for the roll by this name."""
    read_as: ReadAs = ReadAs.SUM
    pool: Pool | None = None

    def __str__(self) -> str:
        if self.tens_and_units:
            return "d66"
        die = f"d0-{self.high}" if self.low == 0 else f"d{self.high}"
        if self.dice > 1:
            return f"{self.dice}{die}"
        return die

    @property
    def faces(self) -> Faces | range:
        """Return the number on each side of one die."""
        if self.pool:
            return self.pool.faces
        return range(self.low, self.high + 1)

    @property
    def combinations(self) -> int:
        """Return the number of ways in which the dice can fall, before rerolls and extra dice."""
        return int(len(self.faces) ** self.dice)

    def total(self, score: Score) -> int:
        """Return the number that a score comes to, before modifiers."""
        if self.read_as is ReadAs.ORDER:
            return self.total_of_faces(score)
        return score[0]

    def total_of_faces(self, faces: Faces) -> int:
        """Return the number that plain dice come to. A pool's dice are not simply added up."""
        if self.tens_and_units:
            return faces[0] * 10 + faces[1]
        return sum(faces)

    def modified(self, total: int, drm: int) -> int:
        """Add a modifier to a total. On d66 it steps along the 36 results, so 16 + 1 is 21."""
        if not self.tens_and_units:
            return total + drm
        tens, units = divmod(total, 10)
        place_in_order = tens * _D66_SIDES + (units - 1)
        tens, steps_past_one = divmod(place_in_order + drm, _D66_SIDES)
        return tens * 10 + steps_past_one + 1


class Total(Struct, frozen=True):
    """A total that was typed in place of a roll's faces, as `=7`."""

    value: int

    def __str__(self) -> str:
        return f"={self.value}"


class ThrownDice(Struct, frozen=True):
    """The dice that a result used, as they were given."""

    parts: tuple[int | Total, ...] = ()
    """Each part is one die's face or a whole roll's total, in the order in which they were used."""

    def __str__(self) -> str:
        return " ".join(str(part) for part in self.parts)

    def to_json(self) -> list[int] | str:
        """Return a list of the faces, or text such as "=7 3" if any roll was given as a total."""
        faces = [part for part in self.parts if isinstance(part, int)]
        if len(faces) == len(self.parts):
            return faces
        return str(self)


def read_roll(text: str) -> Roll | None:
    """Read `d6`, `2d6`, `d10` (1-10), `d0-9`, `d66`, `d100` and their like, or return None."""
    text = text.strip().lower()
    if text in ("d66", "1d66"):
        return Roll(dice=2, tens_and_units=True)
    written = _DICE_NOTATION.fullmatch(text)
    if not written:
        return None
    high = int(written["high"])
    if high == 1:
        return None
    low = 0 if written["from_zero"] else 1
    return Roll(dice=int(written["dice"] or 1), low=low, high=high)
