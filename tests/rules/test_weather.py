from fractions import Fraction

import pytest

from tests.helpers import asl

GERMANS_IN_1941 = {"extreme_winter": True, "nationality": "german", "year": 41}


def drm(chart, **inputs):
    return asl(chart, **inputs)["values"]["drm"]


def cost(**inputs):
    return Fraction(str(asl("movement", **inputs)["values"]["cost"]))


def refusal(chart, **inputs):
    answer = asl(chart, **inputs)
    return " ".join(step["label"] for step in answer["trace"] if step["id"] == "refusal")


def follow(answer):
    roll = answer["next"][0]
    return asl(roll["chart"], **roll["inputs"])


@pytest.mark.parametrize("weather", ["mist", "rain", "falling-snow"])
@pytest.mark.parametrize(("hexes", "expected"), [(6, 0), (7, 1), (12, 1), (13, 2), (18, 2)])
def test_mist(weather, hexes, expected):  # E3.32 EX
    assert drm("ift", fp=8, hexes=hexes, weather=weather) == expected
    assert drm("to-hit", range=hexes, weather=weather) == expected


@pytest.mark.parametrize("weather", ["heavy-rain", "heavy-snow"])
@pytest.mark.parametrize(("hexes", "expected"), [(0, 1), (6, 1), (7, 2), (13, 3)])
def test_a_heavier_fall(weather, hexes, expected):  # E3.51, E3.71
    assert drm("ift", fp=8, hexes=hexes, weather=weather) == expected


def test_mist_needs_the_range_and_takes_the_furthest_firer():
    assert "range" in refusal("ift", fp=8, weather="mist")
    assert drm("ift", fp=8, range="point-blank", weather="mist") == 0
    assert drm("ift", firers="467:german 467:german@7", hexes=5, weather="mist") == 1


def test_mist_leaves_ffmo_and_residual_fp_alone():  # E3.1
    shot = asl("ift", fp=8, hexes=7, fire="first", terrain="open", weather="mist")["values"]
    assert (shot["drm"], shot["residual"]) == (0, 4)
    hit = asl("to-hit", [2, 3], gun="75", target="infantry", range=7, phase="MPh", weather="mist")
    assert follow(hit)["values"]["residual"] == 6


def test_mist_helps_to_block_the_line_of_sight():  # B.10, E3.1
    assert "block" in refusal("ift", fp=8, hexes=13, hindrance=4, weather="mist")
    assert not refusal("ift", fp=8, hexes=12, hindrance=4, weather="mist")


def test_mist_hinders_an_observer_and_not_his_shells():  # C1.62, E3.32
    assert asl("accuracy", [2], nationality="german", hexes=7, weather="mist")["outcome"] == "fail"
    assert "range" in refusal("accuracy", weather="mist")
    assert drm("residual", fp=4, weather="heavy-rain") == 0


def test_it_is_clear_inside_a_building():  # E3.8
    shot = {"fp": 8, "terrain": "stone", "weather": "heavy-rain"}
    assert "Same building" in refusal("ift", hexes=1, **shot)
    assert drm("ift", hexes=1, same_building="yes", **shot) == 3
    assert drm("ift", hexes=1, same_building="no", **shot) == 4
    assert drm("ift", hexes=0, **shot) == 3


def test_fog():  # E3.31 EX
    foggy = {"fp": 8, "weather": "fog", "fog_density": 1}
    assert drm("ift", hexes=3, fog="target", fog_hexes=1, **foggy) == 2
    assert drm("ift", hexes=7, fog="target", fog_hexes=2, **foggy) == 3
    assert drm("ift", hexes=7, fog="firer", fog_hexes=2, **foggy) == 4
    assert drm("ift", hexes=7, fog="neither", **foggy) == 0
    assert drm("ift", hexes=2, fog="both", **foggy) == 4
    assert "block" in refusal("ift", hexes=4, fog="both", **foggy)
    assert "Who is in the fog" in refusal("ift", hexes=2, **foggy)
    assert "Fogged hexes" in refusal("ift", hexes=7, fog="target", **foggy)
    assert "dense" in refusal("ift", fp=8, hexes=2, fog="both", weather="fog")


def test_fog_is_smoke():  # E3.311, A24.6
    foggy = {"weather": "fog", "fog_density": 2}
    shot = {"fp": 8, "hexes": 1, "fire": "first", "terrain": "open", "fog": "target", **foggy}
    assert drm("ift", **shot) == drm("ift", through="smoke:in", **shot) == 2
    assert drm("residual", fp=4, terrain="open", in_fog="yes", **foggy) == 2
    assert drm("fire-lane", mg=4, terrain="open", fog="both", weather="fog") == 0
    assert drm("flamethrower", terrain="open", fog="target", **foggy) == 2
    assert cost(terrain="open", weather="fog", in_fog="yes") == 2


def test_winter_camouflage():  # E3.712
    snowy = {"underfoot": "ground-snow", "enemy_camouflage": "yes"}
    assert [drm("ift", fp=8, hexes=hexes, **snowy) for hexes in (8, 9)] == [0, 1]
    assert drm("ift", fp=8, hexes=9, terrain="woods", **snowy) == 1
    assert drm("ift", fp=8, hexes=9, enemy_camouflage="yes") == 0
    assert [drm("to-hit", range=hexes, **snowy) for hexes in (16, 17)] == [0, 1]
    assert drm("to-hit", range=9, target="infantry", **snowy) == 1
    hiding = {"underfoot": "deep-snow", "winter_camouflage": "yes"}
    assert drm("concealment", **hiding) == drm("concealment") - 1


@pytest.mark.parametrize("underfoot", ["mud", "deep-snow"])
def test_soft_ground_cushions_high_explosive(underfoot):  # E3.62, E3.65, E3.731
    soft = {"underfoot": underfoot}
    assert drm("oba", terrain="open", **soft) == 1
    assert drm("oba", terrain="foxhole", **soft) == 5
    assert drm("oba", terrain="open", phase="MPh", **soft) == 0
    assert drm("oba", terrain="woods", **soft) == -1
    assert drm("demo-charge", terrain="open", **soft) == 1
    assert drm("ift", fp=8, terrain="open", **soft) == 0
    assert "Open Ground" in refusal("oba", **soft)
    shot = {"gun": "75", "target": "infantry", "terrain": "open", **soft}
    assert drm("to-hit", **shot) == 1
    assert drm("to-hit", ammo="ap", **shot) == 0
    assert drm("to-hit", gun="75", vehicle="3/3", ammo="he", terrain="open", **soft) == 0
    assert follow(asl("to-hit", [2, 3], **shot))["values"]["drm"] == 0
    assert follow(asl("to-hit", [2, 3], phase="MPh", **shot))["values"]["residual"] == 4
    assert follow(asl("to-hit", [1, 1], **shot))["values"]["drm"] == -1  # C3.71
    area = shot | {"target": "area"}
    assert drm("to-hit", **area) == 0
    assert follow(asl("to-hit", [2, 3], **area))["values"]["drm"] == 1
    assert asl("oba", [1, 1], terrain="open", **soft)["values"]["drm"] == -1


def test_a_mortar_on_an_afv_in_mud():  # E3.62
    shot = {"gun": "81 mortar", "vehicle": "6/6", "terrain": "open", "underfoot": "mud"}
    assert asl("to-hit", [2, 3], **shot)["next"][0]["inputs"]["tem"] == 1


def test_snow_buries_brush_and_marsh():  # E3.722, E3.73
    assert drm("ift", fp=8, fire="first", terrain="brush", underfoot="deep-snow") == -1
    assert drm("ift", fp=8, through="2xbrush", underfoot="deep-snow") == 0
    assert drm("ift", fp=8, through="2xbrush", underfoot="ground-snow") == 2
    assert cost(terrain="marsh", underfoot="ground-snow") == 1


def test_slopes_in_rain():  # E3.54 EX
    assert cost(terrain="open", uphill=True, weather="rain") == 3
    assert cost(terrain="open", downhill=True, weather="rain") == 2
    assert cost(terrain="road", uphill=True, weather="rain", roads="paved") == 2
    assert cost(terrain="open", uphill=True, weather="overcast", rained="yes") == 3
    assert "rained" in refusal("movement", terrain="open", uphill=True, weather="overcast")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ({"underfoot": "mud", "terrain": "open"}, "3/2"),  # E3.64
        ({"underfoot": "mud", "terrain": "open", "uphill": True}, "5/2"),  # E3.9
        ({"underfoot": "mud", "terrain": "brush"}, 2),
        ({"underfoot": "mud", "terrain": "road", "paved": "no"}, "3/2"),
        ({"underfoot": "mud", "terrain": "road", "roads": "paved"}, 1),
        ({"underfoot": "mud", "terrain": "woods", "bypass": "short", "bypassed": 2}, 2),
        ({"underfoot": "ground-snow", "terrain": "open"}, 1),  # E3.723
        ({"underfoot": "ground-snow", "terrain": "woods", "downhill": True}, 3),
        ({"underfoot": "deep-snow", "terrain": "orchard"}, "3/2"),  # E3.733
        ({"underfoot": "deep-snow", "terrain": "open", "uphill": True}, "7/2"),
        ({"underfoot": "deep-snow", "terrain": "woods"}, 2),
        ({"underfoot": "deep-snow", "terrain": "road", "plowed": True}, 1),
        ({"underfoot": "deep-snow", "stairs": True}, 1),
    ],
)
def test_moving_in_mud_and_snow(step, expected):
    assert cost(**step) == Fraction(expected)


def test_the_road_bonus():  # E3.6, E3.723
    def allowance(**inputs):
        return asl("movement", terrain="road", road=True, **inputs)["values"]["allowance"]

    assert allowance(underfoot="mud", roads="paved") == 5
    assert allowance(underfoot="mud", roads="unpaved") == 4
    assert allowance(underfoot="ground-snow") == 4
    assert allowance(underfoot="ground-snow", plowed=True) == 5
    assert "paved" in refusal("movement", terrain="road", underfoot="mud")


def test_bog_digging_and_mines():  # D8.21, E3.63, E3.722, E3.732
    grounds = ("firm", "mud", "ground-snow", "deep-snow")
    assert [drm("bog", pressure="low", underfoot=each) for each in grounds] == [0, 1, 1, 2]
    assert drm("bog", pressure="low", underfoot="mud", firm_road=True) == 0
    assert [drm("entrench", underfoot=each) for each in grounds] == [0, 1, 2, 2]
    mines = asl("minefield", fp=12, underfoot="deep-snow")["values"]
    assert (mines["column"], mines["drm"]) == (6, 1)
    assert asl("mines-vehicle", [3], factors=3, underfoot="deep-snow")["outcome"] == "none"
    assert drm("clearance", what="mines", half_squads=1, underfoot="deep-snow") == 1


@pytest.mark.parametrize(
    "conditions",
    [{"weather": "rain"}, {"underfoot": "mud"}, {"underfoot": "deep-snow"}, {"wind": "heavy"}],
)
def test_no_smoke_out_of_doors(conditions):  # A24.11, A24.6, E3.53, E3.734
    assert "smoke" in refusal("smoke", **conditions)
    assert not refusal("smoke", same_building="yes", **conditions)
    assert "smoke" in refusal("smoke-dispenser", usage=7, **conditions)
    assert "smoke" in refusal("to-hit", gun="75", ammo="smoke", **conditions)


@pytest.mark.parametrize(
    ("side", "lowest"),
    [
        ({"nationality": "german", "year": 41}, 10),
        ({"nationality": "italian", "year": 42, "month": 3}, 10),
        ({"nationality": "german", "year": 42, "month": 4}, None),
        ({"nationality": "finnish", "year": 40}, None),
        ({"nationality": "russian", "year": 40}, 11),
        ({"nationality": "russian", "year": 41, "month": 12}, None),
    ],
)
def test_weapons_in_extreme_winter(side, lowest):  # E3.741, A.11
    for chart, inputs in (("ift", {"fp": 4}), ("to-hit", {}), ("fire-lane", {"mg": 4})):
        for total in (9, 10, 11, 12):
            dice = [total - 6, 6]
            events = asl(chart, dice, breakdown=12, extreme_winter=True, **inputs, **side)["events"]
            assert ("malfunction" in events) == (total >= (lowest or 12))
            assert ("weapon-destroyed" in events) == bool(lowest and total == 12)


def test_extreme_winter_and_other_rolls():  # E3.741, E3.743
    assert "weapon-destroyed" in asl("flamethrower", [3, 5], **GERMANS_IN_1941)["events"]
    assert "weapon-destroyed" in asl("flame-kill", [3, 5], **GERMANS_IN_1941)["events"]
    assert "malfunction" in asl("overrun", [4, 6], mg=4, **GERMANS_IN_1941)["events"]
    assert "foxholes" in refusal("entrench", extreme_winter=True)
    assert "month" in refusal("to-hit", extreme_winter=True, nationality="german", year=42)


def test_fate_in_extreme_winter():  # E3.742
    def on_an_eleven(**inputs):
        return asl("rally", [5, 6], **inputs, **GERMANS_IN_1941)

    assert on_an_eleven(terrain="woods")["outcome"] == "casualty"
    assert on_an_eleven(terrain="wooden")["outcome"] == "fail"
    assert on_an_eleven(terrain="pillbox-35")["outcome"] == "fail"
    assert "terrain" in refusal("rally", **GERMANS_IN_1941)
    (second,) = on_an_eleven(targets="467:broken 467:broken 8-0", terrain="woods")["next"]
    assert asl("rally", [5, 6], **second["inputs"])["outcome"] == "casualty"


def test_mud_cushions_artillery_against_an_afv():
    assert asl("shelled-afv", [1, 3], fp=20, underfoot="mud")["outcome"] == "not-allowed"
    assert asl("shelled-afv", [1, 3], fp=20, underfoot="mud", cushioned="yes")["values"]["drm"] == 1
    assert asl("shelled-afv", [1, 3], fp=20, underfoot="mud", cushioned="no")["values"]["drm"] == 0
