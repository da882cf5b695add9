"""The Modified To Hit number, from the target, the range and the gun."""

from functools import cache

from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Step
from umpire.model.bands import read_band

_band = cache(read_band)


def look_up(sheet: Worksheet, red: bool) -> int:
    heads, target = sheet.chart.lookups["numbers"].grid.heads, sheet["target"]
    head = next(head for head in heads if (band := _band(head)) and band.holds(sheet["range"]))
    basic = f"{target}-red" if red and target != "area" else target
    rows = (
        (True, "numbers", basic, f"{'Red ' * red}TH at {head} hexes"),
        (sheet["barrel"] != "normal", "numbers", sheet["barrel"], f"TH, {sheet['barrel']} barrel"),
        (sheet["caliber"] <= 57, "numbers", "57mm", "TH, 57mm or less"),
        (sheet["caliber"] <= 40, "small", sheet["small_caliber"], "TH, 40mm or less"),
        (sheet["apcr"], "numbers", "APCR", "TH, APCR"),
    )
    th = 0
    for applies, lookup, row, label in rows:
        value = int(sheet.figure(lookup, row, head)) if applies else 0
        if value or row == basic:
            kind, grid = "figure" if row == basic else "number", sheet.chart.lookups[lookup].grid
            sheet.trace.append(Step("th", kind, label, grid.source, value))
            th += value
    return th
