"""One close combat attack as its chart describes it, and what it knows of earlier rolls."""

from typing import Literal

import msgspec
from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.counter import LEADER
from umpire.text.numbers import Number, show

NO_LEADER = "none"
UNREADABLE = "melee is not as an earlier answer gave it. Pass it on unchanged, or leave it out."


class Melee(Struct, frozen=True):
    """The chart's inputs, once the counters have filled them in."""

    attack: Number
    defense: Number
    hand_to_hand: bool
    ambusher: bool
    ambushed: bool
    pinned: bool
    mmc: bool
    eliminated: bool
    capture: Literal["no", "yes", "inexperienced", "italian"]
    by_vehicle: bool
    nationality: str
    enemy_nationality: str
    wire: Literal["no", "attackers", "target", "both"]
    concealed: bool
    target_broken: bool
    target_withdrawing: bool
    units: int
    reply: bool
    reply_attack: Number | None
    reply_defense: Number | None
    reply_pinned: bool
    reply_units: int

    @property
    def is_to_capture(self) -> bool:
        return self.capture != "no"


class RolledAttack(Struct, frozen=True):
    """An attack whose dice are known, kept so that it can be worked again."""

    inputs: dict[str, bool | int | str]
    """These are the inputs that were given for it, under the names that its chart has for them."""
    original: int


class Earlier(Struct, frozen=True, omit_defaults=True):
    """What earlier rolls of the same combat hand on, in the hidden input `melee`.

    Saved matches hold this in their waiting rolls, so a field may be added but none changed.
    """

    attack: RolledAttack | None = None
    """For a reply, this is the attack that it answers. For Leader Creation, it is the 2."""
    was_capture: bool = False
    """Whether the attack that this reply answers took prisoners."""
    new_leader: str = ""
    """Once the die for a leader has been rolled, this is his name, or `NO_LEADER`."""
    is_applied: bool = False
    """Whether the defenders have been removed already, since no leader could have saved them."""
    is_repeat: bool = False
    """Whether this attack has been resolved once, and is worked again against a new leader."""

    @property
    def has_new_leader(self) -> bool:
        return self.new_leader not in ("", NO_LEADER)

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


def earlier_of(autofill: Autofill) -> Earlier:
    """Read what a chart has been handed, or raise `Question` if it has been tampered with."""
    return read_earlier(autofill["melee"])


def read_earlier(text: str) -> Earlier:
    if not text:
        return Earlier()
    try:
        earlier = msgspec.json.decode(text, type=Earlier)
    except (msgspec.DecodeError, RecursionError):
        raise Question(UNREADABLE, "melee") from None
    if earlier.has_new_leader and not LEADER.fullmatch(earlier.new_leader):
        raise Question(UNREADABLE, "melee")
    return earlier


def as_rolled(sheet: Worksheet, original: int) -> RolledAttack:
    """Keep the attack that is on this sheet, with its original dice.

    It leaves out any fact of the match that the attack has no use for, such as the SAN. A match
    asks for each fact that would change a follow-up, and would otherwise ask for those.
    """
    autofill = sheet.autofill
    unused = ["enemy_san", "phase"]
    if not autofill["by_vehicle"]:
        unused += ["extreme_winter", "year", "month"]
    if not (autofill["attackers"] or autofill["defenders"] or original == 2):
        unused += ["nationality", "enemy_nationality"]
    left_off = [autofill.name_for(name) for name in unused]
    inputs: dict[str, bool | int | str] = {}
    for name, value in sheet.inputs.items():
        if name in left_off or value == sheet.chart.inputs[name].default:
            continue
        if isinstance(value, bool | int | str):
            inputs[name] = value
        elif isinstance(value, tuple):
            inputs[name] = ",".join(value)
        elif value is not None:
            inputs[name] = show(value)
    return RolledAttack(inputs, original)
