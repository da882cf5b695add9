"""Filling in the IFT's inputs from a fire group, so that the chart's own modifiers apply to it."""

from umpire.engine.autofill import Autofill
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.units import Quality, Size, Unit, has_leader
from umpire.games.asl.fire import locations
from umpire.games.asl.fire.fire_group import POINT_BLANK, FireGroup, Share, is_machine_gun
from umpire.games.asl.fire.inputs import IftInputs
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind

_FARTHEST_BORE_SIGHT = 16  # C6.42
_PRINTED_ON_WEAPONS = ("breakdown", "rof", "weapon_fp", "hero_mg", "captured")


def fill_in_group(autofill: Autofill, group: FireGroup, declared: IftInputs) -> None:
    if not group.is_named:
        _fill_in_nameless(autofill, group, declared)
        return
    _fill_in_firepower(autofill, group, declared)
    _fill_in_direction(autofill, group, declared)
    _fill_in_cowering(autofill, group)
    _fill_in_penalties(autofill, group)
    _fill_in_heroes(autofill, group)
    if declared.bore_sighted and not all(map(_can_bore_sight, group.firing)):
        why = "only if all the fire is by MMGs and HMGs, at 1 to 16 hexes and normal range"
        autofill.bar("bore_sighted", Clause(ALWAYS, why, checked("C6.44")))
    _note_who_does_not_fire(autofill, group)
    mounted = [share.unit for share in group.firing if share.unit.profile.size is Size.VEHICLE_MG]
    if (
        declared.ammo_shortage
        and mounted
        and not any(mg.counter.is_main_armament for mg in mounted)
    ):
        words = "Only a main armament gets Low Ammo. An MG that is one has its ROF, as cmg6:rof1"
        autofill.note("low_ammo", words, "A19.131, D3.5")


def _fill_in_nameless(autofill: Autofill, group: FireGroup, declared: IftInputs) -> None:
    if declared.is_ordnance:
        autofill.fix("firers", "", "ordnance forms no fire group")
    elif declared.hexes in (0, 1):
        autofill.offer("range", group.shares[0].band)
    elif declared.hexes and declared.range == "normal":
        words = "A number has no range of its own, so this is taken as normal range"
        autofill.note("hexes", words, "A7.22")


def _fill_in_firepower(autofill: Autofill, group: FireGroup, declared: IftInputs) -> None:
    autofill.fix("fp", group.firepower(1))
    for name in _PRINTED_ON_WEAPONS:
        autofill.fix(name, autofill.field(name).default)
    autofill.offer("heavy_mg", any(share.unit.profile.is_heavy_mg for share in group.firing))
    if declared.molotov and group.thrower is None:
        why = "only at point blank, and not in Subsequent or Protective Fire"
        autofill.fix("molotov", False, why)

    # Each counter has had these two already, by its own range and state.
    autofill.hide("range")
    autofill.hide("pinned")
    has_hexes = any(share.hexes is not None for share in group.firing)
    if has_hexes and declared.range != "far-above":
        autofill.fix("range", _common_band(group), "the hexes decide it")


def _common_band(group: FireGroup) -> str:
    bands = {share.band for share in group.firing}
    if bands == {"same-hex"}:
        return "same-hex"
    if bands.issubset(POINT_BLANK):
        return "point-blank"
    return "normal"


def _fill_in_direction(autofill: Autofill, group: FireGroup, declared: IftInputs) -> None:
    leader = group.director
    autofill.offer("directed", leader is not None)
    if leader:
        leadership = locations.leadership_of(leader, group)
        label = f"Leader {leader.label}"
        if leadership == leader.leadership:
            autofill.offer("leadership", leadership, label, checked("A7.531"))
        else:
            autofill.offer("leadership", leadership, f"{label}, of allies", checked("A10.7"))
        return
    autofill.offer("leadership", 0)
    if locations.able_leaders(group) and locations.count_locations(group, declared) > 1:
        words = "No direction: the firers are in several Locations, and each needs a leader"
        autofill.note("undirected", words, "A7.531")


def _fill_in_cowering(autofill: Autofill, group: FireGroup) -> None:
    is_steady = all(map(never_cowers, group.men))
    for share in group.firing:
        if not share.men and share.unit.profile.size is not Size.VEHICLE_MG:
            is_steady = is_steady and _is_steady_class(group.army.nation, Quality.FIRST)
    autofill.offer("steady", is_steady)
    is_led = has_leader(group.units)
    autofill.offer("inexperienced", any(man.is_inexperienced(is_led=is_led) for man in group.men))


def never_cowers(man: Unit) -> bool:
    """Say whether A7.9 exempts this unit, even with no leader to direct it."""
    if man.is_smc or man.is_berserk or Marker.FANATIC in man.markers:
        return True
    return _is_steady_class(man.nation, man.profile.quality)


def _is_steady_class(nation: str, quality: Quality) -> bool:
    if nation == "british":
        return quality in (Quality.ELITE, Quality.FIRST)
    return nation == "finnish" and quality is not Quality.CONSCRIPT


def _fill_in_penalties(autofill: Autofill, group: FireGroup) -> None:
    """A penalty that any one of them has is the whole group's (A7.52)."""
    markers = {marker for unit in group.participants for marker in unit.markers}
    autofill.offer("cx", Marker.CX in markers)
    if Marker.ENCIRCLED in markers:
        _add(autofill, "firer_drm", "Encircled firer", "A7.7")
    if group.overstacked_by:
        _add(autofill, "firer_drm", "Overstacked firers", "A5.12", group.overstacked_by)


def _fill_in_heroes(autofill: Autofill, group: FireGroup) -> None:
    heroes = 0
    has_hero_alone_on_mg = False
    for share in group.firing:
        if not any(man.is_hero for man in share.men):
            continue
        is_on_mg = is_machine_gun(share.unit)
        if is_on_mg and len(share.men) == 1:
            has_hero_alone_on_mg = True
        if share.band != "long" and (not is_on_mg or autofill["hero_with_mg"] == "rulebook"):
            heroes += 1
    autofill.offer("heroes", heroes, "Heroic DRM", checked("A15.24"))
    if has_hero_alone_on_mg:
        _add(autofill, "hero_mg", "Hero fires the MG", "A15.23")


def _can_bore_sight(share: Share) -> bool:
    """Say whether C6.41 and C6.42 allow it. A vehicle's MG may be its main armament."""
    profile = share.unit.profile
    is_heavy = profile.is_heavy_mg or profile.size is Size.VEHICLE_MG
    is_too_far = share.band == "long" or (share.hexes or 0) > _FARTHEST_BORE_SIGHT
    return is_heavy and not is_too_far and share.band != "same-hex"


def _note_who_does_not_fire(autofill: Autofill, group: FireGroup) -> None:
    forbidden = {}
    for share in group.shares:
        if share.excuse and share.excuse.rule:
            forbidden[f"The {share.unit.label} {share.excuse.words}"] = share.excuse.rule
    for words, rule in forbidden.items():
        autofill.note("idle", words, rule)
    if any(is_machine_gun(share.unit) and not share.men for share in group.firing):
        words = "With no unit typed, a first line unit is taken to man the MG"
        autofill.note("unmanned", words, "A9.11")


def _add(autofill: Autofill, id: str, label: str, rule: str, amount: int = 1) -> None:
    autofill.steps.append(Step(id, StepKind.DRM, label, checked(rule), amount))
