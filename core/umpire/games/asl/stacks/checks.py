"""One unit's roll: whether it is due, its chart and inputs, and what comes of it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.notation import Marker, State
from umpire.games.asl.counters.units import HIGHEST_MORALE, Quality, Size, Unit
from umpire.games.asl.stacks import changes
from umpire.games.asl.stacks.changes import Change

UNDERLINED_ELR = 5  # A1.23


class Kind(StrEnum):
    MC = "mc"
    SPARED = "spared"
    """An NMC on which an original 2 or 12 is a total like any other."""
    PTC = "ptc"
    LLMC = "llmc"
    LLTC = "lltc"
    FOLLOW = "follow"
    """Whether it goes berserk with its leader."""
    RALLY = "rally"
    INTERDICTION = "interdiction"
    SNIPER = "sniper"
    WOUND = "wound"
    HEAT = "heat"


MORALE_CHECKS = (Kind.MC, Kind.SPARED, Kind.LLMC)
CHARTS = {
    **dict.fromkeys(MORALE_CHECKS, "morale-check"),
    **dict.fromkeys((Kind.PTC, Kind.LLTC, Kind.FOLLOW), "task-check"),
    Kind.RALLY: "rally",
    Kind.INTERDICTION: "interdiction",
    Kind.SNIPER: "sniper",
    Kind.WOUND: "wounds",
    Kind.HEAT: "heat-of-battle",
}


class Check(NamedTuple):
    kind: Kind
    number: int = 0
    """Added to the dice."""
    morale: int = 0
    """That of the leader who causes it."""
    by_commissar: bool = False

    @property
    def name(self) -> str:
        if self.kind in (Kind.MC, Kind.SPARED):
            return f"{self.number or 'N'}MC"
        words = {Kind.FOLLOW: "Berserk TC", Kind.WOUND: "Wound severity"}
        words |= {Kind.HEAT: "Heat of Battle", Kind.SNIPER: "Sniper attack"}
        plain = self.kind in (Kind.RALLY, Kind.INTERDICTION)
        return words.get(self.kind, self.kind.title() if plain else self.kind.upper())


class Aid(NamedTuple):
    """What the leaders who are with a unit do for it."""

    leadership: int | None = None
    commissar: bool = False
    is_led: bool = False
    """By any unbroken leader, which is enough for green troops."""


class Side(NamedTuple):
    army: Army
    elr: int


class Effect(NamedTuple):
    unit: Unit
    then: Check | None = None
    """A roll that it must make at once."""
    created: Unit | None = None


def rank(unit: Unit) -> tuple[int, ...]:
    """Commissars check first, then leaders by morale (A10.2, A25.221)."""
    return (not unit.profile.commissar, -unit.morale, unit.leadership) if unit.is_leader else (2,)


def aid_for(unit: Unit | None, check: Check, others: Iterable[tuple[Unit, bool]]) -> Aid:
    """`others` are the other leaders, each with whether he has yet to call on the stack to go
    berserk with him: until then he still leads (A15.41). None stands for any unit but a leader."""
    unbroken = [pair for pair in others if not (pair[0].is_broken or pair[0].is_gone)]
    fit = (State.GOOD, State.PINNED) if check.kind is Kind.RALLY else (State.GOOD,)
    able = [leader for leader, is_calling in unbroken if leader.state in fit or is_calling]
    if unit and unit.profile.commissar:
        return Aid(is_led=bool(unbroken))
    commissars = [leader for leader in able if leader.profile.commissar]
    if unit and unit.is_leader and check.kind is not Kind.RALLY:
        able = [leader for leader in able if leader.morale > unit.morale]  # A10.22
    best = min((leader.leadership for leader in commissars or able), default=None)
    return Aid(best, bool(commissars), bool(unbroken))


def morale_with(unit: Unit, aid: Aid) -> int:
    most = HIGHEST_MORALE - (unit.is_hero and unit.is_wounded)
    return min(unit.morale + aid.commissar, most)


def is_due(check: Check, unit: Unit, aid: Aid) -> bool:
    if unit.is_gone:
        return False
    if check.kind in (Kind.LLMC, Kind.LLTC):
        is_lower = check.by_commissar or morale_with(unit, aid) < check.morale
        is_exempt = unit.state is State.BERSERK or unit.profile.commissar
        return is_lower and not is_exempt and (check.kind is Kind.LLMC or unit.can_be_pinned)
    if check.kind is Kind.FOLLOW:
        return not (unit.is_hero or unit.profile.size is Size.CREW or unit.state is State.BERSERK)
    if check.kind is Kind.RALLY:
        by_itself = (unit.profile.self_rally or check.number) and unit.state is State.BROKEN
        return unit.is_broken and (aid.leadership is not None or bool(by_itself))
    if check.kind is Kind.INTERDICTION:
        return unit.is_broken
    return check.kind is not Kind.PTC or unit.can_be_pinned


def without_dice(check: Check, unit: Unit) -> Unit | None:
    """A commissar who goes berserk takes the others with him (A25.223)."""
    return changes.berserk(unit) if check.kind is Kind.FOLLOW and check.by_commissar else None


def inputs_for(check: Check, unit: Unit, aid: Aid, side: Side) -> dict[str, Any]:
    """Less those that are at their defaults."""
    kind, profile, nation = check.kind, unit.profile, side.army.nation
    leadership = {Kind.LLMC: 0, Kind.LLTC: 0, Kind.FOLLOW: check.number}.get(kind, aid.leadership)
    inputs: dict[str, Any] = {"morale": morale_with(unit, aid), "leadership": leadership}
    personal = {
        "smc": unit.is_leader,
        "crew": profile.size is Size.CREW,
        "wounded": unit.is_wounded,
    }
    if kind in MORALE_CHECKS:
        inputs |= personal | _for_morale(unit) | {"check": check.number}
        inputs |= {"leader_loss": kind is Kind.LLMC, "spared": kind is Kind.SPARED}
        inputs["leadership"] = 0 if unit.state is State.BERSERK else leadership
    elif kind in (Kind.PTC, Kind.LLTC):
        inputs |= {"check": check.number}
    elif kind is Kind.RALLY:
        inputs |= personal | {"morale": unit.morale, "commissar": aid.commissar}
        inputs |= {"dm": Marker.DM in unit.markers, "self_rally": leadership is None}
        inputs["nkvd"] = profile.corps == "nkvd" and bool(check.number)
        inputs |= {"first_mmc": bool(check.number) and leadership is None, "nationality": nation}
    elif kind is Kind.INTERDICTION:
        inputs |= personal
    elif kind is Kind.HEAT:
        inputs = _for_heat_of_battle(unit, aid, side.army, bool(check.number))
    elif kind is Kind.WOUND:
        inputs = {"already_wounded": bool(check.number)}
    elif kind is Kind.SNIPER:
        inputs = {"target": "stack"}
    elr = {"elr": UNDERLINED_ELR if profile.underlined else side.elr}
    set_ones = {name: value for name, value in inputs.items() if value}
    return set_ones | (elr if kind in MORALE_CHECKS else {})


def _for_morale(unit: Unit) -> dict[str, bool]:
    return {
        "broken": unit.is_broken,
        "hero": unit.is_hero,
        "berserk": unit.state is State.BERSERK,
        "commissar": unit.profile.commissar,
    }


def _for_heat_of_battle(unit: Unit, aid: Aid, army: Army, was_broken: bool) -> dict[str, Any]:
    is_elite = unit.profile.quality is Quality.ELITE or unit.is_leader  # A1.11
    return {
        "nationality": army.nation,
        "elite": is_elite and army.nation != "partisan",
        "nkvd": unit.profile.corps == "nkvd",
        "broken": unit.is_broken or was_broken,
        "inexperienced": unit.is_inexperienced(is_led=aid.is_led),
        "no_surrender": changes.never_surrenders(unit, army),
    }


def effect_of(check: Check, unit: Unit, code: str, events: tuple[str, ...], army: Army) -> Effect:
    """`code` and `events` are those of the check's own chart."""
    kind, is_twelve = check.kind, "casualty-reduction" in events
    if kind is Kind.WOUND:
        return Effect(changes.eliminated(unit) if code == "kia" else unit.marked(Marker.WOUNDED))
    if kind is Kind.HEAT:
        return with_wound(changes.heat_of_battle(unit, code, army))
    if kind is Kind.SNIPER:
        return with_wound(changes.sniped(unit, code, army))
    if kind is Kind.FOLLOW:
        return Effect(changes.berserk(unit) if code == "pass" else unit)
    if kind in (Kind.PTC, Kind.LLTC):
        return Effect(changes.pinned(unit) if code == "fail" else unit)
    if kind is Kind.RALLY:
        change = changes.after_rally(unit, code, army)
    else:
        change = changes.after_morale_check(unit, code, is_twelve, "replaced" in events, army)
    if "heat-of-battle" in events and not change.unit.is_gone and not change.is_hit:
        return Effect(change.unit, Check(Kind.HEAT, int(unit.is_broken)), change.created)
    worse = is_twelve and (unit.is_hero or unit.state is State.BERSERK)  # A10.31
    return with_wound(change, as_if_wounded=worse)


def with_wound(change: Change, *, as_if_wounded: bool = False) -> Effect:
    wound = Check(Kind.WOUND, int(as_if_wounded or change.unit.is_wounded))
    return Effect(change.unit, wound if change.is_hit else None, change.created)


def fallout(before: Unit, after: Unit) -> Check | None:
    """What a leader's fate asks of the others, by his morale and modifier as he stood (A10.2)."""
    if not before.is_leader:
        return None
    figures = max(-before.leadership, 0), before.morale, before.profile.commissar
    if after.is_gone and not before.is_gone:
        return Check(Kind.LLMC, *figures)
    if after.is_broken and not before.is_broken:
        return Check(Kind.LLTC, *figures)
    if after.state is State.BERSERK and before.state is not State.BERSERK:
        return Check(Kind.FOLLOW, after.leadership, 0, before.profile.commissar)
    return None


def urgency(owed: tuple[int, Check]) -> tuple[object, ...]:
    """A call to go berserk comes first, since it spares the others the leader loss checks."""
    who, check = owed
    return check.kind is not Kind.FOLLOW, -check.morale, who, check.kind
