from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire
from tests.helpers import asl, somme
from tests.sampling import sample_size
from umpire.contract.answers import changed_inputs, result_answer
from umpire.contract.messages import as_json
from umpire.engine.typed_dice import TooFewDiceError
from umpire.games.registry import BUILT_IN_GAMES
from umpire.library import built_in_game

GAMES = {name: built_in_game(name) for name in BUILT_IN_GAMES}
# Battery access draws a chit, where the others roll six-sided dice.
CHARTS = [
    (g, chart) for g in GAMES.values() for chart in g.charts() if chart.id != "battery-access"
]
each_chart = pytest.mark.parametrize(("game", "chart"), CHARTS, ids=[c.id for _, c in CHARTS])
TO_HIT = GAMES["asl"].chart("to-hit")
DIE = st.integers(1, 6)


TEXTS = {
    "counters": [
        "467",
        "447:dm 8-0",
        "426 237:pinned",
        "9-1 mmg",
        "658 hero",
        "228 lmg 467:cx",
        "555",
    ],
    "weapon": [
        "75L",
        "37L t rof2 3/1 a5",
        "81* mortar rof3 s8",
        "x: 8/4+ large redcs",
        "unarmored",
    ],
    "hindrances": ["grain", "2xbrush wp:in", "smoke:out"],
    "progress": [""],
}


def values_of(field):
    if field.kind == "text":
        return st.sampled_from(["", *TEXTS[field.domain.name]])
    if field.name == "twice":  # 1,296 results: tests/rules/test_guns.py has them
        return st.just(False)
    if field.name == "units":
        return st.integers(2, 3)
    if numbers := field.numbers:
        whole = st.integers(int(-(-numbers.low // 1)), int(min(numbers.high, numbers.low + 39)))
        return whole.filter(lambda number: number not in numbers.skip)
    choices = st.sampled_from(list(field.choices) or [False, True])
    return st.lists(choices, max_size=3) if field.kind == "set" else choices


def inputs_of(chart):
    return st.fixed_dictionaries(
        {}, optional={n: values_of(f) for n, f in chart.inputs.items() if n != "range_change"}
    )


def every_result(assessment, faces=(), chance=Fraction(1)):
    """By the public resolver, one die at a time."""
    try:
        yield umpire.resolve(assessment, faces), chance
    except TooFewDiceError:
        for face in range(1, 7):
            yield from every_result(assessment, (*faces, face), chance / 6)


@each_chart
@settings(max_examples=sample_size(thorough=8))
@given(data=st.data())
def test_odds_sum_to_one_and_agree_with_resolving_every_roll(game, chart, data):
    assessment = umpire.assess(game, chart.id, data.draw(inputs_of(chart)))
    counted = Counter()
    for result, chance in every_result(assessment):
        counted[result.outcome] += chance
    assert umpire.odds(assessment) == counted
    assert sum(umpire.odds(assessment).values()) == 1
    assert sum(umpire.chain_odds(assessment).values()) == (1 if assessment.procedure.chain else 0)


@each_chart
@settings(max_examples=sample_size(thorough=8))
@given(data=st.data(), dice=st.lists(DIE, min_size=3, max_size=3))
def test_a_stored_request_and_each_follow_up_can_be_answered(game, chart, data, dice):
    assessment = umpire.assess(game, chart.id, data.draw(inputs_of(chart)))
    answer = as_json(result_answer(umpire.resolve(assessment, dice)))
    stored = {"game": game.id, "chart": chart.id, "inputs": changed_inputs(assessment)}
    assert umpire.answer({**stored, "dice": dice}) == answer
    for request in answer["next"]:
        assert umpire.answer(request).keys() & {"odds", "outcome"}


@each_chart
@settings(max_examples=sample_size(thorough=5))
@given(data=st.data())
def test_a_player_who_reads_the_dice_off_the_odds_gets_the_resolver_s_answer(game, chart, data):
    inputs = data.draw(inputs_of(chart))
    rolls = umpire.answer({"game": game.id, "chart": chart.id, "inputs": inputs}).get("rolls", {})
    if chart.id in ("ambush", "random-selection", "bog-removal"):  # their rolls are given in words
        assert rolls or umpire.assess(game, chart.id, inputs).refusal
        return

    def covers(word, total):
        low, _, high = word.rstrip("?").partition("-")
        return low.isdigit() and int(low) <= total <= int(high or low)

    for result, _ in every_result(umpire.assess(game, chart.id, inputs)) if rolls else ():
        faces = result.dice.parts[: chart.roll.dice]
        pair = (
            {"+".join(map(str, sorted(faces))), f"({faces[0]},{faces[-1]})"} if faces[1:] else set()
        )
        read = [outcome for outcome, words in rolls.items() if pair & set(words.split())]
        read = read or [
            o for o, words in rolls.items() if any(covers(w, sum(faces)) for w in words.split())
        ]
        assert read == [result.outcome] or (result.outcome in read and result.dice.parts != faces)


@given(st.integers(1, 98), st.integers(-8, 8), DIE, DIE)
def test_more_factors_never_do_worse_in_defensive_fire(factors, drm, first, second):
    order = ["none", "R", "D", "1", "2", "3", "4"]
    fewer, more = (
        somme("defensive-fire", [first, second], factors=f, other=drm)["outcome"]
        for f in (factors, factors + 1)
    )
    assert order.index(more) >= order.index(fewer)


def test_more_factors_never_do_worse_in_bombardment():
    order = ["not-allowed", "none", "I", "S", "D", "ST", "2ST", "3ST"]
    for terrain, die in product(["clear", "town", "ridge", "start-trench"], range(1, 7)):
        outcomes = [
            somme("bombardment", [die], factors=f, terrain=terrain)["outcome"] for f in range(1, 25)
        ]
        assert outcomes == sorted(outcomes, key=order.index)


FIRING_SHOT = inputs_of(TO_HIT).map(
    lambda inputs: inputs | {"intensive": False, "immobilize": False, "depletion": None, "gun": ""}
)


@settings(max_examples=sample_size(thorough=80))
@given(FIRING_SHOT, DIE, DIE)
def test_the_to_hit_trace_adds_up(inputs, coloured, white):
    answer = asl("to-hit", [coloured, white, 1], **inputs)
    if answer["outcome"] == "not-allowed":
        assert answer["reason"]
        return
    values = answer["values"]
    standing = [step for step in answer["trace"] if step["kind"] == "drm" and "dropped" not in step]
    assert sum(step["value"] for step in standing) == values["drm"]
    doubled = min(coloured, white) * values["lower_die_doubled"]
    assert values["final"] == coloured + white + doubled + values["drm"]


@settings(max_examples=sample_size(thorough=80))
@given(FIRING_SHOT)
def test_a_dropped_case_changes_nothing(inputs):
    before = asl("to-hit", **inputs)
    # These inputs also decide other cases, which stay decided when their own is dropped.
    dropped = {step["id"] for step in before["trace"] if "dropped" in step}
    dropped -= {"movement", "tem", "hexside"}
    after = asl("to-hit", **{name: value for name, value in inputs.items() if name not in dropped})
    assert (after["values"], after.get("odds")) == (before["values"], before.get("odds"))
