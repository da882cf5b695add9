"""A battle that is fought in rounds, until one side is gone, and the exact odds of how it ends.

A *standing* is the two sides' strengths. No round raises either, so the odds from each standing
follow from those of the weaker ones. A round in which nobody is hurt only leads back to the same
standing, so it is left out, and the other chances are scaled up to make a whole. If each side has
one unit, and hits one time in 3:

    both hit   1/9      only the first   2/9      only the second   2/9      neither   4/9

The last is left out, so the battle ends in those three ways 1, 2 and 2 times in 5.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from umpire.engine.branches import branches
from umpire.engine.chains import Assess
from umpire.engine.interruption import stop_if_asked
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Chain, Effects, FollowUp, Odds, Procedure, RollOutcome
from umpire.model.chart import Goal
from umpire.model.conditions import Facts
from umpire.model.rules import Rounds
from umpire.text.wording import listed

BOTH_ARE_GONE = "both are gone"
UNDECIDED = "undecided"
"""This is how a battle ends if neither side can hurt the other, or the chart refuses a round."""

_Standing = tuple[int, ...]


def in_rounds(sheet: Worksheet, rounds: Rounds, procedure: Procedure, assess: Assess) -> Procedure:
    """Add to one round's procedure the next round, and the odds of the whole battle."""
    battle = _Battle(sheet, rounds, assess)
    first_is_gone, second_is_gone = battle.ends_for_each_side
    chain = Chain(
        title="In the end",
        ends=(second_is_gone, first_is_gone, BOTH_ARE_GONE, UNDECIDED),
        goal=Goal(label=second_is_gone, outcomes=frozenset([second_is_gone])),
        branch=battle.after_this_round,
        odds_of=battle.odds_from,
    )
    return replace(procedure, chain=chain, effects_of=(*procedure.effects_of, battle.effects_of))


class _Battle:
    def __init__(self, sheet: Worksheet, rounds: Rounds, assess: Assess) -> None:
        self._sheet = sheet
        self._rounds = rounds
        self._assess = assess
        self._facts = sheet.all_facts()
        self._labels = [sheet.chart.inputs[name].label for name in rounds.losses]
        self.ends_for_each_side = [f"{name} is gone" for name in rounds.losses]
        self._odds: dict[_Standing, Odds] = {}

    def after_this_round(self, outcome: RollOutcome) -> _Standing:
        return self._standing_after(self._facts, outcome)

    def effects_of(self, outcome: RollOutcome) -> Effects:
        """Say what each side has left, and call for the next round unless one is gone."""
        standing = self.after_this_round(outcome)
        left = dict(zip(self._rounds.losses, standing, strict=True))
        values = {f"{name}_left": strength for name, strength in left.items()}
        each_side = [f"{label} {n}" for label, n in zip(self._labels, standing, strict=True)]
        words = listed(each_side, "and")
        if end := self._end_at(standing):
            return Effects({**values, "end": end}, remark=f"The battle is over, with {words}")
        fields = self._sheet.chart.inputs
        inputs = {
            name: value
            for name, value in self._inputs_at(standing).items()
            if name in left or (value != fields[name].default and not fields[name].kept)
        }
        next_round = FollowUp(self._sheet.chart.id, inputs, f"The next round, with {words}")
        return Effects(values, (next_round,))

    def odds_from(self, start: _Standing) -> Odds:
        """Return the chance of each end, from a standing at which a later round begins."""
        rounds_from: dict[_Standing, dict[_Standing, Fraction]] = {}
        to_visit = [start]
        while to_visit:
            standing = to_visit.pop()
            if standing not in self._odds and standing not in rounds_from:
                stop_if_asked()
                rounds_from[standing] = self._one_round_from(standing)
                to_visit += rounds_from[standing]
        for standing in sorted(rounds_from, key=sum):
            stop_if_asked()
            self._odds[standing] = self._odds_through(standing, rounds_from[standing])
        return self._odds[start]

    def _one_round_from(self, standing: _Standing) -> dict[_Standing, Fraction]:
        """Return the chance of each other standing that one round leads to."""
        if self._end_at(standing):
            return {}
        sheet = self._sheet
        round = self._assess(sheet.game, sheet.chart.id, self._inputs_at(standing), sheet.rulings)
        if round.refusal:
            return {}
        chances: defaultdict[_Standing, Fraction] = defaultdict(Fraction)
        for branch in branches(round):
            after = self._standing_after(round.facts, branch.outcome)
            if after != standing:
                chances[after] += Fraction(branch.ways, branch.out_of)
        return chances

    def _odds_through(self, standing: _Standing, chances: Mapping[_Standing, Fraction]) -> Odds:
        if not chances:
            return {self._end_at(standing) or UNDECIDED: Fraction(1)}
        odds: defaultdict[str, Fraction] = defaultdict(Fraction)
        for after, chance in chances.items():
            for end, chance_of_end in self._odds[after].items():
                odds[end] += chance * chance_of_end
        anyone_is_hurt = sum(chances.values())
        return {end: chance / anyone_is_hurt for end, chance in odds.items()}

    def _standing_after(self, facts: Facts, outcome: RollOutcome) -> _Standing:
        facts = {**facts, **outcome.facts}
        strengths = []
        for name, loss in self._rounds.losses.items():
            lost = max(int(loss.evaluate(facts)), 0)
            strengths.append(max(facts[name] - lost, 0))
        return tuple(strengths)

    def _inputs_at(self, standing: _Standing) -> dict[str, object]:
        first_only = self._rounds.first_only
        lasting = {
            name: each for name, each in self._sheet.inputs.items() if name not in first_only
        }
        return {**lasting, **dict(zip(self._rounds.losses, standing, strict=True))}

    def _end_at(self, standing: _Standing) -> str:
        """Say how the battle has ended, or return "" if both sides are still there."""
        if not any(standing):
            return BOTH_ARE_GONE
        for strength, end in zip(standing, self.ends_for_each_side, strict=True):
            if not strength:
                return end
        return ""
