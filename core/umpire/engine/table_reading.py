"""Finding the column of a results table, and reading a roll on it.

A column is found in three steps. The strengths give a measure: 9 against 4 is a ratio of 2.25. The
measure is rounded to a head, here 2:1. Then the column is shifted. The measure, the shift and the
roll may each run off the table, and the table's `edges` say what happens then: the nearest column
or row is read, a result is automatic, or the attack is not allowed.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from msgspec import Struct

from umpire.engine.refusal import Refusal
from umpire.engine.worksheet import correction
from umpire.model.bands import last_reached
from umpire.model.steps import Step, StepKind
from umpire.model.tables import NEAREST, NOT_ALLOWED, Heads, Measure, Rounding, Side, Table
from umpire.text.numbers import Number, show

_EDGE_WORDS = {
    Side.LEFT: "Below the first column",
    Side.RIGHT: "Past the last column",
    Side.SHIFTED_LEFT: "Shifted off the left of the table",
    Side.SHIFTED_RIGHT: "Shifted off the right of the table",
    Side.TOP: "Below the lowest row",
    Side.BOTTOM: "Above the highest row",
}
_PAST_ANY_ODDS = 10**15
_LEFT_OUT = "-"
"""A row of heads has this for a column that it does not reach."""


class Column(Struct, frozen=True):
    """The column that an attack is read on, and how it was found."""

    at: int = 0
    """This is the index of the column."""
    origin: int = 0
    """This is the index of the column before any shift."""
    automatic: str = ""
    """If an edge of the table gives a result outright, this is its code."""
    notes: tuple[Step, ...] = ()
    """The notes tell of each edge that was crossed."""
    measured: str = ""
    """This says what found the column, in words: "9 to 4"."""


class Cell(NamedTuple):
    """What a roll reads on a column."""

    code: str
    place: tuple[int, int] | None = None
    """The place is the row and the column. It is None for a result that no cell gave."""
    notes: tuple[Step, ...] = ()
    """The notes tell of any edge or correction that the result rests on."""


def find_column(
    table: Table,
    heads: Heads,
    strengths: Sequence[Number | str],
    shift: int,
    nudge: int = 0,
    *,
    is_rolled: bool = False,
) -> Column:
    """Find the column for some strengths or for a choice, and shift it.

    This raises `Refusal` past an edge that allows no attack. `nudge` is for a what-if: it moves the
    column once more at the end, and stops at an edge without crossing it. Strengths that are
    rolled are never refused, since the dice have been thrown.
    """
    if table.by is None:
        return Column()

    # This has each edge that is crossed, in order, with the column that is nearest to it.
    crossed: dict[Side, int] = {}
    if isinstance(strengths[0], str):
        origin = heads.words.index(strengths[0])
        measured = ""
    else:
        numbers = [strength for strength in strengths if not isinstance(strength, str)]
        measure, measured = _measure(table, numbers, is_rolled=is_rolled)
        if table.rounding is Rounding.NEAREST_WHOLE:
            measure = _nearest_whole(table, measure)
        band = _round_to_band(table, heads, measure)
        origin = heads.start + max(band, 0)
        if band < 0:
            crossed[Side.LEFT] = origin
        elif _is_past_last_band(heads, measure):
            crossed[Side.RIGHT] = origin

    reached = table.shifted(origin, shift)
    shifted = _nearest_column(heads, reached)
    is_decided = any(table.edges[side].reads != NEAREST for side in crossed)
    if shifted != reached and not is_decided:
        side = Side.SHIFTED_LEFT if shift < 0 else Side.SHIFTED_RIGHT
        crossed[side] = shifted

    notes = []
    automatic = ""
    for side, nearest in crossed.items():
        edge = table.edges[side]
        head = heads.words[nearest]
        if edge.reads == NOT_ALLOWED:
            raise Refusal(f"{_EDGE_WORDS[side]} ({head}).", edge.source)
        if edge.reads != NEAREST:
            automatic = edge.reads
        notes.append(_edge_step(table, side, f"column {head}"))
    return Column(
        at=_nearest_column(heads, shifted + nudge),
        origin=origin,
        automatic=automatic,
        notes=tuple(notes),
        measured=measured,
    )


def column_value(table: Table, heads: Heads, column: int) -> Number | str:
    """Return a column's head as scripts get it: a number if it is just one, or else its text."""
    head = heads.words[column]
    if table.by in (Measure.STRENGTH, Measure.DIFFERENCE) and head != _LEFT_OUT:
        band = heads.bands[column - heads.start]
        if band.low is not None and band.low == band.high:
            return band.low
    return head


def read_cell(table: Table, final: Number | str, column: int) -> Cell:
    """Read a column at the row for `final`, which is a modified roll or the label of a row."""
    notes: tuple[Step, ...] = ()
    if isinstance(final, str):
        row = table.grid.labels.index(final)
    else:
        row = bisect_right(table.row_starts, final)
        if side := _edge_crossed_by_roll(table, row, final):
            notes = (_edge_step(table, side, f"row {table.grid.labels[row]}"),)
            if table.edges[side].reads != NEAREST:
                return Cell(table.edges[side].reads, place=None, notes=notes)
    if (row, column) in table.grid.corrections:
        notes += (correction(table.grid, row, column),)
    return Cell(table.grid.cells[row][column], (row, column), notes)


def _edge_crossed_by_roll(table: Table, nearest_row: int, final: Number) -> Side | None:
    band = table.rows[nearest_row]
    is_last_row = nearest_row == len(table.rows) - 1
    if is_last_row and band.high is not None and final > band.high:
        return Side.BOTTOM
    if band.low is not None and final < band.low:
        return Side.TOP
    return None


def _measure(table: Table, strengths: list[Number], *, is_rolled: bool) -> tuple[Number, str]:
    """Return the number that finds the column, and the same in words."""
    if table.by is Measure.STRENGTH:
        return strengths[0], show(strengths[0])
    attack, defense = strengths
    if table.by is Measure.DIFFERENCE:
        return attack - defense, f"{show(attack)} - {show(defense)}"
    if defense <= 0 and is_rolled:
        return _PAST_ANY_ODDS, f"{show(attack)} to {show(defense)}"
    if defense <= 0:
        defense_name = table.of[1].capitalize()
        raise Refusal(f"{defense_name} must be above 0 to give odds.", table.grid.source)
    return Fraction(attack) / defense, f"{show(attack)} to {show(defense)}"


def _nearest_whole(table: Table, measure: Number) -> Number:
    """Round to a whole number, or odds to such as 3:1 or 1:3. A half goes to the larger side."""
    half = Fraction(1, 2)
    if table.by is Measure.RATIO and 0 < measure < 1:
        return Fraction(1, floor(1 / Fraction(measure) + half))
    if measure < 0:
        return -floor(half - measure)
    return floor(measure + half)


def _round_to_band(table: Table, heads: Heads, measure: Number) -> int:
    """Return the index of the band that a measure rounds to, or -1 if it is left of them all."""
    below = last_reached(heads.bands, measure)
    above = below + 1
    if table.rounding in (Rounding.DOWN, Rounding.NEAREST_WHOLE) or above == len(heads.bands):
        return below
    if below < 0:
        # Any strength at all rounds up onto the table, but no strength does not.
        if table.rounding is Rounding.UP and measure > 0:
            return above
        return below
    if heads.bands[below].holds(measure):
        return below
    if table.rounding is Rounding.UP or _is_nearer_to_next_band(table, heads, below, measure):
        return above
    return below


def _is_nearer_to_next_band(table: Table, heads: Heads, below: int, measure: Number) -> bool:
    """Say which way a measure between two bands rounds. A half goes to the larger side."""
    lower = heads.bands[below].high
    upper = heads.bands[below + 1].low
    if lower is None or upper is None:
        return False
    is_written_as_odds = table.by is Measure.RATIO and "%" not in heads.words[heads.start]
    if is_written_as_odds and lower > 0 and upper <= 1:
        # Players divide the larger strength by the smaller, and round that. So 2 against 5 is
        # 1:2.5, which is halfway from 1:2 to 1:3, and goes to the defender.
        halfway = (1 / Fraction(lower) + 1 / Fraction(upper)) / 2
        return 1 / Fraction(measure) < halfway
    return measure >= Fraction(lower + upper, 2)


def _is_past_last_band(heads: Heads, measure: Number) -> bool:
    """Say whether a measure is off the right edge. If the last head is 6:1, that takes 7:1."""
    highest = heads.bands[-1].high
    return highest is not None and measure >= floor(highest) + 1


def _nearest_column(heads: Heads, column: int) -> int:
    return min(max(column, 0), len(heads.words) - 1)


def _edge_step(table: Table, side: Side, nearest: str) -> Step:
    """Return a note that an edge was crossed. `nearest` names the row or column at that edge."""
    edge = table.edges[side]
    effect = f"reads {nearest}" if edge.reads == NEAREST else f"the result is {edge.reads}"
    return Step(side.value, StepKind.NOTE, f"{_EDGE_WORDS[side]}: {effect}", edge.source)
