"""Taking the dice, recording them, and taking them back."""

from contextlib import suppress

import umpire
from umpire.errors import ConflictError
from umpire.journal.entries import Entry
from umpire.journal.match import logged_words
from umpire.model.chart import Tally
from umpire.model.dice import Throw
from umpire.model.inputs import Value
from umpire_tui.session.follow_ups import (
    make_offers,
    offered,
    open_roll,
    open_waiting,
    ready_roll,
    take_next,
)
from umpire_tui.session.form import Form, Square
from umpire_tui.session.mode import Confirm, Mode
from umpire_tui.session.repeats import repeat_of, take_back, take_up
from umpire_tui.session.session import Session

DICE_KEYS = "0123456789=, +"
_LONGEST = 2000


class DicePrompt(Mode):
    """What is typed is held by the form, so the result follows it and the inputs alike."""

    def __init__(self, session: Session, text: str = "", back_to: Form | None = None) -> None:
        """`back_to` is the form that was in sight, if these dice opened another."""
        super().__init__(session)
        self._back_to = back_to
        self.edit(text)

    def edit(self, text: str) -> None:
        self.text = text.lstrip()[:_LONGEST]
        self.session.form.hold_dice(self.text)

    def accept(self) -> None:
        record(self.session)
        self.close()

    def cancel(self) -> None:
        self.edit("")
        self.close()
        if self._back_to:
            self.session.follow_up = self._back_to if self._back_to.pending else None

    def step_aside(self) -> None:
        """For a key that is the form's. Whole dice stay, to be recorded after it."""
        self.close()
        if not is_complete(self.session, self.session.form):
            self.edit("")


def type_after_a_roll(session: Session, key: str) -> bool:
    """Whether the key was the first face of the next roll. If not, it starts the next entry."""
    form, waiting = session.form, ready_roll(session)
    if waiting:
        open_roll(session, waiting)
        if session.forecast(session.form).assessment.roll and not session.form.asks:
            DicePrompt(session, key, form).open()
            return True
    elif session.follow_up and form.is_just_rolled:
        session.open_chart(session.chart_id)
    if not waiting and session.form.is_just_rolled:
        take_up(session, session.form)
    return False


def result_of(session: Session, form: Form) -> umpire.Result | None:
    """None while a chart that needs dice has none. Raises `InputError` for unusable ones."""
    assessment = session.forecast(form).assessment
    return umpire.resolve(assessment, form.dice) if form.dice or not assessment.roll else None


def is_complete(session: Session, form: Form) -> bool:
    with suppress(umpire.InputError):
        return bool(form.dice and result_of(session, form))
    return False


def standing_of(session: Session, form: Form, result: umpire.Result) -> str:
    """Whether the result in sight is in the log, as the log itself has it now."""
    if form.recorded is None:
        return "Enter records it"
    number, inputs = form.recorded
    found = session.match.entries.find(number)
    if found is None:
        return "not recorded"
    entry, record = found
    if entry.withdrawn:
        return "undone"
    shown = (
        form.side,
        str(result.dice),
        result.outcome,
        logged_words(result),
        session.inputs(form),
    )
    if shown != (entry.side, entry.dice, record.get("outcome"), entry.text, inputs):
        return f"what if: not as recorded ({entry.short})"
    return "recorded" if session.match.entries.is_saved(number) else "not saved"


def press_enter(session: Session) -> None:
    form = session.form
    assessment = session.forecast(form).assessment
    if waiting := ready_roll(session):
        if form.origin == "rolled":
            open_roll(session, waiting)
            press_enter(session)
        else:  # a stray Enter must not roll for a player who throws their own dice
            session.say("Type the faces of the next roll, or N Enter Enter to have it rolled.")
    elif form.pending and form.recorded and repeat_of(session, session.forms[session.chart_id]):
        take_next(session)  # its counters have moved on, so it is not to be rolled again
    elif take_up(session, form):
        press_enter(session)
    elif assessment.asks:
        session.say(assessment.refusal, is_error=True)
    elif assessment.refusal and form.asks:
        session.say(f"{form.chart.inputs[form.asks].label} is still to be typed.", is_error=True)
    elif assessment.refusal:
        session.say("That is not allowed, so there is nothing to record.", is_error=True)
    elif form.chart.tally:
        cost = assessment.values[form.chart.tally.value]
        form.path.append(Square(cost, _square_in_words(form, form.chart.tally)))
        form.unfinished = True
    elif assessment.roll is None:
        if offered(session):
            take_next(session)
        else:
            session.say("This chart needs no dice.")
    elif not form.recorded and is_complete(session, form):
        record(session)
    else:
        DicePrompt(session).open()


def _square_in_words(form: Form, tally: Tally) -> str:
    def words(name: str, value: Value) -> str:
        field = form.chart.inputs[name]
        if isinstance(value, bool):
            return ("" if value else "not ") + field.label.lower()
        return field.show(value)

    names = (
        n for n in tally.named_by or form.chart.inputs if n in form.values and n != tally.limit
    )
    return ", ".join(words(name, form.values[name]) for name in names)


def record(session: Session) -> None:
    """Record the dice that the form holds, or roll some."""
    form = session.form
    assessment = session.forecast(form).assessment
    if assessment.roll is None:  # another terminal may have changed a ruling under the prompt
        raise umpire.InputError(assessment.refusal or "This chart needs no dice.")
    if form.is_spent and not form.pending:
        now = session.match.phase.title
        raise umpire.InputError(f"Play has moved on since this form. R resets it for the {now}.")
    if not form.dice:
        form.hold_dice(str(Throw(umpire.roll_dice(assessment, session.dice_source))), "rolled")
    result = umpire.resolve(assessment, form.dice)
    form.values |= {
        name: assessment.inputs[name] for name in result.sequel.keeps
    }  # as it was rolled
    try:
        entry = session.match.record(result, form.side, form.origin, form.pending, form.place)
    except ConflictError as conflict:
        form.hold_dice("")
        session.modes.clear()
        lost = f"Dice {result.dice} gave: {result.text}."
        raise ConflictError(f"Not recorded. {conflict} {lost}") from None
    session.own_entries.add(entry)
    form.is_spent = form.place is not None
    form.dice, form.unfinished = str(result.dice), False
    form.recorded, form.asks = (entry, session.inputs(form)), ""
    form.chain = form.chain if form.pending else entry
    form.focus_on(form.chart.main)  # the next digits begin the next attack
    make_offers(session, form, result)


def undo(session: Session) -> None:
    if session.form.path and not session.modes:
        session.form.path.pop()
        return
    entry, recorded = session.match.last_standing(), session.form.recorded
    in_sight = recorded and session.match.entries.find(recorded[0])
    if entry is None:
        session.say("There is no roll to undo.")
    elif entry.id not in session.own_entries:
        _ConfirmUndo(session, entry, "was not rolled here").open()
    elif in_sight and in_sight[0].withdrawn:  # both players may be undoing one mistake
        _ConfirmUndo(session, entry, "is next: this one is undone already").open()
    else:
        _withdraw(session, entry)


class _ConfirmUndo(Confirm):
    title = "Undo"

    def __init__(self, session: Session, entry: Entry, why: str) -> None:
        super().__init__(session)
        self._entry = entry
        roll = f"{session.match.sides[entry.side or 0]}'s {entry.title} {entry.dice}, {entry.short}"
        self.question = f"{roll}, {why}. Take it back?"

    def accept(self) -> None:
        self.close()
        _withdraw(self.session, self._entry)

    def cancel(self) -> None:
        self.close()
        self.session.say("The roll stands.")


def _withdraw(session: Session, entry: Entry) -> None:
    session.match.withdraw(entry)
    take_back(session, entry.id)
    session.offer = None
    for form in filter(None, (*session.forms.values(), session.follow_up)):
        if form.recorded and form.recorded[0] == entry.id:
            form.hold_dice("")
            for name in list(form.values):
                if form.chart.inputs[name].kept and form.chart.inputs[name].grammar:
                    del form.values[name]
    if session.follow_up and not session.follow_up.recorded and not open_waiting(session):
        session.open_chart(session.chart_id)
    session.say(f"Withdrawn: {entry.title} {entry.dice}, {entry.short}. The log still shows it.")


def swap_side(session: Session) -> None:
    session.form.side = 1 - session.form.side
