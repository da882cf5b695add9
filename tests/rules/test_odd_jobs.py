"""Pushing, climbing, setting a DC and finding weapons. The expected values are the rulebook's."""

import pytest

from tests.helpers import asl, two_dice


def outcomes(chart, rolls, **inputs):
    return [asl(chart, two_dice(dr), **inputs)["outcome"] for dr in rolls]


def by_die(chart, **inputs):
    return [asl(chart, [die], **inputs)["outcome"] for die in range(1, 7)]


def test_a_random_direction():  # B.8
    assert by_die("direction") == list("123456")


def test_a_37l_is_pushed_into_a_stone_building_on_5_or_less():  # the example under C10.3
    assert outcomes("manhandling", (4, 5, 6), number=12, tem=3, mf=4) == ["moves", "stops", "stuck"]


@pytest.mark.parametrize(
    ("inputs", "drm"),
    [
        ({"half_squads": 2}, 1),
        ({"half_squads": 7}, -2),
        ({"road": "unpaved"}, 0),
        ({"underfoot": "mud"}, 5),
        ({"underfoot": "deep-snow", "road": "unpaved"}, 5),
        ({"underfoot": "mud", "road": "paved"}, 0),
        ({"underfoot": "ground-snow"}, 2),
        ({"low_ammo": True, "labor": 2, "cx": True}, -1),
    ],
)
def test_manhandling_modifiers(inputs, drm):  # C10.3
    assert asl("manhandling", [3, 4], number=10, **inputs)["values"]["drm"] == drm


def test_climbing():  # B11.41, B11.433
    assert outcomes("climbing", (9, 10, 11, 12)) == ["climbs", "stays", "stays", "falls"]
    assert outcomes("climbing", (11, 12), commando=True) == ["climbs", "stays"]
    assert outcomes("climbing", (11, 12), commando=True, weather="rain") == ["stays", "falls"]
    assert outcomes("climbing", (8, 9), underfoot="ground-snow") == ["climbs", "stays"]
    assert outcomes("climbing", (7, 8), weather="rain", wind="heavy") == ["climbs", "stays"]


@pytest.mark.parametrize(
    ("inputs", "highest"),
    [({}, 3), ({"unit_size": "crew"}, 2), ({"unit_size": "smc"}, 1), ({"leadership": -1}, 4)],
)
def test_a_dc_is_set_on_the_unit_size_number(inputs, highest):  # A23.7, A1.6
    assert by_die("set-charge", **inputs) == ["pass"] * highest + ["fail"] * (6 - highest)


def test_scrounging():
    assert by_die("scrounging") == ["one", "two", "three", "none", "none", "none"]  # D10.5
    assert outcomes("small-arms", (2, 3)) == ["pass", "fail"]  # A20.552


def test_a_weapon_that_bails_out():  # D6.24
    assert by_die("bailing-out") == ["none"] * 3 + ["malfunctioned"] * 3
    assert by_die("bailing-out", fragile=True) == ["none"] * 3 + ["eliminated"] * 3
    assert asl("bailing-out", broken=True)["outcome"] == "eliminated"
