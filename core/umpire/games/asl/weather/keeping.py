"""Extends the charts that change the wind or the weather, so that the match keeps the change.

A chart gives the new state as a value: `new_wind` for the input `wind`, and so on. An empty text or
a 0 means that there is no change.
"""

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.weather.kinds import RAIN
from umpire.model.answers import Effects, Procedure, RollOutcome

KEPT_INPUTS = ("weather", "ec", "wind", "wind_direction")


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    def keep_the_change(outcome: RollOutcome) -> Effects:
        values = {**procedure.values, **outcome.values}
        keeps = {name: new for name in KEPT_INPUTS if (new := values.get(f"new_{name}"))}
        if keeps.get("wind") == "none":  # Its direction ends with it (B25.64).
            keeps["wind_direction"] = None
        has_rain = sheet.autofill.get("weather", "") in RAIN or keeps.get("weather") in RAIN
        if has_rain and "rained" in sheet.chart.inputs:  # Slopes stay slippery after it (E3.54).
            keeps["rained"] = "yes"
        return Effects(keeps=keeps)

    return replace(procedure, effects_of=(*procedure.effects_of, keep_the_change))
