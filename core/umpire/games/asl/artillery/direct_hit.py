"""Artillery or a demolition charge on a gun: a Direct Hit on it, or a Near Miss (C11.4)."""

from functools import partial

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.table_reading import read_cell
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.artillery.critical_hit import NORMAL_HIT, drm_of
from umpire.games.asl.fire import gun_hit
from umpire.games.asl.stacks.groups import group_in_hand
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.under_fire import GUNNER, UNLESS_PICKED
from umpire.model.answers import Procedure, Reader, RollOutcome, Scores
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.dice import Roll
from umpire.model.source import checked
from umpire.text.wording import sentences


def fill_in(autofill: Autofill) -> None:
    gun_hit.fill_in_gun(autofill)
    if autofill["at_gun"] != "no" and autofill["units"] > 1 and not autofill["targets"]:
        raise Question("Attack the gun's crew alone, and others with the same dice.", "units")


def fill_in_gunshield(autofill: Autofill) -> None:
    stack = autofill.found(Progress)
    assert stack is not None
    if not group_in_hand(autofill, stack).exposure.has_gunshield:
        why = "only for the gun's crew, in Good Order"
        autofill.bar("at_gun", Clause(ALWAYS, why, checked("C11.5")))


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    if not gun_hit.is_at_the_gun(sheet.autofill):
        return procedure
    return replace(procedure, read=partial(_read, sheet, procedure.read), branches=None)


def _read(sheet: Worksheet, read_with_shield: Reader, scores: Scores) -> RollOutcome | Roll:
    outcome = read_with_shield(scores)
    if isinstance(outcome, Roll) or "weapon-destroyed" in outcome.events:  # The charge was a dud.
        return outcome
    if gun_hit.shares_its_hex(sheet.autofill):
        return _among_others(sheet, outcome)
    if UNLESS_PICKED in outcome.facts:
        critical = gun_hit.direct_hit(outcome, is_critical=True)
        assert critical is not None
        return replace(critical, remark="A critical hit")
    if hit := gun_hit.direct_hit(_without_the_shield(sheet, outcome)):
        return hit
    return replace(outcome, remark=sentences("A Near Miss", outcome.remark))


def _among_others(sheet: Worksheet, outcome: RollOutcome) -> RollOutcome:
    shielded = outcome.facts.get(NORMAL_HIT, outcome)
    normal = gun_hit.among_others(_without_the_shield(sheet, shielded), shielded)
    if NORMAL_HIT not in outcome.facts:
        return normal
    critical = replace(outcome, facts={**outcome.facts, UNLESS_PICKED: normal.code})
    return gun_hit.critical_among_others(critical, normal.facts[GUNNER])


def _without_the_shield(sheet: Worksheet, outcome: RollOutcome) -> RollOutcome:
    shield = drm_of(sheet, "gunshield")
    if not shield:
        return outcome
    assert outcome.cell is not None
    _, column = outcome.cell
    final = outcome.values["final"] - shield
    cell = read_cell(sheet.table, final, column)
    return replace(
        outcome,
        code=cell.code,
        cell=cell.place,
        values={**outcome.values, "drm": sheet.drm - shield, "final": final},
        working=f"{outcome.working}, and {final} without the gunshield",
    )
