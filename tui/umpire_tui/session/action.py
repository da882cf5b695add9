"""What one key does on a chart."""

from collections.abc import Callable
from typing import NamedTuple

from umpire_tui.session.session import Session


class Action(NamedTuple):
    key: str
    """As a Textual binding names it."""
    shown: str
    summary: str
    run: Callable[[Session], None]
    hint: str = ""
    """Its word in the footer, if it has a place there."""
