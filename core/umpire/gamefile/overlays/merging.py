"""Laying a user's file over a game: it corrects what is there, and adds what is not."""

from msgspec.structs import replace

from umpire.gamefile.games import check_format
from umpire.gamefile.overlays import guards, marking
from umpire.gamefile.overlays.raw_game import RawGame
from umpire.gamefile.reading.node import Node, Problem, RawTable, table_at
from umpire.text.names import advice, matches

_OF_THE_FILE = ("extends", "optional")
"""These keys say what an overlay is for, and are no part of the game."""
_ADDED_TO = ("cells", "refusals", "follow_ups")
"""An overlay adds to these lists. It replaces any other."""
_MAKES_A_CHART = {"table", "outcomes", "values", "summary"}
"""A chart with none of these keys can only be a correction."""
_FIGURES = {"add", "shift", "times", "cap", "label", "help", "source", "rule", "reference"}
"""The keys of an input that no other chart depends on."""


def lay_over(game: RawGame, overlay: RawTable, file: str, problems: list[Problem]) -> RawGame:
    """Return the game with the overlay merged in. `file` is the name that the trace will give."""
    node = Node(overlay, (), problems)
    check_format(node)
    node.flag("optional")  # The library goes by it.
    charts = _merged_charts(game, node, file)
    guards.guard_game(node, game)

    old = dict(game.tables)
    new = {key: value for key, value in overlay.items() if key not in (*_OF_THE_FILE, "charts")}
    if "glossary" in new:
        old["glossary"] = game.open(old.get("glossary"))
    if "records" in new:
        old["records"] = {kind: game.open(part) for kind, part in table_at(old, "records").items()}
        new["records"] = {
            kind: marking.mark_records(part, file) for kind, part in node.table("records").items()
        }
    if "sequence" in new:
        old["sequence"] = {}  # The overlay's replaces it whole.
    tables = _merged(old, new)
    tables["format"] = old.get("format")
    tables["charts"] = charts
    return replace(game, tables=tables)


def charts_with_new_figures(game: RawGame, overlay: RawTable) -> list[str]:
    """Return the charts that an overlay corrects, if it changes nothing that others count on.

    Only those charts need checking again. If the overlay does more than that, the list is empty.
    """
    if overlay.keys() - {"format", "charts", *_OF_THE_FILE}:
        return []
    charts = table_at(overlay, "charts")
    for chart_id, corrections in charts.items():
        old = game.chart(chart_id)
        if not old or not isinstance(corrections, dict):
            return []
        if not _changes_only_figures(old, corrections):
            return []
    return list(charts)


def _changes_only_figures(old: RawTable, corrections: RawTable) -> bool:
    harmless = {"inputs"}
    if "logic" in old:
        # The cells of such a chart are held to be like the others in their column.
        harmless |= {"table", "lookups"}
    inputs = corrections.get("inputs", {})
    if "grid" in table_at(corrections, "table"):
        return False
    if corrections.keys() - harmless or not isinstance(inputs, dict):
        return False
    for name, spec in inputs.items():
        if name not in old.get("inputs", {}):
            return False
        if not isinstance(spec, dict) or spec.keys() - _FIGURES:
            return False
    return True


def _merged_charts(game: RawGame, overlay: Node, file: str) -> RawTable:
    charts = dict(game.tables["charts"])
    for word, entry in overlay.children("charts"):
        chart_id = next(iter(matches(word, charts)), word)
        old = game.open(charts.get(chart_id))
        if not old and not entry.raw.keys() & _MAKES_A_CHART:
            entry.problem("", f"There is no such chart to correct.{advice(word, charts)}")
            continue
        if guards.refuse_python(entry):
            continue
        guards.guard_chart(entry, chart_id, game)
        if old:
            old = _with_letters_given_up(old, _fields(entry, overlay.raw), game.shared_inputs)
            charts[chart_id] = _merged(old, marking.mark_corrections(entry.raw, file))
        else:
            charts[chart_id] = marking.mark_new_chart(entry.raw, file)
    return charts


def _merged(old: RawTable, new: RawTable) -> RawTable:
    merged = dict(old)
    if "grid" in new:
        merged.pop("cells", None)  # They corrected the grid that this one replaces.
    for key, value in new.items():
        before = merged.get(key)
        if isinstance(before, dict) and isinstance(value, dict) and key != "when":
            merged[key] = _merged(before, value)
        elif key in _ADDED_TO and isinstance(before, list):
            added = value if isinstance(value, list) else [value]
            merged[key] = before + added
        else:
            merged[key] = value
    return merged


def _fields(corrections: Node, overlay: RawTable) -> RawTable:
    """Return the overlay's inputs on one chart, each with what the overlay shares of it."""
    shared_inputs = table_at(overlay, "inputs")
    return {
        name: {**table_at(shared_inputs, name), **entry.raw}
        for name, entry in corrections.children("inputs")
    }


def _with_letters_given_up(
    chart: RawTable, corrected: RawTable, shared_inputs: RawTable
) -> RawTable:
    """Return the chart without the letters that the overlay gives to its own fields.

    The overlay's letters win, so that a field added to a built-in chart cannot break it.
    """
    taken = [(spec.get("group"), spec["key"]) for spec in corrected.values() if "key" in spec]
    inputs = dict(table_at(chart, "inputs"))
    if not inputs:
        return chart
    for name, declared in inputs.items():
        spec = {**shared_inputs.get(name, {}), **declared}
        if name not in corrected and (spec.get("group"), spec.get("key")) in taken:
            inputs[name] = {**declared, "key": ""}
    return {**chart, "inputs": inputs}
