"""Air bombardment: two dice pick the column, and a third is read on it."""

from umpire.engine.worksheet import Worksheet
from umpire.games.somme.bombardment import read_die
from umpire.model.answers import Reading, View
from umpire.model.dice import Faces, Roll
from umpire.typed.numbers import signed

THIRD_DIE = Roll(1, name="the bombardment die")


def assess(sheet: Worksheet) -> None:
    assert sheet.chart.table is not None
    grid, drm = sheet.chart.table.grid, sheet.drm
    totals = [sheet.figure("columns", "dice", head) for head in grid.heads]
    sheet.views.append(View(grid._replace(corner="2d6", heads=tuple(map(str, totals)))))
    sheet.values["drm"] = drm
    sheet.summary = f"Third die · DRM {signed(drm)}"
    sheet.roll = Roll(2, name="the column roll")

    def read(faces: Faces) -> Reading | Roll:
        total = faces[0] + faces[1]
        if total not in totals:
            return Reading("miss", working=str(total))
        if len(faces) < 3:
            return THIRD_DIE
        reading = read_die(sheet, totals.index(total), faces[2], drm)
        return reading._replace(working=f"{total}, then {reading.working}")

    sheet.read = read
