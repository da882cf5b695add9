"""Finding a tank or a gun by a few letters."""

import pytest

from tests.helpers import keys, logged


@pytest.fixture
def player(play):
    player = play("asl", match="m", set_up=False)
    for line in ("sides german russian", "elr 4 3", "san 0 0", "year 44", "phase pfph"):
        player.paste_quick_line(line)
    return player


def test_a_first_shot_between_two_tanks_to_crew_survival_takes_45_keys(player):
    script = "tab F ivh enter E 34/85 enter 5 enter 43 enter 23 enter 34 enter"
    player.press(script)
    assert len(keys(script)) <= 45
    # On the hull, 17 less 11 kills on a 5. A 7 fails its Crew Survival of 6.
    assert [roll["outcome"] for roll in logged("m")] == ["hit", "eliminated", "fail"]


def test_the_matches_are_those_of_the_side_and_the_year_with_their_figures(player):
    listed = player.press("tab E t3").text
    assert "T-34 M43 76L rst rof1 11/6 mg2/4 cs5 a6" in listed
    assert "T-34 M40" not in listed
    assert "PzKpfw VG (Panther) 75LL" in player.press("escape F panth").text
    listed = player.press("ctrl+u stu").text
    assert "StuG IIIG" in listed
    assert "Stuart" not in listed


def test_several_matches_are_asked_about_and_tab_takes_the_first(player):
    assert "could be" in player.press("tab F tiger enter").text
    assert not player.inputs["gun"]
    assert player.press("tab enter").inputs["gun"].startswith("[PzKpfw VIE]")


def test_a_captured_tank_is_found_when_the_side_has_none_of_that_name(player):
    assert player.press("tab F hellc enter").inputs["gun"].startswith("[M18 GMC]")


def test_the_same_between_known_hexes_takes_20_keys(player):
    player.enter(":F5 = ivh open").enter(":F9 = t-34/85 open")
    script = ":F5>F9_43 enter 23 enter 34 enter"
    player.press(script)
    assert len(keys(script)) <= 20
    assert [roll["outcome"] for roll in logged("m")] == ["hit", "eliminated", "fail"]
    assert "T-34/85 (wreck)" in player.press("P").text


def test_first_fire_asks_whether_it_stopped_and_how_long_it_was_in_sight(player):
    player.enter(":F5 = ivh open").enter(":F9 = zis-2 brush").press(". M F5_F6_open enter")
    assert "How does the PzKpfw IVH stand?" in player.press("F F9 enter").text
    assert "Stationary" not in player.text
    assert "How many MP" in player.press("m enter").text
    player.press("2 enter 56 enter")
    assert logged("m")[-1]["values"]["drm"] == 2 + 1  # Case J1
    assert logged("m")[-1]["inputs"]["movement"] == "non-stopped"


def test_a_gun_that_keeps_its_rof_fires_again_with_its_acquisition(player):
    player.enter(":F5 = pak40 open").enter(":F9 = t-34/85 open")
    player.press("tab F F5 enter E F9 enter 16 enter 66 enter N 56 enter")
    shots = [roll for roll in logged("m") if roll["chart"] == "to-hit"]
    assert [shot["values"]["drm"] for shot in shots] == [0, -1]


def test_the_position_screen_changes_and_copies_a_vehicle(player):
    player.enter(":F5 = ivh 467 open").press("P right c bogged enter d G6 enter")
    assert "F5 PzKpfw IVH (bogged) 4-6-7" in player.text
    assert "G6 PzKpfw IVH" in player.text
