"""The help: first what a newcomer needs, then the chart in sight, and last the reference."""

from collections.abc import Iterable

from textual.content import Content

from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.model.inputs import Input
from umpire.play import Match
from umpire.play.quick.commands import COMMANDS
from umpire.text.wording import capitalized, listed
from umpire_tui.chart.scene import Scene
from umpire_tui.help.answer import answer_sections
from umpire_tui.pages.tables import definitions
from umpire_tui.session.action import Action
from umpire_tui.session.fields import Row
from umpire_tui.widgets.text import BLANK, Tone, defined, paragraph, section, span

_FIRST_STEPS = {
    "a letter": "Set the field that has this letter. The odds follow at once.",
    "Enter": "Then type the dice's faces and Enter. Enter twice rolls for you.",
    "U": "Undo the last roll.",
    "Tab": "Go to the next chart.",
    ".": "(Full stop.) Go to the next phase.",
    "/": "Find any chart, modifier or term by its name.",
    "T": "See this chart's tables and rules in full.",
    "L": "Read the log of every roll, and write notes in it.",
    "G": "Change the game, the match or its settings.",
    "Q": "Quit. Everything is saved as you go.",
}
_ON_A_TALLY = "Add this {step} to the path. Backspace takes one back."
_QUICK_LINE = (
    "A colon opens a line that fills in a whole form. Name a chart or a preset, and then what to "
    "set. The first plain number is the chart's main field, one with + or - is a modifier, and the "
    "next is the dice. The start of a name will do, and Tab completes it."
)
_FIELD_INDENT = 3


def help_lines(scene: Scene, actions: Iterable[Action], width: int) -> list[Content]:
    chart = scene.form.chart
    match = scene.session.match
    lines = section("Start here", _first_steps(chart, width), width)
    if row := scene.rows.focused:
        lines += section(f"This field: {row.field.label}", _field(scene, row.field, width), width)
    lines += section(f"This chart: {chart.title}", paragraph(chart.help, width), width)
    lines += answer_sections(scene, width)
    of_this_game = [action for action in actions if action.is_for(scene.session.game)]
    lines += section("All keys", _keys(of_this_game, width), width)
    lines += section("The fields of this chart", _fields(scene.rows.all, width), width)
    lines += section("The quick line", _quick_line(width), width)
    lines += section("Also in this phase", _rare_rolls(match, width), width)
    lines += section("Sequence of play", _sequence(match, width), width)
    return lines


def _first_steps(chart: Chart, width: int) -> list[Content]:
    steps = dict(_FIRST_STEPS)
    if chart.tally:
        steps["Enter"] = _ON_A_TALLY.format(step=chart.tally.step)
    return definitions(steps.items(), width)


def _field(scene: Scene, field: Input, width: int) -> list[Content]:
    lines = paragraph(field.help, width)
    if field.only and field.name in scene.assessment.ruled_out:
        lines += paragraph(f"Ruled out here: {field.only.text}.", width)
    return lines + paragraph(f"It takes {_what_it_takes(field)}.", width, Tone.DIM)


def _what_it_takes(field: Input) -> str:
    labels = field.choices.values()
    if field.kind is InputKind.CHOICE:
        return listed(labels)
    if field.kind is InputKind.SET:
        return f"any of {listed(labels, 'and')}"
    if field.kind is InputKind.LIST:
        return f"any number of each of {listed(labels, 'and')}"
    return field.domain.allowed.rstrip(".")


def _keys(actions: Iterable[Action], width: int) -> list[Content]:
    meanings = {
        "a-z": "Go to the field or the group that has this letter",
        "0-9 - +": "Type a number into the field",
    }
    for action in actions:
        meanings[action.shown] = capitalized(action.summary)
    meanings["Ctrl+L"] = "Draw the screen again"
    return definitions(meanings.items(), width)


def _fields(rows: Iterable[Row], width: int) -> list[Content]:
    """List each field's letter, label and meaning, under the name of its group."""
    lines: list[Content] = []
    group = ""
    for row in rows:
        if row.group != group:
            group = row.group
            if lines:
                lines.append(BLANK)
            lines.append(span(capitalized(group), Tone.TITLE))
        meaning = span(row.label, Tone.STRONG)
        if row.member:  # A set or a list has a row for each choice.
            meaning += span(f"  Under {row.field.label}.")
        elif row.field.help:
            meaning += span(f"  {row.field.help}")
        lines += defined(row.key, meaning, _FIELD_INDENT, width)
        for letter, choice in row.choice_keys:
            label = span(capitalized(row.field.choices[choice]))
            lines += defined(letter, label, _FIELD_INDENT, width)
    return lines


def _quick_line(width: int) -> list[Content]:
    meanings = {}
    for command in COMMANDS.values():
        spelling, _, meaning = command.usage.partition(": ")
        meanings[f":{spelling}"] = capitalized(meaning)
    return paragraph(_QUICK_LINE, width) + definitions(meanings.items(), width)


def _rare_rolls(match: Match, width: int) -> list[Content]:
    labels = [step.label for step in match.phase.rare]
    if not labels:
        return []
    return paragraph(f"These have no tab, and / finds them: {', '.join(labels)}.", width)


def _sequence(match: Match, width: int) -> list[Content]:
    lines = paragraph("Beside a step, A stands for the attacker and D for the defender.", width)
    return lines + paragraph(match.game.sequence().note, width)
