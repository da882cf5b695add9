"""The IFT's one extension: the steps before its modifiers, and those after its table, in order."""

from functools import partial

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.fire import (
    checks_due,
    gun_hit,
    idle_roll,
    ift_residual,
    kinds,
    pillbox_loss,
    truck_with_infantry,
    vehicles_under_fire,
    wreckage,
)
from umpire.games.asl.fire.attack import Attack, attack_of, read_attack
from umpire.games.asl.fire.group_effects import effects_on_firers
from umpire.games.asl.fire.group_modifiers import fill_in_group
from umpire.games.asl.fire.ift import volley_of
from umpire.games.asl.stacks import under_fire
from umpire.games.asl.stacks.groups import is_for_one_group
from umpire.games.asl.stacks.results import NO_EFFECT
from umpire.games.asl.terrain import cover
from umpire.games.asl.terrain.obscurity import fill_in_hindrances
from umpire.games.asl.weather import cushion, sight
from umpire.model.answers import Effects, Procedure, RollOutcome
from umpire.model.rosters import NextAttack

_HEXES_BY_BAND = {"same-hex": 0, "point-blank": 1, "far-above": 1}


def fill_in(autofill: Autofill) -> None:
    """Build the attack, and fill in from it the inputs that the chart's modifiers read."""
    kinds.fill_in_from_phase(autofill)
    attack = read_attack(autofill)
    autofill.keep(attack)

    fill_in_group(autofill, attack.firers, attack.declared)
    cover.fill_in_terrain(autofill, attack.line)
    if attack.declared.is_ordnance:
        gun_hit.fill_in_gun(autofill)
    if attack.targets:
        under_fire.expose(autofill, attack.targets)
    # Height Advantage waits until now, since it is only for a target that has no other TEM.
    cover.fill_in_height_advantage(autofill, attack.line)
    if not attack.declared.is_ordnance:  # A gun has had the weather To Hit.
        sight.fill_in(autofill, _longest_range(attack))
    cushion.fill_in_for_a_hit(autofill, is_first_fire=attack.kind.is_first_fire)
    fill_in_hindrances(autofill, attack.line)


def _longest_range(attack: Attack) -> int | None:
    """Return the furthest firer's range, which is the whole group's (A7.52), if it is known."""
    ranges = []
    for share in attack.firers.firing:
        hexes = share.hexes if share.hexes is not None else attack.declared.hexes
        if hexes is None:
            hexes = _HEXES_BY_BAND.get(share.band)
        if hexes is None:
            return None
        ranges.append(hexes)
    return max(ranges, default=attack.declared.hexes)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Add all that comes of the table's result, for the targets and then for the firers."""
    if is_for_one_group(sheet):
        return procedure
    attack = attack_of(sheet.autofill)
    volley = volley_of(sheet)
    inputs = volley.inputs

    if attack.targets:
        procedure = under_fire.extend(sheet, procedure)
    else:
        procedure = checks_due.extend(sheet, procedure)
    if inputs.is_ordnance:
        procedure = pillbox_loss.extend_shell(volley, procedure)
    if inputs.aboard != "no":
        procedure = vehicles_under_fire.extend(sheet, procedure)
    if on_vehicle := truck_with_infantry.stronger_attack(sheet, attack, procedure):
        procedure = truck_with_infantry.extend(sheet, procedure, on_vehicle)
    elif attack.kind.is_first_fire and not inputs.snap_shot:  # A8.223
        procedure = ift_residual.extend_ift(volley, procedure)
    if inputs.aboard != "truck":  # Any roll of 2 may kill an unarmoured vehicle (A7.309).
        procedure = idle_roll.extend(sheet, procedure)

    effects_of = [*procedure.effects_of, partial(_on_the_firers, sheet, attack)]
    if inputs.is_ordnance and inputs.aboard == "no" and inputs.collateral == "no":  # B25.13
        effects_of.append(partial(wreckage.after_shell, volley))
    return replace(procedure, effects_of=tuple(effects_of))


def _on_the_firers(sheet: Worksheet, attack: Attack, outcome: RollOutcome) -> Effects:
    effects = Effects()
    if attack.firers.is_named:
        effects = effects_on_firers(sheet, attack, outcome)
    if not attack.declared.concealed or outcome.code == NO_EFFECT:
        return effects
    # The target has been revealed, so the next attack on it is not halved.
    repeat = effects.repeat or NextAttack({})
    return replace(effects, repeat=replace(repeat, inputs={**repeat.inputs, "concealed": False}))
