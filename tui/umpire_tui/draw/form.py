"""The form: a row for each field, with its letter, its value and what it does to the roll."""

from umpire_tui.desk.editing import visible_rows
from umpire_tui.draw.line import Ink, Line, flow, heading, span, spread, window
from umpire_tui.draw.panels import Panel
from umpire_tui.draw.scene import Scene

_EFFECT_WIDTH = 5


def form_panel(scene: Scene, width: int, *, roomy: bool = False) -> Panel:
    """The group in focus under a line that names them all; if `roomy`, its neighbours too."""
    form, shown = scene.form, visible_rows(scene.desk, scene.form)
    if not form.group_keys:
        return Panel(min(len(shown), 3), len(shown), lambda h: _rows(scene, shown, width, h))
    group = form.rows[form.focus].group
    names = flow(
        (_group_name(scene, name, name == group) for name in form.group_keys), width, span(" ")
    )
    own = [index for index in shown if form.rows[index].group == group]
    everything = len(shown) + len(form.group_keys)

    sizes = {name: sum(form.rows[i].group == name for i in shown) for name in form.group_keys}

    def draw(height: int) -> list[Line]:
        page = _page_of(group, sizes, height - len(names)) if roomy else [group]
        page = list(sizes) if height >= everything else page
        if len(page) == 1:
            return names + _rows(scene, own, width, height - len(names))
        lines = [line for name in page for line in group_lines(scene, name, width)]
        others = [_group_name(scene, name, False) for name in sizes if name not in page]
        return lines + (flow([span("also", Ink.RULE), *others], width, span(" ")) if others else [])

    most = len(names) + max(sizes.values())
    return Panel(len(names) + 2, most, draw, everything if roomy else 0)


def _page_of(group: str, sizes: dict[str, int], height: int) -> list[str]:
    """The groups that share a screenful with `group`."""
    page: list[str] = []
    for name in sizes:
        if sum(sizes[other] + 1 for other in (*page, name)) > height:
            if group in page:
                break
            page = []
        page.append(name)
    return page


def group_lines(scene: Scene, group: str, width: int) -> list[Line]:
    form = scene.form
    own = [i for i in visible_rows(scene.desk, form) if form.rows[i].group == group]
    title = _group_name(scene, group, form.rows[form.focus].group == group) + span(" ")
    return [title + heading("", width - len(title)), *_rows(scene, own, width, len(own))]


def _group_name(scene: Scene, group: str, is_open: bool) -> Line:
    """The group's letter is lit in its name, or stands before it."""
    key, changed = scene.form.group_keys[group], scene.form.values.keys()
    touched = any(row.group == group and row.field.name in changed for row in scene.form.rows)
    name = group if group[:1].lower() == key or not key else f"{key}:{group}"
    ink = Ink.CHOSEN if is_open else Ink.CHANGED if touched else Ink.DIM
    line = span(name[:1].lower() if key else name[:1], ink if is_open else Ink.KEY)
    return (line + span(name[1:] + "*" * touched, ink)).tapping("group", group)


def _rows(scene: Scene, indexes: list[int], width: int, height: int) -> list[Line]:
    focus = indexes.index(scene.form.focus) if scene.form.focus in indexes else 0
    effects: dict[str, list[tuple[str, bool, str]]] = {}
    for step in scene.assessment.trace:
        if step.input:
            effects.setdefault(step.input, []).append((step.effect, bool(step.dropped), step.label))
    part = window(len(indexes), focus, height)
    lines = [_row(scene, indexes[at], effects, width) for at in part]
    for at, more, arrow in ((0, part.start, "↑"), (-1, part.stop < len(indexes), "↓")):
        if more and lines and indexes[part[at]] != scene.form.focus:
            lines[at] = span(arrow, Ink.TITLE) + lines[at][1:]
    return lines


def _row(
    scene: Scene, index: int, effects: dict[str, list[tuple[str, bool, str]]], width: int
) -> Line:
    form = scene.form
    field, member, label, _, key = form.rows[index]
    value, focused = scene.assessment.inputs[field.name], index == form.focus
    changed, own = field.name in form.values, effects.get(field.name, [])
    if member:
        changed = isinstance(value, tuple) and member in value
        text, own = "yes" if changed else "no", [e for e in own if e[2] == field.choices[member]]
    else:
        text = field.show(value)
    changed = changed or (bool(field.kept) and value != field.default)
    ground = Ink.FOCUS if focused else Ink.PLAIN
    value_ink = (Ink.FOCUS_CHANGED if focused else Ink.CHANGED) if changed else ground
    if focused and form.typing is not None:
        text, value_ink = (
            f"{form.typing[-width // 2 :]}▏",
            Ink.ALARM if form.typing_error else value_ink,
        )
    elif not changed and not focused and not own:
        value_ink = Ink.DIM if text in ("no", "0", "-") else ground
    effect, dropped, _ = min(own, key=lambda e: e[1], default=("", False, ""))
    if dropped:
        effect_line = span("n/a", Ink.FOCUS if focused else Ink.DIM)
    else:
        effect_line = span("" if effect == text else effect, value_ink)
    key_ink = Ink.KEY if form.row_with(key) == index else Ink.RULE
    mark = "▸" if focused else "*" if changed else " "
    left = span(mark, value_ink) + span(key or " ", Ink.FOCUS_CHANGED if focused else key_ink)
    # A long value may run into the effect's place if that is empty.
    tight = not effect_line and len(label) + len(text) + 4 + _EFFECT_WIDTH > width
    right = span(text, value_ink) + (Line() if tight else effect_line.right(_EFFECT_WIDTH, ground))
    return spread(left + span(f" {label}", ground), right, width, ground).tapping("row", index)
