"""The counters that come off the real board as play goes from one phase to a later one."""

from collections import defaultdict

from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.lifetimes import FOUGHT, MELEE, RESIDUAL, Status
from umpire.games.asl.board.machines import STATUS_NAMES, in_play
from umpire.games.asl.board.smoke import DISPERSED_SIDE, SMOKE_NAMES, smoke_on
from umpire.games.asl.board.wording import MARKER_NAMES
from umpire.games.asl.counters.counter import Marker
from umpire.model.grammar import Moment
from umpire.model.match_view import MatchView

_Hexes = defaultdict[str, set[str]]
"""These are the hexes that have each kind of counter."""


def worn_off(view: MatchView, later: Moment) -> str:
    after = view.position.at(later)
    taken_off: _Hexes = defaultdict(set)
    flipped: _Hexes = defaultdict(set)
    placed: _Hexes = defaultdict(set)
    for place in view.position.stacks:
        for piece in view.stack(place):
            lost = piece.markers.keys() - after.pieces[piece.id].markers.keys()
            for marker in lost.intersection(MARKER_NAMES) - {Marker.MOVED}:
                taken_off[MARKER_NAMES[marker]].add(place)
            if FOUGHT in lost and MELEE in piece.markers:  # A3.8
                placed["Melee"].add(place)

    for place in view.position.machines:
        for piece in in_play(view, place):
            lost = piece.markers.keys() - after.pieces[piece.id].markers.keys()
            for marker in lost.intersection(STATUS_NAMES) - {Status.MOVING_TARGET}:
                hexes = flipped if marker == Status.STUNNED else taken_off
                hexes[STATUS_NAMES[marker]].add(place)

    for name, then in after.places.items():
        now = view.place(name)
        if RESIDUAL in now.markers and RESIDUAL not in then.markers:
            taken_off["residual FP"].add(name)
        for kind in set(smoke_on(now)) - set(smoke_on(then)):
            is_flipped = DISPERSED_SIDE.get(kind) in then.markers
            (flipped if is_flipped else taken_off)[SMOKE_NAMES[kind]].add(name)

    sentences = [
        _in_words("Take off", taken_off),
        _in_words("Flip", flipped),
        _in_words("Put", placed),
    ]
    if "DM" in taken_off:
        sentences.append("DM stays on a unit ADJACENT to a Known enemy: say so, as G8 is dm.")
    return " ".join(sentence for sentence in sentences if sentence)


def _in_words(verb: str, hexes: _Hexes) -> str:
    parts = []
    for counter, places in sorted(hexes.items()):
        parts.append(f"{counter} in {' '.join(sorted(places, key=location_of))}")
    return f"{verb} {'; '.join(parts)}." if parts else ""
