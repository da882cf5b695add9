"""Filling in an attack on a gun, which falls on its crew with the rest of its hex (C11.2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.lifetimes import Status
from umpire.games.asl.board.machines import crew_of, in_play, is_a_light_mortar, machine_of
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import is_personnel, unit_of
from umpire.model.board import Pick
from umpire.model.match_view import MatchView
from umpire.model.position import Piece


def with_the_crews(view: MatchView, pick: Pick, side: int) -> Pick:
    """Add to a pick the crew of each gun that it names."""
    named = [gun for gun in _manned_guns(view, pick.place, side) if gun.id in pick.units]
    crews = [gun.holder for gun in named if gun.holder and gun.holder not in pick.units]
    return replace(pick, units=(*pick.units, *crews))


def findings_for_a_gun(
    view: MatchView, names: ChartNames, place: str, side: int, targets: Sequence[Piece]
) -> Findings | None:
    """Say who mans a gun, and give it its size and cover. Returns None if no crew is attacked."""
    personnel = [piece.id for piece in targets if is_personnel(piece)]
    guns = [gun for gun in _manned_guns(view, place, side) if gun.holder in personnel]
    if not guns or not (names.has("at_gun") or names.is_one_of("overrun")):
        return None
    gun = guns[0]
    crew = crew_of(view, gun)
    assert crew is not None
    findings = Findings(pick=Pick(place, (gun.id,), side))
    if len(guns) > 1:
        findings.ask(
            f"One roll takes one gun. After {place}, name a gun and any infantry, and then the "
            "other gun, with the same dice for each.",
            names.enemy_counters,
        )

    machine = machine_of(gun)
    findings.inputs["gunner"] = personnel.index(crew.id) + 1
    findings.inputs["emplaced"] = Status.EMPLACED in gun.markers and unit_of(view, crew).is_crew
    if not names.is_one_of("ift"):  # Small arms score no Direct Hit (C11.4).
        findings.inputs |= {"at_gun": "gun", "size": machine.size}
    if "shielded" in machine.traits:
        findings.warnings.append("From within its Covered Arc, its gunshield may count (C11.5).")
    return findings


def _manned_guns(view: MatchView, place: str, side: int) -> list[Piece]:
    machines = in_play(view, place, side)
    guns = [each for each in machines if not machine_of(each).is_vehicle]
    return [gun for gun in guns if crew_of(view, gun) and not is_a_light_mortar(gun)]
