"""An example of what to type, for a form that is still empty."""

from umpire.model.chart import Chart
from umpire.model.dice import Roll
from umpire.model.inputs import OTHER_MODIFIER
from umpire.text.numbers import show
from umpire_tui.chart.scene import Scene
from umpire_tui.session.fields import Row

_LIKELY_NUMBER = 6
_LIKELY_FACES = "342"


def example_for(scene: Scene) -> str:
    """Say what to press, with this form's own keys. A form that has been touched gets nothing."""
    form = scene.form
    is_touched = form.unfinished or form.fields.values or form.throw.dice or form.path
    if is_touched or form.hexes or form.occasion.waiting_id or scene.assessment.refusal:
        return ""
    steps = [_number_to_type(scene), _letter_to_press(scene), _how_to_finish(form.chart)]
    example = ", ".join(step for step in steps if step)
    if form.chart.example:
        return f"Example: {example}. Or type it all as :{form.chart.example}"
    return f"Example: {example}." if example else ""


def _number_to_type(scene: Scene) -> str:
    row = scene.rows.focused
    if row is None or row.field.numbers is None or row.field.name == OTHER_MODIFIER:
        return ""
    numbers = row.field.numbers
    number = min(max(_LIKELY_NUMBER, numbers.low), numbers.high)
    if not numbers.holds(number):
        return ""
    return f"{show(number)} for {row.label}"


def _letter_to_press(scene: Scene) -> str:
    rows = scene.rows
    for place in rows.visible(scene.assessment):
        row = rows.all[place]
        is_in_sight = row.group == rows.all[rows.focus].group
        if is_in_sight and row.choice_keys:
            letter, choice = row.choice_keys[0]
            return f"{letter} for {row.field.choices[choice]}"
        if is_in_sight and _is_switched_on_by_its_letter(row):
            return f"{row.key} for {row.label}"
    return ""


def _is_switched_on_by_its_letter(row: Row) -> bool:
    return row.key.islower() and row.field.default is False


def _how_to_finish(chart: Chart) -> str:
    if chart.tally:
        return f"Enter to add the {chart.tally.step}"
    if chart.roll is None:
        return ""
    is_one_roll = len(chart.rules.rolls) <= 1
    if is_one_roll and (faces := _likely_faces(chart.roll)):
        return f"Enter, your dice as {faces}, Enter"
    return "Enter, your dice, Enter"


def _likely_faces(roll: Roll) -> str:
    if roll.pool or roll.dice > len(_LIKELY_FACES) or roll.low > 2 or roll.high < 4:
        return ""
    return _LIKELY_FACES[: roll.dice]
