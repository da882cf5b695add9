"""The position as a seat is shown it, hex by hex."""

from msgspec.structs import replace

from umpire.games.asl.board import places
from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.lifetimes import PINNED, Status
from umpire.games.asl.board.machine_names import typed_name_of
from umpire.games.asl.board.machines import (
    conditions_of_machine,
    health_of,
    machine_of,
    shown_markers,
)
from umpire.games.asl.board.pieces import UNKNOWN, in_order, name_of, state_of, unit_of
from umpire.games.asl.board.smoke import smoke_on
from umpire.games.asl.board.wording import MARKER_NAMES, conditions_of, label_of
from umpire.games.asl.counters.counter import Marker
from umpire.model.board import PlaceRow, UnitRow
from umpire.model.match_view import MatchView
from umpire.model.position import GOOD, Piece
from umpire.model.rosters import Health


def rows_of(view: MatchView) -> list[PlaceRow]:
    return [_place_row(view, name) for name in sorted(view.known_places(), key=location_of)]


def _place_row(view: MatchView, name: str) -> PlaceRow:
    place = view.place(name)
    units = []
    for side in view.sides_in(name):
        for machine in view.machines(name, side):
            units.append(_machine_row(view, machine))
            units += [_row_aboard(view, piece) for piece in view.position.aboard(machine.id)]
        units += [_unit_row(view, piece) for piece in in_order(view.stack(name, side))]
        if view.masked(name, side) or view.masked_machines(name, side):
            units.append(_question_mark(side))
    facts = {
        "terrain": places.terrain_of(view, name) or None,
        "level": places.height_of(view, name),
        "residual": places.residual_on(place),
        "smoke": smoke_on(place),
    }
    words = places.place_in_words(view, name)
    return PlaceRow(
        name=name, facts=facts, words=words, units=tuple(units), has_markers=bool(place.markers)
    )


def _unit_row(view: MatchView, piece: Piece) -> UnitRow:
    markers = []
    for marker in MARKER_NAMES:
        if marker in piece.markers and marker != PINNED:
            markers.append("malfunctioned" if marker == Marker.MALFUNCTIONED else str(marker))
    is_unknown = piece.counter == UNKNOWN
    return UnitRow(
        id=piece.id,
        side=piece.side,
        counter=name_of(piece),
        state=state_of(piece).value,
        markers=tuple(markers),
        label=label_of(view, piece),
        conditions=conditions_of(view, piece),
        typed=UNKNOWN if is_unknown else f"{name_of(piece)}#{piece.id}",
        health=Health.SOUND if is_unknown else unit_of(view, piece).health,
    )


def _machine_row(view: MatchView, piece: Piece) -> UnitRow:
    machine = machine_of(piece)
    markers = shown_markers(piece)
    if "malf" in machine.traits:
        markers.append("malfunctioned")
    return UnitRow(
        id=piece.id,
        side=piece.side,
        counter=machine.label,
        state=piece.state,
        markers=tuple(markers),
        label=machine.label,
        conditions=conditions_of_machine(view, piece, with_those_aboard=False),
        typed=typed_name_of(piece),
        health=health_of(piece),
        is_machine=True,
    )


def _row_aboard(view: MatchView, piece: Piece) -> UnitRow:
    row = _unit_row(view, piece)
    where = "riding" if Status.RIDING in piece.markers else "aboard"
    conditions = ", ".join(filter(None, [where, row.conditions]))
    return replace(row, markers=(*row.markers, where), conditions=conditions)


def _question_mark(side: int) -> UnitRow:
    """One row stands for all that is concealed, so that not even the count is given away."""
    return UnitRow(
        id=0,
        side=side,
        counter=UNKNOWN,
        state=GOOD,
        markers=(Marker.CONCEALED.value,),
        label=UNKNOWN,
        conditions="",
        typed="",
    )
