"""A list with one highlighted row."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import OptionList

from umpire_tui.session.mode import Item
from umpire_tui.widgets.text import Tone, fit, span

NOTHING_MATCHES = "Nothing matches. Backspace rubs a letter out."

_WIDEST_LABEL = 38
_LONGEST_VALUE = 100
"""No row has room for more, and a user's file may give a value of any length."""
_MOVES = ("cursor_up", "cursor_down", "first", "last", "page_up", "page_down")


class ItemList(OptionList):
    """It only moves its highlight. Its screen decides what Enter, Left and Right do."""

    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)
        self._rows: list[Content] = []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in _MOVES

    def show_rows(self, rows: list[Content], place: int, if_empty: str = NOTHING_MATCHES) -> None:
        """Show these rows, and highlight the one at `place`."""
        if not rows:
            rows = [span(if_empty, Tone.DIM)]
        if len(rows) == len(self._rows):
            self._replace_changed_rows(rows)
        else:
            self.set_options(rows)
        self._rows = rows
        self.highlighted = min(place, len(rows) - 1)

    def show_items(self, items: Sequence[Item], place: int) -> None:
        """Show the items in columns: their keys if any has one, their labels, and their values."""
        labels = [span(item.label) for item in items]
        longest_label = max((label.cell_length for label in labels), default=0)
        label_width = longest_label
        if any(item.value for item in items):
            label_width = min(longest_label, _WIDEST_LABEL, self.app.size.width // 2)
        has_keys = any(item.key for item in items)
        rows = []
        for item, label in zip(items, labels, strict=True):
            row = fit(label, label_width) + span(f"  {item.value[:_LONGEST_VALUE]}", Tone.TITLE)
            if has_keys:
                row = span(f"{item.key:1}  ", Tone.KEY) + row
            rows.append(row)
        self.show_rows(rows, place)

    def _replace_changed_rows(self, rows: list[Content]) -> None:
        """Leave the other rows alone, since setting them all would scroll back to the top."""
        for place, row in enumerate(rows):
            if not row.is_same(self._rows[place]):
                self.replace_option_prompt_at_index(place, row)
