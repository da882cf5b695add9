"""Finding the roll that is due, for a line that gives only its dice."""

from umpire.errors import InputError
from umpire.play import follow_ups, jobs
from umpire.play.form import Form
from umpire.play.seat import Seat


def form_that_is_due(seat: Seat) -> Form:
    """Return a copy of its form. What the rules call for comes before what a player may choose."""
    in_sight = seat.form
    if follow_ups.waiting_in_sight(seat):
        return in_sight.copy()
    if waiting := follow_ups.next_in_chain(seat):
        return follow_ups.form_for(seat, waiting)
    if jobs.job_in_sight(seat) and in_sight is seat.forms.follow_up:
        return in_sight.copy()

    to_do = [job for job in jobs.jobs_of(seat.match) if job.chart]
    if to_do and to_do[0].is_due:
        return jobs.form_for_job(seat, to_do[0])
    if waiting := follow_ups.next_waiting(seat):
        return follow_ups.form_for(seat, waiting)
    if jobs.job_in_sight(seat):
        return in_sight.copy()
    raise InputError("No roll is due. Name an attack, with its dice at the end of the line.")
