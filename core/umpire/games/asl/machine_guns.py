"""Who may fire a machine gun."""

from umpire.engine.worksheet import Worksheet
from umpire.typed.numbers import show, signed


def assess(sheet: Worksheet) -> None:
    multiplier = sheet.figure("units", sheet["unit"], "MG")
    sheet.values |= {"multiplier": multiplier, "drm": sheet.drm}
    strength = "full firepower" if multiplier == 1 else f"firepower × {show(multiplier)}"
    sheet.summary = f"Allowed: MG at {strength}" if sheet["mgs"] else "Allowed: no MG fires"
    sheet.summary += f", {signed(sheet.drm)} on the IFT" if sheet.drm else ""
