"""The malfunctioned weapons of a vehicle or a gun, each of which has one try a phase (D3.7)."""

from msgspec.structs import replace

from umpire.games.asl.board import machine_states as states
from umpire.games.asl.board.lifetimes import TRIED, Status, placed_now
from umpire.games.asl.board.machines import is_buttoned_up, machine_of
from umpire.games.asl.vehicles.armament import Mounted
from umpire.model.match_view import MatchView
from umpire.model.position import Piece, marked


def broken_weapons(piece: Piece) -> list[Mounted]:
    """List its weapons that have malfunctioned, and are not disabled for good."""
    machine = machine_of(piece)
    broken = [Mounted(mg) for mg in machine.fitted_mgs if mg not in machine.working_mgs]
    if "malf" in machine.traits and Status.DISABLED not in piece.markers:
        broken.insert(0, Mounted.GUN)
    return broken


def yet_to_try(piece: Piece) -> list[Mounted]:
    """List those that may still have their try. Only an exposed crew can reach its AAMG."""
    weapons = [weapon for weapon in broken_weapons(piece) if weapon not in _tried(piece)]
    if is_buttoned_up(piece) and Mounted.AAMG in weapons:
        weapons.remove(Mounted.AAMG)
    return weapons


def next_to_repair(piece: Piece) -> Mounted | None:
    return next(iter(yet_to_try(piece) or broken_weapons(piece)), None)


def after_a_try(view: MatchView, piece: Piece, outcome: str) -> Piece:
    weapon = next_to_repair(piece)
    if weapon is None:
        return piece
    tried = " ".join([*_tried(piece), weapon])
    piece = marked(piece, TRIED, replace(placed_now(view, TRIED, piece.side), value=tried))
    machine = machine_of(piece)
    if outcome == "repaired":
        word = "malf" if weapon is Mounted.GUN else f"malf-{weapon}"
        return replace(piece, counter=str(machine.without_words(word)))
    if outcome == "eliminated" and weapon is Mounted.GUN:
        return states.disabled(view, piece)
    if outcome == "eliminated":
        return replace(piece, counter=str(machine.without_mg(weapon)))
    return piece


def _tried(piece: Piece) -> list[str]:
    return str(piece.markers[TRIED].value).split() if TRIED in piece.markers else []
