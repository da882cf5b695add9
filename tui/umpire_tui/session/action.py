"""What one key does on a chart."""

from collections.abc import Callable
from typing import NamedTuple

from umpire import Game
from umpire.play.boards import has_a_board
from umpire_tui.session.session import Session


class Action(NamedTuple):
    """A key, the words that describe it, and the function that it runs."""

    key: str
    """This is the key's name in a Textual binding."""
    shown: str
    """This is its name for a player."""
    summary: str
    """The help and Find describe it with this."""
    run: Callable[[Session], None]
    hint: str = ""
    """This is its word on the line of keys, if it has a place there."""
    needs_a_position: bool = False
    """Whether it is only for a game that keeps one."""

    def is_for(self, game: Game) -> bool:
        return has_a_board(game) or not self.needs_a_position
