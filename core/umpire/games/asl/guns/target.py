"""Fills in To Hit's plain inputs for the target: a vehicle, infantry, or any in the firer's hex."""

from umpire.engine.autofill import Autofill
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.stacking import overstacking
from umpire.games.asl.guns.gun import Gun
from umpire.games.asl.guns.vehicle import Vehicle, fill_in_counter
from umpire.games.asl.stacks.groups import Exposure, ask_who_mans_the_gun, group_in_hand
from umpire.games.asl.stacks.progress import Progress
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.source import checked

MOST_OVERSTACKED = 9


def is_building(autofill: Autofill) -> bool:
    """Say whether the target's terrain is named, and is a building or rubble."""
    return _terrain_has(autofill, "building")


def is_woods(autofill: Autofill) -> bool:
    return _terrain_has(autofill, "air_burst")


def _terrain_has(autofill: Autofill, column: str) -> bool:
    return bool(autofill.game.records["terrain"].entries[autofill["terrain"]].fields[column])


def fill_in_same_hex(autofill: Autofill, gun: Gun | None) -> None:
    """At range 0 the firer shares its target's terrain, and the shot crosses no hexside."""
    autofill.fix("hexside", "none", "not within the hex")
    if (is_building(autofill) or is_woods(autofill)) and not autofill["bypass_tca"]:  # C5.5
        autofill.offer("cover", True, shown=True)
    has_backblast = gun is not None and gun.launcher is not None and gun.launcher.has_backblast
    if has_backblast and is_building(autofill) and not autofill["desperation"]:
        autofill.offer("backblast", True, shown=True)
    if autofill["at_gun"] == "shield":
        autofill.fix("at_gun", "gun", "no gunshield within the hex (C11.5)")
    if autofill["target"] == "vehicle":
        why = "within the hex the coloured die decides it (D3.2)"
        autofill.fix("facing", "front", why)
        autofill.fix("turret_facing", "same", why)
        autofill.fix("rear", False, why)


def fill_in_vehicle(autofill: Autofill, vehicle: Vehicle) -> None:
    fill_in_counter(autofill, vehicle)
    # To Kill finds the armour once the hit has a place. This takes the fields off the form.
    autofill.offer("armor", 0)
    autofill.offer("turret_armor", None)
    autofill.offer("rear", False)


def fill_in_infantry(autofill: Autofill, stack: Progress) -> None:
    """Fill in the DRM of the group of like targets that this sheet is for (C3.4)."""
    exposure = group_in_hand(autofill, stack).exposure
    _fill_in_concealment(autofill, stack, exposure)
    _fill_in_movement(autofill, exposure)
    if autofill["at_gun"] != "no":
        _fill_in_gun_crew(autofill, stack, exposure)
    if excess := overstacking(stack.personnel):
        autofill.offer("target_overstacked", min(excess, MOST_OVERSTACKED))


def _fill_in_concealment(autofill: Autofill, stack: Progress, exposure: Exposure) -> None:
    if any(Marker.CONCEALED in unit.markers for unit in stack.personnel):
        autofill.fix("concealed", exposure.is_concealed)


def _fill_in_movement(autofill: Autofill, exposure: Exposure) -> None:
    if exposure.is_pinned:
        why = Clause(ALWAYS, "the target is pinned", checked("A7.83"))
        for name in ("ffnam", "ffmo", "hazardous", "movement"):
            autofill.bar(name, why)
    if exposure.is_broken or exposure.is_berserk:
        why = Clause(ALWAYS, "a broken or berserk unit does not dash", checked("A4.63"))
        autofill.bar("movement", why)
        # A move from trench to trench never takes FFNAM (A4.6), so there the player must say.
        if autofill["phase"] == "MPh" and autofill["terrain"] != "trench":
            autofill.offer("ffnam", True)  # It cannot be using Assault Movement (A4.61).


def _fill_in_gun_crew(autofill: Autofill, stack: Progress, exposure: Exposure) -> None:
    ask_who_mans_the_gun(autofill, stack)
    if not exposure.is_gunner:
        autofill.bar("size", Clause(ALWAYS, "only for those who man the gun", checked("C11.2")))
    if autofill["terrain"] == "emplaced" and not exposure.mans_gun:
        why = "not while a squad mans it" if exposure.is_gunner else "only for the gun's crew"
        autofill.bar("tem", Clause(ALWAYS, why, checked("C11.2")))
