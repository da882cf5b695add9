"""Extends To Kill, and To Hit before it, with the numbers of a named gun and vehicle."""

from umpire.engine.filling import Filling
from umpire.engine.refusal import Question
from umpire.games.asl.guns.notation import MACHINE_GUNS, Machine, read_machine
from umpire.games.asl.guns.shells import Shell
from umpire.model.steps import Step, StepKind


def fill_in(filling: Filling) -> None:
    """For To Kill."""
    if filling["vehicle"]:
        hull, turret = fill_in_vehicle(filling)
        label = f"{'Turret' if filling['turret'] else 'Hull'} armour"
        filling.offer("armor", turret if filling["turret"] else hull, label)
    if filling["gun"]:
        shell = shell_of(filling, "ap")
        fill_in_shell(filling, shell)
        filling.offer(
            "attack",
            "mg" if shell.gun.light in MACHINE_GUNS else "he" if shell.ammo == "he" else "ap",
        )


def gun_of(filling: Filling) -> Machine:
    gun = read_machine(filling["gun"])
    if not (gun.caliber or gun.light):
        raise Question(f"The {gun.label} has no gun. Add its calibre, as 75L.", "gun")
    return gun


def shell_of(filling: Filling, usual: str) -> Shell:
    ammo, light = usual if filling["ammo"] == "usual" else filling["ammo"], gun_of(filling).light
    if light and (light, ammo) != ("baz45", "wp"):  # C13.46
        ammo = "heat" if light in filling.game.records["light-weapons"].entries else "ap"
        filling.fix("ammo", ammo, "it has only the one kind")
    else:
        filling.offer("ammo", ammo, shown=True)
    is_captured = filling.get("captured") and filling.is_set("enemy_nationality")
    maker = filling["enemy_nationality" if is_captured else "nationality"]
    return Shell(filling.game.records, gun_of(filling), ammo, maker)


def fill_in_shell(filling: Filling, shell: Shell) -> None:
    if not filling.is_set("tk"):
        basic = shell.to_kill(unarmored=filling["unarmored"])
        filling.offer("tk", basic.value)
        filling.steps.append(Step("gun", StepKind.BASIS, basic.label, basic.source))
    if not filling["unarmored"] and (change := shell.for_range(filling["range"])):
        filling.offer("range_change", change.value, change.label, change.source)


def fill_in_vehicle(filling: Filling) -> tuple[int, int]:
    """Gives the armour of the hull and of the turret, on the facings in sight."""
    vehicle = read_machine(filling["vehicle"])
    if not vehicle.is_vehicle:
        raise Question(f"Add the {vehicle.label}'s armour, as 8/3, or unarmored.", "vehicle")
    filling.offer("unarmored", vehicle.front is None)
    filling.offer("red_cs", "redcs" in vehicle.traits)
    filling.offer("size", vehicle.size)
    filling.offer("cs", vehicle.figures.get("cs"))
    hull = "rear" if filling["rear"] else filling["facing"]
    turret = hull if filling["turret_facing"] == "same" else filling["turret_facing"]  # C3.9
    filling.offer("rear", (turret if filling.get("turret") else hull) == "rear")
    if vehicle.front is None or vehicle.side is None:
        return 0, 0
    sides = {"front": vehicle.front, "side": vehicle.side, "rear": vehicle.side}
    return sides[hull].hull, sides[turret].turret
