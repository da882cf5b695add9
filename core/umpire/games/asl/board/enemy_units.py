"""Filling in a roll's target, and what lies on the way to it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from umpire.games.asl.board import between, places
from umpire.games.asl.board.acquisition import acquisition_of, marker_name
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.gun_targets import fill_in_target_gun, with_the_crews
from umpire.games.asl.board.machine_targets import (
    doubts_about_vehicles,
    fill_in_target_vehicle,
    takes_a_vehicle,
)
from umpire.games.asl.board.pieces import UNKNOWN
from umpire.games.asl.board.roll_in_hand import IN_ONE_LOCATION, RollInHand
from umpire.games.asl.board.sighting import LineOfSight
from umpire.games.asl.board.targets import Targets, for_a_sniper, move_under_fire, targets_in
from umpire.games.asl.board.weathering import smoke_that_cannot_be
from umpire.games.asl.counters.counter import NO_NATION, State
from umpire.model.board import FilledIn, Hexes, Pick
from umpire.model.position import Piece
from umpire.model.records import NO_PICK

_BY_A_SNIPER = ("sniper", "sniper-location")
_CONCEALED_FROM_A_SNIPER = (
    "A concealed stack's own player finds who is hit (A14.23). They can name {place} at their "
    "seat, or say what is there."
)
_DESCRIBE_A_TARGET = ("vehicle", "concealed", "target_morale", "aboard", "ammo", "target")
"""With one of these inputs, a player may fire at a hex that has no units that Umpire knows."""
_DENY_FFMO = ("through", "hindrance", "height")
_ACROSS_THE_CREST = {"no": "Yes, so no Height Advantage", "yes": "No, so it has Height Advantage"}


def fill_in_target(
    roll: RollInHand,
    filled_in: FilledIn,
    firers: Sequence[Piece],
    ranges: Mapping[str, int],
    findings: Findings,
) -> FilledIn:
    """Return `filled_in` with the target's units named, and with what is secret about them."""
    view = roll.view
    names = roll.names
    hexes = filled_in.hexes
    pick = hexes.target
    assert pick is not None
    side = _side_of(roll, pick)
    if not names.is_one_of(*IN_ONE_LOCATION):
        _fill_in_line(roll, hexes, pick, side, findings)
    is_an_attack = names.enemy_counters or takes_a_vehicle(names)
    if is_an_attack and (vehicle := fill_in_target_vehicle(roll, hexes, side, findings)):
        return replace(filled_in, hexes=replace(hexes, target=vehicle))
    field = names.enemy_counters
    if not field or roll.is_typed(field, "vehicle"):
        return filled_in

    pick = with_the_crews(view, pick, side)
    findings.warnings += doubts_about_vehicles(roll, hexes, side)
    sight = _line_of_sight(roll, firers, ranges, findings)
    at_movers = names.has("ffnam") or names.is_one_of("minefield")
    targets = targets_in(view, pick, side, sight, at_movers=at_movers)
    if names.is_one_of(*_BY_A_SNIPER):
        targets = for_a_sniper(targets)
        if targets.is_masked:
            findings.ask(_CONCEALED_FROM_A_SNIPER.format(place=pick.place), field)
    guns = fill_in_target_gun(roll, pick.place, side, targets.pieces, findings)
    _fill_in_counters(roll, pick.place, side, targets, findings)

    named = roll.pick_of(pick.place, {piece.id for piece in targets.pieces}, side)
    return replace(
        filled_in,
        hexes=replace(hexes, target=replace(named, units=(*named.units, *guns))),
        reveals=targets.reveals,
        has_unseen=targets.has_unseen,
        unknown_in=pick.place if targets.has_unknown else "",
    )


def _side_of(roll: RollInHand, target: Pick) -> int:
    """Return the enemy, unless the player names a side or a shell finds only its own."""
    if target.side is not None:
        return target.side
    is_artillery = "indirect_fire" in roll.names.chart.traits
    if is_artillery and roll.view.sides_in(target.place) == [roll.side]:
        return roll.side
    return 1 - roll.side


def _line_of_sight(
    roll: RollInHand, firers: Sequence[Piece], ranges: Mapping[str, int], findings: Findings
) -> LineOfSight:
    line = {**roll.names.addressed(findings.inputs), **roll.typed}
    in_the_way = [roll.names.value_in(line, name) for name in _DENY_FFMO]
    return LineOfSight(
        watchers_range=_nearest_watcher(roll, firers, ranges),
        hexside=roll.names.value_in(line, "hexside"),
        denies_ffmo=any(value and value != NO_PICK for value in in_the_way),
    )


def _nearest_watcher(
    roll: RollInHand, firers: Sequence[Piece], ranges: Mapping[str, int]
) -> int | None:
    """Return the range of the nearest firer in Good Order, if there is one."""
    if roll.names.has("gun"):
        return min(ranges.values(), default=None)
    places_of_watchers = {piece.place for piece in firers if piece.state == State.GOOD}
    return min((ranges[place] for place in places_of_watchers & ranges.keys()), default=None)


def _fill_in_counters(
    roll: RollInHand, place: str, side: int, targets: Targets, findings: Findings
) -> None:
    field = roll.names.enemy_counters
    findings.inputs |= targets.inputs
    findings.warnings += targets.warnings
    counters = targets.counters
    if side == roll.side:  # Their nation is what tells the chart that they are its own.
        nation = roll.view.nations[side] or NO_NATION
        counters = [replace(each, nation=each.nation or nation) for each in counters]
        if nation == NO_NATION:
            findings.ask("Set both sides' nations first, as sides german russian.", field)
    is_shellfire = "indirect_fire" in roll.names.chart.traits
    if counters:
        findings.name_counters(field, counters)
    elif not (targets.is_masked or is_shellfire or roll.is_typed(*_DESCRIBE_A_TARGET)):
        findings.ask(roll.nobody_in(place, side), field)
    if not counters and roll.names.has("gun") and not roll.is_typed("target"):
        findings.inputs["target"] = "infantry"
    words = roll.in_words(place, targets.pieces)
    findings.shown[field] = f"{words} {UNKNOWN}" if targets.is_masked else words


def _fill_in_line(
    roll: RollInHand, hexes: Hexes, pick: Pick, side: int, findings: Findings
) -> None:
    view = roll.view
    names = roll.names
    inputs = findings.inputs
    starts = [own.place for own in hexes.own]
    inputs |= between.line_of_fire(view, starts, pick.place)
    if not names.has("through") and names.has("smoke"):
        inputs["smoke"] = between.smoke_drm(view, pick.place)
    _ask_about_smoke(roll, starts, pick.place, findings)

    height = places.height_of(view, pick.place)
    is_far_above = any(height - places.height_of(view, start) > 1 for start in starts)
    if is_far_above and names.has("hexes") and inputs.get("hexes") == 1:
        inputs["range"] = "far-above"  # A7.21
    if names.is_one_of("residual") and (fp := places.residual_on(view.place(pick.place))):
        inputs["fp"] = fp
    if names.is_one_of("smoke") and starts == [pick.place]:
        inputs["upwind"] = "no"
    if inputs.get("height") and names.has("height") and not roll.is_typed("height"):
        _ask_about_a_climber(roll, pick.place, findings)
    if gun := marker_name(names, hexes, {**names.addressed(inputs), **roll.typed}):
        inputs["acquired"], doubt = acquisition_of(view, gun, pick.place, side)
        if doubt:
            findings.warnings.append(doubt)


def _ask_about_smoke(roll: RollInHand, starts: Sequence[str], end: str, findings: Findings) -> None:
    """Ask about any smoke that the position has, and that may not be there now."""
    names = roll.names
    if not (names.has("through") or names.has("smoke")):
        return
    if place := smoke_that_cannot_be(roll.view, [*starts, end]):
        cause = f"{place} has smoke, which this weather allows only inside a building (A24.6)."
        findings.ask(f"{cause} Say {place} is not smoke.")
    if not names.has("through") or roll.is_typed("through"):
        return
    for start in starts:
        if question := between.question_about_smoke(roll.view, start, end):
            findings.ask(question, "through")


def _ask_about_a_climber(roll: RollInHand, place: str, findings: Findings) -> None:
    """Ask whether the fire crosses the crest that a mover has just climbed, if that matters."""
    view = roll.view
    move = move_under_fire(view)
    if move is None or move.place != place or places.tem_of(view, place) > 0:  # B10.31
        return
    if places.height_of(view, move.path[-2]) < places.height_of(view, place):
        question = "Does the fire cross the crest that it has just climbed?"
        findings.ask(
            f"{question} Set height to no if so, or else to yes.", "height", _ACROSS_THE_CREST
        )
