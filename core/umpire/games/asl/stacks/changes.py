"""What can happen to a counter."""

from typing import NamedTuple

from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.notation import Marker, State
from umpire.games.asl.counters.units import Size, Unit


class Change(NamedTuple):
    unit: Unit
    is_hit: bool = False
    """A single man who has yet to roll for the severity of a wound."""
    created: Unit | None = None


def eliminated(unit: Unit) -> Unit:
    return Unit(unit.profile, State.ELIMINATED)


def pinned(unit: Unit) -> Unit:
    return unit._replace(state=State.PINNED) if unit.can_be_pinned else unit


def broken(unit: Unit) -> Unit:
    state = unit.state if unit.is_broken else State.BROKEN
    return unit.marked(Marker.DM).unmarked(Marker.CX)._replace(state=state)  # A4.51, A10.62


def rallied(unit: Unit) -> Unit:
    return unit.unmarked(Marker.DM)._replace(state=State.GOOD)


def berserk(unit: Unit) -> Unit:
    return unit.unmarked(Marker.DM, Marker.CX, Marker.ENCIRCLED)._replace(state=State.BERSERK)


def reduced(unit: Unit, army: Army) -> Change:
    """Casualty Reduction (A7.302)."""
    if unit.is_smc:
        return Change(unit, is_hit=True)
    half = unit.profile.reduced if unit.profile.size is Size.SQUAD else ""
    return Change(army.turned_into(unit, half) if half else eliminated(unit))


def broken_outright(unit: Unit, army: Army) -> Change:
    """One that cannot break is reduced (A7.301)."""
    cannot = unit.is_broken or unit.is_hero or unit.state is State.BERSERK
    return reduced(unit, army) if cannot else Change(broken(unit))


def never_surrenders(unit: Unit, army: Army) -> bool:
    """A15.5. The chart itself knows of the nations that never do."""
    is_sworn = unit.profile.corps == "ss" and army.enemy == "russian"
    is_marked = not unit.markers.isdisjoint((Marker.FANATIC, Marker.GURKHA))
    return is_sworn or is_marked or unit.profile.commissar


def disrupted(unit: Unit, army: Army) -> Unit:
    """A19.12."""
    is_immune = army.nation in ("partisan", "japanese") or unit.profile.corps == "marine"
    unit = broken(unit)
    return (
        unit if is_immune or never_surrenders(unit, army) else unit._replace(state=State.DISRUPTED)
    )


def replaced(unit: Unit, army: Army) -> Change:
    """For failing by more than its ELR (A19.13)."""
    profile = unit.profile
    if profile.underlined and profile.size is Size.SQUAD:
        half = broken(army.turned_into(unit, profile.reduced)).marked(Marker.SPLIT)
        return Change(half, created=half)
    if profile.replaced and not profile.underlined:
        return Change(broken(army.turned_into(unit, profile.replaced)))
    return Change(disrupted(unit, army))


def after_morale_check(
    unit: Unit, code: str, is_twelve: bool, fails_elr: bool, army: Army
) -> Change:
    if code == "casualty":
        splits = unit.profile.underlined and unit.profile.size is Size.SQUAD
        is_worse = is_twelve and fails_elr and not splits
        flipped = unit if unit.is_broken else broken(unit)
        return reduced(replaced(unit, army).unit if is_worse else flipped, army)
    if code in ("reduced", "wounded"):
        return reduced(unit, army)
    if code == "replaced":
        return replaced(unit, army)
    change = {"pin": pinned, "break": broken, "eliminated": eliminated}.get(code)
    return Change(change(unit) if change else unit)


def after_rally(unit: Unit, code: str, army: Army) -> Change:
    if code == "replaced":  # by the commissar (A25.222)
        if unit.profile.replaced:
            return Change(army.turned_into(unit, unit.profile.replaced))
        code = "casualty" if unit.profile.size is Size.SQUAD else "eliminated"
    if code == "casualty":
        return reduced(unit, army)
    change = {"rally": rallied, "eliminated": eliminated}.get(code)
    return Change(change(unit) if change else unit)


def heat_of_battle(unit: Unit, code: str, army: Army) -> Change:
    if code == "berserk":
        return Change(berserk(unit))
    if code == "surrender":
        return Change(broken(unit)._replace(state=State.DISRUPTED))
    hero = None
    if code.startswith("hero") and unit.is_leader:
        unit = rallied(unit).marked(Marker.HEROIC).unmarked(Marker.ENCIRCLED)
    elif code.startswith("hero"):
        hero = army.units("hero")[0].marked(*unit.markers & {Marker.FANATIC})  # A10.8
    if code.endswith("hardening"):
        better = unit.profile.hardened
        unit = rallied(army.turned_into(unit, better) if better else unit.marked(Marker.FANATIC))
    return Change(unit, created=hero)


def sniped(unit: Unit, code: str, army: Army) -> Change:
    """A14.3."""
    if code == "hot":
        return Change(eliminated(unit)) if unit.is_smc else broken_outright(unit, army)
    if code == "warm":
        return reduced(unit, army) if unit.is_smc else Change(pinned(unit))
    return Change(unit)
