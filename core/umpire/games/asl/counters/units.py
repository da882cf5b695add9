"""A counter on the board: what its nation makes of its numbers, and the state that it is in."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from umpire.games.asl.counters.notation import Counter, Marker, State, printed
from umpire.model.source import Source

HIGHEST_MORALE = 10
HERO_MORALE = 9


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
    ELITE = "elite"
    FIRST = "first"
    SECOND = "second"
    GREEN = "green"
    CONSCRIPT = "conscript"
    NONE = "none"


MULTI_MAN = (Size.SQUAD, Size.HALF, Size.CREW)
SINGLE_MAN = (Size.LEADER, Size.HERO)


@dataclass(frozen=True, eq=False)
class Profile:
    """What is printed on a counter. An army makes each once, so equal ones are identical."""

    counter: Counter
    size: Size
    source: Source
    fp: int = 0
    range: int = 0
    morale: int = 0
    broken_morale: int = 0
    leadership: int = 0
    quality: Quality = Quality.NONE
    assault: bool = False
    spraying: bool = False
    underlined: bool = False
    self_rally: bool = False
    commissar: bool = False
    corps: str = ""
    rof: int = 0
    breakdown: int = 12
    portage: int = 0
    reduced: str = ""
    replaced: str = ""
    hardened: str = ""
    """Each is another counter as typed, or empty if there is none."""
    assumed: str = ""
    """What had to be assumed, where the data does not have it."""

    @property
    def label(self) -> str:
        name, variant = printed(self.counter.name), self.counter.variant
        words = {"reduced": f"half of {name}", "replaced": f"worse than {name}"}
        words |= {"hardened": f"better than {name}", "ss": f"SS {name}", "nkvd": f"NKVD {name}"}
        return words.get(variant, name)


class Unit(NamedTuple):
    profile: Profile
    state: State = State.GOOD
    markers: frozenset[Marker] = frozenset()
    hexes: int | None = None

    @property
    def counter(self) -> Counter:
        return self.profile.counter._replace(
            state=self.state, markers=self.markers, hexes=self.hexes
        )

    @property
    def label(self) -> str:
        return self.profile.label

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
    def is_leader(self) -> bool:
        return self.profile.size is Size.LEADER

    @property
    def is_hero(self) -> bool:
        return self.profile.size is Size.HERO or Marker.HEROIC in self.markers

    @property
    def is_broken(self) -> bool:
        return self.state in (State.BROKEN, State.DISRUPTED)

    @property
    def is_gone(self) -> bool:
        return self.state is State.ELIMINATED

    @property
    def is_wounded(self) -> bool:
        return Marker.WOUNDED in self.markers

    @property
    def can_be_pinned(self) -> bool:
        return self.state is State.GOOD and not self.is_hero

    @property
    def morale(self) -> int:
        """As it stands (A7.7, A10.8, A15.2, A15.42, A17.3)."""
        if self.state is State.BERSERK:
            return HIGHEST_MORALE
        fanatic, profile = Marker.FANATIC in self.markers, self.profile
        if self.is_hero:
            return min(max(profile.morale, HERO_MORALE) + fanatic, HIGHEST_MORALE) - self.is_wounded
        level = profile.broken_morale if self.is_broken else profile.morale
        lowered = self.is_wounded + (Marker.ENCIRCLED in self.markers)
        return max(min(level + fanatic - lowered, HIGHEST_MORALE), 1)

    @property
    def leadership(self) -> int:
        return self.profile.leadership + self.is_wounded

    def is_inexperienced(self, *, is_led: bool) -> bool:
        quality = self.profile.quality
        return quality is Quality.CONSCRIPT or (quality is Quality.GREEN and not is_led)  # A19.3

    def marked(self, *markers: Marker) -> "Unit":
        return self._replace(markers=self.markers.union(markers))

    def unmarked(self, *markers: Marker) -> "Unit":
        return self._replace(markers=self.markers.difference(markers))


def has_leader(units: tuple[Unit, ...]) -> bool:
    return any(unit.is_leader and not (unit.is_broken or unit.is_gone) for unit in units)
