"""Writing the game file for an aid."""

import re
import tomllib
from collections.abc import Iterable
from math import ceil
from unicodedata import normalize

from umpire.errors import GameFileError
from umpire.gamefile import limits
from umpire.gamefile.checks import check_game
from umpire.gamefile.formulas.values import RESERVED
from umpire.gamefile.games import read_game
from umpire.gamefile.grids.spreadsheet import is_dash
from umpire.gamefile.importing.aids import Aid
from umpire.gamefile.importing.drafts import DraftChart, Remark
from umpire.gamefile.importing.ids import id_from
from umpire.gamefile.importing.legend_lines import ANY_NUMBER, DASH
from umpire.gamefile.importing.modifier_lines import Effect, Modifier
from umpire.gamefile.importing.phases import Phase
from umpire.gamefile.importing.readings import Columns
from umpire.gamefile.reading.node import Place, Problem
from umpire.gamefile.tables.table import Layout
from umpire.gamefile.tables.toml_writing import toml_key, toml_text
from umpire.model.bands import Band
from umpire.model.game import Game
from umpire.model.source import Mark, Source
from umpire.model.tables import Measure
from umpire.text.wording import capitalized, counted

_SHIFT_INPUT = 'label = "Column shift", min = -9, max = 9, shift = 1'
_NAMES_IN_USE = (
    "attack",
    "defense",
    "strength",
    "column",
    "heads",
    "shift",
    "other",
    "roll",
    "drm",
)
_USUAL_MAX_STRENGTH = 999
_LARGEST_COUNT = 20
_MOST_NOTES_IN_THE_WORKING = 4
_MOST_SEPARATE_NOTES = 100
"""Past this many, a chart's notes are run together, to stay within the limit on a list."""


def game_text(aid: Aid, title: str) -> str:
    lines = [
        "# Made from a player aid. Check each table against the printed one.",
        f"format = {limits.FORMAT}",
        f"title = {toml_text(title)}",
    ]
    for chart in aid.charts:
        lines += chart_lines(chart)
    for phase in aid.phases:
        lines += _phase_lines(phase, aid.charts)
    return "\n".join(lines) + "\n"


def checked_game(aid: Aid, text: str) -> Game:
    """Read the text of an aid's game file, or raise `GameFileError` about the aid's own lines."""
    if len(text.encode()) > limits.FILE_BYTES:
        raise GameFileError([f"{aid.charts[0].place}: {limits.AID_IS_TOO_LONG}"])
    problems: list[Problem] = []
    game = read_game(tomllib.loads(text), "new", Source(Mark.USER), problems)
    check_game(game, problems)
    places: dict[Place, str] = {("charts", chart.id): chart.place for chart in aid.charts}
    if problems:
        origin = aid.charts[0].place.rpartition(",")[0]
        raise GameFileError(
            [f"{places.get(each.place[:2], origin)}: {each.message}" for each in problems]
        )
    return game


def chart_lines(chart: DraftChart, *, is_an_overlay: bool = False) -> list[str]:
    """Write one chart. One that overlays a built-in chart leaves it its title and its shifts."""
    section = f"charts.{toml_key(chart.id)}"
    inputs = _column_inputs(chart.columns)
    lines = ["", f"[{section}]"]
    if chart.title and not is_an_overlay:
        lines.append(f"title = {toml_text(chart.title)}")
    if chart.captions:
        lines.append(f"help = {toml_text('Over the table: ' + ', '.join(chart.captions))}")
    lines.append(f'dice = "{chart.dice}"')
    lines += [f"inputs.{name} = {{ {settings} }}" for name, settings in inputs.items()]
    if rows_of_heads := chart.reading.rows_of_heads:
        choices = _toml_list(_as_a_choice(row[0]) for row in rows_of_heads)
        lines.append(f'inputs.heads = {{ label = "Row of heads", choices = {choices} }}')

    taken = {*_NAMES_IN_USE, *RESERVED}
    has_several_lists = len({remark.heading for remark in chart.remarks} - {""}) > 1
    for remark, modifier in chart.modifiers:
        name = id_from(modifier.label, taken, otherwise="if", between="_")
        settings = _settings_of(modifier, remark)
        if has_several_lists and remark.heading:
            settings += f", group = {toml_text(remark.heading)}"
        lines.append(f"inputs.{toml_key(name)} = {{ {settings} }}")
    if (heading := chart.cap_on_the_total) and heading.cap:
        lines.append(f"caps.add = {list(heading.cap)}")
    if chart.columns.bands and not is_an_overlay:
        lines.append(f"inputs.shift = {{ {_SHIFT_INPUT} }}")
    lines += _note_lines(chart.notes)

    lines += [
        "",
        f"[{section}.table]",
        *_table_settings(chart, inputs),
        *_grid_lines(_rows_of(chart)),
    ]
    lines += ["", f"[{section}.results]"]
    return lines + [
        f"{toml_key(code)} = {toml_text(words)}" for code, words in legend_of(chart).items()
    ]


def legend_of(chart: DraftChart) -> dict[str, str]:
    """Give the meaning of each result. Where the aid has none, it is the result's own code."""
    # "DR" and the full-width "ＤＲ" are one result, which needs only one entry.
    codes = {normalize("NFKC", code): code for code in chart.reading.codes if not is_dash(code)}
    legend = {}
    for code in codes.values():
        legend[code] = capitalized(chart.legend[code]) if code in chart.legend else code
        if code.isdigit() and code not in chart.legend and ANY_NUMBER in chart.legend:
            legend[code] = f"{capitalized(chart.legend[ANY_NUMBER])}: {code}"
    if DASH in chart.legend:
        legend[DASH] = capitalized(chart.legend[DASH])
    return legend


def _settings_of(modifier: Modifier, remark: Remark) -> str:
    settings = [f"label = {toml_text(modifier.label)}"]
    if modifier.amount is None:
        settings.append(f"min = -9, max = 9, {modifier.effect} = 1")
    elif modifier.effect is Effect.TIMES:
        settings.append(f'times = "{modifier.amount}", scales = "{modifier.scales}"')
    else:
        settings.append(f"{modifier.effect} = {modifier.amount}")
    if modifier.is_a_count and modifier.amount is not None:
        settings.append(f"max = {_LARGEST_COUNT}")
    if modifier.cap and modifier.effect is not Effect.TIMES:
        settings.append(f"cap = {modifier.cap}")
    return ", ".join([*settings, f"help = {toml_text(remark.text)}"])


def _note_lines(notes: list[Remark]) -> list[str]:
    """Write a chart's notes, and mark the first few of its own to be shown in the working."""
    near = [note for note in notes if note.is_for_this_chart]
    near.sort(key=lambda note: not note.is_among_modifiers)
    shown = near[:_MOST_NOTES_IN_THE_WORKING]
    others = [note for note in notes if note not in shown]
    entries = [_note(note.text, shown=True, left_out=note.is_among_modifiers) for note in shown]
    if more := near[len(shown) :]:
        words = f"The aid has {counted(len(more), 'more note')} here. T lists them."
        entries.append(_note(words, shown=True, left_out=more[0].is_among_modifiers))
    in_each = max(ceil(len(others) / _MOST_SEPARATE_NOTES), 1)
    for start in range(0, len(others), in_each):
        text = " / ".join(note.text for note in others[start : start + in_each])
        entries.append(_note(text, shown=False, left_out=False))
    return [f"notes.note_{number} = {{ {entry} }}" for number, entry in enumerate(entries, start=1)]


def _note(text: str, *, shown: bool, left_out: bool) -> str:
    settings = [f"text = {toml_text(text)}"]
    if shown:
        settings.append('when = "true"')
    if left_out:
        settings.append("left_out = true")
    return ", ".join(settings)


def _column_inputs(columns: Columns) -> dict[str, str]:
    """Return the settings of each input that finds the column, by its name.

    Their defaults fall on the table, so that the chart can be played at once.
    """
    if columns.by is None:
        return {}
    if columns.by is Measure.CHOICE:
        return {"column": f"choices = {_toml_list(map(_as_a_choice, columns.heads))}"}

    maximum = _max_strength(columns.bands)

    def amount(default: int) -> str:
        return f'kind = "amount", max = {maximum}, default = {max(default, 1)}'

    first_column = ceil(columns.bands[0].low or 0)
    if columns.by is Measure.STRENGTH:
        return {"strength": amount(first_column)}
    if columns.by is Measure.DIFFERENCE:
        return {"attack": amount(first_column + 1), "defense": amount(1)}
    return {"attack": amount(first_column), "defense": amount(1)}


def _as_a_choice(head: str) -> str:
    """A command line parts its inputs at these marks, so no choice may have one."""
    return " ".join(re.sub(r" ?[,;] ?", " / ", head.replace("=", " ")).split()).rstrip(":")


def _max_strength(bands: tuple[Band, ...]) -> int:
    """Return a limit for the inputs that lies well past the last column."""
    ends = [end for band in bands for end in band.ends if end is not None]
    largest = max(abs(ceil(end)) for end in ends)
    generous = max(2 * largest, _USUAL_MAX_STRENGTH)
    return min(generous, limits.FIGURE)


def _table_settings(chart: DraftChart, input_names: Iterable[str]) -> list[str]:
    reading = chart.reading
    lines = []
    if chart.columns.by is not None:
        lines.append(f'by = "{chart.columns.by}"')
        lines.append(f"of = {_toml_list(input_names)}")
    if reading.rows_of_heads:
        lines.append('heads_by = "heads"')
    if reading.layout is not Layout.ROLLS_DOWN:
        lines.append(f'layout = "{reading.layout}"')
    if reading.otherwise:
        lines.append(f"otherwise = {toml_text(reading.otherwise)}")
    if chart.columns.reverse:
        lines.append("reverse = true")
    return lines


def _rows_of(chart: DraftChart) -> list[list[str]]:
    reading = chart.reading
    header, *body = reading.rows
    if reading.rows_of_heads:
        return [[_as_a_choice(label), *heads] for label, *heads in reading.rows_of_heads] + body
    if chart.columns.by is not Measure.CHOICE:
        return reading.rows
    if reading.layout.runs_across:
        return [header, *([_as_a_choice(label), *cells] for label, *cells in body)]
    return [[header[0], *map(_as_a_choice, header[1:])], *body]


def _grid_lines(rows: list[list[str]]) -> list[str]:
    """Write the grid as a list of rows, with its columns lined up for proofreading."""
    quoted_rows = []
    for row in rows:
        quoted_rows.append([f"{toml_text(cell)}," for cell in row])
    widths = [max(map(len, column)) for column in zip(*quoted_rows, strict=True)]

    lines = ["grid = ["]
    for row in quoted_rows:
        padded = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        cells = " ".join(padded).rstrip(" ,")
        lines.append(f"    [{cells}],")
    lines.append("]")
    return lines


def _phase_lines(phase: Phase, charts: list[DraftChart]) -> list[str]:
    """Every phase has every chart, and opens on the one that is named like it."""
    lines = ["", "[[sequence.phases]]", f"title = {toml_text(phase.title)}"]
    words = set(phase.title.casefold().split()) - {"phase", "segment", "the", "of", "and"}
    for chart in charts:
        if words & set(chart.title.casefold().split()):
            lines.append(f"opens = {toml_text(chart.id)}")
            break
    steps = [Phase(phase.title, phase.details)] if phase.details else []
    entries = [
        f"    {{ label = {toml_text(step.title)}, help = {toml_text(step.details)} }},"
        for step in (*steps, *phase.steps)
    ]
    return [*lines, "steps = [", *entries, "]"] if entries else lines


def _toml_list(texts: Iterable[str]) -> str:
    return f"[{', '.join(toml_text(text) for text in texts)}]"
