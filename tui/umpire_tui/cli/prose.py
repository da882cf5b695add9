"""Answers as lines of plain text. An id stands beside its words, since scripts need it."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

import umpire
from umpire.engine.forecast import Forecast
from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.model.inputs import Input, to_json
from umpire.model.rosters import Roster
from umpire.text.numbers import percent
from umpire.text.wording import capitalized

_ASCII = str.maketrans({"×": "x", "→": "->"})
_PERCENT_WIDTH = len("100.0%")
_EFFECT_WIDTH = 4


# Describing charts


def chart_list(games: Iterable[umpire.Game]) -> list[str]:
    lines = []
    for game in games:
        lines.append(f"{game.id}: {game.title}")
        lines += _table([(chart.id, _dice_of(chart), chart.title) for chart in game.charts()])
        if game.records:
            lines.append(f"  Its kinds of record are {', '.join(game.records)}.")
    return lines


def chart_inputs(game: umpire.Game, chart: Chart) -> list[str]:
    """Describe a chart: what can be set on it, and what it can give."""
    lines = [f"{game.id} {chart.id}: {chart.title} ({_dice_of(chart)})"]
    if chart.help:
        lines.append(chart.help)
    lines += _section("Inputs", _field_lines(chart.inputs.values()))
    lines += _section("Rulings", _field_lines(game.rulings[name] for name in chart.rulings))
    grids = [(name, lookup.grid.title) for name, lookup in chart.lookups.items()]
    lines += _section("Grids under lookups", _table(grids))
    outcomes = [(name, outcome.text) for name, outcome in chart.outcomes.items()]
    return lines + _section("Outcomes", _table(outcomes))


def default_of(field: Input) -> str:
    """Write a field's default as it would be typed."""
    if field.kind is InputKind.TOGGLE:
        return field.show(field.default)
    value = to_json(field.default)
    if value in (None, [], ""):
        return "empty"
    if isinstance(value, list):
        return ",".join(value)
    return str(value)


def _dice_of(chart: Chart) -> str:
    return chart.dice or "no dice"


def _field_lines(fields: Iterable[Input]) -> list[str]:
    lines = []
    for field in fields:
        lines.append(f"  {field.name}: {field.domain.allowed}; default {default_of(field)}")
        lines.append(f"      {field.help or field.label}")
    return lines


def _section(title: str, lines: list[str]) -> list[str]:
    if not lines:
        return []
    return ["", title, *lines]


# Results and odds


def result(result: umpire.Result) -> list[str]:
    rolled = result.rolled
    lines = [_plain(_headline(result))]
    if rolled.remark:
        lines.append(rolled.remark)
    if result.assessment.roll:
        dice = f"Dice {result.dice}"
        if rolled.working:
            dice += f": {rolled.working}"
        lines.append(dice)
    lines += _working(result.trace)
    lines += _counters(result.assessment.procedure.own_roster)
    lines += _counters(result.effects.roster)
    for follow_up in result.next:
        lines.append(f"Next: {follow_up.chart} ({follow_up.reason})")
    for offer in result.offers:
        lines.append(f"May follow: {offer.chart} ({offer.reason})")
    return lines


def odds(assessment: umpire.Assessment) -> list[str]:
    """List each outcome's chance, and the working. A chart with no dice gives its result."""
    if assessment.roll is None:
        return result(umpire.resolve(assessment))
    chart = assessment.chart
    procedure = assessment.procedure
    forecast = Forecast(assessment)
    lines = [_plain(procedure.summary), *_outcomes(chart, forecast)]
    for name, chances in forecast.parts.items():
        lines.append(capitalized(chart.parts[name].chance))
        lines += _chances(chances)
    if procedure.chain:
        lines.append(procedure.chain.title)
        lines += _chances(forecast.chain)
    for unit, fates in forecast.fates:
        lines.append(unit)
        lines += _table([(fate, _percent(chance)) for fate, chance in fates.items()])
    lines += _counters(procedure.own_roster)
    lines.append("Working")
    return lines + _working([*assessment.trace, *forecast.notes])


def _headline(result: umpire.Result) -> str:
    """Give the outcome's id and its words, unless the words start with the id already."""
    if result.text == result.outcome or result.text.startswith(f"{result.outcome}:"):
        return result.text
    return f"{result.outcome}: {result.text}"


def _outcomes(chart: Chart, forecast: Forecast) -> list[str]:
    rows = []
    for name, chance in forecast.odds.items():
        rolls = forecast.rolls.get(name, "")
        rows.append((name, str(chance), _percent(chance), rolls, chart.outcomes[name].text))
    return _table(rows)


def _chances(chances: Mapping[str, Fraction]) -> list[str]:
    return _table([(name, str(chance), _percent(chance)) for name, chance in chances.items()])


def _percent(chance: Fraction) -> str:
    return percent(chance).rjust(_PERCENT_WIDTH)


def _counters(roster: Roster | None) -> list[str]:
    if not roster:
        return []
    return [roster.title, *_table([(row.counter, row.words) for row in roster.rows])]


def _working(steps: Iterable[umpire.Step]) -> list[str]:
    rows = []
    for step in steps:
        effect = ""
        if not step.dropped:
            effect = _plain(step.effect)
        rows.append((effect.rjust(_EFFECT_WIDTH), f"{_step_in_words(step)} [{step.source}]"))
    return _table(rows)


def _step_in_words(step: umpire.Step) -> str:
    words = step.label
    if step.case:
        words = f"Case {step.case}, {words}"
    if step.left_out:
        words = f"Left out: {words}"
    if step.dropped:
        words = f"{words}: dropped, {step.dropped}"
    return words


# Layout


def _plain(text: str) -> str:
    """Replace the screen's marks with ASCII, which any pipe can carry."""
    return text.replace(" · ", ", ").translate(_ASCII)


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Line the cells up in columns. Rich could, but importing it would slow every command."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("  " + "  ".join(cells).rstrip())
    return lines
