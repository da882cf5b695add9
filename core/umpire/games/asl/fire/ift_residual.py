"""The residual firepower that an attack on the IFT leaves, by which of its firers leave any."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from umpire.games.asl.counters.units import UnitId
from umpire.games.asl.fire.fire_group import is_small_arm
from umpire.games.asl.fire.ift import Volley
from umpire.games.asl.fire.residual import Residual, offer_attack, residual_of
from umpire.games.asl.fire.shot import Shot, shot_of
from umpire.games.asl.stacks.to_do import names_of
from umpire.model.answers import Procedure, Reader, RollOutcome, Scores
from umpire.model.dice import Roll
from umpire.text.numbers import Number
from umpire.text.wording import sentences

_NO_DICE = Shot(original=0)


def extend_ift(volley: Volley, procedure: Procedure) -> Procedure:
    """Add the residual FP to an attack on the IFT, from the highest column that it uses."""
    residual = residual_of(volley.sheet)
    before_dice: Number | str = 0
    if volley.inputs.after_shot == "done":
        before_dice = _left(volley, residual, _NO_DICE)
    values = {**procedure.values, "residual": before_dice}
    if volley.inputs.after_shot == "kept-rof":
        values["residual_without_rof"] = _left(volley, residual, _NO_DICE)
    return replace(
        procedure,
        values=values,
        read=partial(_read, volley, residual, procedure.read),
        effects_of=(*procedure.effects_of, partial(offer_attack, volley.sheet)),
    )


def _read(volley: Volley, residual: Residual, read: Reader, scores: Scores) -> RollOutcome | Roll:
    outcome = read(scores)
    if isinstance(outcome, Roll):
        return outcome
    shot = shot_of(outcome)
    inputs = volley.inputs
    spent = shot.malfunctions + shot.short_of_ammunition  # A8.221
    without_rof = _left(volley, residual, shot, spent)
    left = without_rof
    if inputs.after_shot != "done":
        left = 0  # A8.23, A8.25
    elif shot.keeps_rof:
        left = _left(volley, residual, shot, spent + shot.keeps_rof)  # A8.23

    values = {**outcome.values, "residual": left}
    is_lessened = bool(spent or shot.keeps_rof) or inputs.after_shot != "done"
    remark = f"Leaves {left or 'no'} residual FP" if left or is_lessened else ""
    if shot.keeps_rof or inputs.after_shot == "kept-rof":
        values["residual_without_rof"] = without_rof
        if without_rof != left:
            remark += f", or {without_rof} if it gives up its ROF"
    remark += _if_only_one_malfunctions(volley, residual, shot, left)

    notes = outcome.notes
    is_share_unknown = not volley.firers.is_named and inputs.weapon_fp is None
    if (shot.malfunctions or shot.keeps_rof) and is_share_unknown and not inputs.hero_mg:
        notes += (volley.sheet.cite_note("weapon_share"),)
    return replace(outcome, values=values, notes=notes, remark=sentences(outcome.remark, remark))


def _left(
    volley: Volley, residual: Residual, shot: Shot, without: Collection[UnitId] = ()
) -> Number | str:
    """Return what is left by all the firers but these. An ATR never leaves any (C13.24)."""
    rifles = [share.unit.id for share in volley.firers.firing if is_small_arm(share.unit)]
    return residual.left_by(volley.column_of(shot, [*without, *rifles]))


def _if_only_one_malfunctions(
    volley: Volley, residual: Residual, shot: Shot, if_all_do: Number | str
) -> str:
    """Say how much more is left if Random Selection picks just one of several weapons (A9.71)."""
    if len(shot.malfunctions) < 2:
        return ""
    units = volley.firers.units
    words = ""
    for weapon in units:
        if weapon.id in shot.malfunctions:
            spent = (weapon.id, *shot.short_of_ammunition, *shot.keeps_rof)
            left = _left(volley, residual, shot, spent)
            if left != if_all_do:
                words += f", or {left} if only {names_of([weapon], units)} malfunctions"
    return words
