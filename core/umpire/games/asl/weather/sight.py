"""How far a line of sight runs through the weather, and through how much fog (E3.1-.32)."""

from math import ceil

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.games.asl.terrain.records import could_collapse
from umpire.games.asl.weather.kinds import SNOWFALL
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.source import checked

_LIGHT = ("mist", "rain", "falling-snow")
_HEAVY = ("heavy-rain", "heavy-snow")
_SNOW_ON_THE_GROUND = ("ground-snow", "deep-snow")
_CLEAR_RANGE = 6  # E3.32
_IN_FOG = Clause(ALWAYS, "not in fog", checked("E3.311, A24.2"))


def fill_in(autofill: Autofill, hexes: int | None) -> None:
    """Fill in what the weather's modifiers need. `hexes` is None if the range is not known."""
    weather = autofill["weather"]
    is_foggy = weather == "fog" and autofill["fog"] != "neither"
    if not (is_foggy or weather in (*_LIGHT, *_HEAVY) or _may_be_camouflaged(autofill)):
        return
    if hexes is None and autofill.get("same_building") != "yes":
        raise Question("In this weather the range counts. Give it, as hexes=7.", "hexes")
    if hexes is None or _is_indoors(autofill, hexes):
        autofill.note("indoors", "Inside one building the weather is clear", "E3.8")
        autofill.fix("fog", "neither", "not inside one building")
        return
    autofill.offer("sight_range", hexes)
    if is_foggy:
        _fill_in_fog(autofill, hexes)


def fill_in_for_a_gun(autofill: Autofill) -> None:
    fill_in(autofill, autofill["range"])


def fill_in_for_an_observer(autofill: Autofill) -> None:
    fill_in(autofill, autofill["hexes"])


def fill_in_for_flame(autofill: Autofill) -> None:
    fill_in(autofill, 2 if autofill["long_range"] else 1)


def fill_in_for_an_overrun(autofill: Autofill) -> None:
    fill_in(autofill, 0)


def fill_in_for_a_fire_lane(autofill: Autofill) -> None:
    """Fog is smoke to a fire lane: it adds nothing, but cancels FFMO (A9.222)."""
    if autofill["weather"] == "fog" and _ends_in_fog(autofill) != "neither":
        autofill.bar("ffmo", _IN_FOG)


def fill_in_for_one_location(autofill: Autofill) -> None:
    """Count the fog of the unit's own Location as the chart counts smoke there (E3.311)."""
    is_indoors = autofill.get("stairs") or autofill.get("same_building") == "yes"  # E3.8
    if autofill["weather"] != "fog" or is_indoors or is_pillbox(autofill):  # B30.34
        return
    if autofill["in_fog"] == "unsaid":
        raise Question("Is the Location in the fog? Set In the fog.", "in_fog")
    if autofill["in_fog"] == "no":
        return
    source = checked("E3.311")
    if autofill.has("in_smoke"):
        autofill.override("in_smoke", True, "Fog", source)
        autofill.note("fog", "Fog costs what smoke does", "E3.311, A24.7")
    elif autofill.has("smoke"):
        autofill.override("smoke", _density(autofill), "Fog in its hex", source)
    else:
        autofill.offer("fog_at_target", _density(autofill))


def _may_be_camouflaged(autofill: Autofill) -> bool:
    if not autofill.is_set("enemy_camouflage"):
        return False
    is_snowy = autofill["weather"] in SNOWFALL or autofill["underfoot"] in _SNOW_ON_THE_GROUND
    return is_snowy and autofill["tem"] <= 0


def _is_indoors(autofill: Autofill, hexes: int) -> bool:
    """Say whether both ends are in one building. Ask, where they could be and it would matter."""
    if not autofill.has("same_building"):
        return False
    if autofill["same_building"] != "unsaid":
        return bool(autofill["same_building"] == "yes")
    if autofill["weather"] not in (*_HEAVY, "fog") or hexes > _CLEAR_RANGE:
        return False
    if not could_collapse(autofill):
        return False
    if autofill.is_set("terrain") and hexes == 0 and not autofill.get("vehicle"):
        return True
    if not autofill.is_set("terrain") and autofill.get("tem") == 0:  # A building has a TEM.
        return False
    question = "Is the fire inside one building, where it is clear? Set Same building."
    raise Question(question, "same_building")


def _fill_in_fog(autofill: Autofill, hexes: int) -> None:
    """Each hex of fog hinders as smoke of that density does."""
    ends = _ends_in_fog(autofill)
    density = _density(autofill)
    if "overrun" not in autofill.chart.traits:  # Its FFMO adds even to smoke (D7.15).
        autofill.bar("ffmo", _IN_FOG)
    if ends != "firer" or hexes == 0:
        autofill.fix("smoke", 0, "smoke adds nothing to fog (A24.6)")
    if hexes == 0:
        autofill.offer("fog_at_target", ceil(density / 2) + 1)  # A24.8
        return
    between = density * _fogged_hexes_between(autofill, ends, hexes)
    if ends != "target":
        between += density + 1  # A24.8
    autofill.offer("fog_between", between)
    if ends != "firer":
        autofill.offer("fog_at_target", density)


def _ends_in_fog(autofill: Autofill) -> str:
    if autofill["fog"] == "unsaid":
        question = "Who is in the fog? Set fog to both, firer, target or neither."
        raise Question(question, "fog")
    return str(autofill["fog"])


def _density(autofill: Autofill) -> int:
    if autofill["fog_density"] is None:
        raise Question("How dense is the fog? Set the fog density to 1, 2 or 3.", "fog_density")
    return int(autofill["fog_density"])


def _fogged_hexes_between(autofill: Autofill, ends: str, hexes: int) -> int:
    if autofill["fog_hexes"] is not None:
        return int(autofill["fog_hexes"])
    if ends == "both" or hexes == 1:
        return hexes - 1
    question = "In how many hexes between the two is the line of sight in fog? Set Fogged hexes."
    raise Question(question, "fog_hexes")
