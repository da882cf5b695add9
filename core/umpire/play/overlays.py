"""A match's own rules: the overlays that it turns on or off."""

from collections.abc import Iterable, Mapping

from umpire.journal.state import overlay_key, write_state
from umpire.journal.storage.database import Database
from umpire.play import log
from umpire.play.seat import Seat
from umpire.text.names import pick


def overlays_of(seat: Seat) -> dict[str, bool]:
    """Name each overlay that the match could use, and say whether it does."""
    return seat.library.overlays(seat.game.id, seat.match.overlays)


def choose(seat: Seat, word: str, *, is_on: bool) -> str:
    """Turn an overlay on or off for this match. One that is broken raises, and stays as it was."""
    match = seat.match
    name = pick(word, overlays_of(seat), f"{match.game.title} has no overlay")
    refuse_if_unusable(seat, {name: is_on})
    write_state(seat.database, match.id, {overlay_key(name): is_on})
    match.refresh()
    follow_choices(seat)
    said = f"This match is played {'with' if is_on else 'without'} {name}."
    log.add_note(seat.match, said)
    return said


def refuse_if_unusable(seat: Seat, choices: Mapping[str, bool]) -> None:
    """Raise unless this seat may make these choices, and the game can be read with them."""
    if choices:
        seat.refuse_if_guest("choose the match's overlays")
    seat.library.game(seat.game.id, {**seat.match.overlays, **choices})


def follow_choices(seat: Seat) -> None:
    """Go on under the overlays that the match now has."""
    game = seat.reread_game()
    if game is not seat.game:
        seat.change_game_files(game)


def give_up(database: Database, match_id: int, names: Iterable[str]) -> None:
    """Turn off overlays whose files are missing, so that their match can be opened again."""
    write_state(database, match_id, {overlay_key(name): False for name in names})
