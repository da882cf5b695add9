"""The position as one seat may see it, and what comes off it when a phase ends."""

from umpire.contract.messages import Json
from umpire.errors import InputError
from umpire.model.board import PlaceRow, UnitRow
from umpire.model.match_view import MatchView
from umpire.play import log
from umpire.play.boards import board_in
from umpire.play.match import Match
from umpire.play.seat import Seat
from umpire.text.names import fold, pick

NO_SIDE = "none"


def rows_of(match: Match) -> list[PlaceRow]:
    return board_in(match.game).rows(match.view) if match.position.is_kept else []


def as_json(match: Match) -> Json:
    """Write the position as docs/scripting.md describes it."""
    hexes = {}
    for row in rows_of(match):
        units = [_unit_as_json(match, unit) for unit in row.units]
        hexes[row.name] = {**row.facts, "units": units}
    return {"hexes": hexes}


def _unit_as_json(match: Match, unit: UnitRow) -> Json:
    return {
        "id": unit.id or None,
        "side": match.view.nations[unit.side] or match.sides[unit.side].casefold(),
        "counter": unit.counter,
        "label": unit.label,
        "state": unit.state,
        "markers": list(unit.markers),
    }


def worn_off_since(match: Match, earlier: MatchView) -> str:
    """Say which counters come off the real board, now that play has gone on from `earlier`."""
    if not earlier.position.is_kept or earlier.now >= match.moment:
        return ""
    return board_in(match.game).worn_off(earlier, match.moment)


def take_a_side(seat: Seat, word: str) -> str:
    """Say which side this seat plays, and so whose concealed units it sees. The log notes it."""
    match = seat.match
    held = match.viewer.side
    if fold(word) == NO_SIDE:
        # A seat that will not come back cannot let go, so the host's command line does it.
        is_the_host = seat.name is None and not match.viewer.seat
        sides = [side for side in (0, 1) if is_the_host or side == held]
        for side in sides:
            match.seat_side(side, None)
            log.add_note(match, f"No seat plays the {match.sides[side]} side now.")
        return "This seat plays no side. It sees only the concealed units that were typed here."

    name = pick(word, match.sides, "The match has no side", prefix=True)
    side = match.sides.index(name)
    if held is not None and held != side:
        raise InputError(f"This seat plays the {match.sides[held]} side. First type: seat none")
    if held is None and match.is_seated(side):
        raise InputError(f"Another seat plays the {name} side. It must first type: seat none")
    if held is None and (claims := match.seats_with_a_claim_on(side)):
        raise InputError(
            f"The seat {min(claims)} has concealed {name} units, so that side is its to take."
        )
    if held is None:
        match.seat_side(side, match.viewer.seat)
        log.add_note(match, f"The seat {match.viewer.seat or 'at the host'} plays {name}.")
        seat.clear_forms_of_the_other_side()
    said = f"This seat rolls for the {name} side, and sees its concealed units and no others."
    if seat.own_code:
        said += f" From now on, join with this seat's own code, {seat.own_code}. G shows it."
    return said
