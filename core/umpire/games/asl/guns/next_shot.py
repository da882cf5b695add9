"""How a shot leaves a named gun: its ammunition, its state and its acquisition."""

from umpire.games.asl.guns.firing import Firing
from umpire.games.asl.guns.gun import Gun
from umpire.games.asl.guns.shells import SMOKE
from umpire.games.asl.guns.vehicle import ABOARD
from umpire.games.asl.hits.handing_on import Inputs
from umpire.games.asl.low_ammo import LOW_AMMO
from umpire.model.answers import Effects, RollOutcome
from umpire.model.rosters import CounterChange, NextAttack

MOST_ACQUIRED = 2  # C6.5
LIGHTEST_THAT_ACQUIRES = 20
_COMES_BACK = ("vehicle", "targets", "target", "range", "terrain", "facing", "ammo", *ABOARD)
"""These inputs come back with the gun when it is recalled."""


def effects(firing: Firing, gun: Gun, outcome: RollOutcome) -> Effects:
    counter = gun.counter
    acquired = _acquisition(firing, outcome)
    changes: Inputs = {"acquired": acquired}
    has_fired = outcome.code != "no-ammo"  # C8.9
    if has_fired:
        changes["hexspines"] = 0
    if not has_fired or "last-round" in outcome.events:
        counter = counter.without(firing.shot.ammo)
        changes["ammo"] = "usual"
    if LOW_AMMO in outcome.values:
        counter = counter.with_words("lowammo")
    if "malfunction" in outcome.events:
        counter = counter.malfunctioned()

    now = "" if "weapon-destroyed" in outcome.events else str(counter)
    along = _what_comes_back(firing, changes)
    left = [CounterChange("weapon", str(gun.counter), now, input="gun", along=along)]
    if firing.vehicle.is_named:
        vehicle = str(firing.vehicle.counter)
        left.append(CounterChange("weapon", vehicle, vehicle, is_enemys=True))
    repeat = NextAttack({**changes, "gun": str(counter)}, _offer_in_words(outcome))
    return Effects({"acquired": acquired}, left=tuple(left), repeat=repeat)


def _offer_in_words(outcome: RollOutcome) -> str:
    if outcome.code == "no-ammo":
        return "another shot"
    return "the gun's next shot" if "rof" in outcome.events else ""


def _what_comes_back(firing: Firing, changes: Inputs) -> Inputs:
    sheet = firing.sheet
    inputs = {name: sheet.given(name) for name in _COMES_BACK} | changes
    along = {}
    for name, value in inputs.items():
        if value != sheet.autofill.field(name).default:
            along[name] = value
    return along


def _acquisition(firing: Firing, outcome: RollOutcome) -> int:
    """Return the gun's acquisition for its next shot at this target (C6.5)."""
    shot = firing.shot
    if "malfunction" in outcome.events or shot.latw or shot.caliber < LIGHTEST_THAT_ACQUIRES:
        return 0
    # These two cases only set acquisition aside. Whatever else keeps it from counting loses it.
    is_set_aside = shot.immobilize or shot.bore_sighted
    held = shot.acquired if is_set_aside or firing.counts("acquired") else 0
    if outcome.code == "no-ammo":
        return held
    is_unseen = shot.concealed and shot.target != "area"  # C6.57
    if is_unseen or shot.ammo in SMOKE:  # C6.56
        return 0
    return min(held + 1, MOST_ACQUIRED)
