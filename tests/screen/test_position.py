"""The position in the app: the keys that it takes, its screen, and a second seat."""

import pytest

from tests.helpers import cli, keys, logged
from tests.position.game_table import SET_UP

UNITS = """
    F5 = german 2x467 hmg 9-1 woods; G8 = russian 3x447 8-0 stone
    H2 = german 2x467 8-1 woods; J5 = russian 447 lmg wooden
"""


@pytest.fixture
def sit(play):
    def sit_down(lines="", **options):
        player = play("asl", match="m", set_up=False, **options)
        for line in f"{SET_UP};{UNITS};{lines}".replace("\n", ";").split(";"):
            if line.strip():
                player.paste_quick_line(line.strip())
        return player

    return sit_down


def outcomes():
    return [entry["outcome"] for entry in logged("m") if "outcome" in entry]


def stack(place):
    known = cli("position --match m --json").json["hexes"].get(place, {"units": []})
    return [f"{unit['counter']} {unit['state']}" for unit in known["units"]]


@pytest.mark.parametrize("attack", [":F5>G8_23 enter", "F F5 enter E G8 enter 23 enter"])
def test_a_fire_group_at_a_stack_of_four_with_its_checks_takes_24_keys(sit, attack):
    script = f"{attack} 33 enter 54 enter 24 enter 12 enter"
    sit("phase pfph").press(script)
    assert len(keys(script)) <= 24
    # 15 FP is the 12 column, and 5 + 3 - 1 is a 1MC there.
    assert outcomes() == ["1MC", "pass", "break", "pin", "pass"]
    assert stack("G8") == ["447 broken", "447 pinned", "447 good", "8-0 good"]


def test_a_stack_caught_moving_with_three_checks_takes_28_keys(sit):
    script = "M H2_I4_op enter F J5 enter 34 enter 12 enter 23 enter 55 enter"
    sit("phase mph").press(script)
    assert len(keys(script)) <= 28
    fire = next(entry for entry in logged("m") if "outcome" in entry)
    assert fire["values"]["drm"] == -2  # FFNAM and FFMO
    # At two hexes, 6 FP with 7 - 2 is a 1MC.
    assert outcomes() == ["1MC", "pass", "pass", "break"]
    assert stack("I4") == ["467 good", "467 broken", "8-1 good"]


def test_three_rallies_take_14_keys(sit):
    broken = "A1 = german 467:broken 8-0 woods; A3 = german 447:broken 8-1 open"
    script = "N 34 enter N 54 enter N 34 enter"
    sit(f"{broken}; A5 = russian 447:broken 7-0 stone").press(script)
    assert len(keys(script)) <= 14
    assert [stack(place)[0] for place in ("A1", "A3", "A5")] == [
        "467 good",
        "447 broken",
        "447 good",
    ]


def test_telling_a_move_takes_8_keys(sit):
    script = "M F5_G6 enter"
    sit("phase afph").press(script)
    assert len(keys(script)) <= 8
    assert (stack("F5"), len(stack("G6"))) == ([], 4)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (":F5 548 to G6", "has no"),
        (":F5 = 467 wodos", "wodos"),
        (":F5 = 467 woods > Z99", "Z99"),
        ("MF5 G6 wodos", "wodos"),
    ],
)
def test_a_line_that_is_not_understood_changes_nothing_and_stays(sit, line, why):
    player = sit("phase pfph")
    before = cli("position --match m --json").json
    player.enter(line)
    assert cli("position --match m --json").json == before
    assert player.words.count(why) >= 1
    assert line[1:] in player.text


def test_the_end_of_a_phase_lists_the_counters_to_take_off(sit):
    player = sit("phase pfph; F5 > G8 65; phase afph").press(".")
    assert "Take off Prep Fire in F5" in player.words


def test_nor_is_that_list_given_again_after_the_other_seat_has_moved_on(sit, play):
    player = sit("phase pfph; F5 > G8 56; phase dfph").press(".")
    other = play("asl", match="m", set_up=False)
    other.press(".")
    assert "Take off Prep Fire" in player.poll().words
    assert "Take off" not in player.press(".").words


def test_n_starts_from_the_top_of_each_phases_list(sit):
    player = sit("F5 467 is broken; G8 447 is broken").press("N")
    first = player.session.form.hexes
    player.press(". , R N")
    assert player.session.form.hexes == first


def test_the_position_screen_moves_changes_removes_adds_and_undoes(sit):
    player = sit().press("P")
    assert "German F5 2x4-6-7 HMG 9-1 woods" in player.words
    assert "Russian G8 3x4-4-7 8-0 stone building" in player.words

    player.press("right c broken enter")
    assert stack("F5") == ["467 broken", "467 good", "hmg good", "9-1 good"]
    player.press("x")
    assert stack("F5") == ["467 good", "hmg good", "9-1 good"]
    assert "4-6-7" in player.lines[-2] + player.lines[-3]
    player.press("a 8-0 enter m E5_brush enter")
    assert (stack("F5"), stack("E5")) == ([], ["467 good", "hmg good", "9-1 good", "8-0 good"])
    player.press("U U U U")
    assert stack("F5") == ["467 good", "467 good", "hmg good", "9-1 good"]


def test_the_position_is_there_after_a_restart(sit, play):
    sit("phase pfph; F5 > G8 23").press("33 enter").session.seat.save_screen()
    player = play("asl", match="m", set_up=False).press("54 enter")
    assert stack("G8")[0] == "447 broken"
    assert "4-4-7 (broken, DM)" in player.press("P").words


def test_a_second_seat_follows_the_position_but_not_its_secrets(sit, play):
    owner = sit(seat="10.0.0.1")
    other = play("asl", match="m", set_up=False, seat="10.0.0.2").press("P")
    owner.enter(":C3 = german 838:concealed 10-3:concealed woods")
    owner.enter(":D9 = german 548:hidden woods")
    owner.enter(":F5 to G6")

    seen = other.poll().words
    assert "German G6 2x4-6-7" in seen
    assert "German C3 ?" in seen
    seen += other.press("q L").words
    for secret in ("8-3-8", "838", "10-3", "5-4-8", "548", "D9"):
        assert secret not in seen
    assert "8-3-8" in owner.press("P").words


def test_a_reply_in_close_combat_shows_counters_without_their_numbers(sit):
    player = sit("phase ccph; C3 = german 2x548 russian 447 open; close-combat C3 66")
    assert "2x5-4-8" in player.press("N").text
    assert "#" not in player.text


def test_a_check_that_is_undone_takes_the_next_dice_after_the_move_has_gone_on(sit):
    player = sit("phase mph; H4 = german 467 open")
    player.press("M H4_I4_open enter F J5 enter 45 enter 13 enter M I5_woods enter F J5 enter")
    player.press("U U 14 enter")
    rolls = [entry for entry in logged("m") if "outcome" in entry]
    assert [(roll["chart"], roll["withdrawn"]) for roll in rolls] == [
        ("ift", False),
        ("morale-check", True),
        ("morale-check", False),
    ]


def test_digits_after_n_are_the_dice_of_a_roll_between_hexes(sit):
    player = sit("phase ccph; C3 = german 2x548 russian 447 woods; ambush C3 33")
    player.press("N 56 enter")
    assert (logged("m")[-1]["dice"], logged("m")[-1]["chart"]) == ([5, 6], "close-combat")


def test_a_sniper_s_hex_is_offered_before_the_next_shot(sit):
    player = sit("san 0 6; phase pfph; F5 hmg > G8 15").press("1 enter")
    assert "N the hex that it strikes" in player.words


def test_the_other_seat_is_told_of_a_stack_that_moves(sit, play):
    mover = sit("phase mph", seat="10.0.0.1")
    other = play("asl", match="m", set_up=False, seat="10.0.0.2")
    mover.press("M H2_I4_open enter")
    assert "I4 2x4-6-7 8-1: First Fire" in other.poll().words
    other.press("N F J5 enter 65 enter")
    assert logged("m")[-1]["values"]["drm"] == -2
