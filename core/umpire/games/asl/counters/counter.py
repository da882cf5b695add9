"""A counter as the player describes it, before anything is looked up."""

import re
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

NATIONS = (
    "american",
    "german",
    "british",
    "finnish",
    "french",
    "partisan",
    "russian",
    "allied-minor",
    "italian",
    "axis-minor",
    "japanese",
)
NO_NATION = "other"
OTHER_WEAPONS = ("ft", "dc", "atr", "baz", "psk", "piat", "mtr", "radio")
"""These are the support weapons that are not machine guns."""
WEAPONS_WITH_X_NUMBER = ("ft", "dc", "baz", "psk")
"""These are removed where other weapons malfunction (A9.7)."""

# Each pattern matches a whole name. In order: 467 or 4-6-7, 9-1 or 6+1, mg5-12, and cmg5.
MMC = re.compile(r"(?=...$|.-.-.$)([1-9])-?([1-9])-?([1-9])")
LEADER = re.compile(r"(10|[5-9])(-[0-3]|\+[0-2])")
PRINTED_MG = re.compile(r"mg([1-9][0-9]?)-([1-9][0-9]?)")
VEHICLE_MG = re.compile(r"([bc]|aa)mg([1-9][0-9]?)")


class State(StrEnum):
    GOOD = "good"
    PINNED = "pinned"
    BROKEN = "broken"
    DISRUPTED = "disrupted"
    BERSERK = "berserk"
    ELIMINATED = "eliminated"


class Marker(StrEnum):
    DM = "dm"
    CX = "cx"
    WOUNDED = "wounded"
    FANATIC = "fanatic"
    HEROIC = "heroic"
    ENCIRCLED = "encircled"
    GURKHA = "gurkha"
    CONCEALED = "concealed"
    TI = "ti"
    """It is Temporarily Immobilized, by a task that takes the whole player turn (A4.8)."""
    HOLDS = "holds"
    """It holds its own fire, though it may man a weapon."""
    AREA = "area"
    """Its fire alone is halved."""
    MALFUNCTIONED = "malf"
    CAPTURED = "captured"
    LOW_AMMO = "lowammo"
    """Only an MG that is its vehicle's main armament can have this (D3.71)."""
    MOVED = "moved"
    SPLIT = "split"
    """It is one of the two halves of a squad that failed its ELR in this attack."""
    OWN_ARTILLERY = "own-artillery"
    """This attack is by its own side's artillery, which lowers its morale."""
    HIDDEN = "hidden"
    """It is set up off the board, and so is concealed too (A12.3)."""
    PREP_FIRE = "prep-fire"
    FIRST_FIRE = "first-fire"
    FINAL_FIRE = "final-fire"
    OPPORTUNITY = "opportunity"
    """It has put off its Prep Fire until the Advancing Fire Phase (A7.25)."""


FOR_ONE_ATTACK = frozenset({Marker.HOLDS, Marker.AREA, Marker.SPLIT, Marker.OWN_ARTILLERY})
"""These markers do not stay on the board."""


class Counter(Struct, frozen=True, omit_defaults=True):
    name: str
    """The name is as typed, without dashes: "467", "9-1" or "lmg"."""
    variant: str = ""
    """The variant tells apart counters with the same numbers: "ss", "crew" or "commissar"."""
    nation: str = ""
    """This is empty for a counter of its side's own nation. For a weapon it is the maker."""
    state: State = State.GOOD
    markers: frozenset[Marker] = frozenset()
    hexes: int | None = None
    """This is its own range to the target, if that differs from its group's."""
    rof: int | None = None
    breakdown: int | None = None
    portage: int | None = None
    id: int | None = None
    letter: str = ""
    """This is the letter that is printed on it, if the player has given it."""

    def __str__(self) -> str:
        """Write the counter as it would be typed."""
        name = f"{self.name}.{self.letter}" if self.letter else self.name
        parts = [name, self.variant, self.nation]
        for prefix, figure in (("rof", self.rof), ("b", self.breakdown), ("pp", self.portage)):
            if figure is not None:
                parts.append(f"{prefix}{figure}")
        parts += self.conditions
        word = ":".join(part for part in parts if part)
        if self.hexes is not None:
            word += f"@{self.hexes}"
        if self.id is not None:
            word += f"#{self.id}"
        return word

    @property
    def is_main_armament(self) -> bool:
        """Say whether it is a vehicle's MG with a ROF, which no other of its MGs has (D3.5)."""
        return self.rof is not None and VEHICLE_MG.fullmatch(self.name) is not None

    @property
    def conditions(self) -> list[str]:
        """List its state and its markers. Good order goes unsaid, and DM says that it is broken."""
        implied = State.BROKEN if Marker.DM in self.markers else State.GOOD
        conditions: list[str] = [marker for marker in Marker if marker in self.markers]
        if self.state is not implied:
            conditions.insert(0, self.state)
        return conditions


def printed(name: str) -> str:
    """Write a counter's name as it is printed: "4-6-7", "9-1" or "LMG"."""
    if MMC.fullmatch(name):
        return "-".join(name)
    if name == "hero" or LEADER.fullmatch(name):
        return name
    return name.upper()


def written(counters: Iterable[Counter]) -> str:
    return " ".join(map(str, counters))
