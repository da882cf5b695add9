"""What a result, such as K/2, demands of the units that Random Selection picks, and of the rest."""

from enum import StrEnum
from functools import cache

from msgspec import Struct

from umpire.games.asl.counters.effects import Captured, Effect, Eliminated
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.stacks import changes
from umpire.games.asl.stacks.check_charts import Consequence, with_any_wound
from umpire.games.asl.stacks.checks import Check, Kind

NO_EFFECT = "none"
SNIPER_RESULTS = ("hot", "warm")
SNIPED_AGAIN = "new-die"
"""A concealed stack has tied for a sniper, so the unit picked from it takes a new die (A14.2)."""
OWN_FIRE = "own-fire"
"""This is an original 2 or 12 in Final Protective Fire, which counts for those picked (A8.31)."""
GUN_DESTROYED = "gun-destroyed"
GUN_MALFUNCTION = "gun-malfunction"


class Gunner(Struct, frozen=True, order=True):
    """What sets apart a unit that mans a gun, when shells fall on its whole hex (C11.4).

    Saved matches hold these fields.
    """

    mans_gun: bool = True
    near_miss: str = ""
    """Behind a gunshield, it takes this result in place of a K that does not pick it."""
    is_piercing: bool = False
    """Whether a K that picks it destroys the gun, as AP does (C11.52)."""
    is_critical: bool = False


NOT_A_GUNNER = Gunner(mans_gun=False)


class Result(Struct, frozen=True, order=True):
    """What an attack gives one unit."""

    code: str
    """This is an outcome of the IFT, of close combat or of a sniper's attack."""
    unless_picked: str = ""
    """If this is set, `code` is only for those whom Random Selection picks, and the rest take this.

    That is how a critical hit falls (C3.74), and a Panzerfaust's (C13.31).
    """
    gunner: Gunner = NOT_A_GUNNER

    @property
    def if_struck(self) -> "Result":
        """Return the result of a unit that a critical hit, or a Panzerfaust's, has picked."""
        is_destroyed = self.gunner.is_critical  # C11.4
        return Result("eliminated" if is_destroyed else self.code, gunner=self.gunner)

    @property
    def if_not_struck(self) -> "Result":
        """Return the result of a unit that such a hit has not picked."""
        return Result(self.unless_picked or self.code, gunner=self.gunner)

    def demand(self, is_picked: bool) -> "Demand":
        """Return what it demands of its unit, once any Random Selection has been made."""
        if is_picked and self.direct_hit == GUN_DESTROYED:
            return Demand(Harm.KILLED)
        if is_picked:
            return demands_of(self.code).of_those_picked
        if self.code.startswith("K/") and self.gunner.near_miss:
            return demands_of(self.gunner.near_miss).of_the_rest
        return demands_of(self.code).of_the_rest

    @property
    def direct_hit(self) -> str:
        """Return the event for its unit's gun if that unit is picked, or "" if there is none."""
        if not self.gunner.mans_gun:
            return ""
        if self.code.endswith("KIA") or self.code == "eliminated":
            return GUN_DESTROYED
        if self.code.startswith("K/"):
            return GUN_DESTROYED if self.gunner.is_piercing else GUN_MALFUNCTION
        return ""


class Harm(StrEnum):
    """What a result does to a unit at once, before any check."""

    NONE = "none"
    KILLED = "killed"
    REDUCED = "reduced"
    BROKEN = "broken"
    CAPTURED = "captured"
    ONE_CAPTURED = "one-captured"
    HOT = "hot"
    WARM = "warm"


class Demand(Struct, frozen=True):
    """What a result demands of one unit."""

    harm: Harm = Harm.NONE
    check: Check | None = None

    def check_for(self, unit: Unit) -> Check | None:
        """A man whom a K/# wounds is spared its check, as a half-squad is not (A7.302)."""
        if unit.is_smc and self.harm is Harm.REDUCED:
            return None
        return self.check


class Demands(Struct, frozen=True):
    """What a result demands of the units that take it together."""

    picks: int = 0
    """Random Selection picks this many of them, or more on a tie."""
    of_those_picked: Demand = Demand()
    of_the_rest: Demand = Demand()

    def needs_selection(self, units: int) -> bool:
        """Say whether dice must choose among so many units. If not, all of them are picked."""
        return 0 < self.picks < units


@cache
def demands_of(code: str) -> Demands:
    """Read a result's code (A7.301-.305, A11.11, A14.3, A20.22)."""
    if code.endswith("KIA"):
        return Demands(int(code.removesuffix("KIA")), Demand(Harm.KILLED), Demand(Harm.BROKEN))
    if code.startswith("K/"):
        check = Check(Kind.MC, int(code.removeprefix("K/")))
        return Demands(1, Demand(Harm.REDUCED, check), Demand(check=check))
    if code == "NMC":
        return _of_all(Demand(check=Check(Kind.MC)))
    if code.endswith("MC"):
        return _of_all(Demand(check=Check(Kind.MC, int(code.removesuffix("MC")))))
    if code == "PTC":
        return _of_all(Demand(check=Check(Kind.PTC)))
    if code == OWN_FIRE:
        return Demands(1, Demand(check=Check(Kind.MC)), Demand(check=Check(Kind.SPARED)))
    if code == "casualty":
        return Demands(1, Demand(Harm.REDUCED))
    if code in SNIPER_RESULTS:
        return Demands(1, Demand(Harm(code)))
    if code == SNIPED_AGAIN:
        return Demands(1, Demand(check=Check(Kind.SNIPER)))
    if code == "eliminated":
        return _of_all(Demand(Harm.KILLED))
    if code in (Harm.CAPTURED, Harm.ONE_CAPTURED):
        return _of_all(Demand(Harm(code)))
    return Demands()


def _of_all(demand: Demand) -> Demands:
    return Demands(0, demand, demand)


def suffer(harm: Harm, unit: Unit) -> Consequence:
    effects: list[Effect] = []
    match harm:
        case Harm.KILLED:
            effects = [Eliminated(unit.id)]
        case Harm.REDUCED:
            effects = changes.reduce(unit)
        case Harm.BROKEN:
            effects = changes.break_or_reduce(unit)
        case Harm.CAPTURED:
            effects = [Captured(unit.id)]
        case Harm.ONE_CAPTURED:
            effects = changes.capture_one(unit)
        case Harm.HOT | Harm.WARM:
            effects = changes.after_sniper(unit, harm)
    return with_any_wound(effects, was_wounded=unit.is_wounded)
