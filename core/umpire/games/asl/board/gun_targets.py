"""Filling in an attack on a gun, which falls on its crew with the rest of its hex (C11.2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.games.asl.board import places
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.lifetimes import Status
from umpire.games.asl.board.machines import crew_of, in_play, is_a_light_mortar, machine_of
from umpire.games.asl.board.pieces import is_broken, is_personnel, unit_of
from umpire.games.asl.board.roll_in_hand import RollInHand
from umpire.games.asl.fire.gun_hit import GUNSHIELD_DRM
from umpire.model.board import Pick
from umpire.model.match_view import MatchView
from umpire.model.position import Piece


def with_the_crews(view: MatchView, pick: Pick, side: int) -> Pick:
    """Add to a pick the crew of each gun that it names."""
    named = [gun for gun in _manned_guns(view, pick.place, side) if gun.id in pick.units]
    crews = [gun.holder for gun in named if gun.holder and gun.holder not in pick.units]
    return replace(pick, units=(*pick.units, *crews))


def fill_in_target_gun(
    roll: RollInHand, place: str, side: int, targets: Sequence[Piece], findings: Findings
) -> tuple[int, ...]:
    """Say who mans a gun, and give it its size and cover. Returns its id, if it is attacked."""
    view = roll.view
    names = roll.names
    personnel = [piece.id for piece in targets if is_personnel(piece)]
    guns = [gun for gun in _manned_guns(view, place, side) if gun.holder in personnel]
    if not guns or not (names.has("at_gun") or names.is_one_of("overrun")):
        return ()
    gun = guns[0]
    crew = crew_of(view, gun)
    assert crew is not None
    if len(guns) > 1:
        findings.ask(
            f"One roll takes one gun. After {place}, name a gun and any infantry, and then the "
            "other gun, with the same dice for each.",
            names.enemy_counters,
        )

    machine = machine_of(gun)
    is_a_crew = unit_of(view, crew).is_crew
    is_emplaced = Status.EMPLACED in gun.markers and is_a_crew
    findings.inputs["gunner"] = personnel.index(crew.id) + 1
    findings.inputs["emplaced"] = is_emplaced
    if not names.is_one_of("ift"):  # Small arms score no Direct Hit (C11.4).
        findings.inputs |= {"at_gun": "gun", "size": machine.size}
    if "shielded" in machine.traits and is_a_crew and not is_broken(crew):  # C11.5
        _ask_about_its_shield(roll, gun, findings, is_emplaced=is_emplaced)
    return (gun.id,)


def _ask_about_its_shield(
    roll: RollInHand, gun: Piece, findings: Findings, *, is_emplaced: bool
) -> None:
    """Ask whether the fire comes from within its Covered Arc, if the gunshield could count."""
    names = roll.names
    is_from_its_own_hex = findings.inputs.get("hexes", findings.inputs.get("range")) == 0
    if is_from_its_own_hex or not names.has("shielded") or roll.is_typed("at_gun", "tem"):
        return
    # After a hit the shield counts even if a TEM counted To Hit.
    has_cover_as_good = is_emplaced or places.tem_of(roll.view, gun.place) >= GUNSHIELD_DRM
    if not names.is_one_of("to-hit") and (has_cover_as_good or roll.is_typed("terrain")):
        return
    answer = roll.given("shielded")
    if answer not in ("yes", "no"):
        question = f"Does the fire come from within the {machine_of(gun).label}'s Covered Arc?"
        findings.choose(names, "shielded", {"yes": "Yes", "no": "No"}, question)
    elif answer == "yes" and not names.is_one_of("ift"):
        findings.inputs["at_gun"] = "shield"


def _manned_guns(view: MatchView, place: str, side: int) -> list[Piece]:
    machines = in_play(view, place, side)
    guns = [each for each in machines if not machine_of(each).is_vehicle]
    return [gun for gun in guns if crew_of(view, gun) and not is_a_light_mortar(gun)]
