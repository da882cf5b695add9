"""Assault: the column shift, applied to the results table if the user has supplied one."""

from umpire.engine.table_reading import roll_on_table
from umpire.engine.worksheet import Worksheet
from umpire.games.somme.status import commit_drm
from umpire.model.answers import View
from umpire.model.tables import Grid
from umpire.typed.text import counted


def assess(sheet: Worksheet) -> None:
    shift = sheet.shift
    sheet.values |= {"shift": shift, "commit_drm": commit_drm(sheet)}
    if sheet.chart.table:
        roll_on_table(sheet)
        return
    offsets = range(min(shift, -5), max(shift, 2) + 1)
    heads = tuple(f"{abs(n)}{'L' if n < 0 else 'R'}" if n else "0" for n in offsets)
    track = Grid("Column shift", "Shift", heads, (), (), sheet.chart.source)
    sheet.views.append(View(track, (), offsets.index(shift), offsets.index(0)))
    way = f"Shift {counted(abs(shift), 'column')} {'left' if shift < 0 else 'right'}"
    sheet.summary = way if shift else "No column shift"
