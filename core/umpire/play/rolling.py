"""Recording a roll, and taking one back. Every roll of a match goes through here."""

from enum import Enum, auto

from umpire.engine.resolve import roll_dice
from umpire.errors import ConflictError, InputError
from umpire.journal.records import Origin
from umpire.journal.rows import Entry, FullEntry
from umpire.model.answers import Result
from umpire.model.chart import Fortune
from umpire.model.dice import ThrownDice
from umpire.play import log
from umpire.play.facts import Question, WhatIsThere, open_question
from umpire.play.follow_ups import make_offers, open_waiting, waiting_in_sight
from umpire.play.form import Form, Recorded
from umpire.play.hexes import filled_in_of
from umpire.play.jobs import job_in_sight
from umpire.play.landing import landing_of, with_all_who_are_there
from umpire.play.next_attack import drop_kept_texts
from umpire.play.seat import Seat
from umpire.play.telling import remember_hexes
from umpire.play.working import assessment_of, inputs_of, result_of


class LogStatus(Enum):
    """How the result in sight stands with the log."""

    NEW = auto()
    RECORDED = auto()
    UNSAVED = auto()
    """It is recorded only in memory, since the journal cannot be written."""
    WHAT_IF = auto()
    """The form or the rules have changed since it was recorded."""
    UNDONE = auto()
    MISSING = auto()
    """Another terminal made the same roll first."""


class UndoDoubt(Enum):
    """A reason to ask before a roll is taken back."""

    ROLLED_ELSEWHERE = auto()
    UNDONE_ALREADY = auto()
    """The roll in sight has been undone, so both players may be undoing one mistake."""


def record_roll(seat: Seat) -> Question | None:
    """Record the dice of the form in sight, or roll some and record those.

    If the result depends on something that the match has not been told, this records nothing and
    returns the question. The dice stay on the form, for another call once it is answered.
    """
    form = seat.form
    refuse_if_lacking(form)
    assessment = assessment_of(seat.match, form)
    if assessment.roll is None:  # another terminal may have changed a ruling under the prompt
        raise InputError(assessment.refusal or "This chart needs no dice.")
    if form.occasion.is_spent and not form.occasion.waiting_id:
        now = seat.match.phase.title
        raise InputError(f"Play has moved on since this form. R resets it for the {now}.")
    remember_hexes(seat, form)
    if not form.throw.dice:
        roll_for_the_player(seat)
    result = result_of(seat.match, form)
    assert result is not None, "the form has dice"
    question: Question | None = stack_to_be_told(seat, form, result)
    if question is None:
        real_form = with_all_who_are_there(seat.match, form)
        question = open_question(seat.match, real_form, form.throw.dice)
    if question is None:
        record_result(seat, result)
    return question


def stack_to_be_told(seat: Seat, form: Form, result: Result) -> WhatIsThere | None:
    """Ask what is under a question mark, if this result reveals it."""
    filled_in = filled_in_of(seat.match, form)
    if filled_in is None or not filled_in.unknown_in or form.occasion.stack_stays_unknown:
        return None
    has_an_effect = result.assessment.chart.fortune_of(result.outcome) is Fortune.GOOD
    return WhatIsThere(filled_in.unknown_in) if has_an_effect else None


def refuse_if_lacking(form: Form) -> None:
    """Raise `InputError`, and go to the field, if one must still be typed before the dice."""
    if lacking := form.lacking:
        form.focus_on(lacking[0])
        raise InputError(f"{form.chart.inputs[lacking[0]].label} is still to be typed.")


def roll_for_the_player(seat: Seat) -> None:
    faces = roll_dice(assessment_of(seat.match, seat.form), seat.dice_source)
    seat.form.hold_dice(str(ThrownDice(faces)), Origin.ROLLED)


def record_result(seat: Seat, result: Result) -> Result:
    """Put the result of the form in sight in the log, and queue what it calls for.

    Returns the result as it is logged, which names any units that it has revealed.
    """
    form = seat.form
    entry_id = seat.match.entries.new_id()
    chain = form.occasion.chain if form.occasion.waiting_id else entry_id
    landing = landing_of(seat.match, form, result, chain)
    if landing:
        result = landing.shown
    try:
        log.add_roll(
            seat.match,
            result,
            form.side,
            form.throw.origin,
            entry_id=entry_id,
            makes=form.occasion.waiting_id,
            late=form.occasion.late,
            landing=landing,
        )
    except ConflictError as conflict:
        form.hold_dice("")
        lost = f"Dice {result.dice} gave: {result.text}."
        raise ConflictError(f"Not recorded. {conflict} {lost}") from None
    seat.own_entries.add(entry_id)
    form.throw.dice = str(result.dice)
    form.throw.filled_in = landing.filled_in if landing else None
    form.throw.as_rolled = {name: result.assessment.inputs[name] for name in result.effects.keeps}
    form.throw.recorded = Recorded(entry_id, inputs_of(seat.match, form))
    form.fields.carried = set(form.fields.values)
    form.unfinished = False
    form.occasion.is_spent = form.occasion.late is not None
    form.occasion.chain = chain
    form.occasion.stack_stays_unknown = False
    form.focus_on(form.chart.main)  # the next digits begin the next attack
    make_offers(seat, form, result)
    return result


def recorded_entry(seat: Seat, form: Form) -> FullEntry | None:
    """Read the entry that holds a form's dice, as the log has it now."""
    return seat.match.entries.find(form.throw.recorded.entry_id) if form.throw.recorded else None


def log_status(seat: Seat, form: Form, result: Result) -> LogStatus:
    if form.throw.recorded is None:
        return LogStatus.NEW
    entry = recorded_entry(seat, form)
    if entry is None:
        return LogStatus.MISSING
    if entry.withdrawn:
        return LogStatus.UNDONE
    is_as_recorded = (
        entry.record is not None
        and entry.record.outcome == result.outcome
        and entry.side == form.side
        and entry.dice == str(result.dice)
        and entry.text == log.logged_words(result)
        and form.throw.recorded.inputs == inputs_of(seat.match, form)
    )
    if not is_as_recorded:
        return LogStatus.WHAT_IF
    return LogStatus.RECORDED if seat.match.entries.is_saved(entry.id) else LogStatus.UNSAVED


def doubt_about_undoing(seat: Seat, entry: Entry) -> UndoDoubt | None:
    if entry.id not in seat.own_entries:
        return UndoDoubt.ROLLED_ELSEWHERE
    in_sight = recorded_entry(seat, seat.form)
    if in_sight and in_sight.withdrawn:
        return UndoDoubt.UNDONE_ALREADY
    return None


def undo(seat: Seat, entry: Entry) -> None:
    """Withdraw a roll or a thing told, and put this seat's forms back to before it."""
    were_waiting = {waiting.id for waiting in seat.match.waiting_rolls.items}
    log.withdraw(seat.match, entry)
    forms = seat.forms
    forms.offer = None
    for form in forms.all():
        forms.put(_before_entry(form, entry.id))
    if forms.follow_up:
        forms.follow_up = _before_entry(forms.follow_up, entry.id)
        is_still_due = waiting_in_sight(seat) or job_in_sight(seat)
        if not (forms.follow_up.throw.recorded or is_still_due):
            forms.open_chart(forms.chart_id)

    # A form that has its hexes would take the same dice, typed again, for a new attack.
    due_again = [each for each in seat.match.waiting_rolls.items if each.id not in were_waiting]
    if due_again and seat.form.hexes and not waiting_in_sight(seat):
        open_waiting(seat, due_again[0])


def _before_entry(form: Form, undone: int) -> Form:
    earlier = form.before_next_attack
    if (
        earlier
        and earlier.throw.recorded
        and earlier.throw.recorded.entry_id <= undone
        and not form.throw.recorded
    ):
        form = earlier  # its counters were brought up to date with the roll that is undone
    if form.throw.recorded and form.throw.recorded.entry_id == undone:
        form.hold_dice("")
        form.fields.carried.clear()
        drop_kept_texts(form)
    return form
