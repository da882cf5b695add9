"""The attacks that eliminate a pillbox, and with it all who are inside (B30.92)."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.fire import wreckage
from umpire.games.asl.fire.ift import Volley
from umpire.games.asl.original_roll import ORIGINAL, with_original
from umpire.games.asl.stacks.groups import is_for_one_group
from umpire.games.asl.stacks.results import Result
from umpire.games.asl.stacks.under_fire import RESULTS
from umpire.games.asl.terrain import pillbox
from umpire.model.answers import Procedure, Reader, RollOutcome, Scores
from umpire.model.dice import Roll
from umpire.text.numbers import Number

_FP_OF_70MM = 12
_FP_OF_100MM = 20
_PLACED_BONUS = 2
_CRITICAL_ROLL = 2  # C1.53
_IN_WORDS = "The pillbox is eliminated, with every unit and weapon in it (B30.92)"

Test = Callable[[int], bool]
"""A test says whether an original roll eliminates the pillbox."""


def extend_shell(volley: Volley, procedure: Procedure) -> Procedure:
    return _extend(volley.sheet, procedure, partial(_by_a_shell, volley))


def extend_artillery(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return _extend(sheet, procedure, partial(_by_artillery, sheet))


def extend_charge(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return _extend(sheet, procedure, partial(_by_a_charge, sheet, procedure.values["fp"]))


def _extend(sheet: Worksheet, procedure: Procedure, is_eliminated: Test) -> Procedure:
    if not pillbox.is_pillbox(sheet.autofill) or is_for_one_group(sheet):
        return procedure
    read = partial(_read, with_original(procedure.read), is_eliminated)
    return replace(procedure, read=read, branches=None)


def _read(read: Reader, is_eliminated: Test, scores: Scores) -> RollOutcome | Roll:
    outcome = read(scores)
    if isinstance(outcome, Roll) or "weapon-destroyed" in outcome.events:  # The DC was a dud.
        return outcome
    if not is_eliminated(outcome.facts[ORIGINAL]):
        return outcome
    facts = dict(outcome.facts)
    if RESULTS in facts:
        results = facts[RESULTS].items()
        facts[RESULTS] = {id: Result("eliminated", gunner=was.gunner) for id, was in results}
    values = {**outcome.values, "pillbox_eliminated": True}
    return replace(outcome, values=values, facts=facts, remark=_IN_WORDS)


def _by_a_shell(volley: Volley, original: int) -> bool:
    """A critical hit is read on the usual column, as it is against any terrain (C3.73)."""
    inputs = volley.inputs
    if inputs.mortar:
        return inputs.ordnance == "critical" and _is_heavy_enough(volley.sheet, inputs.fp)
    if inputs.ordnance == "area" or inputs.on_area:
        return False
    return _beats_its_tem(volley.sheet, wreckage.result_on(volley.sheet, inputs.fp, original))


def _by_artillery(sheet: Worksheet, original: int) -> bool:
    return original == _CRITICAL_ROLL and _is_heavy_enough(sheet, sheet.value("fp"))


def _by_a_charge(sheet: Worksheet, fp: Number, original: int) -> bool:
    """A Set DC reads its final roll, and has no TEM to beat."""
    how = sheet.autofill.get("how")
    if how == "set":
        return wreckage.result_on(sheet, fp, original + sheet.drm).endswith("KIA")
    bonus = _PLACED_BONUS if how == "placed" else 0
    return _beats_its_tem(sheet, wreckage.result_on(sheet, fp, original), bonus)


def _beats_its_tem(sheet: Worksheet, code: str, bonus: int = 0) -> bool:
    """Say whether a result is a KIA whose number reaches the TEM that applied."""
    if not code.endswith("KIA"):
        return False
    tem = 0 if sheet.autofill.get("pierced") else pillbox.tem_against(sheet.autofill)
    return int(code.removesuffix("KIA")) + bonus >= tem


def _is_heavy_enough(sheet: Worksheet, full_fp: Number) -> bool:
    """Say whether a critical hit by indirect fire is of a calibre that eliminates the pillbox."""
    return full_fp >= (_FP_OF_100MM if pillbox.is_gray(sheet.autofill) else _FP_OF_70MM)
