"""What a match's card has to say in the phase that is being played."""

from umpire.model.card import Reinforcement, SpecialRule
from umpire.play.boards import has_a_board
from umpire.play.match import Match
from umpire.play.scenario.wording import has_entered, stack_of, units_of


def notices_of(match: Match) -> list[str]:
    if is_over(match):
        return ["The scenario is over: its last turn has ended."]
    notices = _the_end(match)
    if due := [stack for stack in stacks_due(match) if _is_worth_a_notice(match, stack)]:
        notices.append(_reinforcements(match, due))
    notices += [f"Special rule: {rule.text}" for rule in match.card.rules if _applies(match, rule)]
    return notices


def is_over(match: Match) -> bool:
    return 0 < match.card.player_turns <= _player_turns_played(match)


def stacks_due(match: Match) -> list[Reinforcement]:
    """List the reinforcements that could come on now, in the order of the card."""
    has_halves = match.game.sequence().player_turns > 1
    due = []
    for stack in match.card.reinforcements:
        is_its_turn = stack.side == match.attacker or not has_halves
        if stack.turn <= match.time.turn and is_its_turn and not has_entered(match, stack):
            due.append(stack)
    return due


def _player_turns_played(match: Match) -> int:
    return (match.time.turn - 1) * match.game.sequence().player_turns + match.time.player_turn


def _the_end(match: Match) -> list[str]:
    """Speak up as each side begins its last turn, and in the very last phase."""
    sequence = match.game.sequence()
    left = match.card.player_turns - _player_turns_played(match)
    if left == 1 and match.time.phase == len(sequence.phases) - 1:
        return ["The scenario ends with this phase."]
    if 0 < left <= sequence.player_turns and match.time.phase == 0:
        whose = f"{match.sides[match.attacker]} side's " if sequence.player_turns > 1 else ""
        return [f"This is the {whose}last turn."]
    return []


def _is_worth_a_notice(match: Match, stack: Reinforcement) -> bool:
    """Say whether to mention a stack that is due."""
    # Players who keep no position never tell Umpire of an entry, so it speaks for one turn only.
    return stack.turn == match.time.turn or match.position.is_kept


def _reinforcements(match: Match, due: list[Reinforcement]) -> str:
    if not has_a_board(match.game):
        return f"Reinforcements: {'; '.join(stack_of(match, stack) for stack in due)}."
    first, *others = due
    notice = f"Due: {stack_of(match, first)}."
    if not match.is_left_to_another_seat(first.side):
        notice += " Type :enter and its hex."
    if others:
        later = [f"stack {each.number}, {units_of(match, each)}" for each in others]
        notice += f" Then comes {'; '.join(later)}."
    return notice


def _applies(match: Match, rule: SpecialRule) -> bool:
    has_a_time = bool(rule.phase or rule.turn)
    is_its_phase = rule.phase == match.phase.title if rule.phase else match.time.phase == 0
    is_its_turn = rule.turn in (None, match.time.turn) and rule.side in (None, match.attacker)
    return has_a_time and is_its_phase and is_its_turn
