"""Umpire's odds against icepool's."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracle
from tests.helpers import asl

DRM, MORALE = st.integers(-5, 6), st.integers(1, 10)


def exact(odds):
    return {outcome: Fraction(chance) for outcome, chance in odds.items()}


@given(st.integers(1, 40), DRM, st.sampled_from([("steady", 0), ("cx", 1), ("inexperienced", 2)]))
def test_ift(fp, drm, firer):
    name, cower = firer
    odds = asl("ift", fp=fp, other=drm, **{name: True})["odds"]
    assert exact(odds) == oracle.chances(oracle.ift(fp, drm + (name == "cx"), cower))


@given(MORALE, DRM, st.integers(0, 5), st.booleans())
def test_morale_check(morale, drm, elr, broken):
    odds = asl("morale-check", morale=morale, other=drm, elr=elr, broken=broken)["odds"]
    assert exact(odds) == oracle.chances(oracle.morale_check(morale, drm, elr, broken))


@given(st.integers(0, 30), st.integers(0, 18), st.booleans())
def test_to_kill(tk, armor, turret):
    odds = asl("to-kill", tk=tk, armor=armor, turret=turret)["odds"]
    assert exact(odds) == oracle.chances(oracle.to_kill(tk - armor, turret))


@given(st.integers(-2, 14), DRM, st.booleans())
def test_to_hit(th, drm, in_motion):
    situation = "advancing-motion" if in_motion else "prep-stopped"
    strikes = oracle.vehicle_hit(th, drm + 4 * in_motion, in_motion)
    expected = strikes.map({"turret": "hit", "hull": "hit"})
    assert exact(asl("to-hit", th=th, other=drm, situation=situation)["odds"]) == oracle.chances(
        expected
    )


@given(st.integers(1, 40), DRM, MORALE)
def test_ift_through_the_morale_check(fp, drm, morale):
    chain = asl("ift", fp=fp, other=drm, target_morale=morale)["chain"]
    assert exact(chain) == oracle.squad_fate(fp, drm, morale)


@given(st.integers(0, 12), DRM, st.integers(0, 25), st.integers(0, 18))
def test_to_hit_through_to_kill(th, drm, tk, armor):
    chain = asl("to-hit", th=th, other=drm, tk=tk, armor=armor)["chain"]
    assert exact(chain) == oracle.vehicle_fate(th, drm, tk, armor)


@pytest.mark.parametrize(
    ("fp", "neighbours"),
    [(9, {"column 6": 6, "column 12": 12}), (1, {"column 2": 2}), (80, {"column 30": 30})],
)
def test_one_column_or_one_point_either_way(fp, neighbours):
    answer = asl("ift", fp=fp, tem=2, target_morale=7)
    expected = {change: oracle.squad_fate(other, 2, 7) for change, other in neighbours.items()}
    expected |= {"DRM -1": oracle.squad_fate(fp, 1, 7), "DRM +1": oracle.squad_fate(fp, 3, 7)}
    assert {other["change"]: exact(other["chain"]) for other in answer["what_if"]} == expected


@pytest.mark.parametrize(("fp", "drm"), [(2, 0), (16, 0), (36, -1)])
def test_a_stack_of_three_against_icepool(fp, drm):
    answer = asl("ift", fp=fp, tem=drm, targets="3x447", enemy_nationality="russian")
    told = {fate: Fraction(chance) for fate, chance in answer["targets"][0]["odds"].items()}
    assert told == oracle.one_of_three_russian_squads(fp, drm)
