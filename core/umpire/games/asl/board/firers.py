"""The fire group in some hexes: who fires, with what kind of fire, and who directs it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.board.lifetimes import DIRECTED, MELEE, USED, has_prep_fired
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    counter_of,
    holder_of,
    in_order,
    is_broken,
    is_leader,
    is_personnel,
    is_weapon,
    state_of,
    unit_of,
)
from umpire.games.asl.board.wording import MARKER_NAMES, names_of
from umpire.games.asl.counters.counter import Counter, Marker, State
from umpire.games.asl.counters.stacking import overstacking
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS, kind_when_marked
from umpire.model.board import Pick
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece


class Firers(Struct, frozen=True):
    counters: list[Counter]
    """These include, as holding their fire, any who only man a weapon or stand by."""
    firing: list[Piece]
    inputs: dict[str, Value]
    warnings: list[str]


class _Group:
    """Sorts the pieces of some hexes into those that fire and those that do not."""

    def __init__(self, view: MatchView, picks: Sequence[Pick], side: int, kind: str) -> None:
        self.view = view
        self.kind = kind
        self.pieces: list[Piece] = []
        self.named = {id for pick in picks for id in pick.units}
        self.offered: list[Piece] = []
        """These are the pieces that the player has put forward, by name or by their hex."""
        for pick in picks:
            stack = [each for each in view.stack(pick.place, side) if each.counter != UNKNOWN]
            self.pieces += in_order(stack)
            self.offered += [each for each in stack if not pick.units or each.id in pick.units]
        self.warnings: list[str] = []

    def warn(self, pieces: Sequence[Piece], words: str) -> None:
        if pieces:
            self.warnings.append(f"{names_of(self.view, pieces)}: {words}")

    def kind_of(self, piece: Piece) -> str | None:
        """Name the kind of fire that its marker leaves a piece, or return None if there is none."""
        if self._obstacle_to(piece):
            return None
        return kind_when_marked(_fire_marker(self.view, piece), self.kind)

    def has_firepower(self, piece: Piece) -> bool:
        unit = unit_of(self.view, piece)
        if unit.is_personnel:
            return not unit.is_broken and (unit.is_mmc or unit.is_hero)
        return unit.profile.fp > 0 and Marker.MALFUNCTIONED not in unit.markers

    def shooters(self) -> list[Piece]:
        """List those that fire. One that should not does so only if named, or if no other can."""
        armed = [piece for piece in self.offered if self.has_firepower(piece)]
        unmanned = [piece for piece in armed if is_weapon(piece) and not self._is_manned(piece)]
        unmanned = [piece for piece in unmanned if piece.id not in self.named]
        self.warn(unmanned, "left out, since no unbroken unit possesses it (A4.43).")
        armed = [piece for piece in armed if piece not in unmanned]

        ready = [piece for piece in armed if self.kind_of(piece)]
        # Nobody risks Final Protective Fire unasked, while others can fire without it.
        unforced = [piece for piece in ready if self.kind_of(piece) in (self.kind, "subsequent")]
        if self.kind in ("first", "subsequent") and unforced:
            ready = unforced
        shooters = [piece for piece in armed if piece in ready or piece.id in self.named] or armed

        for reason in dict.fromkeys(map(self._reason, armed)):
            alike = [piece for piece in armed if self._reason(piece) == reason]
            left_out = [piece for piece in alike if piece not in shooters]
            overruled = [piece for piece in alike if piece in shooters and not self.kind_of(piece)]
            self.warn(left_out, f"{reason}, so left out. Name it to have it fire.")
            self.warn(overruled, f"{reason}, so it should not fire now.")
        return shooters

    def _is_manned(self, weapon: Piece) -> bool:
        holder = holder_of(weapon, self.pieces)
        return holder is not None and not is_broken(holder)

    def _obstacle_to(self, piece: Piece) -> str:
        """Say what keeps a piece from firing, other than a fire marker of its own."""
        unit = holder_of(piece, self.pieces) or piece
        if MELEE in unit.markers:
            return "in Melee (A11.15)"
        if Marker.TI in unit.markers:
            return "TI (A4.8)"
        is_unused = is_weapon(piece) and USED not in piece.markers
        used = [each for each in self.pieces if each.holder == unit.id and USED in each.markers]
        if is_unused and used and Marker.PREP_FIRE in unit.markers:
            return "its unit has fired all that it may (A7.35)"
        return ""

    def _reason(self, piece: Piece) -> str:
        if obstacle := self._obstacle_to(piece):
            return obstacle
        marker = _fire_marker(self.view, piece)
        return f"already marked {MARKER_NAMES[marker]}" if marker else ""

    def directors(self, shooters: Sequence[Piece]) -> list[Piece]:
        """List the best leader of each Location, if every Location has one (A7.531)."""
        leaders = [piece for piece in self.offered if is_leader(piece) and piece not in shooters]
        busy = [leader for leader in leaders if not self._may_direct(leader, shooters)]
        self.warn(busy, "has directed other fire, and may not direct this (A7.53).")
        leaders = [leader for leader in leaders if leader not in busy or leader.id in self.named]

        locations = {piece.place for piece in shooters}
        if len(locations) <= 1:
            return leaders
        best = {}
        for leader in sorted(leaders, key=lambda each: -unit_of(self.view, each).leadership):
            if state_of(leader) is State.GOOD and leader.place in locations:
                best[leader.place] = leader
        if len(best) < len(locations):
            self.warn(list(best.values()), "cannot direct without a leader in every hex (A7.531).")
            return []
        return list(best.values())

    def _may_direct(self, leader: Piece, shooters: Sequence[Piece]) -> bool:
        if DIRECTED in leader.markers:
            return all(piece.id in leader.markers[DIRECTED].units for piece in shooters)
        return self.kind_of(leader) is not None


def firers_in(
    view: MatchView, picks: Sequence[Pick], side: int, kind: str, *, is_declared: bool
) -> Firers:
    """Make a fire group. If the player has declared its `kind`, no marker changes that."""
    group = _Group(view, picks, side, kind)
    shooters = group.shooters()
    acting = [*shooters, *group.directors(shooters)]
    if not shooters:  # The chart then says why nothing here can fire.
        acting = [piece for piece in group.offered if not is_weapon(piece)] or group.offered

    group.warn(_withheld_from_fpf(group, shooters), "must fire too in FPF, if it can (A8.31).")

    counters = []
    for piece in _at_hand(group, acting):
        counter = counter_of(view, piece)
        marker = _fire_marker(view, piece)
        if piece in shooters and marker and group.kind_of(piece) and not is_declared:
            counter = replace(counter, markers=counter.markers | {marker})
        elif piece not in acting and (is_leader(piece) or group.has_firepower(piece)):
            counter = replace(counter, markers=counter.markers | {Marker.HOLDS})
        counters.append(counter)

    inputs: dict[str, Value] = {}
    kinds = {group.kind_of(piece) or kind for piece in shooters}
    if len(kinds) == 1 and kinds != {kind} and not is_declared:
        inputs["fire"] = kinds.pop()
    inputs |= _crowding(view, shooters, side)
    firing = [piece for piece in group.pieces if piece in acting]
    return Firers(counters, firing, inputs, group.warnings)


def _withheld_from_fpf(group: _Group, shooters: Sequence[Piece]) -> list[Piece]:
    desperate = {piece.id for piece in shooters if group.kind_of(piece) == "protective"}
    weapons = [piece for piece in group.pieces if piece.holder in desperate]
    return [weapon for weapon in weapons if weapon not in shooters and group.has_firepower(weapon)]


def _at_hand(group: _Group, acting: Sequence[Piece]) -> list[Piece]:
    """List those who act, with whoever holds their weapons, their other weapons and any leader.

    A leader who does not direct still steadies green troops (A19.3).
    """
    ids = {piece.id for piece in acting} | {piece.holder for piece in acting}
    places = {piece.place for piece in acting}
    at_hand = []
    for piece in group.pieces:
        is_a_known_leader = is_leader(piece) and not piece.secret
        stands_by = is_a_known_leader and not is_broken(piece) and piece.place in places
        is_shown_idle = is_broken(piece) and piece in group.offered
        if piece.id in ids or piece.holder in ids - {0} or stands_by or is_shown_idle:
            at_hand.append(piece)
    return at_hand


def _crowding(view: MatchView, shooters: Sequence[Piece], side: int) -> dict[str, Value]:
    """Count the Locations, and the worst overstacking in any, with those who hold fire (A5.12)."""
    locations = {piece.place for piece in shooters}
    excess = 0
    for place in locations:
        units = [unit_of(view, piece) for piece in view.stack(place, side) if is_personnel(piece)]
        excess = max(excess, overstacking(units))
    inputs: dict[str, Value] = {}
    if len(locations) > 1:
        inputs["locations"] = len(locations)
    if excess:
        inputs["firer_drm"] = excess
    return inputs


def _fire_marker(view: MatchView, piece: Piece) -> Marker | None:
    if has_prep_fired(view, piece):
        return Marker.PREP_FIRE
    return next((marker for marker in FIRE_MARKERS if marker in piece.markers), None)
