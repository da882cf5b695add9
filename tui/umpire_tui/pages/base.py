"""What every screen does: take one key to its end, and show the session as it then is."""

import asyncio
from typing import ClassVar, Protocol, runtime_checkable

from textual import events
from textual.screen import Screen

from umpire.text.wording import is_text, plain_key
from umpire_tui.session.session import Session
from umpire_tui.terminal.keyboard import SecondSpace
from umpire_tui.widgets.line_input import refuse_long_text
from umpire_tui.widgets.text import Tone

Breakpoints = list[tuple[int, str]]
"""Each has the least size at which a screen gets a class of the stylesheet, in rising order."""

_WIDTHS: Breakpoints = [(0, "-narrow"), (78, "-medium"), (110, "-wide")]
_HEIGHTS: Breakpoints = [(0, "-short"), (20, "-normal"), (32, "-tall")]


@runtime_checkable
class Typable(Protocol):
    """A widget that text is typed into."""

    only: str
    """If this is set, the widget takes only these characters."""

    def enter_text(self, text: str) -> None: ...

    def paste(self, text: str) -> None: ...


class SessionScreen(Screen[None], inherit_bindings=False):
    """The app calls `take_key` and `prepare` for each key, and `show` once for each burst."""

    COMPONENT_CLASSES: ClassVar = {tone.removeprefix(".") for tone in Tone if tone}
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS
    ALLOW_SELECT = False

    def __init__(self, session: Session) -> None:
        # Textual adds these only after a first frame, which is then laid out for the wrong size.
        width_class = _class_for(self.app.size.width, _WIDTHS)
        height_class = _class_for(self.app.size.height, _HEIGHTS)
        super().__init__(classes=f"{width_class} {height_class}")
        self.session = session
        self.is_up = asyncio.Event()
        """This is set once the screen can take keys."""
        self._size_shown = self.app.size
        self._has_been_in_front = False

    # What each kind of screen fills in

    def prepare(self) -> None:
        """Bring up to date what the next key depends on: the focus, and what is typed."""

    def show(self) -> None:
        """Bring the other widgets up to date. This may be left out between the keys of a burst."""

    def read(self) -> None:
        """Hand the session what a key did to the focused widget."""

    def other_key(self, key: str) -> None:
        """Act on a key that has no binding. It is given as its character, if it has one."""

    # Textual's events

    def on_mount(self) -> None:
        self.prepare()
        self.show()
        self.is_up.set()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self._has_been_in_front:
            event.refresh_styles = False  # They have just been applied, and that is slow.
        self._has_been_in_front = True

    def on_resize(self) -> None:
        if self._size_shown != self.app.size:
            self._size_shown = self.app.size
            self.call_after_refresh(self.show)

    # Keys

    async def take_key(self, event: events.Key) -> None:
        """Type a key, or run its binding, or else give it to `other_key`.

        Textual would pass it through each widget's queue, where the next key could overtake it.
        """
        line = self._line_in_focus
        takes_any_text = line is not None and not line.only
        if takes_any_text and isinstance(event, SecondSpace):
            for key in event.as_sent:
                await self.take_key(key)
            return
        character = _character_of(event)
        if not takes_any_text:
            character = plain_key(character)
        if line is not None and character and (takes_any_text or character in line.only):
            line.enter_text(character)
            self.read()
        elif active := self.active_bindings.get(event.key):
            is_the_focused_widgets = active.node is self.focused
            await self.app.run_action(active.binding.action, active.node)
            if is_the_focused_widgets:
                self.read()
        else:
            self.other_key(character or event.key)

    def take_paste(self, text: str) -> None:
        """Put pasted text on the focused line. It is never taken for keys."""
        line = self._line_in_focus
        if line is None or line.only:
            self.session.say(
                "Nothing was pasted. Only a line of text, such as the quick line, takes a paste."
            )
            return
        refuse_long_text(len(text))
        line.paste(text)
        self.read()

    @property
    def _line_in_focus(self) -> Typable | None:
        if isinstance(self.focused, Typable):
            return self.focused
        return None


def _class_for(size: int, breakpoints: Breakpoints) -> str:
    reached = [name for least, name in breakpoints if size >= least]
    return reached[-1]


def _character_of(event: events.Key) -> str:
    """Return the text that a key types. A key such as Enter or an arrow types none."""
    if event.character and is_text(event.character[0]):
        return event.character
    return ""
