"""The walls and hedges that a scenario declares to be bocage (B9.51)."""

from umpire.engine.autofill import Autofill
from umpire.model.source import checked

WALLS = ("wall", "bocage")
"""Bocage gives the cover of a wall (B9.5)."""
_DECLARED = {"no": (), "hedges": ("hedge",), "walls": ("wall",), "yes": ("hedge", "wall")}


def fill_in(autofill: Autofill) -> None:
    name = "hexside" if autofill.has("hexside") else "crossing"
    if autofill[name] in _DECLARED[autofill["bocage"]]:
        autofill.override(name, "bocage", "Bocage", checked("B9.5"))
        autofill.shown.add(autofill.name_for(name))
