"""The wind, the weather, fire and rubble. The expected values are the rulebook's."""

import pytest

from tests.helpers import asl, two_dice


def outcome(chart, dice, **inputs):
    return asl(chart, two_dice(dice) if isinstance(dice, int) else dice, **inputs)["outcome"]


def least_for(result, chart, **inputs):
    """The lowest original DR that gives a result."""
    return next((dr for dr in range(2, 13) if outcome(chart, dr, **inputs) == result), None)


def next_charts(answer):
    return [roll["chart"] for roll in answer["next"]]


@pytest.mark.parametrize(
    ("dice", "wind", "direction"),
    [([3], "none", 0), ([4, 2], "mild", 2), ([5, 6], "mild", 6), ([6, 1], "heavy", 1)],
)
def test_the_wind_at_the_start(dice, wind, direction):  # B25.63, B25.64
    answer = asl("starting-wind", dice)
    assert (answer["outcome"], answer["values"]["new_wind_direction"]) == (wind, direction)


def test_a_wind_of_given_force_rolls_only_its_direction():
    answer = asl("starting-wind", [2], force="heavy")
    assert (answer["outcome"], answer["values"]["new_wind_direction"]) == ("heavy", 2)


def test_the_ec_chart():  # B25.5
    by_die = [outcome("environment", [die], month=5) for die in range(1, 7)]
    assert by_die == ["mud", "wet", "moist", "moderate", "dry", "very-dry"]
    by_month = [asl("environment", [3], month=month)["values"]["drm"] for month in range(1, 13)]
    assert by_month == [-3, -3, -2, -1, 0, 1, 2, 2, 1, 0, -1, -2]
    assert outcome("environment", [3], month=1) == "snow"
    assert outcome("environment", [3]) == "not-allowed"


@pytest.mark.parametrize(
    ("inputs", "ec"),
    [
        ({"weather": "fog"}, "moist"),  # E3.3
        ({"weather": "rain"}, "wet"),  # E3.51
        ({"underfoot": "mud"}, "mud"),  # E3.6
        ({"weather": "falling-snow"}, "moist"),  # E3.713
        ({"weather": "falling-snow", "underfoot": "ground-snow"}, "wet"),  # E3.72
        ({"underfoot": "deep-snow"}, "snow"),  # E3.73
        ({"underfoot": "ground-snow", "extreme_winter": True}, "snow"),  # E3.74
    ],
)
def test_weather_sets_the_ec(inputs, ec):
    assert outcome("environment", None, **inputs) == ec


@pytest.mark.parametrize(
    ("weather", "dr", "result", "new_weather", "follows"),
    [
        ("clear", 2, "shifts", "", ["wind-shift"]),  # B25.65
        ("clear", 3, "none", "", []),
        ("clear", 11, "none", "", []),
        ("clear", 12, "gusts", "", []),  # B25.651
        ("gusty", 9, "none", "", []),
        ("gusty", 10, "gusts", "", []),  # E3.4
        ("overcast", 9, "none", "", []),
        ("overcast", 10, "starts", "", ["precipitation"]),  # E3.51
        ("rain", 2, "stops", "overcast", ["wind-shift"]),
        ("rain", 4, "none", "", []),
        ("rain", 10, "heavier", "heavy-rain", []),
        ("heavy-rain", 11, "none", "", []),
        ("heavy-rain", 3, "stops", "overcast", []),
        ("falling-snow", 10, "heavier", "heavy-snow", []),  # E3.71
        ("heavy-snow", 3, "stops", "overcast", []),
    ],
)
def test_the_wind_change_roll(weather, dr, result, new_weather, follows):
    answer = asl("wind-change", two_dice(dr), weather=weather, wind="mild")
    assert (answer["outcome"], answer["values"]["new_weather"]) == (result, new_weather)
    assert next_charts(answer) == follows


def test_only_a_12_collapses_a_building_and_rain_does_not_hide_gusts():  # B25.66
    assert "collapse" not in asl("wind-change", [5, 6], weather="gusty")["events"]
    assert {"gusts", "collapse"} <= set(asl("wind-change", [6, 6], weather="rain")["events"])


def test_how_the_wind_changes():  # B25.65
    def turned(start, die):
        answer = asl("wind-shift", [die], wind="mild", wind_direction=start)
        return answer["values"]["new_wind_direction"]

    assert [turned(6, die) for die in (1, 2, 3, 4)] == [1, 2, 5, 4]
    assert [turned(1, die) for die in (1, 2, 3, 4)] == [2, 3, 6, 5]
    assert [outcome("wind-shift", [die], wind="mild") for die in (5, 6)] == ["heavy", "calm"]
    assert [outcome("wind-shift", [die], wind="heavy") for die in (5, 6)] == ["mild", "mild"]
    assert [outcome("wind-shift", [die, 3], wind="none") for die in (5, 6)] == ["mild", "mild"]
    assert outcome("wind-shift", [1], wind="none") == "none"


@pytest.mark.parametrize(
    ("terrain", "kindle", "spread"),
    [
        ("brush", 9, 6),  # B12.5
        ("woods", 9, 7),  # B13.5
        ("woods-road", 9, 8),  # B25.6
        ("orchard", 11, 9),  # B14.5
        ("cactus", 12, 10),  # B14.7
        ("grain", 10, 6),  # B15.5
        ("wooden", 7, 8),  # B23.6
        ("stone", 8, 9),
    ],
)
def test_kindling_and_spread_numbers(terrain, kindle, spread):
    assert least_for("flame", "kindling", burning=terrain) == kindle
    assert least_for("blaze", "blaze", burning=terrain) == spread
    assert least_for("flame", "spreading-fire", burning=terrain) == spread


@pytest.mark.parametrize(
    ("inputs", "least"),
    [
        ({"leadership": -1}, 8),  # B25.11
        ({"unit_size": "crew"}, 10),
        ({"unit_size": "smc", "leadership": -1}, 11),
        ({"molotov": True}, 7),  # A22.613
        ({"ec": "very-dry"}, 7),  # B25.5
        ({"ec": "dry", "weather": "rain"}, 11),  # E3.51
        ({"cause": "he", "ec": "mud"}, 12),  # B25.13
        ({"cause": "ft", "ec": "mud", "burning": "wooden"}, 7),
        ({"burning": "lumberyard", "ec": "wet"}, 9),  # B23.211
        ({"burning": "stone", "fortified": True}, 9),  # B23.94
        ({"cause": "wp", "ec": "very-dry"}, 9),  # A24.32
        ({"cause": "wp", "ec": "dry"}, 10),
        ({"cause": "wp", "ec": "dry", "burning": "wooden"}, 10),
        ({"cause": "wp"}, None),
        ({"burning": "other", "number": 8}, 8),
    ],
)
def test_starting_a_flame(inputs, least):
    assert least_for("flame", "kindling", **{"burning": "woods", **inputs}) == least


@pytest.mark.parametrize("chart", ["kindling", "blaze", "spreading-fire"])
def test_no_terrain_is_assumed(chart):
    assert outcome(chart, 12) == outcome(chart, 12, burning="other") == "not-allowed"


def test_a_molotov_in_wet_woods():  # the example under A22.6111
    assert outcome("molotov-flame", [2], ec="wet") == "none"
    assert outcome("molotov-flame", [3], ec="wet") == "flame"
    assert outcome("molotov-flame", [1], ec="wet", place="building") == "flame"
    assert outcome("molotov-flame", [1], ec="dry", place="fortified") == "none"


def test_a_flame_goes_out_on_a_final_2():  # B25.151
    assert [outcome("blaze", dr, burning="woods", ec="wet") for dr in (4, 5)] == ["out", "none"]
    assert outcome("blaze", 4, burning="stone", ec="wet") == "none"


@pytest.mark.parametrize(
    ("inputs", "least"),
    [
        ({"burning": "wooden", "apart": True}, 10),  # the example under B25.62
        ({"burning": "stone", "apart": True}, 11),
        ({}, 7),
        ({"apart": True}, 9),
        ({"level": "higher"}, 6),  # B25.61
        ({"level": "lower"}, 8),
        ({"wind": "mild", "breeze": 1}, 6),  # B25.64
        ({"wind": "heavy", "path": "building", "burning": "stone", "ec": "dry"}, 9),  # B25.63
        ({"underfoot": "mud", "ec": "mud", "across": "crops", "burning": "grain"}, 9),  # E3.6
        ({"underfoot": "ground-snow", "ec": "wet", "across": "brush", "burning": "brush"}, 8),
    ],
)
def test_spreading_fire(inputs, least):
    assert least_for("flame", "spreading-fire", **{"burning": "woods", **inputs}) == least


@pytest.mark.parametrize(
    ("inputs", "result"),
    [
        ({"wind": "heavy", "bearing": "downwind"}, "flame"),  # B25.63
        ({"wind": "heavy", "bearing": "upwind"}, "none"),
        ({"wind": "heavy", "path": "wreck"}, "flame"),
        ({"gust": True, "underfoot": "mud", "across": "nothing"}, "flame"),  # B25.651, E3.6
        ({"wind": "heavy", "bearing": "downwind", "underfoot": "mud", "across": "nothing"}, "none"),
        ({"underfoot": "ground-snow", "across": "crops"}, "none"),  # E3.721
        ({"underfoot": "deep-snow", "across": "brush"}, "none"),
        ({"wind": "heavy"}, "not-allowed"),
        ({"wind": "mild"}, "not-allowed"),
        ({"underfoot": "mud"}, "not-allowed"),
    ],
)
def test_spreading_that_takes_no_roll(inputs, result):
    assert outcome("spreading-fire", None, burning="woods", **inputs) == result


def test_putting_out_a_flame():  # B24.7, B24.72, B24.721
    by_a_squad = [outcome("extinguishing", dr) for dr in (3, 4, 7, 8)]
    assert by_a_squad == ["out", "hampered", "hampered", "none"]
    assert outcome("extinguishing", 5, ec="wet") == "out"
    assert asl("extinguishing", [3, 4], dozers=1, leadership=-1)["values"]["drm"] == -7


def test_a_3kia_rubbles_a_stone_building_on_1_or_2():  # the example under B24.11
    results = [outcome("rubble", [die], kia=3, stone=True) for die in (1, 2, 3)]
    assert results == ["collapsed", "collapsed", "none"]
    assert next_charts(asl("rubble", [1], kia=3)) == []


@pytest.mark.parametrize(
    ("dice", "level", "above", "result", "levels"),
    [
        ([1, 4], 2, 1, "rubbled", 2),  # the example above B24.12
        ([1], 0, 3, "collapsed", 3),
        ([1, 5], 2, 1, "collapsed", 3),
    ],
)
def test_upper_levels_may_fall(dice, level, above, result, levels):
    answer = asl("rubble", dice, kia=1, level=level, above=above)
    (fall,) = answer["next"]
    assert (answer["outcome"], fall["inputs"]["levels"]) == (result, levels)


def test_falling_rubble():  # the example above B24.12
    assert outcome("falling-rubble", [5, 3], levels=2) == "falls"
    assert outcome("falling-rubble", [4, 6], levels=2) == "none"


def test_brush_under_deep_snow_cannot_burn():
    answer = asl("kindling", [6, 6], burning="brush", underfoot="deep-snow", ec="snow")
    assert answer["outcome"] == "not-allowed"


def test_rain_on_firm_ground_makes_any_ec_wet():
    answer = asl("kindling", [5, 6], burning="woods", weather="rain", ec="snow")
    assert answer["values"]["drm"] == -2
