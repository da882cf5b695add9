"""The card as it is entered on the quick line, and what it says in play."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import cli
from umpire.errors import InputError
from umpire.games.asl.board.hexes import COLUMNS, hexes_between


@pytest.mark.parametrize(
    ("boards", "start", "end", "hexes"),
    [
        ("1 2", "1GG5", "2A5", 0),  # They are two halves of one hex.
        ("1 2", "1FF5", "2B5", 2),
        ("1 2", "1A1", "2GG1", 64),
        ("1 / 2", "1B10", "2B0", 0),
        ("1 / 2", "1A10", "2A1", 1),
        ("1 / 2", "1C8", "2C3", 5),
        ("1 2r", "1GG1", "2GG10", 0),
        ("1 / 2r", "1A10", "2GG10", 1),
        ("1 - / - 2", "1GG10", "2A1", 1),
    ],
)
def test_range_across_boards(boards, start, end, hexes):
    layout = tuple(tuple(row.split()) for row in boards.split("/"))
    assert hexes_between(start, end, layout) == hexes


_HEXES = st.builds("{}{}".format, st.sampled_from(COLUMNS), st.integers(1, 10))


@settings(max_examples=100, derandomize=True)
@given(_HEXES, _HEXES)
def test_turning_the_whole_map_round_changes_no_range(one, other):
    for layout, turned in (
        ((("1", "2"),), (("2r", "1r"),)),
        ((("1",), ("2r",)), (("2",), ("1r",))),
    ):
        assert hexes_between(f"1{one}", f"2{other}", layout) == hexes_between(
            f"2{other}", f"1{one}", turned
        )


def test_an_attack_between_boards_uses_the_layout(table):
    answer = table.play("boards 4 2; phase pfph; 4EE5 = 467 woods > 2C5 = 447 woods")
    assert answer["values"]["hexes"] == 4


def test_with_several_boards_a_new_hex_needs_its_board(table):
    table.play("boards 4 2")
    with pytest.raises(InputError, match="Which board is F5 on"):
        table.play("F5 = 467")
    with pytest.raises(InputError, match="no board of this scenario, which has 2 and 4"):
        table.play("3F5 = 467")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("boards 4 4", "twice"),
        ("boards 4 x", "'x' is not a board"),
        ("turns 5.25", "not a number of turns"),
        ("turns 0", "not a number of turns"),
        ("date 7/12/1944", "not a clear date"),
        ("date July 1914", "year"),
        ("reinforce 2 french 467", "no side"),
        ("reinforce 2 german 467 woods", "not a unit"),
        ("reinforce 2", "Give the turn"),
        ("ssr", "Type the phase"),
        ("enter A5", "No German reinforcements are due"),
        ("vp german", "Give the side and its points"),
    ],
)
def test_a_bad_line_changes_nothing(table, line, message):
    card = table.seat.match.card
    with pytest.raises(InputError, match=f"(?i){message}"):
        table.play(line)
    assert table.seat.match.card == card


@pytest.mark.parametrize("date", ["12 July 1943", "jul 12, 1943", "1943-07-12", "1943-7"])
def test_the_date_gives_the_year_and_the_month(table, date):
    table.play(f"date {date}")
    match = table.seat.match
    assert (match.kept("year", 0), match.kept("month", 0)) == (43, 7)


def test_a_half_turn_ends_after_the_first_side(table):
    table.play("turns 1.5; phase ccph")
    assert "Russian side's last turn" in table.play("phase rph")["said"]
    assert "ends" not in table.play("phase ccph")["said"]
    assert "German side's last turn" in table.play("phase rph")["said"]
    assert "ends with this phase" in table.play("phase ccph")["said"]
    assert "is over" in table.play("phase rph")["said"]


def test_a_special_rule_comes_up_in_its_phase_alone(table):
    table.play("ssr mph No bypass [b]in the village")
    assert "Special" not in table.play("phase pfph")["said"]
    assert "Special rule: No bypass [b]in the village" in table.play("phase mph")["said"]


def test_reinforcements_are_due_in_their_own_player_turn_until_they_enter(table):
    table.play("reinforce 1 russian 3x447 8-0; F5 = 467")
    assert "Due" not in table.play("phase ccph")["said"]
    assert "Due: Russian 3x447 8-0" in table.play("phase rph")["said"]
    said = table.play("phase mph; enter A5 woods A6 open")["said"]
    assert "3 of 6 MF" in said
    assert table.stack("A6") == "447 447 447 8-0"
    table.play("undo")
    assert table.stack("A6") == ""
    assert "Due: Russian" in table.play("phase mph")["said"]
    table.play("enter A5")
    assert "Due" not in table.play("phase dfph")["said"]


def test_units_that_enter_can_be_fired_at_as_movers(table):
    table.play("reinforce 1 german 467; C5 = russian 447 woods; phase mph; enter A5 open")
    assert table.play("C5 > A5")["values"]["drm"] == -2


def test_the_app_shows_the_card_and_takes_a_change(play):
    player = play("asl")
    player.press("C l 2 enter s rph_Roll_for_[b]fog enter C")
    assert "Special rule: Roll for [b]fog" in player.text
    assert player.session.match.card.player_turns == 4


def test_concealed_reinforcements_are_named_only_to_their_own_side(table, script_seat):
    german = script_seat("hans")
    german.play("seat german; reinforce 1 german 838:concealed; reinforce 1 german 10-3:concealed")
    russian = script_seat("ivan")
    seen = russian.play("seat russian; phase mph")["said"]
    seen += cli("scenario --seat ivan").out + cli("report --format md --seat ivan").out
    assert "German concealed units" in seen
    assert "838" not in seen
    assert "10-3" not in seen
    assert "838" in german.play("phase mph")["said"]
