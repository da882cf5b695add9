"""Handing the dice that a player gave to a procedure, one roll at a time.

The player gives all the dice in one row, and only the procedure knows where one roll ends and the
next begins. Given `3 4 5`, a procedure that asks for 2d6 takes the 3 and the 4. If it then asks
for a d6, that is the 5. If it answers at once, the 5 is left unused.
"""

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.throwing import score_of
from umpire.engine.typed_dice import (
    TooFewDiceError,
    Words,
    join_percentile,
    refuse_names,
    split_dice,
    take_faces,
    take_total,
)
from umpire.errors import InputError
from umpire.model.answers import Assessment, RollOutcome, Scores
from umpire.model.dice import ReadAs, Roll, Score, Total
from umpire.model.distributions import distribution, totals
from umpire.text.wording import listed

_MOST_ORDERED_DICE_IN_A_TOTAL = 2
"""A total stands for no more dice than this if they are read in order, as each throw is tried."""


class DiceProgress(Struct, frozen=True):
    """How far the reading of the dice has got."""

    unused: Words
    used: tuple[int | Total, ...] = ()
    scores: Scores = ()


def read_dice(assessment: Assessment, dice: object) -> tuple[RollOutcome, DiceProgress]:
    """Return the outcome of the dice and how they were used, or raise `InputError`."""
    first_roll = assessment.roll
    if first_roll is None:
        return _read_on(assessment, DiceProgress(unused=()))
    words = split_dice(dice)
    if not assessment.chart.rules.has_symbols:
        refuse_names(words, dice)
    # Where a chart has several rolls, two numbers are two rolls, and not the halves of a d100.
    if len(assessment.chart.rules.rolls) <= 1:
        words = join_percentile(words, first_roll)
    return _make_roll(assessment, first_roll, DiceProgress(unused=words))


def _read_on(assessment: Assessment, progress: DiceProgress) -> tuple[RollOutcome, DiceProgress]:
    """Show the procedure the scores so far, and make any further rolls that it asks for."""
    reading = assessment.procedure.read(progress.scores)
    if isinstance(reading, RollOutcome):
        return reading, progress
    return _make_roll(assessment, reading, progress)


def _make_roll(
    assessment: Assessment, roll: Roll, progress: DiceProgress
) -> tuple[RollOutcome, DiceProgress]:
    """Make one roll from the unused dice, and read on to the outcome."""
    total = take_total(progress.unused)
    if total is not None:
        return _make_roll_from_total(assessment, roll, total, progress)
    supply = _FaceSupply(assessment.chart.id, roll, progress)
    score = score_of(roll, supply.draw)
    after = DiceProgress(supply.unused, tuple(supply.used), (*progress.scores, score))
    return _read_on(assessment, after)


def _make_roll_from_total(
    assessment: Assessment, roll: Roll, total: Total, progress: DiceProgress
) -> tuple[RollOutcome, DiceProgress]:
    """Read on from a total, which will do if every way of throwing it has the same outcome.

    Where doubles matter, `=7` will do, but `=6` will not, since it might have been two threes.
    """
    readings = []
    for score in _scores_with_total(roll, total.value):
        after = DiceProgress(
            unused=progress.unused[1:],
            used=(*progress.used, total),
            scores=(*progress.scores, score),
        )
        readings.append(_read_on(assessment, after))
    first, *others = [outcome for outcome, _ in readings]
    if any(other != first for other in others):
        raise _faces_needed(total.value)
    return readings[0]


def _scores_with_total(roll: Roll, total: int) -> list[Score]:
    counts_several_symbols = roll.pool is not None and len(roll.pool.worth[0]) > 1
    if counts_several_symbols:
        raise InputError("These dice show several symbols, so they have no total. Type the faces.")
    possible = totals(roll)
    if total not in possible:
        verb = "score" if roll.read_as is ReadAs.COUNT else "total"
        raise InputError(f"{roll} cannot {verb} {total}: give {min(possible)} to {max(possible)}.")
    if roll.read_as is ReadAs.ORDER and roll.dice > _MOST_ORDERED_DICE_IN_A_TOTAL:
        raise _faces_needed(total)
    return [score for score, _ in distribution(roll).scores if roll.total(score) == total]


def _faces_needed(total: int) -> InputError:
    return InputError(f"A single die matters in a total of {total}. Type the faces.")


class _FaceSupply:
    """Hands out the faces of one roll from the unused dice, and checks each."""

    def __init__(self, chart_id: str, roll: Roll, progress: DiceProgress) -> None:
        self._chart_id = chart_id
        self._roll = roll
        self.unused = progress.unused
        self.used = list(progress.used)
        self._scores = progress.scores

    def draw(self, count: int, purpose: str) -> list[int]:
        faces, self.unused = take_faces(self.unused, self._roll, count)
        for face in faces:
            if face not in self._roll.faces:
                raise _no_such_face(self._roll, face)
        self.used.extend(faces)
        if len(faces) < count:
            raise self._too_few(count, len(faces), purpose)
        return faces

    def _too_few(self, count: int, given: int, purpose: str) -> TooFewDiceError:
        missing = count - given
        if given == 0:
            wanted = purpose
        elif missing == 1:
            wanted = "the next die"
        else:
            wanted = f"{missing} more dice"
        dice = replace(self._roll, dice=count)
        needed = len(self.used) + missing
        noun = "die" if needed == 1 else "dice"
        message = (
            f"Too few dice for {purpose} ({dice}): "
            f"{self._chart_id} needs {needed} {noun} here, and got {len(self.used)}."
        )
        return TooFewDiceError(message, wanted, dice, self._scores)


def _no_such_face(roll: Roll, face: int) -> InputError:
    sides = sorted(set(roll.faces))
    has_no_gaps = sides[-1] - sides[0] + 1 == len(sides)
    allowed = f"{sides[0]} to {sides[-1]}" if has_no_gaps else listed(map(str, sides))
    message = f"A die shows {allowed}, not {face}."
    if roll.dice > 1 and face != 0:
        message += f" For a total, type ={face}."
    return InputError(message)
