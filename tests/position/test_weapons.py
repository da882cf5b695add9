"""What the position remembers of support weapons, and what it doubts."""

import pytest

from tests.position.game_table import modifiers, warnings

TARGET = "F7 = russian 447 stone; phase pfph"


@pytest.mark.parametrize("weapon", ["mmg:malf", "ft"])
def test_a_weapon_that_cannot_fire_on_the_ift_makes_no_attack(table, weapon):
    table.play(f"F5 = german 838 {weapon} woods; {TARGET}")
    assert table.play(f"F5 {weapon} > F7 12")["outcome"] == "not-allowed"


def test_a_target_with_no_firer_is_not_given_one(table):
    table.play(TARGET)
    assert "Who fires at F7?" in str(table.play("ift > F7"))


def test_a_weapon_that_kept_its_rof_has_still_prep_fired(table):
    table.play(f"F5 = german 467 mmg 467 open; {TARGET}; F5 mmg > F7 26")
    assert table.stack("F5") == "467 mmg 467"
    assert "Prep Fire (A3.3). Left behind" in table.play("phase mph; F5 to F4 open")["said"]
    assert "MMG: already marked Prep Fire" in warnings(table.play("phase afph; F5 > F7"))


def test_a_squad_that_fires_two_weapons_gives_up_its_own_fp(table):
    table.play(f"F5 = german 467 lmg mmg stone; {TARGET}; F5 lmg > F7 56")
    assert table.stack("F5") == "467 lmg:prep-fire mmg"
    table.play("F5 mmg > F7 56")
    assert table.stack("F5") == "467:prep-fire lmg:prep-fire mmg:prep-fire"


def test_a_squad_that_has_fired_with_one_weapon_has_no_use_of_a_second(table):
    table.play(f"F5 = german 467 lmg mmg stone; {TARGET}; F5 467 lmg > F7 56")
    assert "MMG: its unit has fired all that it may" in warnings(table.play("F5 mmg > F7"))


@pytest.mark.parametrize(
    ("stack", "shot", "left"),
    [
        ("838 dc", "demo-charge F5 > F7 56", "838"),
        ("467 psk", "to-hit F5 psk > F7 56", "467"),
        ("467 psk", "to-hit F5 psk > F7 45", "467 psk:prep-fire"),
        ("247 psk", "to-hit F5 psk > F7 45", "247:prep-fire psk:prep-fire"),
        ("467 atr", "to-hit F5 atr > F7 8/3 66", "467 atr:prep-fire:malfunctioned"),
    ],
)
def test_a_shot_marks_or_removes_its_weapon(table, stack, shot, left):
    table.play(f"F5 = german {stack} woods; {TARGET}; {shot}")
    assert table.stack("F5") == left


def test_a_ti_squad_is_left_out_with_a_warning(table):
    answer = table.play(f"F5 = german 467:ti 467 woods; {TARGET}; F5 > F7")
    assert answer["values"]["fp"] == 4
    assert "TI (A4.8), so left out" in warnings(answer)


def test_final_protective_fire_must_use_its_machine_gun(table):
    table.play("F5 = russian 447 mmg woods; G6 = german 467 open; phase mph; F5 is final-fire")
    answer = table.play("G6 to G5 stone; F5 447 > G5")
    assert "MMG: must fire too" in warnings(answer)


def test_a_working_weapon_is_not_lost_to_a_repair_roll(table):
    answer = table.play("F5 = german 467 lmg woods; repair F5 lmg 6")
    assert "has not malfunctioned" in str(answer)
    assert table.stack("F5") == "467 lmg"


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ("F5 = german 467:broken lmg:malf woods; repair F5 lmg", "no unit in Good Order"),
        (f"F5 = german 467 woods; {TARGET}; flamethrower F5 > F7", "knows of no FT in F5"),
        (f"F5 = german 467 woods; {TARGET}; demo-charge F5 > F7", "knows of no DC in F5"),
        ("F5 = german 467 russian 447 woods; F5 is melee; phase ccph; ambush F5", "no Ambush"),
    ],
)
def test_a_roll_that_should_not_be_made_is_warned_of(table, lines, doubt):
    assert doubt in warnings(table.play(lines))


def test_close_combat_takes_one_hex(table):
    table.play("F5 = german 467 open; J9 = russian 447 open; phase ccph")
    assert "within one Location" in str(table.play("close-combat F5 > J9 12"))
    assert table.stack("J9") == "447"


def test_a_leader_helps_one_squad_to_dig_and_both_are_ti(table):
    answer = table.play("F5 = german 2x467 8-1 open; phase pfph; entrench F5 24")
    assert (modifiers(answer), answer["outcome"]) == ({"leadership": -1}, "pass")
    assert table.stack("F5") == "467:ti 467 8-1:ti"
