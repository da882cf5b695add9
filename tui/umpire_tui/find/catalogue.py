"""All that Find can list, each with what choosing it does."""

from collections.abc import Iterable, Iterator
from functools import partial

from umpire.model.chart import Chart
from umpire.model.inputs import Input
from umpire.play.quick.commands import COMMANDS
from umpire.text.wording import capitalized
from umpire_tui.keys.quick import QuickLine
from umpire_tui.session.action import Action
from umpire_tui.session.mode import Item
from umpire_tui.session.picker import Findable
from umpire_tui.session.session import Session


def everything(session: Session, actions: Iterable[Action]) -> Iterator[Findable]:
    """List it all, in the order in which equally good matches are shown. This reads every chart."""
    chart_in_sight, *other_charts = _charts(session)
    yield from all_charts(session)
    yield from _presets(session)
    yield from _fields(session, chart_in_sight)
    yield from _terms(session)
    for chart in other_charts:
        yield from _fields(session, chart)
    yield from _phases(session)
    yield from _keys(session, actions)
    yield from _commands(session)


def charts_of_the_phase(session: Session) -> Iterator[Findable]:
    """List the chart in sight and the others of this phase, without reading any further file."""
    phase = session.match.phase
    in_sight = session.form.chart
    yield _chart(session, in_sight)
    labels = {chart_id: session.game.title_of(chart_id) for chart_id in phase.charts}
    for step in (*phase.steps, *phase.rare):
        if step.chart:
            labels.setdefault(step.chart, step.label)
    labels.pop(in_sight.id, None)
    about = f"A chart of the {phase.title}."
    for chart_id, label in labels.items():
        yield Findable(Item(label, "chart", about, partial(session.forms.open_chart, chart_id)))


def all_charts(session: Session) -> Iterator[Findable]:
    for chart in _charts(session):
        yield _chart(session, chart)


def _charts(session: Session) -> list[Chart]:
    """Return the game's charts, with the one in sight first."""
    in_sight = session.form.chart
    others = [chart for chart in session.game.charts() if chart.id != in_sight.id]
    return [in_sight, *others]


def _chart(session: Session, chart: Chart) -> Findable:
    item = Item(chart.title, "chart", chart.help, partial(session.forms.open_chart, chart.id))
    rules = chart.source.rule.split(", ")
    return Findable(item, chart.id, chart.tab, *chart.also_called, *rules)


def _presets(session: Session) -> Iterator[Findable]:
    for name, preset in session.seat.presets.items():
        about = f"A form that you saved, for {session.game.chart(preset.chart).title}."
        yield Findable(Item(name, "preset", about, partial(_begin_quick_line, session, name)))


def _fields(session: Session, chart: Chart) -> Iterator[Findable]:
    for field in chart.inputs.values():
        if field.hidden:
            continue
        go_there = partial(_go_to_field, session, chart.id, field.name)
        item = Item(field.label, f"field of {chart.title}", field.help, go_there)
        yield Findable(item, field.name, *field.choices, *_cases_of(chart, field))


def _cases_of(chart: Chart, field: Input) -> Iterator[str]:
    """Name a field's modifiers as the printed chart does, such as "case J3"."""
    for modifier in chart.modifiers:
        if modifier.of == field.name:
            for case in modifier.cases:
                yield f"case {case}"


def _terms(session: Session) -> Iterator[Findable]:
    for term, meaning in session.game.glossary().items():
        yield Findable(Item(term, meaning, meaning, partial(session.say, f"{term}: {meaning}")))


def _phases(session: Session) -> Iterator[Findable]:
    for place, phase in enumerate(session.game.sequence().phases):
        go_there = partial(session.move_phase, place - session.match.time.phase)
        steps = ", ".join(f"{step.label} ({step.who})" for step in phase.steps)
        yield Findable(Item(phase.title, "phase", steps, go_there), phase.short)


def _keys(session: Session, actions: Iterable[Action]) -> Iterator[Findable]:
    for action in actions:
        if not action.is_for(session.game):
            continue
        label = capitalized(action.summary)
        about = f"{label}. On a chart, {action.shown} does this."
        yield Findable(Item(label, f"key {action.shown}", about, partial(action.run, session)))


def _commands(session: Session) -> Iterator[Findable]:
    for name, command in COMMANDS.items():
        spelling, _, meaning = command.usage.partition(": ")
        label = capitalized(meaning)
        about = f"{label}. On a chart, type :{spelling} and press Enter."
        item = Item(label, f"command :{name}", about, partial(_begin_quick_line, session, name))
        yield Findable(item, name, f":{name}")


def _begin_quick_line(session: Session, first_word: str) -> None:
    QuickLine(session, f"{first_word} ").open()


def _go_to_field(session: Session, chart_id: str, field_name: str) -> None:
    if chart_id != session.form.chart.id:
        session.forms.open_chart(chart_id)
    session.form.focus_on(field_name)
    session.form.unfinished = True  # The digits that follow are for this field, and are no dice.
