"""The figures are those of A26.211 and A26.212, and of the examples under them."""

import pytest

from umpire.errors import InputError
from umpire.play.scenario.points import tally_of


def score(table):
    """Return the German Casualty VP and Exit VP, and then the Russian."""
    table.seat.match.refresh()
    german, russian = tally_of(table.seat.match).points
    return german.casualty, german.exit, russian.casualty, russian.exit


@pytest.mark.parametrize(
    ("units", "points"),
    [
        ("447", 2),
        ("237", 1),
        ("228", 2),
        ("8-0", 1),
        ("6+1", 1),
        ("9-1", 2),
        ("10-3:wounded", 4),
        ("hero", 0),
        ("447 hmg", 2),
        ("45L 6/4 mg-/2", 6),  # T-70
        ("76 11/11 mg2/4", 7),  # KV-1E
        ("1/1 mg-/2", 5),  # T-37
        ("122L 26/14 mg-/4", 10),  # IS-3
        ("*/*", 1),  # a truck
        ("76L unarmored", 4),  # IAG-10-AA
        ("76 11/11 mg2/4 malf abandoned", 4),  # the KV-1E under A26.222
    ],
)
def test_what_a_unit_is_worth(table, units, points):
    table.play(f"G8 = russian {units}; G8 is eliminated")
    assert score(table) == (points, 0, 0, 0)


def test_a_gun_is_worth_two_beside_its_crew(table):
    table.play("G8 = german pak40; G8 pak40 is eliminated")
    assert score(table) == (0, 0, 2, 0)


@pytest.mark.parametrize("attack", ["F5 = 3x467 open > G5 = 447 open", "ift 3x467 > 447 open @1"])
def test_a_kill_counts_by_hexes_or_by_counters_until_it_is_undone(table, attack):
    table.play(f"phase pfph; {attack} 12")  # 24 FP and a 3 give a 2KIA.
    assert score(table) == (2, 0, 0, 0)
    table.play("undo")
    assert score(table) == (0, 0, 0, 0)


@pytest.mark.parametrize("attack", ["F5 = 2x467 open > G8 = 447 open", "ift 2x467 > 447 open @3"])
def test_a_squad_that_is_reduced_and_then_eliminated_costs_two_in_all(table, attack):
    table.play(f"phase pfph; {attack} 12")  # 8 FP and a 3 give a K/2.
    assert score(table) == (1, 0, 0, 0)
    table.play("roll 66")
    assert score(table) == (2, 0, 0, 0)


@pytest.mark.parametrize(
    "correction",
    ["G8 = russian 628", "G8 = empty", "G8 447 is 2x237", "G8 447 is dummy", "G8 9-1 is 8-0"],
)
def test_a_correction_is_no_loss(table, correction):
    table.play(f"G8 = russian 447 9-1; {correction}")
    assert score(table) == (0, 0, 0, 0)


def test_a_concealed_unit_that_is_told_away_gives_nothing_away(table):
    table.play("G8 = russian 447:hidden; G8 is gone")
    assert score(table) == (0, 0, 0, 0)


def test_prisoners_count_double_once_the_scenario_has_ended(table):
    table.play("turns 1; G8 = russian 447; G8 is prisoner")
    assert score(table) == (2, 0, 0, 0)
    table.play("turn 2")
    assert score(table) == (4, 0, 0, 0)


def test_exits_score_for_their_own_side_unless_broken_or_recalled(table):
    table.play("A5 = german 467 lmg 9-1 467:broken; A5 is exited")
    assert score(table) == (0, 4, 2, 0)
    table.play("A7 = german 75L 8/3 recalled; A7 is exited")
    assert score(table) == (0, 4, 2, 0)
    table.play("A9 = german */* carrying 467; A9 is exited")
    assert score(table) == (0, 7, 2, 0)


def test_a_crew_that_survives_its_wreck_is_not_lost(table):
    table.play("phase pfph; F5 = german 88L t 11/8 open > G8 = russian 45L 6/4 cs5 open 23")
    table.play("roll 56")
    assert score(table) == (6, 0, 0, 0)
    table.play("roll 12")
    assert score(table) == (4, 0, 0, 0)


def test_players_add_points_of_their_own(table):
    said = table.play("vp russian 3 the mill; vp russian -1")["said"]
    assert "Russian: 0 Casualty VP, 0 Exit VP, 2 VP added by the players." in said


def test_a_loss_that_a_new_leader_takes_back_is_no_loss(table):
    table.play("phase ccph; J5 = german 467 russian 447 open; close-combat J5 23")
    table.play("roll 11; roll 1; roll =5")
    assert table.stack("J5").count("447") == 1
    assert score(table)[0] == 0


def test_a_hidden_squad_that_is_corrected_gives_nothing_away(table):
    table.play("G8 = russian 447:hidden; G8 447 is 237")
    assert score(table) == (0, 0, 0, 0)


def test_a_whole_hex_exits_with_its_vehicles(table):
    table.play("A5 = german 467 75L 8/3; A5 is exited")
    assert score(table) == (0, 8, 0, 0)
    with pytest.raises(InputError, match="Say whose units exit"):
        table.play("A7 = german 467 russian 447; A7 is exited")


def test_a_vehicle_that_leaves_under_recall_is_no_loss(table):
    table.play("A7 = german 75L 8/3 recalled; A7 is gone")
    assert score(table) == (0, 0, 0, 0)


def test_a_concealed_unit_that_is_eliminated_counts(table):
    table.play("G8 = russian 447:concealed; G8 is eliminated")
    assert score(table) == (2, 0, 0, 0)
