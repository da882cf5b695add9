"""What a host needs to know of the match that it serves. It has no seat of its own there."""

from contextlib import closing

from msgspec import Struct

from umpire.errors import InputError, StorageError
from umpire.journal.entries import Entries
from umpire.journal.matches import Matches
from umpire.journal.rows import SavedMatch
from umpire.journal.state import has_played_key, read_state
from umpire.journal.storage.database import Database
from umpire.library import Library
from umpire.model.position import Viewer
from umpire.play.seat import Seat


class Standing(Struct, frozen=True):
    """How one seat stands in the match that is served."""

    match: SavedMatch | None
    """This is None until the first player has chosen a game."""
    has_secrets: bool = False
    """Whether it has ever played a side there, or concealed a unit."""


def match_to_serve(library: Library, game: str | None, name: str | None) -> SavedMatch | None:
    """Find or start the match as the app would. Returns None if there is nothing to go by."""
    with closing(Seat(library)) as seat:
        if game and name is not None:
            seat.open_or_start_match(name, library.game(game))
        elif game:
            seat.open_game(library.game(game))
        elif name is not None or seat.matches.all():
            seat.resume(name)
        else:
            return None
        return seat.match.saved


def standing_of(seat: str, served: SavedMatch | None) -> Standing:
    """Look a seat up, or raise. With no match `served` yet, the first that was started is meant."""
    with closing(Database(carry_on=True)) as database:  # a full disk must not keep players out
        matches = Matches(database)
        if served is None:
            match = min(matches.all(), key=lambda each: each.id, default=None)
        else:
            match = matches.with_id(served.id)
        has_secrets = match is not None and _has_secrets(database, match, seat)
        if database.trouble and not database.trouble.may_pass:
            raise StorageError("The host cannot read its saved matches.")
        if served and match is None:
            raise InputError("The match has been deleted on the host's computer.")
        return Standing(match, has_secrets)


def _has_secrets(database: Database, match: SavedMatch, seat: str) -> bool:
    if read_state(database, match.id).by_key.get(has_played_key(seat)):
        return True
    return Entries(database, match.id, Viewer(seat)).has_secrets_told_by(seat)
