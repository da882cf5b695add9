"""Smoke counters in a hex, and how they thin out (A24.11, A24.4)."""

from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.lifetimes import next_of_its_own, phase_of_this_turn
from umpire.model.grammar import Moment
from umpire.model.match_view import MatchView
from umpire.model.position import Place, Placed, marked

DISPERSED_SIDE = {"smoke": "dispersed", "wp": "wp-dispersed"}
GUSTS = "gusts"
"""This marker is on the whole board from the wind's roll until they blow again, in the AFPh."""
GRENADES = ("grenade", "wp-grenade")
SMOKE_NAMES = {
    "smoke": "Smoke",
    "dispersed": "Dispersed Smoke",
    "grenade": "smoke grenade",
    "wp": "WP",
    "wp-dispersed": "Dispersed WP",
    "wp-grenade": "WP grenade",
    "blaze": "Blaze",
}
"""Each kind has the name of its hindrance."""


def with_smoke(view: MatchView, place: Place, kind: str, owner: int) -> Place:
    """Put smoke in a place. Full smoke has its dispersed side beneath it, which outlasts it."""
    if kind == "blaze":
        return marked(place, kind, Placed())
    if kind in GRENADES:
        return marked(place, kind, Placed(max(phase_of_this_turn(view, "MPh"), view.now)))
    prep_fire = next_of_its_own(view, "PFPh", owner, may_be_now=False)
    last = Moment(prep_fire.player_turn, prep_fire.phase - 1)
    last_if_dispersed = Moment(last.player_turn + 2, last.phase)
    if gusts := view.position.everywhere.markers.get(GUSTS):  # A24.62
        last_if_dispersed = last
        last = min(last, gusts.until or last)
    place = marked(place, kind, Placed(last))
    if kind in DISPERSED_SIDE:
        place = marked(place, DISPERSED_SIDE[kind], Placed(last_if_dispersed))
    return place


def smoke_on(place: Place) -> list[str]:
    """List the kinds of smoke counter that lie face up in a place."""
    kinds = [kind for kind in SMOKE_NAMES if kind in place.markers]
    face_down = [DISPERSED_SIDE[kind] for kind in kinds if kind in DISPERSED_SIDE]
    return [kind for kind in kinds if kind not in face_down]


def smoke_in(view: MatchView, name: str) -> list[str]:
    """List the smoke in a Location, with any that rises to it from the ground (A24.4)."""
    location = location_of(name)
    kinds = smoke_on(view.place(name))
    if location.floor:
        for kind in smoke_on(view.place(str(location.ground))):
            height = 4 if kind.startswith("wp") or kind == "blaze" else 2
            if location.floor < height:
                kinds.append(kind)
    return kinds
