"""Finding a vehicle or a gun by its name, or by a part of one."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from umpire.errors import InputError
from umpire.games.asl.guns.notation import Machine
from umpire.model.records import Record, Records
from umpire.model.source import Source
from umpire.model.steps import Step, StepKind
from umpire.text.names import fold, most_like

_FEWEST_LETTERS = 2


class Entry(Struct, frozen=True, kw_only=True):
    label: str
    nicknames: tuple[str, ...]
    nation: str
    years: range
    counter: str
    """These are its figures, in the notation that a player would type."""
    note: str
    source: Source

    @property
    def text(self) -> str:
        """Write it with its figures, so that a saved match does not depend on the catalogue."""
        return f"[{self.label}] {self.counter}"

    def nickname_like(self, part: str) -> str:
        """Return the nickname by which some letters have found it, or "" if its label has them."""
        if key_of(part) in key_of(self.label):
            return ""
        by_key = {key_of(name): name for name in self.nicknames}
        containing = [key for key in by_key if key_of(part) in key]
        closest = containing or most_like(key_of(part), [*by_key, key_of(self.label)])
        return by_key.get(closest[0], "") if closest else ""


class Catalogue:
    def __init__(self, records: Records) -> None:
        entries = [_entry(record) for record in records.entries.values()]
        self._by_label = {key_of(entry.label): entry for entry in entries}
        self._by_name: dict[str, list[Entry]] = {}
        for entry in entries:
            for key in dict.fromkeys(map(key_of, (entry.label, *entry.nicknames))):
                self._by_name.setdefault(key, []).append(entry)

    def labelled(self, label: str) -> Entry | None:
        return self._by_label.get(key_of(label))

    def called(self, name: str) -> list[Entry]:
        """List the one entry with this label, or else all that have this nickname."""
        if entry := self.labelled(name):
            return [entry]
        return self._by_name.get(key_of(name), [])

    def with_a_name_like(self, part: str) -> list[Entry]:
        """List those with these letters in a name: first those so called, then those so begun."""
        typed = key_of(part)
        if len(typed) < _FEWEST_LETTERS:
            return []
        keys = [key for key in self._by_name if typed in key]
        keys.sort(key=lambda key: not key.startswith(typed))
        found = [*self.called(part), *(entry for key in keys for entry in self._by_name[key])]
        return list({entry.label: entry for entry in found}.values())

    def nearest_to(self, name: str) -> list[Entry]:
        keys = most_like(key_of(name), self._by_name, most=3, likeness=0.7)
        found = [entry for key in keys for entry in self._by_name[key]]
        return list({entry.label: entry for entry in found}.values())


@lru_cache(maxsize=2)  # Each input that takes a gun or a vehicle asks for it.
def catalogue_of(records: Records) -> Catalogue:
    return Catalogue(records)


def key_of(name: str) -> str:
    """Reduce a name to its letters and digits, so that `T-34/85` and `t34 85` are the same."""
    return "".join(filter(str.isalnum, fold(name)))


def steps_for(records: Mapping[str, Records], machine: Machine) -> list[Step]:
    """Say where a listed counter's figures come from, and what its figures cannot say."""
    if not machine.is_listed:
        return []
    steps = []
    for record in records["catalogue"].entries.values():
        if record.label != machine.name:
            continue
        steps.append(Step("catalogue", StepKind.BASIS, record.label, record.source))
        if note := record.fields["note"]:
            words = f"{record.label}: {note}"
            steps.append(Step("counter_note", StepKind.NOTE, words, record.source))
    return steps


def _entry(record: Record) -> Entry:
    fields = record.fields
    first_year = fields["first_year"]
    last_year = fields["last_year"]
    if not (isinstance(first_year, int) and isinstance(last_year, int)):
        raise InputError("Mend your overlay's catalogue: give each year as a number, such as 44.")
    nicknames = [name.strip() for name in str(fields["also_called"]).split(",")]
    return Entry(
        label=record.label,
        nicknames=tuple(filter(None, nicknames)),
        nation=str(fields["nation"]),
        years=range(first_year, last_year + 1),
        counter=str(fields["counter"]),
        note=str(fields["note"]),
        source=record.source,
    )
