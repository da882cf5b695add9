"""Markers go on and come off when the rules say, and decide each unit's kind of fire."""

import pytest

from tests.position.game_table import modifiers, warnings

STACKS = "F5 = german 467 lmg 8-1 woods; G8 = russian 447 stone"
DEFENDED = "X2 = russian 447 lmg stone; W1 = german 467; phase mph"
"""A Russian squad and LMG, with 4 and 2 FP, beside W2. That LMG has a ROF of 1 and B11."""


def test_prep_fire_stays_on_until_the_advancing_fire_phase_ends(table):
    table.play(f"{STACKS}; phase pfph; F5 > G8 65; phase afph")
    assert table.stack("F5") == "467:prep-fire lmg:prep-fire 8-1:prep-fire"
    assert "Take off Prep Fire in F5" in table.play("phase rtph")["said"]
    assert table.stack("F5") == "467 lmg 8-1"


def test_going_back_a_phase_has_its_markers_again(table):
    table.play(f"{STACKS}; phase pfph; F5 > G8 65; phase rtph")
    table.seat.move_phase(-1)
    assert "prep-fire" in table.stack("F5")


def test_a_weapon_that_keeps_its_rof_fires_on_alone_with_its_leader(table):
    table.play(f"{STACKS}; phase pfph; F5 > G8 16")
    assert table.stack("F5") == "467:prep-fire lmg 8-1:prep-fire"
    values = table.play("F5 > G8")["values"]
    assert (values["fp"], values["drm"]) == (3, 3 - 1)


def test_a_leader_directs_no_new_firer(table):
    answer = table.play(f"{STACKS}; phase pfph; F5 lmg 8-1 > G8 65; F5 > G8")
    assert (answer["values"]["fp"], answer["values"]["drm"]) == (4, 3)
    assert "A7.53" in warnings(answer)


def test_having_fired_is_a_warning_that_does_not_forbid(table):
    answer = table.play(f"{STACKS}; phase pfph; F5 > G8 65; F5 > G8 64")
    assert answer["outcome"] == "none"
    assert "already marked Prep Fire" in warnings(answer)


def test_one_who_cowers_is_marked_with_all_his_weapons(table):
    table.play(f"{DEFENDED}; W1 to W2 stone; X2 447 55")  # A7.9
    assert table.stack("X2") == "447:final-fire lmg:final-fire"


def test_random_selection_finds_who_cowers_in_a_first_fire_group(table):
    table.play("X2 = russian 2x447; W1 = german 467; phase mph; W1 to T2 stone; X2 66; roll 25")
    assert table.stack("X2") == "447:first-fire 447:final-fire"


def test_first_fire_then_subsequent_then_protective(table):
    table.play(f"{DEFENDED}; W1 to W2 stone; X2 is level 0; W2 is fortified-stone")
    assert table.play("X2 46")["values"]["fp"] == 12
    assert table.stack("X2") == "447:first-fire lmg:first-fire"
    assert table.play("X2 26")["values"]["fp"] == 6
    table.play("undo; X2 > W2 +3 26")
    assert table.stack("X2") == "447:final-fire lmg:final-fire"
    answer = table.play("X2 > W2 +3 35")
    assert "firer-mc" in answer["events"]
    table.play("roll 35")
    assert table.stack("X2").startswith("447:broken")  # The 8 is its own morale check (A8.31).


def test_a_group_mixes_kinds_of_fire_as_in_the_example_of_a8_41(script_seat):
    table = script_seat()
    table.play("sides russian german; elr 3 3; san 0 0; X2 = german 467 lmg:first-fire stone")
    table.play("V2 = russian 628; phase mph; X2 = german 467 lmg:first-fire; V2 to W2 open")
    assert table.play("X2")["values"]["fp"] == (4 + 3 / 2) * 2
    table.play("X2 45")
    assert table.stack("X2") == "467:final-fire lmg:final-fire"


def test_a_unit_marked_first_fire_has_final_fire_only_at_an_adjacent_enemy(table):
    table.play(f"{DEFENDED}; W1 to W2 stone; X2 46; T2 = german 467 open; phase dfph")
    assert table.play("X2 > W2")["values"]["fp"] == 6
    assert "A8.4" in table.play("X2 > T2")["reason"]
    assert table.play("X2 > T2 fire=final")["values"]["fp"] == 6
    assert "Take off First Fire in X2" in table.play("phase afph")["said"]


def test_opportunity_fire_is_not_halved(table):
    table.play(f"{STACKS}; F5 + 468; phase pfph; F5 467 is opportunity; phase afph")
    assert table.play("F5 467 468 > G8")["values"]["fp"] == 4 + 4 / 2


def test_a_pin_lasts_the_player_turn_and_dm_the_next_rally_phase(table):
    table.play("phase pfph; G8 = russian 447:pinned 447:dm; phase ccph")
    assert table.stack("G8") == "447:pinned 447:broken:dm"
    assert "Take off Pin in G8" in table.play("phase rph")["said"]
    assert table.stack("G8") == "447 447:broken:dm"
    assert "Take off DM in G8" in table.play("phase pfph")["said"]
    assert table.stack("G8") == "447 447:broken"


def test_cx_lasts_until_its_own_next_movement_phase_and_then_bars_double_time(table):
    table.play("F5 = 467; phase mph; F5 to F6 double; phase rph; phase dfph; phase pfph")
    assert table.stack("F6") == "467:cx"
    table.play("phase mph")
    assert table.stack("F6") == "467"
    assert "A4.51" in table.play("F6 to F7 double")["said"]


def test_smoke_disperses_and_goes_in_its_owners_prep_fire_phases(table):
    table.play(f"{STACKS}; phase pfph; to-hit F5 75L s8 > G8 ammo=smoke target=area 12")
    assert table.hexes["G8"]["smoke"] == ["smoke"]
    assert table.play("F5 > G8")["values"]["drm"] == 3 + 3 - 1
    assert table.play("G8 > F5")["values"]["drm"] == 1 + 3 + 1  # A24.8
    table.play("phase rph; phase pfph; phase rph")
    assert "Flip Smoke in G8" in table.play("phase pfph")["said"]
    assert table.hexes["G8"]["smoke"] == ["dispersed"]
    table.play("phase rph; phase pfph; phase rph; phase pfph")
    assert table.hexes["G8"]["smoke"] == []


def test_a_smoke_grenade_lasts_the_movement_phase(table):
    table.play(f"{STACKS}; phase mph; smoke F5 > F6 exponent=1 1")
    assert table.hexes["F6"]["smoke"] == ["grenade"]
    table.play("phase dfph")
    assert table.hexes["F6"]["smoke"] == []


def test_acquisition_rises_with_each_shot_and_goes_with_a_new_target(table):
    table.play(f"{STACKS}; H9 = russian 447 woods; phase pfph")
    shot = "to-hit F5 pak40: 75L rof2 >"
    gains = [modifiers(table.play(f"{shot} G8 56")).get("acquired", 0) for _ in range(4)]
    assert gains == [0, -1, -2, -2]
    table.play(f"{shot} H9 56")
    assert "acquired" not in modifiers(table.play(f"{shot} G8"))


@pytest.mark.parametrize(
    ("line", "place", "stack"),
    [
        ("F5 is concealed; F5 467 > G8 65", "F5", "467:prep-fire lmg 8-1:concealed"),
        ("G8 is concealed; F5 > G8 65", "G8", "447:concealed"),
        ("G8 is concealed; F5 > G8 12", "G8", "447"),
        ("phase ccph; concealment F5 467 1", "F5", "467:concealed lmg:concealed 8-1"),
    ],
)
def test_concealment_is_lost_and_gained(table, line, place, stack):
    table.play(f"{STACKS}; phase pfph; {line}")
    assert table.stack(place) == stack
