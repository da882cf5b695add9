"""Naming counters in the app: the keys that it takes, recall, repeats and undo."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import SIZES, keys, logged
from tests.sampling import sample_size

ATTACK = ":2x467_hmg_9-1>3x447_8-0_stone@3_23 enter"
CHECKS = "33 enter 54 enter 24 enter 12 enter"
TANKS = "F pz4:_75L_t_rof1_8/3_mg3/5 enter E t34:_76L_st_11-/6 enter R"


@pytest.fixture
def sit(play):
    def sit_down(chart="ift", **options):
        player = play("asl", chart, **options)  # a new match starts in the Prep Fire Phase
        for side, (nation, elr) in enumerate([("german", 4), ("russian", 2)]):
            player.session.match.keep("nationality", side, nation)
            player.session.match.keep("elr", side, elr)
        player.session.forms.open_chart(chart)
        return player

    return sit_down


def test_the_attack_and_its_four_checks_take_50_keys_from_nothing(sit):
    script = f"{ATTACK} {CHECKS}"
    player = sit().press(script)
    assert len(keys(script)) <= 50
    assert [roll["outcome"] for roll in logged()] == ["1MC", "pass", "replaced", "pin", "pass"]
    assert (
        "Replace the first 4-4-7 with a broken 4-2-6 and add DM; put a Pin on the second 4-4-7"
        in player.words
    )


def test_with_both_stacks_recalled_it_takes_25(sit):
    player = sit().press(":2x467_hmg_9-1>3x447_8-0_stone@3_65 enter R")
    script = f"F enter E enter @3 enter 23 enter {CHECKS}"
    player.press(script)
    assert len(keys(script)) <= 25
    assert [roll["outcome"] for roll in logged()[1:]] == ["1MC", "pass", "replaced", "pin", "pass"]


def test_a_known_gun_kills_a_known_tank_in_20_keys_and_repeats_in_8(sit):
    player = sit("to-hit").press(TANKS)
    first, repeat = "F pz enter E t3 enter @7 enter 14 enter 56 enter", "N enter 32 enter 12 enter"
    assert "the gun's next shot" in player.press(first).text
    player.press(repeat)
    assert len(keys(first)) <= 20
    assert len(keys(repeat)) <= 8
    hit, turret, again, hull = logged()
    assert [roll["values"]["drm"] for roll in (hit, again)] == [0, -1]
    assert [roll["values"]["kill"] for roll in (turret, hull)] == [17 - 8, 17 - 11]
    assert hull["outcome"] == "burn"


def test_acquisition_is_in_sight_and_goes_with_a_new_target(sit):
    player = sit("to-hit").press(
        f"{TANKS} F pz enter E t3 enter @13 enter 65 enter enter 65 enter enter"
    )
    assert "Acquired 2 -2" in player.text
    assert player.press("backspace a backspace").inputs["acquired"] == 0
    player.press("...")  # the AFPh, in which the same side fires
    player.session.forms.open_chart("to-hit")
    inputs = player.press("F enter").inputs
    assert (inputs["acquired"], inputs["vehicle"][:3]) == (2, "t34")
    assert player.press("E 4/4 enter").inputs["acquired"] == 0


def test_a_kept_tank_is_there_in_another_match_and_lends_its_machine_guns(sit):
    sit("to-hit").press(TANKS).enter(":match other")
    player = sit(match="other").enter(":ift pz4 > 447 @9")
    assert player.inputs["firers"] == "bmg3 cmg5"
    assert "no" in player.enter(":forget pz4").enter(":ift pz4").text


def test_a_tank_s_machine_guns_are_offered_under_its_name(sit):
    sit("to-hit").press(TANKS)
    assert "1 pz4: BMG3 CMG5" in sit().press("F").text


@pytest.mark.parametrize(("target", "nation"), [("555", "russian"), ("447", "japanese")])
def test_confirming_the_chart_does_not_vouch_for_a_counter(sit, target, nation):
    player = sit()
    player.session.match.keep("nationality", 1, nation)
    assert "† unverified" in player.enter(f":467 > {target} @2").text
    assert "You have confirmed" in player.press("T c").text
    assert "† unverified" in player.press("q").text
    whole_help = player.resize((120, 150)).press("?").words
    assert "to compare and confirm" in whole_help
    assert "You have confirmed it" not in whole_help


def test_the_advice_for_an_unknown_machine_gun_works(sit):
    player = sit().enter(":467 50cal @2")
    assert "No german one is known. Type its maker, as 50cal:russian" in player.words
    assert "12 FP" in player.enter(":467 50cal:russian @2").text
    assert "No german one is known" in player.enter(":to-hit 50cal > 0/0 @2").text


def test_a_line_for_another_chart_says_so(sit):
    assert "Rally takes no range" in sit("rally").enter(":467 > 447 @3").text


def test_a_weapon_that_keeps_its_rof_is_offered_its_next_shot(sit):
    player = sit().press(f"{ATTACK} {CHECKS}")
    assert "N the next shot of the HMG" in player.text
    assert "7 FP" in player.press("N").text
    assert player.inputs["targets"] == "426:dm 447:pinned 447 8-0"
    assert player.press("F enter").inputs["firers"] == "467 467 hmg 9-1"


def test_markers_wear_off_a_recalled_stack(sit):
    player = sit().press(f"{ATTACK} {CHECKS}")
    assert player.press(". . F enter").inputs["firers"] == "426:dm 447:pinned 447 8-0"
    assert player.press("..... F enter").inputs["targets"] == "426:dm 447 447 8-0"  # their RPh
    assert player.press(". F enter").inputs["firers"] == "426:broken 447 447 8-0"


@settings(max_examples=sample_size(thorough=5))
@given(throws=st.lists(st.sampled_from(["11", "66", "55", "43", "12"]), min_size=1, max_size=4))
def test_undo_restores_the_stack(sit, throws):
    player = sit(match=" ".join(throws)).press(ATTACK)
    stacks = []
    for dice in throws:
        waiting = player.session.match.waiting_rolls.items[0]
        stacks.append(waiting.request.inputs["stack"])
        faces = dice[0] if "wound" in waiting.text.lower() else dice
        player.press(f"{faces} enter")
    for stack in reversed(stacks):
        player.press("U")
        assert player.session.match.waiting_rolls.items[0].request.inputs["stack"] == stack
    assert player.press("U").session.match.waiting_rolls.items == []
    assert player.press("E").session.modes[-1].advice().options == ()
    assert player.press("backspace").inputs["targets"] == "447 447 447 8-0"


def test_undo_reaches_a_form_that_was_made_ready_for_the_next_shot(sit):
    player = sit().press(f"{ATTACK} {CHECKS} N U N enter 56 enter N")
    assert player.inputs["targets"] == "426:dm 447:pinned 426:dm 8-0"


@pytest.mark.parametrize("line", [":ift 467 4677 hmg > 447", "F467 4677 hmg"])
def test_a_mistyped_counter_keeps_the_line(sit, line):
    player = sit().enter(line)
    assert "'4677' is not a counter. Did you mean '467'?" in player.text
    assert "467 4677 hmg" in player.text


def test_an_ambiguous_counter_asks(sit):
    player = sit().enter(":ift enemy_nationality=american 467 > 126")
    assert "Which 1-2-6? Type 126:half or 126:crew." in player.text
    assert "NOT ALLOWED" not in player.text


def test_counters_and_terrain_take_the_place_of_the_last_attack_s_numbers(sit):
    sit().press("8 t2 l-2 enter 66 enter :2x467>447_stone_23 enter")
    assert [roll["values"]["drm"] for roll in logged()] == [0, 3]


def test_a_number_takes_the_place_of_the_counters(sit):
    player = sit().press(":2x467>447_woods enter f 6 t 2")
    assert [player.inputs[name] for name in ("firers", "fp", "terrain", "tem")] == [
        "",
        6,
        "none",
        2,
    ]


@pytest.mark.parametrize("size", SIZES)
def test_the_stack_is_on_screen_throughout(sit, size):
    player = sit(size=size).press(ATTACK)
    assert "8-0 1MC: 7 or less; 7 pins" in player.words
    assert "4-2-6 broken" in player.press("33 enter 54 enter").words


def test_the_digits_after_a_counter_are_the_range(sit):
    assert "Range 12" in sit("to-hit").press("F 75L enter E 8/3 enter 12").words
    assert "Hexes 3" in sit().press("F 467 enter W woods enter 3").words
    assert "Firepower 8" in sit().press("E 447 enter 8").words
