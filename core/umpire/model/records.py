"""A game's records: its units, weapons or terrain, which inputs pick from.

The records `units` might have the entries `infantry` and `cavalry`, each with the fields `attack`
and `mounted`. If the input `unit` picks from them, a formula can read `unit.attack`.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from msgspec import Struct

from umpire.model.source import Source
from umpire.model.tables import Grid
from umpire.text.numbers import Number, show

Field = bool | Number | str
NO_PICK = "none"
"""An entry of this name stands for none of the others, so no answer rests on it."""


class Record(Struct, frozen=True):
    """One unit, weapon or kind of terrain."""

    label: str
    fields: Mapping[str, Field]
    source: Source


class Records(Struct, frozen=True, eq=False):
    """The records of one kind. Each entry has every field, and a field has one type throughout.

    They are equal only to themselves, so that they can be the key of a cache.
    """

    title: str
    entries: Mapping[str, Record]

    @property
    def fields(self) -> list[str]:
        """Return the names of the fields."""
        first_record = next(iter(self.entries.values()))
        return list(first_record.fields)

    def grid(self) -> Grid:
        """Lay the records out to be shown, with a row for each.

        The grid has the first entry's source. An entry from another is marked as a correction.
        """
        records = list(self.entries.values())
        source = records[0].source
        corrections = {}
        for row, record in enumerate(records):
            if record.source != source:
                corrections[row, 0] = record.source

        heads = tuple(self.fields)
        if heads:
            cells = tuple(_row_of(record, heads) for record in records)
        else:  # A grid needs a column, if only a blank one.
            heads = ("",)
            cells = (("",),) * len(records)
        return Grid(
            title=self.title,
            corner="",
            heads=heads,
            labels=tuple(record.label for record in records),
            cells=cells,
            source=source,
            corrections=corrections,
        )


def _row_of(record: Record, fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_show_field(record.fields[field]) for field in fields)


def _show_field(value: Field) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    return show(value)


class AllRecords(Mapping[str, Records]):
    """A game's records by kind. Each kind is read from its file when it is first asked for."""

    def __init__(self, game: str, kinds: tuple[str, ...], read: Callable[[str], Records]) -> None:
        self.game = game
        self._kinds = kinds
        self._read = cache(read)

    def __getitem__(self, kind: str) -> Records:
        if kind not in self._kinds:
            raise KeyError(kind)
        return self._read(kind)

    def __contains__(self, kind: object) -> bool:
        # `Mapping` would read the records to answer this.
        return kind in self._kinds

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)


def _read_nothing(kind: str) -> Records:
    raise KeyError(kind)


NO_RECORDS = AllRecords(game="", kinds=(), read=_read_nothing)
