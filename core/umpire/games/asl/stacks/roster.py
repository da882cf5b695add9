"""A stack as the screen lists it: how each unit stands, and whose roll is due."""

from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.stacks import checks
from umpire.games.asl.stacks.progress import Progress, Selection, UnitRoll
from umpire.games.asl.stacks.to_do import instruction, was_captured
from umpire.model.rosters import Roster, RosterRow, RowStatus

_UNSAID = (Marker.SPLIT, Marker.OWN_ARTILLERY, Marker.HIDDEN)
_ONLY_FOR_THE_BROKEN = (checks.Kind.RALLY, checks.Kind.INTERDICTION)
_ABBREVIATIONS = (Marker.DM, Marker.CX, Marker.TI)


def roster(progress: Progress, to_throw: str = "") -> Roster:
    """List the stack. `to_throw` is what the unit whose roll is due has to throw."""
    newcomers = progress.units[len(progress.before) :]
    units = [unit for unit in (*progress.before, *newcomers) if unit.is_personnel]
    # Random Selection's dice go in the order typed. Checks go leaders first.
    if not isinstance(progress.due, Selection):
        units.sort(key=checks.turn_of)
    rows = []
    for unit in units:
        words, status = _words_for(unit, progress, to_throw)
        rows.append(RosterRow(unit.label, words, status, progress.unit(unit.id).health))
    return Roster("The stack", tuple(rows))


def _words_for(unit: Unit, progress: Progress, to_throw: str) -> tuple[str, RowStatus]:
    due = progress.due
    if isinstance(due, Selection) and unit.id in due.among:
        return f"die {due.among.index(unit.id) + 1}", RowStatus.DUE
    if isinstance(due, UnitRoll) and due.began.id == unit.id:
        return f"{due.check.name}: {to_throw or 'next'}", RowStatus.DUE

    now = progress.unit(unit.id)
    conditions = _conditions_of(now)
    if unit not in progress.before:
        return f"new {conditions}".strip(), RowStatus.CHANGED
    if now.is_gone and was_captured(now, progress):
        return "captured", RowStatus.CHANGED
    if now.profile is not unit.profile and not now.is_gone:
        return f"→ {now.label} {conditions}".strip(), RowStatus.CHANGED
    if instruction(unit, now):
        nothing_amiss = "rallied" if unit.is_broken else "unharmed"
        return conditions or nothing_amiss, RowStatus.CHANGED

    owed = {**progress.round, **{roll.began.id: roll.check for roll in progress.urgent}}
    if unit.id in owed and (now.is_broken or owed[unit.id].kind not in _ONLY_FOR_THE_BROKEN):
        return f"{owed[unit.id].name} to come", RowStatus.IDLE
    return conditions or "unharmed", RowStatus.PLAIN


def _conditions_of(unit: Unit) -> str:
    words = [] if unit.state is State.GOOD else [unit.state.value]
    for marker in Marker:
        if marker in unit.markers and marker not in _UNSAID:
            words.append(marker.upper() if marker in _ABBREVIATIONS else marker.value)
    return ", ".join(words)
