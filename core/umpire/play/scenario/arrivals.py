"""Bringing a card's reinforcements on to the board."""

from umpire.errors import InputError
from umpire.model.card import Reinforcement
from umpire.model.position import Arrival
from umpire.play.boards import board_in
from umpire.play.jobs import open_job
from umpire.play.match import Match
from umpire.play.scenario.notices import stacks_due
from umpire.play.scenario.reading import words_of
from umpire.play.scenario.wording import has_entered, units_of
from umpire.play.seat import Seat
from umpire.play.telling import tell
from umpire.text.wording import listed


def enter(seat: Seat, text: str) -> str:
    """Bring on the next stack that is due, or the one whose number comes before the hex."""
    match = seat.match
    board = board_in(match.game)
    way = words_of(text)
    number = way.pop(0) if way and way[0].isdecimal() else ""
    stack = _stack_numbered(match, number) if number else _next_due(match)
    if match.is_left_to_another_seat(stack.side) or not match.viewer.sees(stack.secret):
        raise InputError(
            f"Those are {match.sides[stack.side]} units, so the other seat enters them."
        )
    is_early = stack not in stacks_due(match)

    told = board.enter(match.view, words_of(stack.units), way, stack.side)
    tell(seat, told.view.with_items(Arrival(number=stack.number)), told.words, told.named)
    if told.opens:
        open_job(seat, told.opens)
    if is_early:
        return f"{told.words} They are not due now. Undo takes it back."
    return told.words


def _next_due(match: Match) -> Reinforcement:
    due = stacks_due(match)
    if not due:
        raise InputError(f"No {match.sides[match.attacker]} reinforcements are due.")
    return due[0]


def _stack_numbered(match: Match, number: str) -> Reinforcement:
    waiting = [each for each in match.card.reinforcements if not has_entered(match, each)]
    for stack in waiting:
        if str(stack.number) == number:
            return stack
    still_to_come = listed((f"{each.number} ({units_of(match, each)})" for each in waiting), "and")
    raise InputError(f"No stack of that number is waiting. Still to come: {still_to_come}.")
