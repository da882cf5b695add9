"""One table of a game file, read key by key.

A reader asks for each key with the type that it wants, as in `node.whole("max", 99)`. A wrong value
does not raise. It is added to a list of problems and the default is returned, so that reading goes
on, and the user is told of every mistake at once. A validation library would stop at the first.

The node remembers which keys were asked for. `finish` then reports the others as unknown, and
suggests the nearest of those that were asked for.
"""

from collections.abc import Collection, Iterator
from enum import StrEnum
from fractions import Fraction
from typing import Any, TypeVar

from msgspec import Struct

from umpire.gamefile import limits
from umpire.model.source import Mark, Source
from umpire.text.names import advice, matches
from umpire.text.numbers import Number, read_number
from umpire.text.wording import listed, printable, quoted

T = TypeVar("T")
Member = TypeVar("Member", bound=StrEnum)

RawTable = dict[str, Any]
"""A table as the TOML parser gives it."""
Place = tuple[str | int, ...]
"""The way to a value, as ("charts", "fire", "follow_ups", 2). A list's entries count from 1."""

_TYPE_IN_WORDS = {
    str: 'text in quotes, as "text"',
    bool: "true or false",
    dict: "a table, as { name = 1 }",
    list: "a list in square brackets",
}


class GridFile(Struct, frozen=True):
    """A grid that is kept in a file of its own."""

    name: str
    text: str | None
    """None if the file could not be read."""


class Paste(Struct, frozen=True):
    """Lines that the user can paste into their file to mend a problem."""

    lines: tuple[str, ...]
    table: Place = ()
    """The table to open for them, if the file has none yet."""


class Problem(Struct, frozen=True):
    place: Place
    message: str
    paste: Paste | None = None


class Node:
    def __init__(self, raw: RawTable, place: Place, problems: list[Problem]) -> None:
        self.raw = raw
        self.place = place
        self.problems = problems
        """The list that every node of the file adds to."""
        self._asked_for: dict[str, None] = {}  # A set that keeps its order.

    def __contains__(self, key: str) -> bool:
        """Say whether a key is set. This counts as asking for it."""
        return self.get(key) is not None

    @property
    def flooded(self) -> bool:
        """Say whether problems are so many that the slow search for nearest names should stop."""
        return len(self.problems) > 2 * limits.PROBLEMS

    def get(self, key: str) -> Any:
        """Return a key's value unchecked, or None."""
        self._asked_for[key] = None
        return self.raw.get(key)

    def allow(self, *keys: str) -> None:
        """Keep `finish` from reporting these keys, though they may not be read."""
        for key in keys:
            self._asked_for[key] = None

    def problem(self, key: str, message: str) -> None:
        """Report a problem with a key, or with the whole table if `key` is empty."""
        place = (*self.place, key) if key else self.place
        self.problems.append(Problem(place, message))

    def finish(self) -> None:
        """Report the keys that nothing asked for."""
        for key in self.raw:
            if key not in self._asked_for and not self.flooded:
                self.problem(key, f"Unknown key {quoted(key)}.{advice(key, self._asked_for)}")

    def text(self, key: str, default: str | None = "") -> str:
        """Return text as one printable line. With a default of None, the key is required."""
        if default is None and self.get(key) in (None, ""):
            self.problem("", f'Add {key} = "...": it is required here.')
        text = self._of_type(key, str, default or "")
        if not text:
            return ""
        return printable(" ".join(text.split()))

    def flag(self, key: str, default: bool = False) -> bool:
        return self._of_type(key, bool, default)

    def table(self, key: str) -> RawTable:
        return self._of_type(key, dict, {})

    def number(self, key: str, default: Number) -> Number:
        if key not in self:
            return default
        number = read_number(self.get(key))
        if number is None or not -limits.FIGURE <= number <= limits.FIGURE:
            self.problem(key, f"Give a number up to a million, not {quoted(self.get(key))}.")
            return default
        return number

    def whole(self, key: str, default: int) -> int:
        number = self.number(key, default)
        if isinstance(number, Fraction):
            self.problem(key, f"Give a whole number, not {quoted(self.get(key))}.")
        return int(number)

    def words(self, key: str) -> list[str]:
        """Return a list of names. One name alone counts as a list."""
        words = self.get(key)
        if words is None:
            return []
        if not isinstance(words, list):
            words = [words]
        if all(type(word) in (str, int) for word in words):  # isinstance would let a bool by.
            return [printable(str(word)) for word in words]
        self.problem(key, 'Give a name in quotes, or a list such as ["one", "two"].')
        return []

    def one_of(self, key: str, names: Collection[str], default: str | None = "") -> str:
        """Return the one of `names` that a key gives, or "" if it gives another."""
        word = self.text(key, default)
        if not word or word == default:
            return word
        return self.known(key, word, names)

    def several_of(self, key: str, names: Collection[str]) -> list[str]:
        """Return those of `names` that a key lists, and report any other."""
        looked_up = [self.known(key, word, names) for word in self.words(key)]
        return [name for name in looked_up if name]

    def member(self, key: str, kinds: type[Member]) -> Member | None:
        """Return the member of an enum that a key gives, or None."""
        if key not in self:
            return None
        word = self.one_of(key, [kind.value for kind in kinds])
        return kinds(word) if word else None

    def known(self, key: str, word: str, names: Collection[str]) -> str:
        """Return the one of `names` that `word` spells, or report it at `key` and return ""."""
        candidates = matches(word, names)
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            self.problem(key, f"{quoted(word)} could be {listed(candidates)}. Write it exactly so.")
        elif not self.flooded:
            self.problem(key, f"{quoted(word)} is not known here.{advice(word, names)}")
        return ""

    def source(self, inherited: Source) -> Source:
        """Return where this table's figures come from. What it leaves unsaid is inherited."""
        mark = self.member("source", Mark) or inherited.mark
        # A reference backs up its own mark, so it does not pass to another.
        inherited_reference = inherited.reference if mark == inherited.mark else ""
        reference = self.text("reference", inherited_reference)
        return Source(mark, rule=self.text("rule", inherited.rule), reference=reference)

    def child(self, key: str) -> "Node":
        """Return the table under a key, which is empty if the key is not set."""
        return Node(self.table(key), (*self.place, key), self.problems)

    def children(self, key: str, shorthand: str = "") -> Iterator[tuple[str, "Node"]]:
        """Yield each named table under a key, with its name.

        With a `shorthand` of "text", `name = "words"` is read as `name = { text = "words" }`.
        """
        parent = self.child(key)
        for name in self.limited(key, list(parent.raw)):
            value = parent.raw[name]
            if not name.strip() or not name.isprintable():
                parent.problem(name, "A name needs visible characters only. Rename it.")
            elif shorthand and isinstance(value, str):
                yield name, Node({shorthand: value}, (*parent.place, name), self.problems)
            else:
                yield name, parent.child(name)

    def entries(self, key: str) -> Iterator["Node"]:
        """Yield each table in a list. One table alone counts as a list."""
        value = self.get(key)
        entries = [value] if isinstance(value, dict) else self._of_type(key, list, [])
        for number, entry in enumerate(self.limited(key, entries), 1):
            if isinstance(entry, dict):
                yield Node(entry, (*self.place, key, number), self.problems)
            else:
                self.problem(key, f"Entry {number} must be {_TYPE_IN_WORDS[dict]}.")

    def limited(self, key: str, entries: list[T]) -> list[T]:
        """Return the entries, or report that they are too many and return none."""
        if len(entries) > limits.ENTRIES:
            self.problem(key, f"{len(entries)} entries are too many. Keep to {limits.ENTRIES}.")
            return []
        return entries

    def _of_type(self, key: str, kind: type[T], default: T) -> T:
        value = self.get(key)
        if value is None:
            return default
        if isinstance(value, kind):
            return value
        self.problem(key, f"Give {_TYPE_IN_WORDS[kind]}, not {quoted(value)}.")
        return default


def table_at(parent: RawTable, key: str) -> RawTable:
    """Return the table under a key, or an empty one. Whoever reads the key reports a wrong type."""
    value = parent.get(key)
    return value if isinstance(value, dict) else {}
