"""A unit: a counter on the board, with what is printed on it and the state that it is in."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.counters.counter import (
    FOR_ONE_ATTACK,
    WEAPONS_WITH_X_NUMBER,
    Counter,
    Marker,
    State,
    printed,
    written,
)
from umpire.model.rosters import Health
from umpire.model.source import Source

HIGHEST_MORALE = 10  # A.18
HERO_MORALE = 9  # A15.2
USUAL_BREAKDOWN = 12
"""This is the B# of a weapon that has none printed (A9.7, C2.28, D3.7)."""
LIGHTEST_HEAVY_MG_FP = 4
"""Every nation's LMG has less firepower than this, and every MMG and HMG has this or more."""

UnitId = int
"""A unit keeps its id whatever becomes of it.

A counter typed as `467#3` has the id 3. One with no number is known by its place in its stack,
counted as -1, -2 and so on, so that the two kinds never clash.
"""


class Size(StrEnum):
    SQUAD = "squad"
    HALF = "half"
    CREW = "crew"
    LEADER = "leader"
    HERO = "hero"
    MG = "mg"
    VEHICLE_MG = "vehicle-mg"
    OTHER_WEAPON = "other-weapon"


class Quality(StrEnum):
    """What the rules call a unit's Class."""

    ELITE = "elite"
    FIRST = "first"
    SECOND = "second"
    GREEN = "green"
    CONSCRIPT = "conscript"
    NONE = "none"


MULTI_MAN = (Size.SQUAD, Size.HALF, Size.CREW)
SINGLE_MAN = (Size.LEADER, Size.HERO)


class Profile(Struct, frozen=True, eq=False, kw_only=True):
    """What is printed on a counter. An army makes each once, so they compare by identity."""

    counter: Counter
    size: Size
    source: Source
    nation: str
    fp: int = 0
    range: int = 0
    morale: int = 0
    broken_morale: int = 0
    leadership: int = 0
    quality: Quality = Quality.NONE
    assault: bool = False
    spraying: bool = False
    underlined: bool = False
    """Whether its morale is underlined, which gives it an ELR of its own (A1.23)."""
    self_rally: bool = False
    commissar: bool = False
    corps: str = ""
    """This is "ss", "nkvd" or "marine" for the troops that have rules of their own."""
    rof: int = 0
    breakdown: int = USUAL_BREAKDOWN
    portage: int = 0
    """This is a weapon's weight in PP, or 0 if that is not known."""
    repair: int = 0
    """This is the number on a weapon's malfunctioned side, or 0 if that is not known."""
    reduced: Counter | None = None
    replaced: Counter | None = None
    hardened: Counter | None = None
    assumed: str = ""
    """This says what had to be assumed, where Umpire's data does not have it."""

    @property
    def label(self) -> str:
        name = printed(self.counter.name)
        match self.counter.variant:
            case "reduced":
                return f"half of {name}"
            case "replaced":
                return f"worse than {name}"
            case "hardened":
                return f"better than {name}"
            case "ss" | "nkvd":
                return f"{self.counter.variant.upper()} {name}"
        return name

    @property
    def has_x_number(self) -> bool:
        return self.counter.name in WEAPONS_WITH_X_NUMBER

    @property
    def is_heavy_mg(self) -> bool:
        """Say whether it is an MMG or an HMG, by whatever name it was typed."""
        return self.size is Size.MG and self.fp >= LIGHTEST_HEAVY_MG_FP


class Unit(Struct, frozen=True, cache_hash=True):
    """A squad, a leader or the like. A weapon is a unit too, though it is not personnel."""

    id: UnitId
    profile: Profile
    state: State = State.GOOD
    markers: frozenset[Marker] = frozenset()
    hexes: int | None = None
    letter: str = ""

    @property
    def counter(self) -> Counter:
        return replace(
            self.profile.counter,
            state=self.state,
            markers=self.markers,
            hexes=self.hexes,
            id=self.id if self.id > 0 else None,
            letter=self.letter,
        )

    @property
    def name(self) -> str:
        """Return its name as it is typed, such as "467" or "ft"."""
        return self.profile.counter.name

    @property
    def label(self) -> str:
        return f"{self.profile.label} {self.letter.upper()}".rstrip()

    @property
    def nation(self) -> str:
        return self.profile.nation

    @property
    def is_personnel(self) -> bool:
        return self.is_mmc or self.is_smc

    @property
    def is_mmc(self) -> bool:
        return self.profile.size in MULTI_MAN

    @property
    def is_smc(self) -> bool:
        return self.profile.size in SINGLE_MAN

    @property
    def is_squad(self) -> bool:
        return self.profile.size is Size.SQUAD

    @property
    def is_crew(self) -> bool:
        return self.profile.size is Size.CREW

    @property
    def is_leader(self) -> bool:
        return self.profile.size is Size.LEADER

    @property
    def is_hero(self) -> bool:
        return self.profile.size is Size.HERO or Marker.HEROIC in self.markers

    @property
    def is_pinned(self) -> bool:
        return self.state is State.PINNED

    @property
    def is_broken(self) -> bool:
        return self.state in (State.BROKEN, State.DISRUPTED)

    @property
    def is_berserk(self) -> bool:
        return self.state is State.BERSERK

    @property
    def health(self) -> Health:
        if self.is_gone:
            return Health.GONE
        if self.is_broken or Marker.MALFUNCTIONED in self.markers:
            return Health.BROKEN
        return Health.SOUND if self.state is State.GOOD else Health.HINDERED

    @property
    def is_gone(self) -> bool:
        return self.state is State.ELIMINATED

    @property
    def is_in_good_order(self) -> bool:
        """A pinned unit is in Good Order (A.7)."""
        return self.state in (State.GOOD, State.PINNED)

    @property
    def is_wounded(self) -> bool:
        return Marker.WOUNDED in self.markers

    @property
    def is_concealed(self) -> bool:
        return Marker.CONCEALED in self.markers

    @property
    def can_be_pinned(self) -> bool:
        return self.state is State.GOOD and not self.is_hero

    @property
    def morale(self) -> int:
        """Return its morale level as it stands."""
        if self.is_berserk:
            return HIGHEST_MORALE  # A15.42
        level = self.profile.broken_morale if self.is_broken else self.profile.morale
        if self.is_hero:
            level = max(level, HERO_MORALE)
        if Marker.FANATIC in self.markers:
            level += 1  # A10.8
        if self.is_hero:
            level = min(level, HIGHEST_MORALE)
        elif Marker.ENCIRCLED in self.markers:
            level -= 1  # A7.7
        if self.is_wounded:
            level -= 1  # A17.3
        if Marker.OWN_ARTILLERY in self.markers and not self.is_hero:
            level -= 1  # C1.54
        return max(min(level, HIGHEST_MORALE), 1)

    @property
    def leadership(self) -> int:
        """Return a leader's modifier, which a wound makes one worse (A17.3)."""
        return self.profile.leadership + 1 if self.is_wounded else self.profile.leadership

    def leadership_over(self, nations: Iterable[str]) -> int:
        """Return his modifier for units of these nations. It is one worse for allies (A10.7)."""
        if any(nation != self.nation for nation in nations):
            return self.leadership + 1
        return self.leadership

    def has_authority_over(self, nation: str) -> bool:
        """Partisans and regulars do not lead each other, though a commissar may (A25.24)."""
        return self.profile.commissar or (self.nation == "partisan") == (nation == "partisan")

    def is_inexperienced(self, *, is_led: bool) -> bool:
        """Conscripts are always Inexperienced, and green troops are unless led (A19.3)."""
        if self.profile.quality is Quality.GREEN:
            return not is_led
        return self.profile.quality is Quality.CONSCRIPT

    def marked(self, *markers: Marker) -> "Unit":
        return replace(self, markers=self.markers.union(markers))

    def unmarked(self, *markers: Marker) -> "Unit":
        return replace(self, markers=self.markers.difference(markers))


def id_of_place(place: int) -> UnitId:
    """Return the id of a counter that has no number, from its place in its stack."""
    return -(place + 1)


def has_leader(units: Iterable[Unit]) -> bool:
    """Say whether an unbroken leader is among these units."""
    return any(unit.is_leader and not (unit.is_broken or unit.is_gone) for unit in units)


def weapons_of(carrier: Unit, units: Sequence[Unit]) -> list[Unit]:
    """Return the weapons typed after a unit. Any typed before all the units are the first's."""
    personnel = [unit for unit in units if unit.is_personnel]
    holder = personnel[0]
    weapons = []
    for unit in units:
        if unit.is_personnel:
            holder = unit
        elif holder.id == carrier.id:
            weapons.append(unit)
    return weapons


def as_text(units: Iterable[Unit]) -> str:
    """Write units as they stay on the board, without what was said of them for one attack."""
    counters = []
    for unit in units:
        if not unit.is_gone:
            counters.append(replace(unit.unmarked(*FOR_ONE_ATTACK).counter, hexes=None))
    return written(counters)
