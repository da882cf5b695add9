"""Grids as printed, and the results table that dice are read on."""

from collections.abc import Mapping
from typing import NamedTuple

from umpire.model.bands import Band
from umpire.model.source import Source

NEAREST = "nearest"
NOT_ALLOWED = "not-allowed"


class Grid(NamedTuple):
    title: str
    corner: str
    heads: tuple[str, ...]
    labels: tuple[str, ...]
    """The head of each row."""
    cells: tuple[tuple[str, ...], ...]
    source: Source
    corrections: Mapping[tuple[int, int], Source] = {}
    """Where each corrected cell, by row and column, comes from."""


class Lookup(NamedTuple):
    """A grid of figures. If `of` names a choice, that choice picks the row."""

    grid: Grid
    of: str = ""


class Edge(NamedTuple):
    """What happens past one edge of a table."""

    reads: str
    """`NEAREST`, `NOT_ALLOWED`, or a result."""
    source: Source


class Table(NamedTuple):
    grid: Grid
    by: str
    """`strength`, `ratio`, `difference` or `choice`; empty if there is no column to find."""
    of: tuple[str, ...]
    columns: tuple[Band, ...]
    rows: tuple[Band, ...]
    edges: Mapping[str, Edge]
    """`left`, `right`, `shifted_left`, `shifted_right`, `top` and `bottom`."""
