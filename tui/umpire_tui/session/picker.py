"""A long list that narrows as the player types."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from functools import partial

from umpire.model.inputs import Input, Value
from umpire.text.names import fold
from umpire.text.wording import capitalized
from umpire_tui.session.mode import Chooser, Item
from umpire_tui.session.session import Session

MOST_STEPPED = 8
"""A key steps through this many choices. A field that has more opens a list of them."""


class Closeness(IntEnum):
    """How well what was typed matches an item. Closer matches are listed first."""

    LABEL_LETTER_FOR_LETTER = auto()
    WHOLE_NAME = auto()
    START_OF_A_NAME = auto()
    START_OF_A_LATER_WORD = auto()
    INSIDE_A_WORD = auto()
    IN_THE_EXPLANATION = auto()


class Findable:
    """An item, which is found by its label, by its `other_names`, or by any of its words."""

    def __init__(self, item: Item, *other_names: str) -> None:
        self.item = item
        self._names = [fold(name) for name in (item.label, *other_names)]
        self._all_words = " ".join([*self._names, item.value, item.help]).casefold()

    def closeness_to(self, typed: str) -> Closeness | None:
        """Say how well the text matches this item, or return None if it does not."""
        wanted = fold(typed)  # This puts hyphens between the words, as the names have.
        if typed == self.item.label:
            return Closeness.LABEL_LETTER_FOR_LETTER
        if wanted in self._names:
            return Closeness.WHOLE_NAME
        if any(name.startswith(wanted) for name in self._names):
            return Closeness.START_OF_A_NAME
        if any(f"-{wanted}" in name for name in self._names):
            return Closeness.START_OF_A_LATER_WORD
        if any(wanted in name for name in self._names):
            return Closeness.INSIDE_A_WORD
        if all(word in self._all_words for word in wanted.split("-")):
            return Closeness.IN_THE_EXPLANATION
        return None


def best_matches(candidates: Iterable[Findable], typed: str) -> list[Item]:
    """List the items that match, the closest first. Equally close ones keep their order."""
    typed = typed.strip()
    by_closeness: dict[Closeness, list[Item]] = {closeness: [] for closeness in Closeness}
    for candidate in candidates:
        closeness = candidate.closeness_to(typed)
        if closeness is not None:
            by_closeness[closeness].append(candidate.item)
    matches = []
    for items in by_closeness.values():
        matches += items
    return matches


class Picker(Chooser):
    """A list with a line to type on. It closes when an item is chosen."""

    shown_by = "umpire_tui.pages.lists:PickerScreen"

    placeholder = "Type to narrow the list"

    def __init__(self, session: Session, title: str, candidates: Iterable[Findable]) -> None:
        super().__init__(session)
        self.title = title
        self._candidates = list(candidates)
        self._matches = [candidate.item for candidate in self._candidates]

    def candidates_for(self, text: str) -> list[Findable]:
        """Return all that the text is to be looked for in."""
        return self._candidates

    def items(self) -> list[Item]:
        return self._matches

    def edit(self, text: str) -> None:
        self.text = text
        self.place = 0
        self._matches = best_matches(self.candidates_for(text), text)

    def move_by(self, rows: int) -> None:
        """Move the highlight, and stop at either end of the list."""
        last = len(self._matches) - 1
        self.place = max(min(self.place + rows, last), 0)

    def accept(self) -> None:
        if self._matches:
            self.close()  # First, since the item may open another page.
            super().accept()


def choices_of(
    field: Input, take: Callable[[str], None], only: Mapping[str, str] | None = None
) -> list[Findable]:
    """Make an item of each of a field's choices, or of `only` some, which hands it to `take`."""
    candidates = []
    for choice, label in (only or field.choices).items():
        item = Item(capitalized(label), value="", help="", run=partial(take, choice))
        candidates.append(Findable(item, "" if only else choice))
    return candidates


def pick_choice(
    session: Session, field: Input, present: Value, take: Callable[[str], None], typed: str = ""
) -> None:
    """Open a list of a field's choices, narrowed by any letters that are `typed` already."""
    picker = Picker(session, field.label, choices_of(field, take))
    if isinstance(present, str):
        picker.title = f"{field.label}: now {field.show(present)}"
        picker.place = list(field.choices).index(present)
    if typed:
        picker.edit(typed)
    picker.open()
