"""A chart's inputs. Each is declared once, for the form, the quick line, scripts and the docs."""

from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.conditions import Clause
from umpire.model.domains import Domain, InputKind, Labels, Numbers, Text, Toggle, counted_labels
from umpire.model.grammar import Grammar
from umpire.model.records import Records
from umpire.text.names import pick
from umpire.text.numbers import Number, show, signed
from umpire.text.wording import quoted

OTHER_MODIFIER = "other"
"""This input takes any modifier that has no field of its own."""

Value = bool | Number | str | tuple[str, ...] | None
"""An input's value is a tuple for a set or a list, and None for a number that is left empty."""
Settings = tuple[tuple[str, Value], ...]
"""Settings are inputs or rulings by name, in a form that can be the key of a cache."""

NO_LETTER = "-"
"""An input has this as its key if it is too rare to take a letter from another."""
CAPITALS = "ADEFHIVW"
"""An input may have one of these capitals as its key. The app uses the others itself."""

_SHOWN_WHEN_EMPTY = "-"


class Kept(StrEnum):
    """Whose value of an input the match keeps, and gives to a roll."""

    MATCH = "match"
    """Both sides share one value."""
    SIDE = "side"
    """Each side has one, and a roll gets the roller's."""
    ENEMY = "enemy"
    """Each side has one, and a roll gets that of the roller's enemy."""


class Owner(StrEnum):
    """What a value on a form describes. The value lasts for as long as its owner stays there."""

    UNIT = "unit"
    """It describes the counters that act."""
    TARGET = "target"
    """It describes the enemy's counters, or their place."""
    SHOT = "shot"
    """It describes one unit's fire at one target, so it goes when either does."""
    STEP = "step"
    """It describes one square or hex of a move."""


class Input(Struct, frozen=True):
    """One thing that a chart needs to be told. A game's rulings are declared in the same way."""

    name: str
    domain: Domain
    """The domain says which values it takes."""
    label: str
    default: Value
    help: str = ""
    key: str = ""
    """Pressing this letter goes to the input on a form."""
    group: str = ""
    """A form shows the input under this heading."""
    kept: Kept | None = None
    """If this is set, the match remembers the value from one roll to the next."""
    hidden: bool = False
    """Whether forms leave it out."""
    only: Clause | None = None
    """The input applies only while this clause holds, and otherwise counts as its default."""
    records: Records | None = None
    """Its choices stand for these records, whose fields formulas can read."""
    mirrors: str = ""
    """This names an input that each side keeps, of which this one is the enemy's value."""
    is_enemys: bool = False
    """Whether its text names what belongs to the roller's enemy."""
    cleared_by: tuple[str, ...] = ()
    """The value is stale, and is cleared, when the player changes one of these inputs."""
    owner: Owner = Owner.UNIT
    """The owner decides how long a form holds the value, unless the match keeps it."""
    choice_keys: Mapping[str, str] = {}
    """If there are any, a form picks each choice with one letter, and these are the letters."""
    asked: bool = False
    """Whether a match asks the player for it, where it would otherwise assume the default."""
    on_card: bool = False
    """Whether the app lists it with the scenario's card, and not in the match's set-up."""
    in_top_bar: bool = False
    """Whether the app shows it above every chart while it is not at its default."""

    @property
    def with_nothing_picked(self) -> str:
        """Name the choice of a picker that goes without saying, such as clear terrain, if any."""
        for choice, key in self.choice_keys.items():
            if key == NO_LETTER and choice in self.choices:
                return self.choices[choice]
        return ""

    @property
    def kind(self) -> InputKind:
        return self.domain.kind

    @property
    def numbers(self) -> Numbers | None:
        """Return the numbers that it takes, or None if it is not a number."""
        if isinstance(self.domain, Numbers):
            return self.domain
        return None

    @property
    def choices(self) -> Labels:
        """Return its choices, which are empty unless it is a choice, a set or a list."""
        if isinstance(self.domain, Toggle | Numbers | Text):
            return {}
        return self.domain.choices

    @property
    def grammar(self) -> Grammar | None:
        """Return the grammar that reads it, or None if it is not text."""
        if isinstance(self.domain, Text):
            return self.domain.load()
        return None

    def read(self, raw: object, *, prefix: bool = False) -> Value:
        """Return the value that a user or a script meant by `raw`, or raise `InputError`."""
        return self.domain.read(self.name, raw, prefix)

    def show(self, value: Value) -> str:
        """Write one of its values for a player to read."""
        if value is None:
            return _SHOWN_WHEN_EMPTY
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return self._show_text_or_choice(value)
        if isinstance(value, tuple):
            return counted_labels(value, self.choices)
        numbers = self.numbers
        is_like_a_modifier = numbers is not None and numbers.low < 0 and not numbers.optional
        if is_like_a_modifier:
            return signed(value)
        return show(value)

    def _show_text_or_choice(self, value: str) -> str:
        if not isinstance(self.domain, Text):
            return self.choices[value]
        if not value:
            return _SHOWN_WHEN_EMPTY
        return self.domain.load().show(value)


def read_values(raw: object, inputs: Mapping[str, Input], missing: str) -> dict[str, Value]:
    """Read the names and values that a user gave for some of `inputs`, or raise `InputError`.

    `missing` opens the message for an unknown name: "assault has no input".
    """
    if not isinstance(raw, Mapping):
        raise InputError(f'Expected names and values, such as {{"name": 1}}, not {quoted(raw)}.')
    values: dict[str, Value] = {}
    for word, value in raw.items():
        name = pick(word, inputs, missing)
        if name in values:
            raise InputError(f"{name} is given twice. Give it once.")
        values[name] = inputs[name].read(value)
    return values


def still_valid(stored: Mapping[str, object], inputs: Mapping[str, Input]) -> dict[str, Value]:
    """Read stored values, dropping any that `inputs` do not take, as a game file may be edited."""
    values = {}
    for name in stored.keys() & inputs.keys():
        with suppress(InputError):
            values[name] = inputs[name].read(stored[name])
    return values


def to_json(value: Value) -> bool | int | float | str | list[str] | None:
    """Return an input's value in a form that JSON can hold, and `Input.read` gets back exactly."""
    if isinstance(value, tuple):
        return list(value)
    if value is None or isinstance(value, int | str):
        return value
    written = show(value)
    if "/" in written:  # No float is exactly 1/3.
        return written
    return float(value)
