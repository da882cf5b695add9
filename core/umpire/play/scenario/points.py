"""Counting a match's losses and Victory Points, from the entries of its log that stand."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.journal.records import Origin
from umpire.journal.rows import FullEntry
from umpire.model.board import Casualty
from umpire.model.card import Award
from umpire.model.domains import Numbers
from umpire.model.position import Fate
from umpire.play import log
from umpire.play.boards import board_in, has_a_board
from umpire.play.match import Match
from umpire.play.scenario import reading
from umpire.play.scenario.card import latest_card, refuse_if_full
from umpire.play.scenario.notices import is_over
from umpire.play.seat import Seat
from umpire.play.turns import other_side

WHAT_IS_COUNTED = (
    "Umpire counts the infantry that a roll names, and all that it knows by hex. "
    "Add anything else, such as a captured gun, with :vp."
)
_AWARD = Numbers(-999, 999)


class Loss(Struct, frozen=True):
    turn: int
    casualty: Casualty

    @property
    def words(self) -> str:
        casualty = self.casualty
        fate = f", {casualty.fate}" if casualty.fate else ""
        return f"{casualty.label} ({casualty.points}{fate})"


class Points(Struct, frozen=True):
    """What one side has scored."""

    casualty: int
    exit: int
    awarded: int

    @property
    def total(self) -> int:
        return self.casualty + self.exit + self.awarded


class Tally(Struct, frozen=True):
    losses: list[Loss]
    """These include the units that have exited."""
    points: tuple[Points, Points]


def tally_of(match: Match) -> Tally:
    losses = []
    if has_a_board(match.game):
        for entry in match.entries.with_their_secrets():
            losses += [Loss(entry.turn, casualty) for casualty in _casualties_of(match, entry)]
    return Tally(losses, (_points_of(match, losses, 0), _points_of(match, losses, 1)))


def _casualties_of(match: Match, entry: FullEntry) -> Iterator[Casualty]:
    if entry.withdrawn:
        return
    board = board_in(match.game)
    if entry.edits:
        is_told = entry.origin is Origin.TOLD
        yield from board.casualties_of_edits(match.view, entry.edits, is_told=is_told)
    elif entry.record and entry.record.moment and entry.side is not None:
        for change in entry.record.changes:
            side = other_side(entry.side) if change.is_enemys else entry.side
            if change.effects:
                yield from board.casualties_of_counters(
                    match.view, change.was, change.now, side, change.effects
                )


def _points_of(match: Match, losses: list[Loss], side: int) -> Points:
    casualty_points = 0
    exit_points = 0
    for casualty in (loss.casualty for loss in losses):
        if casualty.fate is Fate.EXITED:
            exit_points += casualty.points if casualty.side == side else 0
        elif casualty.side != side:
            is_doubled = casualty.fate is Fate.CAPTURED and is_over(match)  # A26.222
            casualty_points += 2 * casualty.points if is_doubled else casualty.points
    awarded = sum(award.points for award in match.card.awards if award.side == side)
    return Points(casualty_points, exit_points, awarded)


def score_in_words(match: Match, tally: Tally) -> list[str]:
    """Give a sentence for each side."""
    sentences = []
    for side, points in enumerate(tally.points):
        parts = []
        if has_a_board(match.game):
            parts = [f"{points.casualty} Casualty VP", f"{points.exit} Exit VP"]
        if points.awarded or not parts:
            parts.append(f"{points.awarded} VP added by the players")
        sentences.append(f"{match.sides[side]}: {', '.join(parts)}.")
    return sentences


def award(seat: Seat, text: str) -> str:
    """Add points from words such as `german 3 the mill`. With no words, only give the score."""
    match = seat.match
    if words := text.split(maxsplit=2):
        if len(words) == 1:
            raise InputError(f"Give the side and its points, as vp {match.sides[0].lower()} 3.")
        points = _AWARD.read("The points", words[1], prefix=False)
        assert isinstance(points, int)
        card = latest_card(seat)
        refuse_if_full(card.awards, "awards")
        new = Award(
            turn=match.time.turn,
            side=reading.read_side(match.view, words[0]),
            points=points,
            reason=reading.read_text(" ".join(words[2:])),
        )
        match.set_card(replace(card, awards=(*card.awards, new)))
        log.add_note(match, award_in_words(match, new))
    return " ".join(score_in_words(match, tally_of(match)))


def award_in_words(match: Match, award: Award) -> str:
    words = f"{match.sides[award.side]} {award.points:+} VP"
    return f"{words}: {award.reason}" if award.reason else words
