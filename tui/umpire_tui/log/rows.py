"""The log as a table, with a row for each roll or note."""

from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len
from textual.content import Content

from umpire.play import Entry
from umpire_tui.widgets.text import Tone, fit, span

_BEFORE_A_RESULT = "→ "
"""Without it, a result that starts with a number would read as one more die."""
_LONGEST_TEXT = 200
"""No row has room for more, and a note may be twenty times as long."""
_SHARE_OF_A_COLUMN = 1 / 6
"""No column before the result takes more of the width than this."""


def dice_in_words(entry: Entry) -> str:
    """Write an entry's dice. The journal has a total as it was typed, as `=7`."""
    return entry.dice.replace("=", "total ")


class LogTable:
    """Its columns are as wide as these entries need. `who` names an entry's side."""

    def __init__(self, entries: Sequence[Entry], who: Callable[[Entry], str], width: int) -> None:
        self._entries = entries
        self._who = who
        most = int(width * _SHARE_OF_A_COLUMN)
        self._widths = (
            len("Turn"),
            _column_width("Side", map(who, entries), most),
            _column_width("Chart", (entry.title for entry in entries), most),
            _column_width("Dice", map(dice_in_words, entries), most),
        )

    def heads(self) -> Content:
        cells = [span(head) for head in ("Turn", "Side", "Chart", "Dice")]
        return (self._in_columns(cells) + span("Result")).stylize(Tone.DIM)

    def rows(self) -> list[Content]:
        return [self._row(entry) for entry in self._entries]

    def _row(self, entry: Entry) -> Content:
        cells = [span(str(entry.turn), Tone.DIM), span(self._who(entry))]
        text = entry.text[:_LONGEST_TEXT]
        if entry.side is None:  # A note has no chart and no dice, so it takes their room.
            return self._in_columns(cells) + _standing_or_not(entry, text)
        cells.append(span(entry.title, Tone.TITLE))
        cells.append(span(dice_in_words(entry), Tone.STRONG))
        row = self._in_columns(cells) + span(_BEFORE_A_RESULT, Tone.DIM)
        return row + _standing_or_not(entry, text)

    def _in_columns(self, cells: list[Content]) -> Content:
        row = Content()
        for cell, width in zip(cells, self._widths, strict=False):
            row += fit(cell, width) + "  "
        return row


def _standing_or_not(entry: Entry, text: str) -> Content:
    if entry.withdrawn:
        return span("withdrawn: ", Tone.ALERT) + span(text, Tone.STRUCK)
    return span(text)


def _column_width(head: str, cells: Iterable[str], most: int) -> int:
    widest = max(map(cell_len, cells), default=0)
    return max(min(widest, most), len(head))
