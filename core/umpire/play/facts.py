"""The facts that a match has not been told, and whether an answer depends on one.

A match assumes no ELR, SAN, nation or year. To learn whether one matters, the same roll is worked
out under each value that the fact could have. So no rule has to say what it depends on.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor

from msgspec import Struct, structs
from msgspec.structs import replace

from umpire.engine.assess import assess_for_odds
from umpire.engine.resolve import resolve
from umpire.errors import InputError
from umpire.model.answers import NO_RULING, FollowUp, Result
from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.model.game import Game, Phase
from umpire.model.inputs import Input, Kept, Value, still_valid
from umpire.play.form import Form
from umpire.play.match import Match, kept_name, whose
from umpire.play.turns import phases_it_belongs_in
from umpire.play.working import inputs_of, rulings_of

MOST_VALUES_TRIED = 50


class Fact(Struct, frozen=True):
    """Something that the match keeps, and has not been told."""

    setting: Input
    side: int | None
    """Whose it is; None if both sides share it."""
    input: str
    """The input of the chart in hand that would get it."""

    def name_in(self, match: Match) -> str:
        """Name the fact as the players would: "Russian ELR"."""
        label = self.setting.label
        if label.istitle():
            label = label.lower()
        return label if self.side is None else f"{match.sides[self.side]} {label}"


class Situation(Struct, frozen=True):
    """A roll, or without `dice` all that is known before it."""

    game: Game
    chart: Chart
    inputs: Mapping[str, object]
    rulings: Mapping[str, object]
    dice: str = ""

    def but_with(self, inputs: Mapping[str, object]) -> "Situation":
        return replace(self, inputs={**self.inputs, **inputs})

    def result(self) -> Result | None:
        """Resolve the roll. Returns None if these dice could not have been thrown."""
        try:
            assessment = assess_for_odds(self.game, self.chart.id, self.inputs, self.rulings)
            return resolve(assessment, self.dice)
        except InputError:
            return None

    def figures(self) -> tuple[str, Mapping[str, object]]:
        """Return what a player reads before the dice: any refusal, and the chart's values."""
        assessment = assess_for_odds(self.game, self.chart.id, self.inputs, self.rulings)
        return assessment.refusal, assessment.values


class WhichPhase(Struct, frozen=True):
    """The question for a roll in a phase where it does not belong, with those where it does."""

    phases: list[Phase]


class WhatIsThere(Struct, frozen=True):
    """The question for a roll that reveals a stack whose units Umpire has not been told."""

    place: str


Question = Fact | WhichPhase | WhatIsThere


def open_question(match: Match, form: Form, dice: str = "") -> Question | None:
    """Return the first thing that the players must say before a form's answer can be trusted.

    With no `dice`, that answer is the figures that a player reads before the roll.
    """
    situation = situation_of(match, form, dice)
    own_phases = []
    if dice and not (form.occasion.waiting_id or form.occasion.late or form.occasion.phase_is_sure):
        own_phases = phases_it_belongs_in(match.game, form.chart, match.phase)
    facts = unknown_facts(match, form)
    fact = fact_that_matters(situation, facts)
    if fact is None and own_phases:  # a SAN may matter only once the phase is put right
        fact = fact_that_matters(_in_phase(situation, own_phases[0]), facts)
    if fact:
        return fact
    in_own_phases = (_in_phase(situation, phase) for phase in own_phases)
    if own_phases and all(_differences(situation, in_own_phases)):
        return WhichPhase(own_phases)
    return None


def situation_of(match: Match, form: Form, dice: str) -> Situation:
    return Situation(match.game, form.chart, inputs_of(match, form), rulings_of(match, form), dice)


def unknown_facts(match: Match, form: Form) -> list[Fact]:
    """List what a form would take from the match, and neither of them has."""
    facts = []
    for field in form.chart.inputs.values():
        if not field.kept or field.name in form.fields.values or field.name in form.implied:
            continue
        if match.is_unknown(kept_name(field), whose(field, form.side)):
            facts.append(fact_for(match, field, form.side))
    # A side's nation comes first, since it names the side in the other questions.
    return sorted(facts, key=lambda fact: fact.setting.name != match.game.sides_named_by)


def fact_for(match: Match, field: Input, roller: int) -> Fact:
    """Return the fact that fills in one of a chart's inputs when a side rolls."""
    setting = match.game.kept[kept_name(field)]
    side = None if setting.kept is Kept.MATCH else whose(field, roller)
    return Fact(setting, side, field.name)


def unknown_inputs(match: Match, form: Form) -> list[str]:
    """List the fields of a form that the match would fill in, if it had been told them."""
    return [fact.input for fact in unknown_facts(match, form)]


def fact_that_matters(situation: Situation, facts: Sequence[Fact]) -> Fact | None:
    """Return the first fact under some value of which the answer would be another."""
    for fact in facts:
        rivals = (situation.but_with({fact.input: value}) for value in _other_values(fact))
        if any(_differences(situation, rivals)):
            return fact
    return None


def _in_phase(situation: Situation, phase: Phase) -> Situation:
    """Return the same roll in another phase. What the player can see and has set stays."""
    filled_in = still_valid(phase.inputs, situation.chart.inputs)
    for name in situation.inputs.keys() & filled_in.keys():
        if not situation.chart.inputs[name].hidden:
            del filled_in[name]
    return situation.but_with(filled_in)


def rolls_it_could_add(situation: Situation, fact: Fact) -> list[tuple[Value, FollowUp]] | None:
    """List the further rolls that each value of a fact would call for.

    Returns None if the fact could change more than that: the result, or a roll that is due anyway.
    """
    result = situation.result()
    added = []
    for value in _other_values(fact):
        rival = situation.but_with({fact.input: value}).result()
        if result is None or rival is None:
            return None
        due = {follow_up.chart for follow_up in result.next}
        further = [follow_up for follow_up in rival.next if follow_up.chart not in due]
        others = tuple(follow_up for follow_up in rival.next if follow_up.chart in due)
        if further:
            rival = structs.replace(rival, next=others, events=result.events)
        if not _is_same_result(result, rival):
            return None
        added += [(value, follow_up) for follow_up in further]
    return added


def _other_values(fact: Fact) -> list[Value]:
    """List the values that a fact could have, besides the default."""
    return [value for value in _possible_values(fact.setting) if value != fact.setting.default]


def _possible_values(setting: Input) -> Sequence[Value]:
    if numbers := setting.numbers:
        whole_numbers = range(ceil(numbers.low), floor(numbers.high) + 1)
        stride = len(whole_numbers) // MOST_VALUES_TRIED + 1
        tried = {*whole_numbers[::stride], *whole_numbers[-1:]}
        return [number for number in sorted(tried) if numbers.holds(number)]
    if setting.kind is InputKind.TOGGLE:
        return [False, True]
    if setting.kind is InputKind.CHOICE:
        return list(setting.choices)
    return [(choice,) for choice in setting.choices]


def _differences(situation: Situation, rivals: Iterator[Situation]) -> Iterator[bool]:
    """Say of each rival whether its answer is another than the situation's."""
    if not situation.dice:
        figures = situation.figures()
        return (rival.figures() != figures for rival in rivals)
    result = situation.result()
    return (not _is_same_result(result, rival.result()) for rival in rivals)


def _is_same_result(result: Result | None, rival: Result | None) -> bool:
    if result is None or rival is None:
        return result is rival
    # A value for which Umpire has no ruling is no reason to put a question to every match.
    if rival.outcome == NO_RULING != result.outcome:
        return True
    if _gist(result) != _gist(rival) or len(result.next) != len(rival.next):
        return False
    game = result.assessment.game
    pairs = zip(result.next, rival.next, strict=True)
    return all(_is_same_roll(game, own, other) for own, other in pairs)


def _gist(result: Result) -> object:
    return result.outcome, result.events, result.values, result.effects.keeps


def _is_same_roll(game: Game, follow_up: FollowUp, rival: FollowUp) -> bool:
    """A fact that a roll is not handed does not count, since that roll will ask the match."""
    fields = game.chart(rival.chart).inputs
    handed = {
        name: value
        for name, value in rival.inputs.items()
        if name in follow_up.inputs or name not in fields or not fields[name].kept
    }
    return follow_up == structs.replace(rival, inputs=handed)
