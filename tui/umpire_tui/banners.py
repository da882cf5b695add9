"""The lines above a chart that must stay in sight until they are dealt with."""

from msgspec import Struct
from textual.content import Content

from umpire.play.jobs import job_in_sight, jobs_of
from umpire.play.scenario.notices import notices_of
from umpire_tui.session.session import Session
from umpire_tui.widgets.text import Tone, at_both_ends, fit, flow, pressed_by_a_tap, span, wrap

_MOST_LINES_OF_TROUBLE = 2
_MOST_LINES_OF_NOTICES = 3
_MOST_LINES_OF_JOBS = 3
_MOST_JOBS = 20


class BannersView(Struct, frozen=True):
    journal_trouble: str
    has_broken_file: bool
    reminder: str
    notices: tuple[str, ...]
    """These are what the scenario's card has to say in this phase."""
    jobs: tuple[str, ...]
    """These are the things that the position shows for this phase."""
    job_in_sight: str


def banners_view(session: Session) -> BannersView:
    in_sight = job_in_sight(session.seat)
    return BannersView(
        journal_trouble=_journal_trouble(session),
        has_broken_file=bool(session.library.problems) and not session.seat.is_guest,
        reminder=_reminder(session),
        notices=tuple(notices_of(session.match)),
        jobs=tuple(job.text for job in jobs_of(session.match)),
        job_in_sight=in_sight.text if in_sight else "",
    )


def banner_lines(view: BannersView, width: int) -> list[Content]:
    lines = []
    if view.journal_trouble:
        trouble = wrap(span(f" {view.journal_trouble}"), width, indent=1)
        for line in trouble[:_MOST_LINES_OF_TROUBLE]:
            lines.append(fit(line, width).stylize(Tone.ALARM))
    if view.has_broken_file:
        words = span(" A game file has problems and is not in use. G lists them.")
        lines.append(pressed_by_a_tap(fit(words, width).stylize(Tone.ALARM), "G"))
    if view.reminder:
        line = at_both_ends(span(f" {view.reminder}"), span("X dismisses "), width)
        lines.append(line.stylize(Tone.LIT))
    return lines + _notice_lines(view, width) + _job_lines(view, width)


def _notice_lines(view: BannersView, width: int) -> list[Content]:
    lines = []
    for notice in view.notices:
        lines += wrap(span(f" {notice}"), width, indent=1)
    if len(lines) > _MOST_LINES_OF_NOTICES:
        lines[_MOST_LINES_OF_NOTICES - 1 :] = [span(" Press C for the rest, on the scenario card.")]
    return [pressed_by_a_tap(fit(line, width).stylize(Tone.LIT), "C") for line in lines]


def _job_lines(view: BannersView, width: int) -> list[Content]:
    """List as many jobs as fit, and count the rest."""
    for count in range(min(len(view.jobs), _MOST_JOBS), 0, -1):
        parts = []
        for job in view.jobs[:count]:
            is_in_sight = job == view.job_in_sight
            parts.append(span(f"▸{job}", Tone.RESULT) if is_in_sight else span(job, Tone.TITLE))
        if count < len(view.jobs):
            parts.append(span(f"and {len(view.jobs) - count} more", Tone.DIM))
        parts[0] = span("To do: ", Tone.DIM) + parts[0]
        lines = flow(parts, width - 2, " · ")
        if len(lines) <= _MOST_LINES_OF_JOBS or count == 1:
            return [pressed_by_a_tap(line.pad_left(1), "N") for line in lines]
    return []


def _journal_trouble(session: Session) -> str:
    database = session.seat.database
    if not database.problem:
        return ""
    unsaved = len(database.unsaved_rolls)
    held = f": {unsaved} held for later" if unsaved else ""
    return f"NOT SAVING{held}. {database.problem}"


def _reminder(session: Session) -> str:
    reminders = session.match.reminders
    if not reminders.items:
        return ""
    first = reminders.items[0]
    more = f" (1 of {reminders.length})" if reminders.length > 1 else ""
    return f"Due{more}, {session.match.sides[first.side]}: {first.text}"
