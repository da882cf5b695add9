"""The odds of each outcome, of where the chain ends, and of one step either way."""

from fractions import Fraction

from umpire.engine.odds import chance_of
from umpire.engine.outlook import Outlook
from umpire.model.answers import Odds
from umpire.typed.numbers import percent
from umpire.typed.text import capitalized
from umpire_tui.draw.line import Ink, Line, flow, heading, span
from umpire_tui.draw.panels import NOTHING, Panel, fixed

_PERCENT_WIDTH = 6


def odds_panel(outlook: Outlook, width: int, outcome: str = "", title: str = "") -> Panel:
    """Bars if there is room for a row an outcome, else the same figures run together."""
    assessment, legend = outlook.assessment, outlook.assessment.chart.outcomes
    if assessment.roll is None:
        return NOTHING
    head = heading(title + assessment.summary, width)
    labels = {
        name: span(legend[name].short, Ink.RESULT if name == outcome else Ink.PLAIN)
        for name in outlook.odds
    }
    bars = _bar_chart(outlook, labels, outcome, width)

    def draw(height: int) -> list[Line]:
        if height > len(bars):
            return [head, *bars]
        parts = (
            labels[name]
            + _rolls(f" {outlook.rolls.get(name, '')}")
            + span(f" {percent(chance, 0)}")
            for name, chance in outlook.odds.items()
        )
        return fixed([head, *flow(parts, width)]).draw(height)

    return Panel(min(1 + len(bars), 3), 1 + len(bars), draw)


def _bar_chart(outlook: Outlook, labels: dict[str, Line], outcome: str, width: int) -> list[Line]:
    """The likeliest outcome has the full bar. Rolls come before bars if room is short."""
    goal, likeliest = outlook.assessment.chart.goal, float(max(outlook.odds.values()))
    label_width = min(max(map(len, labels.values())), width // 2 - 3) + 1
    room = width - label_width - _PERCENT_WIDTH
    rolls_width = min(max([5, *map(len, outlook.rolls.values())]) + 1, room)
    lines = []
    for name, chance in outlook.odds.items():
        words = map(_rolls, outlook.rolls.get(name, "").split())
        first, *rest = flow(words, rolls_width - 1, span(" ")) or [Line()]
        hoped_for = goal is None or name in goal.outcomes
        ink = Ink.RESULT if name == outcome else Ink.GOOD if hoped_for else Ink.DIM
        bar = _bar(float(chance) / likeliest, room - rolls_width, ink)
        figure = span(percent(chance), Ink.RESULT if name == outcome else Ink.PLAIN)
        left = labels[name].clip(label_width - 1).fit(label_width) + first.fit(rolls_width) + bar
        lines.append(left.fit(width - _PERCENT_WIDTH) + figure.right(_PERCENT_WIDTH))
        lines += [Line().fit(label_width) + more for more in rest]
    return lines


def prospects_panel(outlook: Outlook, width: int) -> Panel:
    """Where the chain ends, then the chance of the goal, which is the last to give way."""
    chain, ends = outlook.assessment.chain, []
    if chain:
        ends.append(heading(chain.title, width))
        ends += flow((_figure(end, chance) for end, chance in outlook.chain.items()), width)
    goal = _goal_lines(outlook, width)
    whole = ends + goal
    return Panel(
        min(len(whole), 1), len(whole), lambda h: whole if h >= len(whole) else goal or ends
    )


def _goal_lines(outlook: Outlook, width: int) -> list[Line]:
    """Its chance now, and with one column or one point of DRM either way."""
    chain = outlook.assessment.chain
    goal = chain.goal if chain else outlook.assessment.chart.goal
    if goal is None or not outlook.what_ifs:
        return []

    def hope(odds: Odds, ends: Odds) -> Fraction:
        return chance_of(goal, ends if chain else odds)

    now = span(percent(hope(outlook.odds, outlook.chain), 0), Ink.STRONG)
    lines = [heading(capitalized(goal.label), width, now)]
    for kind in ("shift", "drm"):
        others = (other for other in outlook.what_ifs if other.kind == kind)
        lines += flow((_figure(f"{o.change}:", hope(o.odds, o.chain)) for o in others), width)
    return lines


def _rolls(text: str) -> Line:
    return span(text, Ink.TITLE)


def _figure(label: str, chance: Fraction) -> Line:
    return span(f"{label} ", Ink.DIM) + span(percent(chance, 0))


def _bar(share: float, width: int, ink: str) -> Line:
    if width <= 0:
        return Line()
    halves = max(round(2 * width * share), 1)
    return span("█" * (halves // 2) + "▌" * (halves % 2), ink)
