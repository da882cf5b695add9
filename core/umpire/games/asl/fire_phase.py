"""The kinds of fire."""

from umpire.engine.worksheet import Worksheet
from umpire.typed.numbers import show, signed


def assess(sheet: Worksheet) -> None:
    multiplier = sheet.figure("kinds", sheet["fire"], "FP")
    breakdown = sheet.figure("kinds", sheet["fire"], "B#")
    sheet.values |= {"multiplier": multiplier, "breakdown": breakdown}
    sheet.summary = "Full firepower" if multiplier == 1 else f"Firepower × {show(multiplier)}"
    sheet.summary += f", breakdown number {signed(breakdown)}" if breakdown else ""
