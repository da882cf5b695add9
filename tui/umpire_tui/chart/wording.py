"""Putting a game file's shorthand into words."""

import re
from functools import lru_cache

from msgspec.structs import replace

from umpire.model.chart import Chart
from umpire.model.tables import NO_EFFECT, Grid

_Texts = tuple[str, ...]

_ID = re.compile(r"[a-z]+(?:[-_][a-z0-9]+)+")
_HYPHEN_IN_AN_ID = re.compile(r"(?<=[a-z])-(?=[a-z])")
_BOUND = re.compile(r"([<>])= ?(-?\d+)")


def as_words(name: str) -> str:
    """Write a name that has no label: `air_burst` is "air burst". A range such as 1-3 stays."""
    return _HYPHEN_IN_AN_ID.sub(" ", name).replace("_", " ").strip()


def without_id(text: str) -> str:
    """Turn an id such as `next-turn` into words. Any other text stays as it is."""
    return as_words(text) if _ID.fullmatch(text) else text


def with_labels(grid: Grid, chart: Chart) -> Grid:
    """Word a grid as the form and the odds do, where its file has a choice's or a result's id."""
    return replace(
        grid,
        labels=_with_choices_labelled(grid.labels, grid.title, chart),
        heads=_with_choices_labelled(grid.heads, grid.title, chart),
        cells=_with_results_labelled(grid.cells, chart),
    )


@lru_cache(maxsize=32)  # Every key asks again for the grids that are in sight.
def _with_choices_labelled(texts: _Texts, grid_title: str, chart: Chart) -> _Texts:
    labels: dict[str, str] = {}
    for field in chart.inputs.values():
        labels.update(field.choices)
    for lookup in chart.lookups.values():  # The input that picks a grid's row has the last word.
        if lookup.grid.title == grid_title and lookup.of in chart.inputs:
            labels.update(chart.inputs[lookup.of].choices)
    return _reworded(texts, labels)


@lru_cache(maxsize=16)
def _with_results_labelled(cells: tuple[_Texts, ...], chart: Chart) -> tuple[_Texts, ...]:
    results = result_labels(chart)
    results.pop(NO_EFFECT, None)  # A table shows it as a dash.
    return tuple(_reworded(row, results) for row in cells)


def result_labels(chart: Chart) -> dict[str, str]:
    """Return words for the results whose codes are ids. A code such as 2MC is the game's own."""
    return {code: entry.short for code, entry in chart.outcomes.items() if code.islower()}


def _reworded(texts: _Texts, words: dict[str, str]) -> _Texts:
    return tuple(words.get(text, text) if text.islower() else text for text in texts)


def bounds_in_words(text: str) -> str:
    """Write `<=4` as "4 or less", and `>=9` as "9 or more"."""

    def in_words(bound: re.Match[str]) -> str:
        direction = "less" if bound[1] == "<" else "more"
        return f"{bound[2]} or {direction}"

    return _BOUND.sub(in_words, text)
