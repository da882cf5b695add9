"""What its own shots and the enemy's leave on a vehicle or a gun stays there."""

import pytest

from tests.position.game_table import warnings

TANK = "phase pfph; F5 = german ivh open; G7 = russian 447 woods"


def test_a_malfunctioned_mg_does_not_fire_until_it_is_repaired(table):  # D3.7
    table.play(f"{TANK}; ift F5 > G7 66; roll 52")
    assert table.play("ift F5 > G7")["values"]["fp"] == 5
    table.play("phase rph")
    assert table.jobs == ["F5 PzKpfw IVH: repair the BMG"]
    table.play("repair F5 1; phase pfph")
    assert table.play("ift F5 > G7")["values"]["fp"] == 8


def test_each_weapon_has_its_own_try_and_a_six_disables_it(table):
    table.play(f"{TANK}; ift F5 > G7 66; roll 44; F5 is malf; phase rph")
    table.play("repair F5 3; repair F5 6")
    assert table.jobs == ["F5 PzKpfw IVH: repair the CMG"]
    table.play("repair F5 1")
    assert table.jobs == []
    assert table.play("phase pfph; ift F5 > G7")["values"]["fp"] == 5


def test_an_mg_that_is_the_main_armament_has_the_counter_s_rof_and_b_number(table):  # D3.5, D3.7
    table.play("phase pfph; F5 = german pz ib open; G7 = russian 447 stone")
    assert "rof" in table.play("ift F5 > G7 16")["events"]
    assert "malfunction" in table.play("ift F5 > G7 56")["events"]


@pytest.mark.parametrize(
    ("then", "is_warned"),
    [("", True), ("phase afph", True), ("F5 is fresh", False), ("phase rph; phase dfph", False)],
)
def test_a_vehicles_mgs_make_one_attack_in_a_player_turn(table, then, is_warned):  # D3.5
    assert "D3.5" not in warnings(table.play(f"{TANK}; ift F5 > G7"))
    table.play(f"ift F5 > G7 56; {then}")
    assert ("D3.5" in warnings(table.play("ift F5 > G7"))) == is_warned


@pytest.mark.parametrize(("dice", "is_warned"), [("16", False), ("64", True)])
def test_an_mg_that_is_the_main_armament_fires_again_only_with_its_rof(table, dice, is_warned):
    table.play(f"phase pfph; F5 = german pz ib open; G7 = russian 447 stone; ift F5 > G7 {dice}")
    assert ("D3.5" in warnings(table.play("ift F5 > G7"))) == is_warned


def test_its_mgs_fire_in_the_same_phase_as_its_gun(table):  # D3.5
    table.play(f"{TANK}; to-hit F5 > G7 65")
    assert "D3.5" not in warnings(table.play("ift F5 > G7"))
    assert "D3.5" in warnings(table.play("phase afph; ift F5 > G7"))


def test_in_a_shortage_that_mg_gets_low_ammo_and_is_then_disabled(table):  # A19.131, D3.71
    table.seat.match.keep("ammo_shortage", 0, True)
    table.play("phase pfph; F5 = german pz ib open; G7 = russian 447 stone; ift F5 > G7 46")
    assert "Low Ammo" in table.play("F5 is fresh")["said"]
    assert "weapon-destroyed" in table.play("ift F5 > G7 46")["events"]
    assert "no MG" in table.play("ift F5 > G7")["reason"]


def test_a_gun_that_an_overrun_disables_is_not_repaired(table):  # A.11, D3.71
    table.play("phase mph; F5 = german 75L 8/3 b11 circled lowammo open; F6 = russian 447 open")
    table.play("F5 to F6; overrun F6 56")
    assert "gun disabled" in table.play("F6 is stopped")["said"]


@pytest.mark.parametrize(("state", "has_a_check"), [("immobile", True), ("stopped", False)])
def test_the_crew_of_an_immobile_tank_checks_after_a_near_thing(table, state, has_a_check):  # D5.5
    table.play(f"phase pfph; F5 = german pak 40 open; F9 = russian t-34/85 open; F9 is {state}")
    table.play("F5 > F9 32; roll 56")  # 17 against 11: a 5 would have killed it.
    assert bool(table.waiting) == has_a_check


def test_a_figure_that_looks_like_a_hex_is_the_counter_s(table):
    table.play("F5 = german 75L 8/3 b11 a5 open; F9 = russian 8/3 open; phase pfph")
    assert "no APCR" in table.play("F5 is a0")["said"]
    assert "malfunction" in table.play("F5 > F9 56")["events"]


# Concealment, A12.34

HIDDEN_GUN = "phase pfph; F5 = german pak 40 brush; F5 is hidden; F9 = russian t-34/85 open"


@pytest.mark.parametrize(("dice", "is_concealed"), [("46", True), ("56", False), ("64", False)])
def test_an_emplaced_gun_is_revealed_by_its_coloured_die(table, dice, is_concealed):
    table.play(HIDDEN_GUN)
    assert "coloured 5 or 6" in warnings(table.play("F5 > F9"))
    table.play(f"F5 > F9 {dice}")
    assert table.stack("F5").count("concealed") == (2 if is_concealed else 0)
    assert "hidden" not in table.stack("F5")


def test_beyond_16_hexes_only_a_six_reveals_it(table):
    table.play("phase pfph; A1 = german pak 40 brush; A1 is concealed; Z1 = russian t-34/85 open")
    table.play("A1 > Z1 56")
    assert "concealed" in table.stack("A1")


def test_the_other_seat_does_not_learn_what_gun_it_was(table, script_seat):
    german = script_seat("a")
    russian = script_seat("b")
    german.play("phase pfph; F5 = german pak 40 hidden brush; F9 = russian t-34/85 open")
    german.play("F5 > F9 23")
    russian.seat.match.refresh()
    assert russian.waiting == []
    german.play("roll 56")
    seen = list(russian.seat.match.entries.oldest_first())
    assert [entry.title for entry in seen[-2:]] == ["To Hit", "To Kill"]
    assert "PaK" not in repr(seen)


def test_nor_does_its_acquisition_name_it(table, script_seat):
    german = script_seat("a")
    russian = script_seat("b")
    german.play("phase pfph; F5 = german pak 40 hidden brush; F9 = russian t-34/85 open")
    german.play("F5 > F9 26")
    russian.seat.match.refresh()
    assert "acquired -1 by an unseen gun" in str(russian.play("F9 is open"))
    assert "by PaK 40 in F5" in str(german.play("F9 is open"))


def test_concealed_infantry_beside_a_tank_can_be_fired_at(table, script_seat):
    script_seat("b").play("phase pfph; G8 = russian 447 t-34/85 open; G8 447 is concealed")
    answer = script_seat("a").play("F5 = german 2x467 woods; F5 > G8")
    assert answer["values"]["fp"] == 8 / 2


@pytest.mark.parametrize(("target", "is_concealed"), [("W8", False), ("X8", True)])
def test_a_tanks_shot_reveals_it_only_within_16_hexes(table, target, is_concealed):  # A12.14
    table.play(f"phase pfph; G8 = german ivh woods; G8 is concealed; {target} = russian 447 open")
    table.play(f"G8 > {target} 65")
    assert ("concealed" in table.stack("G8")) == is_concealed
