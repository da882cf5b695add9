"""Attacks on the IFT that the counters decide. Expected values are worked from the rules by hand."""

import random

import pytest

import umpire
from tests.helpers import asl
from tests.rules.chains import GERMAN, RUSSIAN, due, is_refused, stack, then
from tests.sampling import sample_size
from umpire.games.asl.counters.effects import Broke, Eliminated, Fired, Malfunctioned, Replaced


def fire(firers, dice=None, **inputs):
    return asl("ift", dice, firers=firers, **GERMAN | {"hexes": 3} | inputs)


def at(targets, dice=None, chart="ift", **inputs):
    return asl(chart, dice, targets=targets, **RUSSIAN | inputs)


def rule_of_refusal(answer):
    assert is_refused(answer)
    return next(step["rule"] for step in answer["trace"] if step["id"] == "refusal")


def result(chart, dice, **inputs):
    return umpire.resolve(umpire.assess(umpire.load_game("asl"), chart, GERMAN | inputs), dice)


def effects_on_firers(rolled):
    """List what the roll does to them, besides marking them as having fired."""
    changes = [change for change in rolled.effects.left if not change.is_enemys]
    return [each for change in changes for each in change.effects if not isinstance(each, Fired)]


# Who may fire


@pytest.mark.parametrize(
    ("firers", "inputs", "rule"),
    [
        ("467:berserk", {}, "A15.432"),
        ("467:berserk lmg", {"fire": "opportunity"}, "A15.432"),
        ("467:broken", {}, "A10.4"),
        ("467:broken lmg", {}, "A10.4"),
        ("467:holds mg7-16:moved", {"fire": "advancing"}, "A4.41"),
        ("467:berserk@2 467@3", {"fire": "final"}, "A7.54"),
        ("467", {"hexes": 13}, "A7.22"),
    ],
)
def test_forbidden_fire_names_its_rule(firers, inputs, rule):
    refused = fire(firers, **inputs)
    assert rule_of_refusal(refused) == rule
    assert rule in refused["reason"]


def test_a_berserk_unit_fires_in_other_phases_and_takes_no_leadership():  # A15.42, A15.432
    values = fire("467:berserk 467 9-2", fire="final")["values"]
    assert (values["fp"], values["drm"]) == (8, 0)
    values = fire("467:berserk 467 9-2")["values"]
    assert (values["fp"], values["drm"]) == (4, -2)


def test_a_half_squad_keeps_its_own_fire_if_its_mg_cannot_fire():  # A4.41
    assert fire("247 mmg:moved", fire="advancing")["values"]["fp"] == 1


@pytest.mark.parametrize(
    ("phase", "fp", "residual"),
    [("PFPh", 8, None), ("MPh", 8, 4), ("DFPh", 8, None), ("AFPh", 4, None)],
)
def test_the_phase_gives_the_kind_of_fire(phase, fp, residual):  # A7.24, A8.2
    values = asl("ift", fp=8, phase=phase)["values"]
    assert (values["fp"], values.get("residual")) == (fp, residual)


def test_a_kind_of_fire_that_was_chosen_stands():  # A7.25
    assert asl("ift", fp=8, phase="AFPh", fire="opportunity")["values"]["fp"] == 8


def test_the_chart_opens_in_the_advancing_fire_phase_by_asking(play):
    player = play("asl").press("....")
    assert "▸AFPh" in player.text
    assert "NOT ALLOWED" not in player.text
    assert "Type the firepower" in player.text


def test_the_year_is_asked_only_where_it_matters():  # A25.11
    assert "Which year" in fire("658", fire="advancing")["reason"]
    assert fire("658", fire="advancing", hexes=6)["values"]["fp"] == 1.5
    assert fire("658")["values"]["fp"] == 6


@pytest.mark.parametrize(
    ("firers", "inputs", "fp"),
    [
        ("467 atr", {}, 5),
        ("467 atr", {"hexes": 1}, 10),
        ("467 atr", {"hexes": 12}, 3),
        ("467 lmg atr@13", {}, 7),
        ("247 atr", {}, 2),
        ("247:holds atr", {}, 1),
        ("8-0 atr", {}, 1),
        ("467 atr:holds", {}, 4),
    ],
)
def test_an_atr_is_one_fp_of_small_arms(firers, inputs, fp):  # C13.24, A7.35
    assert fire(firers, **inputs)["values"]["fp"] == fp


def test_an_atr_leaves_no_residual_fire():  # C13.24
    values = fire("467 lmg 467:holds atr", [4, 5], fire="first")["values"]
    assert (values["column"], values["residual"]) == (8, 2)


# Where the firers stand


@pytest.mark.parametrize(
    ("firers", "inputs", "drm"),
    [
        ("3x467 247 9-1", {}, 0),
        ("5x467", {"locations": 1}, 2),
        ("4x467", {"locations": 2}, 0),
        ("4x467 9-1", {"locations": 2}, 0),
        ("2x467 9-2 2x467 8-1", {"locations": 2}, -1),
        ("2x467@2 2x467@3", {}, 0),
        ("4x467 9-1", {"firer_drm": 1}, 0),
        ("467 447:italian 9-2", {}, -1),  # A10.7
    ],
)
def test_overstacking_and_direction(firers, inputs, drm):  # A5.12, A7.531
    assert fire(firers, **inputs)["values"]["drm"] == drm


def test_four_squads_with_no_leader_are_asked_where_they_stand():  # A5.12
    assert "How many Locations" in fire("4x467")["reason"]


@pytest.mark.parametrize(
    ("firers", "hexes", "drm"),
    [("467:holds mmg", 3, -2), ("467:holds lmg", 3, 0), ("467:holds mmg", 13, 0)],
)
def test_only_a_heavy_mg_within_its_normal_range_is_bore_sighted(firers, hexes, drm):  # C6.41-.44
    assert fire(firers, hexes=hexes, fire="first", bore_sighted=True)["values"]["drm"] == drm


@pytest.mark.parametrize(
    ("inputs", "drm"),
    [
        ({"terrain": "wreck"}, 0),  # D9.3
        ({"terrain": "gunshield"}, 0),  # C11.5
        ({"terrain": "woods"}, 1),
        ({"hexside": "wall"}, 0),
        ({"height": True}, 0),
        ({"smoke": 2}, 3),  # A24.8
        ({"through": "smoke:out"}, 4),
        ({"through": "dispersed:in dispersed:out"}, 3),
        ({"through": "grain"}, 0),
    ],
)
@pytest.mark.parametrize("firers", [{"firers": "467"}, {"fp": 4}])
def test_fire_within_one_location(firers, inputs, drm):
    assert asl("ift", hexes=0, **firers, **inputs, **GERMAN)["values"]["drm"] == drm


def test_a_group_from_inside_and_outside_has_the_worst_of_both():  # A7.52
    assert fire("467@0 467@1", terrain="wreck", smoke=2)["values"]["drm"] == 1 + 2 + 1


# The targets


@pytest.mark.parametrize(
    ("targets", "inputs", "drm"),
    [
        ("5x467", {}, -2),  # A5.131
        ("4x467", {"ordnance": "hit"}, 0),
        ("228", {"terrain": "gunshield"}, 2),  # C11.5
        ("247", {"terrain": "gunshield"}, 0),
        ("228", {"terrain": "gunshield", "fire": "first"}, 0),
        ("228:broken", {"terrain": "emplaced"}, 2),  # C11.2
        ("467", {"terrain": "emplaced"}, 0),
        ("467:berserk", {"terrain": "woods", "fire": "first"}, 0),  # A4.61
        ("467:broken", {"terrain": "woods", "fire": "final"}, 1),
    ],
)
def test_what_the_targets_are_counts(targets, inputs, drm):
    assert at(targets, fp=8, **inputs)["values"]["drm"] == drm


@pytest.mark.parametrize("chart", ["residual", "fire-lane"])
def test_a_broken_mover_takes_ffnam_from_residual_fire(chart):  # A4.61
    assert at("467:broken", chart=chart, terrain="woods")["values"]["drm"] == 0


def test_only_the_crew_is_behind_the_gunshield():  # C11.5
    attack = at("228 467", [3, 5], fp=8, terrain="gunshield")  # 8 is an NMC, and 10 nothing
    assert stack(then(attack, [5, 6])) == "228 467:dm"


def test_a_gunshield_named_as_terrain_does_not_stop_a_direct_hit():  # C11.4
    hit = at("228", [1, 2], fp=12, ordnance="area", terrain="gunshield")  # K/2 on the 6 column
    assert hit["events"] == ["gun-malfunction"]


def test_a_pinned_unit_is_no_longer_dashing():  # A4.63
    assert at("467 467:pinned", fp=8, fire="first", dashing=True)["values"]["column"] == 8


def test_overstacked_infantry_is_in_plain_sight_past_16_hexes():  # A9.4
    assert fire("247 hmg 8-0", hexes=17, targets="4x447")["values"]["fp"] == 3.5


@pytest.mark.parametrize(
    ("dice", "checks", "after"),
    [
        ([2, 3], [[1, 2], [1, 2]], "467 468"),  # a 1MC, and an NMC on the 2 column
        ([3, 4], [[1, 2]], "467 468:concealed"),  # a PTC, and nothing
    ],
)
def test_a_concealed_unit_is_revealed_by_its_own_result(dice, checks, after):  # A12.13, A12.14
    assert stack(then(at("467 468:concealed", dice, fp=4), *checks)) == after


def test_mines_reveal_only_a_unit_that_fails():  # A12.14
    assert stack(then(at("467:concealed", [3, 4], "minefield"), [1, 2])) == "467:concealed"


def test_a_broken_unit_is_never_concealed():  # A12.12
    assert at("467 467:broken", fp=8, concealed=True)["values"]["column"] == 8


def test_residual_fire_is_from_the_highest_column_used():  # A8.2
    assert at("467:concealed 467", [3, 4], fp=8, fire="first")["values"]["residual"] == 4


def test_the_rest_of_a_stack_of_numbers_takes_a_normal_hit():  # C3.74
    hit = asl("ift", [3, 4], fp=8, ordnance="critical", units=3)  # 2MC on 16, and 1MC on 8
    assert due(hit)[0] == "random-selection"
    assert [roll["inputs"]["check"] for roll in hit["next"][1:]] == [2, 1, 1]


def test_a_critical_hit_does_not_reverse_the_levels_above():  # C3.71, B23.32
    hit = asl("ift", fp=8, ordnance="critical", mortar=True, terrain="stone", floors=1)
    assert hit["values"]["drm"] == -2


# Snipers


@pytest.mark.parametrize(
    ("firers", "inputs", "wakes"),
    [
        ("467", {"other": 6}, False),
        ("467", {"other": 4}, True),  # a 2 cowers to the 2 column, where 6 is a PTC
        ("467", {"other": 4, "targets": "447:broken"}, False),
        ("467 lmg", {"other": 9}, True),  # it may malfunction
        ("467", {"other": 9, "fire": "first"}, True),  # it may cower
        ("467", {"other": 9, "aboard": "truck"}, True),  # A7.309
    ],
)
def test_a_roll_that_can_do_nothing_wakes_no_sniper(firers, inputs, wakes):  # A14.1
    attack = fire(firers, [1, 3], enemy_san=4, **inputs)
    assert ("sniper" in attack["events"]) == ("sniper" in due(attack)) == wakes


def test_nor_does_residual_fire_that_can_do_nothing():  # A14.1
    assert asl("residual", [1, 3], fp=1, tem=4, enemy_san=4)["events"] == []
    assert asl("residual", [1, 3], fp=1, tem=3, enemy_san=4)["events"] == ["sniper"]


# What the dice do to the firers


@pytest.mark.parametrize(
    ("inputs", "dice", "effect"),
    [
        ({"firers": "467#1 lmg#2"}, [6, 6], Malfunctioned(2)),
        ({"firers": "467#1 lmg#2", "fire": "subsequent"}, [6, 6], Eliminated(2)),  # A.11
        ({"firers": "467#1 468#2", "molotov": True}, [6, 1], Broke(1)),  # A22.6111
        ({"firers": "436#1", "ammo_shortage": True}, [6, 6], Broke(1)),  # A19.131
    ],
)
def test_the_firers_consequences_are_typed_effects(inputs, dice, effect):
    effects = effects_on_firers(result("ift", dice, hexes=1, **inputs))
    assert [each for each in effects if not isinstance(each, Fired)] == [effect]


@pytest.mark.parametrize(
    ("dice", "after"),
    [([6, 1], "467 lmg:malf 467 mmg"), ([2, 2], "467 lmg:malf 467 mmg:malf")],
)
def test_random_selection_finds_the_weapon_that_malfunctions(dice, after):  # A9.71
    assert then(fire("467 lmg 467 mmg", [6, 6]), dice)["values"]["firers"] == after


@pytest.mark.parametrize(("dice", "keeps"), [([6, 1], ["mmg"]), ([1, 6], []), ([3, 3], [])])
def test_an_mg_keeps_its_rof_if_another_unit_cowers(dice, keeps):  # A7.9
    attack = fire("467 468 mmg", [2, 2], other=9)
    assert then(attack, dice)["values"]["keeps_rof"] == keeps


def test_an_ammunition_shortage_lowers_the_breakdown_number():  # A19.131, A21.11
    assert fire("467 lmg", [5, 6], ammo_shortage=True)["events"] == ["malfunction"]
    captured = fire("467 mg3-8:captured", [4, 5], ammo_shortage=True)  # B10, and no lower
    assert captured["events"] == []


def test_an_ammunition_shortage_replaces_a_squad_after_the_weapons():  # A19.131, A8.221
    attack = fire("467 lmg 467 mmg 8-0", [6, 6], ammo_shortage=True, fire="first", other=9)
    assert attack["values"]["residual"] == 0
    assert then(attack, [6, 1], [1, 6])["values"]["firers"] == "467 447 mmg 8-0"
    (effect,) = effects_on_firers(result("ift", [6, 6], firers="467", ammo_shortage=True))
    assert isinstance(effect, Replaced)


def test_a_half_squad_that_throws_a_molotov_has_no_other_fire():  # A22.611, A7.352
    assert fire("247", hexes=1, molotov=True)["values"]["fp"] == 4


def test_concealed_firers_are_revealed_to_a_target_in_good_order():  # A12.14
    inputs = {"firers": "467:concealed 468:concealed:holds", "hexes": 3}
    seen = result("ift", [5, 6], targets="447", **inputs)
    unseen = result("ift", [5, 6], targets="447:broken", **inputs)
    assert seen.effects.left[-1].now == "467 468:concealed"
    assert effects_on_firers(unseen) == []


def test_a_berserk_unit_that_clears_its_location_returns_to_normal():  # A15.46
    rolled = result("ift", [1, 1], firers="467:berserk", targets="447", hexes=0, fire="advancing")
    assert rolled.effects.left[-1].now == "467"


@pytest.mark.parametrize(
    ("terrain", "rubble", "flame"), [("stone", 1, 1), ("woods", 0, 1), ("open", 0, 0)]
)
def test_a_shell_s_original_kia_calls_for_rubble_and_flame(
    terrain, rubble, flame
):  # B24.11, B25.13
    remark = result("ift", [1, 2], fp=30, ordnance="hit", terrain=terrain).rolled.remark
    assert (remark.count("a die of 3 or less"), remark.count("Flame")) == (rubble, flame)


@pytest.mark.parametrize("text", ["{}", '{"nations":["german","x"],"units":[],"selections":[]}'])
def test_firers_that_have_been_tampered_with_are_refused(text):
    assert is_refused(asl("random-selection", [1, 2], firers=text))


# Flamethrowers


@pytest.mark.parametrize(
    ("dice", "inputs", "residual"),
    [
        ([3, 4], {}, 12),
        ([3, 3], {}, 8),  # it cowers to the 20 column
        ([3, 4], {"long_range": True}, 6),
        ([3, 4], {"hindrance": 1, "cx": True}, 6),  # A8.26
        ([3, 4], {"smoke": 2}, 12),
        ([4, 6], {}, 0),  # A8.221
        ([3, 4], {"phase": "DFPh"}, None),
    ],
)
def test_a_flamethrower_leaves_residual_fire(dice, inputs, residual):  # A8.2
    attack = asl("flamethrower", dice, **{"phase": "MPh"} | inputs)
    assert attack["values"].get("residual") == residual


@pytest.mark.parametrize(
    ("attackers", "lowest"),
    [("838 ft", 10), ("467 ft", 8), ("436 ft", 7), ("467 ft:captured", 6), ("8-0 ft", 10)],
)
def test_who_fires_a_flamethrower_decides_when_it_runs_dry(attackers, lowest):  # A22.3, A22.5
    for total, is_dry in ((lowest - 1, False), (lowest, True)):
        dice = [total // 2, total - total // 2]
        attack = asl("flamethrower", dice, attackers=attackers, **GERMAN)
        assert ("weapon-destroyed" in attack["events"]) == is_dry


def test_a_flamethrower_that_runs_dry_is_removed():  # A22.5
    rolled = result("flamethrower", [5, 6], attackers="838#1 ft#2")
    assert effects_on_firers(rolled) == [Eliminated(2)]


def test_a_pinned_unit_fires_no_flamethrower():  # A22.33
    assert rule_of_refusal(asl("flamethrower", attackers="838:pinned ft", **GERMAN)) == "A22.33"


# Any attack at all

FIRERS = ["467", "548", "247", "436:pinned", "467:berserk", "838:concealed", "9-1", "9-2:heroic"]
FIRERS += ["hero", "lmg", "mmg:moved", "hmg:captured", "atr", "cmg5", "467:broken", "228@1"]
TARGETS = [
    "447",
    "447:pinned",
    "426:broken",
    "458:concealed",
    "228",
    "8-1",
    "527 ft",
    "447:berserk",
]
TOGGLES = ["molotov", "ammo_shortage", "dashing", "concealed", "bore_sighted", "encircled"]


def test_any_attack_can_be_played_to_its_end():
    dice = random.Random(23)
    for _ in range(sample_size(thorough=150)):
        inputs = {name: dice.random() < 0.2 for name in TOGGLES}
        inputs["fire"] = dice.choice(["prep", "first", "subsequent", "protective", "advancing"])
        inputs["terrain"] = dice.choice(["open", "woods", "gunshield", "emplaced", "wreck"])
        inputs["targets"] = " ".join(dice.sample(TARGETS, dice.randint(1, 3)))
        firers = " ".join(dice.sample(FIRERS, dice.randint(1, 5)))
        throw = dice.choice([[6, 6], [1, 1], [6, 1], [dice.randint(1, 6), dice.randint(1, 6)]])
        attack = fire(firers, throw, hexes=dice.choice([0, 1, 1, 3, 9]), enemy_san=2, **inputs)
        waiting = list(attack["next"])
        while waiting:
            request = waiting.pop()
            faces = request.get("dice") or [dice.randint(1, 6) for _ in range(9)]
            answer = umpire.answer({**request, "dice": faces})
            assert not is_refused(answer), (firers, inputs, request)
            waiting += answer["next"]
