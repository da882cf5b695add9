"""Those whom an attack on a hex also falls on, with the same dice.

They are the firer's own units in a Melee there (A11.15), and the target's vehicles (D.8B).
"""

from collections.abc import Iterator

from msgspec import Struct

from umpire.engine.assess import assess
from umpire.engine.resolve import resolve
from umpire.games.asl.board import places
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.from_above import ce_drm_beyond, is_laid_open
from umpire.games.asl.board.hull_cover import AS_TERRAIN, cover_of_a_hull
from umpire.games.asl.board.lifetimes import MELEE, phase_code
from umpire.games.asl.board.machine_targets import describe_vehicle
from umpire.games.asl.board.machines import is_open_to_small_arms, machine_of, vehicles_in
from umpire.games.asl.board.names import ChartNames, chart_id, inputs_for
from umpire.games.asl.board.pieces import counter_of, is_personnel, unit_of, with_their_weapons
from umpire.games.asl.board.wording import terrain_records
from umpire.games.asl.counters.counter import Marker, written
from umpire.games.asl.counters.stacking import overstacking
from umpire.games.asl.guns.collateral import CE_DRM
from umpire.games.asl.ift_figures import as_other_drm
from umpire.model.answers import FollowUp, Result
from umpire.model.board import FurtherAttack, Hexes, Pick
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

ON_A_WHOLE_LOCATION = ("ift", "flamethrower", "demo-charge", "oba")
_OF_THE_FIRST_TARGET = (
    *("targets", "gunner", "emplaced", "shielded", "at_gun", "missed", "overstacked_by"),
    *("concealed", "encircled", "hazardous", "target_morale", "units"),
)
_COVER = ("terrain", "tem", "hexside", "height")
_HEXSIDE_TEM = {"hedge": 1, "wall": 2, "bocage": 2}  # B9.3, B9.5


class _Strength(Struct, frozen=True):
    """An attack as it falls on somebody else: its column, after any cowering, and its DRM."""

    column: int
    drm: int
    original: int


def further_attacks(view: MatchView, result: Result, hexes: Hexes) -> list[FurtherAttack]:
    """List the rolls that the same dice make. In the MPh fire affects only those who move."""
    names = ChartNames(view.game, result.assessment.chart)
    target = hexes.target
    if target is None or target.side is None or not names.is_one_of(*ON_A_WHOLE_LOCATION):
        return []
    inputs = result.assessment.inputs
    is_itself_a_further_attack = not (hexes.fills_in or hexes.own)
    is_on_those_aboard = names.value_in(inputs, "collateral") not in (None, "no")
    if phase_code(view) == "MPh" or is_itself_a_further_attack or is_on_those_aboard:
        return []
    attacks = list(_on_the_other_side_of_a_melee(view, names, result, target))
    if names.is_one_of("ift") and hexes.fills_in and not _is_at_a_pillbox(view, names, result):
        for vehicle in vehicles_in(view, target.place, target.side):
            if not (is_open_to_small_arms(view, vehicle) or is_laid_open(view, hexes, vehicle)):
                continue
            if attack := _on_a_vehicle(view, names, result, hexes, vehicle):
                attacks.append(attack)
    return attacks


def _is_at_a_pillbox(view: MatchView, names: ChartNames, result: Result) -> bool:
    terrain = terrain_records(view).get(str(names.value_in(result.assessment.inputs, "terrain")))
    return bool(terrain and terrain.fields["nca"])


def _on_the_other_side_of_a_melee(
    view: MatchView, names: ChartNames, result: Result, target: Pick
) -> Iterator[FurtherAttack]:
    assert target.side is not None
    stack = view.stack(target.place, 1 - target.side)
    units = [piece for piece in stack if is_personnel(piece) and MELEE in piece.markers]
    if not units:
        return
    cover = _cover_of_the_other_side(view, names, result, target.place, 1 - target.side)
    without = ("terrain", "tem") if cover else ()
    strength = _strength_of(view, names, result, without, changes=cover)
    if strength is None:
        return
    pieces = with_their_weapons(units, stack)
    crowding = overstacking(unit_of(view, piece) for piece in units)  # A5.131
    inputs: dict[str, Value] = {
        "ordnance": "hit",  # Such a roll neither cowers nor breaks a weapon a second time.
        "fire": "prep",
        "fp": strength.column,
        "other": as_other_drm(strength.drm - crowding),
        "targets": written(counter_of(view, piece) for piece in pieces),
    }
    reason = f"The {view.sides[1 - target.side]} units in that Melee, same dice"
    pick = Pick(target.place, tuple(piece.id for piece in pieces), 1 - target.side)
    yield _further_attack(view, "ift", inputs, reason, strength, pick)


def _cover_of_the_other_side(
    view: MatchView, names: ChartNames, result: Result, place: str, side: int
) -> dict[str, Value]:
    """Return its own cover if a hull shelters only one side of the Melee, or else nothing."""
    terrain = places.terrain_of(view, place)
    was_typed = names.value_in(result.assessment.inputs, "terrain") not in (terrain, AS_TERRAIN)
    own = cover_of_a_hull(view, place, side, terrain)
    if was_typed or own == cover_of_a_hull(view, place, 1 - side, terrain):
        return {}
    return {"terrain": terrain, **own}


def _on_a_vehicle(
    view: MatchView, names: ChartNames, result: Result, hexes: Hexes, vehicle: Piece
) -> FurtherAttack | None:
    """Attack an unarmoured vehicle, or those who are exposed aboard an AFV."""
    changes: dict[str, Value] = {"aboard": "crew", "concealed": Marker.CONCEALED in vehicle.markers}
    strength = _strength_of(view, names, result, without=_COVER, changes=changes)
    if strength is None:
        return None
    findings = Findings()
    pick = describe_vehicle(view, vehicle, findings)
    inputs = findings.inputs | {"fp": strength.column}
    drm = strength.drm - CE_DRM
    tem = _tem_of_a_vehicle(view, names, result, vehicle)
    label = machine_of(vehicle).label
    is_open_from_above = is_laid_open(view, hexes, vehicle)
    if machine_of(vehicle).is_afv and not is_open_from_above:
        inputs |= {"tem": tem, "other": as_other_drm(drm)}
        reason = f"Those exposed on the {label}, same dice"
        return _further_attack(view, "collateral", inputs, reason, strength, pick)

    if is_open_from_above:
        inputs["ce_drm"] = ce_drm_beyond(tem, view, hexes, vehicle)
    # A wall or a hedge shelters the vehicle, but not those aboard (B9.36).
    hexside = _HEXSIDE_TEM.get(str(names.value_in(result.assessment.inputs, "hexside")), 0)
    inputs |= {"other": as_other_drm(drm + max(tem, hexside)), "collateral_tem": drm + tem}
    return _further_attack(view, "soft-vehicle", inputs, f"The {label}, same dice", strength, pick)


def _tem_of_a_vehicle(view: MatchView, names: ChartNames, result: Result, vehicle: Piece) -> int:
    """Return its terrain's TEM. If that is none, it may have Height Advantage (D4.22)."""
    tem = places.tem_of(view, vehicle.place, "vehicle")
    if not tem and names.value_in(result.assessment.inputs, "height"):
        return 1
    return tem


def _strength_of(
    view: MatchView,
    names: ChartNames,
    result: Result,
    without: tuple[str, ...],
    changes: dict[str, Value],
) -> _Strength | None:
    """Work the attack out again for another target. Returns None if it is then no attack.

    The inputs that described the first target are dropped, with any others in `without`.
    """
    assessment = result.assessment
    dropped = {names.name_for(name) for name in (*_OF_THE_FIRST_TARGET, *without)}
    inputs = {name: value for name, value in assessment.inputs.items() if name not in dropped}
    inputs |= names.addressed(changes)
    again = assess(view.game, names.chart.id, inputs, assessment.rulings)
    if again.refusal:
        return None
    values = resolve(again, str(result.dice)).values
    original = sum(result.scores[0])
    column = int(values["column"])
    return _Strength(column, int(values["final"]) - original, original) if column else None


def _further_attack(
    view: MatchView,
    chart: str,
    inputs: dict[str, Value],
    reason: str,
    strength: _Strength,
    pick: Pick,
) -> FurtherAttack:
    assert pick.side is not None
    inputs["enemy_san"] = 0  # These dice have had their one chance to wake a sniper.
    addressed = inputs_for(view.game, chart, inputs)
    roll = FollowUp(chart_id(view.game, chart), addressed, reason, dice=f"={strength.original}")
    return FurtherAttack(roll, side=1 - pick.side, hexes=Hexes(target=pick, fills_in=False))
