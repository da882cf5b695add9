"""The frame around every page, and the keys that leave one."""

import pkgutil
from typing import Any, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from umpire_tui.pages.base import SessionScreen
from umpire_tui.pages.top_bar import top_bar
from umpire_tui.session.mode import Page
from umpire_tui.widgets.box import Box
from umpire_tui.widgets.key_line import KeyLine
from umpire_tui.widgets.lines import Lines
from umpire_tui.widgets.text import Tone, paragraph, span

AnyPage = TypeVar("AnyPage", bound=Page)

_MOST_MESSAGE_LINES = 4
# These two agree with `#page` and `#box` in the stylesheet.
_MARGINS = 4
_BOX_WIDTH = 66

QUIT = Binding("Q", "leave", show=False)
BACK = [
    Binding("escape,backspace", "cancel", show=False),
    QUIT,
    Binding("q", "cancel", "back"),
]
"""These keys leave a page that has no line to type on."""
BACK_FROM_A_LINE = [
    Binding("escape", "cancel", show=False),
    Binding("backspace", "cancel", "back", key_display="Backspace"),
]
"""These keys leave a page on which letters are typed. Backspace does so on an empty line."""


def enter(description: str) -> Binding:
    """Bind Enter to the page's `accept`, with these words on the line of keys."""
    return Binding("enter", "accept", description, key_display="Enter")


class PageScreen(SessionScreen, Generic[AnyPage]):
    """A page that fills the screen, between the top bar and the line of keys."""

    def __init__(self, page: AnyPage) -> None:
        super().__init__(page.session)
        self.page = page
        self._top = Lines("top")
        self._message = Lines("message")

    def compose(self) -> ComposeResult:
        yield self._top
        yield Box(*self.contents(), self._message, id="page")
        yield KeyLine()

    def contents(self) -> ComposeResult:
        """Yield the widgets that are this page's own."""
        raise NotImplementedError

    @property
    def text_width(self) -> int:
        return self.app.size.width - _MARGINS

    def show(self) -> None:
        self._top.show(self._draw_top)
        self._message.show_lines(self._message_lines())

    def _draw_top(self, width: int, height: int) -> list[Content]:
        return [top_bar(self.session, self.page.title, width)]

    def _message_lines(self) -> list[Content]:
        message = self.session.message
        if message is None:
            return []
        tone = Tone.ALERT if message.is_error else Tone.GOOD
        return paragraph(message.text, self.text_width, tone)[:_MOST_MESSAGE_LINES]

    def action_accept(self) -> None:
        self.page.accept()

    def action_cancel(self) -> None:
        self.page.cancel()

    def action_leave(self) -> None:
        self.session.leaving = True


class Dialog(PageScreen[AnyPage], ModalScreen[None]):
    """A page in a box, over what was in sight."""

    def compose(self) -> ComposeResult:
        # Unlike a `Box`, this paints its ground and its border.
        box = Widget(*self.contents(), self._message, id="box")
        box.border_title = span(self.page.title)
        yield box
        yield KeyLine()

    @property
    def text_width(self) -> int:
        return min(self.app.size.width, _BOX_WIDTH) - _MARGINS


def screen_for(page: Page) -> PageScreen[Any]:
    screen_class: type[PageScreen[Any]] = pkgutil.resolve_name(page.shown_by)
    return screen_class(page)
