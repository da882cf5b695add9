"""What can befall a vehicle or a gun, by the word that a player would use for it."""

from collections.abc import Callable

from msgspec.structs import replace

from umpire.games.asl.board import mobility
from umpire.games.asl.board.lifetimes import PINNED, TRIED, USED, Status
from umpire.games.asl.board.machines import BURNING, WRECK, machine_of
from umpire.games.asl.board.pieces import with_its_secret, with_marker
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.games.asl.guns.notation import MG_MOUNTS
from umpire.model.match_view import MatchView
from umpire.model.position import GONE, GOOD, Fate, Piece, taken_out, unmarked

Change = Callable[[MatchView, Piece], Piece]

_SIGNS_OF_FIRE = (
    *FIRE_MARKERS,
    *(Status.BOUNDING_FIRE, Status.INTENSIVE_FIRE, Status.DISPENSED, Status.TRIED_MOTION),
    *(USED, TRIED, Status.MGS_FIRED),
)


def exposed(view: MatchView, piece: Piece) -> Piece:
    piece = unmarked(piece, Status.BU)
    return piece if machine_of(piece).is_open_topped else with_marker(view, piece, Status.CE)


def buttoned_up(view: MatchView, piece: Piece) -> Piece:
    piece = unmarked(piece, Status.CE)
    return with_marker(view, piece, Status.BU) if machine_of(piece).is_open_topped else piece


def stunned(view: MatchView, piece: Piece) -> Piece:
    """It buttons up and stops. A second Stun, or any in a one-man turret, recalls it (D5.34)."""
    if Status.STUN_PLUS_ONE in piece.markers or machine_of(piece).has_one_man_turret:
        piece = with_marker(view, piece, Status.RECALLED)
    piece = with_marker(view, _halted_by(Status.STUNNED)(view, piece), Status.STUN_PLUS_ONE)
    return buttoned_up(view, piece)


def recalled(view: MatchView, piece: Piece) -> Piece:
    return with_marker(view, stunned(view, piece), Status.RECALLED)


def shocked(view: MatchView, piece: Piece) -> Piece:
    """It buttons up and stops, and an Unconfirmed Kill goes back to a Shock (C7.42)."""
    return buttoned_up(view, _halted_by(Status.SHOCK)(view, unmarked(piece, Status.UK)))


def unconfirmed_kill(view: MatchView, piece: Piece) -> Piece:
    return with_marker(view, unmarked(shocked(view, piece), Status.SHOCK), Status.UK)


def pinned(view: MatchView, piece: Piece) -> Piece:
    """The crew of a closed AFV buttons up (A7.82)."""
    if machine_of(piece).is_afv and not machine_of(piece).is_open_topped:
        piece = buttoned_up(view, piece)
    return with_marker(view, piece, PINNED)


def wrecked(view: MatchView, piece: Piece) -> Piece:
    """A gun leaves no wreck. A vehicle keeps its markers, for its crew's roll to survive."""
    state = WRECK if machine_of(piece).is_vehicle else GONE
    return replace(mobility.stopped(view, revealed(view, piece)), state=state)


def burning(view: MatchView, piece: Piece) -> Piece:
    piece = wrecked(view, piece)
    return piece if piece.is_gone else replace(piece, state=BURNING)


def revealed(view: MatchView, piece: Piece) -> Piece:
    return with_its_secret(view, unmarked(piece, Marker.CONCEALED))


def malfunctioned(view: MatchView, piece: Piece) -> Piece:
    return replace(piece, counter=str(machine_of(piece).with_words("malf")))


def repaired(view: MatchView, piece: Piece) -> Piece:
    machine = machine_of(piece).without_words("malf", *(f"malf-{mg}" for mg in MG_MOUNTS))
    return replace(unmarked(piece, Status.DISABLED), counter=str(machine))


def disabled(view: MatchView, piece: Piece) -> Piece:
    if not machine_of(piece).is_vehicle:
        return replace(piece, state=GONE)
    return with_marker(view, malfunctioned(view, piece), Status.DISABLED)


def _halted_by(marker: str) -> Change:
    return lambda view, piece: with_marker(view, mobility.stopped(view, piece), marker)


def _marked(*markers: str) -> Change:
    def change(view: MatchView, piece: Piece) -> Piece:
        for marker in markers:
            piece = with_marker(view, piece, marker)
        return with_its_secret(view, piece)

    return change


def _unmarked(*markers: str) -> Change:
    return lambda view, piece: with_its_secret(view, unmarked(piece, *markers))


def _in_state(state: str) -> Change:
    return lambda view, piece: replace(piece, state=state)


BECOMES: dict[str, Change] = {
    "ce": exposed,
    "bu": buttoned_up,
    "motion": mobility.in_motion,
    "stopped": mobility.stopped,
    "moved": mobility.having_entered_a_hex,
    "bogged": _halted_by(Status.BOGGED),
    "mired": _halted_by(Status.MIRED),
    "immobile": _halted_by(Status.IMMOBILE),
    "shocked": shocked,
    "uk": unconfirmed_kill,
    "stunned": stunned,
    "stun+1": _marked(Status.STUN_PLUS_ONE),
    "recalled": _marked(Status.STUN_PLUS_ONE, Status.RECALLED),
    "crew-broken": _halted_by(Status.CREW_BROKEN),
    "abandoned": _halted_by(Status.ABANDONED),
    "pinned": pinned,
    "emplaced": _marked(Status.EMPLACED),
    "malf": malfunctioned,
    "repaired": repaired,
    "disabled": disabled,
    "wreck": wrecked,
    "burning": burning,
    "gone": _in_state(GONE),
    "exited": lambda view, piece: taken_out(piece, Fate.EXITED),
    "concealed": _marked(Marker.CONCEALED),
    "hidden": _marked(Marker.CONCEALED, Marker.HIDDEN),
    "fresh": _unmarked(*_SIGNS_OF_FIRE),
    **{str(marker): _marked(marker) for marker in (*FIRE_MARKERS[:3], Status.BOUNDING_FIRE)},
}
"""A player says each of these after `is`, or after the counter's name."""

IS_NO_LONGER: dict[str, Change] = {
    "ce": buttoned_up,
    "bu": exposed,
    "motion": lambda view, piece: mobility.stopped(view, unmarked(piece, Status.MOTION)),
    "moved": mobility.never_having_moved,
    "bogged": _unmarked(Status.BOGGED, Status.MIRED),
    "mired": _unmarked(Status.MIRED),
    "immobile": _unmarked(Status.IMMOBILE),
    "shocked": _unmarked(Status.SHOCK, Status.UK),
    "uk": _unmarked(Status.SHOCK, Status.UK),
    "stunned": _unmarked(Status.STUNNED, Status.STUN_PLUS_ONE, Status.RECALLED),
    "stun+1": _unmarked(Status.STUN_PLUS_ONE),
    "recalled": _unmarked(Status.RECALLED),
    "crew-broken": _unmarked(Status.CREW_BROKEN),
    "abandoned": _unmarked(Status.ABANDONED),
    "pinned": _unmarked(PINNED),
    "emplaced": _unmarked(Status.EMPLACED),
    "malf": repaired,
    "disabled": repaired,
    "wreck": _in_state(GOOD),
    "burning": _in_state(WRECK),
    "concealed": revealed,
    "hidden": _unmarked(Marker.HIDDEN),
}
"""A player says each of these after `is not`."""

SPELLINGS = {
    "exposed": "ce",
    "buttoned-up": "bu",
    "stop": "stopped",
    "bog": "bogged",
    "immobilized": "immobile",
    "shock": "shocked",
    "stun": "stunned",
    "malfunctioned": "malf",
    "eliminated": "gone",
}
FOR_A_GUN_TOO = frozenset(
    {
        "emplaced",
        "malf",
        "repaired",
        "disabled",
        "gone",
        "exited",
        "concealed",
        "hidden",
        "fresh",
        *FIRE_MARKERS,
    }
)
