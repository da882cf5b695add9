"""The words on a line that name a vehicle or a gun: a new one, or one that is in a hex."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from msgspec import Struct

from umpire.errors import InputError
from umpire.games.asl.board.machines import conditions_of_machine, is_a_wreck, machine_of
from umpire.games.asl.guns.catalogue import Entry, key_of
from umpire.games.asl.guns.grammar import MOST_WORDS_IN_A_NAME, Machines, are_figures, some_of
from umpire.games.asl.guns.notation import LIGHT_WEAPONS, Machine, is_a_whole_word, read_machine
from umpire.model.board import Verb, WhichUnitError
from umpire.model.match_view import MatchView
from umpire.model.position import Piece
from umpire.text.names import fold
from umpire.text.wording import listed, quoted

_COUNT = re.compile(r"([1-9])[x×*](?=[^\W\d_]|[0-9]+-[^\W\d_])")
_NUMBERED = re.compile(r"[^#]*#([0-9]{1,6})")
_FEWEST_LETTERS_OF_A_PART = 3
_CALIBRE = re.compile(r"([1-9][0-9]{1,2})(\*|ll|l)?", re.IGNORECASE)
_LOWEST_MORALE = "6"


class Named(Struct, frozen=True):
    machine: Machine
    count: int
    length: int
    """Its name took this many words."""
    nation: str = ""
    """The catalogue lists it under this nation."""


class MachineNames:
    def __init__(self, grammar: Machines) -> None:
        self._grammar = grammar

    def begins_a_name(self, words: Sequence[str]) -> bool:
        return any(self._grammar.is_listed(name) for name in _runs_of(words))

    def is_inside_a_name(self, words: Sequence[str], at: int) -> bool:
        """Say whether one word is a part of a name of several, as the M43 of T-34 M43 is."""
        if _is_a_figure_of_a_counter(words, at):
            return True
        for start in range(max(at - MOST_WORDS_IN_A_NAME + 1, 0), at + 1):
            words_to_reach_it = at - start + 1
            fewest = max(words_to_reach_it, 2)
            names = [name for name in _runs_of(words[start:]) if len(name.split()) >= fewest]
            if any(map(self._grammar.is_listed, names)):
                return True
        return False

    def new_machine(
        self, words: Sequence[str], kept: Mapping[str, str], nation: str, *, may_be_a_part: bool
    ) -> Named | None:
        """Read the one that the first words name: by a kept name, its figures or the catalogue."""
        first, *rest = words
        count = 1
        if counted := _COUNT.match(first):
            count = int(counted[1])
            first = first[counted.end() :]
        words = [first, *rest]
        if fold(first) in kept:
            return Named(read_machine(kept[fold(first)]), count, 1)

        catalogue = self._grammar.catalogue
        for name in _runs_of(words):
            if called := catalogue.called(name):
                return self._the_one(name, called, nation, count)
        is_armour = first.lower() in ("unarmored", "unarmoured")
        is_figures = is_armour or is_a_whole_word(first) or begins_with_a_calibre(words)
        if is_figures and first.lower() not in LIGHT_WEAPONS and are_figures([first]):
            length = _length_of_figures(words)
            return Named(read_machine(" ".join(words[:length])), count, length)
        if may_be_a_part and len(first) >= _FEWEST_LETTERS_OF_A_PART and not first.isdecimal():
            if alike := catalogue.with_a_name_like(first):
                return self._the_one(first, alike, nation, count)
            if nearest := catalogue.nearest_to(first):
                names = some_of(nearest, first)
                raise InputError(f"Nothing is called {quoted(first)}. Did you mean {names}?")
        return None

    def _the_one(self, typed: str, entries: list[Entry], nation: str, count: int) -> Named:
        entries = [entry for entry in entries if entry.nation == nation] or entries
        if len(entries) > 1:
            raise InputError(f"{quoted(typed)} could be {some_of(entries)}. Type which.")
        (entry,) = entries
        return Named(self._grammar.machine(entry.label), count, len(typed.split()), entry.nation)

    def is_in(self, view: MatchView, place: str, words: Sequence[str]) -> bool:
        """Say whether the first words name one that is in a hex."""
        there = view.machines(place)
        return any(self._is_called(piece, name) for piece in there for name in _runs_of(words))

    def pick(
        self, view: MatchView, place: str, words: Sequence[str]
    ) -> tuple[Piece | None, list[str]]:
        """Find the one in a hex that some words name. Returns the other words too."""
        there = view.machines(place)
        for start in range(len(words) if there else 0):
            for name in _runs_of(words[start:]):
                if fitting := [piece for piece in there if self._is_called(piece, name)]:
                    others = [*words[:start], *words[start + len(name.split()) :]]
                    return the_one_meant(view, fitting), others
        return None, list(words)

    def _is_called(self, piece: Piece, name: str) -> bool:
        if numbered := _NUMBERED.fullmatch(name):
            return " " not in name and int(numbered[1]) == piece.id
        machine = machine_of(piece)
        typed = key_of(name)
        if typed == key_of(machine.label) or (typed == "wreck" and is_a_wreck(piece)):
            return True
        is_a_part = len(typed) >= _FEWEST_LETTERS_OF_A_PART and not typed.isdecimal()
        if is_a_part and typed in key_of(machine.label):
            return True
        called = self._grammar.catalogue.called(name) if machine.is_listed else []
        return any(entry.label == machine.label for entry in called)


def begins_with_a_calibre(words: Sequence[str]) -> bool:
    """Say whether a first word such as 76 or 122L is a gun, though it looks like a squad."""
    found = _CALIBRE.fullmatch(words[0])
    if found is None:
        return False
    digits, barrel = found.groups()
    could_be_infantry = len(digits) == 3 and "0" not in digits and digits[2] >= _LOWEST_MORALE
    has_armour = len(words) > 1 and "/" in words[1] and is_a_whole_word(words[1])
    if could_be_infantry:
        return bool(barrel) and has_armour
    return bool(barrel) or has_armour


def the_one_meant(view: MatchView, pieces: Sequence[Piece]) -> Piece:
    """Return any of some that are alike, or else ask which. A wreck is the last resort."""
    pieces = [piece for piece in pieces if not is_a_wreck(piece)] or pieces
    described: dict[str, Piece] = {}
    for piece in pieces:
        words = f"{machine_of(piece).label} {conditions_of_machine(view, piece)}".strip()
        described.setdefault(words, piece)
    if len(described) > 1:
        options = listed(f"{typed_name_of(piece)} ({words})" for words, piece in described.items())
        raise WhichUnitError(f"Which one in {pieces[0].place}? Type {options}.")
    return pieces[0]


def typed_name_of(piece: Piece) -> str:
    return f"{key_of(machine_of(piece).label)}#{piece.id}"


def _runs_of(words: Sequence[str]) -> list[str]:
    """List the first words as one name, from the most that a name could have down to one."""
    words = list(takewhile(key_of, words[:MOST_WORDS_IN_A_NAME]))  # A sign such as > ends it.
    lengths = range(len(words), 0, -1)
    return [" ".join(words[:length]) for length in lengths]


def _length_of_figures(words: Sequence[str]) -> int:
    length = 1
    while length < len(words) and are_figures(words[: length + 1]):
        if words[length].isdecimal():  # It is a squad or the dice, and no calibre.
            break
        length += 1
    return length


def _is_a_figure_of_a_counter(words: Sequence[str], at: int) -> bool:
    """Say whether a word such as b11 or a5 is a figure: after `is`, or after a gun or armour."""
    is_followed_by_a_verb = any(fold(word) in tuple(Verb) for word in words[at + 1 : at + 2])
    if is_followed_by_a_verb or not (words[at].islower() and are_figures([words[at]])):
        return False
    for word in reversed(words[:at]):
        if fold(word) == Verb.IS or (is_a_whole_word(word) and word.lower() not in LIGHT_WEAPONS):
            return True
        if not are_figures([word]):
            return False
    return False
