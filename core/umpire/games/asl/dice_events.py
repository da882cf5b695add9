"""What the original dice set off on several charts: snipers, cowering, breakdown and ROF."""

from umpire.engine.worksheet import Worksheet

SNIPER_PHASES = ("fire", "PFPh", "MPh", "DFPh", "AFPh")


def sniper(sheet: Worksheet, original: int) -> tuple[str, ...]:
    activated = original == sheet["enemy_san"] and sheet["phase"] in SNIPER_PHASES
    return ("sniper",) if activated else ()


def cower_columns(sheet: Worksheet) -> int:
    return 0 if sheet["directed"] else 2 if sheet["inexperienced"] else 1


def weapon(
    sheet: Worksheet, coloured: int, original: int, lowered_by: int, *, may_keep_rof: bool
) -> tuple[str, ...]:
    printed = sheet["breakdown"]
    if printed and original >= printed - lowered_by:
        destroyed = lowered_by > 0 and original >= printed
        return ("malfunction", "weapon-destroyed") if destroyed else ("malfunction",)
    return ("rof",) if may_keep_rof and coloured <= sheet["rof"] else ()
