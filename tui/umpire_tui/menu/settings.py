"""What a match keeps, such as the weather or a side's ELR, and the menu's items that change it."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from umpire.model.domains import InputKind
from umpire.model.inputs import Input, Kept, Value
from umpire.play import Match
from umpire.text.wording import capitalized
from umpire_tui.keys.editing import stepped
from umpire_tui.session.fields import letters_for
from umpire_tui.session.mode import Ask, Item
from umpire_tui.session.picker import MOST_STEPPED, pick_choice
from umpire_tui.session.questions import read_answer, what_to_type
from umpire_tui.session.session import Session

NOT_SET = "not set"


class Setting:
    """One value that a match keeps."""

    def __init__(self, match: Match, field: Input, side: int | None) -> None:
        """`side` is None for a value that both sides share."""
        self.match = match
        self.field = field
        self.side = side

    @property
    def label(self) -> str:
        if self.side is None:
            return self.field.label
        return f"{self.match.sides[self.side]}: {self.field.label}"

    @property
    def help(self) -> str:
        if self.field.kept is Kept.ENEMY and self.side is not None:
            # The field's own help speaks of "the enemy", as a roll sees it. Here that misleads.
            return f"This is the {self.match.sides[self.side]} side's own {self.field.label}."
        return self.field.help

    @property
    def is_set(self) -> bool:
        return not self.match.is_unknown(self.field.name, self.side or 0)

    @property
    def value(self) -> Value:
        return self.match.kept(self.field.name, self.side or 0)

    @property
    def shown(self) -> str:
        if not self.is_set:
            return NOT_SET
        return capitalized(self.field.show(self.value))

    def keep(self, value: Value) -> None:
        self.match.keep(self.field.name, self.side or 0, value)

    def keep_typed(self, text: str) -> None:
        """Keep a typed value, or raise `InputError` if the field does not take it."""
        self.keep(read_answer(self.field, self.field.label, text))

    def step(self, by: int) -> None:
        """Keep the next value, or the one before if `by` is negative."""
        self.keep(stepped(self.field, self.value, by))


def kept_settings(match: Match, *, on_card: bool = False) -> list[Setting]:
    """List what the match keeps, on its card or else off it, in the order of the game's file."""
    settings = []
    for field in match.game.kept.values():
        if field.on_card != on_card or field.kind is InputKind.TEXT:  # Text is typed on its chart.
            continue
        if field.kept is Kept.MATCH:
            settings.append(Setting(match, field, None))
        else:
            settings.append(Setting(match, field, 0))
            settings.append(Setting(match, field, 1))
    return settings


def pick_setting(
    session: Session, setting: Setting, take: Callable[[str], None], typed: str = ""
) -> None:
    """Open a list of a setting's choices, under a title that says whose it is."""
    present = setting.value if setting.is_set else None
    pick_choice(session, replace(setting.field, label=setting.label), present, take, typed)


def setting_items(session: Session, keys_taken: Iterable[str]) -> list[Item]:
    """Make an item of each setting and each ruling.

    Their letters come from the game's file alone, so that nothing done in play moves one.
    """
    game = session.game
    taken = set(keys_taken)
    settings = kept_settings(session.match)
    names = [f"{setting.field.label} {game.sides[setting.side or 0]}" for setting in settings]
    items = []
    for setting, key in zip(settings, letters_for(names, taken), strict=True):
        change = partial(change_setting, session, setting)
        items.append(Item(setting.label, setting.shown, setting.help, change, key))
        taken.add(key)
    for ruling in game.rulings.values():
        # They are lettered one at a time, so that a ruling added last moves no other's letter.
        (key,) = letters_for([ruling.label], taken)
        items.append(_ruling_item(session.match, ruling, key))
        taken.add(key)
    return items


def change_setting(session: Session, setting: Setting) -> None:
    """Ask for a number or a list, list a long choice, and step anything else."""
    field = setting.field
    if field.numbers or isinstance(setting.value, tuple):
        _ask_for(session, setting)
    elif len(field.choices) > MOST_STEPPED:
        pick_setting(session, setting, setting.keep)
    else:
        setting.step(1)


def _ask_for(session: Session, setting: Setting) -> None:
    def take(_: Session, text: str) -> None:
        setting.keep_typed(text)

    question = f"Type {what_to_type(setting.field)}."
    Ask(session, setting.label, question, take, _as_typed(setting)).open()


def _as_typed(setting: Setting) -> str:
    value = setting.value
    if value is None or not setting.is_set:
        return ""
    if isinstance(value, tuple):
        return ",".join(value)
    return setting.field.show(value)


def _ruling_item(match: Match, ruling: Input, key: str) -> Item:
    reading = match.ruling(ruling.name)
    take_the_next = partial(match.set_ruling, ruling.name, stepped(ruling, reading, 1))
    about = f"This rule has more than one reading; Enter takes the next. {ruling.help}"
    return Item(f"Ruling: {ruling.label}", ruling.show(reading), about, take_the_next, key)
