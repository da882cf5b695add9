"""Taking the dice, recording them, and taking them back."""

from contextlib import suppress

import umpire
from umpire.model.answers import Throw
from umpire_tui.desk.desk import Desk
from umpire_tui.desk.follow_ups import offered, open_waiting, take_next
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


def swap_side(desk: Desk) -> None:
    desk.form.side = 1 - desk.form.side
