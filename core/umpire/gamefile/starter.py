"""Writing a working game file for a user to edit."""

import os

from umpire.errors import InputError
from umpire.gamefile.inputs import is_name, title_of
from umpire.library import Library
from umpire.locations import games_folder
from umpire.typed.names import fold
from umpire.typed.text import printable, quoted


def write_starter(name: str) -> tuple[str, str]:
    """Gives the new game's id and its path. Never overwrites."""
    game = fold(name)
    if not is_name(game) or len(game) > 60:
        raise InputError(
            f"Cannot name a game {quoted(name)}. Use a letter, then up to 59 letters, digits or -."
        )
    path = os.path.join(games_folder(), f"{game}.toml")
    if game in Library().game_ids() or os.path.lexists(path):
        raise InputError(f"There is already a game {quoted(game)}. Use another name.")
    with open(os.path.join(os.path.dirname(__file__), "starter.toml"), encoding="utf-8") as file:
        text = file.read().replace("NAME", title_of(printable(name).strip()))
    try:
        os.makedirs(games_folder(), exist_ok=True)
        with open(path, "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Cannot write {printable(path)}: {error.strerror}.") from None
    return game, path
