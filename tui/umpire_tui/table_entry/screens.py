"""A box to type or paste a table into, and the table as it was understood."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import TextArea

from umpire.text.wording import printable
from umpire_tui.pages.page import BACK_FROM_A_LINE, AnyPage, PageScreen
from umpire_tui.pages.reading import ReadingScreen
from umpire_tui.pages.tables import definitions, whole_table
from umpire_tui.table_entry.page import TableEntry, TablePreview
from umpire_tui.widgets.line_input import refuse_long_text
from umpire_tui.widgets.lines import Lines
from umpire_tui.widgets.text import Tone, paragraph, section

_INSTRUCTIONS = (
    "Type or paste the table: a line of columns, then a line for each roll. Lines such as "
    "AR = Attacker retreats give the results in words, and dice = 2d6 names the dice. "
    "Enter on an empty last line checks it."
)
_EXAMPLE = """\
Die  1:2  1:1  2:1
1-3  AR   AR   DR
4-6  AR   DR   DR
(an invented example)"""
_SHARE_FOR_INSTRUCTIONS = 1 / 5
"""They take at most this much of the window's height, to leave room for the table."""
_BETWEEN_CELLS = "  "


class TableArea(TextArea):
    """A box of several lines. It leaves Backspace to its screen once it is empty."""

    only = ""
    """It takes any character. See `Typable`."""

    def __init__(self, text: str, example: str) -> None:
        super().__init__(text, soft_wrap=False, placeholder=example, compact=True)
        self.cursor_blink = False  # An idle screen must send nothing down the line.
        self.highlight_cursor_line = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete_left":
            return bool(self.text)
        return True

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        return character is not None and character.isprintable()

    def enter_text(self, text: str) -> None:
        """Insert text at the cursor, in place of any that is selected."""
        length_kept = len(self.text) - len(self.selected_text)
        refuse_long_text(length_kept + len(text))
        start, end = self.selection
        self.replace(text, start, end, maintain_selection_offset=False)

    def paste(self, text: str) -> None:
        """Insert pasted rows. Of all control characters, only tabs and line breaks are kept."""
        rows = []
        for line in text.splitlines():
            cells = [printable(cell) for cell in line.split("\t")]
            rows.append("\t".join(cells))
        self.enter_text("\n".join(rows) + "\n")


class BoxScreen(PageScreen[AnyPage]):
    """A box of several lines to type or paste in, under some instructions."""

    instructions: ClassVar[str]
    example: ClassVar[str] = _EXAMPLE
    BINDINGS: ClassVar = [
        Binding("enter", "new_line", "new line; twice, check it", key_display="Enter"),
        Binding("tab", "new_cell", show=False),
        *BACK_FROM_A_LINE,
    ]

    def __init__(self, page: AnyPage) -> None:
        super().__init__(page)
        self._instructions = Lines("question")
        self._area = TableArea(page.text, self.example)

    def contents(self) -> ComposeResult:
        yield self._instructions
        yield self._area

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def read(self) -> None:
        self.page.edit(self._area.text)

    def show(self) -> None:
        super().show()
        most = max(int(self.app.size.height * _SHARE_FOR_INSTRUCTIONS), 1)
        lines = paragraph(self.instructions, self.text_width, Tone.DIM)
        self._instructions.show_lines(lines[:most])

    def action_new_line(self) -> None:
        """Start a new line, or on an empty last line check the table."""
        if self._area.cursor_at_end_of_text and self._area.cursor_at_start_of_line:
            self.page.accept()
        else:
            self._area.enter_text("\n")
            self.read()

    def action_new_cell(self) -> None:
        self._area.enter_text(_BETWEEN_CELLS)
        self.read()


class TableEntryScreen(BoxScreen[TableEntry]):
    instructions = _INSTRUCTIONS


class PreviewScreen(ReadingScreen[TablePreview]):
    BINDINGS: ClassVar = [
        Binding("y", "accept", "save it"),
        Binding("n", "cancel", "mend it"),
        Binding("enter", "move(1)", show=False),  # One Enter too many must not close it unread.
    ]

    def lines(self, width: int) -> list[Content]:
        chart = self.page.table.chart
        assert chart.table is not None
        guesses = []
        for guess in self.page.table.guesses:
            guesses += paragraph(guess, width)
        results = [(code, entry.text) for code, entry in chart.outcomes.items()]
        return [
            *section("Table", whole_table(chart.table.as_printed, width), width),
            *section("Read as", guesses, width),
            *section("Results", definitions(results, width), width),
        ]
