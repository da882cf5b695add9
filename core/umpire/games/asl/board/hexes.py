"""The names of hexes and Locations, and the range from one to another (A2.2, A2.8).

`F5` is a hex, `4F5` is that hex on board 4, and `F5/1` is the first level of a building there.
"""

import re
from functools import lru_cache
from math import ceil
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board.layout import LaidBoard, boards_in
from umpire.model.card import Layout
from umpire.model.match_view import MatchView
from umpire.text.wording import listed, quoted

COLUMNS = (*ascii_uppercase, "AA", "BB", "CC", "DD", "EE", "FF", "GG")
LAST_ROW = 10

_NAME = re.compile(r"([1-9][0-9]?)?(([A-Z])\3?)([0-9]{1,2})(?:/([0-3]))?")


class Location(Struct, frozen=True, order=True):
    board: int
    """This is 0 if the name gives none."""
    column: int
    row: int
    floor: int = 0

    def __str__(self) -> str:
        hex_name = f"{self.board or ''}{COLUMNS[self.column]}{self.row}"
        return f"{hex_name}/{self.floor}" if self.floor else hex_name

    @property
    def ground(self) -> "Location":
        return replace(self, floor=0)


def is_like_a_hex(word: str) -> bool:
    return _NAME.fullmatch(word.upper()) is not None


@lru_cache(maxsize=1024)
def location_of(word: str) -> Location:
    """Read a name, or raise `InputError` if no board has such a hex."""
    found = _NAME.fullmatch(word.upper())
    if found is None or found[2] not in COLUMNS:
        raise InputError(f"{quoted(word)} is not a hex. The columns are A to Z, then AA to GG.")
    column = COLUMNS.index(found[2])
    first_row = 0 if column % 2 else 1
    row = int(found[4])
    if not first_row <= row <= LAST_ROW:
        rows = f"Column {found[2]} has hexes {first_row} to {LAST_ROW}"
        raise InputError(f"{quoted(word)} is not a hex. {rows}.")
    return Location(int(found[1] or 0), column, row, int(found[5] or 0))


def place_called(view: MatchView, word: str) -> str:
    """Return the stored name that a word means. A board's number may be left out if it is plain."""
    location = location_of(word)
    laid_out = sorted(boards_in(view.boards))
    if laid_out and location.board not in (0, *laid_out):
        boards = listed(map(str, laid_out), "and")
        raise InputError(f"{quoted(word)} is on no board of this scenario, which has {boards}.")
    places = [location_of(name).ground for name in view.known_places()]
    if location.board or location.ground in places:
        return str(location)
    alike = {place.board for place in places if replace(place, board=0) == location.ground}
    boards_known = {place.board for place in places}
    if 0 not in boards_known:
        boards_known |= set(laid_out)
    first, *others = sorted(alike or boards_known or {0})
    if first and others:
        raise InputError(f"Which board is {location} on? Type it first, as {first}{location}.")
    return str(replace(location, board=first))


def hexes_between(one: str, other: str, layout: Layout = ()) -> int | None:
    """Count the range, or return None if the two are on boards whose layout is not known."""
    start = location_of(one)
    end = location_of(other)
    boards = boards_in(layout)
    if start.board == end.board:
        boards = {start.board: LaidBoard(0, 0, is_turned=False)}
    if not (start.board in boards and end.board in boards):
        return None
    start_column, start_depth = _on_the_map(start, boards[start.board])
    end_column, end_depth = _on_the_map(end, boards[end.board])
    columns = abs(start_column - end_column)
    # Each step to the next column also goes half a hex up or down, and the rest is straight on.
    rows = abs(start_depth - end_depth)
    return columns + max(ceil(rows - columns / 2), 0)


def _on_the_map(location: Location, board: LaidBoard) -> tuple[int, float]:
    """Give a hex's column and depth on the whole map. Boards that touch share half-hexes."""
    width = len(COLUMNS) - 1
    column = location.column
    depth = _depth(location)
    if board.is_turned:
        column = width - column
        depth = LAST_ROW + 1 - depth
    return board.across * width + column, board.down * LAST_ROW + depth


def _depth(location: Location) -> float:
    """Columns B, D and so on lie half a hex lower, so that A1 touches both B0 and B1."""
    return location.row + location.column % 2 / 2
