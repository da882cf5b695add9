"""The die that a pool is made of: its faces, and the symbols on them.

A face is the number that a player types for a side. A die with symbols has no numbers, so each
side is typed by name, or as its place in the list. With
`faces = ["-", "hit", "hit hit", "flag"]`, face 3 shows two hits.
"""

from collections.abc import Sequence
from typing import TypeGuard

from msgspec import Struct

from umpire.gamefile import limits
from umpire.gamefile.reading.node import Node
from umpire.model.bands import read_band
from umpire.model.dice import BLANK, Faces, Roll, Score
from umpire.text.names import matches
from umpire.text.wording import DASHES

_HIGHEST_SIDE = 999


class Die(Struct, frozen=True):
    faces: Faces
    """One for each side. A number may stand on several sides."""
    symbols_on: dict[int, list[str]]
    """The symbols on each face. It is empty for a die with numbers."""

    @property
    def symbols(self) -> list[str]:
        """Each different symbol, in the order written."""
        symbols: list[str] = []
        for side in self.symbols_on.values():
            symbols += side
        return list(dict.fromkeys(symbols))

    def most_on_a_side(self, symbol: str) -> int:
        return max(side.count(symbol) for side in self.symbols_on.values())

    def counts_by_side(self, symbols: Sequence[str]) -> list[Score]:
        """Return, for each side, how many it shows of each of these symbols."""
        counts = []
        for side in self.symbols_on.values():
            counts.append(tuple(side.count(symbol) for symbol in symbols))
        return counts

    def faces_named_by(self, word: str) -> set[int]:
        """Return the faces that a number, a range such as `5+`, a symbol or `blank` stands for."""
        faces: set[int] = set()
        if band := read_band(word):
            faces.update(face for face in self.faces if band.holds(face))
        if spellings := matches(word, [*self.symbols, BLANK]):
            wanted = spellings[0]
            for face, symbols in self.symbols_on.items():
                if wanted in symbols or (wanted == BLANK and not symbols):
                    faces.add(face)
        return faces


def read_die(node: Node, dice: Roll) -> Die:
    """Read a roll's `faces`. Without them, the die is one of its plain `dice`."""
    written = node.get("faces")
    if isinstance(written, list) and 2 <= len(written) <= limits.POOL:
        if is_number_for_each_side(written):
            return Die(faces=tuple(written), symbols_on={})
        if _is_text_for_each_side(written):
            symbols_on = {face: _symbols_in(side) for face, side in enumerate(written, start=1)}
            return Die(faces=tuple(symbols_on), symbols_on=symbols_on)
    if written is not None:
        example = '[2, 3, 3, 4, 4, 5] or ["-", "-", "hit", "hit", "hit hit", "flag"]'
        node.problem("faces", f"List 2 to {limits.POOL} sides, as {example}.")
    return Die(faces=tuple(dice.faces), symbols_on={})


def is_number_for_each_side(written: object) -> TypeGuard[list[int]]:
    if not isinstance(written, list):
        return False
    # To `isinstance`, true and false would be numbers too.
    return all(type(side) is int and 0 <= side <= _HIGHEST_SIDE for side in written)


def _is_text_for_each_side(written: list[object]) -> bool:
    """Say whether every side is text, and at least one is more than a dash."""
    texts = [side for side in written if isinstance(side, str)]
    return len(texts) == len(written) and any(text.strip(f" {DASHES}") for text in texts)


def _symbols_in(side: str) -> list[str]:
    words = side.strip(DASHES).replace(",", " ").split()
    return [word for word in words if word != BLANK]
