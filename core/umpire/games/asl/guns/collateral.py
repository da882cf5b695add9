"""The Collateral Attack on a vehicle's Vulnerable crew, passengers and riders (D.8).

It is read on the IFT, with the dice that failed to destroy the vehicle.
"""

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.assess import assess_built_in
from umpire.engine.resolve import resolve
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.units import Unit, as_text
from umpire.games.asl.guns import shared_result
from umpire.games.asl.guns.crew import crew_of
from umpire.games.asl.guns.vehicle import SIDES, Vehicle, read_vehicle
from umpire.games.asl.hits import missed
from umpire.games.asl.hits.handing_on import Inputs, as_typed, follow_ups_of, if_set
from umpire.games.asl.original_roll import ORIGINAL, with_original
from umpire.games.asl.stacks.results import NO_EFFECT
from umpire.model.answers import Effects, FollowUp, Procedure, Result, RollOutcome
from umpire.model.source import Mark, Source, checked
from umpire.model.steps import Step, StepKind
from umpire.text.numbers import signed

CE_DRM = 2  # D5.31
MOST_DRM = 20
"""No chart takes a larger number under `other`."""
_NO_ATTACK_AFTER = ("burn", "eliminated", "dud")
_ONLY_RIDERS_AFTER = ("shock", "stun")
_ORDER_OF_CHECKS = Step(
    "order_of_checks",
    StepKind.NOTE,
    "The check to stay aboard comes first, and the Collateral Attack follows it either way",
    Source(Mark.RULING, "D5.5, D.8"),
)


class Blast(Struct, frozen=True, kw_only=True):
    """An attack on a vehicle, as it reaches those aboard."""

    fp: int | None
    """This is None if the player has yet to say it."""
    tem: int = 0
    drm: int = 0
    """These are the modifiers other than the TEM and the CE DRM."""
    is_unprotected: bool = False
    """Whether armour fails them, so that all are Vulnerable and the crew can break (D5.311)."""
    has_ce_drm: bool = True
    reduced_ce_drm: int = 0
    """Those inside have this much, if they have no whole CE DRM (D6.61)."""
    spares_crew: bool = False
    fails_with: str = ""
    """This event means that the weapon did not go off."""

    @property
    def drm_inside(self) -> int:
        """Return the DRM for the crew and passengers, who take the CE DRM or the TEM (D5.31)."""
        if not self.has_ce_drm:
            return self.drm_outside + self.reduced_ce_drm
        return self.drm + max(self.tem, CE_DRM) + min(self.tem, 0)

    @property
    def drm_outside(self) -> int:
        return self.drm + self.tem


class _Attack(Struct, frozen=True):
    sheet: Worksheet
    vehicle: Vehicle
    blast: Blast
    original: int
    proviso: str
    """These words end the reason for each roll that a roll before it may cancel."""


def add_to(
    sheet: Worksheet, procedure: Procedure, blast: Blast, *, only_after: str = "", roll: int = 0
) -> Procedure:
    """Return a procedure against a vehicle, with the attack on those aboard added.

    `only_after` names the one outcome that brings it, where there is only one. `roll` is the place
    of the attack's dice among the chart's rolls.
    """
    vehicle = read_vehicle(sheet.autofill)
    if not is_anyone_vulnerable(vehicle, blast) or blast.fp == 0:
        return procedure

    def effects_of(outcome: RollOutcome) -> Effects:
        has_failed = blast.fails_with in outcome.events
        if outcome.code in _NO_ATTACK_AFTER or has_failed:
            return Effects()
        if only_after and outcome.code != only_after:
            return Effects()
        return _effects(sheet, vehicle, blast, outcome)

    # The engine puts the rolls in `Effects` first, but these come after the vehicle's own.
    def follow(outcome: RollOutcome) -> list[FollowUp]:
        return follow_ups_of(procedure, outcome) + list(effects_of(outcome).next)

    def effects_without_rolls(outcome: RollOutcome) -> Effects:
        return replace(effects_of(outcome), next=())

    return replace(
        procedure,
        read=with_original(procedure.read, roll),
        follow=follow,
        effects_of=(*procedure.effects_of, effects_without_rolls),
    )


def is_anyone_vulnerable(vehicle: Vehicle, blast: Blast) -> bool:
    is_crew_vulnerable = _is_crew_vulnerable(vehicle, blast)
    return is_crew_vulnerable or bool(vehicle.riders or _vulnerable_passengers(vehicle, blast))


def _is_crew_vulnerable(vehicle: Vehicle, blast: Blast) -> bool:
    if blast.spares_crew:
        return False
    return vehicle.has_crew and (vehicle.is_crew_exposed or blast.is_unprotected)


def _vulnerable_passengers(vehicle: Vehicle, blast: Blast) -> list[Unit]:
    """Passengers are CE with their crew, unless they are broken or pinned (D5.33, D6.62)."""
    personnel = [unit for unit in vehicle.passengers if unit.is_personnel]
    if blast.is_unprotected:
        return personnel
    if not vehicle.is_crew_exposed:
        return []
    return [unit for unit in personnel if not (unit.is_broken or unit.is_pinned)]


def _effects(sheet: Worksheet, vehicle: Vehicle, blast: Blast, outcome: RollOutcome) -> Effects:
    proviso = ", unless Shocked" if outcome.code == "possible-shock" else ""
    attack = _Attack(sheet, vehicle, blast, outcome.facts[ORIGINAL], proviso)
    effects = Effects()
    if outcome.code not in _ONLY_RIDERS_AFTER:
        effects = _on_those_inside(attack)
    if outcome.code == "immobilized" and effects.next:
        effects = effects.and_then(Effects(notes=(_ORDER_OF_CHECKS,)))
    if vehicle.riders:
        reason = "The riders, same dice; they Bail Out if pinned or broken"  # D6.23
        roll = _on_the_ift(
            attack, _stack(attack, vehicle.riders, "riders"), blast.drm_outside, reason
        )
        effects = effects.and_then(Effects(next=(roll,)))
    return effects


def _on_those_inside(attack: _Attack) -> Effects:
    vehicle = attack.vehicle
    blast = attack.blast
    passengers = _vulnerable_passengers(vehicle, blast)
    effects = Effects()
    if _is_crew_vulnerable(vehicle, blast):
        if blast.fp is None:
            return Effects(next=(_asking_for_firepower(attack),))
        inside = _result_inside(attack)
        crew = crew_of(vehicle, can_break=blast.is_unprotected)
        effects = _working(attack, inside.outcome)
        if shared_result.is_shared(inside.outcome, passengers):
            selection = shared_result.selection_for(attack.sheet, vehicle, crew, passengers, inside)
            selection = replace(selection, reason=selection.reason + attack.proviso)
            return effects.and_then(Effects(next=(selection,)))
        phase = as_typed(attack.sheet.autofill, "phase")
        effects = effects.and_then(crew.takes(inside.outcome, phase, proviso=attack.proviso))
    if passengers:
        inputs = _stack(attack, vehicle.passengers, "passengers")
        inputs |= missed.all_but(passengers, vehicle.passengers)
        reason = f"The passengers, same dice{attack.proviso}"
        roll = _on_the_ift(attack, inputs, blast.drm_inside, reason)
        effects = effects.and_then(Effects(next=(roll,)))
    return effects


def _result_inside(attack: _Attack) -> Result:
    roll = _on_the_ift(attack, {}, attack.blast.drm_inside, "")
    ift = assess_built_in(attack.sheet.game, roll.chart, roll.inputs, attack.sheet.rulings)
    return resolve(ift, roll.dice)


def _working(attack: _Attack, code: str) -> Effects:
    blast = attack.blast
    result = "no effect" if code == NO_EFFECT else code
    sums = f"{attack.original} {signed(blast.drm_inside)} with {blast.fp} FP"
    note = Step("collateral", StepKind.NOTE, f"Collateral Attack: {sums}", checked("D.8"))
    return Effects({"collateral": code}, remark=f"On its crew, {result}", notes=(note,))


def _asking_for_firepower(attack: _Attack) -> FollowUp:
    """Leave those inside to the Collateral Attack's own chart, which can ask for the firepower."""
    names = ("vehicle", "one_man", "passengers", *SIDES, "phase")
    inputs = as_typed(attack.sheet.autofill, *names)
    inputs |= if_set(crew_exposed=True, unarmored=attack.blast.is_unprotected)
    inputs["enemy_san"] = 0  # These dice have had their one chance to wake a sniper.
    reason = f"Those inside, same dice{attack.proviso}"
    return FollowUp("collateral", inputs, reason, asks="fp", dice=f"={attack.original}")


def _stack(attack: _Attack, units: tuple[Unit, ...], aboard_as: str) -> Inputs:
    side = as_typed(attack.sheet.autofill, *SIDES)
    return {"targets": as_text(units), "collateral": aboard_as, **side}


def _on_the_ift(attack: _Attack, target: Inputs, drm: int, reason: str) -> FollowUp:
    """Read the same dice as a plain hit, which neither cowers nor leaves residual FP."""
    fp = attack.blast.fp
    inputs = {"ordnance": "hit", "fire": "prep", **target}
    inputs |= if_set(fp=fp, other=max(min(drm, MOST_DRM), -MOST_DRM))
    inputs |= as_typed(attack.sheet.autofill, "phase")
    inputs["enemy_san"] = 0  # These dice have had their one chance to wake a sniper.
    asks = "fp" if fp is None else ""
    return FollowUp("ift", inputs, reason, asks=asks, dice=f"={attack.original}")
