"""A new game's name and file, and the working file that `umpire new-game` starts one with."""

import os
from pathlib import Path

from umpire.errors import InputError
from umpire.gamefile.reading.naming import is_name, title_of
from umpire.library import Library
from umpire.locations import games_folder, make_games_folder
from umpire.text.names import fold
from umpire.text.wording import printable, quoted

_TEMPLATE = Path(__file__).with_name("starter.toml")
_LONGEST_ID = 60


class NewGame:
    """A game that is yet to be written into the user's folder."""

    def __init__(self, name: str) -> None:
        """Raise `InputError` unless the name is a good one, and free."""
        self.id = fold(name)
        if not is_name(self.id) or len(self.id) > _LONGEST_ID:
            fix = "Use a letter, then up to 59 letters, digits or -."
            raise InputError(f"Cannot name a game {quoted(name)}. {fix}")
        self.title = title_of(printable(name).strip())
        self.path = Path(games_folder(), f"{self.id}.toml")
        # Unlike Path.exists, lexists also sees a link that leads nowhere.
        if self.id in Library().game_ids() or os.path.lexists(self.path):
            raise InputError(f"There is already a game {quoted(self.id)}. Use another name.")

    def save_the_starter(self) -> None:
        self.save(_TEMPLATE.read_text(encoding="utf-8").replace("NAME", self.title))

    def save(self, text: str) -> None:
        """Write the game's file, never over one that is there."""
        try:
            make_games_folder()
            _create_file(self.path, text)
        except OSError as error:
            raise InputError(
                f"Cannot write {printable(str(self.path))}: {error.strerror}."
            ) from None


def _create_file(path: Path, text: str) -> None:
    """Write a new file whole, or leave none: half a game file would be reported at every start."""
    path.touch(exist_ok=False)
    try:
        path.write_bytes(text.encode())
    except BaseException:
        path.unlink()
        raise
