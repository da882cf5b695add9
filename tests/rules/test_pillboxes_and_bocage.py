import pytest

from tests.helpers import asl
from tests.rules.test_weather import cost, drm, follow, refusal

BROWN = {"terrain": "pillbox-35"}
GRAY = {"terrain": "pillbox-57"}


def is_eliminated(chart, dice, **inputs):
    return "pillbox_eliminated" in asl(chart, dice, **inputs)["values"]


def test_small_arms_reach_a_pillbox_only_from_its_arc():  # B30.112, B30.113
    assert "Covered Arc?" in refusal("ift", fp=8, **BROWN)
    assert [drm("ift", fp=8, arc="ca", **each) for each in (BROWN, GRAY)] == [3, 5]
    assert "only from within" in refusal("ift", fp=8, arc="nca", **BROWN)
    assert "only from within" in refusal("ift", fp=8, hexes=0, **BROWN)


def test_no_other_cover_counts():  # B30.3, B30.32, B30.7
    shot = asl("ift", fp=8, arc="ca", targets="447:concealed", height=True, hindrance=1, **BROWN)
    assert (shot["values"]["column"], shot["values"]["drm"]) == (8, 4)
    assert drm("to-hit", arc="nca", concealed=True, size="small", hexside="wall", **BROWN) == 5


def test_each_attack_has_its_tem():  # B30.112, B30.113, B30.31
    assert [drm("flamethrower", arc=arc, **BROWN) for arc in ("ca", "nca")] == [0, 5]
    assert [drm("demo-charge", arc=arc, **BROWN) for arc in ("ca", "nca")] == [3, 5]
    assert drm("demo-charge", how="set", **BROWN) == -3
    assert drm("demo-thrower", **BROWN) == 8
    assert drm("oba", wall=True, **GRAY) == 7
    assert follow(asl("to-hit", [2, 3], gun="81 mortar", **BROWN))["values"]["drm"] == 5
    assert drm("rally", **BROWN) == -1  # B30.5


@pytest.mark.parametrize("chart", ["overrun", "fire-lane"])
def test_some_attacks_never_reach_it(chart):  # B30.34
    assert "does not reach" in refusal(chart, **BROWN)


def test_a_critical_hit_reverses_only_the_tem_of_its_arc():  # B30.113, C3.71
    hit = {"fp": 12, "ordnance": "critical", **BROWN}
    assert [drm("ift", arc=arc, **hit) for arc in ("ca", "nca")] == [-3, 0]
    assert asl("oba", [1, 1], **BROWN)["values"]["drm"] == 0


def test_ap_pierces_it():  # B30.35
    shot = {"gun": "37L", "ammo": "ap", "nationality": "german", **BROWN}  # Its Basic TK# is 9.
    assert [drm("to-hit", arc=arc, **shot) for arc in ("ca", "nca")] == [0, 5]


def test_its_elimination():  # B30.92 EX
    hit = asl("to-hit", [2, 3], gun="150", arc="ca", **BROWN)["next"][0]["inputs"]
    assert is_eliminated("ift", [1, 2], **hit)
    assert not is_eliminated("ift", [1, 3], **hit)
    assert is_eliminated("demo-charge", [2, 3], arc="ca", **BROWN)
    assert not is_eliminated("demo-charge", [2, 3], arc="ca", how="thrown", **BROWN)
    assert is_eliminated("oba", [1, 1], caliber=70, **BROWN)
    assert not is_eliminated("oba", [1, 1], caliber=80, **GRAY)
    assert is_eliminated("oba", [1, 1], caliber=100, **GRAY)


def test_wp_needs_a_critical_hit():  # B30.34
    shot = {"gun": "75", "ammo": "wp", "targets": "447", "arc": "ca", **BROWN}
    assert not asl("to-hit", [2, 3], **shot)["next"]
    assert asl("to-hit", [1, 1], **shot)["next"]


def test_ambush_at_a_pillbox():  # A11.4
    assert "Who is in" in refusal("ambush", **BROWN)
    assert (
        asl("ambush", [3, 4], inside="defender", in_woods="yes", **BROWN)["outcome"] == "attacker"
    )


def test_bocage_is_a_wall():  # B9.5, B9.55 EX
    shot = {"fp": 9, "concealed": True, "fire": "first", "ffnam": True, "through": "orchard"}
    values = asl("ift", hexside="bocage", terrain="open", **shot)["values"]
    assert (values["column"], values["drm"], values["residual"]) == (4, 2, 0)
    assert drm("ift", fp=8, hexside="bocage", terrain="woods") == 2
    assert drm("fire-lane", mg=4, hexside="bocage", terrain="woods") == 2
    assert asl("to-hit", [4, 2], hexside="bocage")["outcome"] == "miss"  # D4.21


def test_the_scenario_says_which_hexsides_are_bocage():  # B9.51, B9.54
    assert drm("ift", fp=8, hexside="hedge", bocage="hedges") == 2
    assert drm("ift", fp=8, hexside="hedge", bocage="walls") == 1
    assert drm("overrun", hexside="hedge", bocage="yes") == 2
    assert cost(terrain="open", crossing="hedge", bocage="hedges") == 3


def test_where_bocage_is_no_wall():  # B9.5, B9.53, B9.54
    shot = {"gun": "75", "ammo": "heat", "target": "infantry", "terrain": "open"}
    assert not refusal("to-hit", hexside="wall", **shot)
    assert "HEAT" in refusal("to-hit", hexside="wall", bocage="walls", **shot)
    assert "bocage" in refusal("to-hit", hexside="bocage", towed=True, mount="NT", hexspines=1)
    assert "bocage" in refusal("bog", entering="bocage", drive="truck")
