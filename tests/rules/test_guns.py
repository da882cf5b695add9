"""Named guns and vehicles. Expected values are the printed tables' and the rulebook's examples."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import umpire
from tests.helpers import asl, two_dice


def to_kill(gun, dice=None, nation="german", **inputs):
    return asl("to-kill", dice, gun=gun, nationality=nation, **inputs)


def to_hit(gun, dice=None, nation="german", **inputs):
    return asl("to-hit", dice, gun=gun, nationality=nation, **inputs)


@pytest.mark.parametrize(
    ("gun", "nation", "inputs", "kill"),
    [
        ("50L", "german", {"range": 25, "rear": True, "armor": 8}, 4),  # C7.24
        ("50l", "german", {"range": 25, "vehicle": "11/8", "facing": "rear"}, 4),
        ("75L", "german", {"range": 1}, 18),
        ("76L", "russian", {"range": 6}, 13),  # C7.31
        ("76L", "american", {"range": 6}, 17),
        ("76L", "american", {"range": 2, "ammo": "apcr"}, 24),
        ("50L", "german", {"range": 19, "ammo": "apcr"}, 13),
        ("57L", "british", {"range": 25, "ammo": "apds"}, 17),
        ("28LL", "german", {"range": 7}, 12),  # C7.32
        ("20L", "german", {"range": 3}, 7),
        ("75*", "german", {"ammo": "heat", "range": 40}, 13),
        ("76L", "russian", {"ammo": "he"}, 7),  # C7.34
        ("76L", "russian", {"ammo": "he", "unarmored": True}, 12),
        ("37L", "german", {"range": 30, "vehicle": "unarmored", "facing": "rear"}, 8),
        ("37L", "german", {"range": 3, "unarmored": True, "critical": True}, 16),
        ("105", "german", {"ammo": "heat", "unarmored": True}, 11),
        ("75L", "german", {"range": 19, "critical": True, "armor": 11}, 22),  # C7.23
        ("75L", "german", {"range": 6, "vehicle": "11+/3+", "turret": True}, 3),  # D1.63
        ("75L", "german", {"range": 6, "vehicle": "6-/4-", "turret": True, "turret_facing": "side"}, 14),
        ("75 tk13", "british", {"range": 6}, 13),
    ],
)  # fmt: skip
def test_kill_numbers(gun, nation, inputs, kill):
    assert to_kill(gun, None, nation, **inputs)["values"]["kill"] == kill


@pytest.mark.parametrize(
    ("inputs", "results"),
    [
        ({}, "burn eliminated eliminated immobilized possible-shock"),
        ({"attack": "he"}, "burn eliminated eliminated immobilized immobilized"),
        ({"attack": "he", "turret": True}, "burn eliminated eliminated shock shock"),
        ({"attack": "mg"}, "burn eliminated eliminated stun none"),
        ({"attack": "flame"}, "burn burn burn eliminated none"),
        ({"unarmored": True, "turret": True}, "burn eliminated eliminated immobilized none"),
        ({"red_cs": True}, "burn burn eliminated immobilized possible-shock"),
    ],
)
def test_the_destruction_tables(inputs, results):
    found = [asl("to-kill", two_dice(total), tk=6, **inputs)["outcome"] for total in range(3, 8)]
    assert found == results.split()


@pytest.mark.parametrize(
    ("gun", "nation", "inputs", "th"),
    [
        ("40LL", "german", {"range": 25}, 3),  # C4.5
        ("75L", "german", {"range": 37, "target": "infantry"}, 3),  # C3.6
        ("76L", "russian", {"range": 7}, 8),
        ("75", "american", {"range": 7, "year": 43}, 8),
        ("75", "american", {"range": 7, "year": 44}, 9),
        ("47 4/4", "french", {"range": 7}, 8),
        ("47", "french", {"range": 7}, 9),
        ("76L black", "russian", {"range": 7}, 9),
        ("37*", "british", {"range": 13}, 5),
        ("75", "british", {"range": 12, "ammo": "smoke"}, 9),  # C4.4
    ],
)
def test_to_hit_numbers(gun, nation, inputs, th):
    assert to_hit(gun, None, nation, **inputs)["values"]["th"] == th


@pytest.mark.parametrize(
    ("gun", "ammo", "fp"),
    [("75L", "he", 12), ("37L", "usual", 4), ("105", "he", 20), ("75*", "heat", 8), ("20L", "ap", 1), ("50L", "ap", 2), ("50L", "apcr", 1)],
)  # fmt: skip
def test_a_hit_on_infantry_has_its_firepower(gun, ammo, fp):
    hit = to_hit(gun, "2 3", target="infantry", ammo=ammo)
    assert hit["next"][0]["inputs"]["fp"] == fp


@pytest.mark.parametrize(
    ("gun", "inputs", "words"),
    [
        ("76X", {}, None),
        ("74L", {}, "no 74L AP. Did you mean"),
        ("75*", {"ammo": "apcr"}, "no 75* APCR"),
        ("37L", {"ammo": "apcr", "range": 31}, "does nothing to armour at 31 hexes"),
        ("75*", {"ammo": "heat", "target": "infantry", "terrain": "woods"}, "HEAT needs"),
        ("75L a0", {"ammo": "apcr"}, "run out"),
        ("8/3", {}, "has no gun"),
        ("75L", {"vehicle": "75L"}, "armour"),
    ],
)
def test_what_cannot_be_fired(gun, inputs, words):
    if words:
        assert words in to_hit(gun, **inputs)["reason"]
    else:
        with pytest.raises(umpire.InputError, match="'76x' is no part of a gun"):
            to_hit(gun, **inputs)


def test_hull_down_leaves_only_the_turret():
    for hidden in ({"hull_down": True, "terrain": "woods"}, {"hexside": "wall"}):
        odds = to_hit("75L", **hidden)["odds"]
        # Of the 15 throws with a lower coloured die, only 5 and 6 is over 10.
        assert (odds["critical"], odds["hit"]) == ("1/36", "7/18")
        assert to_hit("75L", "1 1", **hidden)["events"] == ["turret"]
    assert to_hit("75L", "3 2", hexside="wall", terrain="woods")["outcome"] == "hit"  # B9.36


def test_depletion():
    def shot(dice):
        answer = to_hit("50L rof3 a5", dice, ammo="apcr")
        return answer["outcome"], answer["events"]

    assert shot("1 3") == ("hit", ["turret", "rof"])
    assert shot("3 2") == ("hit", ["hull", "last-round", "rof"])
    assert shot("2 4") == ("no-ammo", [])
    assert shot("6 6") == ("no-ammo", ["malfunction"])


def test_two_hits_roll_twice_and_keep_the_better():
    request = to_hit("37L", "3 3", vehicle="6-/4")["next"][0]  # kill number 3; 5 on the turret
    assert umpire.answer({**request, "dice": "5 4 1 3"})["outcome"] == "possible-shock"
    assert umpire.answer({**request, "dice": "4 5 1 3"})["outcome"] == "eliminated"
    assert asl("ift", "6 5 1 2", fp=4, ordnance="hit", twice=True)["outcome"] == "2MC"


@pytest.mark.parametrize("gun", ["75L", "37L"])
def test_the_odds_of_a_kill_agree_with_every_pair_of_rolls(gun):
    inputs, killed = {"vehicle": "6-/4", "range": 9}, Fraction(0)
    for dice in product(range(1, 7), repeat=2):
        for request in to_hit(gun, dice, **inputs)["next"]:
            odds = umpire.answer(request)["odds"]
            killed += (Fraction(odds.get("burn", 0)) + Fraction(odds.get("eliminated", 0))) / 36
    assert Fraction(to_hit(gun, **inputs)["chain"]["killed"]) == killed


def test_so_do_the_odds_of_the_infantry_s_fate():
    inputs = {"targets": "447 8-0", "enemy_nationality": "russian", "terrain": "woods", "range": 3}
    fates = Counter()
    for dice in product(range(1, 7), repeat=3):
        effects = to_hit("75L", dice, **inputs)["next"]
        odds = umpire.answer(effects[0])["targets"][0]["odds"] if effects else {"unharmed": 1}
        fates.update({fate: Fraction(chance) / 216 for fate, chance in odds.items()})
    told = to_hit("75L", **inputs)["targets"][0]["odds"]
    assert {fate: Fraction(chance) for fate, chance in told.items()} == fates


def test_a_mortar_bursts_in_woods():
    hit = to_hit("50* mortar rof3", "2 3", terrain="woods")
    effect = umpire.answer(hit["next"][0])["values"]
    assert (hit["events"], effect["column"], effect["drm"]) == (["rof"], 2, -1)


@pytest.mark.parametrize(
    ("dice", "inputs", "acquired"),
    [
        ("6 5", {}, 1),
        ("6 5", {"acquired": 2}, 2),
        ("6 6", {"acquired": 1}, 0),
        ("6 5", {"concealed": True}, 0),
        ("6 5", {"acquired": 1, "ammo": "smoke"}, 0),
    ],
)
def test_acquisition_for_the_next_shot(dice, inputs, acquired):
    assert to_hit("75L", dice, **inputs)["values"]["acquired"] == acquired
