"""The files and logic of the games that ship with Umpire."""

import os
import tomllib
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from umpire.engine.worksheet import Worksheet

GAMES = ("somme", "asl")

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "games")


@cache
def read_part(game: str, name: str) -> dict[str, Any]:
    with open(os.path.join(_FOLDER, game, name), "rb") as file:
        return tomllib.load(file)


def logic_of(game: str, chart: str) -> Callable[[Worksheet], None] | None:
    """The `assess` of the module beside the chart's file, if there is one."""
    module = chart.replace("-", "_")
    if game not in GAMES or chart not in read_part(game, "game.toml")["charts"]:
        return None
    if not os.path.exists(os.path.join(_FOLDER, game, f"{module}.py")):
        return None
    logic: Callable[[Worksheet], None] = import_module(f"umpire.games.{game}.{module}").assess
    return logic
