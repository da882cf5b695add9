"""Every ASL chart, with random inputs, counters and dice, followed to the end of its chain.

Set UMPIRE_SEEDS for a longer search.
"""

import os
from random import Random

import pytest

from tests.sampling import sample_size
from umpire.contract.answers import next_request, odds_answer, result_answer
from umpire.contract.messages import as_json
from umpire.engine.assess import assess
from umpire.engine.forecast import Forecast
from umpire.engine.resolve import resolve, roll_dice
from umpire.errors import InputError
from umpire.library import Library
from umpire.model.domains import InputKind

GAME = Library().game("asl")
SEEDS = int(os.environ.get("UMPIRE_SEEDS", sample_size(thorough=8)))
LONGEST_CHAIN = 400

UNITS = {
    "german": ["467", "468", "548", "838", "436", "247", "228", "658"],
    "russian": ["447", "458", "628", "426", "237", "228", "10-0"],
    "american": ["666", "747", "546", "346"],
    "italian": ["346", "447", "336"],
    "japanese": ["447", "347", "237"],
    "partisan": ["337"],
    "other": ["467", "447", "555"],
}
SINGLE_MEN = ["9-1", "8-0", "10-2", "6+1", "hero"]
WEAPONS = ["lmg", "mmg", "hmg", "ft", "dc", "atr", "psk", "mtr:pp5", "lmg:malf", "mmg:captured"]
SUFFIXES = ["pinned", "broken", "dm", "disrupted", "berserk", "cx", "fanatic", "concealed"]
RARE_SUFFIXES = ["wounded", "heroic", "encircled", "ti", "holds", "eliminated", "italian"]
GUNS = ["75", "75L t rof1 8/3", "37L rof3", "105", "150", "81* mortar rof3", "hmg", "pf", "baz45"]
VEHICLES = ["8/3", "1/1 ot cs5", "14/8 1mt", "26/8 ot", "1/0", "unarmored", "unarmored mg-/-/4"]
HINDRANCES = ["grain", "2xgrain", "smoke", "smoke:in", "smoke:out"]
NATIONS = ("nationality", "enemy_nationality")


class Luck(Random):
    """Dice that favour 1s and 6s, where the rare results are."""

    def choice(self, faces):
        if tuple(faces) == (1, 2, 3, 4, 5, 6):
            faces = (1, 1, 1, 2, 2, 3, 4, 5, 6, 6)
        return super().choice(faces)


def any_stack(luck, nation):
    counters = []
    for place in range(luck.randint(1, 4)):
        counter = luck.choice(SINGLE_MEN if luck.random() < 0.3 else UNITS[nation])
        if luck.random() < 0.3:
            counter += f":{luck.choice(SUFFIXES)}"
        if luck.random() < 0.06:
            counter += f":{luck.choice(RARE_SUFFIXES)}"
        if luck.random() < 0.1:
            counter += f"#{place + 1}"
        counters.append(counter)
        if luck.random() < 0.3:
            counters.append(luck.choice(WEAPONS))
    return " ".join(counters)


def any_text(luck, field, nations):
    match field.domain.name:
        case "counters":
            return any_stack(luck, nations[field.is_enemys])
        case "weapon":
            return luck.choice(VEHICLES if field.is_enemys else GUNS)
        case "hindrances":
            return luck.choice(HINDRANCES)
        case "piles":
            return luck.choice(["8/3", "5/2 1/1"])
    return ""


def any_value(luck, field, nations):
    if field.kind is InputKind.TOGGLE:
        return True
    if field.kind is InputKind.TEXT:
        return any_text(luck, field, nations)
    if numbers := field.numbers:
        high = int(numbers.high) if luck.random() < 0.3 else min(numbers.high, numbers.low + 12)
        return luck.randint(int(numbers.low), int(high))
    choice = luck.choice(list(field.choices))
    return choice if field.kind is InputKind.CHOICE else [choice]


def any_inputs(luck, chart):
    nations = luck.sample(list(UNITS), 2)
    sides = zip(NATIONS, nations, strict=True)
    inputs = {name: nation for name, nation in sides if name in chart.inputs}
    share = min(luck.choice([1, 3, 8]) / len(chart.inputs), 0.6)
    for name, field in chart.inputs.items():
        is_common = field.kind is InputKind.TEXT or name in ("phase", "year", chart.main)
        if name not in NATIONS and luck.random() < (0.55 if is_common else share):
            value = any_value(luck, field, nations)
            try:
                field.read(value)
            except InputError:
                continue
            inputs[name] = value
    return inputs


def check_odds(assessment):
    as_json(odds_answer(assessment))
    if assessment.roll is None:
        return
    forecast = Forecast(assessment)
    assert sum(forecast.odds.values()) == 1
    assert not forecast.chain or sum(forecast.chain.values()) == 1
    for _, fates in forecast.fates:
        assert sum(fates.values()) == 1


def is_excused(roll, assessment):
    """Say whether a follow-up is refused only for what the player has yet to say."""
    if assessment.asks:
        return roll.inputs.get(assessment.asks, "other") == "other"
    return bool(roll.asks)


def dice_for(request, assessment, luck):
    """Return any dice that a roll takes over, and a spare one for an Unlikely Kill."""
    if not request.dice:
        return roll_dice(assessment, luck)
    taken_over = [request.dice] if isinstance(request.dice, str) else request.dice
    return " ".join(map(str, [*taken_over, luck.randint(1, 6)]))


def follow_to_the_end(luck, result):
    offered = set()

    def rolls_after(result):
        """Take each chart's offer once, since a sniper and its hex offer each other."""
        offers = [offer for offer in result.offers if offer.chart not in offered]
        offered.update(offer.chart for offer in offers)
        return [(result, roll) for roll in (*result.next, *offers)]

    waiting = rolls_after(result)
    for _ in range(LONGEST_CHAIN):
        if not waiting:
            return
        before, roll = waiting.pop()
        request = next_request(before, roll)
        assessment = assess(GAME, request.chart, request.inputs, request.rulings)
        if assessment.refusal:
            # Vehicle status only fills in a form, whose refusal is the answer that is sought.
            is_meant = before.assessment.roll is None or "Japanese" in assessment.refusal
            assert is_meant or is_excused(roll, assessment), (assessment.refusal, request)
            continue
        if luck.random() < 0.1:
            check_odds(assessment)
        result = resolve(assessment, dice_for(request, assessment, luck))
        as_json(result_answer(result))
        waiting += rolls_after(result)
    pytest.fail("The chain does not end.")


def play(chart, seed):
    luck = Luck(f"{chart.id} {seed}")
    inputs = any_inputs(luck, chart)
    print(chart.id, seed, inputs)
    assessment = assess(GAME, chart.id, inputs)
    if luck.random() < 0.3:
        check_odds(assessment)
    for _ in range(3):
        result = resolve(assessment, roll_dice(assessment, luck))
        as_json(result_answer(result))
        follow_to_the_end(luck, result)


@pytest.mark.parametrize("chart", GAME.charts(), ids=lambda chart: chart.id)
def test_no_roll_crashes_or_calls_for_one_that_is_refused(chart):
    for seed in range(SEEDS):
        play(chart, seed)
