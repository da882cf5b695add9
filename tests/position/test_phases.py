"""The Movement Phase, and the work that the other phases list."""

import pytest

import umpire
from tests.position.game_table import modifiers

START = "H2 = german 467 lmg 467 8-1 woods; J5 = russian 447 wooden; phase mph"


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("H2 to I4 open", {"ffnam": -1, "ffmo": -1}),
        ("H2 to I4 woods", {"ffnam": -1, "tem": 1}),
        ("H2 to H3 open assault", {"ffmo": -1}),
        ("H2 to H3 open assault; to I4 open", {"ffnam": -1, "ffmo": -1}),
        ("I4 is woods; H2 to I4 bypass", {"ffnam": -1, "ffmo": -1}),
        ("H2 is trench; H2 to H3 trench", {"tem": 2}),
    ],
)
def test_the_mover_is_the_target_with_its_modifiers(table, move, expected):
    assert modifiers(table.play(f"{START}; {move}; J5")) == expected


def test_first_fire_falls_only_on_those_who_move(table):
    table.play(f"{START}; I4 = german 468 open; H2 467 to I4")
    answer = table.play("J5 > I4")
    assert [target["counter"] for target in answer["targets"]] == ["4-6-7"]


def test_whoever_still_can_goes_on(table):
    table.play(f"{START}; H2 to I4 open; J5 34; roll 12; roll 56; roll 13")
    assert "Left behind" in table.play("to I5")["said"]
    assert table.stack("I4") == "467:broken:dm lmg:moved"
    assert table.stack("I5") == "467 8-1"


def test_residual_fp_attacks_the_next_to_enter_and_goes_with_the_phase(table):
    table.play(f"{START}; H2 467 to I4 open; J5 56")
    assert table.hexes["I4"]["residual"] == 2  # half of the 4 column (A8.2)
    assert table.jobs == ["I4 4-6-7: First Fire, if any"]
    assert "stops here" in table.play("H2 to I4 I5")["said"]
    answer = table.play("roll 65")
    assert (answer["values"]["column"], answer["values"]["drm"]) == (2, -2)
    assert table.jobs == ["I4 4-6-7 LMG 8-1: First Fire, if any"]
    assert "residual FP in I4" in table.play("phase dfph")["said"]
    assert table.hexes["I4"]["residual"] == 0


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("H2 to H3 open I4 woods", "3 of 6 MF"),
        ("H2 467 to H3 brush; to I4 grain", "3.5 of 4 MF"),
        ("H2 467 to H3 open wall", "2 of 4 MF"),
        ("H2 467 to H3 woods level 1", "4 of 4 MF"),
        ("H2 467 to H3 road H4 road", "2 of 5 MF"),
        ("H2 467 to H3 open double", "1 of 6 MF"),
        ("H2 467 to H3 open; to H4 open double", "2 of 5 MF"),
        ("H2 467 to H3 woods H4 woods H5 woods", "6 of 4 MF, which is too far"),
    ],
)
def test_naming_every_hex_counts_the_mf(table, move, words):
    assert words in table.play(f"{START}; {move}")["said"]


def test_a_move_that_skips_hexes_is_not_counted(table):
    assert "MF" not in table.play(f"{START}; H2 to K7 open")["said"]


@pytest.mark.parametrize(
    ("named", "moved"),
    [("467", "467"), ("467 lmg", "467 lmg:moved"), ("8-1 lmg", "8-1 lmg:moved")],
)
def test_a_weapon_goes_with_whoever_has_it(table, named, moved):
    table.play(f"{START}; H2 {named} to H3")
    assert table.stack("H3") == moved


def test_a_heavy_mg_that_moved_has_no_advancing_fire_even_if_told_late(table):
    table.play("H2 = 467 hmg; J5 = russian 447 open; phase afph; H2 to J3")
    assert table.play("J3 > J5")["values"]["fp"] == 4 / 2


def test_an_advance_into_difficult_terrain_makes_a_unit_cx(table):
    table.play("H2 = 467; phase aph; H2 to H3 woods level 1")
    assert table.stack("H3") == "467:cx"


def test_the_rally_phase_lists_every_broken_unit_and_weapon(table):
    table.play("A1 = 467:broken 8-1 woods; B1 = 467 mmg:malf; C1 = 467:broken open; D1 = 467 lmg")
    table.play("D1 lmg is dropped; G8 = russian 447:broken; H8 = russian 228:broken open")
    assert table.jobs == [
        "B1 MMG: repair",
        "D1 LMG: recover",
        "C1 4-6-7: the one Self-Rally",
        "A1 4-6-7: rally",
        "H8 2-2-8: rally",
        "G8 4-4-7: no leader",
    ]
    table.play("rally A1 34; repair B1 mmg 2; recovery D1 lmg 5; rally H8 56")
    assert table.jobs == ["C1 4-6-7: no leader", "G8 4-4-7: no leader"]  # A10.63
    assert (table.stack("A1"), table.stack("B1")) == ("467 8-1", "467 mmg")


@pytest.mark.parametrize(
    ("die", "stack"), [(1, "467 lmg"), (2, "467 lmg:malfunctioned"), (6, "467")]
)
def test_a_repair_reaches_the_weapon(table, die, stack):
    table.play(f"B1 = 467 lmg:malf; repair B1 lmg {die}")
    assert table.stack("B1") == stack
    assert table.jobs == []


def test_the_rout_phase_takes_a_unit_through_interdiction(table):
    table.play("phase rtph; G8 = russian 447:dm hmg 447; F5 = german 467:dm")
    assert table.jobs == ["F5 4-6-7: rout", "G8 4-4-7: rout"]
    table.play("G8 to H8 open; roll 45; to I9 woods")
    assert table.stack("I9") == "237:broken:dm"
    assert table.stack("G8") == "447 hmg"  # Its 5 PP are too much to rout with (A10.4).
    assert table.jobs == ["F5 4-6-7: rout"]


def test_low_crawl_is_not_interdicted(table):
    table.play("phase rtph; G8 = russian 447:dm; G8 to H8 open crawl")
    assert table.jobs == []


def test_close_combat_lists_shared_hexes_and_remembers_melee(table):
    table.play("F5 = 467; F6 = russian 447 woods; K2 = german 467 russian 447 open")
    table.play("phase aph; F5 to F6; phase ccph")
    assert table.jobs == ["F6: close combat", "K2: close combat"]
    table.play("ambush F6 33; roll 56; roll 56; close-combat K2 13; roll 56")
    assert table.jobs == []
    assert (table.stack("F6"), table.stack("K2")) == ("467:melee 447:melee", "467")
    assert "Put Melee in F6" in table.play("phase rph")["said"]
    table.play("phase ccph")
    assert table.jobs == ["F6: Melee"]
    table.play("F6 467 is gone")
    assert table.stack("F6") == "447"


def test_both_sides_take_their_losses_in_one_close_combat(table):
    table.play("phase ccph; K2 = german 467 russian 447 open; K2 > K2 23; roll 13")
    assert table.stack("K2") == "237"


def test_alike_broken_units_share_a_job_and_rout_one_at_a_time(table):
    table.play("phase rtph; D4 = german 2x467:dm 447:broken woods")
    assert table.jobs == ["D4 2x4-6-7: rout", "D4 4-4-7: rout if it must"]
    table.play("D4 467 to D5 woods")
    assert table.jobs == ["D4 4-6-7: rout", "D4 4-4-7: rout if it must"]


def test_a_unit_that_interdiction_pins_routs_no_further_nor_does_its_leader(table):
    # With the leader's -1, an 8 equals the broken morale of 7.
    table.play("phase rtph; D4 = german 467:dm 8-1 woods; D4 467 8-1 to C4 open; roll 44")
    with pytest.raises(umpire.InputError, match="None of the stack in C4 can go on"):
        table.play("to C3 woods")
    assert "pinned by Interdiction" in table.play("C4 467 to C3 woods")["said"]


def test_a_leader_who_routs_with_a_unit_goes_on_with_it(table):
    table.play("phase rtph; D4 = german 467:dm 8-1 woods; D4 467 8-1 to C4 open; roll 23")
    table.play("to C3 woods")
    assert table.stack("C3") == "467:broken:dm 8-1"


def test_a_hero_who_is_created_in_a_move_goes_on_with_it(table):
    table.play("phase mph; C3 = german 548 woods; F7 = russian 2x447 woods; C3 to D4 open")
    # A 1MC is passed with a 2, and Heat of Battle is 4 - 1 for the elite, which makes a hero.
    table.play("F7 44; roll 11; roll 22; to D5 woods")
    assert (table.stack("D4"), table.stack("D5")) == ("", "548 hero")
