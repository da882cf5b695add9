"""What the movement, bog and mine charts need to know of the ground (E3.54, E3.6, E3.72, E3.73)."""

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.terrain import snow
from umpire.games.asl.weather.kinds import RAIN, SOFT_GROUND
from umpire.model.source import checked


def fill_in_for_a_move(autofill: Autofill) -> None:
    """Ask for whatever the cost of this step depends on, and has not been said."""
    snow.fill_in(autofill)
    if autofill["roads"] != "mixed":
        autofill.offer("paved", "yes" if autofill["roads"] == "paved" else "no", shown=True)
    if autofill["stairs"] or autofill["same_building"] == "yes":
        return
    underfoot = autofill["underfoot"]
    is_slippery = (autofill["uphill"] or autofill["downhill"]) and _has_rained(autofill)
    is_described = any(map(autofill.is_set, ("terrain", "road", "bypass")))
    if (underfoot in SOFT_GROUND or is_slippery) and not is_described:
        raise Question("In this weather the cost depends on the terrain. Name it.", "terrain")
    is_on_a_road = autofill["terrain"] == "road" or autofill["road"]
    if is_on_a_road and (underfoot == "mud" or is_slippery) and autofill["paved"] == "unsaid":
        raise Question("Is the road paved? Set paved, or roads for the whole map.", "paved")
    if underfoot in SOFT_GROUND and autofill.is_set("bypass") and autofill["bypassed"] is None:
        raise Question("How many hexsides does it bypass? Set bypassed.", "bypassed")


def fill_in_for_a_bog_check(autofill: Autofill) -> None:
    underfoot = autofill["underfoot"]
    if not autofill["firm_road"]:
        ground = "deep" if underfoot == "deep-snow" else "soft"
        label = autofill.field("underfoot").show(underfoot).replace("-", " ").capitalize()
        autofill.offer("ground", ground, label, checked("D8.21"))


def fill_in_for_mines(autofill: Autofill) -> None:
    if autofill["underfoot"] == "deep-snow":
        autofill.offer("deep_snow", True)


def _has_rained(autofill: Autofill) -> bool:
    """Rain falls only under an overcast sky, and its effect lasts (E3.51, E3.54)."""
    if autofill["weather"] == "overcast" and autofill["rained"] == "unsaid":
        raise Question("Has it rained in this scenario? Set rained to yes or no.", "rained")
    return autofill["weather"] in RAIN or autofill["rained"] == "yes"
