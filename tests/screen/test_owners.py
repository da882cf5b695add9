"""A form keeps a value for as long as its owner stays."""

import pytest

import umpire
from tests.helpers import logged

PANZER_FIRES = (
    ". tab F pz4:_75L_t_8/3 enter E t34:_76L_st_11/6 enter W woods enter 9 fb enter 65 enter"
)


def inputs_of_the_last_roll():
    return logged()[-1]["inputs"]


def test_another_gun_does_not_pay_for_the_last_but_the_target_stays(player_of_asl):
    player_of_asl.press(f"{PANZER_FIRES} F 50L enter")
    assert "Cleared what was set for another unit" in player_of_asl.text
    player_of_asl.press("enter 65 enter")
    inputs = inputs_of_the_last_roll()
    assert logged()[0]["inputs"]["buttoned_up"]
    assert "buttoned_up" not in inputs
    assert (inputs["vehicle"][:3], inputs["terrain"]) == ("t34", "woods")


def test_another_target_does_not_get_the_last_one_s_terrain_but_the_firer_stays(player_of_asl):
    player_of_asl.press(f"{PANZER_FIRES} E 4/4 enter 7 enter 65 enter")
    inputs = inputs_of_the_last_roll()
    assert inputs.keys().isdisjoint({"terrain", "acquired"})
    assert (inputs["gun"][:3], inputs["buttoned_up"]) == ("pz4", True)


def test_when_the_other_side_rolls_nothing_of_the_last_shot_stays(player_of_asl):
    player_of_asl.press(f"{PANZER_FIRES} S F t34 enter 7 enter 65 enter")
    inputs = inputs_of_the_last_roll()
    assert logged()[-1]["side"] == "Russian"
    assert inputs.keys().isdisjoint({"buttoned_up", "terrain", "vehicle", "acquired"})


def test_what_is_set_before_its_unit_is_named_is_that_unit_s(player_of_asl):
    player_of_asl.press(". tab fb W woods enter F 75L_t_8/3 enter E 11/6 enter 9 enter 65 enter")
    inputs = inputs_of_the_last_roll()
    assert (inputs["buttoned_up"], inputs["terrain"]) == (True, "woods")


def test_the_defender_s_guns_open_on_the_defender_s_row(player_of_asl):
    text = player_of_asl.press("..<<nN").text
    assert "German rolls" in text
    assert "MPh non-stopped" in text
    while "▸Guns" not in player_of_asl.text:
        player_of_asl.press(">")
    player_of_asl.press("9 enter 65 enter")
    inputs = inputs_of_the_last_roll()
    assert (logged()[-1]["side"], inputs["situation"]) == ("Russian", "defensive-stopped")


def test_a_move_goes_on_after_first_fire_which_offers_the_mover(player_of_asl):
    player_of_asl.press("..<<< F 467_lmg enter W open enter enter W woods enter enter")
    assert "Path: 3 of 4 MF" in player_of_asl.text
    assert "fire at the mover, 4-6-7 LMG" in player_of_asl.press(">>>").text
    player_of_asl.press("F 447 enter E enter 2 enter 65 enter")
    inputs = inputs_of_the_last_roll()
    assert (inputs["targets"], inputs["terrain"]) == ("467 lmg", "woods")
    assert "Path: 3 of 4 MF" in player_of_asl.press("<<<").text
    assert "Path: 0 of 4 MF" in player_of_asl.press("F 468 enter").text


def test_the_mover_is_offered_as_earlier_fire_has_left_it(player_of_asl):
    player_of_asl.press("..<<< F 2x467 enter >>> F 447 enter E enter 2 enter")
    player_of_asl.enter("23")  # a 5 on 4 FP is a 1MC
    assert "Put a Pin on the second 4-6-7" in player_of_asl.enter("12").enter("24").text
    assert "fire at the mover, 4-6-7 4-6-7:pinned" in player_of_asl.enter(":ift").text


def test_each_square_of_a_move_starts_clear_and_straight(play):
    player = play("somme", "movement").press("6wd enter enter")
    assert "Path: 4 of 6 MP" in player.text  # 3 for woods by a corner, and 1 for clear


@pytest.mark.parametrize("chart", umpire.load_game("asl").charts(), ids=lambda chart: chart.id)
def test_the_enemy_s_counters_belong_to_the_target_on_every_chart(chart):
    for field in chart.inputs.values():
        if field.grammar and field.grammar.names_units:
            assert field.owner == ("target" if field.is_enemys else "unit"), field.name
