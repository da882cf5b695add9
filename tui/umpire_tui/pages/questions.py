"""The screens of pages that ask one thing, or give one notice."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from umpire_tui.pages.page import BACK_FROM_A_LINE, QUIT, Dialog, PageScreen, enter
from umpire_tui.session.mode import Ask, Confirm, TooSmall
from umpire_tui.session.watching import Deleted
from umpire_tui.widgets.line_input import LineInput
from umpire_tui.widgets.lines import Lines
from umpire_tui.widgets.text import Tone, paragraph

_MOST_QUESTION_LINES = 5
"""With more, the smallest window would have no room for the answer."""


class AskScreen(Dialog[Ask]):
    """A question, and a line for its answer."""

    BINDINGS: ClassVar = [enter("accept"), *BACK_FROM_A_LINE]

    def __init__(self, page: Ask) -> None:
        super().__init__(page)
        self._question = Lines("question")
        self._line = LineInput(page.text)

    def contents(self) -> ComposeResult:
        yield self._question
        yield self._line

    def on_mount(self) -> None:
        self._line.select_all()  # Typing then replaces the present value.

    def read(self) -> None:
        self.page.edit(self._line.value)

    def show(self) -> None:
        super().show()
        lines = paragraph(self.page.question, self.text_width)
        self._question.show_lines(lines[:_MOST_QUESTION_LINES])


class ConfirmScreen(Dialog[Confirm]):
    """A question of yes or no."""

    BINDINGS: ClassVar = [
        Binding("y", "accept", "yes"),
        Binding("Y", "accept", show=False),
        Binding("n", "cancel", "no"),
        QUIT,
    ]

    def __init__(self, page: Confirm) -> None:
        super().__init__(page)
        self._question = Lines("question")

    def contents(self) -> ComposeResult:
        yield self._question

    def show(self) -> None:
        super().show()
        words = f"{self.page.question} Press y or n."
        self._question.show_lines(paragraph(words, self.text_width, Tone.STRONG))

    def other_key(self, key: str) -> None:
        self.page.cancel()


class DeletedScreen(PageScreen[Deleted]):
    """The notice that the open match is no longer in the journal."""

    BINDINGS: ClassVar = [
        Binding("G", "accept", "open the match used last"),
        Binding("Q", "leave", "quit"),
    ]

    def __init__(self, page: Deleted) -> None:
        super().__init__(page)
        match = self.session.match
        self._words = f"The match {match.name} {self.session.seat.matches.how_it_went(match.id)}"

    def contents(self) -> ComposeResult:
        notice = Lines("notice")
        notice.show(self._draw_notice)
        yield notice

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "accept" or not self.session.seat.is_guest

    def _draw_notice(self, width: int, height: int) -> list[Content]:
        return paragraph(self._words, width, Tone.ALERT)


class TooSmallScreen(PageScreen[TooSmall]):
    """It swallows keys, since what they would do cannot be seen."""

    BINDINGS: ClassVar = [QUIT]

    def compose(self) -> ComposeResult:
        yield self._message

    def show(self) -> None:
        self._message.show(self._draw_notice)

    def _draw_notice(self, width: int, height: int) -> list[Content]:
        columns, rows = self.page.needed
        words = f"Too small: Umpire needs {columns}x{rows}, and this is {width}x{height}."
        return paragraph(words, width)
