"""The weapons that a named vehicle brings to an overrun (D7.11), and what becomes of them."""

from collections.abc import Collection
from enum import StrEnum

from umpire.games.asl.guns.notation import Machine


class Mounted(StrEnum):
    """A weapon of a vehicle. Random Selection has a die for each, in this order."""

    GUN = "gun"
    BMG = "bmg"
    CMG = "cmg"
    AAMG = "aamg"
    FT = "ft"

    @property
    def label(self) -> str:
        return "the gun" if self is Mounted.GUN else f"the {self.upper()}"


def manned_weapons(vehicle: Machine, *, is_buttoned_up: bool) -> dict[Mounted, int]:
    """Return each weapon that takes part, with its firepower. A gun has none unless it has IFE."""
    weapons = {}
    if vehicle.caliber and vehicle.traits.isdisjoint(("mortar", "malf")):
        ife = vehicle.figures.get("ife", 0)
        if ife or vehicle.front is not None:  # Only an AFV's gun raises the base.
            weapons[Mounted.GUN] = ife
    for mg, fp in vehicle.working_mgs.items():
        weapons[Mounted(mg)] = fp
    if is_buttoned_up:
        weapons.pop(Mounted.AAMG, None)  # D1.83
        if "ot" in vehicle.traits:  # D5.3
            weapons.pop(Mounted.GUN, None)
            weapons.pop(Mounted.CMG, None)
    return weapons


def main_armament_of(vehicle: Machine) -> Mounted | None:
    """Name its gun, or else its only MG if the counter gives that a ROF (D1.3, D3.5)."""
    if vehicle.caliber:
        return Mounted.GUN
    if len(vehicle.fitted_mgs) == 1 and "rof" in vehicle.figures and not vehicle.light:
        return Mounted(next(iter(vehicle.fitted_mgs)))
    return None


def after_malfunction(
    vehicle: Machine, broken: Collection[Mounted], disabled: Collection[Mounted]
) -> Machine:
    """Return a vehicle once these weapons no longer work. A disabled MG is no longer listed."""
    for weapon in broken:
        if weapon is Mounted.GUN:
            vehicle = vehicle.with_words("malf")
        elif weapon in disabled and weapon in vehicle.fitted_mgs:
            vehicle = vehicle.without_mg(weapon)
        elif weapon in vehicle.fitted_mgs:
            vehicle = vehicle.with_words(f"malf-{weapon}")
    return vehicle
