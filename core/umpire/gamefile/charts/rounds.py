"""A chart's `rounds`: it is rolled again and again, until one side is gone.

    rounds.losses = { attack = "defender", defense = "attacker" }

Each key is an input that counts one side's strength, and its formula is what that side loses in one
round. The engine's `rounds` module fights them.
"""

from collections.abc import Mapping
from math import prod

from umpire.gamefile import limits
from umpire.gamefile.charts.follow_ups import FollowUps
from umpire.gamefile.formulas.scope import Scope
from umpire.gamefile.reading.node import Node
from umpire.model.domains import InputKind
from umpire.model.formulas import Stage
from umpire.model.inputs import Input
from umpire.model.rules import Rounds, Rules

_SIDES = 2


def read_rounds(
    chart: Node, inputs: Mapping[str, Input], scope: Scope, follow_ups: FollowUps
) -> Rounds | None:
    if "rounds" not in chart:
        return None
    node = chart.child("rounds")
    if "chain" in chart:
        chart.problem("chain", "A chart in rounds has the odds of its end already. Remove this.")
    strengths = [name for name, field in inputs.items() if _can_count_down(field)]
    written = node.child("losses")
    if len(written.raw) != _SIDES:
        example = '{ attack = "defender", defense = "attacker" }'
        node.problem("losses", f"Give each side's strength and its loss in a round, as {example}.")

    losses = {}
    for key in written.raw:
        loss = scope.read_whole(written, key, Stage.OUTCOME)
        name = written.known(key, key, inputs)
        if name in strengths:
            losses[name] = follow_ups.hand_on(loss)
        elif name:
            written.problem(key, f"{name} must be a whole number that can be as low as 1.")
    rounds = Rounds(losses, first_only=tuple(node.several_of("first_only", inputs)))
    node.finish()
    return rounds


def check_size_of_rounds(chart: Node, rules: Rules, inputs: Mapping[str, Input]) -> None:
    """Report a battle that can stand in too many ways for its odds to be counted exactly."""
    if rules.rounds is None:
        return
    ranges = [inputs[name].numbers for name in rules.rounds.losses]
    standings = prod(int(numbers.high) for numbers in ranges if numbers)
    is_too_slow = standings * rules.throws > limits.DICE_COMBINATIONS
    is_too_long = standings * rules.odds_digits > limits.ODDS_DIGITS
    if is_too_slow or is_too_long or standings > limits.STANDINGS:
        names = " and ".join(rules.rounds.losses)
        chart.problem(
            "rounds", f"The battle is too large to count exactly. Lower the max of {names}."
        )


def _can_count_down(field: Input) -> bool:
    numbers = field.numbers
    if numbers is None or field.kind is not InputKind.NUMBER or field.default is None:
        return False
    return numbers.low <= 1 and not numbers.skip and not field.kept
