"""Extends fire for effect: an original 2 is read as the IFT reads a critical hit (C1.53)."""

from functools import partial

from msgspec.structs import replace

from umpire.engine.assess import assess_built_in
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.ift_figures import HIGHEST_TEM, as_other_drm
from umpire.games.asl.stacks.results import NO_EFFECT
from umpire.games.asl.stacks.under_fire import UNLESS_PICKED
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.model.answers import Procedure, Reader, RollOutcome, Scores
from umpire.model.dice import Roll
from umpire.model.steps import StepKind

CRITICAL_DICE = (1, 1)
NORMAL_HIT = "normal_hit"
"""A critical hit has the outcome for those whom it does not strike under this fact."""


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    read = partial(_read, procedure.read, _critical_hit(sheet))
    return replace(procedure, read=read, branches=None)


def _critical_hit(sheet: Worksheet) -> RollOutcome:
    """Return what the battery's full firepower does as a critical hit, even in Harassing Fire."""
    cover = max(drm_of(sheet, "tem"), 0) + drm_of(sheet, "wall") + drm_of(sheet, "cushion")
    # A marsh does not halve a critical hit, so it takes nothing from a heavy payload (C3.71).
    other = sheet.drm - cover - drm_of(sheet, "muffled")
    other -= drm_of(sheet, "gunshield")  # It counts only against a Near Miss (C11.4).
    if is_pillbox(sheet.autofill):
        cover -= drm_of(sheet, "tem")  # Its NCA TEM is 0 against a critical hit (B30.113).
    inputs = {
        "fp": sheet.value("fp"),
        "ordnance": "critical",
        "tem": min(cover, HIGHEST_TEM),
        "other": as_other_drm(other),
    }
    on_the_ift = assess_built_in(sheet.game, "ift", inputs, sheet.rulings)
    hit = on_the_ift.procedure.read((CRITICAL_DICE,))
    assert isinstance(hit, RollOutcome)
    return hit


def drm_of(sheet: Worksheet, modifier: str) -> int:
    """Return what one modifier adds to the roll, which is 0 if it does not count."""
    ids = sheet.autofill.step_ids(modifier)
    drm = 0
    for step in sheet.trace:
        if step.id in ids and step.kind is StepKind.DRM and not step.dropped:
            drm += int(step.value)
    return drm


def _read(read_normal_hit: Reader, critical: RollOutcome, scores: Scores) -> RollOutcome | Roll:
    normal = read_normal_hit(scores)
    if isinstance(normal, Roll) or sum(scores[0]) > sum(CRITICAL_DICE):
        return normal
    for_the_rest = "no effect" if normal.code == NO_EFFECT else normal.code
    return replace(
        critical,
        values={**normal.values, **critical.values},
        facts={UNLESS_PICKED: normal.code, NORMAL_HIT: normal},  # C3.74
        remark="A critical hit, on those that Random Selection picks; "
        f"the rest take {for_the_rest}",
    )
