"""Light weapons, what follows a hit, driving, and artillery. A rule's number marks its example."""

from fractions import Fraction

import pytest

import umpire
from tests.helpers import asl, cli, two_dice
from tests.rules.test_infantry_fight import chance, charts, figures, highest


def shot(gun, dice=None, /, **inputs):
    return asl("to-hit", dice, **{"gun": gun, "nationality": "german", **inputs})


def test_who_has_a_panzerfaust_c13_31():
    assert chance("panzerfaust", "pass") == Fraction(3, 6)
    assert chance("panzerfaust", "pass", year=45) == Fraction(4, 6)
    assert chance("panzerfaust", "pass", unit_size="smc") == Fraction(1, 6)
    assert asl("panzerfaust", [6], year=45)["outcome"] == "pin"
    assert asl("panzerfaust", year=42)["outcome"] == "not-allowed"


def test_a_panzerfaust_has_its_own_numbers_c13_33():
    assert figures(shot("pf", range=2, year=45), "th", "drm") == (6, 0)
    assert figures(shot("pf", range=2, year=45, situation="advancing-stopped"), "drm") == (2,)
    assert shot("pf", range=2, year=43)["outcome"] == "not-allowed"
    assert "firer-reduced" in shot("pf", [6, 6], range=1)["events"]
    (kill,) = shot("pf", [4, 2], range=1, vehicle="11/6")["next"]
    assert figures(umpire.answer(kill), "kill") == (20,)


@pytest.mark.parametrize(
    ("gun", "nation", "hexes", "th", "kill"),
    [
        ("psk", "german", 2, 8, 26),
        ("baz44", "american", 4, 4, 16),
        ("piat", "british", 3, 5, 15),
        ("atr", "russian", 7, 9, 6),
        ("atr", "german", 3, 10, 6),
        ("mmg", "german", 3, 10, 5),
    ],
)
def test_light_weapons_against_armour(gun, nation, hexes, th, kill):
    assert figures(shot(gun, range=hexes, nationality=nation), "th") == (th,)
    assert figures(asl("to-kill", gun=gun, range=hexes, nationality=nation), "kill") == (kill,)


def test_a_panzerfaust_hits_infantry_with_16_fp_c8_31():
    (effect,) = shot("pf", [2, 1], range=1, target="infantry", terrain="stone")["next"]
    assert figures(umpire.answer(effect), "fp") == (16,)


def test_desperation_attacks_the_firer_on_the_coloured_die_c13_81():
    *_, back = shot("psk", [1, 5], range=1, cover=True, desperation=True)["next"]
    assert (back["chart"], umpire.answer(back)["outcome"]) == ("backblast", "K/1")


def test_a_mortar_bursts_in_the_trees_b13_3():
    hit = shot("81* mortar rof3", [2, 3], range=10, terrain="woods", target="area")
    assert figures(umpire.answer(hit["next"][0]), "fp", "drm") == (8, -1)


def test_a_gunshield_counts_on_a_near_miss_c11_5():
    gun = {"fp": 12, "ordnance": "hit", "at_gun": "shield"}
    assert asl("ift", [2, 4], **gun)["outcome"] == "1MC"
    direct = asl("ift", [1, 2], **gun)
    assert (direct["outcome"], direct["events"]) == ("K/3", ["gun-malfunction"])


def test_a_wreck_asks_who_survives_and_a_blaze_does_not_d5_6():
    assert charts(asl("to-kill", [3, 4], tk=8, cs=5)["next"]) == ["crew-survival"]
    assert asl("to-kill", [1, 2], tk=8, cs=5)["next"] == []
    assert highest("crew-survival", "pass", cs=6, shaken=True) == 5


def test_shock_c7_42():
    assert asl("shock")["odds"] == {"recovered": "1/3", "uk": "2/3"}
    assert asl("shock", uk=True)["odds"] == {"recovered": "1/2", "eliminated": "1/2"}


def test_an_exposed_crew_is_stunned_and_not_broken_d5_3():
    fire = asl("ift", [1, 3], fp=8, aboard="crew", enemy_nationality="russian")
    assert (fire["outcome"], *figures(fire, "drm")) == ("1MC", 2)
    outcomes = [umpire.answer({**fire["next"][0], "dice": two_dice(n)})["outcome"] for n in (6, 7, 8, 12)]  # fmt: skip
    assert outcomes == ["pass", "pin", "stun", "recall"]


def test_the_vehicle_line_a7_308():
    assert [highest("soft-vehicle", o, fp=8) for o in ("burn", "eliminated", "immobilized")] == [3, 6, 7]  # fmt: skip


def test_an_overrun_d7_11():
    answer = asl("overrun", [3, 3], base="gun", mg=11, terrain="woods")
    assert (*figures(answer, "fp", "column", "drm"), answer["events"]) == (20.5, 20, 1, [])
    assert figures(asl("overrun", gun="75L 8/3 mg3/5", terrain="open"), "fp", "drm") == (16, -1)


def test_bog_d8_21():
    assert figures(asl("bog", pressure="low", entering="woods", climbing=True), "drm") == (4,)
    assert figures(asl("bog", pressure="high", entering="wooden"), "drm") == (5,)
    assert highest("bog", "pass") == 10
    mired = asl("bog-removal", [5, 3])
    assert (mired["outcome"], *figures(mired, "mp")) == ("mired", 15)


def test_bog_removal_shows_each_die_since_their_total_decides_nothing_d8_3():
    assert "3 and 4, DRM +1\n" in cli("resolve asl bog-removal mired --dice 34").out


def test_driving_d2_5():
    assert highest("excessive-speed", "pass", mp=3, nationality="german") == 6
    assert chance("starting", "immobilized") == Fraction(1, 36)
    assert asl("hull-down", [1], buttoned_up=True)["outcome"] == "two"


def test_anti_tank_mines_always_stop_what_sets_them_off_b28_5():
    assert chance("mines-vehicle", "none", factors=2) == Fraction(4, 6)
    assert chance("mines-vehicle", "immobilized", unarmored=True) == 0


def test_radio_contact_c1_2():
    assert [highest("radio", "pass", maintaining=m) for m in ("no", "yes")] == [8, 9]
    assert asl("radio", [6, 6])["events"] == ["malfunction"]


def test_a_draw_pile_shrinks_and_a_second_red_ends_it_c1_21():
    assert chance("battery-access", "black", nationality="russian") == Fraction(5, 7)
    red = asl("battery-access", [7], nationality="russian")
    assert (red["outcome"], red["values"]["piles"]) == ("red", "5/1!")
    assert asl("battery-access", [6], piles="5/1!")["outcome"] == "lost"
    assert asl("battery-access", [6], piles="5/1!", extra=True)["values"]["piles"] == "5/1!"
    assert asl("battery-access", piles="5/0!!")["outcome"] == "not-allowed"


def test_accuracy_and_error_c1_4():
    assert chance("accuracy", "pass", nationality="german") == Fraction(2, 6)
    assert chance("accuracy", "pass", nationality="german", hindrance=2) == 0
    (error,) = asl("accuracy", [3], corrected=4)["next"]
    assert umpire.answer(error)["odds"] == {"1": "1/6", "2": "5/6"}
    assert figures(asl("artillery-error", [3, 2]), "direction", "hexes") == (3, 2)


@pytest.mark.parametrize(
    ("inputs", "column", "drm"),
    [
        ({"caliber": 70, "terrain": "wooden"}, 12, 2),
        ({"caliber": 70, "terrain": "woods"}, 12, -1),
        ({"caliber": 70, "wall": True}, 12, 1),
        ({"caliber": 120, "harassing": True}, 8, 0),
        ({"caliber": 60, "nationality": "american"}, 4, 0),
        ({"caliber": 300}, 36, -2),
    ],
)
def test_fire_for_effect_c1_5(inputs, column, drm):
    assert figures(asl("oba", **inputs), "column", "drm") == (column, drm)


@pytest.mark.parametrize(("caliber", "final"), [(120, 1), (150, -1)])
def test_a_critical_hit_doubles_past_the_last_column_c_7(caliber, final):
    assert figures(asl("oba", [1, 1], caliber=caliber), "column", "final") == (36, final)


def test_a_mortar_s_critical_hit_on_a_tank_c9_5():
    hit = {"fp": 12, "hit": "critical"}
    assert highest("shelled-afv", "eliminated", **hit) == 4
    assert asl("shelled-afv", [2, 4], **hit)["outcome"] == "shock"
    assert asl("shelled-afv", [4, 2], **hit)["outcome"] == "immobilized"


def effect(hit, dice=None):
    return umpire.answer({**hit["next"][0], "dice": dice})


@pytest.mark.parametrize(
    ("vehicle", "chart", "drm"),
    [("8/3", "shelled-afv", 0), ("1/1 ot", "soft-vehicle", 0), ("unarmored", "soft-vehicle", -1)],
)
def test_trees_do_not_shelter_a_vehicle_from_a_mortar_b13_3(vehicle, chart, drm):
    hit = shot("81* mortar", [2, 3], terrain="woods", vehicle=vehicle)
    steps = [step["value"] for step in effect(hit)["trace"] if step["kind"] == "drm"]
    assert (charts(hit["next"]), sum(steps)) == ([chart], drm)


@pytest.mark.parametrize(
    ("gun", "inputs", "final"),
    [
        ("75L", {}, 8),
        ("81* mortar", {}, 7),
        ("75L", {"target": "area", "hexside": "wall"}, 8),
        ("psk", {"terrain": "emplaced", "range": 2}, 8),
        ("atr", {}, 8),
    ],
)
def test_a_gunshield_counts_once_c11_5(gun, inputs, final):
    hit = shot(gun, [2, 3], at_gun="shield", **inputs)
    assert figures(effect(hit, [2, 4]), "final") == (final,)


def test_a_late_bazooka_has_wp_c13_46():
    hit = shot("baz45", [2, 3], nationality="american", ammo="wp", range=2)
    assert charts(hit["next"]) == ["morale-check"]


def test_a_charge_keeps_what_the_counter_says_of_its_crew_d5_7():
    burning = asl("demo-position", [4, 3], vehicle="8/3 redcs")
    assert effect(burning, [2, 3])["outcome"] == "burn"
    wreck = effect(asl("demo-position", [4, 3], vehicle="8/3 cs6"), [2, 3])
    assert wreck["next"][0]["inputs"] == {"cs": 6}


def test_a_gun_with_ife_overruns_as_an_mg_does_d7_11():
    assert figures(asl("overrun", gun="20L ife4 1/1 mg-/5"), "fp") == (15.5,)


@pytest.mark.parametrize(
    ("gun", "inputs", "words"),
    [
        ("mmg", {"immobilize": True, "range": 1}, "Deliberate"),
        ("75", {"ammo": "smoke", "situation": "advancing-stopped"}, "only at the start"),
        ("75", {"ammo": "wp", "terrain": "marsh"}, "marsh"),
        ("75", {"target": "infantry", "terrain": "gunshield"}, "At a gun"),
        ("75", {"at_gun": "gun", "targets": "447 447", "enemy_nationality": "russian"}, "mans"),
    ],
)
def test_what_the_rules_forbid(gun, inputs, words):
    assert words in shot(gun, **inputs)["reason"]
