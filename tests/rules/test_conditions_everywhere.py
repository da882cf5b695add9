"""Weather, a shortage and the date reach the charts at the edge of ordinary play."""

import pytest

from tests.helpers import asl

FROST = {"extreme_winter": True, "year": 41, "nationality": "german"}


def test_mud_is_asked_about_against_a_truck_and_adds_one():  # E3.62: 8 FP kills under a 7.
    shell = {"fp": 8, "underfoot": "mud"}
    assert asl("soft-vehicle", [2, 4], **shell)["outcome"] == "not-allowed"
    assert asl("soft-vehicle", [2, 4], **shell, cushioned="no")["outcome"] == "eliminated"
    assert asl("soft-vehicle", [2, 4], **shell, cushioned="yes")["outcome"] == "immobilized"


def test_small_arms_at_a_truck_are_not_asked_about_the_mud():
    (roll,) = asl("ift", [2, 4], fp=8, aboard="truck", underfoot="mud")["next"]
    assert asl("soft-vehicle", [2, 4], **roll["inputs"], underfoot="mud")["outcome"] == "eliminated"


def test_mud_cushions_artillery_for_the_riders_too():  # D.8B
    shell = {"fp": 8, "vehicle": "8/3", "riders": "467", "underfoot": "mud", "cushioned": "yes"}
    (riders,) = asl("shelled-afv", [4, 5], **shell, enemy_nationality="german")["next"]
    assert riders["inputs"]["other"] == 1


@pytest.mark.parametrize(
    ("fog", "outcome"),
    [("unsaid", "not-allowed"), ("target", "not-allowed"), ("neither", "casualty")],
)
def test_interdiction_needs_a_line_that_is_clear_of_fog(fog, outcome):
    assert asl("interdiction", [5, 6], morale=7, weather="fog", fog=fog)["outcome"] == outcome


@pytest.mark.parametrize(
    ("upwind", "outcome"), [("unsaid", "not-allowed"), ("yes", "not-allowed"), ("no", "pass")]
)
def test_no_smoke_goes_upwind(upwind, outcome):  # A24.1
    assert asl("smoke", [1], exponent=1, wind="mild", upwind=upwind)["outcome"] == outcome


def test_a_wet_gully_asks_whether_it_is_climbed_into():  # E3.54
    step = {"terrain": "gully", "weather": "rain"}
    assert asl("movement", **step)["outcome"] == "not-allowed"
    assert asl("movement", **step, downhill=True)["values"]["cost"] == 3
    assert asl("movement", **step, along_gully=True)["values"]["cost"] == 2


@pytest.mark.parametrize(
    ("woods", "outcome"), [("unsaid", "not-allowed"), ("no", "not-allowed"), ("yes", "attacker")]
)
def test_an_ambush_at_a_pillbox_needs_woods(woods, outcome):  # A11.4
    hex = {"terrain": "pillbox-35", "inside": "defender", "in_woods": woods}
    assert asl("ambush", [1, 6], **hex)["outcome"] == outcome


@pytest.mark.parametrize(
    ("dice", "expected"),
    [([5, 5], ["pass", 0]), ([5, 6, 4], ["bog", 4])],
)
def test_the_secret_bog_check(dice, expected):  # D8.21: low pressure, and +1 for mud.
    answer = asl("secret-bog", dice, underfoot="mud", vehicle="8/3 lowgp")
    assert [answer["outcome"], answer["values"].get("place_final", 0)] == expected


def test_a_truck_in_deep_snow_bogs_on_a_seven():  # +1 +2 +2
    truck = {"underfoot": "deep-snow", "drive": "truck"}
    assert asl("secret-bog", **truck)["odds"]["bog"] == "7/12"


# An overrun, D7.17 and D3.71


@pytest.mark.parametrize(
    ("gun", "inputs", "dice", "expected"),
    [
        ("75L 8/3", {"ammo_shortage": True}, [5, 6], {"low_ammo": True}),
        ("75L 8/3", {"ammo_shortage": True}, [4, 6], {}),
        ("122L 14/11 b11 circled", {}, [5, 6], {"low_ammo": True}),
        ("122L 14/11 b11 circled", {}, [6, 6], {"malfunctioned": ["gun"]}),
        ("122L 14/11 b11 circled lowammo", {}, [4, 6], {"malfunctioned": ["gun"]}),
        (
            "122L 14/11 b11 circled lowammo",
            {},
            [5, 6],
            {"malfunctioned": ["gun"], "disabled": ["gun"]},
        ),
        ("75L 8/3", FROST, [4, 6], {"malfunctioned": ["gun"]}),
        ("75L 8/3", FROST, [6, 6], {"malfunctioned": ["gun"], "disabled": ["gun"]}),
    ],
)
def test_what_an_overrun_does_to_the_gun(gun, inputs, dice, expected):
    values = asl("overrun", dice, gun=gun, **inputs)["values"]
    wear = {
        name: values[name] for name in ("low_ammo", "malfunctioned", "disabled") if name in values
    }
    assert wear == expected


def test_in_frost_a_twelve_disables_whichever_weapon_is_picked():
    (selection,) = asl("overrun", [6, 6], gun="75L 8/3 mg3/5", **FROST)["next"]
    assert asl("random-selection", [1, 6, 2], **selection["inputs"])["values"]["disabled"] == [
        "bmg"
    ]


@pytest.mark.parametrize(
    ("dice", "events"),
    [([4, 5], set()), ([4, 6], {"malfunction"}), ([6, 6], {"malfunction", "weapon-destroyed"})],
)
def test_frost_lowers_a_vehicle_s_b_number_in_close_combat(dice, events):  # E3.741
    answer = asl("close-combat", dice, attack=5, defense=5, by_vehicle=True, **FROST)
    assert set(answer["events"]) - {"defender-may-withdraw"} == events


# The date


@pytest.mark.parametrize(
    ("month", "reason"), [(None, "depends on the month"), (8, "has no APDS"), (9, "")]
)
def test_a_depletion_number_begins_in_its_month(month, reason):
    shot = {"gun": "firefly", "vehicle": "8/3", "ammo": "apds", "range": 6}
    answer = asl("to-hit", **shot, nationality="british", year=44, month=month)
    assert reason in answer.get("reason", "")
    assert ("odds" in answer) == (not reason)


@pytest.mark.parametrize(("month", "is_allowed"), [(None, False), (5, False), (6, True)])
def test_a_panzerfaust_reaches_two_hexes_from_june_1944(month, is_allowed):  # C13.32
    shot = {"gun": "pf", "vehicle": "8/3", "range": 2, "nationality": "german", "phase": "PFPh"}
    assert ("odds" in asl("to-hit", **shot, year=44, month=month)) == is_allowed


@pytest.mark.parametrize(("month", "outcome"), [(6, "not-allowed"), (7, "pass")])
def test_finns_have_a_panzerfaust_from_july_1944(month, outcome):  # A25.76
    assert asl("panzerfaust", [1], army="finnish", year=44, month=month)["outcome"] == outcome


def test_the_start_of_commissar_is_not_taken_for_concealed():
    led = asl("rally", [3, 4], targets="447:broken 9-0:co", nationality="russian", year=41)
    assert led["outcome"] == "rally"
