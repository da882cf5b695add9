"""Fire on the IFT at an exposed crew (D5.3), or at an unarmoured vehicle (A7.308)."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.gun_nations import nation_of
from umpire.games.asl.dice_events import ON_THE_MOVE
from umpire.games.asl.fire.truck_with_infantry import VEHICLES_COLUMN
from umpire.games.asl.ift_figures import as_other_drm
from umpire.games.asl.stacks.checks import Kind
from umpire.games.asl.stacks.results import demands_of
from umpire.games.asl.terrain.records import terrain_of
from umpire.games.asl.weather import cushion
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome
from umpire.model.steps import StepKind

_ONLY_FOR_INFANTRY = (*ON_THE_MOVE, "ft", "overstacked")

_Follow = Callable[[RollOutcome], list[FollowUp]]


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    autofill = sheet.autofill
    if autofill["aboard"] == "crew":
        morale = nation_of(sheet.game, autofill["enemy_nationality"]).afv_crew_morale
        return replace(
            procedure,
            follow=partial(_checks_of_crew, morale),
            chain=None,
            effects_of=(*procedure.effects_of, _recall),
        )
    of_infantry = procedure.follow if autofill["target_morale"] else None
    return replace(procedure, follow=partial(_vehicle_and_infantry, sheet, of_infantry))


def _checks_of_crew(morale: int, outcome: RollOutcome) -> list[FollowUp]:
    check = demands_of(outcome.code).of_the_rest.check
    if check is None or _is_recalled(outcome):
        return []
    reason = f"{outcome.code} for the crew"
    if check.kind is Kind.PTC:
        return [FollowUp("task-check", {"morale": morale}, reason, by_enemy=True)]
    inputs = {"morale": morale, "check": check.number}
    return [FollowUp("crew-check", inputs, reason, by_enemy=True)]


def _is_recalled(outcome: RollOutcome) -> bool:
    """A KIA or a K result recalls the crew, with no check (D5.341)."""
    return demands_of(outcome.code).picks > 0


def _recall(outcome: RollOutcome) -> Effects:
    if _is_recalled(outcome):
        return Effects(remark="The crew is Stunned and Recalled")
    return Effects()


def _vehicle_and_infantry(
    sheet: Worksheet, of_infantry: _Follow | None, outcome: RollOutcome
) -> list[FollowUp]:
    column = outcome.facts.get(VEHICLES_COLUMN, outcome.values["column"])
    due = []
    if column:  # It is 0 if the fire cowered off the table.
        inputs: dict[str, object] = {"fp": int(column), "other": as_other_drm(_vehicle_drm(sheet))}
        if cushion.is_soft(sheet.autofill):  # If the ground counts, it is in that DRM already.
            inputs["cushioned"] = "no"
        due.append(FollowUp("soft-vehicle", inputs, "The vehicle, same dice", same_dice=True))
    if of_infantry:
        due += of_infantry(outcome)
    return due


def _vehicle_drm(sheet: Worksheet) -> int:
    """Return the attack's DRM as it is for the vehicle, which a foxhole does not shelter."""
    autofill = sheet.autofill
    terrain = terrain_of(autofill)
    not_for_it = autofill.step_ids(*_ONLY_FOR_INFANTRY)
    drm = 0
    for step in sheet.trace:
        if step.kind is not StepKind.DRM or step.dropped or step.id in not_for_it:
            continue
        drm += int(step.value)
        is_terrains = step.id in autofill.step_ids("tem") and autofill.is_filled_in("tem")
        if terrain and is_terrains and autofill["ordnance"] == "no":
            drm -= int(terrain.fields["tem"]) - int(terrain.fields["vehicle"])
    return drm
