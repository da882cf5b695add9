"""What a result asks of the units that Random Selection picks, and of the rest."""

from enum import StrEnum
from typing import NamedTuple

from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.dice_events import CRITICAL
from umpire.games.asl.stacks import changes
from umpire.games.asl.stacks.changes import Change
from umpire.games.asl.stacks.checks import Check, Effect, Kind, with_wound

SNIPER_RESULTS = ("hot", "warm")
OWN_FIRE = "own-fire"
"""An original 2 or 12 in Final Protective Fire, which is one only for those picked (A8.31)."""


class Harm(StrEnum):
    NONE = "none"
    KILLED = "killed"
    REDUCED = "reduced"
    BROKEN = "broken"
    HOT = "hot"
    WARM = "warm"


class Ordeal(NamedTuple):
    harm: Harm = Harm.NONE
    check: Check | None = None


def picks_for(result: str) -> int:
    if (
        CRITICAL in result
        or result in ("casualty", OWN_FIRE, *SNIPER_RESULTS)
        or result.startswith("K/")
    ):
        return 1
    return int(result[0]) if result.endswith("KIA") else 0


def ordeals_of(result: str) -> tuple[Ordeal, Ordeal]:
    """For those picked, and for the rest (A7.301-.305, A11.11, A14.3)."""
    if result.endswith("KIA"):
        return Ordeal(Harm.KILLED), Ordeal(Harm.BROKEN)
    if result == OWN_FIRE:
        return Ordeal(check=Check(Kind.MC)), Ordeal(check=Check(Kind.SPARED))
    if result.startswith("K/"):
        check = Check(Kind.MC, int(result[2:]))
        return Ordeal(Harm.REDUCED, check), Ordeal(check=check)
    if result in ("casualty", *SNIPER_RESULTS):
        return Ordeal(Harm.REDUCED if result == "casualty" else Harm(result)), Ordeal()
    for_all = Ordeal(Harm.KILLED if result == "eliminated" else Harm.NONE)
    if result.endswith("MC"):
        for_all = Ordeal(check=Check(Kind.MC, int(result[0].replace("N", "0"))))
    elif result == "PTC":
        for_all = Ordeal(check=Check(Kind.PTC))
    return for_all, for_all


def check_for(ordeal: Ordeal, unit: Unit) -> Check | None:
    """A man whom a K/# wounds is spared its check, as a half-squad is not (A7.302, A25.234)."""
    return None if unit.is_smc and ordeal.harm is Harm.REDUCED else ordeal.check


def suffer(harm: Harm, unit: Unit, army: Army) -> Effect:
    if harm is Harm.KILLED:
        change = Change(changes.eliminated(unit))
    elif harm is Harm.REDUCED:
        change = changes.reduced(unit, army)
    elif harm is Harm.BROKEN:
        change = changes.broken_outright(unit, army)
    else:
        change = changes.sniped(unit, harm, army)
    return with_wound(change)
