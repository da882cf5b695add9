"""A condition is said once, and reaches each roll that it affects."""

import pytest

from tests.position.game_table import modifiers, warnings

STACKS = "A1 = german 2x467 lmg open; A8 = russian 447 open"


def keep(table, side=0, **settings):
    for name, value in settings.items():
        table.seat.match.keep(name, side, value)


def test_mist_takes_its_range_from_the_hexes(table):  # E3.32
    keep(table, weather="mist")
    assert modifiers(table.play(f"{STACKS}; phase pfph; A1 > A8")) == {"mist": 1}


def test_the_levels_say_who_is_in_the_fog(table):  # E3.31
    keep(table, weather="fog", fog_density=1, fog_level=0)
    table.play("A1 = german 467 open; A3 = russian 447 open; phase pfph")
    assert table.play("A1 > A3")["values"]["drm"] == 4
    assert table.play("A1 is level 1; A3 is level 1; A1 > A3")["values"]["drm"] == 0


@pytest.mark.parametrize(
    ("wind", "dice", "density"), [("none", 34, 3), ("none", 66, 2), ("heavy", 34, 2)]
)
def test_gusts_and_heavy_winds_thin_the_fog(table, wind, dice, density):  # E3.312
    keep(table, weather="fog", fog_density=3, wind=wind)
    table.play(f"wind-change {dice}")
    assert table.seat.match.kept("fog_density", 0) == density


def test_the_last_of_the_fog_lifts_and_undo_brings_it_back(table):
    keep(table, weather="fog", fog_density=1, fog_level=0, wind="heavy")
    table.play("A1 = german 467 open; A3 = russian 447 open; wind-change 34; phase pfph")
    assert table.play("A1 > A3")["values"]["drm"] == 0
    assert table.play("undo; A1 > A3")["values"]["drm"] == 4


@pytest.mark.parametrize(("wind", "rolls"), [("mild", "34"), ("none", "11; skip")])
def test_fog_that_may_have_thinned_is_asked_about(table, wind, rolls):
    keep(table, weather="fog", fog_density=2, fog_level=0, wind=wind)
    table.play(f"A1 = german 467 open; A3 = russian 447 open; wind-change {rolls}; phase pfph")
    assert "How dense is the fog?" in table.play("A1 > A3")["reason"]


def test_camouflage_helps_only_the_side_that_has_it(table):  # E3.712
    keep(table, 1, underfoot="ground-snow", winter_camouflage="yes")
    table.play("A1 = german 467 open; A10 = russian 458 open; phase pfph")
    assert modifiers(table.play("A1 > A10")) == {"camouflage": 1}
    assert modifiers(table.play("phase dfph; A10 > A1")) == {}


def test_a_move_in_deep_snow(table):  # E3.733
    keep(table, underfoot="deep-snow")
    assert "3 of 4 MF" in table.play("A1 = german 467; phase mph; A1 to A2 open A3 brush")["said"]


def test_a_gun_remembers_that_it_is_low_on_ammunition(table):  # A19.131, D3.71
    keep(table, ammo_shortage=True)
    table.play("A1 = german 75L 8/3 open; A4 = russian 447 open; phase pfph")
    assert table.play("A1 > A4 56")["values"]["low_ammo"]
    assert "malfunction" in table.play("phase dfph; phase pfph; A1 > A4 46")["events"]


def test_a_shortage_is_one_side_s(table):  # A19.131
    keep(table, 1, ammo_shortage=True)
    assert "malfunction" not in table.play(f"{STACKS}; phase pfph; A1 > A8 56")["events"]


def test_a_pillbox_and_its_arc_are_said_once(table):  # B30.112
    table.play("F5 = german 467 woods; G8 = russian 447 pillbox-35; phase pfph")
    assert table.play("F5 > G8 23")["outcome"] == "not-allowed"
    table.play("F5 > G8 ca")
    assert modifiers(table.play("F5 > G8")) == {"tem": 3}
    assert modifiers(table.play("F5 > G8 447 woods")) == {"tem": 1}
    assert table.hexes["G8"]["terrain"] == "pillbox-35"
    assert "B30.2" in warnings(table.play("phase dfph; G8 > F5"))


def test_all_in_a_pillbox_are_lost_with_it(table):  # B30.92 EX
    table.play("G7 = german 838 dc open; G8 = russian 447 8-0 pillbox-35; phase afph")
    assert table.play("demo-charge G7 > G8 ca 23")["values"]["pillbox_eliminated"]
    assert table.stack("G8") == ""


def test_close_combat_at_a_pillbox_leaves_no_melee(table):  # B30.6
    table.play("G8 = russian 447 pillbox-35; G8 + german 467; phase ccph; close-combat G8 55")
    assert "melee" not in table.stack("G8")


def test_hedges_are_bocage(table):  # B9.51
    keep(table, bocage="hedges")
    assert modifiers(table.play(f"{STACKS}; phase pfph; A1 > A8 hedge")) == {"hexside": 2}


# Smoke in bad weather, A24.6 and A24.62

SMOKY = (
    "A1 = german 467 open; A3 = russian 447 open; phase pfph; A3 is smoke; phase ccph; phase rph"
)


def test_rain_takes_the_smoke_off_and_undo_puts_it_back(table):
    keep(table, weather="overcast")
    table.play(f"{SMOKY}; precipitation falls=rain 55")
    assert table.hexes["A3"]["smoke"] == []
    table.play("undo")
    assert table.hexes["A3"]["smoke"] == ["smoke"]


def test_gusts_disperse_smoke_and_remove_it_in_the_afph(table):
    table.play(f"{SMOKY}; wind-change 66; phase pfph")
    assert table.play("A1 > A3")["values"]["drm"] == 2
    assert table.play("phase afph; A1 > A3")["values"]["drm"] == 0


def test_in_changeable_weather_the_winds_roll_is_listed_until_it_is_made(table):  # B25.65
    table.play("G8 is open")
    assert table.jobs == []
    keep(table, weather="overcast")
    assert table.jobs == ["Wind change"]
    table.play("wind-change 34")
    assert table.jobs == []
    table.play("phase ccph; phase rph")
    assert table.jobs == ["Wind change"]


def test_in_fog_it_is_listed_too(table):  # E3.312
    keep(table, weather="fog")
    table.play("G8 is open")
    assert table.jobs == ["Wind change"]


def test_the_winds_roll_counts_though_no_hex_is_known_yet(table):
    keep(table, weather="overcast")
    table.play("wind-change 34; G8 is open")
    assert table.jobs == []


def test_the_winds_roll_does_not_begin_a_position(table):
    keep(table, weather="overcast")
    table.play("wind-change 34; phase ccph; phase rph")
    assert (table.jobs, table.hexes) == ([], {})


@pytest.mark.parametrize("known", ["G8 is open; H8 is open", ""])
def test_gusts_also_thin_smoke_that_is_placed_before_the_afph(table, known):  # A24.62
    table.play(f"{known}; wind-change 66; phase pfph; G8 is smoke; H8 is dispersed")
    assert table.hexes["G8"]["smoke"] == ["smoke"]
    table.play("phase afph")
    assert (table.hexes["G8"]["smoke"], table.hexes["H8"]["smoke"]) == (["dispersed"], [])


def test_smoke_that_the_weather_forbids_is_asked_about(table):
    table.play(f"{SMOKY}; phase pfph")
    keep(table, underfoot="mud")
    assert "A3 is not smoke" in table.play("A1 > A3")["reason"]
    assert table.play("A3 is stone; A1 > A3")["values"]["drm"] == 3 + 3


def test_smoke_on_the_way_is_asked_about_in_the_next_player_turn(table):
    table.play(
        "A1 = german 467 open; A5 = russian 447 open; phase pfph; A1 > A5 2xgrain 1xsmoke 66"
    )
    table.play("phase ccph; phase rph; phase pfph")
    assert "still smoke" in table.play("A5 > A1")["reason"]
    assert table.play("A5 > A1 2xgrain")["values"]["drm"] == 2


def test_nobody_is_interdicted_in_fog(table):  # E3.311
    keep(table, weather="fog", fog_density=1, fog_level=0)
    table.play("A3 = russian 447:dm woods; phase rtph; A3 to A4 open")
    assert not any("Interdiction" in job for job in table.jobs)


# Concealment on the move

MOVER = "A1 = german 467:concealed woods; A6 = russian 447 stone; phase mph"


def test_camouflage_keeps_concealment_in_an_assault_move_into_the_open(table):  # E3.712
    keep(table, underfoot="ground-snow")
    assert table.play(f"{MOVER}; A1 to A2 open assault; A6 > A2")["values"]["fp"] == 4
    keep(table, winter_camouflage="yes")
    assert table.play("A6 > A2")["values"]["fp"] == 2


def test_behind_bocage_any_move_keeps_concealment(table):  # The example of B9.55
    answer = table.play(f"{MOVER}; A1 to A2 open; A6 > A2 bocage")
    assert (answer["values"]["fp"], answer["values"]["drm"]) == (2, 2 - 1)


# The secret bog check, D8.23


def test_in_mud_the_opponent_makes_one_check_that_the_mover_is_not_shown(table, script_seat):
    keep(table, underfoot="mud")
    german = script_seat("a")
    russian = script_seat("b")
    german.play("seat german; phase mph; F5 = ivh open; F5 to F6 open")
    russian.play("seat russian")
    assert "Secret bog check" in russian.jobs
    assert russian.play("secret-bog F6 46 2")["outcome"] == "bog"
    assert "Secret bog check" not in russian.jobs
    german.seat.match.refresh()
    assert "bog" not in repr(list(german.seat.match.entries.oldest_first())).lower()
    assert german.seat.match.entries.totals() == []
