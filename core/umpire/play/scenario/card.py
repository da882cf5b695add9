"""Changing a match's card, a line at a time. Each function returns what to tell the player."""

from collections.abc import Sized

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.model.card import Card, Reinforcement, SpecialRule
from umpire.play.scenario import reading, wording
from umpire.play.seat import Seat
from umpire.text.wording import first_word_and_rest


def latest_card(seat: Seat) -> Card:
    """Read the card again, so that a change to it keeps what another seat has just added."""
    seat.match.refresh()
    return seat.match.card


def set_title(seat: Seat, text: str) -> str:
    seat.match.set_card(replace(latest_card(seat), title=reading.read_text(text)))
    return ""


def set_victory(seat: Seat, text: str) -> str:
    seat.match.set_card(replace(latest_card(seat), victory=reading.read_text(text)))
    return ""


def set_length(seat: Seat, text: str) -> str:
    player_turns = reading.read_length(seat.game, text)
    seat.match.set_card(replace(latest_card(seat), player_turns=player_turns))
    return f"The scenario lasts {wording.length_of(seat.match)}."


def set_date(seat: Seat, text: str) -> str:
    date = reading.read_date(seat.game, text)
    for name, value in date.facts.items():
        seat.match.keep(name, 0, value)
    seat.match.set_card(replace(latest_card(seat), date=date.text))
    return f"The date is {date.text}."


def set_boards(seat: Seat, text: str) -> str:
    layout = reading.read_layout(seat.match.view, text.split("/"))
    if not layout:
        raise InputError("List the boards from left to right, with / between rows, as 4 2r / 3 1.")
    seat.match.set_card(replace(latest_card(seat), boards=layout))
    return f"Boards: {wording.boards_of(seat.match)}."


def add_reinforcement(seat: Seat, text: str) -> str:
    """Add a stack from words such as `2 russian 3x447 8-0; on the east edge`."""
    stack, _, enters = text.partition(";")
    words = stack.split(maxsplit=2)
    if len(words) < 3:
        side = seat.match.sides[1].lower()
        raise InputError(f"Give the turn, the side and the units, as 2 {side} and then the stack.")
    card = latest_card(seat)
    view = seat.match.view
    refuse_if_full(card.reinforcements, "reinforcements")
    taken = [each.number for each in card.reinforcements]
    new = Reinforcement(
        number=1 + max(taken, default=0),
        turn=reading.read_turn(words[0]),
        side=reading.read_side(view, words[1]),
        enters=reading.read_text(enters),
    )
    new = reading.with_units(view, new, words[2])
    seat.match.set_card(replace(card, reinforcements=(*card.reinforcements, new)))
    return f"Due on turn {new.turn}: {wording.stack_of(seat.match, new)}."


def add_rule(seat: Seat, text: str) -> str:
    """Add a special rule. If it starts with the name of a phase, it comes up in that phase."""
    first, rest = first_word_and_rest(text)
    phase = reading.phase_called(seat.game, first.rstrip(":,"))
    words = reading.read_text(rest if phase else text)
    if not words:
        raise InputError("Type the phase in which it matters, and then the rule.")
    card = latest_card(seat)
    refuse_if_full(card.rules, "special rules")
    rule = SpecialRule(text=words, phase=phase.title if phase else "")
    if rule in card.rules:
        raise InputError("That rule is on the card already.")
    seat.match.set_card(replace(card, rules=(*card.rules, rule)))
    if phase:
        return f"The rule will come up in each {phase.title}."
    return "The rule is on the card. It names no phase first, so it will not come up in play."


def strike_out(seat: Seat, entry: Reinforcement | SpecialRule) -> None:
    card = latest_card(seat)
    if isinstance(entry, Reinforcement) and wording.has_entered(seat.match, entry):
        raise InputError("Those units have come on already, so they stay on the card.")
    if isinstance(entry, Reinforcement) and not seat.match.viewer.sees(entry.secret):
        raise InputError("Those units are concealed from this seat. Their own player strikes them.")
    reinforcements = tuple(each for each in card.reinforcements if each != entry)
    rules = tuple(each for each in card.rules if each != entry)
    seat.match.set_card(replace(card, reinforcements=reinforcements, rules=rules))


def refuse_if_full(entries: Sized, what: str) -> None:
    if len(entries) >= reading.MOST_ENTRIES:
        raise InputError(f"A card holds {reading.MOST_ENTRIES} {what} at most.")
