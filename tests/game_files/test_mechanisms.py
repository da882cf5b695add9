"""The example game, and pools of every kind, against icepool and against arithmetic."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6

import umpire
from tests import oracle
from tests.game_files import chart_of, read_chart
from tests.helpers import MECHANISMS, cli
from umpire.engine.forecast import Forecast
from umpire.engine.typed_dice import TooFewDiceError
from umpire_tui.chart.scene import scene_of
from umpire_tui.chart.table import TablePanel

GAME = umpire.Library([MECHANISMS]).game("mechanisms")
POOLS = st.integers(1, 40)


def odds(chart, **inputs):
    return umpire.odds(umpire.assess(GAME, chart, inputs))


def outcome(chart, dice, **inputs):
    return umpire.resolve(umpire.assess(GAME, chart, inputs), dice).outcome


def chances(die):
    return {str(value): die.probability(value) for value in die.outcomes() if die.quantity(value)}


@given(POOLS, st.integers(1, 6))
def test_pool(count, hit_on):
    hit = icepool.Die([int(face >= hit_on) for face in range(1, 7)])
    assert odds("pool", count=count, hit_on=hit_on) == chances(count @ hit)


@settings(max_examples=15)
@given(POOLS, POOLS)
def test_pool_duel(attack, defense):
    assert odds("pool-duel", attack=attack, defense=defense) == oracle.pool_duel(attack, defense)


@given(st.integers(-4, 4), st.integers(-4, 4))
def test_opposed(attack, defense):
    wins = (2 @ d6 + attack > 2 @ d6 + defense).probability(True)
    assert odds("opposed", attack=attack, defense=defense)["attacker"] == wins


@pytest.mark.parametrize(("need", "rerolls"), product([2, 4, 6], [0, 1, 2]))
def test_reroll(need, rerolls):
    fails = Fraction(need - 1, 6) ** (rerolls + 1)
    assert odds("reroll", need=need, rerolls=rerolls) == {"pass": 1 - fails, "fail": fails}


def test_a_natural_roll_overrides_the_modified_one():
    assert outcome("natural", "111", bonus=10) == "disaster"
    assert outcome("natural", "112", bonus=7) == "win"
    assert odds("natural", disaster=18)["win"] == Fraction(108 - 1, 216)


def test_the_odds_of_each_part_and_through_the_follow_up():
    answer = cli(f"odds mechanisms battle --json --game-file {MECHANISMS}").json
    assert answer["parts"]["defender"] == {"any": "5/6", "1": "2/3", "2": "1/6"}
    nerve = d6.highest(3, 2)
    routs = 2 * (nerve < 8).probability(True) + (nerve < 10).probability(True)
    assert answer["chain"]["routs"] == str(routs / 6)


def test_a_rolled_shift_and_heads_by_terrain():
    columns = [outcome("assault", [die, 3], attack=6, terrain="rough") for die in (1, 2, 6)]
    assert columns == ["none", "DR", "DR"]
    assert umpire.assess(GAME, "assault", {"attack": 1}).refusal


def test_typed_dice_come_roll_by_roll_and_a_total_stands_for_one():
    assert outcome("pool-duel", "5 6 1 6", attack=3, defense=1) == "attacker"
    assert outcome("pool-duel", "=1 6", attack=30, defense=1) == "defender"
    assert outcome("reroll", "1 2 6", rerolls=2) == "pass"
    with pytest.raises(TooFewDiceError, match="the reroll"):
        outcome("reroll", "1 2", rerolls=2)
    with pytest.raises(umpire.InputError, match="cannot score 6"):
        outcome("pool", "=6")


@pytest.mark.parametrize("chart", GAME.chart_ids)
def test_rolled_dice_are_all_used_and_give_a_possible_outcome(chart):
    assessment, source = umpire.assess(GAME, chart), random.Random(1)
    for _ in range(30):
        faces = umpire.roll_dice(assessment, source)
        result = umpire.resolve(assessment, faces)
        assert (result.dice.parts, result.outcome in umpire.odds(assessment)) == (faces, True)


@given(
    count=st.integers(1, 4),
    keep=st.sampled_from(["", "best", "worst"]),
    rerolls=st.integers(0, 2),
    depth=st.integers(0, 2),
)
def test_any_pool_agrees_with_icepool(count, keep, rerolls, depth):
    keys = f"count = {count}, reroll = '1-2', rerolls = {rerolls}"
    keys += f", {keep} = 2" * bool(keep) + f", explode = 6, depth = {depth}" * bool(depth)
    game = chart_of(f"rolls.r = {{ dice = 'd6', {keys} }}\noutcomes.number = 'r'")
    extra = d6.explode(depth=depth - 1) if depth else icepool.Die([0])
    die = d6.reroll([1, 2], depth=rerolls).map(lambda face: face + extra if face == 6 else face)
    kept = {"best": die.highest, "worst": die.lowest}.get(keep)
    expected = kept(count, min(count, 2)) if kept else count @ die
    assert umpire.odds(umpire.assess(game, "c")) == chances(expected)


def test_the_odds_of_a_pool_are_those_of_resolving_every_throw():
    game = chart_of(
        "rolls.a = { dice = 'd3', count = 2, reroll = 1, explode = 3, depth = 1, best = 1 }\n"
        "rolls.b = { dice = 'd3', count = 'a - 4', hit_on = 2 }\noutcomes.number = 'a - b'"
    )
    assessment, counted = umpire.assess(game, "c"), Counter()

    def throw(faces):
        try:
            counted[umpire.resolve(assessment, faces).outcome] += Fraction(1, 3 ** len(faces))
        except TooFewDiceError:
            for face in (1, 2, 3):
                throw([*faces, face])

    throw([])
    assert umpire.odds(assessment) == counted


def test_each_side_rolls_on_a_table_of_its_own():
    # On 5-9 the attacker pins on 2 faces; in the open the defender pins on 6 throws of 36.
    both = odds("ambush", attack=6)
    assert both["P / P"] == Fraction(2, 6) * Fraction(6, 36)
    assert both["none"] == Fraction(3, 6) * Fraction(30, 36)
    assert outcome("ambush", "6 3 4", cover="woods") == "L / P"
    assert outcome("ambush", "1 6 6", cover="woods") == "- / L"


@pytest.mark.parametrize(
    ("attack", "defense", "walls", "column"),
    [
        (7, 2, "earth", "4:1"),  # 3.5 rounds up
        (17, 5, "earth", "2:1"),  # 3.4 rounds to 3:1, though it is nearer to the column 4:1
        (11, 2, "stone", "6:1"),
        (5, 1, "stone", "3:1"),
        (2, 3, "earth", "1:2"),  # 1:1.5 goes to the defender
        (5, 7, "stone", "1:1"),
    ],
)
def test_odds_are_rounded_to_a_whole_ratio_and_then_read_down(attack, defense, walls, column):
    inputs = {"attack": attack, "defense": defense, "walls": walls}
    assert umpire.assess(GAME, "siege", inputs).values["column"] == column


def end_of_a_melee(**inputs):
    return Forecast(umpire.assess(GAME, "melee", inputs)).chain


def test_a_duel_in_rounds_ends_as_the_arithmetic_says():
    fifths = {"defense is gone": 2, "attack is gone": 2, "both are gone": 1}
    assert end_of_a_melee(attack=1, defense=1) == {end: Fraction(n, 5) for end, n in fifths.items()}
    surprised = end_of_a_melee(attack=1, defense=1, surprise=True)
    assert surprised["defense is gone"] == Fraction(1, 3) + Fraction(2, 3) * Fraction(2, 5)


@given(st.integers(1, 5), st.integers(1, 5))
@settings(max_examples=10)
def test_a_battle_in_rounds_agrees_with_icepool(attack, defense):
    def one_round(attackers, defenders):
        if not (attackers and defenders):
            return attackers, defenders
        return icepool.map(
            lambda hits, replies: (max(attackers - replies, 0), max(defenders - hits, 0)),
            attackers @ (d6 >= 5),
            defenders @ (d6 >= 5),
        )

    ends = icepool.Die([(attack, defense)]).map(one_round, star=True, repeat="inf")
    wins = ends.map(lambda attackers, defenders: attackers > 0, star=True).probability(True)
    assert end_of_a_melee(attack=attack, defense=defense)["defense is gone"] == wins


def test_each_round_calls_for_the_next_until_a_side_is_gone(play):
    player = play("mechanisms", "melee", files=[str(MECHANISMS)])
    player.enter(":melee attack=2 defense=2 surprise").press("enter 51 enter")
    assert "with Attack 2 and Defense 1" in player.text
    player.press("116 enter")
    assert "with Attack 1 and Defense 1" in player.text
    assert "The battle is over, with Attack 1 and Defense 0" in player.press("61 enter").text
    assert player.session.match.waiting_rolls.length == 0


ROUNDS = """
inputs = {{ a = {{ min = {low}, max = {high} }}, b = {{ min = 1, max = {high} }} }}
dice = "d6"
outcomes = [{{ number = "roll" }}]
rounds.losses = {losses}
"""


def test_a_battle_in_which_nobody_can_be_hurt_is_undecided():
    game = chart_of(ROUNDS.format(low=1, high=9, losses="{ a = '0', b = 'b > 2' }"))
    assert Forecast(umpire.assess(game, "c", {"a": 3, "b": 5})).chain == {"undecided": 1}


@pytest.mark.parametrize(
    ("low", "high", "losses", "words"),
    [
        (1, 99, "{ a = '1', b = 'roll' }", "too large to count"),
        (2, 9, "{ a = '1', b = 'roll' }", "as low as 1"),
        (1, 9, "{ a = 'roll' }", "each side's strength"),
        (1, 9, "{ a = 'roll / 2', b = '1' }", "whole"),
    ],
)
def test_rounds_that_cannot_be_fought_are_refused(low, high, losses, words):
    (problem,) = read_chart(ROUNDS.format(low=low, high=high, losses=losses))[1]
    assert words in problem


@pytest.mark.parametrize("dice", ["hit-hit flag blank", "H-h,f,-", ["hit-hit", "flag", 1], "5 f b"])
def test_symbols_are_typed_by_name(dice):
    result = umpire.resolve(umpire.assess(GAME, "symbols"), dice)
    assert result.text == "2 hits; retreats 1 hex"


@pytest.mark.parametrize(
    ("chart", "dice", "words"),
    [
        ("symbols", "sword", "no symbol"),
        ("symbols", "h-f", "No side"),
        ("natural", "1 2 3 h", "Cannot read"),
    ],
)
def test_a_name_that_no_side_has_is_refused(chart, dice, words):
    with pytest.raises(umpire.InputError, match=words):
        outcome(chart, dice)


def test_symbols_are_typed_by_name_in_the_app(play):
    player = play("mechanisms", "symbols", files=[str(MECHANISMS)])
    assert "retreats 1 hex" in player.press("enter hit_f_b enter").text
    assert player.session.match.recent_rolls[0].dice == "3 6 1"


def test_after_a_rolled_shift_only_the_column_that_was_used_is_marked(play):
    player = play("mechanisms", "assault", files=[str(MECHANISMS)]).press("enter 1_3 enter")
    view = TablePanel.view_of(None, scene_of(player.session)).view
    assert (view.grid.heads[view.column], view.grid.heads[view.origin]) == ("100%", "200%")
    assert view.other_columns == ()
