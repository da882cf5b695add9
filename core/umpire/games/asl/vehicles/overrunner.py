"""Fills in an overrun's firepower and breakdown number from a named vehicle (D7.11)."""

from collections.abc import Mapping

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.guns.notation import Machine, read_machine
from umpire.games.asl.low_ammo import Supply
from umpire.games.asl.vehicles.armament import Mounted, main_armament_of, manned_weapons

LARGEST_IFE_CALIBER = 40
MOST_MG_FP = 60


class Overrunner(Struct, frozen=True):
    """A named vehicle, and the firepower of each of its weapons that takes part."""

    vehicle: Machine
    weapons: Mapping[Mounted, int]
    is_in_a_shortage: bool

    @property
    def mg_fp(self) -> int:
        """Return the firepower of its MGs and IFE together."""
        return min(sum(self.weapons.values()), MOST_MG_FP)

    @property
    def has_plain_gun(self) -> bool:
        """Say whether a gun without IFE takes part."""
        return self.weapons.get(Mounted.GUN) == 0

    @property
    def base(self) -> str:
        if self.vehicle.front is None:
            return "unarmored"
        return "gun" if self.has_plain_gun else "afv"

    @property
    def main_armament(self) -> Mounted | None:
        return main_armament_of(self.vehicle)

    @property
    def supply(self) -> Supply:
        """Describe its main armament, which alone has the printed B# (D3.7)."""
        return Supply(
            breakdown=self.vehicle.figures.get("b", USUAL_BREAKDOWN),
            is_circled="circled" in self.vehicle.traits,
            is_marked_low="lowammo" in self.vehicle.traits,
            is_in_a_shortage=self.is_in_a_shortage,
        )

    @property
    def breakdown(self) -> int:
        """Return the lowest B# among the weapons that take part."""
        if self.main_armament not in self.weapons:
            return USUAL_BREAKDOWN
        weapon = self.supply.weapon(lowered_by=0)
        return weapon.printed_breakdown - weapon.lowered_by


def fill_in(autofill: Autofill) -> None:
    vehicle = read_machine(autofill["gun"])
    if not vehicle.is_vehicle:
        raise Question(f"Add the {vehicle.label}'s armour, as 8/3, or unarmored.", "gun")
    if vehicle.front is None:
        autofill.fix("buttoned_up", False, "only an AFV has hatches")
    elif vehicle.has_cramped_turret and _has_aamg(vehicle):
        autofill.offer("buttoned_up", True)
        words = "It buttons up to use its turret, so the AAMG does not count"
        autofill.note("turret", words, "D1.321")

    weapons = manned_weapons(vehicle, is_buttoned_up=autofill["buttoned_up"])
    overrunner = Overrunner(vehicle, weapons, autofill["ammo_shortage"])
    autofill.keep(overrunner)
    autofill.offer("base", overrunner.base, shown=True)
    autofill.offer("mg", overrunner.mg_fp, shown=True)
    autofill.offer("breakdown", overrunner.breakdown, shown=bool(autofill["ft"]))

    if overrunner.has_plain_gun and vehicle.caliber <= LARGEST_IFE_CALIBER:
        autofill.note("ife", "Its gun has no IFE, as typed. To give it some, add ife4", "D7.11")
    if Mounted.AAMG in weapons and vehicle.front is not None:
        autofill.note("aamg", "The AAMG counts, since it is not buttoned up", "D1.83")


def _has_aamg(vehicle: Machine) -> bool:
    return Mounted.AAMG in manned_weapons(vehicle, is_buttoned_up=False)
