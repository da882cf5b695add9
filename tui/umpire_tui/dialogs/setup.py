"""Setting up a match on one screen: what each side keeps, and who moves first."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from umpire.model.domains import Choice, InputKind
from umpire.model.inputs import Input, Kept, Value
from umpire.parsing.text import capitalized
from umpire_tui.session.editing import stepped
from umpire_tui.session.mode import Chooser, Item
from umpire_tui.session.picker import pick_choice
from umpire_tui.session.session import Session

_FIRST = "moves first"


class Setting(NamedTuple):
    field: Input
    side: int | None
    """None for what both sides share."""


def kept_settings(session: Session) -> Iterator[Setting]:
    """In the order of the game's file."""
    for field in session.game.kept.values():
        if field.kind is InputKind.TEXT:  # it is typed on its chart
            continue
        yield from (
            Setting(field, side) for side in ((None,) if field.kept is Kept.MATCH else (0, 1))
        )


def offer_setup(session: Session) -> None:
    """For a match that was just started here, of a game in which the sides differ."""
    is_new = session.match.id in session.matches.started
    session.matches.started.clear()
    if is_new and any(setting.side is not None for setting in kept_settings(session)):
        Setup(session).open()
    else:
        session.welcome()


class Setup(Chooser):
    title = "Set up the match"
    intro = "Copy these from the scenario. Enter keeps a value and goes on; G changes any later."
    _typed, _typed_at = "", -1

    def settings(self) -> list[Setting]:
        """A side at a time, its name first and what only its enemy uses last."""
        game, sides = self.session.game, self.session.match.sides

        def place(setting: Setting) -> tuple[int, bool, bool]:
            field, side = setting
            return 2 if side is None else side, field.name != game.sides_named_by, field.hidden

        first = Choice({"0": sides[0], "1": sides[1]})
        about = "The side that attacks in the first player turn of each turn."
        turns = [Setting(Input(_FIRST, first, "Moves first", "0", about), None)]
        asked = (s for s in kept_settings(self.session) if s.side is not None or not s.field.hidden)
        return sorted(asked, key=place) + turns * (game.sequence().player_turns > 1)

    def items(self) -> list[Item]:
        sides = self.session.match.sides
        return [
            Item(
                field.label if side is None else f"{sides[side]}: {field.label}",
                capitalized(field.show(self._value(Setting(field, side)))),
                f"{_how_to_set(field)} {field.help}",
                self._go_on,
            )
            for field, side in self.settings()
        ]

    def press(self, key: str) -> None:
        """A digit types a number, and a letter looks for a choice."""
        setting = self.settings()[self.at]
        field = setting.field._replace(name=setting.field.label)
        if field.numbers and key in tuple("0123456789-"):
            longer = self._typed + key if self._typed_at == self.at else key
            fits = longer.lstrip("-").isdecimal() and int(longer) <= field.numbers.high
            self._typed, self._typed_at = longer if fits else key, self.at
            if self._typed != "-":
                self._set(setting, field.read(self._typed))
        elif field.kind is InputKind.CHOICE and len(key) == 1 and key.isalnum():
            take = partial(self._take, setting)
            pick_choice(self.session, field, self._value(setting), take, key)

    def step(self, by: int) -> None:
        setting = self.settings()[self.at]
        self._set(setting, stepped(setting.field, self._value(setting), by))

    def close(self) -> None:
        super().close()
        self.session.welcome()

    def _take(self, setting: Setting, choice: str) -> None:
        self._set(setting, choice)
        self._go_on()

    def _go_on(self) -> None:
        self._typed_at = -1
        if self.at + 1 < len(self.settings()):
            self.at += 1
        else:
            self.close()

    def _value(self, setting: Setting) -> Value:
        match = self.session.match
        if setting.field.name == _FIRST:
            return str((match.attacker + match.position.player_turn) % 2)
        return match.kept(setting.field.name, setting.side or 0)

    def _set(self, setting: Setting, value: Value) -> None:
        if setting.field.name != _FIRST:
            self.session.match.keep(setting.field.name, setting.side or 0, value)
        elif value != self._value(setting):
            self.session.swap_attacker()


def _how_to_set(field: Input) -> str:
    if field.numbers:
        return f"Type {field.domain.allowed}."
    return "Type its name, or step with Right." if field.choices else "Right changes it."
