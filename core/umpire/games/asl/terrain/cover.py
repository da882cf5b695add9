"""The TEM, hindrances and FFMO that named terrain gives against this kind of attack."""

from fractions import Fraction

from umpire.engine.filling import Filling
from umpire.engine.refusal import Refusal
from umpire.games.asl.terrain.hindrances import IN, OUT, Hindrances
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.records import Record
from umpire.model.source import Mark, Source, checked
from umpire.model.steps import Step, StepKind
from umpire.parsing.text import capitalized

THICKEST_SMOKE, BLOCKED = 3, 6  # A24.2, B.10
IN_OPEN_GROUND = ("shellholes", "foxhole", "trench", "wreck", "emplaced", "gunshield")  # D7.15
EXPLOSIVES = ("oba", "demo-charge", "demo-thrower")
_OWN_COLUMN = {"overrun": "overrun", "oba": "oba"}


def fill_in(filling: Filling) -> None:
    if filling.get("snap_shot"):
        filling.fix("tem", 0, "not in a Snap Shot")
    if filling.is_set("terrain"):
        _terrain(filling, filling.game.records["terrain"].entries[filling["terrain"]])
    if filling.get("height"):
        _height_advantage(filling)
    if filling.get("through"):
        _hindrances(filling)


def source_of(record: Record) -> Source:
    is_own = record.source.mark is not Mark.USER
    return record.source._replace(rule=str(record.fields["see"])) if is_own else record.source


def _is_indirect(filling: Filling) -> bool:
    return bool(filling.get("mortar")) or filling.chart.id == "oba"


def _terrain(filling: Filling, terrain: Record) -> None:
    fields, label, source = terrain.fields, capitalized(terrain.label), source_of(terrain)
    column = _OWN_COLUMN.get(filling.chart.id, "mortar" if _is_indirect(filling) else "tem")
    at_vehicle = filling.get("target") == "vehicle" or bool(filling.get("vehicle"))
    tem = int(fields["vehicle" if at_vehicle else column])
    is_under_trees = _is_indirect(filling) and fields["air_burst"]  # their TEM is for direct fire
    tem = 0 if filling.get("snap_shot") or (at_vehicle and is_under_trees) else tem
    filling.offer("tem", tem, label, source)
    if is_under_trees:
        filling.offer("air_burst", True)
    if _is_indirect(filling) and fields["building"] and "rubble" not in filling["terrain"]:
        filling.note("upper", "+1 for each level above the target", "B23.32", left_out=True)
    is_he = filling.get("ordnance", "no") in ("hit", "area") or filling.chart.id in EXPLOSIVES
    if filling["terrain"] == "marsh" and is_he:
        filling.steps.append(
            Step("marsh", StepKind.TIMES, label, checked("B16.31"), Fraction(1, 2))
        )
    if filling.chart.id == "overrun" and filling["terrain"] in IN_OPEN_GROUND:
        filling.offer("ffmo", True)
    elif not fields["open"]:
        filling.bar("ffmo", Clause(ALWAYS, "not in open ground", checked("A4.6")))
    elif _is_at_movers(filling) and not at_vehicle:
        filling.offer("ffmo", True)


def _is_at_movers(filling: Filling) -> bool:
    """Elsewhere the chart itself rules FFMO out."""
    if filling.chart.id in ("to-hit", "oba", "flamethrower"):
        return bool(filling["phase"] == "MPh" or filling["ffnam"])
    return filling.get("ordnance", "no") == "no" and not filling.get("snap_shot")


def _height_advantage(filling: Filling) -> None:
    label, source = "Height Advantage", checked("B10.31")
    has_better = filling["tem"] > 0 or filling.get("hexside", "none") != "none"
    if has_better or _is_indirect(filling):
        why = "only with no other TEM" if has_better else "not against indirect fire"
        filling.steps.append(Step("height", StepKind.DRM, label, source, 1, "", why, "height"))
    else:
        filling.offer("tem", 1, label, source)


def _hindrances(filling: Filling) -> None:
    known, grammar = filling.game.records["hindrances"].entries, Hindrances(filling.game.records)
    found = grammar.read(filling["through"])

    def worth(where: str) -> int:
        return sum(int(known[one.name].fields["drm"]) for one in found if one.where == where)

    own = min(worth(OUT), THICKEST_SMOKE) + bool(worth(OUT))  # A24.8
    between, in_hex = worth("") + own, min(worth(IN), THICKEST_SMOKE)
    between, in_hex = between + filling.get("hindrance", 0), in_hex or filling.get("smoke", 0)
    if between + in_hex >= BLOCKED:
        raise Refusal("Hindrances of 6 or more block the line of sight.", checked("B.10"))
    for name, value, places in (("hindrance", between, ("", OUT)), ("smoke", in_hex, (IN,))):
        if names := [one.name for one in found if one.where in places]:
            label = capitalized(", ".join(dict.fromkeys(names))) + " in its hex" * (name == "smoke")
            filling.values[name] = value  # so that a typed number is added to, and not preferred
            filling.offer(name, value, label, source_of(known[names[0]]))
