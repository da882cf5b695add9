"""What one counter adds to an attack, at its own range and in its own state, or why it cannot."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.refusal import Question
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.units import Size, Unit
from umpire.games.asl.fire.fire_group import (
    Excuse,
    Share,
    is_machine_gun,
    is_small_arm,
    weapon_as_fired,
)
from umpire.games.asl.fire.inputs import IftInputs
from umpire.games.asl.fire.kinds import KindOfFire
from umpire.games.asl.fire.manning import (
    Crews,
    keeps_own_firepower,
    weapons_manned_by,
    why_man_may_not_fire,
)
from umpire.games.asl.fire.marked_firers import why_marked_out
from umpire.text.numbers import Number, exact

UNDIRECTED_MG_RANGE = 16  # A9.4
SQUAD_SPRAYING_RANGE = 3  # A7.34
HERO_FP = 1  # A15.2
HERO_RANGE = 4
FIRST_YEAR_OF_SS_ASSAULT_FIRE = 44  # A25.11

_OUT_OF_RANGE = "out-of-range"
_HALF = Fraction(1, 2)


class Orders(Struct, frozen=True, kw_only=True):
    """How the counters of a fire group are to fire."""

    declared: IftInputs
    kind: KindOfFire
    """This is the kind of fire of the counter in hand."""
    usual_kind: KindOfFire
    """This is the group's, whose multiplier the chart applies to them all."""
    range_multipliers: Mapping[str, Number]
    pinned_multiplier: Number
    is_led: bool
    """Whether an unbroken leader is there, which is enough for green troops (A19.3)."""
    is_target_faint: bool
    """Whether an MG past 16 hexes must treat the target as concealed (A9.4)."""


def share_of(unit: Unit, crews: Crews, orders: Orders) -> Share:
    """Return what a counter would add, supposing that any leader whom it needs directs it."""
    men = (unit,) if unit.is_personnel else crews.get(unit.id, ())
    hexes = _hexes(unit, men, orders.declared)
    share = Share(unit=unit, men=men, hexes=hexes, band=_band(unit, hexes, orders.declared))
    if unit.is_personnel:
        excuse = _why_unit_is_idle(unit, crews, orders.kind)
    else:
        excuse = why_weapon_is_idle(unit, orders.kind) or _why_crew_is_idle(share, crews, orders)
    excuse = excuse or why_marked_out(unit, orders.usual_kind.name)
    excuse = excuse or _why_out_of_reach(share, orders)
    if excuse:
        return replace(share, excuse=excuse)
    return _with_firepower(replace(share, kind=orders.kind.name), orders)


def excused(share: Share, excuse: Excuse) -> Share:
    """Return the share of a counter that turns out not to fire after all."""
    return Share(unit=share.unit, men=share.men, hexes=share.hexes, band=share.band, excuse=excuse)


def needs_direction(share: Share) -> bool:
    return is_machine_gun(share.unit) and (share.hexes or 0) > UNDIRECTED_MG_RANGE


def why_weapon_is_idle(weapon: Unit, kind: KindOfFire) -> Excuse | None:
    """Say what keeps a weapon from firing, whoever mans it."""
    if Marker.MALFUNCTIONED in weapon.markers:
        return Excuse("has malfunctioned", "A9.7")
    if weapon.profile.fp == 0:
        return Excuse("attacks on its own chart")
    if Marker.HOLDS in weapon.markers:
        return Excuse("holds its fire")
    if kind.is_sustained and not is_machine_gun(weapon):
        return Excuse("has no Sustained Fire", "A9.3")
    if kind.name == "advancing" and weapon.profile.is_heavy_mg and Marker.MOVED in weapon.markers:
        return Excuse("was carried", "A4.41")
    return None


def _why_unit_is_idle(unit: Unit, crews: Crews, kind: KindOfFire) -> Excuse | None:
    if forbidden := why_man_may_not_fire(unit, kind):
        return forbidden
    if Marker.HOLDS in unit.markers:
        return Excuse("holds its fire")
    if not keeps_own_firepower(unit, weapons_manned_by(unit, crews)):
        return Excuse("mans the MG")
    if unit.is_leader and not unit.is_hero:
        return Excuse("has no firepower")
    return None


def _why_crew_is_idle(share: Share, crews: Crews, orders: Orders) -> Excuse | None:
    if is_small_arm(share.unit) and share.unit.id not in crews:
        return Excuse("has nobody free to fire it", "A7.35")
    for man in share.men:
        if forbidden := why_man_may_not_fire(man, orders.kind):
            return Excuse(f"has a crew that {forbidden.words}", forbidden.rule)
    if orders.kind.is_sustained and _has_one_man(share):
        return Excuse("has no Sustained Fire", "A9.3")
    return None


def _why_out_of_reach(share: Share, orders: Orders) -> Excuse | None:
    if share.band == _OUT_OF_RANGE:
        return Excuse("is out of range", "A7.22")
    if share.band == "long" and is_small_arm(share.unit):
        return Excuse("has no long range", "C13.24")
    if share.band == "long" and orders.kind.name == "subsequent":
        return Excuse("is past normal range", "A8.3")
    if share.band in ("normal", "long") and orders.kind.is_only_at_adjacent:
        return Excuse("is not adjacent", "A8.31, A8.4")
    if orders.declared.spraying and not _can_spray(share):
        return Excuse("cannot spray", "A9.52")
    return None


def _can_spray(share: Share) -> bool:
    if share.unit.is_personnel and (share.hexes or 0) > SQUAD_SPRAYING_RANGE:
        return False
    return share.unit.profile.spraying


def _has_one_man(share: Share) -> bool:
    return is_machine_gun(share.unit) and len(share.men) == 1 and share.men[0].is_smc


def _hexes(unit: Unit, men: tuple[Unit, ...], declared: IftInputs) -> int | None:
    """Return a counter's range. A weapon with none of its own has that of its crew."""
    for counter in (unit, *men):
        if counter.hexes is not None:
            return counter.hexes
    return declared.hexes


def _band(unit: Unit, hexes: int | None, declared: IftInputs) -> str:
    """Return the range as the chart names it (A7.21, A7.22)."""
    if hexes is None or (hexes == 1 and declared.range == "far-above"):
        return declared.range
    if hexes == 0:
        return "same-hex"
    if hexes == 1:
        return "point-blank"
    normal_range = _normal_range(unit)
    if hexes <= normal_range:
        return "normal"
    if hexes <= 2 * normal_range:
        return "long"
    return _OUT_OF_RANGE


def _normal_range(unit: Unit) -> int:
    if not unit.is_hero:
        return unit.profile.range
    return HERO_RANGE - 1 if unit.is_wounded else HERO_RANGE


def _with_firepower(share: Share, orders: Orders) -> Share:
    unit = share.unit
    multipliers = _multipliers(share, orders)
    fp: Number = HERO_FP if unit.is_hero else unit.profile.fp
    for multiplier in multipliers.values():
        fp *= multiplier
    share = replace(share, fp=exact(fp), adjustments=tuple(multipliers))

    if not unit.is_personnel:
        weapon = weapon_as_fired(
            unit,
            orders.declared,
            orders.kind,
            is_inexperienced=_is_crew_inexperienced(share, orders),
            is_pinned=_is_pinned(share, orders.declared),
        )
        return replace(share, weapon=weapon)
    if _has_assault_fire(share, orders):
        return replace(share, has_assault_fire=True, adjustments=(*multipliers, "Assault Fire"))
    return share


def _multipliers(share: Share, orders: Orders) -> dict[str, Number]:
    """Return what multiplies this counter's firepower alone, each under its reason."""
    multipliers = {}
    for_range = orders.range_multipliers.get(share.band, 1)
    if for_range != 1:
        multipliers[share.band.replace("-", " ")] = for_range
    for_its_kind = Fraction(orders.kind.multiplier) / orders.usual_kind.multiplier
    if for_its_kind != 1:
        multipliers[orders.kind.label] = exact(for_its_kind)
    if _is_pinned(share, orders.declared):
        multipliers["pinned"] = orders.pinned_multiplier
    if _has_one_man(share) and not share.men[0].is_hero:
        multipliers["one man"] = _HALF  # A9.12
    if Marker.AREA in share.unit.markers:
        multipliers["Area Fire"] = _HALF  # A7.23
    if needs_direction(share) and orders.is_target_faint:
        multipliers["past 16 hexes"] = _HALF  # A9.4
    return multipliers


def _is_pinned(share: Share, declared: IftInputs) -> bool:
    if declared.pinned and not share.unit.is_personnel:
        return True
    return any(unit.is_pinned for unit in (share.unit, *share.men))


def _is_crew_inexperienced(share: Share, orders: Orders) -> bool:
    if share.unit.profile.size is Size.VEHICLE_MG:
        return False
    if orders.declared.inexperienced:
        return True
    return any(man.is_inexperienced(is_led=orders.is_led) for man in share.men)


def _has_assault_fire(share: Share, orders: Orders) -> bool:
    """Say whether a squad adds 1 FP in the AFPh (A7.36)."""
    if orders.kind.name != "advancing" or share.band == "long":
        return False
    unit = share.unit
    gains_it_late = unit.profile.corps == "ss" and unit.name == "658"
    if unit.profile.assault or not gains_it_late:
        return unit.profile.assault
    year = orders.declared.year
    if year is None:
        words = "Which year is it? From 1944 the SS 6-5-8 has Assault Fire (A25.11)."
        raise Question(words, "year")
    return year >= FIRST_YEAR_OF_SS_ASSAULT_FIRE
