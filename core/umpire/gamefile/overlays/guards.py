"""What an overlay may not change, because a built-in game's Python counts on it."""

from typing import Any

from umpire.gamefile.overlays.marking import PROCEDURE_KEYS
from umpire.gamefile.overlays.raw_game import RawGame
from umpire.gamefile.reading.node import Node, RawTable

_INPUT_SHAPE = ("from", "kind", "choices", "min", "max", "optional", "only", "skip", "grammar")
_FREE_TO_CHANGE = {"caps", "values"}
_FIXED_BY_PYTHON = {"other", "tally", "awaits_table", "rulings", *PROCEDURE_KEYS} - _FREE_TO_CHANGE
_FOR_PYTHON = ("logic", "extensions", "traits")


def refuse_python(chart: Node) -> bool:
    """Report a chart that names any of the game's Python, and say whether it does."""
    for key in _FOR_PYTHON:
        if key in chart:
            chart.problem(key, "A game file holds data only. Remove this key.")
            return True
    return False


def guard_game(overlay: Node, game: RawGame) -> None:
    """Report a change to the values that a built-in game's shared input or ruling can have."""
    if game.definition:
        _guard_inputs(overlay, "inputs", game.tables)
        _guard_inputs(overlay, "rulings", game.tables)


def guard_chart(chart: Node, chart_id: str, game: RawGame) -> None:
    """Report a change to the shape of a chart that Python reads. Its figures may change."""
    if not _is_read_by_python(chart_id, game):
        return
    old = game.chart(chart_id)
    _guard_inputs(chart, "inputs", old)
    lookups = chart.child("lookups")
    for name in lookups.raw:
        if name in old.get("lookups", {}):
            _guard_grid(lookups, name, old["lookups"][name])
    if "table" in old and "table" in chart and not old.get("awaits_table"):
        _guard_grid(chart, "table", old["table"])
    values = chart.child("values")
    for name in values.raw:
        if name in old.get("values", {}):
            values.problem(name, f"The game's rules count on {name}. Give this value another name.")
    if not old.get("awaits_table"):
        _guard_procedure(chart, chart_id, old)


def _is_read_by_python(chart_id: str, game: RawGame) -> bool:
    if game.definition is None:
        return False
    fixed = [game.aliases.name_for("charts", name) for name in game.definition.fixed_charts]
    return chart_id in fixed or "logic" in game.chart(chart_id)


def _guard_procedure(chart: Node, chart_id: str, old: RawTable) -> None:
    fix = "Add a new chart instead."
    for key in chart.raw:
        is_new_table = key == "table" and "table" not in old
        if key in _FIXED_BY_PYTHON or is_new_table:
            chart.problem(key, f"{chart_id} has rules of its own that fix this. {fix}")
    results = chart.child("results")
    for code in results.raw:
        if code not in old.get("results", {}):
            results.problem(code, f"{chart_id} cannot take a new result. {fix}")


def _guard_grid(parent: Node, key: str, old: Any) -> None:
    if isinstance(old, str):
        parent.problem(key, f"This grid belongs to {old}. Correct it there.")
    grid = parent.child(key)
    free = ["cells", "title"]
    if "standard_columns" in old:  # The rules count on those columns, and on nothing else.
        free.append("grid")
    for changed in grid.raw:
        if changed not in free:
            grid.problem(changed, "Correct this grid cell by cell, under `cells`.")


def _guard_inputs(parent: Node, section: str, old: RawTable) -> None:
    for name, spec in parent.children(section):
        if name not in old.get(section, {}):
            continue
        for key in spec.raw:
            if key in _INPUT_SHAPE:
                spec.problem(key, f"The game's rules count on the {key} of {name}. Leave it out.")
