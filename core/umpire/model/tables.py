"""Grids as they are printed, and the results table that dice are read on.

A `Grid` is only text. Here its corner is `Die`, its heads are the odds, and its labels the rolls:

    Die   1:1   2:1   3:1
    1-3   AR    -     DR
    4-6   -     DR    DE

A `Table` is a grid together with what it means: the numbers that each head and label stands for,
and what happens past its edges. A `Lookup` is a grid of figures that inputs pick from.
"""

from bisect import bisect_right
from collections.abc import Hashable, Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from umpire.model.bands import Band
from umpire.model.source import Source
from umpire.text.numbers import Number

NEAREST = "nearest"
"""An edge that reads this uses the nearest row or column."""
NOT_ALLOWED = "not-allowed"
"""This is the outcome of an action that the rules forbid."""
NO_EFFECT = "none"
"""This is the outcome in a cell that is printed as a dash."""


class Measure(StrEnum):
    """What finds a table's column."""

    STRENGTH = "strength"
    RATIO = "ratio"
    DIFFERENCE = "difference"
    CHOICE = "choice"


class Rounding(StrEnum):
    """Which column is used for a measure that falls between two."""

    DOWN = "down"
    UP = "up"
    NEAREST = "nearest"
    NEAREST_WHOLE = "nearest-whole"
    """The measure is first rounded, as 7 to 2 is to 4:1, and is then read down to a column."""


class Side(StrEnum):
    """A way to run off a table. The top is the side of the lowest rolls."""

    LEFT = "left"
    RIGHT = "right"
    SHIFTED_LEFT = "shifted_left"
    SHIFTED_RIGHT = "shifted_right"
    TOP = "top"
    BOTTOM = "bottom"


class Grid(Struct, frozen=True):
    title: str
    corner: str
    """The corner is the text above the labels."""
    heads: tuple[str, ...]
    """Each column has a head."""
    labels: tuple[str, ...]
    """Each row has a label."""
    cells: tuple[tuple[str, ...], ...]
    """The cells are indexed by row, and then by column."""
    source: Source
    corrections: Mapping[tuple[int, int], Source] = {}
    """Each corrected cell has its own source here, under its row and column."""


class Lookup(Struct, frozen=True):
    """A grid of figures, in which inputs may pick the row and the column."""

    grid: Grid
    of: str = ""
    """This names the input that picks the row, if one does."""
    across: str = ""
    """This names the input that picks the column, if one does."""
    rows: Mapping[Hashable, int] = {}
    """This gives the row for each value of the input `of`."""
    columns: Mapping[Hashable, int] = {}
    """This gives the column for each value of the input `across`."""
    figures: Mapping[str, Number] = {}
    """This gives the number that a cell counts as if it is a dash or a letter."""


class Edge(Struct, frozen=True):
    """What happens past one edge of a table."""

    reads: str
    """This is `NEAREST`, `NOT_ALLOWED`, or the code of a result that is then automatic."""
    source: Source


class Heads(Struct, frozen=True):
    """One row of column heads. It may leave out columns at either end."""

    words: tuple[str, ...]
    """Every column has its head here as it is printed, with "-" if it is left out."""
    bands: tuple[Band, ...]
    """Each column that is not left out has its numbers here. Heads that are choices have none."""
    start: int = 0
    """The first band belongs to this column."""


class Table(Struct, frozen=True):
    """A chart's results table."""

    grid: Grid
    by: Measure | None
    """This finds the column. It is None for a table that has only one."""
    of: tuple[str, ...]
    """These name what is measured: one strength or choice, or an attack and a defense."""
    heads: Mapping[str, Heads]
    """Each choice of `heads_by` has a row of heads. Without that, the only row is under ""."""
    rows: tuple[Band, ...]
    """Each row has its rolls here. There are none where a choice picks the row by its label."""
    edges: Mapping[Side, Edge]
    heads_by: str = ""
    """This names a choice, such as the terrain, that picks one of several rows of heads."""
    rounding: Rounding = Rounding.DOWN
    row_starts: tuple[Number, ...] = ()
    """Each row but the first has its lowest roll here, so that a roll's row is quick to find."""
    standard_columns: tuple[int, ...] = ()
    """If a shift counts only some of the columns, these are they."""

    def shifted(self, column: int, by: int) -> int:
        """Return the column that a shift leads to, which may be off either end of the table."""
        standard = self.standard_columns
        if not standard or not by:
            return column + by
        place = bisect_right(standard, column) - 1 + by
        if place < 0:
            return -1
        return standard[place] if place < len(standard) else len(self.grid.heads)

    @property
    def as_printed(self) -> Grid:
        """Return the grid for showing whole, with any rows of heads set above the results."""
        grid = self.grid
        if not self.heads_by:
            return grid
        rows_of_heads = tuple(heads.words for heads in self.heads.values())
        corrections = {}
        for (row, column), source in grid.corrections.items():
            corrections[row + len(rows_of_heads), column] = source
        return replace(
            grid,
            labels=tuple(self.heads) + grid.labels,
            cells=rows_of_heads + grid.cells,
            corrections=corrections,
        )

    @property
    def columns(self) -> tuple[Band, ...]:
        """Return the numbers that each column stands for, by the first row of heads."""
        first_heads = next(iter(self.heads.values()))
        return first_heads.bands
