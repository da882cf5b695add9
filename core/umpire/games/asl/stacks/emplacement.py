"""The cover that an Emplaced gun gives to its crew, and to nobody else in its hex (C11.2)."""

from umpire.engine.autofill import Autofill
from umpire.games.asl.stacks.groups import Exposure
from umpire.games.asl.terrain.cover import emplacement_tem
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.model.source import checked


def fill_in_emplacement(autofill: Autofill, exposure: Exposure) -> None:
    """Give an Emplaced crew that TEM in place of its terrain's, if it is the better of the two."""
    if not (exposure.is_emplaced and autofill.has("tem")) or is_pillbox(autofill):
        return
    tem = emplacement_tem(autofill)
    terrains_tem = autofill["tem"]
    if autofill.get("ordnance") == "critical":
        terrains_tem = abs(terrains_tem)  # To Hit hands it on already reversed.
    if tem > terrains_tem:
        autofill.override("tem", tem, "Emplaced gun", checked("C11.2"))
