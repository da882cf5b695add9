"""Units keep their ids, each target has its own result, and a roll's effects are typed."""

import random
import sqlite3
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire
from tests.helpers import asl, cli
from tests.rules.chains import GERMAN, is_refused, stack, then
from tests.sampling import sample_size
from umpire.games.asl.counters.army import army_of
from umpire.games.asl.counters.effects import Effect, apply
from umpire.games.asl.counters.units import as_text

GAME = umpire.load_game("asl")


def test_a_unit_keeps_its_id_when_it_is_reduced_and_breaks():
    attack = asl("ift", [1, 2], fp=8, targets="447#7 458#8 lmg#9", **GERMAN)  # K/2
    assert stack(then(attack, [6, 1], [3, 4], [1, 2])) == "237:dm#7 458#8 lmg#9"


def test_two_counters_cannot_share_an_id():
    with pytest.raises(umpire.InputError, match="Two counters are #7"):
        asl("ift", targets="2x447#7")


UNITS = ["447", "426", "458:berserk", "237:broken", "447:concealed", "228", "9-1", "9-0", "hero"]


@settings(max_examples=sample_size(thorough=60))
@given(st.lists(st.sampled_from(UNITS), min_size=1, max_size=4), st.integers(0, 10_000))
def test_the_effects_alone_take_a_stack_from_start_to_end(counters, seed):
    typed = " ".join(f"{counter}#{number}" for number, counter in enumerate(counters, 1))
    army = army_of(GAME, "russian", "german")
    units, dice = army.units(typed), random.Random(seed)
    chart, inputs = "ift", {"fp": 16, "targets": typed, "enemy_elr": 2, **GERMAN}
    while True:
        assessment = umpire.assess(GAME, chart, inputs)
        result = umpire.resolve(assessment, umpire.roll_dice(assessment, dice))
        (change,) = result.effects.left
        as_stored = msgspec.json.encode(change.effects)
        units = apply(msgspec.json.decode(as_stored, type=list[Effect]), units, army)
        assert as_text(units) == result.values["stack"]
        if not result.next:
            break
        chart, inputs = result.next[0].chart, result.next[0].inputs


def test_a_concealed_unit_reads_a_lower_column_than_its_neighbour():  # A7.23
    attack = asl("ift", [2, 3], fp=8, targets="447:concealed 447", **GERMAN)
    assert (attack["outcome"], attack["values"]["column"]) == ("2MC", 8)
    first = attack["next"][0]
    second = then(attack, [1, 2])["next"][0]
    assert first["reason"] == "1MC for the first 4-4-7"  # 5 on the 4 column
    assert second["reason"] == "2MC for the second 4-4-7"


def test_fire_too_weak_for_the_concealed_unit_still_hits_the_other():
    attack = asl("ift", [1, 2], fp=1, targets="447:concealed 458", **GERMAN)
    assert stack(then(attack, [6, 5])) == "447:concealed 458:dm"


def test_the_answer_is_that_of_the_target_that_fares_worst():  # A22.4
    attack = asl("ift", [3, 4], fp=4, targets="447:broken 628 ft", **GERMAN)
    assert (attack["outcome"], attack["values"]["drm"], attack["values"]["final"]) == ("NMC", -1, 6)


def test_units_with_one_result_share_one_random_selection():  # A7.301
    attack = asl("ift", [1, 2], fp=12, other=-1, targets="447 447:pinned 447:broken", **GERMAN)
    assert attack["next"][0]["inputs"]["units"] == 3


def test_a_leader_is_one_worse_for_his_allies():  # A10.7
    sides = {"nationality": "russian", "enemy_nationality": "german"}
    attack = asl("ift", [3, 5], fp=8, targets="467 447:italian 9-2", **sides)
    german = then(attack, [1, 2], [1, 2])
    assert (german["values"]["drm"], then(german, [1, 2])["values"]["drm"]) == (-2, -1)


@pytest.mark.parametrize(
    ("counters", "suffix"),
    [
        ("467 lmg:first", ":first"),
        ("467:malf", ":malf"),
        ("467:rof2", ":rof2"),
        ("467 lmg:cx", ":cx"),
        ("9-1:ss", ":ss"),
        ("467:commissar", ":commissar"),
        ("467@3", "@3"),
        ("467:holds", ":holds"),
    ],
)
def test_a_suffix_that_would_do_nothing_is_asked_about(counters, suffix):
    answer = asl("ift", [3, 4], fp=8, targets=counters, **GERMAN)
    assert is_refused(answer)
    assert f"{suffix} means nothing" in answer["reason"]


def test_each_line_of_a_result_names_its_unit():
    first = asl("rally", [1, 2], targets="2x467:broken 8-0", nationality="german")
    second = then(first, [5, 6])
    assert second["text"] == "The second 4-6-7: Stays broken"
    assert second["values"]["to_do"] == ["flip the first 4-6-7 back"]


def test_a_plain_morale_gives_the_odds_of_a_first_line_squad():
    plain = asl("ift", fp=8, target_morale=7, **GERMAN)["chain"]
    (counter,) = asl("ift", fp=8, targets="447", **GERMAN)["targets"]
    for fate in ("pinned", "broken", "reduced", "eliminated"):
        assert Fraction(plain[fate]) == Fraction(counter["odds"][fate])


def test_the_journal_keeps_a_roll_s_effects(home):
    line = "resolve asl morale-check --dice 5,6 --match m targets=467#4 nationality=german elr=3"
    assert cli(line, "enemy_nationality=russian", "enemy_san=0", "phase=PFPh").status == 0
    with sqlite3.connect(home / "journal.sqlite3") as journal:
        stored = "".join(map(str, journal.execute("SELECT * FROM entries").fetchall()))
    assert '{"effect":"Replaced","unit":4,"to":{"name":"447"}}' in stored
