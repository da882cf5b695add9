"""The keys that take the dice, record them and take them back."""

from functools import partial
from string import ascii_lowercase

from umpire.errors import ConflictError
from umpire.play import Entry, Form, Origin, TooFewDiceError, follow_ups, log, rolling
from umpire.play.editing import add_square
from umpire.play.facts import open_question
from umpire.play.next_attack import next_attack_of, prepare_next_attack
from umpire.play.rolling import UndoDoubt
from umpire.play.working import assessment_of, has_all_its_dice
from umpire_tui.keys import waiting_rolls
from umpire_tui.session.mode import Confirm
from umpire_tui.session.questions import ask, ask_what_the_form_lacks
from umpire_tui.session.session import Mode, Session

_DICE_KEYS = "0123456789=, +"
_KEYS_OF_NAMES = f"{ascii_lowercase}-_"
_TYPE_THE_DICE = "Type the dice for the next roll. To have them rolled, press N, then Enter twice."
_DOUBTS = {
    UndoDoubt.ROLLED_ELSEWHERE: "The last roll was not rolled here. It is",
    UndoDoubt.UNDONE_ALREADY: "The roll in sight is undone already. The last that stands is",
}


class DicePrompt(Mode):
    """The line for the dice. The form holds what is typed, so the result follows each key."""

    def __init__(self, session: Session, text: str = "", back_to: Form | None = None) -> None:
        """`back_to` is the form that was in sight, if these dice opened another."""
        super().__init__(session)
        self._back_to = back_to
        self.edit(text)

    @property
    def keys(self) -> str:
        """List what is typed here. Any other key is the form's."""
        has_symbols = self.session.form.chart.rules.has_symbols
        return _DICE_KEYS + _KEYS_OF_NAMES if has_symbols else _DICE_KEYS

    def edit(self, text: str) -> None:
        self.text = text.lstrip()
        self.session.form.hold_dice(self.text)

    def accept(self) -> None:
        try:
            record(self.session)
        except TooFewDiceError as error:
            if not error.scores:
                raise
            # Enter between two rolls is natural, and the line under the dice asks for the next.
            self.edit(f"{self.text.rstrip()} ")
            return
        self.close()

    def cancel(self) -> None:
        self.edit("")
        self.close()
        if self._back_to:
            self.session.forms.show(self._back_to)

    def step_aside(self) -> None:
        """Close for a key that is the form's. Whole dice stay, to be recorded after it."""
        self.close()
        if not has_all_its_dice(self.session.match, self.session.form):
            self.edit("")


def type_after_a_roll(session: Session, key: str) -> bool:
    """Take a digit as the first face of the roll that is due, and say whether it was.

    If no roll is due, the digit begins the next attack, and is for the caller to type.
    """
    seat = session.seat
    just_rolled = session.form
    if _says_who_rolls_next(session):
        return True
    waiting = follow_ups.ready_for_dice(seat)
    if waiting is None:
        if just_rolled.is_just_rolled:
            follow_ups.go_on_from_a_roll(seat)
        return False
    follow_ups.open_waiting(seat, waiting)
    if session.form.lacking or not assessment_of(session.match, session.form).roll:
        return False
    DicePrompt(session, key, back_to=just_rolled).open()
    return True


def _says_who_rolls_next(session: Session) -> bool:
    """If the roll that is due is the other seat's, say so, and return True."""
    waiting = follow_ups.next_in_chain(session.seat) if session.form.is_just_rolled else None
    if waiting is None or not session.match.is_left_to_another_seat(waiting.side):
        return False
    side = session.match.sides[waiting.side]
    session.say(f"The {side} seat makes the next roll. To make it here, press N.")
    return True


def press_enter(session: Session) -> None:
    """Go on from a form that has been rolled, or else take the form in sight to its dice."""
    seat = session.seat
    form = session.form
    if _says_who_rolls_next(session):
        return
    if waiting := follow_ups.ready_for_dice(seat):
        if form.throw.origin is not Origin.ROLLED:
            # A stray Enter must not roll for a player who throws their own dice.
            session.say(_TYPE_THE_DICE)
            return
        follow_ups.open_waiting(seat, waiting)
    elif _has_ended_an_attack(session):
        waiting_rolls.open_next(session)  # its counters have moved on, so it is not rolled again
        return
    else:
        prepare_next_attack(seat.match, form)
    _go_to_the_dice(session)


def _has_ended_an_attack(session: Session) -> bool:
    """Say whether the form in sight is a follow-up, now rolled, that has changed the counters."""
    form = session.form
    if not form.occasion.waiting_id or not form.throw.recorded:
        return False
    return bool(next_attack_of(session.match, session.forms.of_the_tab))


def _go_to_the_dice(session: Session) -> None:
    """Open the dice prompt, or do what Enter means on a form that takes no dice."""
    form = session.form
    rolling.refuse_if_lacking(form)
    if question := open_question(session.match, form):
        ask(session, question, then=partial(_go_to_the_dice, session))
        return
    assessment = assessment_of(session.match, form)
    if ask_what_the_form_lacks(session, then=partial(_go_to_the_dice, session)):
        return
    if assessment.asks:
        session.say(assessment.refusal, is_error=True)
    elif follow_ups.chart_filled_in(session.seat) and not form.chart.tally:
        waiting_rolls.open_next(session)
    elif assessment.refusal and form.chart.tally:
        session.say("The rules do not allow this, so it is not added to the path.", is_error=True)
    elif assessment.refusal:
        session.say("The rules do not allow this, so there is no roll to make.", is_error=True)
    elif form.chart.tally:
        add_square(session.seat)
    elif assessment.roll is None:
        session.say("This needs no dice: the answer is already on the screen.")
    elif not form.throw.recorded and has_all_its_dice(session.match, form):
        record(session)
    else:
        DicePrompt(session).open()


def record(session: Session) -> None:
    """Record the dice that the form holds, or roll some. It may have to ask a question first."""
    try:
        question = rolling.record_roll(session.seat)
    except ConflictError:
        session.modes.clear()
        raise
    if question:
        ask(session, question, then=partial(record, session))


def undo(session: Session) -> None:
    """Take back the last square of a move, or else the last roll."""
    if session.form.path and not session.modes:
        session.form.path.pop()
        return
    entry = log.last_to_undo(session.match)
    if entry is None:
        session.say("There is no roll to undo.")
    elif doubt := rolling.doubt_about_undoing(session.seat, entry):
        _ConfirmUndo(session, entry, doubt).open()
    else:
        _withdraw(session, entry)


class _ConfirmUndo(Confirm):
    """Asks before it takes back a roll that may not be the one that the player means."""

    title = "Undo"

    def __init__(self, session: Session, entry: Entry, doubt: UndoDoubt) -> None:
        super().__init__(session)
        self._entry = entry
        lead = _DOUBTS[doubt] if entry.side is not None else "The last thing in the log is"
        self.question = f"{lead} {_describe(session, entry)}. Take it back?"

    def accept(self) -> None:
        self.close()
        _withdraw(self.session, self._entry)

    def cancel(self) -> None:
        self.close()
        self.session.say("The roll stands.")


def _withdraw(session: Session, entry: Entry) -> None:
    rolling.undo(session.seat, entry)
    if session.form.occasion.waiting_id and not session.form.throw.recorded:
        session.form_awaiting_dice = session.form
    elif entry.side is not None:
        session.await_dice_if_ready()
    session.say(f"Withdrawn: {_describe(session, entry)}. The log still shows it.")


def _describe(session: Session, entry: Entry) -> str:
    if entry.side is None:
        return f"what was told of the board ({entry.text.rstrip('.')})"
    roller = session.match.sides[entry.side]
    return f"the {roller} {entry.title} roll of {entry.dice} ({entry.text})"
