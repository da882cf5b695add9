"""Putting an aid together: its charts, and what each other line has to do with them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from umpire.errors import GameFileError
from umpire.gamefile import limits
from umpire.gamefile.grids.spreadsheet import CONVERTED, converted_to, is_spoilt
from umpire.gamefile.importing.dice_fit import named_and_fitting
from umpire.gamefile.importing.dice_words import (
    alters_the_dice,
    dice_named_in,
    only_names_dice,
    without_dice,
)
from umpire.gamefile.importing.drafts import DraftChart, Remark
from umpire.gamefile.importing.finding import FoundTable, find_tables
from umpire.gamefile.importing.ids import id_from
from umpire.gamefile.importing.legend_lines import meanings_in
from umpire.gamefile.importing.lines import Line
from umpire.gamefile.importing.modifier_headings import has_an_unsigned_number
from umpire.gamefile.importing.phases import Phase, read_phases
from umpire.gamefile.importing.placing import placings_of, remarks_of, text_of
from umpire.gamefile.importing.sections import Section, sections_of
from umpire.text.wording import listed, quoted

_NUMBER_OF_A_RULE = re.compile(r"[(\[][0-9][0-9a-z., ]*[)\]]|^[A-Z]?[0-9]*\.[0-9.]* +|^[0-9]+ +")
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad) ?[0-9]*", re.IGNORECASE)
_NAMES_A_TABLE = re.compile(r"\b(table|chart)\b", re.IGNORECASE)
_ABOUT_THE_COLUMNS = re.compile(r"odds|ratio|factors|strength|differen|\bdi(c?)e\b", re.IGNORECASE)
_MOST_WORDS_IN_A_CAPTION = 3
_AS_TEXT = "Format the cell as text, and type it again."


@dataclass
class Aid:
    charts: list[DraftChart] = field(default_factory=list)
    phases: list[Phase] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Each table that could not be read, and so is kept as notes, has its first problem here."""


def read_aid(lines: Sequence[Line], more_dice: set[str]) -> Aid:
    """Read an aid, or raise `GameFileError`. `more_dice` are tried beside the usual ones."""
    _refuse_too_much(lines)
    _refuse_spoilt_cells(lines)
    named = dice_named_in(" ".join(line.words for line in lines))
    under_sequences = _numbered_phase_lines(lines)
    tables = find_tables([line for line in lines if line not in under_sequences], named | more_dice)
    _refuse_unreadable_tables(tables)
    return _Assembly(lines, tables).finished()


def _numbered_phase_lines(lines: Sequence[Line]) -> set[Line]:
    """Find the numbered phases of a sequence of play, which could be taken for rolls."""
    phases = set()
    is_under_it = False
    for line in lines:
        is_numbered = bool(re.match(r"[0-9]{1,2}[ ,|\t]+[^\W\d]{3}", line.words))
        is_a_header = line.starts_a_table and not is_numbered
        if is_under_it and (is_numbered or is_a_header):
            phases.add(line)
        else:
            is_under_it = not line.cells and Section(line).is_the_sequence
    return phases


def _refuse_too_much(lines: Sequence[Line]) -> None:
    if not lines:
        raise GameFileError(["There is nothing in it. Give a file that has the game's tables."])
    if (
        len(lines) > limits.GRID_LINES
        or sum(len(each.text) for each in lines) > limits.AID_CHARACTERS
    ):
        raise GameFileError([f"{lines[-1].origin}: {limits.AID_IS_TOO_LONG}"])


def _refuse_spoilt_cells(lines: Sequence[Line]) -> None:
    problems = []
    for line in lines:
        for cell in line.cells or re.split(r"[\t|;]|\s", line.text):
            if is_spoilt(cell.strip()):
                cause = f"A spreadsheet has made {quoted(cell)} of what was typed."
                problems.append(f"{line.place}: {cause} {_AS_TEXT}")
    if problems:
        raise GameFileError(problems[: limits.PROBLEMS])


def _refuse_unreadable_tables(tables: list[FoundTable]) -> None:
    """Raise for a table that cannot be read, unless there are others and it is not spoilt."""
    has_a_chart = any(table.readings for table in tables)
    problems = [problem for table in tables for problem in table.problems]
    problems = [problem for problem in problems if not has_a_chart or CONVERTED in problem]
    for table in tables:
        codes = table.readings[0].codes if table.readings else []
        for code in filter(converted_to, codes):
            cause = f"The result {quoted(code)} looks like a {converted_to(code)}."
            line = next((each for each in table.lines if code in each.words), table.lines[0])
            problems.append(f"{line.place}: {cause} {_AS_TEXT}")
    if problems:
        raise GameFileError(problems[: limits.PROBLEMS])


class _PlacedSection(Struct, frozen=True):
    section: Section
    chart: DraftChart | None
    """This is the chart that it follows, or leads up to."""
    is_near: bool
    """Whether it stands by that chart's table, with nothing about another subject between."""


class _Assembly:
    """Goes through the aid from top to bottom, giving each section to a chart."""

    def __init__(self, lines: Sequence[Line], tables: list[FoundTable]) -> None:
        self._lines = lines
        self._tables = [table for table in tables if table.readings]
        self._aid = Aid(unread=[table.problems[0] for table in tables if table.problems])
        self._in_unread_tables = {line for each in tables if each.problems for line in each.lines}
        self._sections: list[_PlacedSection] = []

    def finished(self) -> Aid:
        if not self._tables:
            fix = "It needs a row of column heads, and a row for each roll below that."
            raise GameFileError([f"{self._lines[0].origin}: No table to roll on was found. {fix}"])
        if len(self._tables) > limits.CHARTS:
            raise GameFileError([f"{self._lines[0].origin}: It has over {limits.CHARTS} tables."])
        self._gather_sections()
        for chart in self._aid.charts:
            self._find_its_dice(chart)
            chart.settle()
        self._give_ids()
        for placed in self._sections:
            self._share_out(placed)
        return self._aid

    # Which sections go with which chart

    def _gather_sections(self) -> None:
        place_of = {line: place for place, line in enumerate(self._lines)}
        in_tables = {line for table in self._tables for line in table.lines}
        start = 0
        last: DraftChart | None = None
        for table in self._tables:
            top = max(place_of[table.lines[0]], start)
            end = max(place_of[table.lines[-1]] + 1, start)
            between = [line for line in self._lines[start:top] if line not in in_tables]
            within = [line for line in self._lines[top:end] if line not in in_tables]
            sections = sections_of(between, ends_at_a_table=True)
            earlier, own = _split_off_lead_in(sections, table, is_first=last is None)
            self._add_what_follows(last, earlier)
            last = self._add_chart(table, [*own, Section(None, within)])
            start = end
        self._add_what_follows(last, sections_of(self._lines[start:], ends_at_a_table=False))

    def _add_chart(self, table: FoundTable, own: list[Section]) -> DraftChart:
        title = own[0].title or _title_among(table.captions)
        corner = table.readings[0].rows[0][0]
        subtitles = [section.title for section in own[1:] if section.heading]
        over_the_table = [title, *subtitles, " ".join(table.captions), corner]
        chart = DraftChart(_bare_title(title), table.lines[0].place, table.readings, table.captions)
        _refuse_altered_dice(chart.place, over_the_table)
        chart.subtitles = subtitles
        chart.named_dice = dice_named_in(" ".join([title, *table.captions])) | dice_named_in(corner)
        chart.named_dice = chart.named_dice or dice_named_in(" ".join(subtitles))
        chart.remarks = [
            Remark(chart.place, text, is_for_this_chart=True) for text in table.remarks
        ]
        self._aid.charts.append(chart)
        own[0] = Section(None, own[0].lines)
        for section in [*own, *sections_of(table.beside, ends_at_a_table=False)]:
            self._sections.append(_PlacedSection(section, chart, is_near=True))
        return chart

    def _add_what_follows(self, chart: DraftChart | None, sections: list[Section]) -> None:
        """Give a chart what follows its table, up to the first heading about something else."""
        is_near = chart is not None
        for section in sections:
            first = section.heading or next(iter(section.lines), None)
            is_elsewhere = chart and first and not chart.place.startswith(f"{first.origin},")
            has_another_subject = section.heading and not section.belongs_to_a_table
            has_another_table = not self._in_unread_tables.isdisjoint(section.lines)
            if has_another_subject or has_another_table or is_elsewhere:
                is_near = False
            self._sections.append(_PlacedSection(section, chart, is_near))

    def _find_its_dice(self, chart: DraftChart) -> None:
        """Find the dice that the aid names for a chart. A sentence may be about another roll."""
        near = [each.section for each in self._sections if each.chart is chart and each.is_near]
        sentences = [line.words for section in near for line in section.lines]
        for sentence in filter(only_names_dice, sentences):
            chart.named_dice |= dice_named_in(sentence)
        if not chart.named_dice:
            about_rolling = [each for each in sentences if re.search(r"\b(roll|throw)", each, re.I)]
            mentioned = dice_named_in(" ".join(about_rolling))
            chart.named_dice = {dice for dice in mentioned if _is_likely(dice, chart)}
        elif not any(named_and_fitting(chart.named_dice, each.fits) for each in chart.readings):
            dice = listed(sorted(chart.named_dice))
            fix = "Mend the one that is wrong."
            raise GameFileError(
                [f"{chart.place}: It is for {dice}, but some rolls have no row. {fix}"]
            )

    def _give_ids(self) -> None:
        charts = self._aid.charts
        if len(charts) == 1:
            charts[0].id = "combat" if charts[0].columns.bands else "table"
            return
        taken: set[str] = set()
        has_several_files = len({line.file for line in self._lines}) > 1
        for chart, table in zip(charts, self._tables, strict=True):
            if not chart.title and has_several_files:
                chart.title = Path(table.lines[0].file).stem
            chart.id = id_from(chart.title, taken, otherwise="table", between="-")

    # What each line is

    def _share_out(self, placed: _PlacedSection) -> None:
        section = placed.section
        lines = section.lines
        if section.is_the_sequence and not self._aid.phases:
            self._aid.phases, lines = read_phases(lines)
        placings = placings_of(
            section,
            placed.chart,
            self._aid.charts,
            is_near=placed.is_near,
            has_unread_tables=bool(self._in_unread_tables),
        )
        others = []
        for line in lines:
            if placings[0].is_sure and only_names_dice(line.words):
                continue
            if not self._add_to_legends(line, section, placings[0].chart):
                others.append(line)
        for placing in placings:
            placing.chart.remarks += remarks_of(section, others, placing, self._in_unread_tables)

    def _add_to_legends(self, line: Line, section: Section, nearest: DraftChart) -> bool:
        """Give a line's meanings to the nearest chart, and to any other that has none.

        Returns whether any chart took one.
        """
        # Among modifiers, "1 | Rain" does not say what a result of 1 means.
        is_a_modifier = section.is_of_modifiers and has_an_unsigned_number(text_of(line))
        if is_a_modifier or line in self._in_unread_tables:
            return False
        codes = {code for chart in self._aid.charts for code in chart.reading.codes}
        is_used = False
        for code, words in meanings_in(line, codes).items():
            for chart in self._aid.charts:
                if _takes_a_meaning(chart, code, is_nearest=chart is nearest):
                    chart.legend[code] = words
                    is_used = True
            if _takes_a_meaning(nearest, code, is_nearest=True):
                nearest.own_codes.add(code)
        return is_used


def _takes_a_meaning(chart: DraftChart, code: str, *, is_nearest: bool) -> bool:
    if code[0].isalnum() and code not in chart.reading.codes:
        return False
    if is_nearest:
        return code not in chart.own_codes
    # Numbers and dashes mean something else on each table.
    return code[0].isalpha() and code not in chart.legend


def _title_among(captions: list[str]) -> str:
    """Find the title of a table that stands beside another, and so has no line to itself."""
    is_a_title = len(captions) == 1 and dice_named_in(captions[0])
    return captions[0] if is_a_title and not only_names_dice(captions[0]) else ""


def _refuse_altered_dice(place: str, texts: list[str]) -> None:
    for text in filter(alters_the_dice, texts):
        cause = f"An aid's dice can only be added up, and {quoted(text)} asks for more."
        fix = (
            "Name plain dice, such as 2d6, with any number to add as a modifier. "
            "For other rolls, edit the game file afterwards."
        )
        raise GameFileError([f"{place}: {cause} {fix}"])


def _split_off_lead_in(
    sections: list[Section], table: FoundTable, *, is_first: bool
) -> tuple[list[Section], list[Section]]:
    """Part the earlier sections from those that lead up to a table, which begin with its title."""
    origin = table.lines[0].origin
    titled = [
        place
        for place, section in enumerate(sections)
        if section.heading
        and section.heading.origin == origin
        and not (section.belongs_to_a_table or section.is_the_sequence)
        and not _UNNAMED_SHEET.fullmatch(section.title)
    ]
    if not titled:
        if not is_first or any(section.is_the_sequence for section in sections):
            return sections, []
        return [], [Section(None), *sections]
    start = titled[-1]
    # Between a title and its table there may be a caption, such as "Odds", that looks like another.
    while start - 1 in titled and _is_a_caption(sections[start], sections[start - 1]):
        start -= 1
    own = sections[start:]
    if any(section.is_the_sequence for section in own):
        return sections, []
    return sections[:start], own


def _is_a_caption(section: Section, above: Section) -> bool:
    assert section.heading is not None
    if section.heading.heading_level or section.lines:
        return False
    is_short = len(section.title.split()) <= _MOST_WORDS_IN_A_CAPTION
    is_about_the_columns = is_short and _ABOUT_THE_COLUMNS.search(section.title)
    is_a_title = _NAMES_A_TABLE.search(above.title) or dice_named_in(above.title)
    is_under_a_title = is_a_title and not above.lines
    may_be_a_title = _NAMES_A_TABLE.search(section.title)
    leads_in = section.heading.words.endswith(":")
    return not may_be_a_title and bool(is_about_the_columns or is_under_a_title or leads_in)


def _bare_title(title: str) -> str:
    bare = without_dice(title)
    if dice_named_in(bare):  # "(1d6 per unit)" would be taken for the number of a rule.
        return bare
    return " ".join(_NUMBER_OF_A_RULE.sub(" ", bare).split()).strip("-–—:, ")


def _is_likely(dice: str, chart: DraftChart) -> bool:
    """Say whether dice that a sentence names fit a table about as well as any do."""
    for reading in chart.readings:
        for fitting in named_and_fitting([dice], reading.fits):
            if reading.fits[fitting] <= reading.best_fit + 1:
                return True
    return False
