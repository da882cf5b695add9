"""The terrain that snow turns into Open Ground (E3.722, E3.73)."""

from umpire.engine.autofill import Autofill
from umpire.model.source import checked

_BURIED = {"ground-snow": ("marsh",), "deep-snow": ("marsh", "brush")}


def is_buried(autofill: Autofill, terrain: str) -> bool:
    return terrain in _BURIED.get(autofill.get("underfoot"), ())


def fill_in(autofill: Autofill) -> None:
    terrain = autofill["terrain"]
    if not is_buried(autofill, terrain):
        return
    rule = "E3.722" if terrain == "marsh" else "E3.73"
    autofill.override("terrain", "open", "Open ground", checked(rule))
    autofill.shown.add(autofill.name_for("terrain"))
    autofill.note("buried", f"Under this snow, {terrain} is Open Ground", rule)
