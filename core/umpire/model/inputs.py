"""A chart's inputs: declared once, for the form, the quick line, scripts and the docs."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from umpire.errors import InputError
from umpire.model.conditions import Clause
from umpire.typed.names import fold, pick
from umpire.typed.numbers import Number, read_number, show, signed
from umpire.typed.text import listed, quoted

Value = bool | Number | str | tuple[str, ...] | None

KINDS = ("toggle", "number", "amount", "choice", "set")
YES = ("yes", "y", "on", "true", "1")
NO = ("no", "n", "off", "false", "0")


class Input(NamedTuple):
    name: str
    kind: str
    """One of `KINDS`. A number is whole; an amount takes fractions and sums."""
    label: str
    default: Value
    """None for a number that may be left empty."""
    help: str = ""
    low: Number = 0
    high: Number = 0
    skip: tuple[int, ...] = ()
    choices: Mapping[str, str] = {}
    """Each choice's id and its label."""
    key: str = ""
    group: str = ""
    kept: str = ""
    """`match` for one value a match. With `side` or `enemy` each side has one, and a roll gets
    the roller's own, or its enemy's."""
    hidden: bool = False
    only: Clause | None = None
    """Outside this situation the input is ruled out."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "amount")

    @property
    def allowed(self) -> str:
        if self.kind == "toggle":
            return "yes or no"
        if self.kind == "set":
            return f"any of {', '.join(self.choices)}"
        if self.kind == "choice":
            return listed(self.choices)
        but = f" but not {listed(map(str, self.skip))}" if self.skip else ""
        noun = "a whole number" if self.kind == "number" else "a number"
        return f"{noun} from {show(self.low)} to {show(self.high)}{but}"

    def read(self, raw: object, *, prefix: bool = False) -> Value:
        """The value that a user or script meant by `raw`."""
        if self.kind == "choice":
            return self._read_choice(raw, prefix)
        if self.kind == "set":
            return self._read_set(raw, prefix)
        if self.kind == "toggle":
            word = fold(str(raw))
            if word in YES or word in NO:
                return word in YES
        elif self.default is None and (raw is None or not str(raw).strip()):
            return None
        elif (number := read_number(raw, sums=self.kind == "amount")) is not None:
            whole_enough = self.kind == "amount" or isinstance(number, int)
            if whole_enough and self.low <= number <= self.high and number not in self.skip:
                return number
        raise InputError(f"{self.name} takes {self.allowed}, not {quoted(raw)}.")

    def show(self, value: Value) -> str:
        if value is None:
            return "-"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return self.choices[value]
        if isinstance(value, tuple):
            return ", ".join(self.choices[member] for member in value) or "none"
        return signed(value) if self.low < 0 and self.default is not None else show(value)

    def _read_choice(self, raw: object, prefix: bool) -> str:
        word = str(raw) if type(raw) is int else raw
        return pick(word, self.choices, f"{self.name} has no choice", prefix=prefix)

    def _read_set(self, raw: object, prefix: bool) -> tuple[str, ...]:
        if isinstance(raw, str):
            raw = [word for word in raw.replace(";", ",").split(",") if word.strip()]
        if not isinstance(raw, list | tuple | set | frozenset):
            raise InputError(f"{self.name} takes a list with {self.allowed}, not {quoted(raw)}.")
        members = {self._read_choice(word, prefix) for word in raw}
        return tuple(choice for choice in self.choices if choice in members)


def read_values(raw: object, inputs: Mapping[str, Input], missing: str) -> dict[str, Value]:
    """Named values as given, checked against `inputs`. `missing` opens an unknown name's error."""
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
    """Stored values, less any that an edited game file no longer takes."""
    values = {}
    for name in stored.keys() & inputs.keys():
        with suppress(InputError):
            values[name] = inputs[name].read(stored[name])
    return values


def to_json(value: Value) -> bool | int | float | str | list[str] | None:
    """An input's value in a form that `Input.read` gets back exactly."""
    if isinstance(value, tuple):
        return list(value)
    if value is None or isinstance(value, int | str):
        return value
    return show(value) if "/" in show(value) else float(value)
