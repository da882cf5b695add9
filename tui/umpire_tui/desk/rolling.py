"""Dice, and the rolls that they lead to."""

from contextlib import suppress

import umpire
from umpire.journal.entries import Waiting
from umpire.model.answers import Throw
from umpire.model.inputs import still_valid
from umpire.typed.dice import read_dice
from umpire_tui.desk.desk import Desk
from umpire_tui.desk.form import Form
from umpire_tui.desk.mode import Mode

_DICE_KEYS = "0123456789=, +"


class DicePrompt(Mode):
    """What is typed is held by the form, so the result follows it and the inputs alike."""

    hints = (("0-9", "faces"), ("=7", "a total"), ("Enter", "record, or roll"), ("Bksp", "leave"))

    def press(self, key: str) -> bool:
        form = self.desk.form
        if key == "enter":
            record(self.desk)
            self.close()
        elif len(key) == 1 and key in _DICE_KEYS:
            form.hold_dice((form.dice + key).lstrip()[:60])
        elif key == "backspace" and form.dice:
            form.hold_dice(form.dice[:-1])
        else:
            self.close()
            if key == "escape" or not is_complete(self.desk, form):
                form.hold_dice("")
            return key in ("escape", "backspace")
        return True


def result_of(desk: Desk, form: Form) -> umpire.Result | None:
    """None while a chart that needs dice has none. Raises `InputError` for unusable ones."""
    assessment = desk.outlook(form).assessment
    return umpire.resolve(assessment, form.dice) if form.dice or not assessment.roll else None


def is_complete(desk: Desk, form: Form) -> bool:
    with suppress(umpire.InputError):
        return bool(form.dice and result_of(desk, form))
    return False


def press_enter(desk: Desk) -> None:
    form = desk.form
    assessment = desk.outlook(form).assessment
    if assessment.refusal:
        desk.say("That is not allowed, so there is nothing to record.", is_error=True)
    elif form.chart.tally:
        form.path.append(assessment.values[form.chart.tally.value])
        form.unfinished = True
    elif assessment.roll is None:
        if offered(desk):
            take_next(desk)
        else:
            desk.say("This chart needs no dice.")
    elif not form.recorded and is_complete(desk, form):
        record(desk)
    else:
        form.hold_dice("")
        desk.modes.append(DicePrompt(desk))


def record(desk: Desk) -> None:
    """Record the dice that the form holds, or roll some."""
    form = desk.form
    assessment = desk.outlook(form).assessment
    if assessment.roll is None:  # another terminal may have changed a ruling under the prompt
        raise umpire.InputError(assessment.refusal or "This chart needs no dice.")
    if not form.dice:
        form.hold_dice(str(Throw(umpire.roll_dice(assessment, desk.dice_source))), "rolled")
    result = umpire.resolve(assessment, form.dice)
    entry = desk.match.record(result, form.side, form.origin, form.pending)
    form.dice, form.unfinished = str(result.dice), False
    form.recorded = entry, desk.inputs(form)


def offered(desk: Desk) -> umpire.FollowUp | None:
    """The chart that one with no dice fills in."""
    assessment = desk.outlook(desk.form).assessment
    return None if assessment.roll else next(iter(umpire.resolve(assessment).next), None)


def next_waiting(desk: Desk) -> Waiting | None:
    """The first waiting roll, or the one after that which is open."""
    pending, ids = desk.match.pending, [waiting.id for waiting in desk.match.pending]
    after = ids.index(desk.form.pending) + 1 if desk.form.pending in ids else 0
    return pending[after % len(pending)] if pending else None


def open_waiting(desk: Desk) -> Waiting | None:
    return next((item for item in desk.match.pending if item.id == desk.form.pending), None)


def take_next(desk: Desk) -> None:
    if offer := offered(desk):
        side, step = desk.form.side, desk.step
        desk.open_chart(offer.chart)
        if step and step.who != "both":  # only a step says whose unit the first chart was about
            desk.form.side = (side + offer.by_enemy) % 2
        desk.form.values |= still_valid(offer.inputs, desk.form.chart.inputs)
        desk.form.hold_dice("")
        desk.say(f"Filled in: {offer.reason.lower()}. {desk.match.sides[desk.form.side]} rolls.")
    elif waiting := next_waiting(desk):
        _open(desk, waiting)
    elif desk.follow_up:
        desk.open_chart(desk.chart_id)
    else:
        desk.say("No roll is waiting.")


def skip_next(desk: Desk) -> None:
    waiting = open_waiting(desk) or next_waiting(desk) or next(iter(desk.match.due), None)
    if waiting is None:
        desk.say("No roll is waiting.")
        return
    was_open = waiting.id == desk.form.pending
    desk.match.skip(waiting)
    if was_open:
        take_next(desk)
    desk.say(f"{'Skipped' if waiting.request else 'Dismissed'}: {waiting.text}.")


def undo(desk: Desk) -> None:
    if desk.form.path and not desk.modes:
        desk.form.path.pop()
        return
    entry = desk.match.undo()
    if entry is None:
        desk.say("There is no roll to undo.")
        return
    for form in filter(None, (*desk.forms.values(), desk.follow_up)):
        if form.recorded and form.recorded[0] == entry.id:
            form.hold_dice("")
    if desk.follow_up and not desk.follow_up.recorded and not open_waiting(desk):
        desk.open_chart(desk.chart_id)
    desk.say(f"Withdrawn: {entry.title} {entry.dice}, {entry.short}. The log still shows it.")


def reset_form(desk: Desk) -> None:
    """Back to what the waiting roll, or else the phase, fills in."""
    if waiting := open_waiting(desk):
        _open(desk, waiting)
    else:
        desk.open_chart(desk.form.chart.id)
        desk.forms[desk.chart_id] = desk.new_form(desk.chart_id, desk.step)
    desk.say("The form is reset.")


def swap_side(desk: Desk) -> None:
    desk.form.side = 1 - desk.form.side


def _open(desk: Desk, waiting: Waiting) -> None:
    request = waiting.request
    form = desk.new_form(desk.game.chart(request["chart"]).id)
    form.side, form.pending = waiting.side, waiting.id
    for name, value in still_valid(request["inputs"], form.chart.inputs).items():
        field = form.chart.inputs[name]
        if field.kept or value != form.implied.get(name, field.default):
            form.values[name] = value
    if "dice" in request and form.chart.roll:
        form.hold_dice(str(read_dice(request["dice"], form.chart.roll)), "reused")
    desk.follow_up = form
