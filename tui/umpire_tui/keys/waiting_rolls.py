"""The keys that open, skip and reset the rolls that wait."""

from umpire.play import follow_ups
from umpire.play.follow_ups import Opened
from umpire.text.wording import capitalized
from umpire_tui.session.session import Session

_NONE_WAITS = "No roll is waiting."


def open_next(session: Session) -> str:
    """Open the roll that has waited longest, or else the one on offer, or else the next job.

    A job that is a move has no form, so this returns the start of its line.
    """
    filled_in = follow_ups.chart_filled_in(session.seat)
    opened = follow_ups.open_next(session.seat)
    if filled_in:
        roller = session.match.sides[session.form.side]
        session.say(f"{capitalized(filled_in.reason)}: the form is filled in. {roller} rolls.")
    elif opened is Opened.NOTHING:
        session.say(_NONE_WAITS)
    session.await_dice_if_ready()
    job = session.seat.job_opened
    return job.line if job and opened is Opened.JOB else ""


def skip_next(session: Session) -> None:
    skipped = follow_ups.skip_next(session.seat)
    if skipped is None:
        session.say(_NONE_WAITS)
    elif skipped.is_reminder:
        session.say(f"Dismissed: {skipped.text}.")
    else:
        session.say(f"Skipped: {skipped.text}.")


def reset_form(session: Session) -> None:
    follow_ups.reset_form(session.seat)
    session.say("The form is reset.")
