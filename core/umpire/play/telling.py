"""Storing what a player says of the board, and what a form has learnt of its hexes."""

from collections.abc import Sequence

from umpire.journal import entries
from umpire.journal.records import Cover, Origin
from umpire.journal.rows import FullEntry
from umpire.model.match_view import MatchView
from umpire.model.position import Edit, Piece, Secret
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.hexes import filled_in_of
from umpire.play.match import Match
from umpire.play.seat import Seat

_COVER = "Concealed units are placed, moved or changed. The position shows where they are."


def tell(seat: Seat, view: MatchView, words: str) -> None:
    """Make the position what `view` has, in one entry of the log that undo can take back."""
    match = seat.match
    edits = edits_to(match, view)
    for side, nation in enumerate(view.nations):
        if nation != match.view.nations[side]:
            match.keep(match.game.sides_named_by, side, nation)
    if not edits:
        return
    entry = FullEntry(
        id=match.entries.new_id(),
        time=entries.now(),
        turn=match.time.turn,
        phase=match.phase.title,
        side=None,
        origin=Origin.TOLD,
        text=words,
        edits=edits,
        cover=_cover_for(edits),
    )
    match.entries.add(entry, f"Board: {words}")
    seat.own_entries.add(entry.id)
    match.refresh()


def edits_to(match: Match, view: MatchView) -> list[Edit]:
    """List the edits that lead from the match's position to that of `view`."""
    stored = match.position.items
    changed = view.position.changed_since(match.view.position)
    return [Edit(item.key, stored.get(item.key), item) for item in changed]


def remember_hexes(seat: Seat, form: Form) -> str:
    """Hand to the position what has been typed of a form's hexes, and return the words for it."""
    filled_in = filled_in_of(seat.match, form)
    if filled_in is None or not filled_in.learnt:
        return ""
    board = board_in(seat.game)
    learnt = board.learn(seat.match.view, form.chart, filled_in.hexes, form.fields.values)
    tell(seat, learnt.view, learnt.words)
    for name in learnt.others:
        del form.fields.values[name]
    return learnt.words


def _cover_for(edits: Sequence[Edit]) -> Cover | None:
    """Hide an entry that names concealed units. One about hidden units alone is not shown."""
    pieces = [edit.after for edit in edits if isinstance(edit.after, Piece)]
    secrets = secrets_of(pieces)
    if not secrets:
        return None
    earlier = [edit.before for edit in edits if isinstance(edit.before, Piece)]
    is_all_hidden = all(piece.secret and piece.secret.is_hidden for piece in (*earlier, *pieces))
    return Cover(secrets, "" if is_all_hidden else _COVER)


def secrets_of(pieces: Sequence[Piece]) -> tuple[Secret, ...]:
    return tuple(dict.fromkeys(piece.secret for piece in pieces if piece.secret))
