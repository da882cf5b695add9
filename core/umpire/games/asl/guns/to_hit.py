"""To Hit's procedure: the cases that data cannot say, the number, and what a hit leads to."""

from functools import partial

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.dice_events import COLOURED_FIRST
from umpire.games.asl.guns import (
    ammunition,
    each_target,
    hit_on_infantry,
    hit_on_vehicle,
    next_shot,
    residual,
    restrictions,
    to_hit_number,
    white_phosphorus,
)
from umpire.games.asl.guns.aftermath import check_to_stay_aboard
from umpire.games.asl.guns.firing import MISSES, Firing, read_firing
from umpire.games.asl.guns.to_hit_dice import COLOURED, ToHitDice
from umpire.games.asl.stacks.groups import is_for_one_group
from umpire.model.answers import FollowUp, Procedure, RollOutcome
from umpire.text.numbers import signed

MORTARS_THAT_TURN_FREELY = range(76, 83)  # C2.5


def procedure(sheet: Worksheet) -> Procedure:
    firing = read_firing(sheet)
    restrictions.check(firing)
    shot = firing.shot
    doubles_lower_die = firing.row("C4") == "yes" and not shot.stabilized  # C5.35
    _trace_cases(firing, doubles_lower_die)
    sheet.trace += ammunition.notes(firing)
    dice = ToHitDice(
        firing=firing,
        weapon=ammunition.weapon_of(firing, _rate_of_fire(firing)),
        number=to_hit_number.look_up(firing),
        drm=sheet.drm,
        doubles_lower_die=doubles_lower_die,
    )
    values = {
        "th": dice.number,
        "drm": dice.drm,
        "lower_die_doubled": doubles_lower_die,
        "red": to_hit_number.uses_red_numbers(firing),
        "highest_hit": dice.highest_hit(),
    }
    to_hit = Procedure(_summary(dice), values, COLOURED_FIRST, dice.read)
    if is_for_one_group(sheet):
        return to_hit

    chain = hit_on_vehicle.odds_of_a_kill(firing)
    to_hit = replace(to_hit, follow=partial(_rolls_due, firing), chain=chain)
    if firing.gun:
        to_hit = replace(to_hit, effects_of=(partial(next_shot.effects, firing, firing.gun),))
    if firing.is_first_fire and firing.is_at_a_vehicle:
        leaves = partial(residual.on_a_vehicle, firing)
        to_hit = replace(to_hit, effects_of=(*to_hit.effects_of, leaves))
    if firing.infantry:
        to_hit = each_target.read_for_each(firing, firing.infantry, to_hit)
        to_hit = hit_on_infantry.with_odds(firing, firing.infantry, to_hit)
    return to_hit


def _trace_cases(firing: Firing, doubles_lower_die: bool) -> None:
    sheet = firing.sheet
    shot = firing.shot
    if shot.hull_down:
        sheet.trace.append(sheet.cite_note("hull_down"))
    if shot.cover and shot.case_a_in_cover == "doubled":
        _double_case_a(sheet)
    if doubles_lower_die:
        sheet.trace.append(replace(sheet.cite_note("doubled"), case="C4"))
    sheet.trace.sort(key=lambda step: (not step.case, step.case))


def _double_case_a(sheet: Worksheet) -> None:
    source = sheet.cite_note("cover").source
    for place, step in enumerate(sheet.trace):
        if step.case == "A" and not step.dropped:
            label = f"{step.label}, doubled"
            sheet.trace[place] = replace(step, value=2 * step.value, label=label, source=source)


def _summary(dice: ToHitDice) -> str:
    highest = dice.highest_hit()
    if highest is None:
        need = "no DR hits"
    elif dice.doubles_lower_die:
        need = f"need {dice.number - dice.drm} or less, with the lower die doubled"
    else:
        need = f"need {highest} or less"
    return f"TH {dice.number} · DRM {signed(dice.drm)} · {need}"


def _rate_of_fire(firing: Firing) -> int:
    shot = firing.shot
    if shot.pinned or shot.intensive or firing.is_advancing_fire:  # C5.2, C5.4, C5.6
        return 0
    if shot.target == "area" and not (shot.mortar or shot.spotted):  # C3.33
        return 0
    rof = shot.rof
    for is_slowed in (shot.captured, shot.non_qualified, shot.spotted):  # A21.12, C9.31
        if is_slowed:
            rof -= 1
    has_turned = any(step.case == "A" for step in firing.steps_that_count())
    turns_freely = shot.mortar and shot.caliber in MORTARS_THAT_TURN_FREELY
    if has_turned and shot.towed and shot.mount == "NT" and not turns_freely:  # C2.5
        rof -= 1
    return rof


def _rolls_due(firing: Firing, outcome: RollOutcome) -> list[FollowUp]:
    rolls = _rolls_for_effect(firing, outcome)
    if firing.shot.desperation and outcome.code != "no-ammo":  # C13.81
        die = str(outcome.facts[COLOURED])
        rolls.append(FollowUp("backblast", {}, "The backblast, on the coloured die", dice=die))
    return rolls


def _rolls_for_effect(firing: Firing, outcome: RollOutcome) -> list[FollowUp]:
    shot = firing.shot
    if outcome.code in MISSES or shot.ammo == "smoke":
        return []
    if shot.immobilize:
        return [check_to_stay_aboard(firing.sheet.autofill, firing.vehicle)]
    if shot.ammo == "wp":
        return white_phosphorus.checks(firing, outcome)
    if shot.target == "vehicle":
        return [hit_on_vehicle.to_kill(firing, outcome)]
    if firing.is_at_a_vehicle:
        return hit_on_vehicle.on_the_ift(firing, outcome)
    return [hit_on_infantry.effect_roll(firing, outcome)]
