"""The TEM and FFMO that named terrain gives against this kind of attack."""

from fractions import Fraction

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.games.asl.terrain import pillbox, snow
from umpire.games.asl.terrain.line_of_fire import LineOfFire, line_of_fire
from umpire.games.asl.terrain.obscurity import fill_in_hindrances
from umpire.games.asl.terrain.records import could_collapse, source_of, terrain_of
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.records import Record
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind
from umpire.text.wording import capitalized

EMPLACED = "emplaced"
GUNSHIELD = "gunshield"
OF_A_GUN = (EMPLACED, GUNSHIELD)
"""These two are listed as terrain, but are cover only for those who man a gun."""
IN_OPEN_GROUND = ("shellholes", "foxhole", "trench", "wreck", *OF_A_GUN)
"""A hex with one of these is still Open Ground to an overrun (D7.15)."""


def fill_in(autofill: Autofill) -> None:
    """Fill in all that the terrain gives, on a chart that need not know who the targets are."""
    line = line_of_fire(autofill)
    fill_in_terrain(autofill, line)
    fill_in_height_advantage(autofill, line)
    fill_in_hindrances(autofill, line)


def fill_in_terrain(autofill: Autofill, line: LineOfFire) -> None:
    """Fill in the TEM of the target's hex, and whether it is open enough for FFMO."""
    if autofill.get("snap_shot"):
        autofill.fix("tem", 0, "not in a Snap Shot")  # A8.15
    if line.is_within_location and autofill.is_set("hexside"):
        autofill.fix("hexside", "none", "fire within a Location crosses no hexside")
    snow.fill_in(autofill)
    terrain = terrain_of(autofill)
    if terrain is None:
        return
    if pillbox.is_pillbox(autofill):
        pillbox.fill_in(autofill, line)
        return
    _fill_in_tem(autofill, terrain, line)
    _fill_in_ffmo(autofill, terrain, line)
    if line.is_indirect:
        _fill_in_overhead(autofill, terrain)
    if autofill["terrain"] == "marsh" and _is_high_explosive(autofill):
        label = capitalized(terrain.label)
        step = Step("marsh", StepKind.TIMES, label, checked("B16.31"), Fraction(1, 2))
        autofill.steps.append(step)


def deny_tem(autofill: Autofill, why: str, rule: str) -> None:
    """Take away the TEM that the named terrain would give, and say why."""
    terrain = terrain_of(autofill)
    is_typed = autofill.is_set("tem") and not autofill.is_filled_in("tem")
    if terrain is None or is_typed or not autofill.get("tem"):
        return
    name = autofill.name_for("tem")
    step = Step(name, StepKind.DRM, capitalized(terrain.label), checked(rule), autofill["tem"])
    autofill.steps.append(replace(step, dropped=why))
    autofill.offer("tem", 0)


def emplacement_tem(autofill: Autofill) -> int:
    """Return the TEM that an Emplaced gun has against this kind of attack."""
    emplaced = autofill.game.records["terrain"].entries[EMPLACED]
    return _tem_of(autofill, emplaced, line_of_fire(autofill))


def fill_in_height_advantage(autofill: Autofill, line: LineOfFire) -> None:
    if not autofill.get("height"):
        return
    label = "Height Advantage"
    source = checked("B10.31")
    has_other_tem = autofill["tem"] > 0 or autofill.get("hexside", "none") != "none"
    if has_other_tem or pillbox.is_pillbox(autofill):
        why_not = "only with no other TEM"
    elif line.is_indirect:
        why_not = "not against indirect fire"
    elif line.is_within_location:
        why_not = "not within one Location"
    else:
        autofill.offer("tem", 1, label, source)
        return
    name = autofill.name_for("height")
    autofill.steps.append(Step(name, StepKind.DRM, label, source, 1, dropped=why_not, input=name))


def _fill_in_tem(autofill: Autofill, terrain: Record, line: LineOfFire) -> None:
    tem = _tem_of(autofill, terrain, line)
    autofill.offer("tem", tem, capitalized(terrain.label), source_of(terrain))
    name = autofill["terrain"]
    if name == "wreck" and line.is_within_location:
        deny_tem(autofill, "not against fire from its own Location", "D9.3")
    elif name == GUNSHIELD and line.is_within_location:
        deny_tem(autofill, "not against fire from its own hex", "C11.5")
    elif name == GUNSHIELD and line.is_at_movers:
        deny_tem(autofill, "not for a crew that is moving", "C11.5")


def _tem_of(autofill: Autofill, terrain: Record, line: LineOfFire) -> int:
    if autofill.get("snap_shot"):
        return 0
    if _is_at_vehicle(autofill):
        # Trees are cover only against direct fire.
        is_air_burst = line.is_indirect and terrain.fields["air_burst"]
        return 0 if is_air_burst else int(terrain.fields["vehicle"])
    usual_column = "mortar" if line.is_indirect else "tem"
    column = str(autofill.chart.traits.get("tem_column", usual_column))
    return int(terrain.fields[column])


def _fill_in_ffmo(autofill: Autofill, terrain: Record, line: LineOfFire) -> None:
    if "overrun" in autofill.chart.traits and autofill["terrain"] in IN_OPEN_GROUND:
        autofill.offer("ffmo", True)
    elif not terrain.fields["open"]:
        autofill.bar("ffmo", Clause(ALWAYS, "not in open ground", checked("A4.6")))
    elif _may_have_ffmo(autofill, line):
        autofill.offer("ffmo", True)


def _may_have_ffmo(autofill: Autofill, line: LineOfFire) -> bool:
    """Say whether to offer FFMO in the open. Most charts rule it out themselves if none moves."""
    if _is_at_vehicle(autofill):
        return False
    if "fires_in_any_phase" in autofill.chart.traits:
        return line.is_at_movers
    return autofill.get("ordnance", "no") == "no" and not autofill.get("snap_shot")


def _fill_in_overhead(autofill: Autofill, terrain: Record) -> None:
    """Deal with what indirect fire meets first: treetops, or a building's upper levels."""
    if terrain.fields["air_burst"]:
        autofill.offer("air_burst", True)
    if could_collapse(autofill) and not autofill.get("floors"):
        autofill.note(
            "upper", "Each level above the target adds 1 to the roll for effect", "B23.32"
        )


def _is_at_vehicle(autofill: Autofill) -> bool:
    return autofill.get("target") == "vehicle" or bool(autofill.get("vehicle"))


def _is_high_explosive(autofill: Autofill) -> bool:
    """A critical hit is left out, since nothing halves it (C3.71)."""
    is_a_hit = autofill.get("ordnance", "no") in ("hit", "area")
    return is_a_hit or "high_explosive" in autofill.chart.traits
