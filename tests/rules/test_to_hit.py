import pytest

from tests.helpers import ANY_DICE, asl, marks

# The card's matrix: the cases, Area Target, and the MG's and flamethrower's firepower.
SITUATIONS = {
    "prep-stopped": ("A", True, 1, 1),
    "prep-motion": (None, False, None, None),
    "move-stopped": ("B C C1 C2", False, 0.5, 1),
    "move-non-stopped": ("B C C1 C2 C4", False, 0.25, 0.5),
    "defensive-stopped": ("A", True, 1, 1),
    "defensive-motion": ("A B C C4", False, 0.5, 0.5),
    "advancing-stopped": ("A B", True, 0.5, 1),
    "advancing-stopped-moved": ("A B C", True, 0.5, 1),
    "advancing-motion-moved": ("A B C C4", False, 0.25, 0.5),
    "advancing-motion": ("A B C4", False, 0.25, 0.5),
    "cc-stopped": (None, False, 1, None),
    "cc-motion": (None, False, 0.5, None),
}
FIRING = [name for name, row in SITUATIONS.items() if row[0]]
DEFENSIVE = {"situation": "defensive-stopped", "target": "infantry"}
STILL = ("prep-stopped", "defensive-stopped", "advancing-stopped")
AS_CARD = {"case_c": "as-card"}


def shot(dice=None, rulings=None, **inputs):
    return asl("to-hit", dice, rulings, **inputs)


def cases(dropped=False, rulings=None, **inputs):
    trace = shot(ANY_DICE, rulings, **inputs)["trace"]
    return {s["case"]: s.get("value") for s in trace if "case" in s and ("dropped" in s) == dropped}


@pytest.mark.parametrize("situation", FIRING)
@pytest.mark.parametrize(("aim", "case", "value"), [("restricted", "C1", 1), ("limited", "C2", 2)])
@pytest.mark.parametrize(
    ("mount", "turned", "bounding"), [("T", 2, 2), ("ST", 3, 2), ("NT", 4, 3), ("other", None, 1)]
)
def test_each_situation_against_the_first_six_cases(
    situation, aim, case, value, mount, turned, bounding
):
    listed = SITUATIONS[situation][0].split()
    for stabilized, cover in [(False, False), (True, False), (False, True)]:
        worth = {
            "A": turned and turned * (2 if cover else 1),
            "B": 3 if cover else 2,
            "C": 1 if stabilized else bounding,
            case: value,
            "C4": 1 if stabilized else None,
        }
        expected = {c: v for c, v in worth.items() if c in listed and (v or c == "C4")}
        inputs = {"situation": situation, "hexspines": 2, "aim": aim, "mount": mount}
        inputs |= {"stabilized": stabilized, "cover": cover}
        assert cases(rulings=AS_CARD, **inputs) == expected
        # The rulebook's Case C4 always holds Case C, which is nothing with no Covered Arc.
        expected |= {"C": worth["C"]} if "C4" in listed else {}
        if mount == "other" and not stabilized:
            expected.pop("C", None)
        assert cases(**inputs) == expected
        doubled = "C4" in listed and not stabilized
        assert shot(**inputs)["values"]["lower_die_doubled"] == doubled


@pytest.mark.parametrize("situation", FIRING)
@pytest.mark.parametrize(
    ("inputs", "drm", "rows"),
    [
        *[({name: True}, 2, "") for name in ("pinned", "captured", "non_qualified")],
        *[({name: True}, 2, "") for name in ("spotted", "area_fire", "concealed")],
        *[({name: True}, 1, "") for name in ("buttoned_up", "encircled", "cx", "stunned")],
        *[({name: True}, 1, "") for name in ("bypass_tca", "inexperienced")],
        *[({name: True}, -2, "") for name in ("hazardous", "cavalry")],
        *[({"movement": kind}, 2, "") for kind in ("moved", "non-stopped")],
        ({"movement": "dashing"}, 2, "defensive"), ({"movement": "started"}, 0, ""),
        ({"size": "very-small"}, 2, ""), ({"size": "small"}, 1, ""),
        ({"size": "large"}, -1, ""), ({"size": "very-large"}, -2, ""),
        ({"range": 0}, 2, ""), ({"immobilize": True, "target": "vehicle"}, 5, ""), ({"overstacked": 3}, 3, ""),
        ({"leadership": -2}, -2, ""), ({"acquired": 1}, -1, STILL),
        ({"tem": 3}, 3, ""), ({"hindrance": 2}, 2, ""), ({"target_overstacked": 2}, -2, ""),
        ({"motorcyclist": True}, -1, ""), ({"smoke": 2}, 2, ""), ({"hexside": "wall"}, 2, ""),
        ({"ffnam": True}, -1, "defensive"), ({"ffmo": True}, -1, "defensive"),
    ],
)  # fmt: skip
def test_each_situation_against_each_other_case(situation, inputs, drm, rows):
    before = shot(ANY_DICE, situation=situation)["values"]["drm"]
    with_the_case = {"target": "infantry", **inputs}
    after = shot(ANY_DICE, situation=situation, **with_the_case)["values"]["drm"]
    assert after - before == (drm if situation.startswith(rows) else 0)


@pytest.mark.parametrize("situation", FIRING)
def test_moving_loses_bore_sighting_and_a_full_acquisition(situation):
    has_moved = situation.endswith("moved")
    assert cases(situation=situation, bore_sighted=True).get("M") == (None if has_moved else -2)
    kept = situation.startswith(STILL) and not has_moved
    assert cases(situation=situation, acquired=2).get("N") == (-2 if kept else None)


@pytest.mark.parametrize("situation", FIRING)
def test_each_situation_against_cases_f_j1_j2_and_l(situation):
    defensive, moving = situation.startswith("defensive"), "C4" in SITUATIONS[situation][0]
    for aim, case, value in [("restricted", "J1", 1), ("limited", "J2", 2)]:
        found = cases(situation=situation, movement="moved", target_aim=aim)
        assert found.get(case) == (value if defensive else None)
    close = [cases(situation=situation, range=hexes).get("L") for hexes in (1, 2, 3)]
    assert close == ([None] * 3 if moving else [-2, -1, None])
    refused = shot(situation=situation, intensive=True).get("outcome") == "not-allowed"
    assert refused == situation.startswith("advancing")
    assert cases(situation=situation, intensive=True)["F"] == 2


@pytest.mark.parametrize(
    ("inputs", "standing", "dropped"),
    [
        ({"hazardous": True, "movement": "moved", "target_aim": "limited", "ffnam": True, "ffmo": True}, "O", "J J2 J3 J4"),
        ({"movement": "dashing", "ffnam": True, "ffmo": True, "target_aim": "restricted"}, "J", "J1 J3 J4"),
        ({"range": 0, "ffnam": True, "ffmo": True, "bore_sighted": True, "acquired": 1}, "E N", "J3 J4 M"),
        ({"ffnam": True, "ffmo": True, "tem": 1}, "J3 Q", "J4"),
        ({"ffmo": True, "hindrance": 1}, "R", "J4"),
        ({"ffmo": True, "tem": -1}, "J4 Q", ""),
        ({"range": 1, "movement": "non-stopped"}, "J", "L"),
        ({"range": 1, "movement": "moved"}, "J L", ""),
        ({"bore_sighted": True, "acquired": 2}, "M", "N"),
        ({"immobilize": True, "acquired": 2, "target": "vehicle"}, "G", "N"),
        ({"target": "area", "tem": 2, "range": 2}, "", "L Q"),
        ({"situation": "move-stopped", "hexspines": 1}, "B C", "A"),
        ({"situation": "advancing-stopped", "opportunity": True, "latw": True, "backblast": True}, "", "B C3"),
        ({"situation": "advancing-stopped-moved", "opportunity": True, "latw": True}, "B C", "C3"),
        ({"situation": "advancing-stopped", "latw": True, "backblast": True}, "C3", "B"),
        ({"target": "area", "backblast": True}, "", "C3"),
        ({"target": "vehicle", "ffnam": True, "ffmo": True, "hazardous": True}, "", "J3 J4 O"),
        ({"phase": "DFPh", "ffnam": True, "movement": "dashing"}, "", "J J3"),
        ({"phase": "MPh", "ffnam": True, "ffmo": True}, "J3 J4", ""),
        ({"cavalry": True, "ffnam": True, "ffmo": True, "hazardous": True}, "", "J3 J4 O"),
        ({"concealed": True, "acquired": 1}, "K", "N"),
        ({"concealed": True, "acquired": 1, "target": "area"}, "K N", ""),
        ({"situation": "move-stopped", "stabilized": True, "acquired": 1}, "B C N", ""),
        ({"bore_sighted": True, "range": 17}, "", "M"),
        ({"bore_sighted": True, "captured": True}, "H", "M"),
        ({"range": 0, "hexspines": 1}, "A E", ""),
        ({"range": 0, "hexspines": 1, "phase": "DFPh"}, "E", "A"),
        ({"range": 1, "movement": "started"}, "", "L"),
        ({"range": 2, "motorcyclist": True}, "", "L"),
        ({"range": 2, "latw": True, "th": 6}, "", "L"),
    ],
)  # fmt: skip
def test_what_drops_what(inputs, standing, dropped):
    inputs = {**DEFENSIVE, **inputs}
    assert sorted(cases(**inputs)) == standing.split()
    assert sorted(cases(dropped=True, **inputs)) == dropped.split()


def test_a_dropped_case_says_why():
    trace = shot(**DEFENSIVE, movement="moved", ffnam=True)["trace"]
    assert [(s["label"], s["dropped"]) for s in trace if "dropped" in s] == [
        ("FFNAM", "not with Case J")
    ]


def test_rulings():
    turned = {"hexspines": 1, "mount": "NT", "cover": True}
    assert cases(**turned, rulings={"case_a_in_cover": "as-card"}) == {"A": 3}
    assert {"ruling", "checked"} <= marks(shot(**turned))
    assert marks(shot([3, 4], th=9, hexspines=1, target="infantry")) == {"card"}
    assert cases(target="area", range=1, rulings={"area_target_cases": "as-card"}) == {"L": -2}
    assert cases(range=0, cover=True) == {"E": 4}
    small = {"caliber": 37, "range": 25}
    assert (shot(**small)["values"]["th"], "ruling" in marks(shot(**small))) == (6 - 2 - 1, False)
    by_range = shot(None, {"small_caliber": "by-range"}, **small)
    assert (by_range["values"]["th"], "ruling" in marks(by_range)) == (6 - 2 - 2, True)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_each_situation_s_refusals_and_firepower(situation):
    listed, area, *multipliers = SITUATIONS[situation]
    assert ("odds" in shot(situation=situation)) == bool(listed)
    assert ("odds" in shot(situation=situation, target="area")) == area
    answers = [asl("vehicle-fire", situation=situation, weapon=w, fp=8) for w in ("mg", "ft")]
    assert [answer["values"].get("fp") for answer in answers] == [m and 8 * m for m in multipliers]
    opportunity = asl("vehicle-fire", situation=situation, opportunity=True)["values"]
    assert opportunity.get("multiplier") == (
        None if situation == "advancing-stopped" else multipliers[0]
    )


@pytest.mark.parametrize(
    ("inputs", "allowed"),
    [
        ({"intensive": True, "pinned": True}, False),
        ({"intensive": True, "stunned": True}, True),
        ({"intensive": True, "latw": True}, False),
        ({"target": "area", "range": 0}, False),
        ({"target": "area", "latw": True}, False),
        ({"mortar": True}, False),
        ({"mortar": True, "target": "area"}, True),
        ({"motorcyclist": True}, False),
        ({"towed": True, "pinned": True, "hexspines": 1}, False),
        ({"intensive": True, "situation": "advancing-stopped", "opportunity": True}, True),
        ({"intensive": True, "situation": "advancing-motion", "opportunity": True}, False),
        ({"immobilize": True, "range": 6}, True),
        ({"immobilize": True, "range": 7}, False),
        ({"immobilize": True, "target": "infantry"}, False),
        ({"immobilize": True, "target": "area"}, False),
    ],
)
def test_refusals(inputs, allowed):
    assert (shot([3, 4], **inputs)["outcome"] != "not-allowed") == allowed


@pytest.mark.parametrize(
    ("inputs", "numbers"),
    [
        ({}, [10, 9, 8, 7, 6, 6, 5, 4, 3, 2]),
        ({"red": True}, [10, 8, 7, 6, 5, 4, 3, 2, 1, 0]),
        ({"target": "infantry"}, [8, 7, 6, 5, 4, 3, 2, 1, 0, -1]),
        ({"target": "infantry", "captured": True}, [8, 6, 5, 4, 3, 2, 1, 0, -1, -2]),
        ({"target": "area", "red": True}, [7, 7, 8, 8, 7, 7, 6, 6, 5, 5]),
        ({"barrel": "short"}, [10, 9, 7, 6, 5, 5, 4, 3, 2, 1]),
        ({"barrel": "L"}, [10, 9, 9, 8, 7, 7, 6, 5, 4, 3]),
        ({"barrel": "LL"}, [10, 9, 9, 8, 8, 8, 7, 6, 5, 4]),
        ({"caliber": 57}, [10, 9, 7, 6, 4, 4, 2, 1, -1, -2]),
        ({"caliber": 40, "apcr": True}, [10, 9, 5, 4, 1, 1, -2, -3, -6, -7]),
    ],
)
def test_the_number_at_both_ends_of_each_range(inputs, numbers):
    for ranges in (range(6, 61, 6), range(1, 56, 6)):
        assert [shot(range=hexes, **inputs)["values"]["th"] for hexes in ranges] == numbers


@pytest.mark.parametrize(
    ("inputs", "dice", "outcome", "events"),
    [
        ({"th": 8}, [3, 5], "hit", ["turret"]),
        ({"th": 8}, [4, 4], "hit", ["hull"]),
        ({"th": 8}, [4, 5], "miss", []),
        ({"th": 3}, [1, 1], "critical", ["hull"]),
        ({"th": 2}, [1, 1, 1], "critical", ["hull"]),
        ({"th": 2}, [1, 1, 3], "hit", ["hull"]),
        ({"th": 2, "target": "area"}, [1, 1, 3], "hit", []),
        ({"th": 1}, [1, 1, 3], "hit", ["hull"]),
        ({"th": 1}, [1, 1, 4], "miss", []),
        ({"th": 8, "target": "infantry"}, [1, 2], "critical", []),
        ({"th": 8, "target": "infantry"}, [1, 3], "hit", []),
        ({"th": 8, "target": "infantry", "other": 3}, [1, 1, 4], "critical", []),
        ({"th": 8, "target": "infantry", "other": 3}, [1, 1, 5], "hit", []),
        ({"th": 1, "target": "infantry"}, [1, 1, 2], "hit", []),
        ({"th": 12, "immobilize": True}, [1, 2], "miss", []),
        ({"th": 12, "immobilize": True}, [1, 1], "hit", ["hull", "immobilized"]),
        ({"caliber": 37}, [3, 3], "hit", ["hull", "multiple-hits"]),
        ({"caliber": 45}, [3, 3], "hit", ["hull"]),
        ({"caliber": 37}, [1, 1], "critical", ["hull"]),
        ({"caliber": 37, "other": 9}, [1, 1, 2], "hit", ["turret"]),
        ({"th": 2, "breakdown": 0}, [6, 6], "miss", []),
        ({"th": 2, "rof": 3, "captured": True, "non_qualified": True}, [1, 5], "miss", ["rof"]),
        ({"th": 2, "rof": 3, "captured": True, "non_qualified": True}, [2, 5], "miss", []),
        ({"th": 2, "rof": 3, "target": "area", "mortar": True}, [3, 5], "miss", ["rof"]),
        ({"th": 2, "rof": 3, "target": "area", "mortar": True, "spotted": True}, [3, 5], "miss", []),
        ({"th": 2, "breakdown": 12}, [6, 6], "miss", ["malfunction"]),
        ({"th": 20, "breakdown": 12, "intensive": True, "captured": True}, [5, 3], "hit", ["hull", "malfunction"]),
        ({"th": 2, "breakdown": 11, "non_qualified": True}, [5, 6], "miss", ["malfunction", "weapon-destroyed"]),
        ({"th": 2, "rof": 2}, [2, 6], "miss", ["rof"]),
        ({"th": 2, "rof": 2}, [6, 2], "miss", []),
        ({"th": 2, "rof": 2, "pinned": True}, [2, 6], "miss", []),
        ({"th": 2, "rof": 2, "intensive": True}, [2, 6], "miss", []),
        ({"th": 2, "rof": 2, "situation": "advancing-stopped"}, [2, 6], "miss", []),
        ({"th": 2, "rof": 2, "situation": "advancing-stopped", "opportunity": True}, [2, 6], "miss", ["rof"]),
    ],
)  # fmt: skip
def test_the_dice(inputs, dice, outcome, events):
    answer = shot(dice, **inputs)
    assert (answer["outcome"], answer["events"], answer["dice"]) == (outcome, events, dice)


def test_the_highest_original_roll_that_hits():
    assert shot(th=10, tem=3)["values"]["highest_hit"] == 7
    assert shot(th=1)["values"]["highest_hit"] is None
    # B and C +4, and 6+1 with the 1 doubled is 12; 6+2 would be 14.
    assert shot(th=13, situation="advancing-motion")["values"]["highest_hit"] == 7


@pytest.mark.parametrize(
    ("inputs", "states", "situation"),
    [
        ({}, "", "prep-stopped"),
        ({"began_in_motion": True}, "moving_target motion", "prep-motion"),
        ({"timing": "move", "new_hex": True}, "moving_target non_stopped bounding_first_fire", "move-non-stopped"),
        ({"timing": "move", "bypass": True, "stopped": True}, "moving_target bounding_first_fire", "move-stopped"),
        ({"timing": "move", "started": True}, "non_stopped bounding_first_fire", "move-non-stopped"),
        ({"timing": "advancing", "bypass": True, "stopped": True}, "moving_target bounding_fire", "advancing-stopped-moved"),
        ({"timing": "defensive", "motion_counter": True}, "moving_target motion", "defensive-motion"),
        ({"timing": "advancing", "motion_counter": True}, "moving_target motion", "advancing-motion"),
        ({"timing": "advancing", "new_hex": True, "stopped": True}, "moving_target bounding_fire", "advancing-stopped-moved"),
    ],
)  # fmt: skip
def test_vehicle_status_fills_in_to_hit(inputs, states, situation):
    answer = asl("vehicle-status", **inputs)
    assert [name for name, value in answer["values"].items() if value is True] == states.split()
    assert [(n["chart"], n["inputs"]) for n in answer["next"]] == [
        ("to-hit", {"situation": situation})
    ]


def test_vehicle_status_of_a_target():
    answer = asl("vehicle-status", role="target", new_hex=True, stopped=True)
    assert answer["next"][0]["inputs"] == {"target": "vehicle", "movement": "moved"}
