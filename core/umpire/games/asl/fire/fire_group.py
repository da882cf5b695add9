"""A fire group: the units and weapons of one attack, each with its share of the firepower."""

from collections.abc import Collection
from math import ceil

from msgspec import Struct

from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.units import Size, Unit, UnitId
from umpire.games.asl.dice_events import Weapon
from umpire.games.asl.fire.inputs import IftInputs
from umpire.games.asl.fire.kinds import KindOfFire
from umpire.games.asl.low_ammo import Supply
from umpire.text.numbers import Number, exact

POINT_BLANK = ("point-blank", "same-hex")


class Excuse(Struct, frozen=True):
    """Why a counter adds no firepower."""

    words: str
    """The words follow the counter's name: "is broken"."""
    rule: str = ""
    """This is the rule that forbids it to fire. It is empty if the counter has another job."""


class Share(Struct, frozen=True, kw_only=True):
    """One counter's part in an attack."""

    unit: Unit
    men: tuple[Unit, ...] = ()
    """These fire it: a weapon's crew, or the unit itself. A weapon typed alone has none."""
    hexes: int | None = None
    band: str = "normal"
    """This is its own range to the target, as a choice of the input `range`."""
    fp: Number = 0
    """This is its firepower before the multipliers that the whole group has."""
    adjustments: tuple[str, ...] = ()
    """These say why its firepower is not as printed."""
    has_assault_fire: bool = False
    weapon: Weapon | None = None
    excuse: Excuse | None = None
    kind: str = ""
    """This names the kind of fire that a named counter uses, which may not be its group's."""

    def firepower(self, multiplier: Number) -> Number:
        fp = exact(self.fp * multiplier)
        if self.has_assault_fire:
            return ceil(fp + 1)  # A7.36
        return fp


class FireGroup(Struct, frozen=True, kw_only=True):
    army: Army
    shares: tuple[Share, ...]
    """Every counter has one, whether or not it fires, in the order in which they were typed."""
    director: Unit | None = None
    thrower: Unit | None = None
    """This is the unit that throws a Molotov, if one does."""
    overstacked_by: int = 0
    is_named: bool = True
    """Whether the player named counters. If not, nameless units stand for the numbers."""

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(share.unit for share in self.shares)

    @property
    def firing(self) -> list[Share]:
        return [share for share in self.shares if share.excuse is None]

    @property
    def men(self) -> list[Unit]:
        """List the units that fire, man a weapon that fires, or throw a Molotov."""
        ids = {man.id for share in self.firing for man in share.men}
        if self.thrower:
            ids.add(self.thrower.id)
        return [unit for unit in self.units if unit.id in ids]

    @property
    def participants(self) -> list[Unit]:
        """List those who fire, and any leader who directs them."""
        return [*self.men, self.director] if self.director else self.men

    @property
    def at_risk(self) -> list[Unit]:
        """List those for whom the dice are a morale check too, with their leader (A8.31)."""
        ids = {man.id for share in self.firing if share.kind == "protective" for man in share.men}
        if ids and self.director:
            ids.add(self.director.id)
        return [unit for unit in self.units if unit.id in ids]

    def firepower(self, multiplier: Number, without: Collection[UnitId] = ()) -> Number:
        total: Number = 0
        for share in self.shares:
            if share.unit.id not in without:
                total += share.firepower(multiplier)
        return exact(total)


def is_machine_gun(unit: Unit) -> bool:
    """Say whether it is an MG that infantry fires, as a vehicle's is not."""
    return unit.profile.size is Size.MG


def is_small_arm(unit: Unit) -> bool:
    """Say whether it is a weapon that counts as Small Arms, as an ATR does (C13.24)."""
    return unit.profile.size is Size.OTHER_WEAPON and unit.profile.fp > 0


def weapon_as_fired(
    unit: Unit, declared: IftInputs, kind: KindOfFire, *, is_inexperienced: bool, is_pinned: bool
) -> Weapon:
    """Return a weapon's B# and ROF for this shot."""
    lowered_by = kind.lowers_breakdown_by + declared.frost  # E3.741
    rof = unit.profile.rof
    if is_inexperienced:
        lowered_by += 1  # A19.32
    if Marker.CAPTURED in unit.markers:
        lowered_by += 2  # A21.11
        rof -= 1  # A21.12
    elif declared.ammo_shortage and unit.profile.size is not Size.VEHICLE_MG:
        lowered_by += 1  # A19.131
    if is_pinned or not kind.allows_rof:
        rof = 0  # A7.81
    if unit.counter.is_main_armament:
        supply = Supply(
            breakdown=unit.profile.breakdown,
            is_marked_low=Marker.LOW_AMMO in unit.markers,
            is_in_a_shortage=declared.ammo_shortage and Marker.CAPTURED not in unit.markers,
        )
        return supply.weapon(lowered_by, rof)
    return Weapon(unit.profile.breakdown, lowered_by, rof)
