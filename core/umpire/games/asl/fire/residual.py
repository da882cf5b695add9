"""The residual firepower that Defensive First Fire leaves (A8.2)."""

from bisect import bisect_right
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.ift_figures import STANDARD_COLUMNS
from umpire.model.answers import Effects, FollowUp, Procedure, Reader, RollOutcome, Scores
from umpire.model.bands import last_reached
from umpire.model.dice import Roll
from umpire.model.game import Game
from umpire.model.tables import Table
from umpire.text.numbers import Number
from umpire.text.wording import sentences

MOST = 12
_COVER_THAT_LOWERS_IT = ("hexside", "wall_against_mortar", "cushion")  # A8.26, E3.62
_FROM_OUTSIDE_THE_HEX = ("hindrance", "fog_between", "leadership", "cx", "firer_drm", "hero_mg")


class Residual(Struct, frozen=True):
    """How much residual FP an attack leaves, for each column that it might use."""

    table: Table
    shift: int
    """The residual FP moves by this many columns, for the attack's modifiers (A8.26)."""

    def left_by(self, column: int) -> Number | str:
        if column < 0:
            return 0
        half = Fraction(self.table.columns[column].low or 0) / 2
        adjusted = bisect_right(STANDARD_COLUMNS, half) - 1 + self.shift  # A7.372
        if adjusted < 0:
            return 0
        return STANDARD_COLUMNS[min(adjusted, STANDARD_COLUMNS.index(MOST))]


def left_by_fp(game: Game, fp: Number, shift: int) -> Number | str:
    """Return what so much firepower leaves, for an attack whose chart does not read the IFT."""
    table = game.chart(game.aliases.name_for("charts", "ift")).table
    assert table is not None
    return Residual(table, shift).left_by(last_reached(table.columns, fp))


def residual_of(sheet: Worksheet) -> Residual:
    """Weigh a sheet's modifiers. Dropped ones count: they did or could modify a To Hit roll."""
    penalties = sheet.autofill.step_ids(*_FROM_OUTSIDE_THE_HEX)
    cover = sheet.autofill.step_ids(*_COVER_THAT_LOWERS_IT)
    shift = 1 if sheet.autofill.get("air_burst") else 0
    for step in sheet.trace:
        if step.id in penalties:
            shift -= max(int(step.value), 0)
        elif step.id in cover:
            shift -= abs(int(step.value))  # A critical hit has turned its sign round.
    return Residual(sheet.table, shift)


def offer_attack(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    """Offer the attack that the residual FP will make on the next unit to enter."""
    fp = outcome.values.get("residual") or outcome.values.get("residual_without_rof")
    return offer_of(sheet, fp)


def offer_of(sheet: Worksheet, fp: Number | str | None) -> Effects:
    """Offer the attack of so much residual FP, in the terrain of this sheet's target."""
    if not fp:
        return Effects()
    autofill = sheet.autofill
    inputs: dict[str, object] = {"fp": fp}
    for name in ("terrain", "smoke"):
        if autofill.is_set(name):
            inputs[name] = autofill[name]
    if autofill.get("tem", 0) > 0 and not autofill.is_filled_in("tem"):
        inputs["tem"] = autofill["tem"]
    if autofill.get("fog_at_target"):
        inputs["in_fog"] = "yes"
    reason = f"the {fp} residual FP, on the next to enter"
    return Effects(next=(FollowUp("residual", inputs, reason, optional=True),))


def extend_single_weapon(sheet: Worksheet, procedure: Procedure, residual: Residual) -> Procedure:
    """Add the residual FP to the attack of a weapon that has a chart of its own."""
    column = last_reached(sheet.table.columns, procedure.values["column"])
    return replace(
        procedure,
        values={**procedure.values, "residual": residual.left_by(column)},
        read=partial(_read_for_single_weapon, residual, column, procedure.read),
        branches=None,
        effects_of=(*procedure.effects_of, partial(offer_attack, sheet)),
    )


def _read_for_single_weapon(
    residual: Residual, column: int, read: Reader, scores: Scores
) -> RollOutcome | Roll:
    outcome = read(scores)
    if isinstance(outcome, Roll):
        return outcome
    if "cower" in outcome.events:  # A8.224
        column = last_reached(residual.table.columns, outcome.values["column"])
    left = residual.left_by(column)
    if "weapon-destroyed" in outcome.events:
        left = 0  # A8.221
    remark = sentences(outcome.remark, f"Leaves {left or 'no'} residual FP")
    return replace(outcome, values={**outcome.values, "residual": left}, remark=remark)
