"""The IFT against crews, trucks and guns. Expected values are worked from the rules by hand."""

from fractions import Fraction

import pytest

import umpire
from tests.helpers import asl
from tests.rules.chains import GERMAN, due, stack, then
from umpire.engine.forecast import Forecast


def at_crew(dice, nation="russian", **inputs):
    """With the crew's +2, the 8 column gives a 2MC on 3, a 1MC on 4-5, an NMC on 6, a PTC on 7."""
    return asl("ift", dice, fp=8, aboard="crew", enemy_nationality=nation, **inputs)


@pytest.mark.parametrize(
    ("dice", "result", "pins_on"), [([1, 2], "2MC", 6), ([1, 3], "1MC", 7), ([2, 4], "NMC", 8)]
)
def test_an_exposed_crew_checks_morale_with_the_result_s_number(dice, result, pins_on):  # D5.34
    fire = at_crew(dice)
    assert (fire["outcome"], due(fire)) == (result, ["crew-check"])
    assert fire["next"][0]["by"] == "enemy"
    assert then(fire, f"={pins_on}")["outcome"] == "pin"


@pytest.mark.parametrize(
    ("nation", "outcome"), [("german", "pass"), ("american", "fail"), ("italian", "fail")]
)
def test_a_crew_takes_a_ptc_with_its_nation_s_elite_morale(nation, outcome):  # D5.1
    fire = at_crew([3, 4], nation)
    assert (fire["outcome"], due(fire)) == ("PTC", ["task-check"])
    assert fire["next"][0]["by"] == "enemy"
    assert then(fire, [3, 5])["outcome"] == outcome


@pytest.mark.parametrize(("other", "result"), [(-2, "K/2"), (-3, "1KIA"), (9, "none")])
def test_a_crew_that_is_recalled_or_missed_takes_no_check(other, result):  # D5.341
    fire = at_crew([1, 2], other=other)
    assert (fire["outcome"], due(fire)) == (result, [])


def test_a_truck_reads_the_same_dice_on_the_vehicle_line():  # A7.308
    fire = asl("ift", [3, 4], fp=8, aboard="truck")
    assert due(fire) == ["soft-vehicle"]
    assert fire["next"][0]["dice"] == [3, 4]
    assert then(fire, [3, 4])["outcome"] == "immobilized"


@pytest.mark.parametrize(
    ("inputs", "drm"),
    [
        ({"terrain": "shellholes"}, 0),  # A7.308
        ({"terrain": "foxhole"}, 0),
        ({"terrain": "foxhole-woods"}, 1),
        ({"terrain": "woods", "hindrance": 1}, 2),
        ({"terrain": "shellholes", "leadership": -2}, -2),
        ({"tem": 2}, 2),
        ({"fire": "first", "ffnam": True, "ffmo": True}, 0),  # A4.6
    ],
)
def test_a_truck_has_none_of_the_modifiers_that_are_only_for_infantry(inputs, drm):
    fire = asl("ift", [3, 4], fp=8, aboard="truck", **inputs)
    assert then(fire, [3, 4])["values"]["dr_final"] == 7 + drm


def test_the_infantry_beside_a_truck_checks_too():  # A7.308
    fire = asl("ift", [3, 4], fp=8, aboard="truck", terrain="shellholes", target_morale=7)
    assert (fire["outcome"], due(fire)) == ("NMC", ["soft-vehicle", "morale-check"])


def test_fire_that_cowers_hits_a_truck_on_the_lower_column():  # A7.9
    fire = asl("ift", [3, 3], fp=8, aboard="truck")
    assert then(fire, [3, 3])["values"]["kill"] == 6


def test_fire_that_cowers_off_the_table_spares_a_truck():  # A7.9
    assert due(asl("ift", [1, 1], fp=1, aboard="truck")) == []


@pytest.mark.parametrize(
    ("dice", "ordnance", "result", "events"),
    [
        ([1, 1], "hit", "1KIA", ["gun-destroyed"]),
        ([1, 2], "hit", "K/3", ["gun-malfunction"]),
        ([2, 4], "hit", "1MC", []),  # a Near Miss: 6, and 2 for the shield
        ([1, 2], "critical", "2KIA", ["gun-destroyed"]),
        ([5, 6], "critical", "1KIA", ["gun-destroyed"]),
    ],
)
def test_a_hit_on_a_gun_is_direct_on_a_kia_or_k_or_if_critical(dice, ordnance, result, events):
    hit = asl("ift", dice, fp=12, ordnance=ordnance, at_gun="shield")  # C11.4
    assert (hit["outcome"], hit["events"]) == (result, events)


@pytest.mark.parametrize(("tem", "result"), [(0, "PTC"), (1, "PTC"), (2, "PTC"), (3, "none")])
def test_a_gunshield_is_not_added_to_the_tem_of_an_area_hit(tem, result):  # C11.5
    hit = asl("ift", [2, 4], fp=12, ordnance="area", at_gun="shield", tem=tem)
    assert hit["outcome"] == result


def test_a_hindrance_does_not_stand_in_for_the_gunshield():  # C11.5
    hit = asl("ift", [1, 4], fp=12, ordnance="area", at_gun="shield", other=1)
    assert hit["outcome"] == "PTC"  # 5 + 1 + 2 on the 6 column


def hit_on_a_gun_s_hex(dice, **inputs):
    inputs = {"fp": 12, "ordnance": "hit", "at_gun": "shield", **inputs}
    return asl("ift", dice, targets="228 447", **inputs, **GERMAN)


def test_a_gun_that_a_k_does_not_pick_has_its_gunshield():  # The example of C11.5
    hit = hit_on_a_gun_s_hex([1, 2])
    assert (hit["outcome"], hit["events"]) == ("K/3", [])
    spared = then(hit, [1, 6])
    assert spared["next"][0]["reason"] == "2MC for the 2-2-8"
    assert then(spared, [1, 2])["next"][0]["reason"].startswith("3MC for the 4-4-7")
    assert "direct_hit" not in spared["values"]


@pytest.mark.parametrize(
    ("dice", "inputs", "event"),
    [
        ([1, 2], {}, "gun-malfunction"),
        ([1, 2], {"piercing": True}, "gun-destroyed"),  # C11.52
        ([1, 1], {}, "gun-destroyed"),
        ([5, 6], {"ordnance": "critical"}, "gun-destroyed"),
    ],
)
def test_a_result_that_picks_the_crew_is_a_direct_hit(dice, inputs, event):  # C11.4
    picked = then(hit_on_a_gun_s_hex(dice, **inputs), [6, 1])
    assert picked["values"]["direct_hit"] == event
    assert "228" not in stack(picked)
    assert any("Direct Hit" in deed for deed in picked["values"]["to_do"])


def test_a_critical_hit_that_picks_the_squad_spares_the_gun():  # C3.74
    picked = then(hit_on_a_gun_s_hex([5, 6], ordnance="critical"), [1, 6])
    assert "direct_hit" not in picked["values"]
    assert stack(picked).startswith("228")


def test_artillery_picks_among_a_gun_s_crew_and_the_rest_of_its_hex():  # C11.4
    shell = asl("oba", [1, 3], caliber=80, at_gun="shield", targets="228 447", **GERMAN)
    assert (shell["outcome"], shell["events"]) == ("K/3", [])  # 4 on the 16 column
    assert then(shell, [6, 1])["values"]["direct_hit"] == "gun-malfunction"
    # The shield gives only +1 against indirect fire, and a 5 is a 3MC.
    assert then(shell, [1, 6])["next"][0]["reason"] == "3MC for the 2-2-8"


def test_the_odds_of_a_gun_s_crew_allow_for_the_selection():
    """A critical hit picks the crew on 21 throws of 36, and then always eliminates it."""
    inputs = {"fp": 1, "ordnance": "critical", "at_gun": "gun", "other": 12, **GERMAN}
    hit = umpire.assess(umpire.load_game("asl"), "ift", {"targets": "228 447", **inputs})
    crew, squad = Forecast(hit).fates
    assert crew[1]["eliminated"] == Fraction(21, 36)
    assert "eliminated" not in squad[1]


def test_umpire_asks_who_mans_a_gun_among_squads():
    hit = asl("ift", fp=12, ordnance="hit", at_gun="gun", targets="447 447", **GERMAN)
    assert "Who mans the gun?" in hit["reason"]


def test_ap_destroys_a_gun_on_a_k_result():  # C11.52
    shot = asl(
        "to-hit", [3, 4], gun="75L", ammo="ap", at_gun="gun", targets="228", range=3, **GERMAN
    )
    effect = then(shot, [1, 1])  # K/1 on the 2 column
    assert effect["events"] == ["gun-destroyed"]
    assert stack(effect) == ""


@pytest.mark.parametrize(
    ("vehicle", "fp"),
    [
        ("75L 8/3 mg3/5", 16),
        ("75L 8/3 mg3/5/2", 19),
        ("75L 8/3 mg-/4", 10),
        ("75L 8/3 mg-/4 malf", 8),
        ("81* mortar 1/1 mg-/-/2", 5),
        ("20L 1/1 ife4 mg-/4", 14),
        ("20L 1/1 ife4 mg-/4 malf", 8),
        ("unarmored mg-/-/4", 7),
    ],
)
def test_an_overrun_has_its_base_and_its_working_mgs_times_one_and_a_half(vehicle, fp):  # D7.11
    assert asl("overrun", gun=vehicle)["values"]["fp"] == fp


@pytest.mark.parametrize(
    ("vehicle", "dice", "events"),
    [
        ("75L 8/3 mg3/5", [5, 6], []),
        ("75L 8/3 mg3/5", [6, 6], ["malfunction"]),
        ("75L 8/3 mg3/5 b11", [5, 6], ["malfunction"]),
    ],
)
def test_an_overrun_breaks_a_weapon_on_its_breakdown_number(vehicle, dice, events):  # D7.17
    assert asl("overrun", dice, gun=vehicle)["events"] == events


@pytest.mark.parametrize(("terrain", "drm"), [("open", -1), ("shellholes", 0), ("woods", 1)])
def test_an_overrun_in_open_ground_has_ffmo_even_against_the_pinned(terrain, drm):  # D7.15
    overrun = asl("overrun", mg=4, terrain=terrain, targets="447:pinned", **GERMAN)
    assert overrun["values"]["drm"] == drm


@pytest.mark.parametrize(
    ("vehicle", "drm"),
    [("4/3", -1), ("4+/3", 0), ("8/4", 0), ("8/8", 1), ("8-/8", 0), ("4/3 ot", -2)],
)
def test_indirect_fire_counts_every_armour_factor(vehicle, drm):  # C1.55
    assert asl("shelled-afv", vehicle=vehicle)["values"]["drm"] == drm


@pytest.mark.parametrize(("vehicle", "outcome"), [("8/1", "eliminated"), ("8/2", "immobilized")])
def test_an_anti_tank_mine_meets_the_worst_hull_armour(vehicle, outcome):  # B28.52
    assert asl("mines-vehicle", [1, 2, 4], vehicle=vehicle)["outcome"] == outcome


@pytest.mark.parametrize(("dice", "armour"), [([2, 4], 11), ([4, 2], 8), ([1, 2], 2)])
def test_a_charge_meets_the_armour_where_it_lands(dice, armour):  # C7.346
    position = asl("demo-position", dice, vehicle="8+/3", facing="front")
    assert then(position, [5, 6])["values"]["kill"] == 16 - armour
