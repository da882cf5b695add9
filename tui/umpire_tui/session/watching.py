"""Telling the player what has changed outside this terminal, and choosing when to follow it.

Rolls and settings come in at once. Whatever would change what a key means waits while a prompt or
page is open, and never comes between a key and the screen that it was meant for.
"""

from functools import partial

from umpire.errors import BrokenOverlayError
from umpire.play import Match, other_terminals
from umpire.play.editing import value_of
from umpire.play.position import worn_off_since
from umpire_tui.session.broken_overlay import BrokenOverlay
from umpire_tui.session.mode import Page
from umpire_tui.session.session import Session


class Deleted(Page):
    """The page for a match that another terminal has deleted.

    It swallows keys, so that none that was meant for this match lands in another.
    """

    shown_by = "umpire_tui.pages.questions:DeletedScreen"
    title = "The match is gone"

    def accept(self) -> None:
        self.session.resume()


def look_around(session: Session) -> bool:
    """Take in all that has changed elsewhere, save the screen, and say whether there is news."""
    if not session.has_match:
        return follow_files(session)
    seat = session.seat
    were_waiting = {roll.id for roll in session.match.waiting_rolls.items}
    news = [
        _save_the_unsaved(session),
        other_terminals.take_in_rolls(seat),
        follow_play(session),
        follow_files(session),
    ]
    _tell_of_a_roll_that_is_due(session, were_waiting)
    trouble_before = seat.database.trouble
    seat.save_screen()
    return any(news) or seat.database.trouble != trouble_before


def _tell_of_a_roll_that_is_due(session: Session, were_waiting: set[int]) -> None:
    """An old message would hide the line that says so, and the player would not know to roll."""
    match = session.match
    new = [roll for roll in match.waiting_rolls.items if roll.id not in were_waiting]
    if not new or session.modes:
        return
    if new[0].side == match.viewer.side:
        session.say(f"Your roll: {new[0].text}. Press N, and then type the dice.")
    elif session.message and not session.message.is_error and not session.form.occasion.late:
        session.message = None


def _save_the_unsaved(session: Session) -> bool:
    """Try the journal again, and say whether its state has changed."""
    database = session.seat.database
    trouble_before = database.trouble
    notes = other_terminals.save_the_unsaved(session.seat)
    if notes:
        session.say(notes[-1], is_error=True)
    elif trouble_before and not database.trouble:
        session.say("Umpire is saving again.")
    return database.trouble != trouble_before


def follow_play(session: Session, *, has_just_rolled: bool = False) -> bool:
    """Go where other terminals have taken the match, unless a prompt or page is open."""
    if session.modes:
        return False
    if not session.match.exists:
        Deleted(session).open()
        return True
    if not session.match.has_moved_on:
        return False
    before = session.match.view
    has_kept_form = other_terminals.follow_phase(session.seat, has_just_rolled=has_just_rolled)
    news = f"Another terminal moved to {_where_play_stands(session.match)}."
    if has_kept_form and session.form.occasion.waiting_id:
        news += " Your form is as you left it."
    elif has_kept_form:
        news += " Your form is as you left it. Press R to reset it."
    if worn_off := worn_off_since(session.match, before):
        news += f" {worn_off}"
    session.view_before_phase_keys = None  # Or the next phase key would say all that again.
    if not (session.message and session.message.is_error):
        session.say(news)
    return True


def _where_play_stands(match: Match) -> str:
    words = f"the {match.phase.title} of turn {match.time.turn}"
    if match.game.sequence().player_turns > 1:
        words += f", {match.sides[match.attacker]} attacking"
    return words


def follow_files(session: Session) -> bool:
    """Take in edited game files. Returns whether there were any."""
    page = session.top_mode
    if page and not isinstance(page, BrokenOverlay):
        return False
    if not other_terminals.game_files_were_edited(session.seat):
        return False
    if isinstance(page, BrokenOverlay):
        page.try_again()
        return True
    try:
        _take_in_files(session)
    except BrokenOverlayError as error:
        BrokenOverlay(session, error, partial(_take_in_files, session)).open()
    return True


def _take_in_files(session: Session) -> None:
    phase_before = session.match.phase.title
    other_terminals.take_in_game_files(session.seat)
    _keep_typing(session)
    if session.library.problems:
        return
    news = "The game files are reloaded."
    phase = session.match.phase.title
    if phase != phase_before:
        news += f" They no longer have the {phase_before}, so this is the {phase}."
    session.say(news)


def _keep_typing(session: Session) -> None:
    """Let a half-typed number go on in the form that has been rebuilt, if its field is there."""
    typing = session.typing
    form = session.form
    if typing is None or typing.form is form or typing.form.chart.id != form.chart.id:
        return
    field = form.chart.inputs.get(typing.form.focus.name)
    if field and form.focus == typing.form.focus:
        typing.form = form
        typing.value_before = value_of(session.seat, field)
