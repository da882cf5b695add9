"""Vehicles and guns in the position: what is said of them, and what lasts."""

import pytest

from tests.position.game_table import warnings
from umpire import InputError
from umpire.play.counters import keep_counter

TANKS = "F5 = german ivh open; F9 = russian t-34/85 open"
"""At this range the 75L has a To Hit number of 10. It kills the T-34/85's front on a 5 or less."""
HIT = "phase pfph; F5 > F9 43"


def drm(answer):
    return answer["values"]["drm"]


@pytest.mark.parametrize(
    ("line", "stack"),
    [
        ("F5 = panther woods", "PzKpfw VG"),
        ("F5 = 2xivh ce 467", "PzKpfw IVH:ce PzKpfw IVH:ce 467"),
        ("F5 = PaK 40", "PaK 40:emplaced 228"),
        ("F5 = pak40 228:pinned", "PaK 40:emplaced 228:pinned"),
        ("F5 = spw 251/1 carrying 467 lmg woods", "SPW 251/1 467:aboard lmg:aboard"),
        ("F5 = t-34 m43 motion riders 628", "T-34 M43:motion 628:riding"),
        ("F5 = 75L t 8/3 cs5 open", "75L"),
        ("F5 = M4 open", "M4"),
    ],
)
def test_a_hex_takes_a_vehicle_or_a_gun(table, line, stack):
    table.play(line)
    assert table.stack("F5") == stack


def test_a_listed_vehicle_is_its_own_nation_s_unless_a_side_is_named(table):
    table.play("F5 = t-34/85; F6 = german t-34/85; F7 = t-34/85 german")
    sides = [table.hexes[place]["units"][0]["side"] for place in ("F5", "F6", "F7")]
    assert sides == ["russian", "german", "german"]


def test_a_kept_vehicle_can_be_put_down_and_any_can_be_copied(table):
    keep_counter(table.seat, "mine: 47 1mt 6/4")
    table.play("F5 = mine open; F5 is malf; F5 to G6 copy")
    assert (table.stack("F5"), table.stack("G6")) == ("mine:malfunctioned", "mine")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("F6 = tiger", "could be PzKpfw VIE or PzKpfw VIE \\(L\\)"),
        ("F6 = pnather", "Did you mean PzKpfw VG"),
        ("F5 is emplaced", "cannot be emplaced"),
        ("F5 ivh is brokn", "cannot be 'brokn'"),
        ("F5 to G6 assault", "says nothing of its move"),
    ],
)
def test_a_bad_line_changes_nothing(table, line, why):
    table.play(TANKS)
    before = table.hexes
    with pytest.raises(InputError, match=why):
        table.play(line)
    assert table.hexes == before


def test_of_two_that_differ_it_asks_which(table):
    table.play(f"{TANKS}; F5 + ivh ce; phase pfph")
    assert "Which one in F5?" in table.play("F5 > F9")["reason"]
    assert drm(table.play("F5 ivh#3 > F9")) == 0


# The card's row


def test_a_closed_tank_is_buttoned_up_until_it_is_said_not_to_be(table):  # D5.2, C5.9
    assert drm(table.play(f"{TANKS}; phase pfph; F5 > F9")) == 1
    assert drm(table.play("F5 is ce; F5 > F9")) == 0


def test_a_moving_target_stays_one_for_the_player_turn(table):  # C6.1
    table.play(f"{TANKS}; F9 is ce; phase mph; F5 to F4 open stop")
    assert drm(table.play("F9 > F4 target_aim=full")) == 2
    assert drm(table.play("phase dfph; F9 > F4")) == 2
    assert drm(table.play("phase rph; phase pfph; F9 > F4")) == 0


def test_one_in_motion_is_a_moving_target_in_the_next_player_turn_too(table):  # D2.41
    table.play(f"{TANKS}; F9 is ce; phase mph; F5 to F8 open motion; phase rph; phase pfph")
    assert drm(table.play("F9 > F8")) == 2  # and no Case L
    assert table.play("phase rph; phase pfph; F8 > F9")["outcome"] == "not-allowed"  # D2.4
    table.play("phase mph; F8 is stopped; phase dfph")
    assert drm(table.play("F9 > F8")) == 2 - 2


def test_it_asks_only_what_it_does_not_know_and_only_once(table):
    table.play(f"{TANKS}; F9 is ce; phase mph; F5 to F4 open")
    assert "moved or non-stopped" in table.play("F9 > F4")["reason"]
    assert "How many MP" in table.play("F9 > F4 movement=non-stopped")["reason"]
    assert drm(table.play("F9 > F4 movement=non-stopped target_aim=limited")) == 4  # C6.12

    assert "moved or non-stopped" in table.play("phase dfph; F9 > F4")["reason"]
    table.play("F9 > F4 movement=moved")
    assert drm(table.play("F9 > F4")) == 2
    assert drm(table.play("phase afph; F4 > F9")) == 2 + 2 + 1  # Cases B, C and I


def test_one_that_is_first_named_after_its_move_is_asked_about(table):
    table.play(f"phase dfph; {TANKS}")
    assert "stationary or moved or non-stopped" in table.play("F9 > F5")["reason"]
    table.play("F9 > F5 movement=stationary")
    assert drm(table.play("phase afph; F5 > F9")) == 2 + 1  # Cases B and I


def test_one_that_has_stayed_in_its_hex_is_not(table):
    assert drm(table.play(f"{TANKS}; phase dfph; F9 > F5")) == 1


def test_bounding_first_fire_takes_case_c_and_uses_up_its_shot(table):  # C5.3, D3.3
    table.play(f"{TANKS}; F5 is ce; phase mph; F5 to F4 open stop")
    assert "Bounding First Fire" in table.jobs
    assert drm(table.play("F4 > F9 aim=restricted 56")) == 2 + 2 + 1
    assert "Bounding First Fire" not in table.jobs
    assert "should not fire" in warnings(table.play("phase afph; F4 > F9"))
    assert "Take off Bounding Fire in F4" in table.play("phase rtph")["said"]


# What lasts


def test_a_kill_leaves_a_wreck_and_any_crew_that_survives(table):
    table.play(f"{TANKS}; {HIT}; roll 23")
    assert table.stack("F9") == "T-34/85:wreck"
    table.play("roll 33")
    assert table.stack("F9") == "T-34/85:wreck 127"
    table.play("undo; undo")
    assert table.stack("F9") == "T-34/85"


def test_riders_die_in_a_burning_wreck_and_roll_for_any_other(table):  # C7.6, D6.9
    table.play(f"F5 = ivh open; F9 = t-34/85 riders 628 447 open; {HIT}; roll 12")
    assert table.stack("F9") == "T-34/85:burning"
    assert table.hexes["F9"]["smoke"] == ["blaze"]
    table.play("undo; roll 23; roll 65; roll 65; roll 12")
    assert table.stack("F9") == "T-34/85:wreck 447"


def test_shock_is_rolled_for_in_each_rally_phase(table):  # C7.42
    table.play(f"{TANKS}; phase pfph; F5 > F9 34; roll 33")  # a turret hit, at its kill number
    assert table.stack("F9") == "T-34/85:shock"
    table.play("phase rph")
    assert table.jobs == ["F9 T-34/85: Shock, at the end of the phase"]
    table.play("shock F9 3")
    assert (table.stack("F9"), table.jobs) == ("T-34/85:uk", [])
    table.play("phase pfph; phase rph; shock F9 4")
    assert table.stack("F9") == "T-34/85:wreck"


def test_a_crew_that_fails_its_check_leaves_an_immobilized_tank(table):  # D5.5
    table.play(f"{TANKS}; {HIT}; roll 33; roll 56")
    assert table.stack("F9") == "T-34/85:immobilized:abandoned 127"


def test_a_stun_lasts_the_turn_and_leaves_its_plus_one(table):  # D5.34, D5.342
    table.play(f"{TANKS}; F9 is ce; phase pfph; collateral F9 8 23; roll 45")
    assert table.stack("F9") == "T-34/85:stunned"
    assert "Flip Stun in F9" in table.play("phase rph")["said"]
    assert drm(table.play("phase pfph; F9 > F5")) == 1 + 1
    table.play("F9 is ce; phase dfph; collateral F9 8 24; roll 35")  # 8 + 1 against 8
    assert table.stack("F9") == "T-34/85:stunned:recalled"


def test_a_kia_recalls_an_exposed_crew(table):  # D5.341
    table.play(f"{TANKS}; F9 is ce; phase pfph; collateral F9 36 12")
    assert table.stack("F9") == "T-34/85:stunned:recalled"


def test_ammunition_runs_out_and_a_gun_breaks_and_is_repaired(table):
    table.play(f"{TANKS}; phase pfph; F5 > F9 ammo=apcr 23")
    assert "has no APCR" in table.play("F5 > F9 ammo=apcr")["reason"]
    table.play("F5 > F9 66; phase rph")
    assert table.jobs == ["F5 PzKpfw IVH: repair"]
    table.play("repair F5 1")
    assert table.stack("F5") == "PzKpfw IVH"


def test_acquisition_follows_its_target_and_goes_when_the_firer_moves(table):  # C6.5
    table.play(
        f"{TANKS}; F5 is ce; phase pfph; F5 > F9 56; phase rph; phase mph; F9 to G9 open stop"
    )
    assert drm(table.play("phase dfph; F5 > G9")) == 2 - 1
    table.play("phase mph; F5 to F4 open stop; phase rph; phase dfph")
    assert drm(table.play("F4 > G9")) == 0


def test_passengers_go_with_their_vehicle_until_they_get_off(table):
    table.play("F5 = spw251 467 lmg open; F5 467 is aboard; phase mph; F5 to G6 woods stop")
    assert table.stack("G6") == "SPW 251/1:moving-target 467:aboard lmg:aboard"
    table.play("G6 is unloaded; G6 467 to G7")
    assert table.stack("G7") == "467 lmg:moved"


# Guns


def test_a_gun_s_crew_is_emplaced_and_a_direct_hit_destroys_both(table):  # C11.2, C11.4
    table.play("F5 = ivh ce open; F9 = russian zis-2 open; phase pfph")
    assert drm(table.play("F5 > F9 shielded=no 23")) == 2 + 1  # Emplaced, and small
    table.play("roll 11")
    assert table.stack("F9") == ""


def test_a_gun_that_moves_is_no_longer_emplaced(table):
    table.play("F5 = pak38 open; F9 = russian 447 open; phase mph; F5 pak38 to F6 open")
    assert table.stack("F6") == "PaK 38 228"
    assert table.play("phase afph; F6 > F9")["outcome"] == "not-allowed"  # C2.8


ZIS = "57mm PTP obr. 43"
GUN_AND_SQUAD = "F5 = ivh ce open; F9 = russian zis-2 447 open; phase pfph"


def test_small_arms_attack_a_gun_s_crew_and_the_rest_of_its_hex_at_once(table):  # C11.2
    table.play("F5 = german 467 open; F9 = russian zis-2 447 open; phase pfph")
    assert (drm(table.play("F5 > F9 zis-2")), drm(table.play("F5 > F9 447"))) == (2, 0)
    # On 4 FP, a 5 is a 1MC and a 7 is a PTC.
    both = table.play("F5 > F9 23")
    assert [roll["chart"] for roll in both["next"]] == ["morale-check"]
    assert [roll["chart"] for roll in table.play("roll 12")["next"]] == ["task-check"]


def test_a_crew_takes_the_better_of_its_emplacement_and_its_terrain(table):  # C11.2
    table.play("F5 = german 467 open; F9 = russian zis-2 447 stone; phase pfph")
    assert drm(table.play("F5 > F9 zis-2")) == 3
    table.play("F9 is woods")
    assert (drm(table.play("F5 > F9 zis-2")), drm(table.play("F5 > F9 447"))) == (2, 1)


def test_a_shot_may_hit_the_squad_and_miss_the_gun(table):  # The second example of C11.2
    table.play(GUN_AND_SQUAD)
    assert table.play("F5 > F9 shielded=no 34")["outcome"] == "hit"  # The gun needs 8 - 3.
    assert table.play("roll 11")["outcome"] == "1KIA"
    assert table.stack("F9") == f"{ZIS}:emplaced 228"


@pytest.mark.parametrize(
    ("effect", "selection", "left"),
    [
        ("11", "16", "447:broken:dm"),
        ("11", "61", f"{ZIS}:emplaced 228:broken:dm"),
        ("12", "16", f"{ZIS}:emplaced:malfunctioned 447"),
        ("12", "61", f"{ZIS}:emplaced 237 228"),
    ],
)
def test_a_kia_or_k_is_a_direct_hit_only_if_it_picks_the_crew(table, effect, selection, left):
    table.play(GUN_AND_SQUAD)
    table.play(f"F5 > F9 shielded=no 23; roll {effect}; roll {selection}")
    assert table.stack("F9") == left


def test_the_state_of_its_crew_counts_for_a_gun(table):  # C5.4, C5.8
    table.play("F5 = pak40 228:pinned open; F9 = t-34/85 open; phase pfph")
    assert drm(table.play("F5 > F9")) == 2


# What is offered


def test_a_move_offers_what_applies_to_it(table):
    table.play(f"{TANKS}; F6 = russian 447 woods; phase mph; F5 to F6")
    assert table.jobs == [
        "F6 PzKpfw IVH: First Fire, if any",
        *("Bog check", "Overrun", "Reaction Fire", "Bounding First Fire", "Smoke dispenser"),
        *("F9: Motion attempt", "F9: smoke dispenser"),
    ]
    assert table.play("overrun F6")["values"]["fp"] == 4 + (3 + 5) * 3 / 2  # D7.11
    assert drm(table.play("bog F6 56")) == 1 + 3  # D8.21
    table.play("phase rph; phase pfph; phase rph; phase mph")
    assert table.jobs == ["F6 PzKpfw IVH: bog removal"]


def test_a_motion_attempt_and_a_smoke_dispenser_leave_their_counters(table):  # D2.401, D13.3
    table.play(f"{TANKS}; phase mph; F5 to F4 open")
    assert table.play("motion-attempt F9 spent=2 3")["outcome"] == "fail"
    assert table.play("undo; motion-attempt F9 spent=3 3")["outcome"] == "pass"
    assert table.stack("F9") == "T-34/85:motion"
    assert table.play("smoke-dispenser F4 23")["outcome"] == "fail"  # sD5, and +1 for BU
    assert table.play("undo; smoke-dispenser F4 13")["outcome"] == "pass"
    assert table.hexes["F4"]["smoke"] == ["dispersed"]


def test_close_combat_knows_the_vehicle(table):  # A11.5, D5.6
    table.play("F5 = spw251 carrying 247 russian 447 open; phase ccph")
    assert table.jobs == ["F5 SPW 251/1: close combat"]
    assert table.play("cc-vehicle F5 russian 23")["outcome"] == "eliminated"  # 5 - 2 + 1 against 5
    assert table.stack("F5") == "SPW 251/1:wreck 447"


def test_a_tank_that_stands_fires_its_machine_guns_on_the_ift(table):
    table.play("F5 = ivh open; F7 = russian 447 open; phase pfph")
    assert table.play("ift F5 > F7")["values"]["fp"] == 3 + 5


# Secrets


def test_another_seat_sees_no_concealed_or_hidden_vehicle_or_gun(table, script_seat):
    german, russian = script_seat("a"), script_seat("b")
    german.play("phase pfph; F5 = ivh open")
    russian.play("F9 = su-85 concealed riders 628 woods; H3 = zis-2 hidden woods; F9 to G9")
    assert (german.stack("G9"), german.hexes.get("H3")) == ("?:concealed", None)
    assert "concealed vehicle or gun" in german.play("F5 > G9")["reason"]
    seen = " ".join(entry.text for entry in german.seat.match.entries.newest_first())
    assert [word for word in ("SU-85", "6-2-8", "57mm", "H3") if word in seen] == []

    russian.play("phase dfph; H3 > F5 56")
    assert german.stack("H3") == "57mm PTP obr. 43:emplaced:final-fire 228:final-fire"


# Cases that rest on more than one unit


def test_close_combat_is_against_the_vehicle_whose_escort_counts(table):  # A11.51
    table.play("F5 = german panther 467 russian 447 open; phase ccph")
    assert drm(table.play("cc-vehicle F5")) == 2
    table.play("F5 467 is gone; cc-vehicle F5 13")
    assert table.stack("F5") == "PzKpfw VG:wreck 447"


def test_an_overrun_counts_emplacement_a_bog_and_asks_about_passengers(table):  # D7.11, D7.15
    table.play("F5 = panther open; F6 = zis-2 open; H5 = spw251 carrying 467; phase mph; F5 to F6")
    assert drm(table.play("overrun F6")) == 2 - 1
    answer = table.play("F6 panther is bogged; overrun F6 56")
    assert (answer["values"]["fp"], answer["dice"]) == ((4 + 8 * 3 / 2) / 2, [5, 6])
    table.play("H6 = russian 447 open; H5 to H6")
    assert "Do those aboard fire too" in table.play("overrun H6")["reason"]


def test_nobody_survives_an_unconfirmed_kill(table):  # C7.42
    table.play("F5 = spw251 carrying 467 lmg; F5 is uk; shock F5 5")
    assert table.stack("F5") == "SPW 251/1:wreck"


def test_a_crew_that_is_named_fires_its_own_small_arms(table):
    table.play("J2 = pak40 brush; J6 = t-34/85 open; J4 = russian 447 open; phase pfph; J2 > J6 65")
    assert table.play("J2 228 > J4")["values"]["fp"] == 2


@pytest.mark.parametrize("then", ["J2 228 is broken", "J2 228 is gone", "J2 pak40 to J3"])
def test_a_gun_loses_its_acquisition_with_its_crew_or_its_place(table, then):  # C6.5
    table.play("J2 = pak40 brush; J6 = t-34/85 open; phase pfph; J2 > J6 65")
    assert table.seat.match.view.place("J6").markers
    table.play(then)
    assert not table.seat.match.view.place("J6").markers


def test_a_shot_after_its_rof_is_spent_is_intensive_fire(table):  # C5.6
    table.play("J2 = pak40 brush; J6 = t-34/85 open; phase pfph; J2 > J6 65")
    assert drm(table.play("J2 > J6 55")) == 2 - 1
    assert (
        table.stack("J2") == "PaK 40:emplaced:intensive-fire:prep-fire:malfunctioned 228:prep-fire"
    )
    table.play("J2 is repaired")
    assert "malfunctioned" not in table.stack("J2")


def test_broken_riders_are_listed_to_bail_out_and_a_burning_wreck_has_its_blaze(table):
    table.play("H2 = ivh riders 467:broken open; F7 = t-34/85 open; F7 is burning")
    assert table.jobs == ["H2: riders Bail Out, with an NMC. Say H2 is unloaded"]  # D6.23
    assert table.hexes["F7"]["smoke"] == ["blaze"]


def test_an_ambush_does_not_pass_over_a_vehicle(table):  # A11.4
    table.play("F5 = german panther 467 russian 447 woods; phase ccph")
    assert "A vehicle's side has +2" in table.play("ambush F5")["reason"]
    assert table.play("ambush F5 attacker_other=3")["values"]["attacker_drm"] == 3
