"""Bombardment: the terrain sets the factors that each column takes."""

from umpire.engine.table_reading import read_cell
from umpire.engine.worksheet import Refusal, Worksheet, sum_words
from umpire.model.answers import Reading, Step, View
from umpire.typed.numbers import signed


def assess(sheet: Worksheet) -> None:
    assert sheet.chart.table is not None
    grid, factors, terrain = sheet.chart.table.grid, sheet["factors"], sheet["terrain"]
    thresholds = [sheet.figure("thresholds", terrain, head) for head in grid.heads]
    by_factors = grid._replace(corner="Fac.", heads=tuple(map(str, thresholds)))
    sheet.views.insert(0, View(by_factors))
    sheet.values["drm"] = sheet.drm
    reached = [index for index, needed in enumerate(thresholds) if factors >= needed]
    if not reached:
        where = sheet.chart.inputs["terrain"].show(terrain)
        raise Refusal(f"It takes {thresholds[0]} factors to bombard {where}.", grid.source)
    origin = reached[-1]
    column = min(max(origin + sheet.shift, 0), len(thresholds) - 1) + sheet.nudge
    wasted = factors - thresholds[origin]
    to_next = thresholds[origin + 1] - factors if origin + 1 < len(thresholds) else None
    sheet.values |= {"column": column + 1, "wasted": wasted, "to_next": to_next}
    more = f"{to_next} more for column {origin + 2}" if to_next else "this is the last column"
    sheet.trace.append(Step("factors", "note", f"{wasted} wasted; {more}", grid.source))
    sheet.views[0] = View(by_factors, (), column, origin)
    sheet.summary = f"Column {column + 1} · DRM {signed(sheet.drm)}"
    drm = sheet.drm
    sheet.read = lambda faces: read_die(sheet, column, faces[0], drm)


def read_die(sheet: Worksheet, column: int, die: int, drm: int) -> Reading:
    table, final = sheet.chart.table, die + drm
    assert table is not None
    last_row = len(table.rows)
    outcome, cell, notes = read_cell(table, min(final, last_row), column)
    if final > last_row and outcome != "none":
        notes += (sheet.ruling("high_roll"),)
        if sheet["high_roll"] == "no-effect":
            outcome, cell = "none", None
    if sheet["vacant"] and outcome != "none":
        outcome = "I"
    working = f"{sum_words(die, drm, final)} on column {column + 1}"
    return Reading(outcome, {"column": column + 1, "final": final}, working, (), notes, cell)
