"""What a shot does to the counters that fired it, as typed effects, and their next attack."""

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.counter import Marker, written
from umpire.games.asl.counters.effects import Calmed, Directed, Effect, Fired, Marked, Unmarked
from umpire.games.asl.counters.units import Unit, as_text, weapons_of
from umpire.games.asl.fire.attack import Attack
from umpire.games.asl.fire.fire_group import FireGroup, Share
from umpire.games.asl.fire.firers_selection import (
    Candidate,
    FirersSelection,
    Mishap,
    effects_of_mishap,
    firers_as_stack,
    report,
)
from umpire.games.asl.fire.manning import keeps_own_firepower
from umpire.games.asl.fire.marked_firers import marker_after
from umpire.games.asl.fire.shot import Shot, shot_of
from umpire.games.asl.stacks import changes
from umpire.games.asl.stacks.follow_on import follow_on
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.results import NO_EFFECT, OWN_FIRE, Result, demands_of
from umpire.games.asl.stacks.to_do import names_of_all
from umpire.games.asl.stacks.under_fire import RESULTS
from umpire.model.answers import Effects, FollowUp, RollOutcome
from umpire.model.rosters import NextAttack

FARTHEST_TO_BE_SEEN = 16  # A12.14


def effects_on_firers(sheet: Worksheet, attack: Attack, outcome: RollOutcome) -> Effects:
    shot = shot_of(outcome)
    group = attack.firers
    firers = firers_as_stack(group.army, group.units, attack.declared.elr)
    words = []

    concealed = [unit for unit in group.participants if Marker.CONCEALED in unit.markers]
    if _is_surely_seen(attack):
        firers = firers.with_effects(Unmarked(unit.id, Marker.CONCEALED) for unit in concealed)
    elif concealed:
        names = names_of_all(concealed, group.units)
        words.append(f"reveal {names} if a Good Order enemy sees it within 16 hexes")

    berserk = [man for man in group.men if man.is_berserk]
    if berserk and attack.kind.name == "advancing" and attack.line.is_within_location:  # A15.46
        if _eliminates_all(attack, outcome):
            firers = firers.with_effects(Calmed(man.id) for man in berserk)
        elif outcome.code != NO_EFFECT:
            names = names_of_all(berserk, group.units)
            words.append(f"take Berserk off {names} if no Known enemy there survives")

    firers = firers.with_effects(_marks(group, shot, attack.kind.name))
    if shot.runs_low:
        firers = firers.with_effects(Marked(id, Marker.LOW_AMMO) for id in shot.runs_low)
        words.append("mark the vehicle with Low Ammo")

    selections = []
    for selection in _selections(group, shot, attack.kind.name):
        if len(selection.among) > 1:
            selections.append(selection)
        else:
            firers = firers.with_effects(
                effects_of_mishap(selection.mishap, selection.among[0], firers)
            )

    following: list[FollowUp] = []
    if shot.drops_molotov and group.thrower:
        firers = firers.with_effects(_drop_molotov(firers.unit(group.thrower.id)))
        if group.thrower.is_smc and not firers.unit(group.thrower.id).is_broken:
            following.append(_wound_roll(group.thrower))
    if shot.faces:
        following += _own_checks(sheet, group, firers, shot)

    keepers = [unit for unit in group.units if unit.id in shot.keeps_rof]
    if keepers:
        words.append(f"ROF for {names_of_all(keepers, group.units)}")
    effects = report(firers, selections, words)
    # While rolls are to come, the form must learn from them how the firers end up.
    is_settled = not following and all(
        selection.mishap is Mishap.COWERING for selection in selections
    )
    return replace(
        effects,
        values={"keeps_rof": [weapon.name for weapon in keepers]},
        next=(*effects.next, *following),
        repeat=_next_attack(firers, keepers) if is_settled else NextAttack({}),
    )


def _is_surely_seen(attack: Attack) -> bool:
    """Say whether the target itself is a Good Order unit near enough to reveal the firers."""
    if any((share.hexes or 0) > FARTHEST_TO_BE_SEEN for share in attack.firers.shares):
        return False
    if attack.targets is None:
        return False
    for unit in attack.targets.personnel:
        is_known = not attack.declared.concealed and Marker.CONCEALED not in unit.markers
        if unit.is_in_good_order and is_known:
            return True
    return False


def _eliminates_all(attack: Attack, outcome: RollOutcome) -> bool:
    if attack.targets is None:
        return False
    targets = attack.targets.personnel
    if not outcome.code.endswith("KIA") or demands_of(outcome.code).picks < len(targets):
        return False
    results = outcome.facts[RESULTS].values()
    return all(result.code == outcome.code for result in results)


def _marks(group: FireGroup, shot: Shot, usual_kind: str) -> list[Effect]:
    """Mark all who have used up their fire (A3.2, A8.1), and a leader who directed (A7.531)."""
    marks: list[Effect] = []
    for share in group.firing:
        marker = marker_after(share.kind)
        if share.unit.id not in shot.keeps_rof:
            marks.append(Fired(share.unit.id, marker))
        for man in share.men:
            if _gives_up_his_own_fire(man, share, group):
                marks.append(Fired(man.id, marker))
            if share.kind in ("subsequent", "protective"):  # A8.3, A8.31
                with_him = [man, *weapons_of(man, group.units)]
                marks += [Fired(unit.id, Marker.FINAL_FIRE) for unit in with_him]
    if group.thrower:
        marks.append(Fired(group.thrower.id, marker_after(usual_kind)))
    if leader := group.director:
        marks.append(Fired(leader.id, marker_after(usual_kind)))
        marks.append(Directed(leader.id, tuple(share.unit.id for share in group.firing)))
    return marks


def _gives_up_his_own_fire(man: Unit, share: Share, group: FireGroup) -> bool:
    """Say whether manning this weapon costs a unit its own firepower for the turn (A9.11)."""
    weapons = [other for other in group.firing if man in other.men and other.unit != man]
    return share.unit != man and not keeps_own_firepower(man, len(weapons))


def _selections(group: FireGroup, shot: Shot, kind: str) -> list[FirersSelection]:
    """List the mishaps of a shot, each with all on whom it might fall."""
    selections = []
    if shot.malfunctions:
        weapons = (Candidate(id, is_destroyed=id in shot.destroyed) for id in shot.malfunctions)
        selections.append(FirersSelection(Mishap.MALFUNCTION, tuple(weapons)))
    if shot.short_of_ammunition:
        selections.append(
            FirersSelection(Mishap.SHORTAGE, tuple(map(Candidate, shot.short_of_ammunition)))
        )
    # Who cowers is worth a roll only if a weapon's ROF hangs on it, or a marker that is kept.
    keeps_markers = all(unit.id > 0 for unit in group.units)
    bars_a_second_shot = keeps_markers and kind == "first" and shot.columns_cowered
    at_stake = [share for share in group.firing if share.unit.id in shot.rof_if_steady]
    if group.men and (at_stake or bars_a_second_shot or _cowers_alone(group, shot)):
        men = []
        for man in group.men:
            ids = tuple(share.unit.id for share in at_stake if man in share.men)
            men.append(Candidate(man.id, weapons=ids, marker=marker_after(kind, has_cowered=True)))
        selections.append(FirersSelection(Mishap.COWERING, tuple(men)))
    return selections


def _cowers_alone(group: FireGroup, shot: Shot) -> bool:
    return bool(shot.columns_cowered) and len(group.men) == 1


def _drop_molotov(thrower: Unit) -> list[Effect]:
    """Break the thrower (A22.6111). One that cannot break is reduced, as by a KIA."""
    if thrower.is_broken:
        return []
    return changes.break_or_reduce(thrower)


def _wound_roll(man: Unit) -> FollowUp:
    return FollowUp("wounds", {"wounded": man.is_wounded}, f"Wound severity for the {man.label}")


def _own_checks(
    sheet: Worksheet, group: FireGroup, firers: Progress, shot: Shot
) -> tuple[FollowUp, ...]:
    """The dice of Final Protective Fire are a morale check for all who take part (A8.31)."""
    result = Result(OWN_FIRE if shot.original in (2, 12) else "NMC")
    taking_part = {unit.id for unit in group.at_risk}
    results = {unit.id: result for unit in firers.personnel if unit.id in taking_part}
    start = Progress(firers.side, firers.units, firers.units, dice=" ".join(map(str, shot.faces)))
    return follow_on(sheet, start, start.struck(results), by_owner=True).next


def _next_attack(firers: Progress, keepers: list[Unit]) -> NextAttack:
    """Return the firers as they now are. If weapons kept their ROF, all the others hold fire."""
    if not keepers:
        return NextAttack({"firers": as_text(firers.units)})
    counters = []
    for unit in firers.units:
        can_go_on = unit in keepers or (unit.is_leader and not unit.is_hero)
        if not unit.is_gone:
            counters.append(unit.counter if can_go_on else unit.marked(Marker.HOLDS).counter)
    words = f"the next shot of {names_of_all(keepers, firers.units)}"
    return NextAttack({"firers": written(counters)}, words)
