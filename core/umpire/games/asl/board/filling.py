"""Filling in a chart's inputs from the hexes that a roll is about.

This settles which hexes those are, their range and the terrain. `own_units.py` and
`machine_acts.py` fill in the roller, and `enemy_units.py` the target.
"""

from msgspec.structs import replace

from umpire.games.asl.board import between, places
from umpire.games.asl.board.conditions import may_be_outside_a_pillbox
from umpire.games.asl.board.doubts import doubts_about
from umpire.games.asl.board.enemy_units import fill_in_target
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.hull_cover import fill_in_cover_of_a_hull
from umpire.games.asl.board.lifetimes import phase_code
from umpire.games.asl.board.machine_acts import fill_in_own_machine
from umpire.games.asl.board.machine_jobs import moving_vehicle
from umpire.games.asl.board.machine_targets import takes_a_vehicle
from umpire.games.asl.board.machines import vehicles_in
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.own_units import Rollers, fill_in_own_units
from umpire.games.asl.board.roll_in_hand import IN_ONE_LOCATION, RollInHand
from umpire.games.asl.board.targets import move_under_fire
from umpire.model.board import FilledIn, Hexes, Pick

_FARTHEST_FLAME = 2  # A22.1


def fill_in(roll: RollInHand, hexes: Hexes) -> FilledIn:
    names = roll.names
    findings = Findings()
    if names.is_one_of(*IN_ONE_LOCATION) and hexes.picks:
        roll, hexes = _in_close_combat(roll, hexes, findings)
    else:
        hexes = _with_the_obvious_target(roll, hexes)
    _ask_who_fires(roll, hexes, findings)

    ranges = _fill_in_range(roll, hexes, findings)
    if machine := fill_in_own_machine(roll, hexes.own, findings):
        rollers = Rollers(picks=(machine,))
    else:
        rollers = fill_in_own_units(roll, hexes.own, ranges, findings)
    filled_in = FilledIn(hexes=replace(hexes, own=rollers.picks))
    findings.warnings[:0] = doubts_about(roll.view, names, filled_in.hexes, roll.side)
    if hexes.target:
        filled_in = fill_in_target(roll, filled_in, rollers.acting, ranges, findings)
    _fill_in_terrain(roll, hexes, findings)
    fill_in_cover_of_a_hull(roll, filled_in.hexes, findings)

    return replace(
        filled_in,
        inputs=names.addressed(findings.inputs),
        shown={names.name_for(name): words for name, words in findings.shown.items()},
        range=_range_counted(roll, hexes),
        warnings=tuple(findings.warnings),
        question=findings.question,
        asks=names.name_for(findings.asks),
        options=findings.options,
    )


# The hexes that go without saying


def _in_close_combat(
    roll: RollInHand, hexes: Hexes, findings: Findings
) -> tuple[RollInHand, Hexes]:
    """Take both sides from the one hex that is named, and show them to each other (A11.19)."""
    view = roll.view
    place = hexes.picks[0].place
    if any(pick.place != place for pick in hexes.picks):
        findings.ask("Close combat is within one Location (A11.1). Name one hex.")
    # Ambush takes only infantry, so a vehicle's drm has to be typed.
    is_told = roll.is_typed("attacker_other", "defender_other")
    if roll.names.is_one_of("ambush") and vehicles_in(view, place) and not is_told:
        findings.ask(
            "A vehicle's side has +2, and +1 more if it is BU or Stunned (A11.4). "
            "Set that as attacker_other or defender_other.",
            "attacker_other",
        )
    if phase_code(view) == "CCPh" and len(view.sides_in(place)) == 2:
        roll = replace(roll, view=view.seeing_all())
    if not (hexes.own or roll.is_typed("attackers")):
        hexes = replace(hexes, own=(Pick(place),))
    if not (hexes.target or roll.is_typed("defenders")):
        hexes = replace(hexes, target=Pick(place))
    return roll, Hexes(hexes.own, hexes.target, is_open=roll.view.viewer.sees_all)


def _with_the_obvious_target(roll: RollInHand, hexes: Hexes) -> Hexes:
    """If no target is named, take the attacker's own hex, or else whoever is on the move."""
    names = roll.names
    if hexes.target or roll.is_typed("targets", "vehicle"):
        return hexes
    if names.is_one_of("overrun", "cc-vehicle") and hexes.own:
        return replace(hexes, target=Pick(hexes.own[0].place))
    vehicle = moving_vehicle(roll.view)
    if vehicle and takes_a_vehicle(names) and vehicle.side != roll.side:
        return replace(hexes, target=Pick(vehicle.place, (vehicle.id,), vehicle.side))
    move = move_under_fire(roll.view)
    if move and names.enemy_counters and move.side != roll.side:
        return replace(hexes, target=Pick(move.place))
    return hexes


def _ask_who_fires(roll: RollInHand, hexes: Hexes, findings: Findings) -> None:
    is_told = hexes.own or roll.is_typed("firers", "fp", "gun", "th", "caliber")
    if hexes.target and roll.names.is_one_of("ift", "to-hit") and not is_told:
        firer = "firers" if roll.names.is_one_of("ift") else "gun"
        findings.ask(f"Who fires at {hexes.target.place}? Name their hex.", firer)


# The range


def _fill_in_range(roll: RollInHand, hexes: Hexes, findings: Findings) -> dict[str, int]:
    """Return the range from each of the roller's places, and ask for one that is not known."""
    names = roll.names
    if hexes.target is None or names.is_one_of(*IN_ONE_LOCATION):
        return {}
    distance = names.chart.distance
    ranges = {}
    for pick in hexes.own:
        found = between.range_for_fire(roll.view, pick.place, hexes.target.place)
        if found is not None:
            ranges[pick.place] = found
        elif distance and distance not in roll.typed:
            words = f"What is the range from {pick.place} to {hexes.target.place}?"
            findings.ask(f"{words} Give it once, as @7.", distance)
    if not ranges:
        return ranges

    farthest = max(ranges.values())
    if distance:
        findings.inputs["hexes" if names.has("hexes") else "range"] = farthest
    if names.has("long_range"):
        findings.inputs["long_range"] = farthest > 1
    if names.has("long_range") and farthest > _FARTHEST_FLAME and not roll.is_typed("long_range"):
        findings.ask(
            f"That is {farthest} hexes, and a flamethrower reaches two (A22.1). "
            "For a vehicle's that reaches farther, set Long range yourself.",
            "long_range",
        )
    return ranges


def _range_counted(roll: RollInHand, hexes: Hexes) -> int | None:
    if hexes.target is None or not hexes.own:
        return None
    typed = roll.typed.get(roll.names.chart.distance)
    if isinstance(typed, int):
        return typed
    end = hexes.target.place
    ranges = [between.range_between(roll.view, pick.place, end) for pick in hexes.own]
    return max((each for each in ranges if each is not None), default=None)


# The terrain


def _fill_in_terrain(roll: RollInHand, hexes: Hexes, findings: Findings) -> None:
    view = roll.view
    place = place_with_the_terrain(roll.names, hexes)
    if not place or roll.is_typed("tem", "cover"):
        findings.inputs.pop("terrain", None)
        return
    if findings.inputs.get("terrain"):  # A mover is on a road, or in bypass.
        return
    is_typed = roll.is_typed("terrain")
    if hexes.target and not is_typed and may_be_outside_a_pillbox(view, place):
        question = f"Is the target inside the pillbox in {place}? Give the terrain that it is in."
        findings.ask(question, "terrain")
    elif terrain := places.terrain_of(view, place):
        findings.inputs["terrain"] = terrain
    elif not (is_typed or roll.names.chart.inputs[roll.names.name_for("terrain")].hidden):
        findings.ask(f"What terrain is {place}? Say it once, as {place} is woods.", "terrain")


def place_with_the_terrain(names: ChartNames, hexes: Hexes) -> str:
    """Name the place whose terrain a chart takes, or return "" if it takes none of these."""
    if not names.has("terrain") or names.chart.tally:
        return ""
    if hexes.target:
        return hexes.target.place
    if hexes.own and (not names.enemy_counters or names.is_one_of(*IN_ONE_LOCATION)):
        return hexes.own[0].place
    return ""
