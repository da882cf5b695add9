"""Extends the wind's roll with what the wind then does to fog (E3.312)."""

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Effects, Procedure, RollOutcome


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    density = sheet.autofill["fog_density"]
    if sheet.autofill["weather"] != "fog" or density is None:
        return procedure
    wind = sheet.autofill["wind"]

    def thin_the_fog(outcome: RollOutcome) -> Effects:
        is_a_new_wind = outcome.code == "shifts"
        if outcome.code == "gusts" or (wind == "heavy" and not is_a_new_wind):
            return _thinned(density)
        if wind == "mild" or is_a_new_wind:
            return _in_doubt(density)
        return Effects()

    return replace(procedure, effects_of=(*procedure.effects_of, thin_the_fog))


def _thinned(density: int) -> Effects:
    if density == 1:
        return Effects(keeps={"weather": "clear", "fog_density": None}, remark="The fog lifts")
    return Effects(keeps={"fog_density": density - 1}, remark=f"The fog thins to +{density - 1}")


def _in_doubt(density: int) -> Effects:
    """Forget the density, so that the next roll in the fog asks for it.

    A breeze thins it in only one Rally Phase of a Game Turn, and a new wind is yet to be rolled.
    """
    if density == 1:
        remark = "The fog was +1, and may have lifted. If it has, set the weather to clear"
    else:
        remark = f"The fog was +{density}, and may now be thinner. Umpire will ask"
    return Effects(keeps={"fog_density": None}, remark=remark)
