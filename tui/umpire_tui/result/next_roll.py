"""What can be done next: the roll that is due, whose it is, and how to make it."""

from msgspec import Struct

from umpire.errors import UmpireError
from umpire.model.board import Hexes
from umpire.play import MOST_COUNTED, Seat, Waiting, follow_ups, jobs
from umpire.play.boards import board_in
from umpire.play.counters import mover_for
from umpire.play.hexes import filled_in_of
from umpire.play.working import assessment_of
from umpire_tui.widgets.text import Tone


class Hint(Struct, frozen=True):
    """One line about what comes next."""

    text: str
    key: str = ""
    """Pressing this key does what the text says."""
    tone: Tone = Tone.PLAIN
    aside: str = ""
    can_be_skipped: bool = False


def next_roll_hints(seat: Seat) -> list[Hint]:
    if offer := follow_ups.chart_filled_in(seat):
        if offer.optional:
            return [Hint(offer.reason, key="N")]
        title = seat.game.chart(offer.chart).title
        return [Hint(f"{title}, filled in: {offer.reason.lower()}", key="N")]
    if current := follow_ups.waiting_in_sight(seat):
        text = f"Now: {current.text}{_others_waiting(seat)}"
        return [Hint(text, tone=Tone.STRONG, aside=_cause_of(current), can_be_skipped=True)]
    if seat.form.occasion.waiting_id and not seat.form.throw.recorded:
        return [Hint("goes on. This roll no longer waits.", key="N", tone=Tone.ALERT)]
    if waiting := follow_ups.next_waiting(seat):
        text = f"next, {_with_its_side(seat, waiting)}{_others_waiting(seat)}"
        opens = Hint(text, key="N", aside=_cause_of(waiting), can_be_skipped=True)
        return [opens, *_typing_hints(seat, waiting)]
    if again := follow_ups.offer_in_words(seat):
        return [Hint(again, key="N")]
    if (job := jobs.next_job(seat)) and job != jobs.job_in_sight(seat):
        return [Hint(f"next, {seat.match.sides[job.side]}: {job.text}", key="N")]
    if seat.forms.follow_up:
        return [Hint(f"back to {seat.game.chart(seat.forms.chart_id).title}", key="N")]
    return []


def mover_hints(seat: Seat) -> list[Hint]:
    """Say how to fire at the stack that is moving, while the form has no target."""
    form = seat.form
    if form.throw.dice:
        return []
    filled_in = filled_in_of(seat.match, form)
    if filled_in and filled_in.hexes.target and form.hexes == Hexes():
        own, _ = board_in(seat.game).roles_of(form.chart)
        key = form.chart.inputs[own].key if own else ""
        return [Hint("names who fires at it. M moves on.", key)] if key else []
    for field in form.chart.inputs.values():
        is_empty = field.key and field.name not in form.fields.values
        if is_empty and (mover := mover_for(seat, field)):
            return [Hint(f"then Enter: fire at the mover, {field.show(mover.text)}", field.key)]
    return []


def _typing_hints(seat: Seat, next_waiting: Waiting) -> list[Hint]:
    """Say which roll the next digits are for, and its figures, since its form is not in sight."""
    ready = follow_ups.ready_for_dice(seat)
    if ready is None:
        return []
    try:
        form = follow_ups.form_for(seat, ready)
    except UmpireError:  # Its chart has gone from a game file that was edited.
        return []
    if form.fields.asks:
        wanted = form.chart.inputs[form.fields.asks].label
        summary = ""
    else:
        wanted = "faces"
        summary = f"  {assessment_of(seat.match, form).procedure.summary}"
    text = f"▸ Type its {wanted}"
    if ready.id != next_waiting.id:
        text = f"▸ Type the {wanted} for {_with_its_side(seat, ready)}"
    return [Hint(text, tone=Tone.STRONG, aside=summary)]


def _others_waiting(seat: Seat) -> str:
    count = seat.match.waiting_rolls.length
    if count <= 1:
        return ""
    if count == MOST_COUNTED:
        return f" (+{count - 1} or more)"
    return f" (+{count - 1} more)"


def _cause_of(waiting: Waiting) -> str:
    return f" · after {waiting.request.cause}" if waiting.request.cause else ""


def _with_its_side(seat: Seat, waiting: Waiting) -> str:
    return f"{seat.match.sides[waiting.side]}: {waiting.text}"
