"""A line to type on."""

from textual.widgets import Input

from umpire.errors import InputError
from umpire.text.wording import printable
from umpire_tui.terminal.keyboard import LONGEST_PASTE

_ACTIONS_LEFT_TO_THE_SCREEN = ("submit", "scroll", "page")
"""Textual's actions for Enter, Up, Down and the page keys have names that start like this."""


def refuse_long_text(length: int) -> None:
    """Raise `InputError` for more text than a line or a table holds, so that none is cut off."""
    if length > LONGEST_PASTE:
        raise InputError(
            f"Nothing was added: that is too long. The limit is {LONGEST_PASTE:,} characters."
        )


class LineInput(Input):
    """It leaves Enter, Up and Down to its screen, and Backspace too once the line is empty."""

    only = ""
    """If this is set, the line takes only these characters, and leaves the arrows to its screen."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, placeholder, select_on_focus=False)
        self.cursor_blink = False  # An idle screen must send nothing down the line.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete_left":
            return bool(self.value)
        if self.only:
            return False
        return not action.startswith(_ACTIONS_LEFT_TO_THE_SCREEN)

    def action_delete_left(self) -> None:
        """Delete one character, even if the whole line is selected.

        A player presses Backspace once for each, and the spare ones would close what is open.
        """
        self.cursor_position = max(self.selection)
        super().action_delete_left()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if self.only:
            return character is not None and character in self.only
        return super().check_consume_key(key, character)

    def enter_text(self, text: str) -> None:
        """Insert text at the cursor, in place of any that is selected."""
        start, end = sorted(self.selection)
        length_kept = len(self.value) - (end - start)
        refuse_long_text(length_kept + len(text))
        self.replace(text, start, end)

    def paste(self, text: str) -> None:
        """Insert pasted text as one line, so that a line break in it never acts as Enter."""
        if not self.only:
            words = printable(text).split()
            self.enter_text(" ".join(words))

    def show(self, text: str) -> None:
        """Put this text on the line. If it is there already, the cursor stays where it is."""
        if text != self.value:
            self.value = text
            self.cursor_position = len(text)
