"""Storing what a player says of the board, and what a form has learnt of its hexes."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.journal import entries
from umpire.journal.records import Cover, Origin
from umpire.journal.rows import FullEntry
from umpire.model.match_view import MatchView
from umpire.model.position import Edit, Piece, Place, Secret, Viewer
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.hexes import filled_in_of
from umpire.play.match import Match
from umpire.play.seat import Seat

_NOBODY = Viewer(seat="no seat has a name like this")


def tell(seat: Seat, view: MatchView, words: str, named: Sequence[Piece] = ()) -> None:
    """Make the position what `view` has, in one entry of the log that undo can take back.

    `named` has the pieces that the words name.
    """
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
        cover=_cover_for(match.view, view, edits, named),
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
    tell(seat, learnt.view, learnt.words, learnt.named)
    for name in learnt.others:
        del form.fields.values[name]
    return learnt.words


def _cover_for(
    before: MatchView, after: MatchView, edits: Sequence[Edit], named: Sequence[Piece]
) -> Cover | None:
    """For a seat that may not read an entry, say what anyone could see change on the board."""
    secrets = secrets_of(named)
    if not secrets:
        return None
    places = []
    for edit in edits:
        for item in (edit.before, edit.after):
            if isinstance(item, Piece | Place):
                places.append(item.place if isinstance(item, Piece) else item.name)

    board = board_in(after.game)
    news = []
    for place in dict.fromkeys(places):
        words = board.in_words(replace(after, viewer=_NOBODY), place)
        if words != board.in_words(replace(before, viewer=_NOBODY), place):
            news.append(words)
    return Cover(secrets, " ".join(news))


def secrets_of(pieces: Sequence[Piece]) -> tuple[Secret, ...]:
    return tuple(dict.fromkeys(piece.secret for piece in pieces if piece.secret))
