"""An attack on a hex meets all that is there: a hull's cover, a gunshield, a Melee, a vehicle."""

import pytest

from tests.position.game_table import modifiers

SQUADS = "phase pfph; F5 = german 467 woods; G8 = russian 447 open"


def drm(answer):
    return answer["values"]["drm"]


# The cover of an AFV or a wreck, D9.3


@pytest.mark.parametrize(
    ("there", "expected"),
    [
        ("G8 + t-34/85", 1),
        ("G8 + t-34/85; G8 t-34/85 is wreck", 1),
        ("G8 + german ivh; G8 ivh is abandoned", 1),
        ("G8 + german ivh", 0),
        ("G8 + t-34/85 motion", 0),
        ("G8 + t-34/85; G8 is woods", 1),
        ("G8 + t-34/85; G8 is stone", 3),
    ],
)
def test_a_hull_is_cover_if_there_is_no_other(table, there, expected):
    assert drm(table.play(f"{SQUADS}; {there}; F5 > G8 russian 447")) == expected


def test_a_hull_counts_to_hit(table):
    table.play("phase pfph; F5 = ivh ce open; G8 = russian 447 open; G8 + t-34/85")
    assert drm(table.play("F5 > G8 447")) == 1


def test_the_cover_goes_when_the_tank_does(table):
    table.play(f"{SQUADS}; G8 + t-34/85; F5 > G8 wreck 56; G8 t-34/85 to G9 open")
    assert table.hexes["G8"]["terrain"] == "open"
    assert drm(table.play("H5 = german 467 open; H5 > G8")) == 0


def test_a_tank_that_may_have_moved_is_asked_about(table):
    table.play("phase dfph; F5 = german 467 open; F5 + ivh; G8 = russian 447 woods")
    assert "moving target" in table.play("G8 > F5")["reason"]
    assert drm(table.play("F5 is not moved; G8 > F5")) == 1


# A gunshield, C11.5

GUN = "phase pfph; F9 = russian zis-2 brush; F9 is not emplaced"


def test_small_arms_ask_about_a_gunshield_that_would_count(table):
    table.play(f"{GUN}; F5 = german 2x467 woods")
    assert "Covered Arc" in table.play("F5 > F9")["reason"]
    assert drm(table.play("F5 > F9 shielded=yes")) == 2
    assert drm(table.play("F5 > F9 shielded=no")) == 0
    assert drm(table.play("F9 is stone; F5 > F9")) == 3


def test_a_gunshield_covers_only_the_crew(table):
    table.play(f"{GUN}; F9 + russian 447; F5 = german 467 woods")
    # On 4 FP, a 6 is an NMC and an 8 is nothing.
    table.play("F5 > F9 shielded=yes 24")
    assert table.waiting == ["NMC for the 4-4-7"]


@pytest.mark.parametrize(("answer", "result"), [("yes", "1MC"), ("no", "2MC")])
def test_a_gunshield_counts_against_a_near_miss(table, answer, result):  # The example of C11.5
    table.play(f"{GUN}; F5 = german ivh ce open")
    assert table.play(f"F5 > F9 shielded={answer} 23; roll 24")["outcome"] == result


# A Melee, A11.15


def test_fire_into_a_melee_falls_on_both_sides_at_its_first_strength(table):
    table.play("phase pfph; F5 = german 3x467 hmg 9-2 woods; F6 = german 467 russian 447 open")
    # 38 FP with -2: a 10 on the 36 column is a 2MC, and the 12 breaks the HMG.
    assert table.play("F6 is melee; F5 > F6 66")["outcome"] == "2MC"
    table.play("roll 12")
    assert table.waiting == ["The German units in that Melee, same dice"]
    assert table.play("roll")["outcome"] == "2MC"
    table.play("roll 34")  # A 9 fails a morale of 7, by less than the German ELR.
    assert "467:broken" in table.stack("F6")
    assert table.waiting == []


# Vehicles, D.8B


def test_the_same_dice_attack_an_exposed_crew_and_riders(table):
    table.play(f"{SQUADS}; G8 + t-34/85 ce riders 426; F5 > G8 13; roll 12")
    # A 4 on 4 FP is a 1MC for the riders, and with +2 an NMC for the crew.
    answer = table.play("roll")
    assert answer["values"]["collateral"] == "NMC"
    table.play("roll 12")
    assert table.play("roll")["outcome"] == "1MC"


def test_a_buttoned_up_tank_with_nobody_on_it_is_left_alone(table):
    table.play(f"{SQUADS}; G8 + t-34/85; F5 > G8 56")
    assert table.waiting == []


def test_the_same_dice_attack_a_truck_on_its_own_line(table):  # A7.308: 4 FP kills under a 5.
    table.play(f"{SQUADS}; G8 + russian unarmored truck; F5 > G8 13; roll 12")
    assert table.play("roll")["outcome"] == "eliminated"


def test_undo_takes_the_further_attack_back(table):
    table.play(f"{SQUADS}; G8 + t-34/85 ce; F5 > G8 56")
    assert len(table.waiting) == 1
    table.play("undo")
    assert table.waiting == []


def test_a_vehicle_stops_for_residual_fp_only_if_that_can_harm_it(table):  # A8.222
    table.play("phase mph; F5 = ivh open; F6 is residual 4; H5 = ivh ce open; H6 is residual 4")
    table.play("F5 to F6 open F7 open")
    assert table.stack("F7").startswith("PzKpfw IVH")
    table.play("H5 to H6 woods H7 open")
    assert table.jobs[0] == "H6 residual FP 4, which attacks first"
    assert table.stack("H7") == ""
    table.play("collateral H6 4 56")
    assert "residual" not in table.jobs[0]


# What only the players can see


def test_fire_at_a_climber_asks_about_the_crest(table):  # B10.31
    table.play("F5 = german 467 woods; G7 = russian 447 open; phase mph; F5 to F6 open level 1")
    assert "crest" in table.play("G7 > F6")["reason"]
    assert modifiers(table.play("G7 > F6 height=no")) == {"ffnam": -1, "ffmo": -1}
    assert drm(table.play("G7 > F6 height=yes")) == 0


def test_a_flamethrower_does_not_reach_three_hexes(table):  # A22.1
    table.play("phase pfph; F5 = german 548 ft woods; F8 = russian 447 open")
    assert table.play("flamethrower F5 > F8 23")["outcome"] == "not-allowed"


# What a hull's cover leaves as it was


def test_a_marsh_still_halves_he_beside_a_wreck(table):  # B16.31
    table.play("phase pfph; G8 = russian 447 t-34/85 marsh; G8 t-34/85 is wreck")
    values = table.play("oba G8 caliber=100")["values"]
    assert (values["fp"], values["drm"]) == (10, 1)


def test_a_wreck_is_cover_from_an_overrun_and_ffmo_still_counts(table):  # D7.15
    table.play("phase mph; F5 = german ivh open; G8 = russian 447 t-34/85 open")
    assert drm(table.play("G8 t-34/85 is wreck; F5 to G8; overrun G8")) == 1 - 1


@pytest.mark.parametrize(("tank", "other"), [("russian t-34/85", 0), ("german ivh", 1)])
def test_in_a_melee_a_tank_shelters_only_its_own_side(table, tank, other):
    table.play(
        f"phase pfph; F5 = german 2x467 woods; G8 = russian 447 german 467 open; G8 + {tank}"
    )
    table.play("G8 is melee; F5 > G8 russian 447 56")
    assert drm(table.play("roll")) == other


@pytest.mark.parametrize("cover", ["F6 = german ivh open; F6 is wreck", "F6 is open dispersed"])
def test_an_assault_move_stays_concealed_where_ffmo_cannot_apply(table, cover):  # A10.531
    table.play(f"phase pfph; {cover}; F5 = german 467:concealed woods; G8 = russian 447 woods")
    assert table.play("phase mph; F5 to F6 assault; G8 > F6")["values"]["fp"] == 2


def test_a_gunshield_is_worth_one_against_artillery(table):  # C11.5
    table.play("phase pfph; G8 = russian zis-2 open; G8 is not emplaced")
    assert drm(table.play("oba G8 caliber=100 shielded=yes")) == 1


# Fire from above into an open top, D5.311 and D6.61


@pytest.mark.parametrize(("level", "ce_drm"), [(2, "+1"), (3, "0")])
def test_an_open_top_gives_less_cover_from_above(table, level, ce_drm):
    table.play(f"phase pfph; F5 is stone; F5/{level} = german 2x467")
    table.play("F6 = russian 447 open; F6 + russian m3 halftrack; F6 halftrack is bu")
    table.play(f"F5/{level} > F6 56")
    answer = table.play("roll")
    assert f"11 {ce_drm} with" in str(answer)


def test_a_lone_open_top_is_sent_to_the_vehicle_line(table):
    table.play("phase pfph; F5 is stone; F5/2 = german 2x467; F6 = russian m3 halftrack open")
    assert "soft-vehicle F6 ce_drm=1" in table.play("F5/2 > F6")["reason"]
    assert "11 +1 with" in str(table.play("soft-vehicle F6 ce_drm=1 fp=8 56"))
