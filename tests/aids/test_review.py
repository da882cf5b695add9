"""Confirming an aid on the screen: after a paste in the app, and from `new-game` in a terminal."""

import pytest

from scripts.terminal import UMPIRE, Terminal
from tests.aids import AIDS, COMBAT, saved

IN_DOUBT = "Roll 1 2 3\n3 or less A A B\n4-9 A B B\n10+ B B B\n\nModifiers\n- 1 Rain\n+1 Leader\n"


@pytest.fixture
def reviewing(play):
    def paste(text):
        player = play(greeted=True, size=(100, 40)).press("N").paste(text)
        return player.press("enter").enter("mine")

    return paste


def test_an_aid_that_is_pasted_on_the_first_screen_is_played(home, reviewing):
    player = reviewing((AIDS / "whole-aid.md").read_text())
    assert "Table 1 of 3" in player.text
    combat = player.press("y").text
    assert "Battery: +1 on the dice for each, up to 2 in all" in combat
    assert "A sample roll: 2 to 1 → column 2:1" in combat
    assert not (home / "games/mine.toml").exists()
    player.press("yy").enter(":combat attack=4 leader_present 6")
    assert "Defender eliminated" in player.text


def test_the_player_settles_the_dice_and_changes_the_columns_and_the_modifiers(home, reviewing):
    player = reviewing(IN_DOUBT)
    assert "Press d until the dice are right" in player.press("y").text
    assert not (home / "games/mine.toml").exists()
    assert "Dice: 2d6" in player.press("dd").text
    assert "attack minus defense" in player.press("c").text
    player.press("m enter").press("backspace " * 8).enter("Rain")
    assert "Cannot read 'Rain' as a modifier" in player.text
    player.enter(": -1").press("down enter home").enter("#").press("q y")
    chart = saved(home)["charts"]["combat"]
    assert (chart["dice"], chart["table"]["by"]) == ("2d6", "difference")
    assert chart["inputs"]["rain"]["add"] == -1
    assert "leader" not in chart["inputs"]


def test_the_player_changes_the_direction(home, reviewing):
    player = reviewing((AIDS / "dice-across.txt").read_text())
    assert "a column for each roll" in player.text
    assert "a row for each roll" in player.press("r").text
    player.press("y")
    assert "layout" not in saved(home)["charts"]["combat"]["table"]


def test_a_name_that_is_taken_loses_nothing(play):
    player = play(greeted=True).press("N").paste(COMBAT).press("enter").enter("asl")
    assert "already a game" in player.text
    assert "Table 1 of 1" in player.enter("2").text


@pytest.mark.parametrize(("key", "status", "files"), [("y", 0, 1), ("q", 2, 0), ("ctrl+c", 2, 0)])
def test_new_game_shows_the_review_in_a_terminal(home, key, status, files):
    with Terminal([UMPIRE, "new-game", "mine", "--from", AIDS / "open-range.csv"]) as terminal:
        terminal.wait_for("A sample roll")
        terminal.press(key)
        terminal.wait_for("Wrote" if files else "nothing was written")
        assert terminal.process.wait(10) == status
    assert len(list((home / "games").iterdir())) == files
