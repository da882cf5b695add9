"""What a heavy result may do besides: bring down a building, or start a fire.

Each takes a further roll that has no chart. So the result says what to roll, and what it needs.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from umpire.engine.table_reading import read_cell
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.fire.ift import Volley
from umpire.games.asl.fire.shot import shot_of
from umpire.games.asl.original_roll import ORIGINAL, with_original
from umpire.games.asl.terrain.records import could_burn, could_collapse
from umpire.model.answers import Effects, Procedure, RollOutcome
from umpire.model.bands import last_reached
from umpire.model.tables import NO_EFFECT
from umpire.text.numbers import Number
from umpire.text.wording import sentences

LIGHTEST_TO_RUBBLE = 70  # B24.11


def extend_artillery(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return _with_remarks(procedure, partial(_after_artillery, sheet, procedure.values["fp"]))


def extend_charge(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return _with_remarks(procedure, partial(_after_charge, sheet, procedure.values["fp"]))


def result_on(sheet: Worksheet, fp: Number, roll: int) -> str:
    """Return what an unmodified roll reads on the column for this firepower."""
    column = last_reached(sheet.table.columns, fp)
    if column < 0:
        return NO_EFFECT
    return read_cell(sheet.table, roll, column).code


def flame_roll(sheet: Worksheet, rule: str) -> str:
    """Call for the roll that may start a Flame, unless the terrain is known not to burn."""
    if not could_burn(sheet.autofill):
        return ""
    return f"In terrain that burns, roll for a Flame against its Kindling number ({rule})"


def after_shell(volley: Volley, outcome: RollOutcome) -> Effects:
    """Call for the rolls for rubble and flame, if a shell's original roll is a KIA."""
    sheet = volley.sheet
    inputs = volley.inputs
    fp = volley.firers.firepower(volley.multiplier)
    if inputs.ordnance == "critical":  # It does no more to terrain than any other hit (C3.73).
        is_area = inputs.mortar or inputs.on_area
        fp = inputs.fp // 2 if is_area else inputs.fp
    code = result_on(sheet, fp, shot_of(outcome).original)
    if inputs.piercing:
        return Effects()
    return _rubble_and_flame(sheet, code, code, "HEAT or HE of 70mm or more")


def _with_remarks(procedure: Procedure, remarks: Callable[[RollOutcome], Effects]) -> Procedure:
    return replace(
        procedure,
        read=with_original(procedure.read),
        effects_of=(*procedure.effects_of, remarks),
    )


def _rubble_and_flame(sheet: Worksheet, code: str, rubbles_on: str, who: str) -> Effects:
    """`code` is the original result, and `rubbles_on` the one that counts against a building."""
    rubble = ""
    if rubbles_on.endswith("KIA") and could_collapse(sheet.autofill):
        rubble = (
            f"In a building, {who} rolls for rubble first: a die of "
            f"{rubbles_on.removesuffix('KIA')} or less, +1 if stone, eliminates all on that "
            "level (B24.11)"
        )
    flame = flame_roll(sheet, "B25.13") if code.endswith("KIA") else ""
    return Effects(remark=sentences(rubble, flame))


def _after_artillery(sheet: Worksheet, fp: Number, outcome: RollOutcome) -> Effects:
    """Even a critical hit is read on the usual column, as far as terrain goes (C3.73)."""
    code = result_on(sheet, fp, outcome.facts[ORIGINAL])
    rubbles_on = code if sheet.autofill["caliber"] >= LIGHTEST_TO_RUBBLE else NO_EFFECT
    return _rubble_and_flame(sheet, code, rubbles_on, "a level that Random Selection picks")


def _after_charge(sheet: Worksheet, fp: Number, outcome: RollOutcome) -> Effects:
    if "weapon-destroyed" in outcome.events:  # It failed to go off.
        return Effects()
    original = outcome.facts[ORIGINAL]
    code = result_on(sheet, fp, original)
    # Concealment does not halve a DC against a building (A23.1).
    unconcealed = 2 * fp if sheet.autofill["concealed"] else fp
    if sheet.autofill.get("how") != "set":
        return _rubble_and_flame(sheet, code, result_on(sheet, unconcealed, original), "a DC")
    is_demolished = result_on(sheet, unconcealed, original + sheet.drm).endswith("KIA")
    collapse = ""
    if is_demolished and could_collapse(sheet.autofill):
        collapse = "A building level or a bridge there is destroyed, with all on it (A23.71)"
    return Effects(remark=collapse).and_then(_rubble_and_flame(sheet, code, NO_EFFECT, ""))
