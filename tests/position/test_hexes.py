"""Hexes: their names and ranges, what is said of them, and attacks between them."""

from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.position.game_table import modifiers, warnings
from umpire import InputError
from umpire.games.asl.board.hexes import COLUMNS, hexes_between
from umpire.play.quick.commands import save_preset

ATTACK = "phase pfph; F5 = 2x467 hmg 9-1 woods > G8 = 3x447 8-0 stone"
HEXES = [(column, row) for column in range(33) for row in range(1 - column % 2, 11)]


def neighbours(column, row):
    """A1 touches B0 and B1, so B1 touches A1 and A2."""
    beside = (row, row + 1) if column % 2 else (row - 1, row)
    near = [(column, row - 1), (column, row + 1)]
    near += [(other, each) for other in (column - 1, column + 1) for each in beside]
    return [each for each in near if each in HEXES]


@given(st.sampled_from(HEXES))
def test_a_range_is_the_fewest_steps_from_hex_to_hex(start):
    steps = {start: 0}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        for there in neighbours(*here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    for (column, row), count in steps.items():
        assert hexes_between(f"{COLUMNS[start[0]]}{start[1]}", f"{COLUMNS[column]}{row}") == count


def test_a_hex_is_typed_once(table):
    first = table.play(ATTACK)
    again = table.play("f5>g8")
    assert first["values"] == again["values"] == {"fp": 15, "drm": 2, "column": 12, "hexes": 3}
    assert table.hexes["G8"]["terrain"] == "stone"
    assert [unit["side"] for unit in table.hexes["G8"]["units"]] == ["russian"] * 4


def test_results_land_and_undo_takes_them_back(table):
    table.play(ATTACK)
    before = table.hexes
    assert table.play("F5 > G8 23")["outcome"] == "1MC"
    table.play("roll 12; roll 55; roll 33; roll 66")
    assert table.stack("G8") == "426:broken:dm 447:pinned 226:broken:dm 8-0"
    assert [unit["id"] for unit in table.hexes["G8"]["units"]] == [5, 6, 7, 8]
    table.play("undo; " * 5)
    assert table.hexes == before


@pytest.mark.parametrize(
    ("firers", "fp", "drm"),
    [("F5 467", 4, 3), ("F5 467 hmg", 11, 3), ("F5 hmg 9-1", 7, 2), ("F5 2x467 9-1", 8, 2)],
)
def test_only_the_named_counters_fire(table, firers, fp, drm):
    values = table.play(f"{ATTACK}; {firers} > G8")["values"]
    assert (values["fp"], values["drm"]) == (fp, drm)


def test_each_hex_of_a_fire_group_has_its_own_range_and_needs_a_leader(table):
    table.play("phase pfph; G7 = 467 9-1 8-1; G6 = 467; G8 = russian 447 open")
    answer = table.play("G7 G6 > G8")
    assert (answer["values"]["fp"], answer["values"]["drm"]) == (4 * 2 + 4, 0)
    table.play("G6 + 9-2")
    assert table.play("G7 G6 > G8")["values"]["drm"] == -1  # the worse of the two (A7.531)


def test_those_who_hold_their_fire_still_overstack_the_hex(table):
    table.play("phase pfph; F5 = 4x467 > G8 = 447 open")
    assert table.play("F5 467 > G8")["values"]["drm"] == 1  # A5.12


def test_a_weapon_needs_an_unbroken_unit_that_possesses_it(table):
    answer = table.play("phase pfph; F5 = 467:broken lmg 467 > G8 = 447 open")
    assert answer["values"]["fp"] == 4
    assert "A4.43" in warnings(answer)


def test_what_lies_between_is_remembered_for_the_pair(table):
    table.play(f"{ATTACK}; G8 is open; H5 = 467; F5 > G8 2xgrain wall")
    assert table.play("F5 > G8")["values"]["drm"] == 2 + 2 - 1
    assert table.play("H5 > G8")["values"]["drm"] == 0
    assert table.play("G8 > F5")["values"]["drm"] == 2 + 1  # the wall is the Russians'
    assert table.play("F5 > G8 through=none hexside=none; F5 > G8")["values"]["drm"] == -1


def test_a_modifier_is_for_one_attack(table):
    assert table.play(f"{ATTACK}; F5 > G8 +1; F5 > G8")["values"]["drm"] == 2


def test_levels_give_height_advantage_and_rule_out_point_blank(table):
    table.play("phase pfph; F5 = 467 > F6 = 447 open level 1")
    assert table.play("F5 > F6")["values"] == {"fp": 8, "drm": 1, "column": 8, "hexes": 1}
    table.play("G5 is stone; G5/2 = russian 447")
    assert table.play("F5 > G5/2")["values"] == {"fp": 4, "drm": 3, "column": 4, "hexes": 1}


def test_a_missing_terrain_is_asked_for_and_nothing_is_rolled(table):
    answer = table.play("phase pfph; F5 = 467 > G8 = 447 23")
    assert answer["outcome"] == "not-allowed"
    assert "What terrain is G8?" in answer["reason"]
    assert table.stack("F5") == "467"
    assert table.play("F5 > G8 woods; F5 > G8")["values"]["drm"] == 1


def test_between_boards_the_range_is_asked_once(table):
    assert "range" in table.play("phase pfph; 4F5 = 467 > 5G8 = 447 open")["reason"]
    table.play("4F5 > 5G8 @7")
    assert table.play("4F5 > 5G8")["values"] == {"fp": 2, "drm": 0, "column": 2, "hexes": 7}
    assert table.play("F5 > G8")["values"]["hexes"] == 7


def test_alike_counters_that_differ_are_asked_about(table):
    table.play("phase pfph; F5 = 467 467:pinned > G8 = 447 open")
    answer = table.play("F5 467 > G8")
    assert answer["outcome"] == "not-allowed"
    assert "467:good or 467:pinned" in answer["reason"]
    assert table.play("F5 467:pinned > G8")["values"]["fp"] == 2
    assert table.play("F5 467:good > G8")["values"]["fp"] == 4


def test_a_letter_names_one_counter_wherever_it_is(table):
    table.play("phase pfph; F5 = 467a 467b:cx > G8 = 447c open")
    assert table.play("F5 467b > G8")["values"]["drm"] == 1
    assert "4-4-7 C" in table.play("F5 467a > G8 12")["next"][0]["reason"]
    assert "F5 no longer has the 4-6-7 A" in table.play("H2 = german 467a")["said"]
    assert (table.stack("F5"), table.stack("H2")) == ("467:cx", "467")


def test_replacing_a_hex_says_what_is_lost_and_keeps_its_terrain(table):
    table.play("F5 = 467 lmg 8-1 woods")
    assert "Taken out: LMG and 8-1" in table.play("F5 = 467:broken")["said"]
    assert table.hexes["F5"]["terrain"] == "woods"
    assert table.hexes["F5"]["units"][0]["id"] == 1


def test_a_nation_that_is_new_names_a_side(script_seat):
    table = script_seat()
    table.play("F5 = german 467; G8 = russian 447")
    assert table.seat.match.sides == ["German", "Russian"]


@pytest.mark.parametrize(
    ("line", "stack"),
    [
        ("F5 467 is broken", "467:broken:dm lmg 8-1"),
        ("F5 is cx", "467:cx lmg 8-1:cx"),
        ("F5 is pinned; F5 8-1 is not pinned", "467:pinned lmg 8-1"),
        ("F5 467 is 247", "247 lmg 8-1"),
        ("F5 467 is 2x247", "247 lmg 8-1 247"),
        ("F5 467 is gone", "8-1 lmg"),
        ("F5 lmg is malf", "467 lmg:malfunctioned 8-1"),
        ("F5 lmg is malf; F5 lmg is repaired", "467 lmg 8-1"),
        ("F5 467 is concealed", "467:concealed lmg:concealed 8-1"),
        ("F5 is prep-fire; F5 is fresh", "467 lmg 8-1"),
        ("F5 + hero", "467 lmg 8-1 hero"),
        ("F5 = brush", "467 lmg 8-1"),
        ("F5 = empty", ""),
    ],
)
def test_one_short_line_corrects_the_position(table, line, stack):
    table.play(f"F5 = 467 lmg 8-1; {line}")
    assert table.stack("F5") == stack


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("A0 = 467", "Column A has hexes 1 to 10"),
        ("HH3 = 467", "columns are A to Z"),
        ("F5 = 4677", "not a counter"),
        ("F5 = 467 wods", "'wods' is no counter, side or terrain"),
        ("F5 = 467 wood", "could be woods or wooden"),
        ("F5 = italian 346", "346:italian"),
        ("F5 =", "Say what is there"),
        ("F5 = 467@3", "Leave the @ out"),
        ("F5 + 19x467", "20 counters"),
        ("F5 468 > G8", "F5 has no '468'"),
        ("F5 3x467 > G8", "too few"),
        ("F5 F5 > G8", "named twice"),
        ("F5 > G8 H8", "one target"),
        ("H2 = 467 > G8 = 447 woods 27", "7"),
        ("H2 = 467 > G8 nonsense", "no 'nonsense'"),
        ("K9 to K8", "knows of no unit in K9"),
        ("F5 to", "type the hex"),
        ("F5 to F5", "already"),
        ("F5 to G6 quickly", "says nothing of a move"),
        ("to G6", "No stack is on the move"),
        ("F5 hmg is broken", "can be broken"),
        ("F5 is level 9", "-1, 0, 1, 2, 3 or 4"),
        ("F5 is not", "Say what comes off"),
        ("roll 34", "No roll is due"),
        ("phase lunch", "no phase"),
        ("elr 4", "one for each side"),
        ("elr 4 9", "0 to 6"),
        ("sides german german", "different"),
    ],
)
def test_a_bad_line_says_why_and_changes_nothing(table, line, message):
    table.play(ATTACK)
    match = table.seat.match
    before = (table.hexes, len(list(match.entries.newest_first())), match.kept("elr", 0))
    with pytest.raises(InputError, match=message):
        table.play(line)
    assert (table.hexes, len(list(match.entries.newest_first())), match.kept("elr", 0)) == before


def test_a_spelling_that_looks_like_a_hex_keeps_its_meaning(table):
    table.play("phase pfph; A5 = 467; D6 = russian 447 open; M4 = 467")
    assert table.play("ift 4x2")["values"]["fp"] == 8
    save_preset(table.seat, "m4")
    assert table.play("ift 2; m4")["values"] == {"fp": 8, "drm": 0, "column": 8}
    table.play("to-hit 75L a5 d6 > 8/3 @3")
    assert table.seat.form.fields.values["gun"] == "75L a5 d6"
    assert table.play("A5 > D6")["values"]["hexes"] == 3


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("rally G8", {"dm": 4, "terrain": -1, "leadership": -1}),
        ("flamethrower F6 > G7", {}),
        ("oba G7 caliber=80", {"tem": 3}),
        ("demo-charge F6 > G7", {"tem": 3}),
        ("concealment F6", {"unit_size": 3, "tem": -1}),
    ],
)
def test_other_charts_take_hexes(table, line, expected):
    table.play("F6 = 838 ft dc woods; G7 = russian 447 stone; G8 = russian 447:dm 9-1 woods")
    if not line.startswith("rally"):
        table.play("phase pfph")
    assert modifiers(table.play(line)) == expected


def test_units_that_a_roll_creates_get_ids_of_their_own(table):
    table.play("phase pfph; F5 = 3x447 russian; G8 = german 658:ss open")
    table.play("F5 > G8 13; roll 56")  # An underlined squad that fails by over 5 splits (A19.13).
    assert table.stack("G8") == "348:broken:dm 348:broken:dm"
    ids = [unit["id"] for place in table.hexes.values() for unit in place["units"]]
    assert len(set(ids)) == len(ids) == 5


def test_a_number_typed_on_a_plain_counter_is_not_a_unit_of_the_position(table):
    table.play(f"{ATTACK}; ift 30 > 447#5 open 12")
    assert table.stack("G8") == "447 447 447 8-0"


def test_a_restart_has_the_position_and_the_roll_that_was_due(table, script_seat):
    table.play(f"{ATTACK}; F5 > G8 23")
    again = script_seat()
    again.play("roll 45")
    assert again.stack("G8") == "447 447 447 8-0:broken:dm"


@pytest.mark.parametrize("attack", ["F5 > F8 grain", "F5 > F8 = 447 stone grain"])
def test_grain_on_the_way_to_a_stone_building_is_a_hindrance(table, attack):
    table.play("F5 = german 467 woods; F8 = russian 447 stone; phase pfph")
    assert table.play(attack)["values"]["drm"] == 3 + 1
    assert table.hexes["F8"]["terrain"] == "stone"


def test_a_hex_is_not_told_two_terrains(table):
    with pytest.raises(InputError, match="A hex has one terrain"):
        table.play("F8 = russian 447 stone grain")


@pytest.mark.parametrize("space", ["\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}", "\t"])
def test_any_kind_of_space_parts_the_words_of_a_line(table, space):
    lines = "year 43; ssr pfph No smoke; phase pfph; F5 = 467 woods; G7 = russian 447 stone"
    table.play(lines.replace(" ", space))
    assert table.seat.match.kept("year", 0) == 43
    assert table.play("F5 > G7".replace(" ", space))["values"]["drm"] == 3
