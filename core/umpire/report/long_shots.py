"""Finding the rolls of a match whose results were the least likely."""

from collections.abc import Sequence
from fractions import Fraction

from umpire.engine.assess import assess_for_odds
from umpire.engine.odds import odds
from umpire.engine.resolve import resolve
from umpire.errors import UmpireError
from umpire.journal.records import Origin, RollRecord
from umpire.journal.rows import FullEntry
from umpire.model.game import Game

MOST_LISTED = 5
LIKELIEST_LISTED = Fraction(1, 6)


def long_shots(game: Game, entries: Sequence[FullEntry]) -> list[tuple[FullEntry, Fraction]]:
    """List the rarest results, each with the chance that it had before the dice."""
    shots = []
    for entry in entries:
        if entry.record and entry.origin in (Origin.TYPED, Origin.ROLLED):
            chance = _chance_of(game, entry.record)
            if chance and chance <= LIKELIEST_LISTED:
                shots.append((entry, chance))
    return sorted(shots, key=lambda shot: shot[1])[:MOST_LISTED]


def _chance_of(game: Game, record: RollRecord) -> Fraction | None:
    """Return None if the game's files have changed, so that the dice no longer give that result."""
    try:
        assessment = assess_for_odds(game, record.chart, record.inputs, record.rulings)
        if resolve(assessment, record.dice).outcome != record.outcome:
            return None
        return odds(assessment).get(record.outcome)
    except UmpireError:
        return None
