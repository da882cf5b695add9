"""A chart whole, with the source of each figure, to compare with one's own copy and confirm."""

from umpire.model.answers import Step, View
from umpire.model.chart import Chart, Modifier
from umpire.model.source import Source
from umpire.model.tables import Grid
from umpire.typed.numbers import Number
from umpire_tui.desk.desk import Desk
from umpire_tui.draw.grid import column_widths, grid_lines
from umpire_tui.draw.line import Ink, Line, span, wrap
from umpire_tui.pages.kinds import Reader, defined, paragraph, section


class Tables(Reader):
    title, opened_by = "Tables", "T"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chart = desk.form.chart
        self.hints = (("↑ ↓ Space", "scroll"), ("c", "confirm, or take that back"), ("q", "back"))

    def press(self, key: str) -> bool:
        if key == "c":
            preferences, game = self.desk.preferences, self.desk.game
            preferences.confirm(game, self._chart, not preferences.is_confirmed(game, self._chart))
        return super().press(key)

    def lines(self, width: int) -> list[Line]:
        chart, game = self._chart, self.desk.game
        if self.desk.preferences.is_confirmed(game, chart):
            state = paragraph("You have confirmed this chart, so it carries no †.", width, Ink.GOOD)
        else:
            advice = "If all of this agrees with your copy, press c to clear its † marks."
            state = paragraph(advice, width, Ink.DIM)
        lines = section(chart.title, _sourced(chart.help, chart.source, width) + state, width)
        for grid in chart.grids:
            lines += section(grid.title, _whole(grid, width), width)
        rules = [*chart.refusals, *chart.notes.values()]
        settings = [(game.rulings[name], self.desk.match.ruling(name)) for name in chart.rulings]
        results = [defined(name, span(o.text), 6, width) for name, o in chart.outcomes.items()]
        for title, blocks in (
            ("Modifiers", [_modifier(chart, modifier, width) for modifier in chart.modifiers]),
            ("Rules", [_sourced(rule.text, rule.source, width) for rule in rules]),
            (
                "Rulings",
                [paragraph(f"{r.label}: {r.show(v)}. {r.help}", width) for r, v in settings],
            ),
            ("Results", results),
        ):
            lines += section(title, [line for block in blocks for line in block], width)
        return lines


def _whole(grid: Grid, width: int) -> list[Line]:
    """A table too wide for the screen is shown in parts."""
    view, lines, start = View(grid), [], 0
    label_width, widths, _ = column_widths(grid, width)
    while start < len(widths):
        stop = start + 1
        while stop < len(widths) and label_width + sum(widths[start : stop + 1]) <= width:
            stop += 1
        lines += grid_lines(view, width, range(len(grid.labels)), range(start, stop))
        start = stop
    lines += _sourced("Source:", grid.source, width)
    for (row, column), source in grid.corrections.items():
        place = f"Corrected: row {grid.labels[row]}, column {grid.heads[column]}"
        lines += _sourced(place, source, width)
    return lines


def _modifier(chart: Chart, modifier: Modifier, width: int) -> list[Line]:
    def effect(amount: Number) -> str:
        return Step("", modifier.kind, "", modifier.source, amount).effect

    field = chart.inputs.get(modifier.of)
    label = chart.label_of(modifier)
    cases = "/".join(modifier.cases)
    if modifier.rates:
        by = f" by {field.label.lower()}" if field and field.label != label else ""
        worth = by + ": " + ", ".join(f"{r.key} {effect(r.amount)}" for r in modifier.rates)
    else:
        worth = f": {effect(modifier.amount)}{' each' if field and field.is_numeric else ''}"
    names = {
        m.id: f"Case {m.case}" if m.case else chart.inputs.get(m.of, m).label
        for m in chart.modifiers
    }
    limits = [clause.text for clause in filter(None, (field and field.only, *modifier.unless))]
    limits += (
        [f"drops {', '.join(names[name] for name in modifier.drops)}"] if modifier.drops else []
    )
    limits += [f"if {modifier.when}"] if str(modifier.when) else []
    limits += ["the highest alone counts"] if modifier.highest_of else []
    text = "; ".join([f"{f'Case {cases}, ' if cases else ''}{label}{worth}", *limits])
    return _sourced(text, modifier.source, width)


def _sourced(text: str, source: Source, width: int) -> list[Line]:
    ink = Ink.WARM if source.mark in ("unverified", "ruling") else Ink.DIM
    return wrap(span(f"{text} ".lstrip()) + span(f"[{source}]", ink), width, 2)
