"""A gun's breakdown number for one shot, and the rolls that leave it with Low Ammo (D3.71)."""

from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.dice_events import Weapon
from umpire.games.asl.guns.firing import Firing
from umpire.model.source import Mark, Source, checked
from umpire.model.steps import Step, StepKind

LOW_AMMO = "low_ammo"
"""An outcome has this value if it leaves the gun with Low Ammo."""


def weapon_of(firing: Firing, rof: int) -> Weapon:
    shot = firing.shot
    lowered_by = _lowered_by(firing)
    circled = _circled_number(firing)
    if circled is None:
        return Weapon(shot.breakdown, lowered_by, rof)
    if _is_low_already(firing):  # The circled number is now an X#, and the B# one less.
        return Weapon(circled, lowered_by + 1, rof)
    return Weapon(USUAL_BREAKDOWN if shot.circled else shot.breakdown, lowered_by, rof)


def runs_low_on(firing: Firing) -> int | None:
    """Return the lowest original roll that gives the gun Low Ammo, if any can."""
    circled = _circled_number(firing)
    if circled is None or _is_low_already(firing):
        return None
    return circled - _lowered_by(firing)


def notes(firing: Firing) -> list[Step]:
    """Say what a shortage or a circled B# does to this shot."""
    shot = firing.shot
    said = []
    if shot.is_short_of_ammunition and firing.is_support_weapon and shot.breakdown:
        said.append(("Ammunition Shortage: the B# or X# is 1 lower", checked("A19.131")))
    if shot.is_short_of_ammunition and shot.depletion is not None:
        said.append((f"Ammunition Shortage: depletion number {shot.depletion}", checked("A19.131")))
    if lowest := runs_low_on(firing):
        is_plain = not _lowered_by(firing) and (shot.circled or shot.breakdown == USUAL_BREAKDOWN)
        source = Source(Mark.CHECKED if is_plain else Mark.RULING, "A19.131, D3.71")
        said.append((f"Low Ammo on an original {lowest} or more that is no malfunction", source))
    elif circled := _circled_number(firing):
        words = f"Low Ammo: its B# is {circled - 1}, and {circled} or more disables it"
        said.append((words, checked("D3.71")))
    return [Step("ammunition", StepKind.NOTE, words, source) for words, source in said]


def _lowered_by(firing: Firing) -> int:
    shot = firing.shot
    lowered_by = shot.frost  # E3.741
    for is_strained in (shot.captured, shot.non_qualified, shot.intensive):  # A21.11, C5.62
        if is_strained:
            lowered_by += 2
    if shot.inexperienced and firing.is_support_weapon:  # A19.32
        lowered_by += 1
    if shot.is_short_of_ammunition and firing.is_support_weapon:  # A19.131
        lowered_by += 1
    return lowered_by


def _circled_number(firing: Firing) -> int | None:
    """In a shortage every Gun has a circled B#, one under its own (A19.131)."""
    shot = firing.shot
    if firing.is_support_weapon or not shot.breakdown:
        return None
    if shot.circled:
        return shot.breakdown
    return shot.breakdown - 1 if shot.is_short_of_ammunition else None


def _is_low_already(firing: Firing) -> bool:
    shot = firing.shot
    return shot.low_ammo or (shot.circled and shot.is_short_of_ammunition)  # A19.131
