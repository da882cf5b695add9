"""Resolving: an assessment and dice give an outcome, events and the rolls that follow. Pure."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from umpire.errors import InputError, TooFewDiceError
from umpire.model.answers import Assessment, FollowUp, Reading, Result, Step, Throw
from umpire.model.dice import Faces, Roll, every_throw, every_total
from umpire.typed.dice import read_dice

if TYPE_CHECKING:
    from random import Random


def resolve(assessment: Assessment, dice: object = ()) -> Result:
    """`dice` is the faces in order, as a list or as typed. Those not needed are ignored."""
    if assessment.roll is None:
        throw, reading = Throw(), assessment.read(())
        assert isinstance(reading, Reading)
    else:
        throw = read_dice(dice, assessment.roll)
        throw, reading = _read_throw(assessment, assessment.roll, throw)
    legend = assessment.chart.outcomes.get(reading.outcome)
    events = assessment.game.events
    reminders = [Step(e, "event", events[e].text, events[e].source) for e in reading.events]
    return Result(
        assessment,
        throw,
        reading.outcome,
        assessment.refusal or (legend.text if legend else assessment.summary),
        {**assessment.values, **reading.values},
        reading.events,
        (*assessment.trace, *reading.notes, *reminders),
        tuple(_follow_ups(assessment, reading)),
        reading,
    )


def roll_dice(assessment: Assessment, source: "Random | None" = None) -> Faces:
    """As many dice as the chart turns out to need, from the system's random source."""
    from random import SystemRandom  # most scripts bring their own dice

    source = source or SystemRandom()
    faces: Faces = ()
    wanted: Reading | Roll | None = assessment.roll
    while isinstance(wanted, Roll):
        faces += tuple(source.choice(wanted.faces) for _ in range(wanted.dice))
        wanted = assessment.read(faces)
    return faces


def _read_throw(assessment: Assessment, roll: Roll, throw: Throw) -> tuple[Throw, Reading]:
    if throw.total is None:
        used, reading = _read_faces(assessment, roll, throw.faces)
        return Throw(used), reading
    # A total will do if the resolver gives one answer for every way of throwing it.
    totals = [roll.total(faces) for faces, _ in every_total(roll)]
    if throw.total not in totals:
        raise InputError(f"{roll} cannot total {throw.total}: give {totals[0]} to {totals[-1]}.")
    refusal = InputError(f"A single die matters in a total of {throw.total}. Type the faces.")
    if assessment.faces_matter and roll.dice > 2:
        raise refusal
    ways = every_throw(roll) if assessment.faces_matter else every_total(roll)
    (used, reading), *others = (
        _read_faces(assessment, roll, faces + throw.faces)
        for faces, _ in ways
        if roll.total(faces) == throw.total
    )
    if any(other != reading for _, other in others):
        raise refusal
    return Throw(used[roll.dice :], throw.total), reading


def _read_faces(assessment: Assessment, roll: Roll, faces: Faces) -> tuple[Faces, Reading]:
    count = 0
    wanted: Reading | Roll = roll
    while isinstance(wanted, Roll):
        given = faces[count : count + wanted.dice]
        for face in given:
            if face not in wanted.faces:
                allowed = f"{wanted.low} to {wanted.high}"
                hint = f" For a total, type ={face}." if wanted.dice > 1 and face else ""
                raise InputError(f"A die shows {allowed}, not {face}.{hint}")
        count += wanted.dice
        if len(given) < wanted.dice:
            needs = f"{count} {'die' if count == 1 else 'dice'}"
            raise TooFewDiceError(
                f"Too few dice for {wanted.name} ({wanted}): "
                f"{assessment.chart.id} needs {needs} here, and got {len(faces)}.",
                "the next die" if given else wanted.name,
            )
        wanted = assessment.read(faces[:count])
    return faces[:count], wanted


def _follow_ups(assessment: Assessment, reading: Reading) -> Iterator[FollowUp]:
    if assessment.refusal:
        return
    facts, happened = assessment.facts, {reading.outcome, *reading.events}
    if assessment.follow:
        yield from assessment.follow(reading)
    for rule in assessment.chart.follow_ups:
        if happened.isdisjoint(rule.after) or not rule.when.holds(facts):
            continue
        carried = {to: facts[name] for to, name in rule.carry.items() if facts[name] is not None}
        inputs = {**rule.inputs, **carried}
        count = facts[rule.repeat] if rule.repeat else 1
        for number in range(1, count + 1):
            reason = rule.reason if count == 1 else f"{rule.reason}, {number} of {count}"
            yield FollowUp(rule.chart, inputs, reason, rule.by_enemy, rule.same_dice)
