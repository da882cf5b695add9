"""Whether mud or deep snow cushions high explosive, as it does in Open Ground (E3.62, E3.731)."""

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.games.asl.weather.kinds import SOFT_GROUND

_OPEN_GROUND = ("open", "gully", "shellholes", "foxhole", "trench")  # E3.65
_OF_UNKNOWN_GROUND = ("none", "road", "wreck", "emplaced", "gunshield")


def is_soft(autofill: Autofill) -> bool:
    return autofill["underfoot"] in SOFT_GROUND


def fill_in(autofill: Autofill) -> None:
    """Fill it in for an attack that is known to be by HE."""
    if not is_soft(autofill) or autofill.get("how") == "set":  # A23.71
        return
    if autofill.get("air_burst"):
        autofill.fix("cushioned", "no", "not with an air burst")
    elif autofill["cushioned"] == "unsaid":
        autofill.offer("cushioned", "yes" if _is_open_ground(autofill) else "no", shown=True)


def fill_in_for_a_shot(autofill: Autofill) -> None:
    if not is_soft(autofill):
        return
    is_plain_round = autofill["ammo"] == "usual" and not (autofill["latw"] or autofill["apcr"])
    is_high_explosive = autofill["ammo"] == "he" or is_plain_round
    is_at_a_vehicle = autofill["target"] == "vehicle" or autofill["vehicle"]
    if not is_high_explosive or autofill["pierced"]:
        autofill.fix("cushioned", "no", "only for HE")
    elif (is_at_a_vehicle or is_pillbox(autofill)) and not autofill["mortar"]:
        autofill.fix("cushioned", "no", "not for direct fire at a vehicle or a pillbox")
    else:
        fill_in(autofill)


def fill_in_for_a_hit(autofill: Autofill, *, is_first_fire: bool) -> None:
    """Fill it in on the IFT. A normal hit had it To Hit, so now it only lowers residual FP."""
    if not is_soft(autofill):
        return
    ordnance = autofill["ordnance"]
    is_enclosed = is_pillbox(autofill) or autofill.is_set("aboard")
    is_direct_at_cover = is_enclosed and not autofill["mortar"]
    if ordnance == "no" or is_direct_at_cover or autofill["piercing"]:
        autofill.fix("cushioned", "no", "not for this attack")
    elif ordnance == "area" or autofill["mortar"]:
        fill_in(autofill)
    elif ordnance == "critical" or is_first_fire:
        _ask_unless_in_cover(autofill)


def _ask_unless_in_cover(autofill: Autofill) -> None:
    """The IFT is not told what kind of round has hit."""
    may_be_open = autofill["terrain"] in (*_OPEN_GROUND, *_OF_UNKNOWN_GROUND)
    if may_be_open and autofill["cushioned"] == "unsaid":
        raise _question()


def _is_open_ground(autofill: Autofill) -> bool:
    terrain = autofill["terrain"]
    if terrain == "road" and autofill["underfoot"] == "deep-snow":
        return not autofill["plowed"]
    if terrain == "road" and autofill["roads"] != "mixed":
        return bool(autofill["roads"] == "unpaved")
    if terrain in _OF_UNKNOWN_GROUND or is_pillbox(autofill):
        raise _question()
    return terrain in _OPEN_GROUND


def _question() -> Question:
    words = "Is this HE in Open Ground, and not on a paved or plowed road?"
    return Question(f"{words} Set cushioned to yes or no.", "cushioned")
