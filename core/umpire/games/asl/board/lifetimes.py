"""When each marker comes off."""

from enum import StrEnum

from umpire.games.asl.counters.counter import Marker
from umpire.model.grammar import Moment
from umpire.model.match_view import MatchView
from umpire.model.position import Piece, Placed

PINNED = "pinned"
MELEE = "melee"
RESIDUAL = "residual"
ACQUIRED = "acquired "
"""The name of an acquisition marker goes on to say which gun's it is."""

# These are things that Umpire has seen happen. No counter on the real board shows them.
DIRECTED = "directed"
TRIED = "tried"
"""It has made its one attempt of this Rally Phase (A3.1)."""
USED = "used"
"""The weapon has fired in this player turn, though it may have kept its ROF. It says when."""
FOUGHT = "fought"
ROUTED = "routed"
HALTED = "halted"
"""Interdiction has pinned it, so it routs no further in this phase (A10.53)."""
WINDED = "winded"
"""It began this MPh, or will begin its next, with a CX counter, so may not Double Time (A4.51)."""


class Status(StrEnum):
    """The markers of a vehicle or a gun."""

    CE = "ce"
    BU = "bu"
    MOTION = "motion"
    EMPLACED = "emplaced"
    BOGGED = "bogged"
    MIRED = "mired"
    IMMOBILE = "immobilized"
    SHOCK = "shock"
    UK = "uk"
    STUNNED = "stunned"
    STUN_PLUS_ONE = "stun+1"
    RECALLED = "recalled"
    CREW_BROKEN = "crew-broken"
    ABANDONED = "abandoned"
    DISABLED = "disabled"
    BOUNDING_FIRE = "bounding-fire"
    INTENSIVE_FIRE = "intensive-fire"
    RIDING = "riding"
    """This is on a unit that rides outside its vehicle."""

    # No counter on the real board shows these.
    MOVING_TARGET = "moving-target"
    ENTERED = "entered"
    """It has entered a new hex in this player turn."""
    UNTOLD = "untold"
    """It was first named after its MPh began, so nobody has said whether it moved."""
    UNSURE = "unsure"
    """It has moved, and nobody has said whether it stopped."""
    SETTLED = "settled"
    """Whether it is in Motion is known, until its next MPh begins."""
    CHECKED_FOR_BOG = "checked-for-bog"
    CHECKED_IN_SECRET = "checked-in-secret"
    """Its opponent has made the one secret Bog check for this move (D8.23)."""
    TRIED_MOTION = "tried-motion"
    DISPENSED = "dispensed"
    MGS_FIRED = "mgs-fired"
    """Its MGs have made their one attack of this player turn (D3.5)."""


_LAST_PHASE = {
    Status.STUNNED: "CCPh",  # D5.34
    Status.BOUNDING_FIRE: "AFPh",  # A3.5
    Status.INTENSIVE_FIRE: "AFPh",  # A3.5
    Status.MOVING_TARGET: "CCPh",  # C6.1
    Status.ENTERED: "CCPh",
    Status.UNTOLD: "CCPh",
    Status.CHECKED_FOR_BOG: "MPh",
    Status.CHECKED_IN_SECRET: "MPh",
    Status.TRIED_MOTION: "MPh",
    Status.DISPENSED: "MPh",
    Status.MGS_FIRED: "CCPh",
    Marker.PREP_FIRE: "AFPh",  # A3.5
    Marker.OPPORTUNITY: "AFPh",  # A3.5
    Marker.FIRST_FIRE: "DFPh",  # A3.4
    Marker.FINAL_FIRE: "DFPh",  # A3.4
    Marker.TI: "CCPh",  # A3.8
    PINNED: "CCPh",  # A3.8
    Marker.MOVED: "CCPh",
    RESIDUAL: "MPh",  # A8.2
    DIRECTED: "CCPh",
    USED: "CCPh",
    TRIED: "RPh",
    FOUGHT: "CCPh",
    ROUTED: "RtPh",
    HALTED: "RtPh",
}
"""Each of these comes off at the end of that phase, in the player turn in which it is placed."""


def placed_now(view: MatchView, name: str, side: int) -> Placed:
    """Return a marker that is put on one side's unit now, with the time when it will come off."""
    if name in _LAST_PHASE:
        return Placed(max(phase_of_this_turn(view, _LAST_PHASE[name]), view.now))
    if name == Marker.DM:  # A10.62
        return Placed(_next(view, "RPh"))
    if name in (Marker.CX, Status.SETTLED):  # A4.51
        return Placed(next_of_its_own(view, "PFPh", side))
    if name == WINDED:
        last_of_cx = next_of_its_own(view, "PFPh", side)
        return Placed(Moment(last_of_cx.player_turn, phase_of_this_turn(view, "MPh").phase))
    return Placed()


def has_prep_fired(view: MatchView, piece: Piece) -> bool:
    """Count a weapon that kept its ROF, and so has no marker, once its PFPh is over (A7.1)."""
    used = piece.markers.get(USED)
    is_over = used is not None and used.value == "PFPh" and phase_code(view) != "PFPh"
    return is_over or Marker.PREP_FIRE in piece.markers


def phase_code(view: MatchView) -> str:
    """Return the rulebook's abbreviation for the present phase, such as "MPh"."""
    return str(view.phase.inputs.get(_input_name(view), ""))


def phase_of_this_turn(view: MatchView, code: str) -> Moment:
    """Find a phase of this player turn. If an overlay has taken it out, the last stands for it."""
    codes = [phase.inputs.get(_input_name(view)) for phase in view.game.sequence().phases]
    place = codes.index(code) if code in codes else len(codes) - 1
    return Moment(view.now.player_turn, place)


def next_of_its_own(view: MatchView, code: str, side: int, *, may_be_now: bool = True) -> Moment:
    """Find the next time that a phase comes in one side's own player turn."""
    phase = phase_of_this_turn(view, code)
    if side != view.attacker:
        return Moment(phase.player_turn + 1, phase.phase)
    if phase > view.now or (may_be_now and phase == view.now):
        return phase
    return Moment(phase.player_turn + 2, phase.phase)


def _next(view: MatchView, code: str) -> Moment:
    phase = phase_of_this_turn(view, code)
    return phase if phase >= view.now else Moment(phase.player_turn + 1, phase.phase)


def _input_name(view: MatchView) -> str:
    return view.game.aliases.name_for("phase_inputs", "phase")
