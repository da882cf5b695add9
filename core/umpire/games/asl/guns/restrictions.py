"""The shots that the rules forbid or that need one more fact, where the chart's file cannot say."""

from umpire.engine.refusal import Question, Refusal
from umpire.games.asl.guns import target
from umpire.games.asl.guns.firing import Firing
from umpire.games.asl.guns.gun import Gun, Kind
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.model.source import checked


def check(firing: Firing) -> None:
    """Raise `Refusal` or `Question` unless the shot may be made as it stands."""
    shot = firing.shot
    if firing.is_machine_gun:
        _check_machine_gun(firing)
    if firing.gun:
        _check_named_weapon(firing, firing.gun)
    if firing.launcher and firing.launcher.has_backblast:
        _check_backblast(firing)
    if shot.immobilize:
        _check_immobilization(firing)
    if shot.ammo == "heat" and shot.target == "infantry":
        _check_heat(firing)


def _check_machine_gun(firing: Firing) -> None:
    shot = firing.shot
    if shot.target != "vehicle":
        raise Refusal("An MG needs no hit on infantry: use the IFT.", checked("A9.6"))
    if shot.immobilize:
        raise Refusal("An MG may not try Deliberate Immobilization.", checked("C5.71"))
    # A vehicle's main MG is not halved in the AFPh when it fires as ordnance (D3.53).
    is_late = firing.is_advancing_fire and firing.is_support_weapon
    if is_late or shot.pinned or shot.concealed or shot.area_fire:
        raise Refusal("An MG whose firepower is halved cannot harm armour.", checked("A9.61"))


def _check_named_weapon(firing: Firing, gun: Gun) -> None:
    shot = firing.shot
    if gun.kind is Kind.ATR and shot.target != "vehicle" and shot.at_gun == "no":  # C13.23
        raise Refusal("An ATR adds 1 FP to small arms: use the IFT.", checked("C13.24"))
    if gun.kind is Kind.ATR and firing.infantry and len(firing.infantry.personnel) > 1:
        reason = "An ATR can hit a gun, but not the others in its hex. Name the gun alone."
        raise Refusal(reason, checked("C13.24"))
    if shot.spotted and gun.kind is not Kind.MORTAR and not gun.is_only_a_calibre:
        raise Refusal("Only a mortar may use a Spotter.", checked("C9.3"))
    if not gun.is_support_weapon:
        return
    is_lmg = gun.machine_gun is not None and not gun.machine_gun.is_heavy_mg
    if shot.mounted and not (gun.launcher or is_lmg):
        raise Refusal("A passenger may fire no mortar, ATR, MMG or HMG.", checked("D6.1"))
    if firing.is_on_the_move and not shot.mounted:
        reason = "Infantry does not fire on the move. For a passenger, set Mounted Fire."
        raise Refusal(reason, checked("C5.3"))


def _check_backblast(firing: Firing) -> None:
    shot = firing.shot
    if shot.desperation:
        return
    if shot.mounted:
        reason = "From a vehicle this weapon fires only with Desperation."
        raise Refusal(reason, checked("C13.8, D6.1"))
    is_in_known_woods = shot.range == 0 and target.is_woods(firing.sheet.autofill)
    if shot.backblast or not shot.cover or is_in_known_woods:
        return
    if shot.opportunity and not shot.pinned:  # It pays nothing in either kind of cover (C5.34).
        return
    question = (
        "Is the firer in a building or rubble? If so, set Backblast or Desperation (C13.8). "
        "In woods, clear Firer in cover."
    )
    raise Question(question, "backblast")


def _check_immobilization(firing: Firing) -> None:
    shot = firing.shot
    vehicle = firing.vehicle
    if shot.hull_down:
        raise Refusal("No Deliberate Immobilization of a hull-down vehicle.", checked("C5.71"))
    if shot.tk is None or shot.unarmored:
        return
    if vehicle.is_named:
        lowest = min(vehicle.armour_on("front").hull, vehicle.armour_on("side").hull)
        if shot.tk <= lowest:
            reason = f"Its Basic To Kill number of {shot.tk} must beat the hull's {lowest}."
            raise Refusal(reason, checked("C5.71"))
    elif shot.tk <= shot.armor:
        question = "What is the hull's lowest armour? The To Kill number must beat it (C5.71)."
        raise Question(question, "armor")


def _check_heat(firing: Firing) -> None:
    shot = firing.shot
    if shot.at_gun != "no" or firing.vehicle.is_named or shot.terrain == "none":
        return
    if is_pillbox(firing.sheet.autofill):
        return
    if shot.hexside != "wall" and not target.is_building(firing.sheet.autofill):
        reason = "HEAT needs infantry that has a wall, a building, rubble or a pillbox."
        raise Refusal(reason, checked("C8.31"))
