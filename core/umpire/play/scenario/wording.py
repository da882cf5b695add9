"""The parts of a match's card in words, for the screen, the command line and the report."""

from fractions import Fraction

from umpire.model.card import Reinforcement, SpecialRule
from umpire.model.inputs import Kept
from umpire.model.position import Arrival
from umpire.play.match import Match
from umpire.text.wording import capitalized


def turns_of(match: Match) -> str:
    """Write the length as it is typed, as "5.5", or as nothing if it is not known."""
    turns = Fraction(match.card.player_turns, match.game.sequence().player_turns)
    return f"{float(turns):g}" if turns else ""


def length_of(match: Match) -> str:
    turns = turns_of(match)
    return turns and f"{turns} {'turn' if turns == '1' else 'turns'}"


def boards_of(match: Match) -> str:
    return " / ".join(" ".join(row) for row in match.card.boards)


def units_of(match: Match, stack: Reinforcement) -> str:
    return stack.units if match.viewer.sees(stack.secret) else "concealed units"


def stack_of(match: Match, stack: Reinforcement) -> str:
    words = f"{match.sides[stack.side]} {units_of(match, stack)}"
    return f"{words} ({stack.enters})" if stack.enters else words


def has_entered(match: Match, stack: Reinforcement) -> bool:
    return Arrival(number=stack.number).key in match.position.items


def when_it_applies(match: Match, rule: SpecialRule) -> str:
    side = "" if rule.side is None else match.sides[rule.side]
    phase = f"{side} {rule.phase}".strip()
    turn = f"turn {rule.turn}" if rule.turn else ""
    return capitalized(", ".join(filter(None, [turn, phase])))


def card_in_words(match: Match) -> list[tuple[str, str]]:
    """List all that the card has, each part with its heading."""
    card = match.card
    parts = [
        ("Date", card.date),
        ("Length", length_of(match)),
        ("Boards", boards_of(match)),
        ("Conditions", ", ".join(conditions_of(match))),
        ("Victory", card.victory),
        ("House rules", ", ".join(name for name, is_on in match.overlays.items() if is_on)),
    ]
    for stack in card.reinforcements:
        parts.append((f"Turn {stack.turn}", stack_of(match, stack)))
    for rule in card.rules:
        when = when_it_applies(match, rule)
        parts.append(("Special rule", f"{when}: {rule.text}" if when else rule.text))
    return [(heading, text) for heading, text in parts if text]


def conditions_of(match: Match) -> list[str]:
    """List those that are not the usual ones. The date has the month."""
    words = []
    for name, field in match.game.kept.items():
        if not field.on_card or (name == "month" and match.card.date):
            continue
        for side in (0,) if field.kept is Kept.MATCH else (0, 1):
            value = match.kept(name, side)
            owner = "" if field.kept is Kept.MATCH else f"{match.sides[side]} "
            if value != field.default:
                shown = "" if value is True else f" {field.show(value)}"
                words.append(f"{owner}{field.label}{shown}")
    return words
