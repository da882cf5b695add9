"""Reading the TOML files of the games that ship with Umpire.

A user's game is read whole. A built-in game's `game.toml` goes on naming its other files, and each
is parsed when it is first needed, so that one answer does not wait for ninety files.
"""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

from umpire.gamefile.reading.node import RawTable
from umpire.games.protocol import GameDefinition


def read_game_file(definition: GameDefinition) -> RawTable:
    return read_part(definition.folder, "game.toml")


def table_of(part: Any, definition: GameDefinition | None) -> RawTable:
    """Return a part of a sound game as a table, reading its file if it is still a file's name."""
    if isinstance(part, str) and definition:
        return read_part(definition.folder, part)
    return part or {}


@cache
def read_part(folder: Path, file: str) -> RawTable:
    """Return a file with those that it is `based_on` merged in. It is shared: do not change it."""
    part = tomli.loads((folder / file).read_text(encoding="utf-8"))
    for base_file in part.pop("based_on", ()):
        part = _with_base(part, read_part(folder, base_file))
    return part


def _with_base(part: RawTable, base: RawTable) -> RawTable:
    """Add what several charts share after a chart's own entries, which win where both have one."""
    merged = dict(part)
    for key, shared in base.items():
        if key not in part:
            merged[key] = shared
        elif isinstance(part[key], dict) and isinstance(shared, dict):
            merged[key] = _with_base(part[key], shared)
        elif key in ("follow_ups", "refusals"):
            merged[key] = part[key] + shared
    return merged
