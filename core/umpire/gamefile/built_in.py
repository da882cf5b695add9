"""The files of the games that ship with Umpire."""

import os
import tomllib
from functools import cache
from typing import Any

GAMES = ("somme", "asl")
READ_BY_LOGIC = (("asl", "morale-check"), ("asl", "task-check"), ("asl", "to-kill"))
"""Charts of data whose inputs and results another chart's Python counts on."""

FORMAT_1_NAMES = {"asl": "format_1.toml"}
GRAMMARS = {
    "counters": "asl.counters.notation",
    "weapon": "asl.guns.notation",
    "hindrances": "asl.terrain.hindrances",
    "progress": "asl.stacks.stored",
}
"""Each module has a `grammar(records)`."""

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "games")


@cache
def read_part(game: str, name: str) -> dict[str, Any]:
    with open(os.path.join(_FOLDER, game, name), "rb") as file:
        return tomllib.load(file)
