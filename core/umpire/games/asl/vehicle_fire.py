"""A vehicle's machine guns and flamethrower."""

from umpire.engine.worksheet import Worksheet
from umpire.typed.numbers import exact, show


def assess(sheet: Worksheet) -> None:
    multiplier = sheet.figure("firepower", sheet["situation"], sheet["weapon"])
    if sheet["opportunity"]:
        multiplier = 1
        sheet.cite("opportunity")
    elif multiplier != 1:
        sheet.cite("fraction")
    view, fp = sheet.views[0], exact(sheet["fp"] * multiplier)
    sheet.views[0] = view._replace(column=view.grid.heads.index(sheet["weapon"]))
    sheet.values |= {"multiplier": multiplier, "fp": fp}
    sheet.summary = f"{show(sheet['fp'])} × {show(multiplier)} = {show(fp)} FP"
