"""The Textual app. It hands input to the screens in order, and keeps them up with the session."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter

import umpire
from umpire_tui import controls, garbage
from umpire_tui.main_screen import ChartScreen
from umpire_tui.menu.page import greet
from umpire_tui.pages.base import SessionScreen
from umpire_tui.pages.page import screen_for
from umpire_tui.session.mode import Page, TooSmall
from umpire_tui.session.session import Session
from umpire_tui.terminal.abilities import MANY_COLOURS, Abilities
from umpire_tui.terminal.ascii import AsciiOnly
from umpire_tui.terminal.keyboard import QUIT_KEY, REDRAW_KEY
from umpire_tui.terminal.pace import LinkBusy
from umpire_tui.themes import theme_for
from umpire_tui.tour.keys import tour_lets_through

POLL_SECONDS = 0.4
"""How often to look for other terminals' rolls and edited game files, and to save the screen."""


class UmpireApp(App[None], inherit_bindings=False):
    """Shows the chart, with a screen over it for each page that the session has open."""

    TITLE = "Umpire"
    CSS_PATH = "umpire.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, session: Session | None = None, abilities: Abilities | None = None) -> None:
        """With no `session`, as under `textual run`, it opens one, and closes it at the end."""
        self._abilities = abilities or Abilities()
        super().__init__(ansi_color=self._abilities.colours < MANY_COLOURS)
        self._owns_session = session is None
        if session is None:
            session = Session(umpire.Library())
            greet(session)
        self.session = session
        self.animation_level = "none"
        self._line_filters: list[LineFilter] = []
        if not self._abilities.unicode:
            self._line_filters.append(AsciiOnly())
        self._too_small = TooSmall(session)
        self._pages_shown: list[Page] = []
        self._has_had_a_key = False
        """Whether a key has come since the last poll."""
        self._is_drawing_due = False
        self._frames_held_back = ExitStack()
        self._is_light = session.preferences.light
        # Assigned as usual, the theme would have all the CSS read and applied twice.
        self.set_reactive(App.theme, self._register_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    # What Textual asks for

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or "TEXTUAL_DRIVER" in os.environ:
            return super().get_driver_class()
        from umpire_tui.terminal.driver import LineDriver  # it needs termios, which Windows lacks

        return LineDriver

    def get_default_screen(self) -> ChartScreen:
        return ChartScreen(self.session)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    # Events

    async def on_mount(self) -> None:
        # The poll goes through the queue, so that it cannot come in the middle of a key.
        self.set_interval(POLL_SECONDS, partial(self.call_later, self.poll))
        await self._follow_pages()
        self.call_after_refresh(garbage.leave_the_rest)

    def on_unmount(self) -> None:
        if self._owns_session:
            self.session.close()

    def on_resize(self) -> None:
        self.call_later(self._follow_pages)

    def on_link_busy(self, message: LinkBusy) -> None:
        """Send no frames while a slow link catches up. Keys still act."""
        self._frames_held_back.close()
        if message.is_busy:
            self._frames_held_back.enter_context(self.batch_update())
        else:
            self.screen.check_idle()

    async def on_event(self, event: events.Event) -> None:
        """Finish each key, and put up any screen that it opens, before the next is read."""
        if isinstance(event, events.Key):
            await self._take_key(event)
        elif isinstance(event, events.Paste):
            await self._take_paste(event.text)
        else:
            await super().on_event(event)

    def action_tap(self, kind: str, which: int) -> None:
        self.call_later(self._act, partial(controls.tap, self.session, kind, which))

    async def poll(self) -> None:
        """Look for other terminals' rolls and for edited game files."""
        if controls.poll(self.session):
            await self._follow_session()
        garbage.collect_between_keys(
            is_a_pause=not self._has_had_a_key, is_a_page_open=bool(self._pages_shown)
        )
        self._has_had_a_key = False

    # Acting on input

    async def _take_key(self, event: events.Key) -> None:
        self._has_had_a_key = True
        if event.key == REDRAW_KEY:
            self.screen.refresh()
        elif event.key == QUIT_KEY:
            await self._act(partial(controls.leave, self.session))
        elif not self.session.leaving:
            if tour_lets_through(self.session, event):
                with controls.acting(self.session):
                    await self._top_screen.take_key(event)
            await self._follow_session()

    async def _take_paste(self, text: str) -> None:
        if not (self.session.leaving or self.session.tour):
            await self._act(partial(self._top_screen.take_paste, text))

    async def _act(self, action: Callable[[], None]) -> None:
        with controls.acting(self.session):
            action()
        await self._follow_session()

    # Keeping the screens up with the session

    @property
    def _top_screen(self) -> SessionScreen:
        assert isinstance(self.screen, SessionScreen)
        return self.screen

    async def _follow_session(self) -> None:
        """Show the session as it now is. This runs after each key, tap, paste and piece of news."""
        if self.session.leaving:
            self.exit()
            return
        await self._follow_pages()
        self._follow_theme()
        self._draw_soon()

    async def _follow_pages(self) -> None:
        await self._top_screen.is_up.wait()
        pages = [mode for mode in self.session.modes if isinstance(mode, Page)]
        least_width, least_height = TooSmall.needed
        if self.size.width < least_width or self.size.height < least_height:
            pages.append(self._too_small)
        if pages != self._pages_shown:
            await self._stack_screens(pages)
            self._draw_soon()

    async def _stack_screens(self, pages: list[Page]) -> None:
        """Take down the screens of pages that have closed, and put up those of new ones."""
        while self._pages_shown != pages[: len(self._pages_shown)]:
            self._pages_shown.pop()
            await self.pop_screen()
        for page in pages[len(self._pages_shown) :]:
            self._top_screen.prepare()
            self._top_screen.show()
            self._pages_shown.append(page)
            await self.push_screen(screen_for(page))
            await self.screen.wait_for_refresh()  # until it is laid out, it cannot scroll

    def _draw_soon(self) -> None:
        """Get ready for the next key now, but draw behind any keys that are queued.

        A burst of keys is therefore drawn once.
        """
        self._top_screen.prepare()
        if not self._is_drawing_due:
            self._is_drawing_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._is_drawing_due = False
        self._top_screen.show()

    def _follow_theme(self) -> None:
        if self._is_light != self.session.preferences.light:
            self._is_light = self.session.preferences.light
            self.theme = self._register_theme()

    def _register_theme(self) -> str:
        """Register the theme for this terminal and the player's choice, and return its name."""
        theme = theme_for(self._abilities.colours, light=self._is_light)
        self.register_theme(theme)
        return theme.name
