"""An attack on the Infantry Fire Table: who fires, in what way, and at whom."""

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.games.asl.counters.reading import army_for
from umpire.games.asl.counters.stacking import overstacking
from umpire.games.asl.fire.fire_group import FireGroup
from umpire.games.asl.fire.firers import read_firers
from umpire.games.asl.fire.inputs import IftInputs, read_inputs
from umpire.games.asl.fire.kinds import KindOfFire, kind_of_fire
from umpire.games.asl.fire.nameless import nameless_group
from umpire.games.asl.stacks.groups import Exposure, group_in_hand
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.targets import has_concealed_units, read_targets
from umpire.games.asl.terrain.line_of_fire import LineOfFire, line_of_fire
from umpire.games.asl.terrain.pillbox import is_pillbox

_NAMELESS_TARGET = Exposure(is_crew=True, mans_gun=True)
"""A target that is not named is taken to have whatever cover the player has given it."""


class Attack(Struct, frozen=True, kw_only=True):
    declared: IftInputs
    """These are the inputs as the player gave them, before the counters filled any in."""
    kind: KindOfFire
    firers: FireGroup
    targets: Progress | None
    """This is None if no counters were named."""
    exposure: Exposure
    """This is that of the targets whose column and modifiers are being worked out."""
    line: LineOfFire


def read_attack(autofill: Autofill) -> Attack:
    """Build the attack that the inputs describe, or raise `Refusal`."""
    declared = read_inputs(autofill)
    kind = kind_of_fire(autofill)
    targets = None
    exposure = _NAMELESS_TARGET
    if declared.targets:
        targets = read_targets(autofill)
        exposure = group_in_hand(autofill, targets).exposure

    if declared.firers and not declared.is_ordnance:
        is_faint = _is_faint_from_afar(declared, targets, exposure) and not is_pillbox(autofill)
        firers = read_firers(autofill, declared, kind, is_target_faint=is_faint)
    else:
        firers = nameless_group(army_for(autofill, is_enemys=False), declared, kind)

    bands = {share.band for share in firers.firing}
    bands |= {share.band for share in firers.shares if share.unit == firers.thrower}
    line = replace(
        line_of_fire(autofill),
        is_within_location=bands == {"same-hex"},
        starts_in_location="same-hex" in bands,
    )
    return Attack(
        declared=declared, kind=kind, firers=firers, targets=targets, exposure=exposure, line=line
    )


def attack_of(autofill: Autofill) -> Attack:
    """Return the attack that was built for this sheet."""
    attack = autofill.found(Attack)
    assert attack is not None, "the chart's extension builds it before anything else"
    return attack


def _is_faint_from_afar(declared: IftInputs, targets: Progress | None, exposure: Exposure) -> bool:
    """Say whether a distant MG must treat the target as concealed, though it is not (A9.4)."""
    if exposure.is_shaken or exposure.is_concealed:
        return False
    if targets is None:
        is_beside_a_truck = declared.aboard == "truck" and declared.target_morale is not None
        return not declared.concealed and (declared.aboard == "no" or is_beside_a_truck)
    is_all_concealed = declared.concealed and not has_concealed_units(targets)
    is_infantry = declared.aboard != "crew"
    return is_infantry and not is_all_concealed and not overstacking(targets.personnel)
