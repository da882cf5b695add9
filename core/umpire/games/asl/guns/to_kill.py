"""Extends To Kill with the numbers of a named gun and vehicle, and with those aboard."""

from umpire.engine.autofill import Autofill
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.guns import aftermath, collateral
from umpire.games.asl.guns.collateral import Blast
from umpire.games.asl.guns.gun import Kind, read_gun
from umpire.games.asl.guns.shells import Shell, fill_in_to_kill_number, read_shell
from umpire.games.asl.guns.vehicle import Vehicle, fill_in_counter, read_vehicle
from umpire.model.answers import Procedure


def fill_in(autofill: Autofill) -> None:
    vehicle = read_vehicle(autofill)
    if vehicle.is_named:
        fill_in_counter(autofill, vehicle)
        _fill_in_armour(autofill, vehicle)
    if gun := read_gun(autofill):
        shell = read_shell(autofill, gun, usual="ap")
        fill_in_to_kill_number(autofill, shell, unarmored=autofill["unarmored"])
        autofill.offer("attack", _kind_of_attack(shell))
        autofill.offer("collateral_fp", shell.firepower())


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    is_unarmoured = sheet.autofill["unarmored"]
    blast = Blast(
        fp=sheet.autofill["collateral_fp"],
        is_unprotected=is_unarmoured,
        has_ce_drm=not is_unarmoured,
    )
    procedure = aftermath.extend(sheet, procedure, insists=False)
    return collateral.add_to(sheet, procedure, blast)


def _fill_in_armour(autofill: Autofill, vehicle: Vehicle) -> None:
    """A hit on the turret meets the facing of the turret, not that of the hull (C3.9)."""
    facing = "rear" if autofill["rear"] else autofill["facing"]
    if autofill["turret"] and autofill["turret_facing"] != "same":
        facing = autofill["turret_facing"]
    armour = vehicle.armour_on(facing)
    if autofill["turret"] and facing == "rear" and "openrear" in vehicle.counter.traits:
        autofill.fix("unarmored", True)
        autofill.note("open_rear", "The turret has no armour at the rear", "D1.22")
    elif autofill["turret"]:
        autofill.offer("armor", armour.turret, "Turret armour")
    else:
        autofill.offer("armor", armour.hull, "Hull armour")
    autofill.fix("rear", facing == "rear", "the turret faces another way")


def _kind_of_attack(shell: Shell) -> str:
    if shell.gun.kind is Kind.MG:
        return "mg"
    return "he" if shell.ammo == "he" else "ap"
