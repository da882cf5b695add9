"""How a gun's, or a vehicle's main armament's, supply of ammunition changes its B# (D3.71)."""

from msgspec import Struct

from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.dice_events import Weapon

LOW_AMMO = "low_ammo"
"""An outcome has this value if it leaves the weapon with Low Ammo."""


class Supply(Struct, frozen=True, kw_only=True):
    breakdown: int
    """This is the B# as it is printed."""
    is_circled: bool = False
    is_marked_low: bool = False
    is_in_a_shortage: bool = False

    @property
    def circled_number(self) -> int:
        """Return its circled B#, or 0. In a shortage it has one, one under its own (A19.131)."""
        if self.is_circled:
            return self.breakdown
        return self.breakdown - 1 if self.is_in_a_shortage else 0

    @property
    def is_low(self) -> bool:
        """Say whether it has Low Ammo. With a circled B#, it begins a shortage so (A19.131)."""
        return self.is_marked_low or (self.is_circled and self.is_in_a_shortage)

    def weapon(self, lowered_by: int, rof: int = 0) -> Weapon:
        """Return its figures for a shot in which other causes lower its B# by so much."""
        circled = self.circled_number
        if not circled:
            return Weapon(self.breakdown, lowered_by, rof)
        if self.is_low:  # The circled number is now an X#, and the B# one less.
            return Weapon(circled, lowered_by + 1, rof)
        breakdown = USUAL_BREAKDOWN if self.is_circled else self.breakdown
        return Weapon(breakdown, lowered_by, rof, runs_low_on=circled - lowered_by)
