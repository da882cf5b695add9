"""Suppression and disruption."""

from fractions import Fraction

from umpire.engine.worksheet import Worksheet
from umpire.typed.numbers import Number, exact, show


def assess(sheet: Worksheet) -> None:
    may_fire, may_assault = sheet["effects.fire"] == "yes", sheet["effects.assault"] == "yes"
    allowance, commit = allowance_left(sheet), commit_drm(sheet)
    sheet.values |= {
        "allowance": allowance,
        "may_fire": may_fire,
        "may_assault": may_assault,
        "commit_drm": commit,
    }
    fire = "may fire" if may_fire else "no defensive fire"
    assault = "may assault" if may_assault else "no assault"
    sheet.summary = f"{show(allowance)} MP, {fire}, {assault}"
    sheet.summary += f" at +{commit} to commit" if commit else ""


def allowance_left(sheet: Worksheet) -> Number:
    printed: Number = sheet["allowance"]
    if sheet["status"] == "suppressed":
        return max(printed - 1, 0) if sheet["suppressed_mp"] == "minus-one" else min(printed, 1)
    if sheet["status"] == "disrupted":
        if printed % 2:
            sheet.cite("half")
        return exact(Fraction(printed, 2))
    return printed


def commit_drm(sheet: Worksheet) -> int:
    return 1 if sheet["status"] == "suppressed" else 0
