"""Taking in what has happened outside this seat: others' rolls and moves, and edited files.

Rolls and settings can come in at any moment. A new phase or a new game file changes what the
player's keys mean, so the caller takes those in only between one action and the next.
"""

from umpire.errors import BrokenOverlayError, UmpireError
from umpire.journal.storage.troubles import Cause
from umpire.play import log
from umpire.play.seat import Seat


def take_in_rolls(seat: Seat) -> bool:
    """Read what other terminals have written. Returns whether there was anything."""
    if not seat.database.changed_elsewhere():
        return False
    seat.match.refresh()
    seat.preferences.refresh()
    return True


def save_the_unsaved(seat: Seat) -> list[str]:
    """Try the journal again, if it has been in trouble.

    A roll that another terminal has overtaken meanwhile goes into the log as a note, so that its
    dice are not lost. Returns those notes.
    """
    database = seat.database
    database.retry()
    notes = []
    while database.refused and seat.match.exists:
        note = f"Not recorded: {database.refused[0]}"
        log.add_note(seat.match, note[: log.LONGEST_NOTE])
        del database.refused[0]
        notes.append(note)
    return notes


def follow_phase(seat: Seat, *, has_just_rolled: bool) -> bool:
    """Go to the phase that another terminal has moved to.

    A form that the player is in the middle of comes along, for one roll in the phase that it was
    filled in for. Returns whether one did.
    """
    form = seat.form
    filled_in_for = form.occasion.late or seat.match.turn_and_phase
    awaits_recording = not form.throw.recorded and bool(form.occasion.waiting_id or form.throw.dice)
    seat.match.catch_up()
    seat.begin_phase()
    if not (has_just_rolled or awaits_recording or form.unfinished):
        return False
    if form.hexes and form.hexes.fills_in and not has_just_rolled:
        return False  # The markers that it was filled in from have changed with the phase.
    form.occasion.late = filled_in_for
    if has_just_rolled:
        form.occasion.is_spent = True
    seat.forms.show(form)
    return True


def game_files_were_edited(seat: Seat) -> bool:
    """Read the game files again if any has changed, and say whether one had.

    A new choice of overlays counts as an edit.
    """
    trouble = seat.database.trouble
    if trouble and trouble.cause is Cause.MOVED:  # the game files have gone with the journal
        return False
    has_new_choices = seat.has_match and seat.has_new_overlays
    return seat.library.reload_if_edited() or has_new_choices


def take_in_game_files(seat: Seat) -> None:
    """Go on under the game files as they now are. Raises if the game's overlay is broken."""
    seat.library.games()  # this checks every file, so that each problem is listed
    try:
        game = seat.reread_game()
    except BrokenOverlayError:
        raise
    except UmpireError:  # its file has gone, and play goes on with what was read
        return
    if game is not seat.game:
        seat.change_game_files(game)
