"""What a player has named for a shot, read once, and the plain inputs that follow from it."""

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.games.asl.guns import firer, target
from umpire.games.asl.guns.gun import Gun, Kind, read_gun
from umpire.games.asl.guns.shells import PIERCING, SMOKE, Shell, fill_in_to_kill_number, read_shell
from umpire.games.asl.guns.vehicle import Vehicle, read_vehicle
from umpire.games.asl.stacks.emplacement import fill_in_emplacement
from umpire.games.asl.stacks.groups import group_in_hand
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.targets import read_targets
from umpire.games.asl.terrain import pillbox
from umpire.model.source import checked


class Declaration(Struct, frozen=True, kw_only=True):
    """The counters in a shot. Where plain numbers stand for one, it is None, or nameless."""

    gun: Gun | None
    shell: Shell | None
    vehicle: Vehicle
    infantry: Progress | None


def fill_in(autofill: Autofill) -> None:
    gun = read_gun(autofill)
    vehicle = read_vehicle(autofill)
    target_type = _settle_target_type(autofill, gun, vehicle)
    infantry = _read_infantry(autofill, target_type, vehicle)
    shell = None
    if gun:
        shell = read_shell(autofill, gun, _usual_ammunition(autofill, target_type))
    autofill.keep(Declaration(gun=gun, shell=shell, vehicle=vehicle, infantry=infantry))

    firer.fill_in_phase(autofill)
    if autofill["range"] == 0:
        target.fill_in_same_hex(autofill, gun)
    if vehicle.is_named:
        target.fill_in_vehicle(autofill, vehicle)
    if infantry:
        target.fill_in_infantry(autofill, infantry)
    if shell:
        firer.fill_in_gun(autofill, shell)
        _fill_in_effect(autofill, shell, target_type)
    if shell and pillbox.is_pillbox(autofill):
        autofill.offer("pierced", _pierces_the_pillbox(autofill, shell))


def fill_in_emplaced_crew(autofill: Autofill) -> None:
    """Weigh a crew's Emplacement against its terrain, which is read after the targets are."""
    declaration = autofill.found(Declaration)
    if declaration and declaration.infantry:
        fill_in_emplacement(autofill, group_in_hand(autofill, declaration.infantry).exposure)


def _settle_target_type(autofill: Autofill, gun: Gun | None, vehicle: Vehicle) -> str:
    """Fill in the Target Type that the counters call for (C3.31-.33), and return it."""
    is_emplaced = autofill["terrain"] == "emplaced" and not vehicle.is_named
    is_at_personnel = autofill["targets"] or autofill["at_gun"] != "no" or is_emplaced
    is_at_pillbox = pillbox.is_pillbox(autofill)
    fires_smoke = gun is not None and autofill["ammo"] in SMOKE
    if gun and (gun.kind is Kind.MORTAR or (fires_smoke and not gun.counter.light)):
        autofill.offer("target", "area", shown=True)
    elif is_at_pillbox and not vehicle.is_named:
        autofill.offer("target", "infantry", shown=True)  # B30.32
    elif (is_at_personnel or fires_smoke) and (gun or autofill["targets"]) and not vehicle.is_named:
        autofill.offer("target", "infantry", shown=True)

    target_type: str = autofill["target"]
    if is_at_pillbox and vehicle.is_named:
        reason = "No vehicle is ever in a pillbox. Name the terrain that it stands in."
        raise Refusal(reason, checked("B30.111"))
    if target_type == "infantry" and vehicle.counter.is_afv:
        raise Refusal("The Infantry Target Type cannot hit an AFV.", checked("C3.41"))
    if is_emplaced and target_type != "vehicle":
        autofill.offer("at_gun", "gun", shown=True)  # Only a Gun can be Emplaced (C11.2).
    return target_type


def _read_infantry(autofill: Autofill, target_type: str, vehicle: Vehicle) -> Progress | None:
    if not autofill["targets"]:
        return None
    if target_type == "vehicle":
        autofill.fix("targets", "", "the shot is at a vehicle")
        return None
    if vehicle.is_named:
        question = (
            "The vehicle and the infantry each have their own DRM (C3.4). "
            "Name one, and then the other with the same dice."
        )
        raise Question(question, "targets")
    return read_targets(autofill)


def _pierces_the_pillbox(autofill: Autofill, shell: Shell) -> bool:
    if shell.ammo not in PIERCING:
        return False
    return shell.to_kill(unarmored=False).value > 2 * pillbox.tem_against(autofill)  # B30.35


def _usual_ammunition(autofill: Autofill, target_type: str) -> str:
    if autofill["apcr"]:
        return "apcr"
    return "ap" if target_type == "vehicle" else "he"


def _fill_in_effect(autofill: Autofill, shell: Shell, target_type: str) -> None:
    """Fill in the To Kill number or the firepower that a hit would have."""
    if shell.ammo in SMOKE:
        return
    if target_type == "vehicle":
        fill_in_to_kill_number(autofill, shell, unarmored=autofill["unarmored"])
        return
    if target_type == "area" and shell.ammo != "he":
        raise Refusal("The Area Target Type takes HE or smoke.", checked("C3.33"))
    fp = shell.firepower()
    if fp is None and not autofill.is_set("he_fp"):
        raise shell.not_in_the_tables()
    autofill.offer("he_fp", fp)
