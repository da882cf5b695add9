"""One attack on a stack, to its end. Expected values are worked from the rules by hand."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire
from tests.helpers import asl, two_dice
from tests.sampling import sample_size

# On the 8 column: 1KIA on 2, K/2 on 3, 2MC on 4-5, 1MC on 6-7, NMC on 8, PTC on 9.
RESULTS = {"2KIA": -3, "1KIA": -2, "K/2": -1, "2MC": 0, "1MC": 2, "NMC": 4, "PTC": 5, "none": 6}


def attack(result, targets, nation="russian", elr=3, **inputs):
    sides = {"enemy_nationality": nation, "enemy_elr": elr}
    answer = asl("ift", "1 3", fp=8, other=RESULTS[result], targets=targets, **sides, **inputs)
    assert answer["outcome"] == result
    return answer


def play(answer, *throws):
    """Follows the first waiting roll. Gives their reasons, and the last answer."""
    reasons = []
    for dice in throws:
        reasons.append(answer["next"][0]["reason"])
        answer = umpire.answer({**answer["next"][0], "dice": dice})
        assert "after" in answer["values"]
    return reasons, answer


def ends(answer, *throws):
    last = play(answer, *throws)[1]
    assert not [roll for roll in last["next"] if "stack" in roll["inputs"]]
    return last["values"]["stack"]


def test_the_attack_in_the_readme():
    first = asl(
        "ift", "2 3", firers="467 467 hmg 9-1", targets="3x447 8-0", terrain="stone", hexes=3,
        nationality="german", enemy_nationality="russian", enemy_elr=2,
    )  # fmt: skip
    assert (first["outcome"], first["values"]["column"], first["values"]["drm"]) == ("1MC", 12, 2)
    reasons, last = play(first, "3 3", "5 4", "2 4", "3 4")
    assert reasons == [
        "1MC for the 8-0",
        *[f"1MC for the {which} 4-4-7" for which in ("first", "second", "third")],
    ]
    assert [(unit["counter"], unit["state"]) for unit in last["values"]["after"]] == [
        ("426", "broken"), ("447", "pinned"), ("447", "broken"), ("8-0", "good"),
    ]  # fmt: skip
    assert last["values"]["to_do"] == [
        "replace the first 4-4-7 with a broken 4-2-6 and add DM",
        "put a Pin on the second 4-4-7",
        "flip the third 4-4-7 and add DM",
    ]
    assert last["next"] == []
    assert [first["next"][0]["by"], play(first, "3 3")[1]["next"][0]["by"]] == ["enemy", "roller"]


@pytest.mark.parametrize(
    ("result", "targets", "throws", "stack"),
    [
        ("NMC", "447 8-1", ["1 2", "3 4"], "447 8-1"),
        ("NMC", "447 8-1", ["4 4", "3 4"], "447:pinned 8-1:pinned"),  # A7.831
        ("NMC", "447 6+1", ["1 2", "3 4"], "447:dm 6+1"),  # A10.72
        ("NMC", "447 8-1", ["4 5", "1 2", "3 4"], "447:pinned 8-1:dm"),  # the LLTC is at +1
        ("NMC", "458 8-1", ["4 5", "1 2"], "458 8-1:dm"),
        ("NMC", "9-1 10-2", ["1 2", "5 5"], "9-1 10-2"),  # A10.22
        ("NMC", "9-1 9-2", ["1 2", "5 5"], "9-1:dm 9-2"),
        ("2MC", "9-1", ["5 6"], "8-1:dm"),
        ("2MC", "6+1", ["4 5"], "6+1:disrupted:dm"),
        ("2MC", "426", ["4 5"], "426:disrupted:dm"),
        ("2MC", "426:fanatic", ["4 6"], "426:dm:fanatic"),
        ("2MC", "228", ["5 6"], "228:dm"),
        ("NMC", "447", ["6 6"], "226:dm"),  # A19.13
        ("NMC", "237", ["6 6"], ""),
        ("NMC", "447:broken", ["6 6"], ""),
        ("NMC", "447:broken", ["4 4"], "237:dm"),
        ("NMC", "237:broken", ["3 4"], ""),  # its broken morale is 6
        ("NMC", "447:berserk", ["5 6"], "237:berserk"),
        ("NMC", "hero", ["4 6", "4"], "hero:wounded"),
        ("NMC", "hero", ["6 6", "4"], ""),  # A10.31
        ("NMC", "hero:wounded", ["4 5"], ""),
        ("none", "447:broken", [], "447:broken"),  # A10.62: at +6 it could do no worse than a PTC
        ("PTC", "447 447:pinned 447:broken hero", ["4 4"], "447:pinned 447:pinned 447:dm hero"),
        ("K/2", "447", ["1 2"], "237"),
        ("K/2", "447 237 447", ["2 5 5", "1 2", "3 3"], "447 237:dm"),
        ("K/2", "447 8-1", ["1 2", "4", "2 3"], "447:pinned 8-1:wounded"),  # A25.234
        ("1KIA", "447 447 237:broken", ["6 1 1"], "447:dm"),
        ("2KIA", "447 447 458", ["4 4 1"], "458:dm"),
        ("2KIA", "447 458", [], ""),
        ("NMC", "447", ["1 1", "1 1"], "447 hero"),  # +2 for Russians
        ("NMC", "447", ["1 1", "2 4"], "458"),
        ("NMC", "458", ["1 1", "2 4"], "458:fanatic"),
        ("NMC", "447:broken", ["1 1", "3 3"], "447:berserk"),
        ("NMC", "447", ["1 1", "5 5"], "447:disrupted:dm"),
        ("NMC", "8-1", ["1 1", "1 3"], "9-1:heroic"),
        ("NMC", "447 447 228 8-1", ["1 1", "4 4", "1 2", "1 2", "1 2", "4 4", "4 5"], "447:berserk 447 228 8-1:berserk"),
        ("NMC", "447 10-2 9-0", ["1 2", "4 5", "3 4"], "447 10-2 9-0"),  # A25.221
        ("NMC", "447 10-2 9-0", ["4 6", "1 2", "4 4", "5 6", "3 3"], "447 10-2:pinned 9-0:dm"),
        ("NMC", "447 9-0", ["1 1", "5 6", "1 2"], "447:berserk 9-0:berserk"),  # A25.223
    ],
)  # fmt: skip
def test_russians(result, targets, throws, stack):
    assert ends(attack(result, targets), *throws) == stack


def test_a_dead_leader_tests_only_those_of_lower_morale():
    """The examples under A10.2 and A10.21."""
    killed = attack("1KIA", "9-1 658 467", "german")
    assert ends(killed, "6 1 1", "3 4") == "658:dm 247:dm"
    for leader, checks in (("8-0", [0]), ("8-1", [1]), ("9-1", [1, 1])):
        answer = play(attack("1MC", f"{leader}:broken 468 467", "german"), "6 6", "1 2", "1 2")[1]
        numbers = []
        while answer["next"]:
            numbers.append(answer["next"][0]["inputs"].get("check", 0))
            answer = play(answer, "1 2")[1]
        assert numbers == checks


def test_an_underlined_squad_splits_and_has_elr_5():
    assert ends(attack("2MC", "658", "german", 1), "5 6") == "658:dm"
    split = play(attack("2MC", "747", "american"), "5 6")[1]["values"]
    assert (split["stack"], split["after"]) == (
        "337:dm 337:dm",
        [{"counter": "337", "state": "broken"}],
    )


def test_final_protective_fire_is_one_check_for_the_firers():
    def after(firers, dice, *throws, nation="german"):
        answer = asl(
            "ift", dice, firers=firers, nationality=nation, fire="protective", hexes=1, other=20
        )
        throws = list(throws)
        while request := next(iter(answer["next"]), None):
            answer = umpire.answer({**request, "dice": request.get("dice") or throws.pop(0)})
        return answer["values"]["stack"]

    assert after("467 lmg 8-1", "3 5") == "467:dm lmg 8-1:pinned"  # A8.41
    assert after("447 10-0", "3 5", nation="russian") == "447:pinned 10-0"
    assert after("467 467", "6 6", "1 2") == "467:dm 247:dm"
    assert after("467 467", "1 1", "2 1", "3 4") == "468 467"


def test_encirclement_lowers_morale():
    assert ends(attack("NMC", "447", encircled=True), "3 4") == "447:dm:encircled"


def test_a_critical_hit_strikes_only_those_picked():
    """C3.74. Doubled, 12 FP gives K/4 on a 6, where the normal hit gives a 2MC."""
    hit = asl(
        "ift",
        "2 3",
        fp=12,
        other=1,
        ordnance="critical",
        targets="447 458",
        enemy_nationality="russian",
    )
    reasons, last = play(hit, "5 1", "1 2", "1 2")
    assert hit["outcome"] == "4MC"
    assert reasons[1:] == ["4MC for the 4-4-7", "2MC for the 4-5-8"]
    assert last["values"]["stack"] == "447:pinned 458"


def test_the_japanese_are_refused_rather_than_misruled():
    assert "step reduction" in asl("ift", targets="447", enemy_nationality="japanese")["reason"]


@pytest.mark.parametrize("damage", [("]", "}"), ("447", "44x"), ("mc", "zz"), ("[0,", "[9,")])
def test_a_stack_that_was_tampered_with_is_refused(damage):
    request = attack("NMC", "447")["next"][0]
    request["inputs"]["stack"] = request["inputs"]["stack"].replace(*damage)
    assert "Pass it on unchanged" in umpire.answer({**request, "dice": "1 2"})["reason"]


def rally(targets, dice, **inputs):
    return asl("rally", dice, targets=targets, nationality="russian", **inputs)


def test_rally_takes_counters_and_terrain():
    first = rally("447:dm 237:broken 8-1:broken", "4 4", terrain="woods")  # +1 and -1: he rallies
    assert ends(first, "2 3", "4 5") == "447 237:broken 8-1"
    assert ends(rally("447:dm 8-1:broken", "4 4")) == "447:dm 8-1:broken"  # A10.71
    assert ends(rally("447:dm 426:broken 9-0", "4 5"), "3 4") == "426:dm 226:broken 9-0"  # A25.222
    assert "None of these may rally" in rally("447:broken", "1 2")["reason"]
    assert ends(rally("447:broken 447:broken", "3 3", first_mmc=True)) == "447 447:broken"
    assert asl("rally", morale=7, terrain="rubble-stone")["values"]["drm"] == 0


def melee(attackers, defenders, dice=None, **inputs):
    sides = {"nationality": "german", "enemy_nationality": "russian"}
    return asl("close-combat", dice, attackers=attackers, defenders=defenders, **sides, **inputs)


def test_close_combat_takes_counters():
    """The first example under A11.141."""
    first = melee("467 8-1 lmg", "2x447", "2 3")
    assert (first["values"]["column"], first["values"]["drm"]) == ("1-2", -1)
    assert ends(first, "2 5") == "447 237"
    reply = umpire.answer({**first["next"][1], "dice": "3 3"})
    assert (reply["values"]["column"], reply["outcome"]) == ("3-2", "casualty")
    assert ends(reply, "1 6", "5") == "467 lmg"  # and no leader loss check
    assert melee("8-1", "447")["values"]["drm"] == 0
    assert melee("467:pinned 467", "447")["values"]["column"] == "3-2"
    assert ends(melee("2x467", "447 447:broken", "3 3")) == "447"  # the -2 is for the broken one


def test_an_ambush_leads_to_a_reply_by_the_survivors():
    sides = {"nationality": "german", "enemy_nationality": "russian"}
    ambush = asl("ambush", "3 4", attackers="467 8-1", defenders="426", terrain="woods", **sides)
    assert ambush["outcome"] == "attacker"  # -1 for the leader, and +1 for Lax conscripts
    strike = umpire.answer({**ambush["next"][0], "dice": "3 4"})
    assert strike["next"][0]["inputs"]["attackers"] == "226"
    assert umpire.answer(strike["next"][0])["values"] == {"column": "1-4", "kill": 3, "drm": 1}
    assert "No Ambush" in asl("ambush", terrain="open")["reason"]


def test_a_sniper_strikes_any_target():
    def sniper(dice, targets):
        return asl("sniper", dice, targets=targets, enemy_nationality="russian")

    assert ends(sniper("1", "447 237:broken 9-1"), "1 1 6", "4 4", "1 2") == "447:dm 237:dm"
    assert ends(sniper("2", "447 458"), "3 3", "1") == "447:pinned 458:dm"  # A14.2
    assert ends(sniper("3", "447:broken")) == "447:broken"
    for target, results in {
        "dummy": ("removed", "removed"),
        "ce": ("recalled", "stunned"),
        "vehicle": ("immobilized", "none"),
        "sniper": ("sniper-killed", "sniper-pinned"),
    }.items():
        assert tuple(asl("sniper", die, target=target)["outcome"] for die in "12") == results


GAME = umpire.load_game("asl")


def throws_on(chart, dice):
    """Count the ways to throw each set of faces. On most charts only their total matters."""
    every_throw = product(range(1, 7), repeat=dice)
    if dice == 1 or chart in ("ift", "random-selection"):
        return Counter(every_throw)
    return Counter(tuple(two_dice(sum(faces))) for faces in every_throw)


@cache
def played_out(chart, inputs, start):
    """For each unit, the odds of its fate, by throwing every die of every roll."""
    assessment = umpire.assess(GAME, chart, dict(inputs))
    throws = throws_on(chart, assessment.roll.dice)
    all_ways = throws.total()
    found = Counter()
    for faces, ways in throws.items():
        result = umpire.resolve(assessment, faces)
        if result.next:
            fates = played_out(result.next[0].chart, tuple(result.next[0].inputs.items()), start)
        else:
            fates = dict.fromkeys(enumerate(fates_in(result, start)), 1)
        for key, chance in fates.items():
            found[key] += chance * Fraction(ways, all_ways)
    return found


def fates_in(result, start):
    standing = iter(result.values["stack"].split())
    for before, now in zip(start.split(), result.values["after"], strict=True):
        word = "" if now["state"] == "eliminated" else next(standing)
        is_halved = before[0] in "45" and word[:1] in ("2", "3")
        if word and (is_halved or ("wounded" in word) > ("wounded" in before)):
            yield "reduced"
        else:
            yield {"good": "unharmed", "disrupted": "broken"}.get(now["state"], now["state"])


def assert_odds_agree(targets, **inputs):
    inputs |= {"targets": targets, "enemy_nationality": "russian", "directed": True}
    told = {
        (at, fate): Fraction(chance)
        for at, unit in enumerate(asl("ift", **inputs)["targets"])
        for fate, chance in unit["odds"].items()
    }
    assert told == played_out("ift", tuple(inputs.items()), targets)


@settings(max_examples=sample_size(thorough=6))
@given(
    st.sampled_from(["447", "426:pinned", "237:broken", "458:berserk", "228", "hero"]),
    st.sampled_from(["9-1", "6+1", "8-0:broken", "9-0", "8-1:wounded", "447"]),
    st.sampled_from([(1, 1), (2, 0), (4, -1)]),
    st.integers(0, 5),
)
def test_a_stack_s_odds_agree_with_playing_out_every_roll(unit, other, fire, elr):
    assert_odds_agree(f"{unit} {other}", fp=fire[0], other=fire[1], enemy_elr=elr)


@pytest.mark.parametrize(
    ("targets", "inputs"),
    [
        ("8-1 9-2", {"fp": 1, "other": 2, "enemy_elr": 1}),
        ("237:broken 237:broken 228", {"fp": 4, "ordnance": "critical", "other": 1}),
        ("237 228:concealed 8-1:concealed", {"fp": 4, "other": 1}),
        (
            "237:broken 228 228:pinned",
            {"fp": 2, "ordnance": "critical", "fire": "first", "ffnam": True, "other": 2},
        ),
        ("467:german 9-1", {"fp": 2}),
    ],
)
def test_so_do_those_of_two_leaders_and_of_a_critical_hit(targets, inputs):
    assert_odds_agree(targets, **inputs)
