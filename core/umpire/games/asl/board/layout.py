"""How a scenario's boards lie on the table.

Each row of a layout lists its boards from left to right. `4` is board 4 with column A on the left
and its hexes numbered downward, `4r` is that board turned round, and `-` is a gap.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from umpire.errors import InputError
from umpire.model.card import Layout
from umpire.text.wording import plain_dashes, quoted

_BOARD = re.compile(r"([1-9][0-9]?)(r?)")
_GAP = "-"


class LaidBoard(NamedTuple):
    across: int
    down: int
    is_turned: bool


@lru_cache(maxsize=4)
def boards_in(layout: Layout) -> Mapping[int, LaidBoard]:
    """Find each board's place by its number, or raise `InputError`."""
    boards = {}
    for down, row in enumerate(layout):
        for across, word in enumerate(row):
            if plain_dashes(word) == _GAP:
                continue
            found = _BOARD.fullmatch(word.lower())
            if found is None:
                fix = "Give its number, as 4, or 4r if it is turned round."
                raise InputError(f"{quoted(word)} is not a board. {fix}")
            number = int(found[1])
            if number in boards:
                raise InputError(f"Board {number} is there twice. Give one another number.")
            boards[number] = LaidBoard(across, down, is_turned=bool(found[2]))
    return boards
