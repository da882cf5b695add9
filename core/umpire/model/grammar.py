"""Text that a game reads in its own way, such as the counters in a hex."""

from collections.abc import Mapping
from typing import NamedTuple

from umpire.model.records import Records


class Moment(NamedTuple):
    """A phase of a match. Later ones compare as greater, and the journal stores it as a pair."""

    player_turn: int
    """Counted from the start of the match."""
    phase: int


class Listing(NamedTuple):
    """One entry of a catalogue that a game has, such as a type of tank."""

    name: str
    title: str
    """This is its name, with any nickname by which it was found."""
    figures: str
    text: str
    """This is what the field takes for it."""


class Grammar:
    """How to read and show one kind of text input. A built-in game subclasses it.

    ASL's grammar of counters, for example, reads `2x467 hmg 9-1` as two squads, a machine gun and
    a leader. Only `tidy` has to be overridden.
    """

    hint = ""
    """How to type it, by example."""
    names_units = False
    """Whether its text is a unit or a stack, so that new text is a new owner on a form."""
    keeps_names = False
    """Whether a text that starts with `name:` is kept, for the name alone to bring back."""

    def __init__(self, records: Mapping[str, Records]) -> None:
        self.records = records

    def tidy(self, text: str) -> str:
        """Return the text as it is stored. Raise `InputError` for a word that cannot be read."""
        raise NotImplementedError

    def show(self, text: str) -> str:
        """Return the text as a form shows it."""
        return text

    def spell_out(self, text: str) -> str:
        """Say how the text was understood, for the player to check against the cardboard."""
        return self.show(text)

    def words(self) -> list[str]:
        """Return the words that are worth suggesting as the player types."""
        return []

    def claims(self, word: str, *, among_others: bool) -> bool:
        """Say whether a bare word on the quick line is meant for this grammar.

        When the word stands `among_others` of this grammar, it may be claimed even though it could
        be a number, or is mistyped.
        """
        return False

    def is_listed(self, name: str) -> bool:
        """Say whether some words are a whole name in the game's catalogue."""
        return False

    def listings(self, text: str, known: Mapping[str, object], *, is_enemys: bool) -> list[Listing]:
        """List the entries that a part of a name could mean. `known` has the form's inputs."""
        return []

    def aged(self, text: str, then: Moment, now: Moment) -> str:
        """Return the text without what has worn off between two moments, such as a pin."""
        return text

    def borrow(self, named: str) -> str:
        """Return what this grammar can use of a text that another has kept by name, or ""."""
        return ""
