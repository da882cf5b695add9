"""What units are worth in Victory Points, and which changes to them are losses (A26.2)."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from msgspec.structs import replace

from umpire.games.asl.board.lifetimes import Status
from umpire.games.asl.board.machines import is_a_light_mortar, is_a_wreck, machine_of
from umpire.games.asl.board.pieces import army_for, is_broken, is_personnel, unit_of
from umpire.games.asl.counters.counter import State
from umpire.games.asl.counters.units import Size, Unit
from umpire.model.board import Casualty
from umpire.model.match_view import MatchView
from umpire.model.position import Edit, Fate, Piece

_BY_SIZE = {Size.SQUAD: 2, Size.CREW: 2, Size.HALF: 1}  # A26.211
_CREW = _BY_SIZE[Size.CREW]
_GUN = 2  # A26.212
_ARMOUR_FOR_A_POINT = 5


def points_of_unit(unit: Unit) -> int:
    """A leader is worth 1, and 1 more for each point of his modifier, wounded or not."""
    if unit.is_leader:
        return 1 + max(-unit.profile.leadership, 0)
    return _BY_SIZE.get(unit.profile.size, 0)


def points_of_machine(piece: Piece) -> int:
    """A vehicle is worth 1, with more for a main weapon that works, for armour and for a crew."""
    machine = machine_of(piece)
    if not machine.is_vehicle:
        return 0 if is_a_light_mortar(piece) or machine.light else _GUN
    points = 1
    if _is_armed(piece) and "malf" not in machine.traits:
        points += 1
    if machine.front and machine.side:
        factors = (machine.front.hull, machine.front.turret, machine.side.hull, machine.side.turret)
        points += max(ceil(max(factors) / _ARMOUR_FOR_A_POINT), 1)
    return points + _CREW if _has_its_crew(piece) else points


def _is_armed(piece: Piece) -> bool:
    machine = machine_of(piece)
    return machine.has_gun or bool(machine.mgs)


def _has_its_crew(piece: Piece) -> bool:
    """An unarmed vehicle has only a driver, who is worth nothing (D5.1)."""
    return _is_armed(piece) and Status.ABANDONED not in piece.markers


def casualties_of_edits(view: MatchView, edits: Sequence[Edit], *, is_told: bool) -> list[Casualty]:
    changes = [(edit.before, edit.after) for edit in edits if isinstance(edit.after, Piece)]
    born = [after for before, after in changes if before is None and isinstance(after, Piece)]
    new_units = [unit_of(view, piece) for piece in born if is_personnel(piece)]
    casualties = []
    for before, after in changes:
        if not (isinstance(before, Piece) and isinstance(after, Piece)):
            continue
        if _is_no_loss(before, after, is_told=is_told):
            continue
        if before.is_machine:
            casualties += _of_a_machine(before, after)
        elif is_personnel(before):
            casualties += _of_infantry(view, before, after, new_units, is_told=is_told)
    return [casualty for casualty in casualties if casualty.points]


def _is_no_loss(before: Piece, after: Piece, *, is_told: bool) -> bool:
    """A unit that is harmed is revealed, so what is told of one in secret is a correction."""
    is_told_in_secret = is_told and after.secret is not None and after.fate is None
    leaves_under_recall = after.is_gone and Status.RECALLED in before.markers  # A26.221, A26.23
    is_mistaken = Fate.MISTAKEN in (before.fate, after.fate)
    return is_mistaken or leaves_under_recall or is_told_in_secret


def _of_infantry(
    view: MatchView, before: Piece, after: Piece, new_units: list[Unit], *, is_told: bool
) -> list[Casualty]:
    was = unit_of(view, before)
    now = unit_of(view, after)
    casualties = _of_a_unit(was, now, before.side, _fate_that_counts(before, after), new_units)
    is_whole_again = was.profile.size is Size.HALF and now.is_squad
    if is_whole_again and not is_told:  # A roll has taken its loss back (A18.12).
        label = f"half of a {now.label} back"
        casualties.append(Casualty(side=before.side, label=label, points=-1, fate=before.fate))
    return casualties


def _fate_that_counts(before: Piece, after: Piece) -> Fate | None:
    if before.is_gone:  # If it comes back, that cancels the way in which it went.
        return before.fate
    if after.fate is Fate.EXITED and is_broken(before):
        return None  # It scores no Exit VP, and so counts as eliminated (A26.221).
    return after.fate


def _of_a_machine(before: Piece, after: Piece) -> list[Casualty]:
    label = machine_of(before).label
    was_lost = before.is_gone or is_a_wreck(before)
    is_lost = after.is_gone or is_a_wreck(after)
    if is_lost and not was_lost:
        points = points_of_machine(before)
        return [Casualty(side=before.side, label=label, points=points, fate=after.fate)]
    if was_lost and not is_lost:
        return [Casualty(side=before.side, label=f"{label} back", points=-points_of_machine(after))]
    if was_lost and _has_its_crew(before) and not _has_its_crew(after):
        return [Casualty(side=before.side, label=f"the {label}'s crew survives", points=-_CREW)]
    return []


def _of_a_unit(
    was: Unit, now: Unit, side: int, fate: Fate | None, new_units: list[Unit]
) -> list[Casualty]:
    """`new_units` came into being at the same time. A squad that splits in two has lost nothing."""
    if now.is_gone and not was.is_gone:
        return [Casualty(side=side, label=was.label, points=points_of_unit(was), fate=fate)]
    if was.is_gone and not now.is_gone:  # A18.12, A20.221
        points = -points_of_unit(now)
        return [Casualty(side=side, label=f"{now.label} back", points=points, fate=fate)]
    if not (was.is_squad and now.profile.size is Size.HALF):
        return []
    if _tick_off(new_units, size=Size.HALF):
        return []
    return [Casualty(side=side, label=f"half of a {was.label}", points=1, fate=fate)]


def casualties_of_counters(
    view: MatchView, was: str, now: str, side: int, effects: Sequence[Mapping[str, Any]]
) -> list[Casualty]:
    """Compare a stack before a roll with the same after it. A unit that has gone is left out."""
    army = army_for(view, side)
    before = [army.unit(counter, 0) for counter in army.counters(was)]
    after = [army.unit(counter, 0) for counter in army.counters(now)] if now else []
    kinds = {effect["effect"] for effect in effects}
    fate = Fate.CAPTURED if "Captured" in kinds else None
    missing = []
    for old in before:
        if not _tick_off(after, label=old.label):
            missing.append(old)
    casualties = []
    for old in missing:
        if _tick_off(after, size=old.profile.size):  # It has only been replaced.
            continue
        new = _tick_off(after, size=Size.HALF) if old.is_squad else None
        casualties += _of_a_unit(
            old, new or replace(old, state=State.ELIMINATED), side, fate, after
        )
    if "Restored" in kinds:
        for unit in after:
            casualties += _of_a_unit(replace(unit, state=State.ELIMINATED), unit, side, None, [])
    return [casualty for casualty in casualties if casualty.points]


def _tick_off(units: list[Unit], *, label: str = "", size: Size | None = None) -> Unit | None:
    """Account for one unit of this label or this size: take it off the list, and return it."""
    for unit in units:
        if unit.label == label or unit.profile.size is size:
            units.remove(unit)
            return unit
    return None
