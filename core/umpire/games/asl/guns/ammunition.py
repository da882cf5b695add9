"""A gun's breakdown number for one shot, and what the working says of its ammunition."""

from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.dice_events import Weapon
from umpire.games.asl.guns.firing import Firing
from umpire.games.asl.low_ammo import Supply
from umpire.model.source import Mark, Source, checked
from umpire.model.steps import Step, StepKind


def weapon_of(firing: Firing, rof: int) -> Weapon:
    return _supply_of(firing).weapon(_lowered_by(firing), rof)


def notes(firing: Firing) -> list[Step]:
    """Say what a shortage or a circled B# does to this shot."""
    shot = firing.shot
    said = []
    if shot.is_short_of_ammunition and firing.is_support_weapon and shot.breakdown:
        said.append(("Ammunition Shortage: the B# or X# is 1 lower", checked("A19.131")))
    if shot.is_short_of_ammunition and shot.depletion is not None:
        said.append((f"Ammunition Shortage: depletion number {shot.depletion}", checked("A19.131")))
    if lowest := weapon_of(firing, rof=0).runs_low_on:
        is_plain = not _lowered_by(firing) and (shot.circled or shot.breakdown == USUAL_BREAKDOWN)
        source = Source(Mark.CHECKED if is_plain else Mark.RULING, "A19.131, D3.71")
        said.append((f"Low Ammo on an original {lowest} or more that is no malfunction", source))
    elif circled := _supply_of(firing).circled_number:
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


def _supply_of(firing: Firing) -> Supply:
    """Describe the gun's ammunition. A support weapon never has Low Ammo."""
    shot = firing.shot
    if firing.is_support_weapon or not shot.breakdown:
        return Supply(breakdown=shot.breakdown)
    return Supply(
        breakdown=shot.breakdown,
        is_circled=shot.circled,
        is_marked_low=shot.low_ammo,
        is_in_a_shortage=shot.is_short_of_ammunition,
    )
