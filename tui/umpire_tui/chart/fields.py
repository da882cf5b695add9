"""How each field of a form stands: its value in words, and what it does to the roll."""

from msgspec import Struct

from umpire.model.domains import InputKind
from umpire.model.steps import Step
from umpire.text.wording import capitalized
from umpire_tui.chart.scene import Scene
from umpire_tui.session.fields import Row
from umpire_tui.widgets.text import Tone

EMPTY = "-"
CURSOR = "▏"
_NOTHING_SET = ("no", "0", EMPTY)


class Option(Struct, frozen=True):
    """One choice of a picker."""

    key: str
    label: str
    is_chosen: bool


class FieldView(Struct, frozen=True):
    place: int
    name: str
    keys: str
    """These keys go to the field: its letter, after its group's if another field has that too."""
    label: str
    value: str
    tone: Tone
    effect: str
    """This is what the value does to the roll, such as "+1"."""
    is_focused: bool
    is_set: bool
    is_text: bool
    names_counters: bool
    """Whether it is for counters or terrain, which have capital letters and come first."""
    options: tuple[Option, ...]

    @property
    def setting(self) -> str:
        """Say that the field is set, in as few words as can be."""
        return self.label if self.value == "yes" else f"{self.label} {self.value}"


class GroupView(Struct, frozen=True):
    place: int
    name: str
    key: str
    fields: tuple[FieldView, ...]

    @property
    def is_open(self) -> bool:
        return any(field.is_focused for field in self.fields)

    @property
    def is_set(self) -> bool:
        return any(field.is_set for field in self.fields)


def groups_of(scene: Scene) -> tuple[GroupView, ...]:
    """Return the fields that can matter, by group. A form with no groups has one with no name."""
    rows = scene.rows
    shown = rows.visible(scene.assessment)
    if not rows.group_keys:
        return (GroupView(0, "", "", tuple(_field_view(scene, place) for place in shown)),)
    groups = []
    for group_place, (name, key) in enumerate(rows.group_keys.items()):
        fields = [_field_view(scene, place) for place in shown if rows.all[place].group == name]
        groups.append(GroupView(group_place, capitalized(name), key, tuple(fields)))
    return tuple(groups)


def settings_out_of_sight(scene: Scene) -> list[FieldView]:
    """Return the fields that are set in groups other than the open one."""
    rows = scene.rows
    given = {*scene.form.fields.values, *(scene.filled_in.inputs if scene.filled_in else ())}
    fields = []
    for place, row in enumerate(rows.all):
        if row.field.name not in given:
            continue
        is_elsewhere = row.group != rows.all[rows.focus].group
        if is_elsewhere:
            fields.append(_field_view(scene, place))
    return [field for field in fields if field.is_set]


def _field_view(scene: Scene, place: int) -> FieldView:
    row = scene.rows.all[place]
    is_focused = place == scene.rows.focus
    value, is_set, steps = _state_of(scene, row)
    shown, tone = _as_shown(scene, row, value, is_set=is_set, is_focused=is_focused)
    if tone is Tone.PLAIN and value in _NOTHING_SET and not (is_focused or steps):
        tone = Tone.DIM
    return FieldView(
        place=place,
        name=row.field.name,
        keys=_keys_to(scene, place),
        label=row.label,
        value=shown,
        tone=tone,
        effect=_effect_of(steps, shown),
        is_focused=is_focused,
        is_set=is_set,
        is_text=row.field.kind is InputKind.TEXT,
        names_counters=bool(row.key) and not row.key.islower(),
        options=_options(scene, row),
    )


def _options(scene: Scene, row: Row) -> tuple[Option, ...]:
    if not row.choice_keys:
        return ()
    value = scene.assessment.inputs[row.field.name]
    chosen = value if isinstance(value, tuple) else (value,)
    labels = row.field.choices
    return tuple(Option(key, labels[choice], choice in chosen) for key, choice in row.choice_keys)


def _keys_to(scene: Scene, place: int) -> str:
    row = scene.rows.all[place]
    if not row.key or scene.rows.with_letter(row.key) == place:
        return row.key
    return scene.rows.group_keys.get(row.group, "") + row.key


def _state_of(scene: Scene, row: Row) -> tuple[str, bool, list[Step]]:
    """Return a row's value in words, whether the player has set it, and the steps it causes."""
    field = row.field
    assessment = scene.assessment
    value = assessment.inputs[field.name]
    if value == field.default:
        value = assessment.filled.get(field.name, value)
    steps = scene.steps_by_input.get(field.name, []) if value else []

    if row.choice_keys and value == ():
        return field.with_nothing_picked or EMPTY, False, steps
    if isinstance(value, tuple) and row.member:  # The row is for one member of a set or a list.
        own_steps = [step for step in steps if step.label == field.choices[row.member]]
        count = value.count(row.member)
        if field.kind is InputKind.LIST:
            return str(count), count > 0, own_steps
        return "yes" if count else "no", count > 0, own_steps

    filled_in = scene.filled_in
    if filled_in and field.name not in scene.form.fields.values:
        if field.name in filled_in.shown:
            return filled_in.shown[field.name], True, steps
        if field.name in filled_in.inputs and value != field.default:
            return field.show(value), True, steps
    is_kept_and_unusual = bool(field.kept) and value != field.default
    is_set = field.name in scene.form.fields.values or is_kept_and_unusual
    return field.show(value), is_set, steps


def _effect_of(steps: list[Step], shown: str) -> str:
    counting = [step for step in steps if not step.dropped]
    if not counting:
        return "n/a" if steps else ""
    effect = counting[0].effect
    return "" if effect == shown.removesuffix(CURSOR) else effect


def _as_shown(
    scene: Scene, row: Row, value: str, *, is_set: bool, is_focused: bool
) -> tuple[str, Tone]:
    """Return what stands in the value's place, which may be what is being typed, or a question."""
    name = row.field.name
    tone = Tone.CHANGED if is_set else Tone.PLAIN
    if is_focused and scene.typing:
        return scene.typing.text + CURSOR, Tone.ALARM if scene.typing.error else tone
    if name in scene.lacking or (name == scene.assessment.asks and not is_set):
        return "?", Tone.ALERT
    if name in scene.unknown:
        return "?", Tone.DIM
    if typed_sum := scene.form.fields.sum_of(name, scene.assessment.inputs[name]):
        return f"{typed_sum}={value}", tone
    return value, tone
