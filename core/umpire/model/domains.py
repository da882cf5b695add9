"""The kinds of input, and the values that each takes.

An input's *domain* is the set of values that it may have, such as "a whole number from 1 to 12".
Every domain has the same three members:

- `kind` says which sort it is.
- `allowed` describes its values, to finish the sentence "range takes ...".
- `read(name, raw, prefix)` turns what a user or a script gave into a value, or raises
  `InputError`. The input's `name` is for the message. With `prefix`, the first letters of a choice
  are enough.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from enum import StrEnum

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.grammar import Grammar
from umpire.text.names import fold, matches, pick
from umpire.text.numbers import Number, read_number, show
from umpire.text.wording import listed, quoted

YES = ("yes", "y", "on", "true", "1")
NO = ("no", "n", "off", "false", "0")

Labels = Mapping[str, str]
"""Labels give the words that are shown for each choice, by its id."""

# Patterns that are left as text are compiled on first use, so that no start waits for them.
_SEVERAL_OF_A_CHOICE = r"""(?ix)
    \s* (?P<count> [0-9]{1,3} )
    [ ]? [x×*] [ ]?                   # "2xinfantry" or "2 x infantry"
    (?P<choice> .+ )
    """

_BETWEEN_LISTED_NUMBERS = r"""(?x)
    (?<= \d ) [ ,]+ (?= \d )          # spaces or commas between digits, as in "6,4 3"
    (?! 0\d )                         # but "1,000" and "1 000" are each one number
    """


class InputKind(StrEnum):
    TOGGLE = "toggle"
    NUMBER = "number"
    """A number is whole, though it may be typed as a sum."""
    AMOUNT = "amount"
    """An amount may be a fraction."""
    CHOICE = "choice"
    SET = "set"
    LIST = "list"
    TEXT = "text"
    """Text is read by a grammar of a built-in game."""


class Toggle(Struct, frozen=True):
    """Yes or no."""

    kind: InputKind = InputKind.TOGGLE
    allowed: str = "yes or no"

    def read(self, name: str, raw: object, prefix: bool) -> bool:
        word = fold(str(raw))
        if word in YES:
            return True
        if word in NO:
            return False
        raise _unusable(name, self.allowed, raw)


class Numbers(Struct, frozen=True):
    """The numbers from `low` to `high`. They are whole, unless `kind` is `AMOUNT`."""

    low: Number
    high: Number
    kind: InputKind = InputKind.NUMBER
    skip: tuple[int, ...] = ()
    """These numbers are not allowed, although they are in the range."""
    optional: bool = False
    """Whether the input may be left empty, which makes its value None."""
    takes_a_list: bool = False
    """Whether `6,4,3`, `6 4 3` and a script's list are each read as their sum."""
    century: int = 0
    """If the numbers are years, this may be typed with them: with 1900 here, 1944 is read as 44."""

    @property
    def allowed(self) -> str:
        noun = "a whole number" if self.kind is InputKind.NUMBER else "a number"
        words = f"{noun} from {show(self.low)} to {show(self.high)}"
        if self.skip:
            words += f" other than {listed(map(str, self.skip))}"
        return words

    def read(self, name: str, raw: object, prefix: bool) -> Number | None:
        if self.optional and (raw is None or not str(raw).strip()):
            return None
        number = read_number(_as_a_sum(raw) if self.takes_a_list else raw, sums=True)
        if number is not None and self.holds(number - self.century):
            return number - self.century
        if number is None or not self.holds(number):
            raise _unusable(name, self.allowed, raw)
        return number

    def holds(self, number: Number) -> bool:
        """Say whether `number` is one of those allowed."""
        if self.kind is not InputKind.AMOUNT and not isinstance(number, int):
            return False
        return self.low <= number <= self.high and number not in self.skip


class Choice(Struct, frozen=True):
    """Exactly one of the choices."""

    choices: Labels
    kind: InputKind = InputKind.CHOICE

    @property
    def allowed(self) -> str:
        return listed(self.choices)

    def read(self, name: str, raw: object, prefix: bool) -> str:
        return _read_choice(self.choices, name, raw, prefix)


class ChoiceSet(Struct, frozen=True):
    """Any of the choices, each at most once. They are kept in the order of `choices`."""

    choices: Labels
    kind: InputKind = InputKind.SET

    @property
    def allowed(self) -> str:
        return f"any of {', '.join(self.choices)}"

    def read(self, name: str, raw: object, prefix: bool) -> tuple[str, ...]:
        items = _split_list(name, f"a list with {self.allowed}", raw)
        members = {_read_choice(self.choices, name, item, prefix) for item in items}
        return tuple(choice for choice in self.choices if choice in members)


class ChoiceList(Struct, frozen=True):
    """Any of the choices, each any number of times. They are kept in the order typed."""

    choices: Labels
    most: int
    """The list may be this long."""
    kind: InputKind = InputKind.LIST

    @property
    def allowed(self) -> str:
        first_choice = next(iter(self.choices))
        return f"up to {self.most} of {', '.join(self.choices)}, where 2x{first_choice} is two"

    def read(self, name: str, raw: object, prefix: bool) -> tuple[str, ...]:
        members: list[str] = []
        for item in _split_list(name, self.allowed, raw):
            count, word = self._split_count(item)
            choice = _read_choice(self.choices, name, word, prefix)
            members += [choice] * count
            if len(members) > self.most:
                raise InputError(f"{name} takes at most {self.most}. Leave some out.")
        return tuple(members)

    def _split_count(self, item: object) -> tuple[int, object]:
        """Split `2xinfantry` into 2 and `infantry`, but leave a choice that is named `4x4`."""
        several = re.fullmatch(_SEVERAL_OF_A_CHOICE, str(item))
        if several and not matches(str(item), self.choices):
            return int(several["count"]), several["choice"]
        return 1, item


class Text(Struct, frozen=True):
    """Text that a game reads in its own way, such as the counters `2x467 hmg 9-1`."""

    name: str
    """This is the name of the grammar, which several inputs may share."""
    load: Callable[[], Grammar]
    """This returns the grammar. Most answers need none, so it is not loaded before it is used."""
    kind: InputKind = InputKind.TEXT

    @property
    def allowed(self) -> str:
        return self.load().hint

    def read(self, name: str, raw: object, prefix: bool) -> str:
        words = raw if isinstance(raw, list | tuple) else [raw]
        # `isinstance` would let True and False through as numbers.
        if not all(type(word) in (str, int) for word in words):
            raise _unusable(name, self.allowed, raw)
        text = " ".join(map(str, words)).strip()
        if not text:
            return ""
        return self.load().tidy(text)


Domain = Toggle | Numbers | Choice | ChoiceSet | ChoiceList | Text


def counted_labels(members: tuple[str, ...], labels: Labels) -> str:
    """Write the members of a set or a list as "2x Infantry, Cavalry"."""
    words = []
    for member, count in Counter(members).items():
        if count > 1:
            words.append(f"{count}x {labels[member]}")
        else:
            words.append(labels[member])
    return ", ".join(words) or "none"


def _read_choice(choices: Labels, name: str, raw: object, prefix: bool) -> str:
    # A script may give the choice "75" as the number 75.
    word = str(raw) if type(raw) is int else raw
    return pick(word, choices, f"{name} has no choice", prefix=prefix)


def _split_list(name: str, allowed: str, raw: object) -> list[object]:
    """Return the items of a list, which may be given as text with commas or semicolons."""
    if isinstance(raw, str):
        words = raw.replace(";", ",").split(",")
        return [word for word in words if word.strip()]
    if isinstance(raw, list | tuple | set | frozenset):
        return list(raw)
    raise _unusable(name, allowed, raw)


def _as_a_sum(raw: object) -> object:
    if isinstance(raw, list):
        return "+".join(str(item) for item in raw)
    if isinstance(raw, str):
        return re.sub(_BETWEEN_LISTED_NUMBERS, "+", raw)
    return raw


def _unusable(name: str, allowed: str, raw: object) -> InputError:
    return InputError(f"{name} takes {allowed}, not {quoted(raw)}.")
