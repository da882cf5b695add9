"""The residual FP of a DC that is thrown in Defensive First Fire (A8.2, A23.6)."""

from functools import partial

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.fire import residual
from umpire.games.asl.ift_figures import CHARGE_FP
from umpire.games.asl.stacks.groups import is_for_one_group
from umpire.games.asl.terrain.line_of_fire import line_of_fire
from umpire.model.answers import Effects, Procedure, RollOutcome
from umpire.model.source import Mark, Source
from umpire.model.steps import Step, StepKind

THROWN = ("thrown", "from-vehicle")
_THE_THROW_COUNTS = Step(
    "thrown_residual",
    StepKind.NOTE,
    "The DRM for a throw comes from outside the hex, and so lowers residual FP",
    Source(Mark.RULING, "A8.26, A23.6"),
)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Extend the chart for a DC against infantry."""
    is_first_fire = sheet.autofill["how"] in THROWN and line_of_fire(sheet.autofill).is_at_movers
    if not is_first_fire or is_for_one_group(sheet):
        return procedure
    sheet.trace.append(_THE_THROW_COUNTS)
    shift = residual.residual_of(sheet).shift - _drm_for(sheet, "how")
    procedure = residual.extend_single_weapon(
        sheet, procedure, residual.Residual(sheet.table, shift)
    )
    return replace(procedure, effects_of=(*procedure.effects_of, partial(_proviso, sheet)))


def extend_on_an_afv(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Extend the Position roll. Only a DC that goes on to a To Kill roll leaves any (A8.2)."""
    if sheet.autofill["how"] not in THROWN or sheet.autofill["phase"] != "MPh":
        return procedure
    sheet.trace.append(_THE_THROW_COUNTS)
    return replace(procedure, effects_of=(*procedure.effects_of, partial(_on_an_afv, sheet)))


def _on_an_afv(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    if outcome.code not in ("optimal", "placed"):
        return Effects()
    left = residual.left_by_fp(sheet.game, CHARGE_FP, -_drm_for(sheet, "how", "cx"))
    effects = Effects({"residual": left}, remark=f"Leaves {left} residual FP, unless it is a dud")
    effects = effects.and_then(residual.offer_of(sheet, left))
    return effects.and_then(_proviso(sheet, outcome))


def _proviso(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    """In the MPh a DC may come from either side's vehicle, and only the DEFENDER's leaves any."""
    if sheet.autofill["how"] == "from-vehicle" and outcome.values.get("residual") != 0:
        return Effects(remark="The moving side's own DC leaves none")
    return Effects()


def _drm_for(sheet: Worksheet, *modifiers: str) -> int:
    ids = sheet.autofill.step_ids(*modifiers)
    return sum(int(step.value) for step in sheet.trace if step.id in ids)
