"""Scenario files."""

import re

import pytest

from tests.helpers import ROOT, cli

EXAMPLE = ROOT / "examples/mill.toml"
SOUND = EXAMPLE.read_text()


def test_the_example_sets_a_match_up(script_seat):
    assert cli("scenario --match m", EXAMPLE).status == 0
    table = script_seat()
    match = table.seat.match
    assert match.sides == ["Russian", "German"]
    assert (match.attacker, match.card.player_turns) == (0, 7)
    assert [match.kept("enemy_san", 0), match.kept("enemy_san", 1)] == [2, 3]
    assert [match.kept(name, 0) for name in ("year", "month", "weather")] == [43, 10, "overcast"]
    assert table.stack("2C5") == "467 467 mmg 9-1"
    assert table.play("phase pfph; 1DD5 > 2C5")["values"]["hexes"] == 5


def test_each_seat_sees_only_its_own_concealed_units(script_seat):
    cli("scenario --match m", EXAMPLE)
    russian = script_seat("ivan")
    russian.play("seat russian")
    german = script_seat("hans")
    german.play("seat german")
    assert german.stack("2E4").startswith("467")
    assert russian.stack("2E4").startswith("?")
    assert "wooden building: German 4-6-7" in cli("report --format md --seat hans").out
    assert "wooden building: German 4-6-7" not in cli("report --format md --seat ivan").out


def test_sides_that_are_named_already_keep_their_places(script_seat):
    table = script_seat()
    table.play("sides german russian")
    cli("scenario --match m", EXAMPLE)
    assert table.play("phase rph")["said"].startswith("Turn 1")
    match = table.seat.match
    assert (match.sides, match.attacker) == (["German", "Russian"], 1)
    assert table.hexes["1DD5"]["units"][0]["side"] == "russian"
    assert match.card.reinforcements[0].side == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('game = "asl"', 'game = "als"', "Did you mean 'asl'"),
        ("turns = 3.5", "turns = 3.3", "not a number of turns"),
        ("turns = 3.5", "trns = 3.5", "Did you mean 'turns'"),
        ('"overcast"', '"overcst"', "Did you mean 'overcast'"),
        ('"14 October 1943"', '"10/11/43"', "12 July 1944"),
        ('["1 2"]', "[1, 2]", "side by side"),
        ("san = 2", "san = 9", "9"),
        ("2C5 =", "2C55 =", "not a hex"),
        ("2C5 =", "7C5 =", "no board of this scenario"),
        ("2x467 mmg 9-1 stone", "2x467 mmg 9-1 stoen", "'stoen' is no counter or terrain"),
        ('2B5 = "open"', '2C5 = "open"', "already stone"),
        ('2B5 = "open"', '2B5 = "467"', "only terrain"),
        ('"PzKpfw IVH"', '"Pzkpfw IVZZZZ"', "(Did you mean|could be|not a unit)"),
        ('side = "german"', 'side = "french"', "no side"),
        ('phase = "PFPh"', 'phase = "PFP"', "Did you mean 'PFPh'"),
        ('title = "The', "title = The", "Not valid TOML"),
    ],
)
def test_a_bad_file_gets_its_line_and_starts_no_match(tmp_path, old, new, message):
    file = tmp_path / "bad.toml"
    file.write_text(SOUND.replace(old, new, 1))
    line = SOUND[: SOUND.index(old)].count("\n") + 1
    run = cli("scenario --match m", file)
    assert run.status == 2
    assert run.err.startswith(f"{file}:{line}: ")
    assert re.search(message, run.err)
    assert "no saved match" in cli("log").err


def test_a_match_that_has_begun_is_left_alone(table):
    table.play("F5 = 467")
    assert "has begun" in cli("scenario --match m", EXAMPLE).err
    assert list(table.hexes) == ["F5"]
    assert table.seat.match.card.title == ""


def test_a_game_with_no_position_takes_a_card_too(tmp_path, play):
    file = tmp_path / "day.toml"
    file.write_text('game = "somme"\nturns = 1\n[[rules]]\nturn = 1\ntext = "No tanks."\n')
    assert cli("scenario --match day", file).status == 0
    text = play("somme", match="day").text
    assert "side's last turn." in text
    assert "Special rule: No tanks." in text


def test_a_scenario_is_pasted_in_the_app(play):
    player = play("asl", set_up=False)
    player.press("C p")
    player.paste(SOUND.replace("elr = 3", "elr = 9", 1))
    player.press("enter")
    assert "Line 15: sides[1].elr" in player.text
    assert not player.session.match.position.items
    player = play("asl", set_up=False)
    player.press("C p")
    player.paste(SOUND)
    player.press("enter")
    assert "The Mill at Verkhovye is set up." in player.text
