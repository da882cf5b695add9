"""From one roll to the next, and from one phase to the next."""

import random
import re

import pytest

import umpire
from tests.helpers import MECHANISMS, SIZES, keys, logged
from tests.sampling import sample_size
from umpire.play.quick import commands

ATTACK = ". 8 t2 y3 m7 enter 23 enter"


def charts():
    return [roll["chart"] for roll in logged()]


def test_each_waiting_check_takes_three_keys(play):
    player = play("asl").press(ATTACK)
    assert "Type its faces Morale 7 · DRM +1" in player.text
    player.press("12 enter 33 enter N enter 56 enter")
    assert [roll["outcome"] for roll in logged()] == ["1MC", "pass", "pin", "break"]


def test_a_stray_enter_rolls_nothing_for_a_player_who_throws_their_own(play):
    player = play("asl").press(f"{ATTACK} enter enter enter")
    assert charts() == ["ift"]
    player.press("34 enter")
    assert charts() == ["ift", "morale-check"]


def test_a_player_who_has_the_dice_rolled_goes_on_with_enter(play):
    play("asl").press(". 36 t-4 y9 enter enter enter enter")
    assert [(roll["chart"], roll["origin"]) for roll in logged()] == [
        ("ift", "rolled"),
        ("random-selection", "rolled"),
    ]


def test_other_keys_are_the_form_s_and_a_wrong_digit_can_be_taken_back(play):
    player = play("asl").press(f"{ATTACK} 6 backspace backspace")
    assert (player.chart, player.session.modes) == ("ift", [])
    assert player.press("t 3").inputs["tem"] == 3


@pytest.mark.parametrize(
    "script", [". 8 t2 enter 56 enter", ". 8 t2 enter 23 enter 7 enter 34 enter"]
)
def test_digits_after_the_last_roll_are_the_next_attack_s_firepower(play, script):
    inputs = play("asl").press(f"{script} 6").inputs
    assert (inputs["fp"], inputs["tem"]) == (6, 2)


def test_the_oldest_attack_s_rolls_open_first_and_each_names_its_attack(play):
    player = play("asl").press(". 8 y2 m7 enter 23 enter f 12 enter 24 enter")
    assert "2MC, unit 1 of 2 (+3 more) · after IFT 8, dice 2 3" in player.text
    assert "Type the faces for Allied: 2MC, unit 1 of 2" in player.text
    assert "Heat of Battle (+3 more) · after IFT 8" in player.press("N enter 11 enter").text
    assert "unit 2 of 2 (+2 more) · after IFT 8" in player.press("34 enter").text
    assert "after IFT 12, dice 2 4" in player.press("12 enter").text


@pytest.mark.parametrize("way_in", ["N", ""])
def test_a_follow_up_asks_for_the_number_that_it_lacks(play, way_in):
    player = play("asl").press(".").enter(":to-hit 3 target=area 13")
    assert "Type its Firepower" in player.text
    assert "NOT ALLOWED" not in player.press(way_in).text
    assert "6 FP → column 6" in player.press("12").text


def test_a_phase_left_by_mistake_comes_back_as_it_was(play):
    player = play("asl").press(". 8 t2 tab r9 t .")
    assert player.inputs["fp"] == 1
    assert player.press(". , ,").inputs["range"] == 9
    assert player.press("shift+tab").inputs["tem"] == 2


def test_a_sum_stays_in_sight_and_can_be_added_to(play):
    player = play("asl").press(". 4x2+3 t")
    assert "4x2+3=11" in player.text
    assert "4x2+3+2=13" in player.press("f +2 down").poll().text
    assert "4x2+3+2=13" in play().text
    assert "4+4=8" in player.enter(":ift 4+4").text
    assert "4+4" not in player.press("right").text.split("Firepower")[1].split("\n")[0]


def test_the_path_names_its_terrain_and_the_next_unit_keeps_the_allowance(play):
    player = play("somme", "movement").press("6 w enter w d enter")
    assert ("1 woods +2 =2" in player.text, "2 woods, diagonal +3 =5" in player.text) == (
        True,
        True,
    )
    assert "Path: 0 of 6 MP" in player.press("R").text


def test_last_rolls_name_the_side_and_chart_even_in_the_longest_phase(play):
    player = play("asl").press("..").enter(":random 4 5251")
    sidebar = [line[:15].strip() for line in player.lines]
    at = next(at for at, line in enumerate(sidebar) if "Last rolls" in line)
    assert (sidebar[at + 1].split()[0][:3], sidebar[at + 2].split()[0]) == ("All", "5251")


def test_doubles_that_cower_are_put_in_words(play):
    text = play("asl", size=(120, 36)).press(". 6 t2").text
    assert ("The firer cowers, so two 2s give NMC" in text, "2+2" in text) == (True, False)


def test_a_bombardment_names_its_column_as_the_table_does(play):
    assert "Column 12 ·" in play("somme", "bombardment").press("13").text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("chart", ["ift", "to-hit", "morale-check", "close-combat", "ambush"])
def test_every_field_that_is_set_is_in_sight(play, chart, size):
    player, source = play("asl", size=size).press(".."), random.Random(chart)
    fields = umpire.load_game("asl").chart(chart).inputs.values()
    toggles = [field for field in fields if field.default is False and not field.hidden]
    for _ in range(sample_size(thorough=4)):
        chosen = source.sample(toggles, 4)
        names = " ".join(field.name for field in chosen)
        player.paste_quick_line(f"{chart} {names}")
        text = player.press("down " * source.randrange(20)).text.lower()
        assert [field.label for field in chosen if field.label[:8].lower() not in text] == []


def test_a_line_of_text_has_a_cursor_and_the_quick_line_a_history(play):
    player = play("asl").press(". :ift_8_+2 left left left 0 home delete i enter")
    assert (player.inputs["fp"], player.inputs["other"]) == (80, 2)
    assert player.enter(":ift 4").press(": up up backspace 3 enter").inputs["other"] == 3


def test_a_long_choice_is_a_list_that_narrows(play):
    player = play("asl").enter(":heat").press("n")
    assert ("Finnish" in player.text, "Finnish" in player.press("it").text) == (True, False)
    assert player.press("down enter").inputs["nationality"] == "british"


@pytest.mark.parametrize("text", ["हिन्दी", "น้ำแข็ง", "漢字 é", "[b]x[/] $a"])
def test_users_text_is_shown_as_it_is(play, text):
    player = play("asl", match=text).press("G 1").enter(text).press("q").enter(f":note {text}")
    assert player.text.count(text) >= 3
    assert f"Note {text}" in player.press("L").text


def test_a_panel_that_comes_back_shows_nothing_stale(play):
    player = play("asl")
    for key in keys(". 8 t 2 enter 23 enter 7 enter 34 enter"):
        assert player.press(key).lines
    assert "Working" not in player.press(".").text
    assert player.lines == player.repaint().lines


def test_backspace_takes_a_present_value_a_letter_at_a_time(play):
    player = play("asl", "ift").press("G 1 backspace backspace backspace backspace Red enter")
    assert player.session.match.sides[0] == "Red"


def test_a_frame_that_is_painted_late_survives_a_change_of_game(play):
    """In a burst of keys, Textual may paint between a key and the drawing that follows it."""
    player = play("asl", size=(120, 36)).press(". 8 enter 34 enter")
    assert "rolls" in player.text
    commands.switch_game(player.session.seat, "somme")
    assert [strip.cell_length for strip in player.repaint().strips] == [120] * 36
    assert "Somme" in player.press("up").lines[0]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_tabs_that_do_not_fit_are_shown_a_page_at_a_time_and_whole(play, width):
    player = play("mechanisms", files=[MECHANISMS], size=(width, 24))
    labels = [player.session.game.tab_of(chart) for chart in player.session.forms.tabs]
    for at, label in enumerate(labels):
        line = next(line for line in player.lines[1:3] if "‹" in line[1:] or "›" in line[12:])
        shown = re.split(" {2,}", line.removeprefix("─Sequence ─────").strip())
        whole = [text for text in shown if text not in "‹›"]
        first = labels.index(whole[0])
        assert label in whole
        assert shown == ["‹"] * bool(first) + labels[first : first + len(whole)] + ["›"] * (
            labels[-1] not in whole
        ), at
        player.press("tab")
    before = player.chart
    assert player.tap("›").chart != before
