"""The one step that keeps an overlay's own names apart from a built-in game's.

`clashes.py` finds the parts that must step aside, and `renaming.py` rewrites the tables that name
them. What is left is an ordinary game, over which the overlay is laid like any other.
"""

from collections.abc import Mapping
from copy import deepcopy

from umpire.gamefile import limits
from umpire.gamefile.overlays import renaming
from umpire.gamefile.overlays.clashes import Clashes
from umpire.gamefile.overlays.raw_game import RawGame
from umpire.gamefile.reading.node import RawTable, table_at
from umpire.model.aliases import WHOLE_GAME, Aliases, Name
from umpire.model.inputs import NO_LETTER

_ONLY_WHEN_SHARED = ("kept", "mirrors", "everywhere")
_TABLE_KEYS_WITH_NAMES = ("of", "row", "shift", "heads_by")


def step_aside(game: RawGame, overlay: RawTable) -> RawGame:
    """Return the game with an alias for each of its parts whose name is the overlay's own."""
    file_format = overlay.get("format")
    if game.definition is None or file_format not in range(1, limits.FORMAT + 1):
        return game  # A wrong format is reported as the overlay is laid over the game.
    if file_format == limits.FORMAT:
        return game  # No part of the game is newer than the overlay.
    clashes = Clashes(game.definition, overlay, int(overlay["format"]))
    aliases = clashes.aliases(so_far=game.aliases)
    if not aliases.by_chart:
        return game

    unshared = _unshared_inputs(game, aliases)
    charts = {}
    for old_id in game.tables["charts"]:
        chart_id = aliases.name_for("charts", old_id)
        chart = deepcopy(game.chart(old_id))
        _write_out_shared_inputs(chart, chart_id, game, aliases, unshared)
        _write_out_borrowed_grids(chart, chart_id, game, aliases)
        _hide_rival_inputs(chart, chart_id, aliases, clashes)
        renaming.rename_chart(chart, chart_id, aliases)
        charts[chart_id] = chart

    shared_inputs = {
        name: deepcopy(spec) for name, spec in game.shared_inputs.items() if name not in unshared
    }
    tables = {
        **game.tables,
        "charts": charts,
        "inputs": shared_inputs,
        "sequence": deepcopy(game.open(game.tables.get("sequence"))),
    }
    if tables.get("sides_named_by") in unshared:
        del tables["sides_named_by"]
    renaming.rename_game(tables, aliases)
    return RawGame(tables, game.definition, _combined(game.aliases, aliases))


def _unshared_inputs(game: RawGame, aliases: Aliases) -> set[str]:
    """Return the shared inputs that each chart must now declare for itself.

    They keep their names on the charts that the overlay leaves alone, so that a user's scripts go
    on working. The match can no longer keep them, nor any input that mirrors one.
    """
    taken = {name for section, name in aliases.of(WHOLE_GAME) if section == "inputs"}
    mirrors = {name for name, spec in game.shared_inputs.items() if spec.get("mirrors") in taken}
    return taken | mirrors


def _write_out_shared_inputs(
    chart: RawTable, chart_id: str, game: RawGame, aliases: Aliases, unshared: set[str]
) -> None:
    """Copy into a chart what it can no longer take from the game's shared inputs."""
    inputs = chart.setdefault("inputs", {})
    for name, shared in game.shared_inputs.items():
        if name not in inputs and not shared.get("everywhere"):
            continue
        if name in unshared or ("inputs", name) in aliases.of(chart_id):
            keys = [key for key in shared if key not in _ONLY_WHEN_SHARED]
        else:
            # A shared `only` may test an input that has an alias on this chart alone.
            keys = renaming.keys_to_rename(shared, chart, chart_id, aliases)
        if keys:
            copied = {key: deepcopy(shared[key]) for key in keys}
            inputs[name] = {**copied, **inputs.get(name, {})}


def _write_out_borrowed_grids(
    chart: RawTable, chart_id: str, game: RawGame, aliases: Aliases
) -> None:
    """Copy in what a chart borrows from another, where the two no longer use the same names."""

    def differs_from(lender: str) -> bool:
        return aliases.of(chart_id) != aliases.of(aliases.name_for("charts", lender))

    lookups = table_at(chart, "lookups")
    for name, lender in lookups.items():
        if isinstance(lender, str) and differs_from(lender):
            lookups[name] = deepcopy(table_at(table_at(game.chart(lender), "lookups"), name))

    table = chart.get("table", {})
    if isinstance(table, str):
        table = {"from": table}
    if "from" in table and differs_from(table["from"]):
        # The cells stay borrowed, so that a correction to them reaches both charts.
        lent = table_at(game.chart(table["from"]), "table")
        copied = {key: lent[key] for key in _TABLE_KEYS_WITH_NAMES if key in lent}
        if copied:
            chart["table"] = {**copied, **table}


def _hide_rival_inputs(chart: RawTable, chart_id: str, aliases: Aliases, clashes: Clashes) -> None:
    """Take the game's input off a form that will have the overlay's input of the same name."""
    for section, name in aliases.of(chart_id):
        if section != "inputs" or not clashes.has_input(chart_id, name):
            continue
        chart["inputs"][name].update(hidden=True, key=NO_LETTER)
        for key in ("main", "distance"):
            if chart.get(key) == name:
                del chart[key]


def _combined(earlier: Aliases, later: Aliases) -> Aliases:
    by_chart: dict[str, Mapping[Name, str]] = {}
    for chart_id, aliases in earlier.by_chart.items():
        by_chart[later.name_for("charts", chart_id)] = aliases
    for chart_id, aliases in later.by_chart.items():
        by_chart[chart_id] = {**by_chart.get(chart_id, {}), **aliases}
    return Aliases(by_chart)
