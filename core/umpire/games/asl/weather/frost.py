"""Who suffers from Extreme Winter, and by how much (E3.741, E3.742)."""

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.counters.reading import read_stack

_AXIS = ("german", "italian", "axis-minor", "japanese")
"""The Finns are left out, since they are exempt."""
_FIRST_MILD_MONTH = 4
_COUNTERS = ("firers", "attackers")


def fill_in(autofill: Autofill) -> None:
    """Fill in how much lower the roller's B# and X# are."""
    # A gun's hit has had its breakdown To Hit, and a Molotov has none.
    if autofill.is_set("ordnance") or autofill.get("weapon") == "mol":
        return
    frost = _frost_of_the_side(autofill)
    autofill.offer("frost", frost)
    if frost:
        autofill.note("frost", f"Extreme Winter: each B# and X# is {frost} lower", "E3.741")


def fill_in_for_close_combat(autofill: Autofill) -> None:
    """Fill it in for a vehicle's MGs, which are all that can break down in close combat."""
    if autofill["by_vehicle"]:
        fill_in(autofill)


def fill_in_for_a_rally(autofill: Autofill) -> None:
    frost = _frost_of_the_side(autofill)
    autofill.offer("frost", frost)
    if frost and not autofill.is_set("terrain"):
        question = "In Extreme Winter only a building or a pillbox is shelter. Name the terrain."
        raise Question(question, "terrain")


def _frost_of_the_side(autofill: Autofill) -> int:
    penalties = {_frost_of(autofill, nation) for nation in _nations(autofill)}
    if len(penalties) > 1:
        question = "Extreme Winter treats these nations differently. Type the firepower and the B#."
        raise Question(question, "firers" if autofill.has("firers") else "attackers")
    return penalties.pop()


def _nations(autofill: Autofill) -> set[str]:
    """Return the nations of the roller's named units, or else that of its side."""
    nations = set()
    for name in _COUNTERS:
        if autofill.is_set(name):
            _, units = read_stack(autofill, name)
            nations |= {unit.nation for unit in units if unit.is_personnel}
    return nations or {autofill["nationality"]}


def _frost_of(autofill: Autofill, nation: str) -> int:
    if nation == NO_NATION:
        raise Question("Extreme Winter depends on the nation. Set that.", "nationality")
    if nation == "russian":
        return 1 if _is_before_april(autofill, 41) else 0
    return 2 if nation in _AXIS and _is_before_april(autofill, 42) else 0


def _is_before_april(autofill: Autofill, year: int) -> bool:
    if autofill["year"] is None:
        raise Question("Extreme Winter depends on the year. Set that.", "year")
    if autofill["year"] != year:
        return bool(autofill["year"] < year)
    if autofill["month"] is None:
        raise Question(f"In 19{year} Extreme Winter depends on the month. Set that.", "month")
    return bool(autofill["month"] < _FIRST_MILD_MONTH)
