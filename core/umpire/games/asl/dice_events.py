"""What the original dice of an attack set off: snipers, breakdown and ROF."""

from typing import Literal

from msgspec import Struct

from umpire.model.dice import ReadAs, Roll

Phase = Literal["fire", "RPh", "PFPh", "MPh", "DFPh", "AFPh", "RtPh", "APh", "CCPh"]
"""The first of these stands for any fire phase, where the player has not said which."""

COLOURED_FIRST = Roll(2, read_as=ReadAs.ORDER)
ON_THE_MOVE = ("ffnam", "ffmo", "hazardous")
"""These are the modifiers against infantry that is moving."""
SNIPER_PHASES = ("fire", "PFPh", "MPh", "DFPh", "AFPh")


class Weapon(Struct, frozen=True):
    """A weapon's figures as they stand for one shot."""

    printed_breakdown: int
    """This is 0 if nothing that can break down fires."""
    lowered_by: int
    rof: int
    runs_low_on: int = 0
    """This is the lowest original roll that gives it Low Ammo, or 0 if none can."""

    def runs_low(self, original: int) -> bool:
        return 0 < self.runs_low_on <= original and not self.breaks_down(original)

    def breaks_down(self, original: int) -> bool:
        return self.printed_breakdown > 0 and original >= self.printed_breakdown - self.lowered_by

    def is_destroyed(self, original: int) -> bool:
        """While its B# is lowered, the printed one counts as an X# (A.11)."""
        return self.lowered_by > 0 and 0 < self.printed_breakdown <= original

    def keeps_rof(self, coloured: int, original: int) -> bool:
        return coloured <= self.rof and not self.breaks_down(original)

    def events(self, coloured: int, original: int) -> tuple[str, ...]:
        """Return the ids of the events that these dice set off for the weapon."""
        if self.is_destroyed(original):
            return ("malfunction", "weapon-destroyed")
        if self.breaks_down(original):
            return ("malfunction",)
        if self.keeps_rof(coloured, original):
            return ("rof",)
        return ()


def sniper(original: int, enemy_san: int, phase: Phase) -> tuple[str, ...]:
    """Return the sniper's event if this roll wakes him, or else no event (A14.1)."""
    if original == enemy_san and phase in SNIPER_PHASES:
        return ("sniper",)
    return ()
