import pytest

from tests.helpers import SIZES, keys, logged

# One player turn: keys, and what the screen must then say.
ASL_TURN = [
    ("G s3 enter l4 enter q <<<<< enter 11 enter", "The wind changes"),
    ("N enter 1 enter", "There is still no wind"),
    (">>> enter 11 enter", "next, Axis: Leader Creation"),
    ("N enter 2 enter", "An 8-0 leader is created"),
    (". 8 t2 m7 enter 13 enter", "next, Allied: 1MC for the target (+1 more)"),
    ("N enter 11 enter", "next, Allied: Heat of Battle"),
    ("N enter 34 enter", "next, Allied: Sniper attack"),
    ("N t enter 2 enter", "next, Axis: Wound severity"),
    ("N enter 5 enter", "Killed in action"),
    (". 12 no enter 45 enter", "Leaves 6 residual FP"),
    ("X >> R 4 enter 56 enter", "the firer's morale check"),
    ("N 7 enter", "Breaks 11 against morale 7"),
    (". tab k n14 a6 enter 25 enter", "It strikes the turret"),
    ("N enter 44 enter", "The vehicle is shocked"),
    (". 8 enter 56 enter", "No effect 11 on column 4"),
    (".", "Interdiction"),
    (".", "PAATC"),
    (". c enter 24 enter", "The attacker ambushes"),
    ("N 8 d4 enter 26 enter", "Casualty Reduction for the target"),
    ("N 2 enter 34 enter", "No effect 7 +1 = 8 against kill number 3"),
    (".", "Turn 1 · Allied attacks"),
]


@pytest.mark.parametrize("size", SIZES)
def test_a_player_turn_through_all_eight_phases(play, size):
    player = play("asl", size=size)
    for script, words in ASL_TURN:
        assert words in player.press(script).text, script
    assert [(roll["chart"], roll["side"]) for roll in logged()] == [
        ("wind-change", "Axis"), ("wind-shift", "Axis"),
        ("rally", "Axis"), ("leader-creation", "Axis"),
        ("ift", "Axis"), ("morale-check", "Allied"), ("heat-of-battle", "Allied"),
        ("sniper", "Allied"), ("wounds", "Axis"), ("ift", "Allied"), ("ift", "Allied"),
        ("morale-check", "Allied"), ("to-hit", "Allied"), ("to-kill", "Allied"), ("ift", "Axis"),
        ("ambush", "Axis"), ("close-combat", "Axis"), ("close-combat", "Allied"),
    ]  # fmt: skip
    assert "Turn 2 · Axis attacks" in player.press("........").text


def test_an_attack_takes_7_keys_and_its_morale_check_6(play):
    attack, check = "8 t2 enter 23 enter", "N 8 enter 34 enter"
    play("asl").press(".").press(attack).press(check)
    assert (len(keys(attack)), len(keys(check))) == (7, 6)
    assert [roll["outcome"] for roll in logged()] == ["1MC", "pin"]


def test_steps_fill_in_their_charts(play):
    player = play("asl").press(".... tab")
    assert (player.chart, player.inputs["situation"]) == ("to-hit", "advancing-stopped")
    assert (player.press(",, >").inputs["fire"], player.press(">>>").chart) == (
        "subsequent",
        "to-hit",
    )
    assert (player.inputs["situation"], "Axis rolls" in player.text) == ("move-stopped", True)


def test_one_key_changes_the_side_and_with_it_the_san(play):
    player = play("asl").press("G s3 enter q . 8 enter 12")
    assert "sniper" not in player.text
    assert "Enemy SAN" in player.press("S").text
    assert "Allied rolls" in player.text


def test_a_follow_up_leaves_the_chart_s_own_form_alone(play):
    player = play("asl").press(".... 6 tab y k p12 enter 23 enter N")
    assert (player.chart, player.inputs["ordnance"]) == ("ift", "hit")
    assert "12 FP → column 12" in player.text
    assert player.press("X").chart == "to-hit"
    assert player.press("shift+tab").inputs.items() >= {"fp": 6, "ordnance": "no"}.items()


def test_undo_takes_back_what_a_roll_called_for_and_reopens_what_it_answered(play):
    player = play("asl").press(". 8 enter 23 enter N 7 enter 11 enter")
    assert [waiting.text for waiting in player.press("U").session.match.waiting_rolls.items] == [
        "2MC for the target"
    ]
    assert (player.press("U").session.match.waiting_rolls.items, player.chart) == ([], "ift")
    assert [roll["withdrawn"] for roll in logged()] == [True, True]
    assert "no roll to undo" in player.press("U").text


def test_waiting_rolls_stay_with_their_phase(play):
    player = play("asl").press(". 8 y3 enter 23 enter X .")
    assert "2 rolls left waiting" in player.text
    assert "unit 2 of 3" in player.press(",").text


def test_the_vehicle_form_fills_in_to_hit(play):
    player = play("asl").press("....").enter(":vehicle-status new_hex").press("N")
    assert (player.chart, player.inputs["situation"]) == ("to-hit", "advancing-motion-moved")


def test_both_sides_are_on_one_screen(play):
    player = play("asl").press("....... c d x")
    assert player.text.count("Stealthy") == 2
    assert "Attacker -2 · defender +1" in player.text
    assert "Reply 1-4 · kill 3" in player.press("tab 12 d4").text
    assert "3-1 · kill 8" in player.text


@pytest.mark.parametrize(("role", "side"), [("", "Axis"), ("r", "Allied")])
def test_a_moving_vehicle_s_shot_is_its_own_side_s_and_a_shot_at_it_the_enemy_s(play, role, side):
    assert f"{side} rolls S" in play("asl").press(f".. shift+tab shift+tab {role} n N").text


def test_reset_returns_a_follow_up_to_what_was_filled_in(play):
    player = play("asl").press(". 8 enter 23 enter N b c4 R")
    assert (player.inputs["check"], player.inputs["broken"]) == (2, False)


def test_each_side_s_elr_and_nationality_are_remembered(play):
    player = play("asl").press(".").enter(":mc elr=2").enter(":hob russian").press("R .")
    assert player.enter(":mc").inputs["elr"] == 5
    assert player.press("S").inputs["elr"] == 2
    assert player.enter(":hob").press("S").inputs["nationality"] == "russian"
