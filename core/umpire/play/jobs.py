"""The work that the position shows for this phase, such as the units that may rally."""

from functools import lru_cache

from umpire.model.board import Hexes, Job
from umpire.model.match_view import MatchView
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.match import Match
from umpire.play.seat import Seat


def jobs_of(match: Match) -> list[Job]:
    if not match.position.is_kept:  # The rules for a position are slow to load.
        return []
    return [job for job in _jobs(match.view) if not match.is_left_to_another_seat(job.side)]


@lru_cache(maxsize=2)
def _jobs(view: MatchView) -> list[Job]:
    return board_in(view.game).jobs(view)


def job_in_sight(seat: Seat) -> Job | None:
    """Return the job that the form in sight was opened for, until it is rolled."""
    form = seat.form
    if form.throw.recorded:
        return None
    for job in jobs_of(seat.match):
        # A job that names no hex, such as First Fire, stays in sight while its firers are named.
        takes_any_firer = job.hexes == Hexes() and form.hexes and form.hexes.target is None
        if job.chart == form.chart.id and (job.hexes == form.hexes or takes_any_firer):
            return job
    return None


def next_job(seat: Seat) -> Job | None:
    """Return the first job that can be done. One that was opened and left gives way to the next."""
    jobs = [job for job in jobs_of(seat.match) if job.chart or job.line]
    if seat.job_opened in jobs:
        return jobs[(jobs.index(seat.job_opened) + 1) % len(jobs)]
    return next(iter(jobs), None)


def form_for_job(seat: Seat, job: Job) -> Form:
    form = seat.forms.new_form(job.chart)
    form.side = job.side
    form.hexes = job.hexes
    form.fields.values = dict(job.inputs)
    return form


def open_job(seat: Seat, job: Job) -> None:
    """Bring a job's form into sight. One that is due at once lies over the phase's own chart."""
    if seat.match.is_left_to_another_seat(job.side):
        return
    seat.job_opened = job
    if not job.chart:
        return
    form = form_for_job(seat, job)
    if not job.is_due:
        seat.forms.show(form)
        return
    beneath = seat.forms.new_form(seat.match.phase.opens)
    seat.forms.show(beneath)
    seat.forms.follow_up = form
