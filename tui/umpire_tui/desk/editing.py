"""Keys that move through a form and change its values."""

from math import floor

from umpire.errors import InputError
from umpire.model.inputs import Input, Value
from umpire_tui.desk.desk import Desk
from umpire_tui.desk.form import Form

_SUM_KEYS = "+.,/*x"


def visible_rows(desk: Desk, form: Form) -> list[int]:
    """A field that the situation rules out is hidden, unless it is set or in focus."""
    assessment = desk.outlook(form).assessment
    return [
        index
        for index, (field, *_) in enumerate(form.rows)
        if field.name not in assessment.ruled_out
        or assessment.inputs[field.name] != field.default
        or index == form.focus
    ]


def value_of(desk: Desk, field: Input) -> Value:
    return desk.inputs(desk.form).get(field.name, field.default)


def set_value(desk: Desk, field: Input, value: Value) -> None:
    form = desk.form
    if field.kept:
        desk.match.keep(field.name, desk.match.owner(field.name, form.side), value)
        form.values.pop(field.name, None)
        return
    form.values[field.name], form.unfinished = value, True
    if value == form.implied.get(field.name, field.default):
        del form.values[field.name]


def move_focus(desk: Desk, by: int) -> None:
    if shown := visible_rows(desk, desk.form):
        desk.form.focus = shown[(shown.index(desk.form.focus) + by) % len(shown)]


def open_group(desk: Desk, group: str) -> None:
    form = desk.form
    members = [index for index, row in enumerate(form.rows) if row.group == group]
    form.focus = next((i for i in visible_rows(desk, form) if i in members), members[0])


def choose_row(desk: Desk, index: int) -> None:
    """Flips a toggle, steps a choice, focuses a number."""
    desk.form.focus = index
    if not desk.form.rows[index].field.is_numeric:
        step_value(desk, 1)


def press_letter(desk: Desk, letter: str) -> None:
    row = desk.form.row_with(letter)
    group = next((name for name, key in desk.form.group_keys.items() if key == letter), None)
    if group is not None:
        open_group(desk, group)
    elif row is not None:
        choose_row(desk, row)
    else:
        desk.say(f"No field in sight has the letter {letter}. / finds any field.")


def step_value(desk: Desk, by: int) -> None:
    if row := desk.form.row:
        set_value(desk, row.field, stepped(row.field, value_of(desk, row.field), by, row.member))


def stepped(field: Input, value: Value, by: int, member: str = "") -> Value:
    if isinstance(value, bool):
        return not value
    if isinstance(value, tuple):
        return tuple(c for c in field.choices if (c in value) != (c == member))
    if isinstance(value, str):
        choices = list(field.choices)
        return choices[(choices.index(value) + by) % len(choices)]
    if value is None:
        return max(floor((field.low + field.high) / 2), field.low)
    number = value + by
    while number in field.skip:
        number += by
    return number if field.low <= number <= field.high else value


def type_key(desk: Desk, key: str) -> bool:
    """Whether the focused number took the key."""
    form, row = desk.form, desk.form.row
    if row is None or not row.field.is_numeric:
        return False
    typing = form.typing
    if typing and key == "backspace":
        text = typing[:-1]
    elif key in tuple("0123456789") or (typing and row.field.kind == "amount" and key in _SUM_KEYS):
        text = ((typing or "") + key)[:60]
    elif key in ("-", "+"):
        text = key
    else:
        return False
    if typing is None:
        form.before_typing = value_of(desk, row.field)
    form.typing, form.typing_error = text, ""
    # "4x" is on its way to a number, and stands for 4 until it gets there.
    number = text.rstrip(f"{_SUM_KEYS}-")
    try:
        set_value(desk, row.field, row.field.read(number) if number else form.before_typing)
    except InputError as error:
        set_value(desk, row.field, form.before_typing)
        form.typing_error = str(error).replace(row.field.name, row.field.label, 1)
    return True


def finish_typing(desk: Desk) -> bool:
    """False if what was typed is no good. The field then keeps the value that it had."""
    form, error = desk.form, desk.form.typing_error
    form.typing, form.typing_error = None, ""
    if error and form.row:
        desk.say(f"{error} It stays {form.row.field.show(form.before_typing)}.", is_error=True)
    return not error


def clear_field(desk: Desk) -> None:
    if (row := desk.form.row) and not row.field.kept:
        desk.form.values.pop(row.field.name, None)
