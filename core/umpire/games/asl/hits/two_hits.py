"""Multiple Hits: two rolls for effect, of which the firer keeps the better (C3.8)."""

from functools import cache

from msgspec.structs import replace

from umpire.engine.assess import assess_again
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.dice_events import COLOURED_FIRST
from umpire.model.answers import Procedure, RollOutcome, Scores
from umpire.model.dice import ReadAs, Roll
from umpire.text.wording import sentences

SECOND = replace(COLOURED_FIRST, name="the second hit")


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    hits = _TwoHits(sheet, procedure)
    return replace(procedure, roll=COLOURED_FIRST, read=hits.read, branches=None, rolls_needed={})


class _TwoHits:
    def __init__(self, sheet: Worksheet, first_hit: Procedure) -> None:
        self._sheet = sheet
        self._first_hit = first_hit
        # The odds read 1,296 pairs of rolls, but there are only 36 of each.
        self._hit_on = cache(self._work_out_hit_on)
        self._read_hit = cache(self._work_out_reading)

    def read(self, scores: Scores) -> RollOutcome | Roll:
        first, later_scores = self._take_one_hit("", scores)
        if isinstance(first, Roll):
            return first
        # The first roll for effect says where the second hit lands.
        coloured, white = scores[0]
        place = "turret" if coloured < white else "hull"
        if place == "hull" and self._sheet.autofill.get("hull_down"):
            return replace(first, remark="The second hit strikes the hidden hull")
        if not later_scores:
            return SECOND
        second, _ = self._take_one_hit(place, later_scores)
        if isinstance(second, Roll):
            return second
        return self._better_of(first, second)

    def _take_one_hit(self, place: str, scores: Scores) -> tuple[RollOutcome | Roll, Scores]:
        """Read one hit from the first scores, as many as it needs, and return the rest too."""
        used = 1
        reading = self._read_hit(place, scores[:used])
        while isinstance(reading, Roll) and used < len(scores):
            used += 1
            reading = self._read_hit(place, scores[:used])
        return reading, scores[used:]

    def _work_out_reading(self, place: str, scores: Scores) -> RollOutcome | Roll:
        hit = self._hit_on(place)
        if hit.roll and hit.roll.read_as is not ReadAs.ORDER:
            scores = ((sum(scores[0]),), *scores[1:])
        return hit.read(scores)

    def _work_out_hit_on(self, place: str) -> Procedure:
        """Return the procedure for a hit on the hull or the turret; with no place, the first's."""
        autofill = self._sheet.autofill
        if not place or not autofill.has("turret"):
            return self._first_hit
        changes = {"twice": False, "turret": place == "turret"}
        if place == "turret" and autofill["turret_armor"] is not None:
            changes["armor"] = autofill["turret_armor"]
        return assess_again(self._sheet, changes, names_rulings=True).procedure

    def _better_of(self, first: RollOutcome, second: RollOutcome) -> RollOutcome:
        legend = self._sheet.chart.outcomes
        best_first = list(legend)
        kept, other = sorted((first, second), key=lambda hit: best_first.index(hit.code))
        if "sniper" in other.events and "sniper" not in kept.events:
            kept = replace(kept, events=(*kept.events, "sniper"))
        if other.code != kept.code:
            words = f"The other hit, if preferred: {legend[other.code].short}"
            kept = replace(kept, remark=sentences(kept.remark, words))
        return kept
