"""Finding the line of a TOML file that a problem is on.

The parser keeps no positions, so the text is scanned again for table headers and keys. The scan is
rough: it does not look inside inline tables, and gives the line that such a table starts on.
"""

import re
from functools import lru_cache

from umpire.gamefile.reading.node import Place

# Matches the start of `[charts.fire]`, `[[charts.fire.follow_ups]]` or `inputs.tank = ...`.
# It is left as text, since only a file with a problem needs it compiled.
_HEADER_OR_KEY = r"""(?x)
    \s* (?P<brackets> \[{0,2} )
    \s* (?P<dotted_key> (?: "[^"]*" | '[^']*' | [\w./+-] )+ )
    \s* (?: = | \]{1,2} \s* (?: \# | $ ) )  # A row of a list, as `[1],`, is no header.
    """
_KEY_PART = re.compile(r""" "[^"]*" | '[^']*' | [^."']+ """, re.VERBOSE)
_CHARACTERS_SCANNED = 200
"""How much of each line is looked at."""


def line_of(text: str, place: Place) -> int:
    """Return the first line that sets `place`, or else the nearest table around it; 0 if none."""
    first_lines = _first_lines(text)
    while place:
        if place in first_lines:
            return first_lines[place]
        place = place[:-1]
    return 0


@lru_cache(maxsize=2)
def _first_lines(text: str) -> dict[Place, int]:
    """Return the line on which each table and key first appears."""
    first_lines: dict[Place, int] = {}
    list_lengths: dict[Place, int] = {}
    table: Place = ()
    for number, line in enumerate(text.split("\n"), 1):
        match = re.match(_HEADER_OR_KEY, line[:_CHARACTERS_SCANNED])
        if not match:
            continue
        keys = [key.strip("\"'") for key in _KEY_PART.findall(match["dotted_key"])]
        if match["brackets"]:
            table = _open_table(keys, list_lengths, adds_entry=match["brackets"] == "[[")
            place = table
        else:
            place = (*table, *keys)
        for length in range(1, len(place) + 1):
            first_lines.setdefault(place[:length], number)
    return first_lines


def _open_table(keys: list[str], list_lengths: dict[Place, int], *, adds_entry: bool) -> Place:
    """Return the place of a header's table. In a list of tables, that is the latest entry."""
    place: Place = ()
    for depth, key in enumerate(keys, 1):
        place += (key,)
        if adds_entry and depth == len(keys):
            list_lengths[place] = list_lengths.get(place, 0) + 1
        if place in list_lengths:
            place += (list_lengths[place],)
    return place
