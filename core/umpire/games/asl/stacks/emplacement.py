"""The cover that a gun gives to its crew, and to nobody else in its hex (C11.2, C11.5)."""

from umpire.engine.autofill import Autofill
from umpire.games.asl.stacks.groups import Exposure
from umpire.games.asl.terrain.cover import GUNSHIELD, emplacement_tem
from umpire.games.asl.terrain.line_of_fire import line_of_fire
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


def fill_in_gunshield(autofill: Autofill, exposure: Exposure) -> None:
    """Against small arms, give a crew its gunshield's TEM in place of a lower one."""
    if autofill.get("shielded") != "yes" or autofill.get("ordnance") != "no":
        return
    line = line_of_fire(autofill)
    if not exposure.has_gunshield or line.is_within_location or line.is_at_movers:
        return
    tem = int(autofill.game.records["terrain"].entries[GUNSHIELD].fields["tem"])
    if tem > autofill["tem"]:
        autofill.override("tem", tem, "Gunshield", checked("C11.5"))
