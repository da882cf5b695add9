"""Changing a form, so that each value lasts for as long as its owner stays.

Buttoned Up is the firing tank's, and woods are the target's. When another tank is named, its
form must not keep the first one's Buttoned Up, but may keep the woods. A chart's file says whose
each input is. The functions here return the labels of the fields that they clear, to be shown.
"""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from umpire.model.inputs import Input, Owner, Value
from umpire.play.form import Form


def set_values(form: Form, values: Mapping[str, Value]) -> list[str]:
    """Set values together, and clear what they make stale."""
    fields = form.chart.inputs
    changed = {
        name
        for name, value in values.items()
        if value != form.fields.values.get(name, fields[name].default)
    }
    replaced = {
        name for name in form.fields.values if not changed.isdisjoint(fields[name].cleared_by)
    }
    cleared = []
    for field in fields.values():
        if field.name in changed | replaced and _names_units(field):
            cleared += _clear_for_new_owner(form, field, keeping=values)
        if field.name in changed and _names_units(field) and not field.hidden:
            forget_hex(form, field)
    for name in replaced:
        form.fields.values.pop(name, None)
    form.fields.values |= values
    form.drop_usual(values)
    form.fields.unread -= values.keys()
    form.fields.carried -= values.keys()
    if form.fields.asks in values:
        form.fields.asks = ""
    return cleared


def forget_hex(form: Form, field: Input) -> None:
    """Stop naming the hex that a field's counters came from."""
    hexes = form.hexes
    if hexes and hexes.fills_in and _names_units(field):
        form.hexes = replace(hexes, target=None) if field.is_enemys else replace(hexes, own=())


def clear_for_new_hex(form: Form, *, is_enemys: bool, replaces_one: bool) -> list[str]:
    """Clear what a hex now says instead, and what belonged to the units that were named before."""
    fields = form.chart.inputs
    naming = [each for each in fields.values() if _names_units(each) and not each.hidden]
    naming = [each for each in naming if each.is_enemys == is_enemys]
    replaces_one = replaces_one or any(each.name in form.fields.values for each in naming)
    names = owned_by(form, Owner.TARGET if is_enemys else Owner.UNIT, Owner.SHOT)
    if not replaces_one:  # What has been set since the last roll describes the new units.
        names = [name for name in names if name in form.fields.carried]
    for field in naming:
        names += field.cleared_by
        form.fields.values.pop(field.name, None)
    return _clear(form, names)


def clear_for_new_place(form: Form, picker: Input) -> list[str]:
    """Clear what the last roll left of its target, since picking a terrain describes another."""
    if picker.owner is not Owner.TARGET:
        return []
    stale = [name for name in owned_by(form, Owner.TARGET) if name in form.fields.carried]
    return [label for label in _clear(form, stale) if label != picker.label]


def give_to_side(form: Form, side: int) -> list[str]:
    """Hand a form to the other side, and clear what was set for the first side's rolls.

    What no roll has used yet stays, since the player was setting it for the side now chosen.
    """
    if side == form.side:
        return []
    form.side = side
    return _clear(form, form.fields.carried)


def clear_step(form: Form) -> None:
    """Clear what was said of one square of a move, so that the next starts plain."""
    _clear(form, owned_by(form, Owner.STEP))


def owned_by(form: Form, *owners: Owner) -> list[str]:
    """List, in the chart's order, the fields that are set and belong to one of these owners."""
    fields = form.chart.inputs.values()
    return [
        field.name for field in fields if field.name in form.fields.values and field.owner in owners
    ]


def _names_units(field: Input) -> bool:
    return field.grammar is not None and field.grammar.names_units


def _clear_for_new_owner(form: Form, naming: Input, keeping: Container[str]) -> list[str]:
    """Clear what belonged to the unit or target that a field is about to stop naming."""
    names = owned_by(form, naming.owner, Owner.SHOT)
    names = [name for name in names if name != naming.name and name not in keeping]
    if naming.name not in form.fields.values:
        # None was named, so what has been set since the last roll describes the new one.
        names = [name for name in names if name in form.fields.carried]
    elif naming.owner is Owner.UNIT:
        form.path = []
    return _clear(form, names)


def _clear(form: Form, names: Iterable[str]) -> list[str]:
    names = set(names)
    labels = []
    for field in form.chart.inputs.values():
        if field.name in names and field.name in form.fields.values and not field.hidden:
            del form.fields.values[field.name]
            labels.append(field.label)
    form.fields.carried -= names
    return labels
