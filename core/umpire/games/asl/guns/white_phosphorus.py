"""The NMC that a hit with WP gives to those in the Location (A24.31)."""

from umpire.games.asl.counters.units import as_text
from umpire.games.asl.guns.collateral import CE_DRM
from umpire.games.asl.guns.crew import crew_of
from umpire.games.asl.guns.firing import Firing
from umpire.games.asl.hits.handing_on import as_typed, by_the_enemy, if_set
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.model.answers import FollowUp, RollOutcome

_REASON = "The WP's NMC"


def checks(firing: Firing, outcome: RollOutcome) -> list[FollowUp]:
    if firing.vehicle.is_named:
        return _for_those_aboard(firing, outcome)
    if is_pillbox(firing.sheet.autofill) and not _reaches_into_pillbox(firing, outcome):
        return []
    targets = firing.sheet.autofill["targets"]
    return [_morale_check(firing, targets, _drm(firing, outcome), _REASON)]


def _reaches_into_pillbox(firing: Firing, outcome: RollOutcome) -> bool:
    """It takes a critical hit by direct fire, from within the Covered Arc (B30.113, B30.34)."""
    is_in_its_arc = firing.sheet.autofill["arc"] == "ca"
    return outcome.code == "critical" and is_in_its_arc and not firing.shot.mortar


def _drm(firing: Firing, outcome: RollOutcome) -> int:
    """The TEM helps the check, but hinders it on a critical hit, as an air burst always does."""
    drm = abs(firing.shot.tem)
    if outcome.code != "critical":
        drm = -drm
    return drm + 1 if firing.shot.air_burst else drm


def _for_those_aboard(firing: Firing, outcome: RollOutcome) -> list[FollowUp]:
    """Only a closed AFV that is buttoned up keeps WP out."""
    vehicle = firing.vehicle
    outside = _drm(firing, outcome)
    inside = outside
    if vehicle.is_afv and vehicle.is_crew_exposed:
        tem_that_helps = 0 if outcome.code == "critical" else max(firing.shot.tem, 0)
        inside -= max(CE_DRM - tem_that_helps, 0)  # It takes the better of the two (D5.31).
    is_open = vehicle.is_crew_exposed or vehicle.counter.is_open_topped or not vehicle.is_afv

    rolls = []
    if is_open and vehicle.has_crew:
        inputs = {"other": inside, **as_typed(firing.sheet.autofill, "phase")}
        reason = f"{_REASON} for the crew"
        crew = crew_of(vehicle, can_break=not vehicle.is_afv)
        rolls.append(crew.morale_check(inputs, reason))
    if is_open and vehicle.passengers:
        reason = f"{_REASON} for the passengers"
        rolls.append(
            _morale_check(firing, as_text(vehicle.passengers), inside, reason, "passengers")
        )
    if vehicle.riders:
        reason = f"{_REASON} for the riders"
        rolls.append(_morale_check(firing, as_text(vehicle.riders), outside, reason, "riders"))
    return rolls


def _morale_check(
    firing: Firing, targets: str, drm: int, reason: str, aboard_as: str = ""
) -> FollowUp:
    autofill = firing.sheet.autofill
    inputs = {"other": drm, **if_set(collateral=aboard_as), **as_typed(autofill, "phase")}
    if targets:
        inputs["targets"] = targets
        inputs["nationality"] = autofill["enemy_nationality"]
        if autofill.is_set("nationality"):
            inputs["enemy_nationality"] = autofill["nationality"]
        inputs["elr"] = autofill["enemy_elr"]
    return by_the_enemy("morale-check", inputs, reason)
