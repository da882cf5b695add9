"""Giving each target its own column and modifiers (A.5).

Targets are grouped by their `Exposure`. The sheet in sight is that of the most exposed group.
Each other group gets a sheet of its own, with the same inputs, which reads the same dice.
"""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.assess import assess_again
from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.counters.profiles import ASSUMED
from umpire.games.asl.counters.units import Size, Unit, weapons_of
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.terrain.cover import OF_A_GUN
from umpire.model.answers import Assessment


class Exposure(Struct, frozen=True, kw_only=True):
    """All that can set one target apart from its neighbours, for the column and the modifiers."""

    is_concealed: bool = False
    is_pinned: bool = False
    is_broken: bool = False
    is_berserk: bool = False
    is_crew: bool = False
    is_gunner: bool = False
    """Whether it mans a gun there, and so has the gun's size and may take a Direct Hit (C11.4)."""
    is_emplaced: bool = False
    mans_gun: bool = False
    """Whether it mans a gun there, and is not a squad, which has no cover from one (C11.2)."""
    is_dashing: bool = False
    flamethrowers: int = 0

    @property
    def is_shaken(self) -> bool:
        """Say whether it is broken or berserk, and so not in Good Order."""
        return self.is_broken or self.is_berserk

    @property
    def has_gunshield(self) -> bool:
        """Say whether a gunshield would cover it (C11.5)."""
        return self.mans_gun and self.is_crew and not self.is_shaken


class TargetGroup(Struct, frozen=True):
    """Targets that are alike in their exposure, and so take the same result."""

    exposure: Exposure
    units: tuple[Unit, ...]


def groups_of(stack: Progress, autofill: Autofill | None = None) -> list[TargetGroup]:
    """Group a stack's units, the most exposed first. The inputs tell of any gun, or any Dash."""
    gunners = gunners_of(stack, autofill) if autofill else []
    is_dash = bool(autofill and autofill.get("dashing"))
    alike: defaultdict[Exposure, list[Unit]] = defaultdict(list)
    for unit in stack.personnel:
        exposure = _exposure_of(unit, stack, is_dash=is_dash)
        if autofill and unit in gunners:
            exposure = _at_the_gun(exposure, unit, autofill)
        alike[exposure].append(unit)
    return [TargetGroup(each, tuple(alike[each])) for each in sorted(alike, key=_shelter)]


def group_in_hand(autofill: Autofill, stack: Progress) -> TargetGroup:
    """Return the group that this sheet is being worked out for."""
    return autofill.found(TargetGroup) or groups_of(stack, autofill)[0]


def is_for_one_group(sheet: Worksheet) -> bool:
    """Say whether `assess_group` made this sheet, so that only its reading of the dice is used."""
    return sheet.autofill.found(TargetGroup) is not None


def assess_group(
    sheet: Worksheet, group: TargetGroup, changes: Mapping[str, object] | None = None
) -> Assessment:
    """Assess the same attack as it falls on one group, with any `changes` to its inputs."""
    return assess_again(sheet, changes or {}, part=group)


def units_hit(stack: Progress, autofill: Autofill) -> list[Unit]:
    """Return the units that an attack falls on. A gun's hit may have missed the others (C3.4)."""
    missed = autofill.get("missed", ())
    return [unit for place, unit in enumerate(stack.personnel, 1) if str(place) not in missed]


def gunners_of(stack: Progress, autofill: Autofill) -> list[Unit]:
    """Return those who man any gun there: its crew, or else a half-squad, or else men alone."""
    personnel = stack.personnel
    if place := autofill.get("gunner"):
        return personnel[place - 1 : place]
    if autofill.get("terrain") not in OF_A_GUN and not autofill.is_set("at_gun"):
        return []
    if crews := [unit for unit in personnel if _may_be_crew(unit)]:
        return crews
    if half_squads := [unit for unit in personnel if unit.profile.size is Size.HALF]:
        return half_squads[:1]
    if len(personnel) == 1 or all(unit.is_smc for unit in personnel):
        return personnel
    return []


def ask_who_mans_the_gun(autofill: Autofill, stack: Progress) -> None:
    """Raise a question if a gun is attacked, and the counters do not show whose it is."""
    if autofill.is_set("at_gun") and len(gunners_of(stack, autofill)) != 1:
        raise Question(
            "Who mans the gun? Type one crew or half-squad among the targets, or else its "
            "gunner alone, and the others with the same dice.",
            "targets",
        )


def _may_be_crew(unit: Unit) -> bool:
    """Beside a gun, a small counter that Umpire does not know is taken for its crew."""
    profile = unit.profile
    is_a_guess = profile.source is ASSUMED and not profile.counter.variant
    return unit.is_crew or (profile.size is Size.HALF and is_a_guess)


def _exposure_of(unit: Unit, stack: Progress, *, is_dash: bool) -> Exposure:
    weapons = weapons_of(unit, stack.units)
    return Exposure(
        is_concealed=Marker.CONCEALED in unit.markers,
        is_pinned=unit.is_pinned,
        is_broken=unit.is_broken,
        is_berserk=unit.is_berserk,
        is_crew=unit.is_crew,
        is_dashing=is_dash and unit.state is State.GOOD,  # A4.63
        flamethrowers=sum(weapon.name == "ft" for weapon in weapons),
    )


def _at_the_gun(exposure: Exposure, gunner: Unit, autofill: Autofill) -> Exposure:
    return replace(
        exposure,
        is_gunner=True,
        is_crew=_may_be_crew(gunner),
        mans_gun=not gunner.is_squad,
        is_emplaced=bool(autofill.get("emplaced")) and not gunner.is_squad,
    )


def _shelter(exposure: Exposure) -> tuple[int, ...]:
    """Give a sort key that puts first the group with the highest column, then the lowest DRM."""
    return (
        # To Hit hands on the TEM of its first group, which must be the terrain's if any has that.
        exposure.is_emplaced,
        exposure.is_concealed,
        exposure.is_dashing,
        not exposure.is_shaken,
        exposure.is_pinned,
        exposure.is_gunner,
        exposure.is_crew,
        -exposure.flamethrowers,
    )
