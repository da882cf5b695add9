"""The guided tour, played from its own words on the screen."""

import tempfile
from pathlib import Path

import pytest

from tests.helpers import logged
from tests.player import key_event

SEEN_ALONG_THE_WAY = {
    "s": {3: "Type the bombardment die", 4: "Target is disrupted", 6: "Column 12", 7: "Ridge 2L",
          9: "3 MP will buy", 12: "There is no assault", 13: "N on to the assault", 14: "Shift 1 column left"},
    "a": {6: "15 FP → column 12 · DRM +2", 7: "1MC", 9: "4-2-6 broken", 11: "the next shot of the HMG",
          13: "No effect", 14: "7 FP → column 6 · DRM +1"},
}  # fmt: skip


def do_the_step(player):
    keys = player.session.tour.step.keys
    player.send(*(key_event(key if len(key) == 1 else key.lower()) for key in keys))


@pytest.mark.parametrize("size", [(80, 24), (50, 40)])
@pytest.mark.parametrize("game", SEEN_ALONG_THE_WAY)
def test_each_step_shows_its_words_and_what_they_speak_of(play, game, size):
    player = play(greeted=True, size=size).press(f"T {game}")
    for number in range(1, 15):
        screen = player.words
        assert player.session.tour.step.say in screen
        assert f"Tour {number}/14" in screen
        assert SEEN_ALONG_THE_WAY[game].get(number, "").lower() in screen.lower()
        assert not (player.session.message and player.session.message.is_error)
        do_the_step(player)
    assert "Which game?" in player.text
    assert player.session.seat.matches.all() == []


def test_a_wrong_key_a_tap_and_a_paste_change_nothing(play):
    assert play(greeted=True).press("T a . F 2 escape").session.tour
    assert not play(greeted=True).press("T a . escape").session.tour
    player = play(greeted=True).press("T a . f")
    assert "Not that key. Next is a capital F." in player.text
    player.tap("To Hit").paste("467")
    assert (player.chart, player.session.form.fields.values, player.session.modes) == (
        "ift",
        {},
        [],
    )


@pytest.mark.parametrize("key", ["Q", "q"])
def test_it_can_be_left_in_the_middle_of_a_line_and_the_match_is_as_it_was(
    play, key, tmp_path, monkeypatch
):
    scratch = Path(tmp_path, "scratch")
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    player = play("somme", "defensive-fire").press("6 enter 34 enter 8 G T a . F 2x4")
    assert len(list(scratch.iterdir())) == 1
    player.press(f"{key} q")
    assert (player.chart, player.inputs["factors"]) == ("defensive-fire", 8)
    assert [roll["dice"] for roll in logged()] == [[3, 4]]
    assert list(scratch.iterdir()) == []


def test_a_player_s_own_corrections_do_not_derail_it(play, home):
    (home / "games").mkdir(parents=True, exist_ok=True)
    (home / "games/broken.toml").write_text('format = 2\nextends = "somme"\n[charts')
    player = play(greeted=True).press("T s . enter 34 enter 2 enter . 6+4+3")
    assert "Column 12" in player.text
