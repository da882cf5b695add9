"""Extends Ambush with terrain, and with counters for both sides (A11.4)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.close.attackers import refuse_the_japanese, takes_part
from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.counters.nationless import ask_if_the_nation_matters
from umpire.games.asl.counters.reading import army_for, read_stack
from umpire.games.asl.counters.traits import is_lax, is_stealthy
from umpire.games.asl.counters.units import Unit, has_leader
from umpire.games.asl.stacks.check_charts import WORST_LEADERSHIP
from umpire.games.asl.stacks.targets import ask_for_one_side
from umpire.model.answers import FollowUp, Procedure, RollOutcome
from umpire.model.source import checked


class Force(Struct, frozen=True):
    """One side's modifiers. Each counts even if only one of its units has it."""

    leadership: int
    leader_pinned: bool
    cx: bool
    broken: bool
    pinned: bool
    berserk: bool
    lax: bool
    stealthy: bool
    concealed: bool


class _Party(Struct, frozen=True):
    """One side as the close combat needs it."""

    counters: str
    nation: str
    is_cx: bool
    """Whether the player has said so, apart from the counters."""
    can_attack: bool


def fill_in(autofill: Autofill) -> None:
    for side in ("attacker", "defender"):
        if autofill[f"{side}s"]:
            _fill_in_a_side(autofill, side)
    terrain = autofill.game.records["terrain"].entries[autofill["terrain"]]
    is_concealed = autofill["attacker_concealed"] or autofill["defender_concealed"]
    if terrain.fields["nca"]:
        _ask_who_is_in_the_pillbox(autofill, is_concealed=is_concealed)
    elif autofill.is_set("terrain") and not (terrain.fields["ambush"] or is_concealed):
        reason = f"No Ambush in {terrain.label}, unless a unit is concealed. Go on to close combat."
        raise Refusal(reason, checked("A11.4"))


def _ask_who_is_in_the_pillbox(autofill: Autofill, *, is_concealed: bool) -> None:
    if autofill["inside"] == "unsaid":
        question = "Who is in the pillbox? Set inside to defender, attacker or nobody."
        raise Question(question, "inside")
    if is_concealed or autofill["in_woods"] == "yes":
        return
    if autofill["in_woods"] == "unsaid":
        raise Question("Does the pillbox stand in woods? Set in_woods to yes or no.", "in_woods")
    reason = "No Ambush outside woods, unless a unit is concealed. Go on to close combat."
    raise Refusal(reason, checked("A11.4"))


def _fill_in_a_side(autofill: Autofill, side: str) -> None:
    name = f"{side}s"
    army, stack = read_stack(autofill, name)
    units = [unit for unit in stack if unit.is_personnel]
    if not units:
        raise Question("A weapon alone is in no close combat. Add the unit that holds it.", name)
    refuse_the_japanese(units)
    ask_for_one_side(army, units, name)
    ask_if_the_nation_matters(autofill, name, lambda _, as_of_a_nation: _force_of(as_of_a_nation))
    for modifier, value in asdict(_force_of(units)).items():
        autofill.offer(f"{side}_{modifier}", value, shown=modifier == "concealed")


def _force_of(units: Sequence[Unit]) -> Force:
    is_led = has_leader(units)
    return Force(
        leadership=_leadership_of(units),
        leader_pinned=False,  # Such a leader is not counted in the first place.
        cx=any(Marker.CX in unit.markers for unit in units),
        broken=any(unit.is_broken for unit in units),
        pinned=any(unit.is_pinned for unit in units),
        berserk=any(unit.is_berserk for unit in units),
        lax=any(is_lax(unit, is_led=is_led) for unit in units),
        stealthy=any(is_stealthy(unit) for unit in units),
        concealed=any(unit.is_concealed for unit in units),
    )


def _leadership_of(units: Sequence[Unit]) -> int:
    """Return the modifier of the best leader who has others to lead, even if it hurts (A10.72)."""
    modifiers = []
    for leader in units:
        if leader.is_leader and leader.state is State.GOOD:
            nations = [unit.nation for unit in units if unit is not leader]
            led = [nation for nation in nations if leader.has_authority_over(nation)]
            if led:
                modifiers.append(min(leader.leadership_over(led), WORST_LEADERSHIP))
    return min(modifiers, default=0)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    autofill = sheet.autofill
    if not (autofill["attackers"] and autofill["defenders"]):
        return procedure  # The chart's own follow-ups hand on its modifiers.
    attacker = _party(sheet, "attacker", autofill["nationality"])
    defender = _party(sheet, "defender", autofill["enemy_nationality"])
    return replace(procedure, follow=partial(_close_combat, attacker, defender))


def _party(sheet: Worksheet, side: str, nation: str) -> _Party:
    counters = sheet.autofill[f"{side}s"]
    units = army_for(sheet.autofill, is_enemys=side == "defender").units(counters)
    is_cx = bool(sheet.given(f"{side}_cx"))
    return _Party(counters, nation, is_cx, can_attack=any(map(takes_part, units)))


def _close_combat(attacker: _Party, defender: _Party, outcome: RollOutcome) -> list[FollowUp]:
    """Call for the first attack: the ambusher's (A11.32), or else the attacker's (A11.12)."""
    is_ambush = outcome.code != "none"
    first, second = (defender, attacker) if outcome.code == "defender" else (attacker, defender)
    if first.can_attack:
        inputs = _attack_of(first, second)
        reason = "The attacker's close combat"
        if is_ambush:
            inputs["ambusher"] = True
            reason = "The ambusher attacks first"
        return [FollowUp("close-combat", inputs, reason, by_enemy=first is defender)]
    if not second.can_attack:
        return []
    inputs = _attack_of(second, first)
    if is_ambush:
        inputs["ambushed"] = True
    reason = "The only attack, since the other side is broken"
    return [FollowUp("close-combat", inputs, reason, by_enemy=second is defender)]


def _attack_of(striker: _Party, target: _Party) -> dict[str, Any]:
    inputs: dict[str, Any] = {
        "attackers": striker.counters,
        "defenders": target.counters,
        "nationality": striker.nation,
        "enemy_nationality": target.nation,
    }
    if striker.is_cx:
        inputs["cx"] = True
    if target.is_cx:
        inputs["target_cx"] = True
    return inputs
