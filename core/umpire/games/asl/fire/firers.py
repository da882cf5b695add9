"""Making a fire group of the counters that a player has named."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Refusal
from umpire.games.asl.counters.counter import State
from umpire.games.asl.counters.reading import read_stack
from umpire.games.asl.counters.units import Unit, has_leader
from umpire.games.asl.fire import locations
from umpire.games.asl.fire.fire_group import POINT_BLANK, Excuse, FireGroup, Share
from umpire.games.asl.fire.firepower import (
    Orders,
    excused,
    needs_direction,
    share_of,
    why_weapon_is_idle,
)
from umpire.games.asl.fire.inputs import IftInputs
from umpire.games.asl.fire.kinds import KindOfFire, kind_of_fire
from umpire.games.asl.fire.manning import (
    Crews,
    man_the_weapons,
    weapons_manned_by,
    why_man_may_not_fire,
)
from umpire.games.asl.fire.marked_firers import own_kind, why_marked_out
from umpire.model.chart import Modifier
from umpire.model.source import checked

DIRECTS = Excuse("directs")
_THROWS = Excuse("throws the Molotov")
_UNDIRECTED = Excuse("needs a leader past 16 hexes", "A9.4")


def read_firers(
    autofill: Autofill, declared: IftInputs, kind: KindOfFire, *, is_target_faint: bool
) -> FireGroup:
    """Return the fire group, or raise `Refusal` if the rules leave it nothing to fire."""
    army, units = read_stack(autofill, "firers", are_firing=True)
    if declared.pinned:
        units = tuple(map(_pinned, units))
    orders = Orders(
        declared=declared,
        kind=kind,
        usual_kind=kind,
        range_multipliers={rate.key: rate.amount for rate in _modifier(autofill, "range").rates},
        pinned_multiplier=_modifier(autofill, "pinned").amount,
        is_led=has_leader(units),
        is_target_faint=is_target_faint,
    )
    weapons = [unit for unit in units if not unit.is_personnel]
    ready = [weapon for weapon in weapons if _is_ready(weapon, kind)]
    crews = man_the_weapons(units, ready, kind)

    shares = []
    for unit in units:
        its_kind = own_kind(unit, crews.get(unit.id, ()), kind.name)
        its_orders = orders
        if its_kind != kind.name:
            its_orders = replace(orders, kind=kind_of_fire(autofill, its_kind))
        shares.append(share_of(unit, crews, its_orders))
    group = FireGroup(army=army, shares=tuple(shares))
    if declared.molotov:
        group = _with_thrower(group, crews, kind)
    group = _with_direction(group, declared)
    if not group.firing and not group.thrower:
        raise _nothing_can_fire(group.shares)
    locations.refuse_scattered_berserks(group, declared)
    return replace(group, overstacked_by=locations.overstacking_penalty(group, declared))


def _is_ready(weapon: Unit, kind: KindOfFire) -> bool:
    return not (why_weapon_is_idle(weapon, kind) or why_marked_out(weapon, kind.name))


def _pinned(unit: Unit) -> Unit:
    if unit.is_personnel and unit.can_be_pinned:
        return replace(unit, state=State.PINNED)
    return unit


def _modifier(autofill: Autofill, name: str) -> Modifier:
    """Return the chart's modifier for an input, so that counters use the same figures."""
    return next(each for each in autofill.chart.modifiers if each.of == autofill.name_for(name))


def _with_thrower(group: FireGroup, crews: Crews, kind: KindOfFire) -> FireGroup:
    """Give the Molotov to the first MMC typed, or else the first SMC, if it is near enough."""
    able = [share for share in group.shares if share.unit.is_personnel and not share.unit.is_broken]
    share = min(able, key=lambda share: share.unit.is_smc, default=None)
    if share is None or share.unit.is_pinned or weapons_manned_by(share.unit, crews):
        reason = "A Molotov needs an unbroken, unpinned unit that fires no other weapon (A22.61)."
        raise Refusal(f"{reason} Type it first.", checked("A22.61"))
    if why_man_may_not_fire(share.unit, kind):
        raise _nothing_can_fire([share])
    if share.band not in POINT_BLANK or kind.name in ("subsequent", "protective"):
        return group  # A22.611
    group = replace(group, thrower=share.unit)
    if share.unit.is_squad:
        return group
    return _excusing(group, [share.unit], _THROWS)  # A7.352


def _with_direction(group: FireGroup, declared: IftInputs) -> FireGroup:
    director = locations.director_of(group, declared)
    if director is None:
        too_far = [share.unit for share in group.firing if needs_direction(share)]
        return _excusing(group, too_far, _UNDIRECTED)
    return replace(_excusing(group, [director], DIRECTS), director=director)


def _excusing(group: FireGroup, units: Sequence[Unit], excuse: Excuse) -> FireGroup:
    shares = []
    for share in group.shares:
        shares.append(excused(share, excuse) if share.unit in units else share)
    return replace(group, shares=tuple(shares))


def _nothing_can_fire(shares: Sequence[Share]) -> Refusal:
    reasons = []
    rules = []
    for share in shares:
        assert share.excuse is not None
        reason = f"{share.unit.label} {share.excuse.words}"
        if share.excuse.rule:
            reason += f" ({share.excuse.rule})"
            rules.append(share.excuse.rule)
        reasons.append(reason)
    why = "; ".join(dict.fromkeys(reasons))
    rule = rules[0] if rules else "A7.1"
    return Refusal(f"Nothing here can fire: {why}.", checked(rule), {"fp": 0})
