"""A match assumes no fact that changes an answer."""

import pytest

from tests.helpers import cli, logged


def outcomes():
    return [roll["outcome"] for roll in logged()]


def test_the_set_up_asks_for_the_year(player_of_asl):
    assert "recorded" in player_of_asl.enter(".:to-hit pf > 8/3 @1 65").text
    assert logged()[0]["inputs"]["year"] == 44


def test_the_elr_is_asked_for_at_the_first_failure_and_kept(play):
    player = play("asl", "morale-check", set_up=False)
    assert "recorded" in player.enter("8").enter("35").text  # it is pinned, whatever its ELR
    assert "depends on the Allied ELR" in player.enter("7").enter("64").text
    assert outcomes() == ["pin"]
    player.enter("2").enter("7").enter("64")
    assert outcomes() == ["pin", "replaced", "replaced"]  # it fails by 3


def test_the_san_is_asked_for_when_the_dice_could_wake_a_sniper(play):
    player = play("asl", "ift", set_up=False)
    assert "recorded" in player.press("1 enter 56 enter").text
    assert "depends on the Allied SAN" in player.press("enter 25 enter").text
    assert "Sniper attack" in player.enter("7").text
    rolls = [(roll["phase"], roll["events"]) for roll in logged()]
    assert rolls == [("Prep Fire Phase", []), ("Prep Fire Phase", ["sniper"])]


def test_a_question_that_is_left_records_nothing_and_comes_again(play):
    player = play("asl", "ift", set_up=False)
    assert "depends on the Allied SAN" in player.press("1 enter 25 enter").text
    assert "Allied SAN takes a whole number" in player.press("enter").text
    assert "Enter records it" in player.press("backspace").text
    assert outcomes() == []
    assert "depends on the Allied SAN" in player.press("enter").text


def test_the_nation_and_the_year_are_asked_for_before_the_dice(play):
    player = play("asl", "to-hit", set_up=False)
    assert "depends on the Axis nation" in player.enter("9F75").text
    assert "Type the start of its name" in player.press("enter").text
    assert "depends on the year" in player.enter("am").text
    assert "recorded" in player.enter("43").press("enter 65 enter").text
    assert logged()[0]["values"]["th"] == 8  # the red number at 7 to 12 hexes; the black is 9


def test_fire_in_the_rally_phase_asks_which_phase_it_is(player_of_asl):
    assert "Which phase is this?" in player_of_asl.enter(":ift 8 +4 13").text
    assert "a sniper attack follows" in player_of_asl.press("p").text
    (roll,) = logged()
    assert (roll["phase"], roll["dice"], roll["values"]["drm"]) == ("Prep Fire Phase", [1, 3], 4)


def test_the_check_after_a_plain_number_attack_asks_for_the_morale(player_of_asl):
    assert "Type its Morale" in player_of_asl.press(". 8 t2 enter 23 enter").text
    assert "Morale takes a whole number" in player_of_asl.enter("35").text  # dice, from habit
    assert "Morale is still to be typed" in player_of_asl.press("enter").text
    assert "against morale 9" in player_of_asl.enter("9").enter("35").text
    assert outcomes() == ["1MC", "pin"]


def test_a_killed_sniper_lowers_the_san_and_undo_restores_it(player_of_asl):
    text = player_of_asl.enter(":sniper-check 11").text
    assert "SAN 3/3" in text
    assert "recorded" in text
    assert "not as recorded" not in text
    assert "SAN 3/2" in player_of_asl.press("enter 11 enter").text
    assert "SAN 3/0" in player_of_asl.press("enter 11 enter").text  # below 2 there is no sniper
    assert "SAN 3/2" in player_of_asl.press("U").text
    assert "SAN 2/2" in player_of_asl.enter(":sniper target=sniper 1").text


@pytest.mark.parametrize(
    ("line", "fact"),
    [
        ("morale-check morale=7 --dice 6,4", "elr"),
        ("to-hit gun=75 range=9 --dice 6,5", "nationality"),
        ("panzerfaust nationality=german --dice 4", "year"),
    ],
)
def test_a_script_s_roll_that_depends_on_an_unknown_fact_is_not_recorded(line, fact):
    answer = cli(f"resolve asl {line} --json --match july").json
    assert (answer["outcome"], f"Give {fact}=" in answer["reason"]) == ("not-allowed", True)
    assert logged() == []
    assert cli(f"resolve asl {line} --json").json["outcome"] != "not-allowed"


def test_a_script_s_roll_that_could_wake_a_sniper_offers_the_attack():
    answer = cli("resolve asl ift fp=8 --dice 3,4 --json --match july").json
    assert [offer["reason"] for offer in answer["offers"]] == [
        "Sniper attack, if the Allied SAN is 7"
    ]
    assert outcomes() == ["1MC"]
