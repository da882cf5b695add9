"""The cover that an AFV or a wreck gives to infantry in its Location (D9.3)."""

from umpire.games.asl.board import mobility
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.lifetimes import Status
from umpire.games.asl.board.machines import WRECK, is_a_wreck, machine_of
from umpire.games.asl.board.roll_in_hand import IN_ONE_LOCATION, RollInHand
from umpire.games.asl.board.wording import terrain_records
from umpire.model.board import Hexes
from umpire.model.position import Piece

AS_TERRAIN = "wreck"


def fill_in_cover_of_a_hull(roll: RollInHand, hexes: Hexes, findings: Findings) -> None:
    """For this roll alone, put that cover in place of a terrain that gives none."""
    view = roll.view
    target = hexes.target
    terrain = terrain_records(view).get(str(findings.inputs.get("terrain")))
    if target is None or terrain is None or terrain.fields["tem"]:
        return
    is_from_inside = any(pick.place == target.place for pick in hexes.own)
    if is_from_inside or "vehicle" in findings.inputs or roll.names.is_one_of(*IN_ONE_LOCATION):
        return
    if not roll.names.enemy_counters or roll.is_typed("vehicle", "aboard"):
        return

    hulls = [piece for piece in view.machines(target.place) if _is_cover(piece, target.side)]
    moving = [mobility.mobility_of(hull).is_moving_target for hull in hulls]
    if False in moving:
        findings.inputs["terrain"] = AS_TERRAIN
    elif None in moving and not roll.is_typed("terrain"):
        place = target.place
        label = machine_of(hulls[moving.index(None)]).label
        findings.ask(
            f"The {label} gives cover unless it is a moving target (D9.3). "
            f"Say {place} {label} is not moved, or is moved, or is motion."
        )


def _is_cover(piece: Piece, side: int | None) -> bool:
    """Say whether it is a wreck that does not burn, or an AFV that is friendly or Abandoned."""
    if is_a_wreck(piece):
        return piece.state == WRECK
    return machine_of(piece).is_afv and (piece.side == side or Status.ABANDONED in piece.markers)
