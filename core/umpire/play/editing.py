"""Setting the fields of the form in sight. A value that the match keeps goes to the match."""

from collections.abc import Mapping

from umpire.model.inputs import Input, Owner, Value
from umpire.play.form import Form, Square
from umpire.play.match import kept_name, whose
from umpire.play.next_attack import prepare_next_attack
from umpire.play.owners import clear_step, forget_hex, give_to_side, owned_by, set_values
from umpire.play.seat import Seat
from umpire.play.turns import other_side
from umpire.play.working import assessment_of, inputs_of


def value_of(seat: Seat, field: Input) -> Value:
    return inputs_of(seat.match, seat.form).get(field.name, field.default)


def set_field(seat: Seat, field: Input, value: Value) -> list[str]:
    """Set one field. Returns the labels of those that went with an owner that it replaced."""
    form = seat.form
    if not field.kept:
        form.unfinished = True
        return set_values(form, {field.name: value})
    seat.match.keep(kept_name(field), whose(field, form.side), value)
    form.fields.values.pop(field.name, None)
    form.throw.as_rolled.pop(field.name, None)
    form.fields.unread.discard(field.name)
    if form.fields.asks == field.name:
        form.fields.asks = ""
    return []


def unset_field(seat: Seat, field: Input) -> None:
    """Make a field one that is asked for again, after typing that could not be read."""
    if field.kept:
        seat.match.forget(kept_name(field), whose(field, seat.form.side))
    else:
        seat.form.fields.asks = field.name


def clear_field(form: Form, field: Input) -> None:
    form.fields.unread.discard(field.name)
    forget_hex(form, field)
    if not field.kept:
        form.fields.values.pop(field.name, None)


def name_counters(seat: Seat, field: Input, text: str, along: Mapping[str, Value]) -> list[str]:
    """Put counters in a field, with whatever comes back with them. See `set_field`."""
    form = seat.form
    cleared = set_values(form, {field.name: text, **along})
    form.unfinished = True
    form.named_after = seat.match.last_roll_id
    if field.kept:
        set_field(seat, field, text)
    form.focus_on_a_number(assessment_of(seat.match, form).filled)
    return cleared


def swap_roller(seat: Seat) -> list[str]:
    """Have the other side roll on the form in sight. Returns the labels of what was cleared."""
    form = seat.form
    if form.throw.recorded and not form.occasion.waiting_id:
        prepare_next_attack(seat.match, form)
        form.hold_dice("")
    return give_to_side(form, other_side(form.side))


def add_square(seat: Seat) -> None:
    """Add the square that the form describes to the path of its move."""
    form = seat.form
    assert form.chart.tally is not None, "only a chart for moving has a path"
    cost = assessment_of(seat.match, form).values[form.chart.tally.value]
    inputs = {name: form.fields.values[name] for name in owned_by(form, Owner.STEP)}
    words = [_in_words(form.chart.inputs[name], value) for name, value in inputs.items()]
    unpicked = [field for field in form.chart.inputs.values() if field.name not in inputs]
    usual = [field.with_nothing_picked for field in unpicked if field.with_nothing_picked]
    form.path.append(Square(cost, ", ".join(usual + words), inputs))
    form.unfinished = True
    clear_step(form)


def _in_words(field: Input, value: Value) -> str:
    if value is True:
        return field.label.lower()
    if value is False:
        return f"not {field.label.lower()}"
    return field.show(value)
