"""Setting up a match on one screen: what each side keeps, and who moves first."""

from collections.abc import Sequence
from functools import partial

from umpire.model.domains import Choice, InputKind
from umpire.model.inputs import Input, Value
from umpire_tui.menu.settings import Setting, kept_settings, pick_setting
from umpire_tui.session.mode import Chooser, Item
from umpire_tui.session.session import Session

_LONGEST_NUMBER = 100
_CURSOR = "▏"


def offer_setup(session: Session) -> None:
    """Open the set-up if the match was just started here, and its game's sides have settings."""
    sides_differ = any(setting.side is not None for setting in kept_settings(session.match))
    if session.seat.is_new_match and sides_differ:
        Setup(session).open()
    else:
        session.welcome()


class FirstSide(Setting):
    """Which side moves first. It is asked like a setting, though no game file declares it."""

    def __init__(self, session: Session) -> None:
        first, second = session.match.sides
        field = Input(
            name="moves first",
            domain=Choice({"0": first, "1": second}),
            label="Moves first",
            default="0",
            help="This side attacks in the first player turn of each turn.",
        )
        super().__init__(session.match, field, side=None)
        self._seat = session.seat

    @property
    def is_set(self) -> bool:
        return True

    @property
    def value(self) -> Value:
        return str(self.match.first_side)

    def keep(self, value: Value) -> None:
        if value != self.value:
            self._seat.swap_attacker()


class Setup(Chooser):
    """A list of settings, which Enter goes down. Enter on the last begins play."""

    shown_by = "umpire_tui.menu.screens:SetupScreen"
    title = "Set up the match"
    intro = (
        "Copy these from the scenario, and press Enter after each. You may skip any: "
        "Umpire asks for it when a roll depends on it. In play, C has the rest of the card."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typed = ""
        """This number is for the highlighted setting. It is kept when the player goes on."""

    def settings(self) -> list[Setting]:
        """List the first side's settings, the second's, those that they share, and who is first."""
        all_settings = kept_settings(self.session.match)
        settings = self._of_one_side(all_settings, 0) + self._of_one_side(all_settings, 1)
        for setting in all_settings:
            if setting.side is None and (setting.field.asked or not setting.field.hidden):
                settings.append(setting)
        if self.session.game.sequence().player_turns > 1:
            settings.append(FirstSide(self.session))
        return settings

    def _of_one_side(self, settings: Sequence[Setting], side: int) -> list[Setting]:
        """Put first what names the side, and last what only its enemy's rolls use."""

        def rank(setting: Setting) -> int:
            if setting.field.name == self.session.game.sides_named_by:
                return 0
            return 2 if setting.field.hidden else 1

        return sorted((setting for setting in settings if setting.side == side), key=rank)

    @property
    def _highlighted(self) -> Setting:
        return self.settings()[self.place]

    def items(self) -> list[Item]:
        items = []
        for place, setting in enumerate(self.settings()):
            shown = setting.shown
            if place == self.place and self._typed:
                shown = self._typed + _CURSOR
            elif place == self.place:
                shown += f"  ({_how_to_set(setting.field)})"
            items.append(Item(setting.label, shown, setting.help, self._go_on))
        return items

    def press(self, key: str) -> None:
        """Type a number, or look for a choice that starts with this letter."""
        setting = self._highlighted
        if len(key) != 1:  # It is the name of a key such as Delete.
            return
        if setting.field.numbers:
            self._typed = (self._typed + key)[:_LONGEST_NUMBER]
        elif setting.field.kind is InputKind.CHOICE and key.isalnum():
            pick_setting(self.session, setting, partial(self._take_choice, setting), typed=key)

    def go_back(self) -> None:
        """Rub out a digit, or else go to the setting before."""
        if self._typed:
            self._typed = self._typed[:-1]
        else:
            self.place = max(self.place - 1, 0)

    def move_to(self, place: int) -> None:
        if place != self.place:
            self._keep_typed()
            self.place = place

    def step(self, by: int) -> None:
        self._keep_typed()
        self._highlighted.step(by)

    def close(self) -> None:
        self._keep_typed()
        super().close()
        self.session.welcome()

    def _take_choice(self, setting: Setting, choice: str) -> None:
        setting.keep(choice)
        self._go_on()

    def _go_on(self) -> None:
        self._keep_typed()
        if self.place + 1 < len(self.settings()):
            self.place += 1
        else:
            self.close()

    def _keep_typed(self) -> None:
        """Keep the typed number. One that is refused is cleared, to be typed afresh."""
        typed = self._typed
        self._typed = ""
        if typed:
            self._highlighted.keep_typed(typed)


def _how_to_set(field: Input) -> str:
    if field.numbers:
        return f"type {field.show(field.numbers.low)} to {field.show(field.numbers.high)}"
    if field.kind is InputKind.CHOICE:
        return "type its name, or press →"
    return "→ changes it"
