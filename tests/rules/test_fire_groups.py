"""Counters that fire. Expected values are the rulebook's examples, or sums of printed numbers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import umpire
from tests.helpers import asl, marks


def fire(firers, dice=None, nation="german", **inputs):
    return asl("ift", dice, firers=firers, nationality=nation, **inputs)


@pytest.mark.parametrize(
    ("firers", "inputs", "fp"),
    [
        ("467 467 hmg 9-1", {"hexes": 3}, 15),
        ("4-6-7, 4-6-7, HMG", {"hexes": 3}, 15),
        ("2x467 mmg 9-2", {"hexes": 7}, 9),  # A7.306
        ("467 lmg", {"hexes": 1}, 14),
        ("467", {"hexes": 0}, 12),
        ("467", {"hexes": 1, "range": "far-above"}, 4),
        ("467 lmg@9", {"hexes": 6}, 5.5),
        ("436 mmg", {"hexes": 7}, 5),  # the squad cannot reach
        ("467:pinned lmg 467", {"hexes": 2}, 7.5),
        ("467:pinned 467", {"hexes": 2, "pinned": True}, 4),
        ("467:broken 467", {"hexes": 2}, 4),
        ("467", {"range": "long"}, 2),
        ("2x548", {"hexes": 1, "fire": "advancing", "concealed": True}, 8),  # A7.36
        ("548", {"hexes": 5, "fire": "advancing"}, 1.25),
        ("548", {"hexes": 4, "fire": "opportunity"}, 5),
        ("548:pinned", {"hexes": 4, "fire": "advancing"}, 3),
        ("658", {"hexes": 4, "fire": "advancing", "year": 43}, 3),
        ("658", {"hexes": 4, "fire": "advancing", "year": 44}, 4),
        ("467 hmg:moved", {"hexes": 4, "fire": "advancing"}, 2),
        ("467 lmg lmg", {"hexes": 2}, 6),  # A9.11
        ("467 467 lmg lmg", {"hexes": 2}, 14),
        ("247 lmg", {"hexes": 2}, 3),
        ("467 247 lmg lmg", {"hexes": 2}, 10),
        ("9-1 mmg", {"hexes": 2}, 2.5),  # A9.12
        ("9-1 8-0 mmg", {"hexes": 2}, 5),
        ("hero mmg", {"hexes": 2}, 5),
        ("hero 8-0 mmg", {"hexes": 2, "fire": "subsequent"}, 2.5),
        ("9-2:heroic", {"hexes": 2}, 1),
        ("hero:wounded 467", {"hexes": 4}, 4.5),
        ("467:holds hmg 8-0", {"hexes": 17}, 1.75),  # A9.4
        ("467:holds hmg 8-0", {"hexes": 17, "targets": "447:dm"}, 3.5),
        ("436 lmg", {"hexes": 4, "fire": "subsequent"}, 1.5),
        ("548 lmg", {"hexes": 1, "spraying": True}, 8),  # A9.5
        ("548 lmg", {"hexes": 2, "spraying": True}, 4),
        ("467 mg4-10:rof2", {"hexes": 10}, 6),
        ("bmg3 cmg5", {"hexes": 9}, 6.5),
    ],
)
def test_firepower(firers, inputs, fp):
    assert fire(firers, **inputs)["values"]["fp"] == fp


def test_other_nations_have_their_own_counters():
    assert fire("666", nation="american", hexes=4, fire="advancing")["values"]["fp"] == 4  # A7.36
    assert fire("447 lmg", nation="russian", hexes=7)["values"]["fp"] == 3
    assert fire("457 lmg", nation="british", hexes=7)["values"]["fp"] == 4
    assert (
        fire("527", nation="russian", hexes=2, fire="first", snap_shot=True)["values"]["fp"] == 2.5
    )


@pytest.mark.parametrize(
    ("firers", "inputs", "words"),
    [
        ("467", {"hexes": 13}, "4-6-7 is out of range"),
        ("467 3xlmg", {}, "Nobody is left to fire the LMG"),
        ("247 2xlmg", {}, "Nobody is left"),
        ("467:broken lmg", {}, "Nobody is left"),
        ("9-1", {}, "Nothing here can fire"),
        ("247 hmg", {"hexes": 17}, "needs a leader past 16 hexes"),
        ("9-1 mmg", {"hexes": 2, "fire": "subsequent"}, "no Sustained Fire"),
        ("467", {"hexes": 2, "fire": "protective"}, "not adjacent"),
    ],
)
def test_who_cannot_fire(firers, inputs, words):
    assert words in fire(firers, **inputs)["reason"]


@pytest.mark.parametrize(
    ("firers", "drm"),
    [
        ("467 9-2 8-1", -2),
        ("467 9-2:pinned 8-1", -1),
        ("467 9-1:wounded", 0),
        ("467 6+1", 1),
        ("9-1 mmg", 0),
        ("467@2 9-2@2 467@3 8-1@3", -1),  # A7.531
        ("467@2 9-2@2 467@3", 0),
        ("467 hero 8-1", -2),
        ("467 hero@5", 0),
        ("hero mmg", 0),  # A15.23
        ("467:cx 467", 1),
        ("467:encircled", 1),
    ],
)
def test_modifiers(firers, drm):
    assert fire(firers, hexes=3)["values"]["drm"] == drm


@pytest.mark.parametrize(
    ("nation", "firers", "column"),
    [
        ("german", "2x467", 6),
        ("german", "2x467 7-0", 8),
        ("german", "467 436", 4),  # A19.33
        ("german", "2x467:fanatic", 8),
        ("german", "467:fanatic 467", 6),
        ("british", "2x457", 8),
        ("british", "457 447", 6),
        ("british", "2x436 8-0:pinned", 6),  # green, but with an unbroken leader
        ("finnish", "648 lmg:german", 8),
    ],
)
def test_cowering(nation, firers, column):
    assert fire(firers, "3 3", nation, hexes=2)["values"]["column"] == column


def test_each_weapon_has_its_own_rof_and_breakdown():
    def group(dice, **inputs):
        return fire("2x447 lmg hmg 8-0", dice, "russian", hexes=3, **inputs)

    assert group("1 4")["values"]["keeps_rof"] == ["lmg", "hmg"]
    assert group("3 4")["values"]["keeps_rof"] == ["hmg"]
    assert group("4 3")["events"] == []
    assert group("5 6")["events"] == ["malfunction"]  # the LMG is B11
    assert group("6 6")["next"][0]["inputs"]["units"] == 2  # A9.71
    assert group("1 4", fire="advancing")["events"] == []
    assert fire("436 lmg", "5 6", hexes=2)["events"] == ["malfunction"]  # A19.32
    assert fire("467 mmg", "6 6", hexes=2, fire="subsequent")["events"][1:] == [
        "malfunction",
        "weapon-destroyed",
    ]


def test_residual_with_and_without_the_weapon_that_keeps_its_rof():
    values = fire("2x467 hmg 8-0", "2 5", hexes=3, fire="first")["values"]
    assert (values["residual"], values["residual_without_rof"]) == (4, 6)  # of 8 FP, and of 15
    assert "residual" not in fire("2x467", "2 5", hexes=3, fire="first", snap_shot=True)["values"]


@pytest.mark.parametrize(
    ("inputs", "drm"),
    [
        ({"terrain": "stone"}, 3),
        ({"terrain": "stone", "tem": 1}, 1),
        ({"terrain": "woods", "hexside": "wall"}, 2),
        ({"terrain": "wooden", "hexside": "hedge"}, 2),
        ({"terrain": "foxhole"}, 2),
        ({"terrain": "open", "fire": "first", "ffnam": True}, -2),
        ({"terrain": "open", "fire": "first", "ffnam": True, "targets": "447:pinned"}, 0),  # A7.83
        ({"terrain": "open", "fire": "first", "hexside": "hedge"}, 1),  # A4.61
        ({"terrain": "woods", "fire": "first", "ffnam": True, "ffmo": True}, 0),
        ({"terrain": "grain", "fire": "first", "ffmo": True}, 0),
        ({"terrain": "open", "fire": "first", "through": "grain"}, 1),
        ({"terrain": "open", "fire": "first", "height": True}, 1),  # B10.31
        ({"terrain": "woods", "height": True}, 1),
        ({"terrain": "stone", "fire": "first", "snap_shot": True, "height": True}, 1),  # A8.15
        ({"terrain": "woods", "ordnance": "area", "mortar": True}, -1),  # B13.3
        ({"terrain": "foxhole-woods", "ordnance": "area", "mortar": True}, 1),
        ({"terrain": "woods", "ordnance": "area"}, 1),
        ({"terrain": "stone", "ordnance": "critical"}, -3),
        ({"through": "2xgrain, wreck", "hindrance": 1}, 4),
        ({"through": "dispersed:out"}, 3),  # A24.4
        ({"through": "smoke dispersed:in", "terrain": "stone"}, 8),
    ],
)
def test_terrain_by_name(inputs, drm):
    assert asl("ift", fp=8, **inputs)["values"]["drm"] == drm


def test_smoke_can_block_the_line_of_sight():
    assert "block" in asl("ift", fp=8, through="dispersed:out smoke")["reason"]  # A24.4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("467 4677 lmg", "'4677' is not a counter. Did you mean '467'?"),
        ("102", "Did you mean '10-2'?"),
        ("hmgg", "Did you mean 'hmg'?"),
        ("447:brokn", "Did you mean broken?"),
        ("447:c", "Did you mean cx, captured, crew"),
        ("lmg:broken", "a weapon does not break"),
        ("hero:broken", "a hero is never broken"),
        ("447:wounded", "only a leader or hero"),
        ("447:pinned:broken", "Keep one"),
        ("467@", "takes a range"),
        ("0x467", "no counter at all"),
        ("21x467", "20 counters at most"),
    ],
)
def test_a_mistyped_counter_is_named(text, words):
    with pytest.raises(umpire.InputError) as error:
        fire(text)
    assert words in str(error.value)


def test_an_ambiguous_counter_asks_and_an_unknown_one_is_assumed():
    assert "Type 126:half or 126:crew" in fire("126", nation="american")["reason"]
    assert fire("126:crew", nation="american")["values"]["fp"] == 1
    assert "lmg:german" in fire("648 lmg", nation="finnish")["reason"]
    unknown = fire("476", hexes=7)
    assert (unknown["values"]["fp"], "unverified" in marks(unknown)) == (4, True)
    assert "taken as a first line squad" in str(unknown["trace"])


def test_an_overlay_adds_a_counter(home):
    (home / "games/mine.toml").write_text(
        'format = 2\nextends = "asl"\n[records.german.entries.777]\nsize = "squad"\n'
        'class = "elite"\nbroken = 9\nassault = true\nreduced = "248"\n'
    )
    answer = fire("777", hexes=2, fire="advancing")
    assert (answer["values"]["fp"], "user" in marks(answer)) == (5, True)
    hit = asl("ift", "1 2", fp=6, targets="777", enemy_nationality="german")
    assert hit["values"]["after"] == [{"counter": "248", "state": "good"}]


GERMAN = {"467": (4, 6), "468": (4, 6), "447": (4, 4), "838": (8, 3), "247": (2, 4)}


@given(
    st.lists(st.tuples(st.sampled_from(list(GERMAN)), st.booleans()), min_size=1, max_size=3),
    st.sampled_from([None, "9-2", "8-0", "6+1"]),
    st.integers(0, 6),
    st.sampled_from([("open", 0), ("woods", 1), ("wooden", 2), ("stone", 3)]),
    st.booleans(),
    st.lists(st.integers(1, 6), min_size=2, max_size=2),
)
def test_counters_agree_with_the_same_attack_as_numbers(units, leader, hexes, where, hidden, dice):
    def fp(name, is_pinned):
        printed, reach = GERMAN[name]
        return printed * {0: 3, 1: 2}.get(hexes, 1 if hexes <= reach else 0.5) / (1 + is_pinned)

    text = " ".join([*(name + ":pinned" * pinned for name, pinned in units), leader or ""])
    named = fire(text, dice, hexes=hexes, terrain=where[0], concealed=hidden)
    led = {"leadership": int(leader[1:]), "directed": True} if leader else {}
    plain = asl("ift", dice, fp=sum(fp(*u) for u in units), tem=where[1], concealed=hidden, **led)
    assert (named["outcome"], named["events"]) == (plain["outcome"], plain["events"])
    assert plain["values"].items() <= named["values"].items() or plain["outcome"] == "not-allowed"
