"""Picking the tables out of an aid's lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from umpire.gamefile.grids import shapes
from umpire.gamefile.grids.splitting import Row, split_at_spaces, split_at_wide_gaps
from umpire.gamefile.grids.spreadsheet import clean_cell
from umpire.gamefile.importing import runs
from umpire.gamefile.importing.dice_fit import Fit
from umpire.gamefile.importing.dice_words import dice_named_in, mentions_a_roll
from umpire.gamefile.importing.lines import Line, row_line
from umpire.gamefile.importing.readings import Reading, are_mostly_figures, problems_of, readings_of
from umpire.gamefile.importing.runs import SplitLine
from umpire.gamefile.importing.trimming import Trimmed, column_numbers, trimmed
from umpire.model.bands import read_band, read_ratio

_LINES_TO_LOOK_BACK = 12
_NAMES_A_TIME = re.compile(r"(game[- ])?(turn|round|year|month|week|day|hour)s?\b", re.IGNORECASE)
_MENTIONS_A_RESULT = re.compile(r"result|effect|event|outcome", re.IGNORECASE)


@dataclass(eq=False)
class FoundTable:
    lines: list[Line]
    """These are the lines that it takes up, with any that are only captions over it."""
    captions: list[str]
    remarks: list[str]
    """These say what was left out of the table, or read otherwise than it is written."""
    readings: list[Reading]
    problems: list[str] = field(default_factory=list)
    """If it has no reading, these say why."""
    beside: list[Line] = field(default_factory=list)
    """These lines are made of the cells that stand beside it on a sheet."""


def find_tables(lines: Sequence[Line], named_dice: set[str]) -> list[FoundTable]:
    """List the tables to roll on, and those that seem to be such and cannot be read, in order."""
    tables = _tables_among(lines, _Finder(lines, named_dice, takes_any_table=False))
    if any(table.readings for table in tables):
        return tables
    # A player would hardly give a file whose only table is not one to roll on.
    return _tables_among(lines, _Finder(lines, named_dice, takes_any_table=True))


def _tables_among(lines: Sequence[Line], finder: "_Finder") -> list[FoundTable]:
    for splitter in runs.SPLITTERS:
        for _, stretch in groupby(lines, key=finder.is_taken):
            free = [line for line in stretch if not finder.is_taken(line)]
            for run in runs.runs_in(free, splitter):
                finder.try_run(run, splitter)
    return finder.tables_in_order()


class _Finder:
    def __init__(
        self, lines: Sequence[Line], named_dice: set[str], *, takes_any_table: bool
    ) -> None:
        self._takes_any_table = takes_any_table
        self._lines = lines
        self._place_of = {line: place for place, line in enumerate(lines)}
        self._named_dice = named_dice
        self._taken: set[Line] = set()
        self._read: list[FoundTable] = []
        self._unread: list[FoundTable] = []

    def is_taken(self, line: Line) -> bool:
        return line in self._taken

    def tables_in_order(self) -> list[FoundTable]:
        """List the tables, leaving out any unread run that was read when parted in another way."""
        tables = list(self._read)
        taken = set(self._taken)
        for table in self._unread:
            if taken.isdisjoint(table.lines):
                tables.append(table)
                taken.update(table.lines)
        return sorted(tables, key=lambda table: self._place_of[table.lines[-1]])

    def try_run(self, run: list[SplitLine], splitter: runs.Splitter) -> None:
        """Keep what a run holds: one table, or several that stand side by side."""
        if _is_no_table(run, splitter):
            return
        parts = _side_by_side(run)
        tables = [self._table_of(part) for part in parts] if len(parts) > 1 else []
        if sum(bool(table.readings) for table in tables) < 2:
            whole = self._best_table_of(run, splitter)
            if _is_better_read_whole(whole, tables):
                self._keep(whole)
                return
        self._keep_side_by_side(tables, parts)
        self._taken.update(split.line for split in run)

    def _keep_side_by_side(self, tables: list[FoundTable], parts: list[list[SplitLine]]) -> None:
        """Keep each table. A part that is none goes with the table to its left, or the first."""
        nearest = next(table for table in tables if table.readings)
        for table, part in zip(tables, parts, strict=True):
            self._keep(table)
            if table.readings:
                nearest = table
            elif not table.problems:
                nearest.beside += [_as_a_line(split) for split in part]

    def _keep(self, table: FoundTable) -> None:
        if table.readings:
            self._read.append(table)
            self._taken.update(table.lines)
        elif table.problems:
            self._unread.append(table)

    def _best_table_of(self, run: list[SplitLine], splitter: runs.Splitter) -> FoundTable:
        ways = list(self._ways_to_part(run)) if splitter is runs.at_spaces else [run]
        tables = []
        for way in ways:
            tables.append(self._table_of(way))
            if tables[-1].readings:
                return tables[-1]
        return tables[0]

    def _ways_to_part(self, run: list[SplitLine]) -> Iterator[list[SplitLine]]:
        """Yield each way to part a run at its spaces, the likeliest first."""
        # Heads that are words look like prose, so the run will have begun under them.
        above = self._free_lines_above(run[0].line)[-1:] if run[0].is_for_a_roll else []
        headers = [
            _parted(line, split_at_spaces(line.words)) for line in above if not line.list_depth
        ]
        is_one_column = _is_one_column(run)
        if headers and headers[0].width == run[-1].width and not is_one_column:
            yield [*headers, *run]
        yield run
        at_gaps = [_parted(each.line, split_at_wide_gaps(each.line.text)) for each in run]
        if all(split.width > 1 for split in at_gaps):
            yield at_gaps
        if is_one_column:
            yield [_parted(each.line, [each.label, " ".join(each.filled[1:])]) for each in run]

    def _table_of(self, run: list[SplitLine]) -> FoundTable:
        table = trimmed(run, self._heads_above(run))
        named = self._named_dice | dice_named_in(" ".join([*table.captions, *table.rows[0].cells]))
        readings = readings_of(table.rows, table.rows_of_heads, named)
        readings = [reading for reading in readings if self._is_believable(reading, table)]
        found = FoundTable(table.lines, table.captions, table.remarks, readings)
        is_rolled_on = any(_is_surely_rolled_on(each, table) for each in readings)
        is_in_doubt = not (is_rolled_on or self._takes_any_table) or self._is_a_track(table)
        if readings and is_in_doubt:
            found.readings = []
            fix = "If it is, put the word Die at the head of its rolls."
            found.problems = [f"{run[0].line.place}: Nothing says that it is rolled on. {fix}"]
        elif not readings and _seems_to_be_rolled_on(table):
            found.problems = problems_of(run[0].line.origin, table.rows, table.rows_of_heads)
        return found

    def _is_a_track(self, table: Trimmed) -> bool:
        """Say whether a table's numbers count turns, which may run from 1 to 6 as a die does."""
        corner = table.written_heads[:1] or self._words_above(table)[-1:]
        return any(map(_NAMES_A_TIME.match, corner)) and not self._mentions_a_roll(table)

    def _words_above(self, table: Trimmed) -> list[str]:
        return [line.words for line in self._free_lines_above(table.lines[0])[-2:]]

    def _mentions_a_roll(self, table: Trimmed) -> bool:
        words = [*self._words_above(table), *table.captions, *table.written_heads]
        return mentions_a_roll(" ".join(words))

    def _is_believable(self, reading: Reading, table: Trimmed) -> bool:
        """Say whether a reading is more than a list of costs or of steps that happens to fit."""
        if _heads_are_a_row(table.rows) and not reading.layout.runs_across:
            return False
        mentions_dice = self._mentions_a_roll(table)
        if reading.layout.has_rolls_in_cells:
            has_ranges = any(_is_a_range(cell) for row in reading.rows[1:] for cell in row[1:])
            return has_ranges and (mentions_dice or not reading.otherwise)
        if table.written_heads:
            return True
        has_a_range = any(_is_a_range(row.label) for row in table.rows)
        return mentions_dice or has_a_range or not self._words_above(table)

    def _heads_above(self, run: list[SplitLine]) -> list[SplitLine]:
        """Find rows of heads that are set apart, over a table whose columns are only numbered."""
        numbers = column_numbers(run[0].width)
        if run[0].filled[1:] != numbers:
            return []
        rows_of_heads = []
        for line in self._free_lines_above(run[0].line):
            row = Row(line.number, list(line.cells))
            if len(row.values) == len(numbers) and are_mostly_figures(row.values):
                rows_of_heads.append(SplitLine(line, row))
        others = [split for split in rows_of_heads if split.row.values != numbers]
        return others if len(others) > 1 else []

    def _free_lines_above(self, line: Line) -> list[Line]:
        free: list[Line] = []
        place = self._place_of[line]
        for above in reversed(self._lines[max(place - _LINES_TO_LOOK_BACK, 0) : place]):
            if above in self._taken or above.origin != line.origin:
                break
            free.insert(0, above)
        return free


def _is_no_table(run: list[SplitLine], splitter: runs.Splitter) -> bool:
    is_a_lone_line = len(run) < 2 and not run[0].is_for_a_roll
    has_a_range = any(_is_a_range(each.label) for each in run)
    is_a_legend_of_numbers = splitter is runs.as_roll_and_result and not has_a_range
    return is_a_lone_line or is_a_legend_of_numbers or runs.is_a_list_of_modifiers(run)


def _is_better_read_whole(whole: FoundTable, parts: list[FoundTable]) -> bool:
    if not any(part.readings for part in parts):
        return True
    # Read whole, odds and a list of modifiers beside them would make a choice of columns.
    has_a_better_part = any(map(_has_figures, parts)) and not _has_figures(whole)
    return bool(whole.readings) and not has_a_better_part


def _has_figures(table: FoundTable) -> bool:
    return any(reading.columns[0].bands for reading in table.readings)


def _parted(line: Line, cells: list[str]) -> SplitLine:
    return SplitLine(
        line, Row(line.number, [clean_cell(cell) for cell in cells], split_at_spaces=True)
    )


def _as_a_line(split: SplitLine) -> Line:
    return row_line(split.line.origin, split.line.number, split.filled)


def _is_a_range(cell: str) -> bool:
    band = read_band(cell)
    return band is not None and band.low != band.high


def _is_one_column(run: list[SplitLine]) -> bool:
    """Say whether the words after each roll are one result."""
    first, *others = run
    if not first.is_for_a_roll:
        return first.width == 2 or bool(_MENTIONS_A_RESULT.search(first.line.words))
    has_words = [split for split in others if runs.is_prose(split.line.words)]
    return (len({split.width for split in run}) > 1 and bool(has_words)) or first.width == 2


def _heads_are_a_row(rows: list[Row]) -> bool:
    """Say whether the first row is for the roll before the second's, so that it has no heads."""
    corner = read_band(rows[0].label)
    first = read_band(rows[1].label)
    if corner is None or first is None or len(rows[0].cells) != len(rows[1].cells):
        return False
    return corner.high is not None and first.low == corner.high + 1


def _is_surely_rolled_on(reading: Reading, table: Trimmed) -> bool:
    """Say whether the numbers along a table's edge are rolls, and not points or odds."""
    corner = reading.rows[0][0]
    if mentions_a_roll(" ".join([corner, *table.captions])):
        return True
    has_columns = reading.columns[0].by is not None
    if reading.best_fit is Fit.EXACT and (has_columns or not corner):
        return True
    has_odds_for_results = all(map(read_ratio, reading.codes))
    return has_columns and not has_odds_for_results and reading.best_fit is not Fit.FAR_FETCHED


def _seems_to_be_rolled_on(table: Trimmed) -> bool:
    header, *body = table.rows
    labelled_with_rolls = [row for row in body if shapes.is_roll(row.label)]
    has_rolls_down = len(labelled_with_rolls) * 2 > len(body)
    if mentions_a_roll(" ".join(table.written_heads[:1])):
        return bool(body) and (has_rolls_down or are_mostly_figures(header.values))
    is_a_list_of_modifiers = len(header.cells) == 2 and any(row.label[:1] == "+" for row in body)
    return has_rolls_down and len(body) > 1 and not is_a_list_of_modifiers


def _side_by_side(run: list[SplitLine]) -> list[list[SplitLine]]:
    """Cut a run at each column that is empty from top to bottom."""
    width = max(len(split.row.cells) for split in run)
    used = {column for split in run for column, cell in enumerate(split.row.cells) if cell}
    parts = []
    for is_used, group in groupby(range(width), key=used.__contains__):
        columns = list(group)
        if is_used:
            cut = [split.row.cells[columns[0] : columns[-1] + 1] for split in run]
            pairs = zip(run, cut, strict=True)
            parts.append(
                [
                    SplitLine(each.line, each.row.with_cells(cells))
                    for each, cells in pairs
                    if any(cells)
                ]
            )
    return parts
