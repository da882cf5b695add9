"""What each phase has for the players to do, as far as the position shows it."""

from collections.abc import Iterator

from umpire.games.asl.board import places
from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.lifetimes import FOUGHT, MELEE, ROUTED, TRIED, phase_code
from umpire.games.asl.board.names import chart_id, inputs_for
from umpire.games.asl.board.picking import typed_name
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    holder_of,
    is_broken,
    is_leader,
    is_personnel,
    is_weapon,
    unit_of,
)
from umpire.games.asl.board.targets import move_under_fire
from umpire.games.asl.board.weathering import is_the_winds_roll_due
from umpire.games.asl.board.wording import label_of, stack_in_words, terrain_records
from umpire.games.asl.counters.counter import Marker, State
from umpire.model.board import Hexes, Job, Pick
from umpire.model.match_view import MatchView
from umpire.model.position import Piece


def jobs_of(view: MatchView) -> list[Job]:
    jobs = []
    if due := _due_for_entering(view):
        jobs.append(due)
    phase = phase_code(view)
    if phase == "MPh" and not due:
        jobs += _first_fire(view)
    elif phase == "RPh":
        jobs += [*_wind_change(view), *_for_weapons(view), *_rallies(view)]
    elif phase == "RtPh":
        jobs += _routs(view)
    elif phase == "CCPh":
        jobs += _close_combats(view)
    return jobs


def job_after_a_move(view: MatchView) -> Job | None:
    """Return the roll that a move leads to: one that it owes, or else First Fire at it."""
    if due := _due_for_entering(view):
        return due
    return next(iter(_first_fire(view)), None)


def _first_fire(view: MatchView) -> list[Job]:
    move = move_under_fire(view)
    if move is None:
        return []
    seen = [piece for piece in view.stack(move.place) if piece.id in move.units]
    words = [move.place, stack_in_words(view, seen, in_full=False)]
    if any(piece.id in move.units for piece in view.masked(move.place)):
        words.append(UNKNOWN)
    elif not seen:
        return []
    text = f"{' '.join(filter(None, words))}: First Fire, if any"
    # It names no hex, so that its target stays whichever stack is on the move.
    return [Job(text=text, side=1 - move.side, chart=chart_id(view.game, "ift"))]


def _stacks(view: MatchView) -> Iterator[tuple[str, int, list[Piece]]]:
    """Give each side's stacks in the order of the map, the attacker's first."""
    in_order = sorted(view.position.stacks, key=location_of)
    for side in (view.attacker, 1 - view.attacker):
        for place in in_order:
            if stack := view.stack(place, side):
                yield place, side, stack


def _due_for_entering(view: MatchView) -> Job | None:
    move = view.position.move
    if move is None or move.owes not in ("residual", "interdiction"):
        return None
    chart = chart_id(view.game, move.owes)
    if move.owes == "residual":
        fp = places.residual_on(view.place(move.place))
        if not (fp and move_under_fire(view)):
            return None
        text = f"{move.place} residual FP {fp}, which attacks first"
        hexes = Hexes(target=Pick(move.place))
        return Job(text=text, side=1 - move.side, chart=chart, hexes=hexes, is_due=True)

    routing = [piece for piece in view.stack(move.place) if piece.id in move.units]
    if not any(map(is_broken, routing)):
        return None
    text = f"{move.place} Interdiction, if it is in the open in an enemy's normal range"
    hexes = Hexes(own=(Pick(move.place, move.units, move.side),))
    return Job(text=text, side=move.side, chart=chart, hexes=hexes, is_due=True)


# The Rally Phase


def _wind_change(view: MatchView) -> Iterator[Job]:
    if is_the_winds_roll_due(view):
        yield Job(text="Wind change", side=view.attacker, chart=chart_id(view.game, "wind-change"))


def _for_weapons(view: MatchView) -> Iterator[Job]:
    for place, side, stack in _stacks(view):
        everyone = view.stack(place)
        able = [piece for piece in everyone if is_personnel(piece) and piece.state == State.GOOD]
        able = [piece for piece in able if MELEE not in piece.markers]  # A11.15
        for weapon in stack:
            if not is_weapon(weapon) or TRIED in weapon.markers:
                continue
            holder = holder_of(weapon, stack)
            name = f"{place} {label_of(view, weapon)}"
            hexes = Hexes(own=(Pick(place, (weapon.id,), side),))
            if holder is None and able:  # A4.44
                chart = chart_id(view.game, "recovery")
                yield Job(text=f"{name}: recover", side=able[0].side, chart=chart, hexes=hexes)
            elif Marker.MALFUNCTIONED not in weapon.markers:
                continue
            elif holder in able and Marker.CAPTURED not in weapon.markers:  # A9.72
                chart = chart_id(view.game, "repair")
                yield Job(text=f"{name}: repair", side=side, chart=chart, hexes=hexes)
            else:
                yield Job(text=f"{name}: no repair", side=side)


def _rallies(view: MatchView) -> list[Job]:
    """List each hex's broken units. Those that need the turn's one MMC Self-Rally come first."""
    attackers = [piece for piece in view.position.pieces.values() if piece.side == view.attacker]
    mmcs = [piece for piece in attackers if is_personnel(piece) and not is_leader(piece)]
    has_its_self_rally = not any(TRIED in piece.markers for piece in mmcs)  # A10.63

    chart = chart_id(view.game, "rally")
    first = []
    usual = []
    stranded = []
    for place, side, stack in _stacks(view):
        broken = [piece for piece in stack if is_broken(piece) and TRIED not in piece.markers]
        if not broken:
            continue
        name = f"{place} {stack_in_words(view, broken, in_full=False)}"
        hexes = Hexes(own=(Pick(place, side=side),))
        may_self_rally = side == view.attacker and has_its_self_rally
        if any(MELEE in piece.markers for piece in broken):  # A11.15
            stranded.append(Job(text=f"{name}: in Melee", side=side))
        elif _can_rally(view, broken, stack):
            usual.append(Job(text=f"{name}: rally", side=side, chart=chart, hexes=hexes))
        elif may_self_rally and any(piece.state == State.BROKEN for piece in broken):
            inputs = inputs_for(view.game, "rally", {"first_mmc": True})
            text = f"{name}: the one Self-Rally"
            first.append(Job(text=text, side=side, chart=chart, hexes=hexes, inputs=inputs))
        else:
            stranded.append(Job(text=f"{name}: no leader", side=side))
    return first + usual + stranded


def _can_rally(view: MatchView, broken: list[Piece], stack: list[Piece]) -> bool:
    if any(is_leader(piece) and piece.state == State.GOOD for piece in stack):
        return True
    units = [unit_of(view, piece) for piece in broken]
    return any(unit.profile.self_rally and unit.state is State.BROKEN for unit in units)


# The Rout Phase and the Close Combat Phase


def _routs(view: MatchView) -> Iterator[Job]:
    """List the broken units. Alike units share a job, which routs them one at a time."""
    for place, side, stack in _stacks(view):
        alike: dict[str, list[Piece]] = {}
        for piece in stack:
            if is_broken(piece) and ROUTED not in piece.markers:
                typed = typed_name(view, piece, view.stack(place))
                alike.setdefault(typed, []).append(piece)

        for typed, pieces in alike.items():
            name = f"{place} {stack_in_words(view, pieces, in_full=False)}"
            markers = pieces[0].markers
            if MELEE in markers:  # A11.16
                yield Job(text=f"{name}: in Melee", side=side)
                continue
            text = f"{name}: rout" if Marker.DM in markers else f"{name}: rout if it must"
            yield Job(text=text, side=side, line=f"{place} {typed} to ")


def _close_combats(view: MatchView) -> Iterator[Job]:
    for place in sorted(view.position.stacks, key=location_of):
        units = [piece for piece in view.stack(place) if not is_weapon(piece)]
        units += view.masked(place)
        if len({piece.side for piece in units}) < 2:
            continue
        if any(FOUGHT in piece.markers for piece in units):
            continue
        terrain = terrain_records(view).get(places.terrain_of(view, place))
        has_cover = terrain is None or terrain.fields["ambush"]
        is_melee = any(MELEE in piece.markers for piece in units)
        has_concealed = any(piece.secret for piece in units)
        may_be_ambush = not is_melee and bool(has_cover or has_concealed)  # A11.4

        text = f"{place}: {'Melee' if is_melee else 'close combat'}"
        chart = chart_id(view.game, "ambush" if may_be_ambush else "close-combat")
        hexes = Hexes((Pick(place),), Pick(place))
        able = [piece for piece in units if piece.side == view.attacker and not is_broken(piece)]
        side = view.attacker if able or may_be_ambush else 1 - view.attacker
        yield Job(text=text, side=side, chart=chart, hexes=hexes)
