import pytest

from tests.helpers import asl


def shot(total, **inputs):
    answer = asl("to-hit", [total - 6, 6], **inputs)
    return [*answer["events"], *answer["values"].keys() & {"low_ammo"}]


@pytest.mark.parametrize(
    "gun",
    [{"breakdown": 11, "circled": True}, {"ammo_shortage": True}],
    ids=["circled", "shortage"],
)
def test_low_ammo(gun):  # D3.71 EX, A19.131
    gun = gun | {"target": "infantry"}
    assert [shot(total, **gun) for total in (10, 11, 12)] == [[], ["low_ammo"], ["malfunction"]]
    assert shot(10, low_ammo=True, **gun) == ["malfunction"]
    assert shot(11, low_ammo=True, **gun) == ["malfunction", "weapon-destroyed"]


def test_a_circled_gun_begins_a_shortage_with_low_ammo():  # A19.131
    assert shot(10, gun="122L b11 circled", target="infantry", ammo_shortage=True) == [
        "malfunction"
    ]


def test_a_support_weapon_has_a_lower_breakdown_number():  # A19.131, A.11
    mortar = {"gun": "50 mortar", "ammo_shortage": True}
    assert shot(11, **mortar) == ["malfunction"]
    assert shot(12, **mortar) == ["malfunction", "weapon-destroyed"]
    assert "weapon-destroyed" in asl("flame-kill", [4, 5], ammo_shortage=True)["events"]


def test_special_ammunition_runs_out_sooner():  # A19.131
    assert asl("to-hit", [2, 3], depletion=5)["outcome"] == "hit"
    assert asl("to-hit", [2, 3], depletion=5, ammo_shortage=True)["outcome"] == "no-ammo"


def test_there_is_no_fire_lane():  # A19.131
    assert asl("fire-lane", [2, 3], mg=4, ammo_shortage=True)["outcome"] == "not-allowed"
