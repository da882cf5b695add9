import pytest

from tests.helpers import TESTS, marks, somme, two_dice


def card(name):
    """A table of the card, as rows of cells without their heads."""
    lines = (TESTS / f"cards/somme_{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.replace("—", "none").split("\t")[1:] for line in lines]


def test_every_cell_of_defensive_fire():
    table = [
        [somme("defensive-fire", [3, 4], factors=f, other=row - 7)["outcome"] for f in range(1, 11)]
        for row in range(1, 13)
    ]
    assert table == card("defensive_fire")


@pytest.mark.parametrize(
    ("terrain", "row"),
    [
        ("clear", 0),
        ("woods", 1),
        ("town", 1),
        ("ridge", 2),
        ("second-trench", 2),
        ("start-trench", 3),
    ],
)
def test_every_cell_and_threshold_of_bombardment(terrain, row):
    thresholds = [int(factors) for factors in card("thresholds")[row]]
    table = [
        [somme("bombardment", [die], factors=f, terrain=terrain)["outcome"] for f in thresholds]
        for die in range(1, 7)
    ]
    assert table == card("bombardment")
    one_short = [somme("bombardment", [1], factors=f - 1, terrain=terrain) for f in thresholds]
    assert [a["values"].get("column") for a in one_short] == [None, *range(1, 9)]
    assert one_short[0]["outcome"] == "not-allowed"


def test_every_cell_of_air_bombardment():
    table = [
        [somme("air-bombardment", [*two_dice(total), die])["outcome"] for total in range(2, 11)]
        for die in range(1, 7)
    ]
    assert table == card("bombardment")
    assert somme("air-bombardment", [6, 6, 1])["dice"] == [6, 6]
    assert somme("air-bombardment")["odds"]["miss"] == "1/12"


@pytest.mark.parametrize(
    ("chart", "inputs", "drm"),
    [
        ("defensive-fire", {"close_assault": True}, -1),
        ("defensive-fire", {"attacker_interdicted": True}, -1),
        ("defensive-fire", {"defender_interdicted": True}, 1),
        ("defensive-fire", {"tank": True}, 1),
        ("defensive-fire", {"weather": "rain"}, 1),
        ("defensive-fire", {"weather": "snow"}, 1),
        ("bombardment", {"weather": "rain"}, 2),
        ("bombardment", {"weather": "snow"}, 2),
        ("bombardment", {"unsupplied": True}, 1),
        ("bombardment", {"air_observation": True}, -1),
        ("bombardment", {"heavy": 3}, -3),
        ("bombardment", {"stacked": 2}, -2),
        ("bombardment", {"cavalry": True}, -2),
        ("air-bombardment", {"weather": "snow", "stacked": 1, "cavalry": True, "other": 4}, 3),
        ("hq-replacement", {"weather": "snow"}, 1),
    ],
)
def test_modifiers(chart, inputs, drm):
    assert somme(chart, **inputs)["values"]["drm"] == drm


def test_wasted_factors_and_those_that_reach_the_next_column():
    values = somme("bombardment", factors=13, terrain="ridge")["values"]
    assert (values["wasted"], values["to_next"]) == (1, 1)
    assert somme("bombardment", factors=20)["values"]["to_next"] is None


def test_a_ruling_is_named_only_when_it_decides():
    assert marks(somme("defensive-fire", [1, 1], factors=10)) == {"card"}
    assert "ruling" in marks(somme("defensive-fire", [1, 1], factors=11))
    high = {"factors": 16, "weather": "rain"}
    assert "ruling" not in marks(somme("bombardment", [4], **high))
    assert "ruling" in marks(somme("bombardment", [5], **high))
    assert somme("bombardment", [5], {"high_roll": "no-effect"}, **high)["outcome"] == "none"
    assert "ruling" not in marks(somme("status", status="suppressed", allowance=2))
    assert "ruling" in marks(somme("status", status="suppressed", allowance=4))


@pytest.mark.parametrize(
    ("inputs", "straight", "diagonal"),
    [
        ({}, 1, 2),
        ({"terrain": ["town"], "river": "canal", "road": "railroad"}, 1, 2),
        ({"river": "minor"}, 1, 2),
        *[({"terrain": [name]}, 2, 3) for name in ("woods", "ridge", "marsh", "start-trench")],
        ({"terrain": ["woods"], "road": "railroad"}, 2, 3),
        ({"terrain": ["woods", "ridge", "marsh"], "road": "minor"}, 1, 2),
        ({"terrain": ["clear", "town", "ridge"], "road": "major"}, 0.5, 1),
        ({"terrain": ["start-trench"], "road": "minor", "infantry": False}, 2, 3),
        ({"river": "somme", "road": "major"}, 0.5, 1),
    ],
)
def test_movement_costs(inputs, straight, diagonal):
    costs = [somme("movement", **inputs, diagonal=d)["values"]["cost"] for d in (False, True)]
    assert costs == [straight, diagonal]


def test_under_one_ruling_only_infantry_pays_for_a_trench():
    both, trench = {"trench_infantry_only": "both"}, {"terrain": ["start-trench"]}
    assert somme("movement", None, both, **trench, infantry=False)["values"]["cost"] == 1
    assert somme("movement", None, both, **trench)["values"]["cost"] == 2


@pytest.mark.parametrize(
    ("inputs", "shift"),
    [
        ({"river": "canal", "road": "major"}, 0),
        *[({"terrain": [name]}, -1) for name in ("town", "woods", "marsh")],
        *[({"terrain": [name], "road": "major"}, -2) for name in ("ridge", "start-trench")],
        ({"terrain": ["ridge", "start-trench", "town"]}, -2),
        ({"terrain": ["start-trench"], "infantry": False}, 0),
        ({"terrain": ["town"], "river": "somme", "road": "major", "extra_shift": -2}, -4),
    ],
)
def test_assault_shifts(inputs, shift):
    assert somme("assault", **inputs)["values"]["shift"] == shift


@pytest.mark.parametrize(
    ("chart", "inputs"),
    [
        ("defensive-fire", {"status": "disrupted"}),
        ("movement", {"striped_side": True, "road": "major"}),
        ("movement", {"river": "somme"}),
        ("assault", {"river": "somme", "road": "minor"}),
        ("assault", {"status": "disrupted"}),
    ],
)
def test_refusals_give_a_reason(chart, inputs):
    answer = somme(chart, **inputs)
    assert answer["outcome"] == "not-allowed"
    assert answer["reason"]


@pytest.mark.parametrize(
    ("status", "printed", "rulings", "expected"),
    [
        ("normal", 4, None, [4, True, True, 0]),
        ("suppressed", 4, None, [3, False, True, 1]),
        ("suppressed", 0, None, [0, False, True, 1]),
        ("suppressed", 4, {"suppressed_mp": "one"}, [1, False, True, 1]),
        ("disrupted", 3, None, [1.5, False, False, 0]),
    ],
)
def test_status(status, printed, rulings, expected):
    values = somme("status", None, rulings, status=status, allowance=printed)["values"]
    assert [values[k] for k in ("allowance", "may_fire", "may_assault", "commit_drm")] == expected


def test_a_suppressed_attacker_adds_one_to_commit():
    assert somme("assault", status="suppressed")["values"]["commit_drm"] == 1


def test_hq_replacement():
    outcomes = [somme("hq-replacement", [die])["outcome"] for die in range(1, 7)]
    assert outcomes == ["next-turn"] * 3 + ["two-turns"] * 3


def test_the_odds_name_the_original_rolls():
    answer = somme("defensive-fire", factors=6, tank=True)
    assert answer["rolls"] == {"2": "2", "1": "3-5", "D": "6", "R": "7", "none": "8-12"}
