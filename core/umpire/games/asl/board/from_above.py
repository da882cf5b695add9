"""Fire down into an open-topped AFV, which then counts as unarmoured (D5.311, D6.61)."""

from umpire.games.asl.board import between, places
from umpire.games.asl.board.machines import machine_of
from umpire.games.asl.guns.collateral import CE_DRM
from umpire.model.board import Hexes
from umpire.model.match_view import MatchView
from umpire.model.position import Piece


def is_laid_open(view: MatchView, hexes: Hexes, vehicle: Piece) -> bool:
    return _reduced_ce_drm(view, hexes, vehicle) < CE_DRM


def ce_drm_beyond(tem: int, view: MatchView, hexes: Hexes, vehicle: Piece) -> int:
    """Return what its CE DRM adds to a TEM. Those inside have the better of the two (D5.31)."""
    return max(_reduced_ce_drm(view, hexes, vehicle) - tem, 0)


def _reduced_ce_drm(view: MatchView, hexes: Hexes, vehicle: Piece) -> int:
    """Take one off for each level by which the firers' height over it exceeds their range."""
    if not machine_of(vehicle).is_open_topped:
        return CE_DRM
    excesses = [_excess_height(view, own.place, vehicle.place) for own in hexes.own]
    least_excess = min(excesses, default=0)  # A group takes its worst case (A7.52).
    return max(CE_DRM - least_excess, 0)


def _excess_height(view: MatchView, start: str, end: str) -> int:
    levels = places.height_of(view, start) - places.height_of(view, end)
    distance = between.range_between(view, start, end)
    return 0 if distance is None else max(levels - distance, 0)
