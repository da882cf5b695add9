"""A roll that waits, for units that have changed since it was called for.

A second attack, or a player's correction, may come between a result and its checks.
"""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import army_for, counter_of, is_personnel
from umpire.games.asl.counters.counter import FOR_ONE_ATTACK, Counter, Marker, State, written
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.stacks import stored
from umpire.games.asl.stacks.follow_on import inputs_for
from umpire.games.asl.stacks.progress import Progress, UnitRoll
from umpire.model.match_view import MatchView

Inputs = Mapping[str, Any]


def up_to_date(view: MatchView, names: ChartNames, inputs: Inputs) -> Inputs | None:
    """Return a roll's inputs for its units as they now are, or None if it no longer suits them."""
    if names.value_in(inputs, "stack"):
        return _for_a_stack(view, names, inputs)
    if names.enemy_counters == "targets" and names.value_in(inputs, "targets"):
        return _for_targets(view, names, inputs)
    return inputs


def _for_targets(view: MatchView, names: ChartNames, inputs: Inputs) -> Inputs | None:
    was = army_for(view, 0).counters(str(names.value_in(inputs, "targets")))
    now = [_as_it_stands(view, counter) for counter in was]
    if now == list(was):
        return inputs
    if any(counter.state is State.ELIMINATED for counter in now):
        return None
    return {**inputs, names.name_for("targets"): written(now)}


def _for_a_stack(view: MatchView, names: ChartNames, inputs: Inputs) -> Inputs | None:
    was = stored.from_text(view.game, str(names.value_in(inputs, "stack")))
    if was is None or was.in_melee:  # Close combat is simultaneous (A11.12).
        return inputs
    changed = _changed_units(view, was)
    if not changed:
        return inputs

    now = replace(
        was,
        before=tuple(changed.get(unit.id, unit) for unit in was.before),
        units=tuple(changed.get(unit.id, unit) for unit in was.units),
    )
    now = now.checking(now.round)
    if not (isinstance(was.due, UnitRoll) and isinstance(now.due, UnitRoll)):
        return None
    is_the_same_roll = now.due.check.kind is was.due.check.kind and not now.effects
    if not is_the_same_roll or now.roller_of(now.due).is_gone:
        return None
    outdated = names.addressed(inputs_for(was, was.due))
    kept = {name: value for name, value in inputs.items() if name not in outdated}
    return kept | names.addressed({**inputs_for(now, now.due), "stack": stored.to_text(now)})


def _changed_units(view: MatchView, progress: Progress) -> dict[int, Unit]:
    changed = {}
    for unit in progress.personnel:
        counter = _as_it_stands(view, unit.counter)
        if counter != unit.counter:
            changed[unit.id] = progress.side.army.unit(counter, unit.id)
    return changed


def _as_it_stands(view: MatchView, counter: Counter) -> Counter:
    """Return the same counter, unless its unit is now another counter or in another state."""
    piece = view.position.pieces.get(counter.id or 0)
    if piece is None or not is_personnel(piece):
        return counter
    now = counter_of(view, piece)
    if _what_counts(now) == _what_counts(counter):
        return counter
    markers = now.markers | (counter.markers & FOR_ONE_ATTACK)
    return replace(now, nation=now.nation or counter.nation, markers=markers)


def _what_counts(counter: Counter) -> tuple[str, State, bool]:
    return counter.name, counter.state, Marker.WOUNDED in counter.markers
