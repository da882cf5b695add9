"""What a roll hands on: the stack as it now stands, and the request for the roll that is due."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from umpire.engine.assess import assess_built_in
from umpire.engine.branches import branches_of
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.units import as_text
from umpire.games.asl.stacks import after_melee, check_charts, lost_weapons, stored
from umpire.games.asl.stacks.checks import CHARTS, Kind
from umpire.games.asl.stacks.progress import Progress, Selection, UnitRoll
from umpire.games.asl.stacks.results import NO_EFFECT, OWN_FIRE, SNIPED_AGAIN, SNIPER_RESULTS
from umpire.games.asl.stacks.roster import roster
from umpire.games.asl.stacks.to_do import name_of, to_do
from umpire.model.answers import Effects, FollowUp, Procedure
from umpire.model.chart import Chart
from umpire.model.rosters import CounterChange
from umpire.text.wording import capitalized

FIRST_YEAR_OF_SMG_SQUADS = 41  # A25.211

Due = Selection | UnitRoll


def follow_on(
    sheet: Worksheet,
    was: Progress,
    now: Progress,
    *,
    by_owner: bool,
    along: Mapping[str, Any] | None = None,
) -> Effects:
    """Report the roll that led from `was` to `now`, and call for the next.

    `by_owner` says whether the stack's own side made that roll. `along` has any inputs that come
    back when the stack is next recalled as a target.
    """
    deeds = to_do(now)
    typed = [unit for unit in now.units[: len(now.before)] if unit.is_personnel]
    values: dict[str, Any] = {
        "after": [{"counter": unit.name, "state": unit.state.value} for unit in typed],
        "stack": as_text(now.units),
        "to_do": deeds,
    }
    if now.direct_hit != was.direct_hit:
        values["direct_hit"] = now.direct_hit
    change = CounterChange(
        grammar="counters",
        was=as_text(was.units),
        now=as_text(now.units),
        is_enemys=not by_owner,
        input="targets" if along else "",
        along=along or {},
        effects=now.effects[len(was.effects) :],
    )
    due = now.due
    if due is None:
        ending = after_melee.ending(sheet.game, now, by_owner=by_owner)
        deeds = deeds + ending.deeds
        values["to_do"] = deeds
        remark = _summing_up(deeds, after_several_rolls=was.due is not None)
        changes = (change, *ending.changes)
        rolls = ending.next
        if now.weapon_rolls:
            rolls += (lost_weapons.next_roll(now, by_enemy=by_owner),)
        return Effects(values, rolls, remark, roster=roster(now), left=changes)

    to_throw = ""
    if isinstance(due, UnitRoll):
        ahead = assess_built_in(sheet.game, _chart_for(due), inputs_for(now, due), sheet.rulings)
        to_throw = what_to_throw(ahead.chart, ahead.procedure)
    request = _request(now, due, by_owner)
    request = replace(request, inputs={**request.inputs, **_year_for(sheet, now)})
    return Effects(values, (request,), roster=roster(now, to_throw), left=(change,))


def is_rolled_by_owner(progress: Progress, due: Due) -> bool:
    """Say whether the stack's own side makes a roll, and not the side that attacks it."""
    if progress.dice:  # It is its own attacker.
        return True
    return isinstance(due, UnitRoll) and due.check.kind is not Kind.SNIPER


def inputs_for(progress: Progress, due: Due) -> dict[str, Any]:
    if isinstance(due, Selection):
        inputs = {"units": len(due.among)}
        if due.picks > 1:
            inputs["picks"] = due.picks
        return inputs
    unit = progress.roller_of(due)
    own = check_charts.inputs_for(due.check, unit, progress.support_for(due), progress.side)
    if due.check.kind is Kind.HEAT and _has_smg_squads(progress):
        own["smg_squads"] = True
    return {**own, **progress.carried.get(due.check.kind, {})}


def what_to_throw(chart: Chart, procedure: Procedure) -> str:
    """Say what a unit has to throw, from the chart's own outcomes: "6 or less; 6 pins"."""
    if chart.goal is None or procedure.roll is None:
        return ""
    code_by_total = {branch.scores[0][0]: branch.outcome.code for branch in branches_of(procedure)}
    good_totals = [total for total, code in code_by_total.items() if code in chart.goal.outcomes]
    if not good_totals:
        return "no roll will do"
    highest = max(good_totals)
    if code_by_total[highest] == "pin":
        return f"{highest} or less; {highest} pins"
    return f"{highest} or less"


def _has_smg_squads(progress: Progress) -> bool:
    russians = [unit for unit in progress.before if unit.nation == "russian"]
    return any(unit.is_squad and unit.profile.assault for unit in russians)


def _summing_up(deeds: list[str], *, after_several_rolls: bool) -> str:
    if deeds:
        return capitalized("; ".join(deeds))
    return "No counter changes" if after_several_rolls else ""


def _year_for(sheet: Worksheet, progress: Progress) -> dict[str, int]:
    """Hand the year on to a Russian stack's rolls, since its Heat of Battle needs it (A25.211).

    It stays out of the stack's own text, so that a match asks for it only once it matters.
    """
    year = sheet.autofill.get("year")
    has_russians = any(unit.nation == "russian" for unit in progress.personnel)
    if has_russians and year is not None and year < FIRST_YEAR_OF_SMG_SQUADS:
        return {"year": year}
    return {}


def _chart_for(due: Due) -> str:
    return "random-selection" if isinstance(due, Selection) else CHARTS[due.check.kind]


def _request(progress: Progress, due: Due, last_was_by_owner: bool) -> FollowUp:
    inputs = inputs_for(progress, due)
    inputs |= progress.carried.get("", {})
    inputs["stack"] = stored.to_text(progress)
    by_enemy = is_rolled_by_owner(progress, due) != last_was_by_owner
    if isinstance(due, Selection):
        return FollowUp(_chart_for(due), inputs, f"Who takes the {_prize(due)}", by_enemy)

    reason = f"{due.check.name} for {name_of(progress.roller_of(due), progress)}"
    if progress.dice and due.check.kind in (Kind.MC, Kind.SPARED):
        inputs["enemy_san"] = 0  # These dice have had their one chance to wake a sniper.
        reason += ", same dice"
        return FollowUp(_chart_for(due), inputs, reason, by_enemy, dice=progress.dice)
    return FollowUp(_chart_for(due), inputs, reason, by_enemy)


def _prize(selection: Selection) -> str:
    """Name what a Random Selection gives to those whom it picks."""
    result = selection.result
    if result.unless_picked:
        return "hit" if result.unless_picked == NO_EFFECT else "critical hit"
    if result.code in (*SNIPER_RESULTS, SNIPED_AGAIN):
        return "shot"
    return {"casualty": "Casualty Reduction", OWN_FIRE: "2 or 12"}.get(result.code, result.code)
