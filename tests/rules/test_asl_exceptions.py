"""The rulebook's exceptions, the rulings that offer a card's reading, and every figure's source."""

import re

import pytest

import umpire
from tests.helpers import asl, marks

ASL = umpire.load_game("asl")
FIRST_FIRE = {"situation": "defensive-stopped", "phase": "MPh", "target": "infantry", "he_fp": 12}


def following(answer):
    return [(request["chart"], request["inputs"]) for request in answer["next"]]


def left_out(answer):
    return [step["id"] for step in answer["trace"] if step.get("left_out")]


@pytest.mark.parametrize(
    ("inputs", "dice", "residual"),
    [
        ({"fp": 5, "breakdown": 11}, [5, 6], 0),
        ({"fp": 9, "weapon_fp": 5, "breakdown": 11}, [5, 6], 2),
        ({"fp": 9, "weapon_fp": 5}, [6, 6], 1),  # it cowers as well
        ({"fp": 9, "weapon_fp": 5, "range": "point-blank", "rof": 1}, [1, 6], 4),
        ({"fp": 9, "weapon_fp": 5, "rof": 1}, [2, 6], 4),
        ({"fp": 8, "tem": 3, "hexside": "hedge"}, [3, 4], 2),
        ({"fp": 8, "smoke": 3}, [3, 4], 4),
        ({"fp": 8, "leadership": 1}, [3, 4], 2),
        ({"fp": 8, "firer_drm": 2, "leadership": -2}, [3, 4], 1),
        ({"fp": 30, "hindrance": 1}, [3, 4], 8),
    ],
)
def test_residual_fp_a8_22(inputs, dice, residual):
    assert asl("ift", dice, fire="first", **inputs)["values"]["residual"] == residual


@pytest.mark.parametrize(
    ("inputs", "dice", "values"),
    [
        ({}, [3, 3], {"column": 12, "drm": 0, "residual": 6}),
        ({"tem": 2, "concealed": True}, [1, 3], {"column": 12, "drm": 0, "residual": 6}),
        ({"buttoned_up": True, "hindrance": 1}, [2, 3], {"drm": 0, "residual": 2}),
        ({"hexside": "hedge", "tem": 2}, [2, 3], {"drm": 0, "residual": 4}),
        ({"rof": 2}, [2, 3], {"residual": 0, "residual_without_rof": 6}),
        ({"intensive": True}, [2, 3], {"residual": 0}),
        ({"phase": "DFPh"}, [2, 3], {"residual": None}),
        ({"phase": "fire"}, [2, 3], {"residual": None}),
        ({"ffnam": True, "ffmo": True}, [2, 3], {"column": 24, "drm": -2}),
        ({"ffnam": True, "ffmo": True, "phase": "fire"}, [2, 3], {"column": 24, "drm": -2}),
        ({"ffnam": True, "ffmo": True}, [3, 4], {"column": 12, "drm": 0}),
        ({"ffnam": True, "ffmo": True, "tem": 1}, [1, 2], {"column": 24, "drm": -2}),
        ({"hazardous": True, "hexside": "wall", "phase": "DFPh"}, [1, 2], {"drm": -4}),
    ],
)
def test_a_hit_s_effect_c3_71(inputs, dice, values):
    (effect,) = asl("to-hit", dice, **{**FIRST_FIRE, **inputs})["next"]
    found = umpire.answer({**effect, "dice": [3, 4]})["values"]
    assert {name: found.get(name) for name in values} == values


@pytest.mark.parametrize(
    ("ordnance", "fp", "drm"), [("hit", 8, 0), ("area", 4, 2), ("critical", 16, -3)]
)
def test_nothing_counts_both_to_hit_and_for_effect_c_3(ordnance, fp, drm):
    firer = {
        "pinned": True,
        "cx": True,
        "leadership": -2,
        "range": "long",
        "rof": 3,
        "breakdown": 2,
    }
    target = {"tem": 2, "hindrance": 1, "smoke": 2, "concealed": True, "ffnam": True}
    answer = asl("ift", [2, 2], fp=8, fire="first", ordnance=ordnance, **firer, **target)
    assert (answer["values"]["fp"], answer["values"]["drm"], answer["events"]) == (fp, drm, [])
    assert asl("ift", fp=8, fire="advancing", ordnance=ordnance)["values"]["fp"] == fp


@pytest.mark.parametrize(
    ("inputs", "dice", "events"),
    [
        ({"inexperienced": True, "breakdown": 12}, [5, 6], ["malfunction"]),
        ({"inexperienced": True}, [5, 6], []),
        ({"rof": 1, "directed": True}, [6, 6], ["malfunction"]),
        ({"rof": 2, "captured": True}, [2, 3], []),
        ({"rof": 2, "hero_mg": True}, [2, 2], ["rof"]),
    ],
)
def test_breakdown_and_rof_a9_7(inputs, dice, events):
    assert asl("ift", dice, fp=8, **inputs)["events"] == events


def test_the_heroic_drm_needs_normal_range_a15_24():
    assert asl("ift", fp=4, hero_mg=True, range="long")["values"]["drm"] == 1
    assert asl("ift", fp=5, heroes=1)["values"]["drm"] == -1


def test_final_fire_at_an_adjacent_unit_far_above_is_not_doubled_a7_21():
    assert asl("ift", fp=8, fire="final-marked", range="far-above")["values"]["fp"] == 4


@pytest.mark.parametrize(
    ("inputs", "dice", "outcome", "events", "then"),
    [
        ({"hero": True}, [4, 5], "pass", [], []),
        ({"hero": True}, [1, 1], "pass", [], []),
        ({"hero": True, "elr": 0}, [4, 6], "wounded", [], [("wounds", {})]),
        ({"hero": True}, [6, 6], "wounded", ["casualty-reduction"], [("wounds", {"already_wounded": True})]),
        ({"hero": True, "wounded": True}, [4, 5], "eliminated", [], []),
        ({"berserk": True}, [4, 6], "pass", [], []),
        ({"berserk": True}, [1, 1], "pass", [], []),
        ({"berserk": True, "leadership": -3, "elr": 0}, [5, 6], "reduced", [], []),
        ({"berserk": True}, [6, 6], "eliminated", [], []),
        ({"berserk": True, "smc": True}, [5, 6], "wounded", [], [("wounds", {})]),
        ({"berserk": True, "smc": True}, [6, 6], "wounded", ["casualty-reduction"], [("wounds", {"already_wounded": True})]),
        ({"crew": True, "elr": 0}, [5, 6], "break", [], []),
        ({"crew": True}, [1, 1], "pass", [], []),
        ({"commissar": True, "morale": 9, "elr": 0, "leadership": -2}, [4, 6], "break", [], []),
        ({"commissar": True}, [1, 1], "pass", ["heat-of-battle"], [("heat-of-battle", {"elite": True, "no_surrender": True})]),
        ({"elr": 5}, [6, 6], "casualty", ["casualty-reduction"], []),
        ({"elr": 4}, [6, 6], "casualty", ["casualty-reduction", "replaced"], []),
        ({"broken": True, "elr": 0}, [6, 6], "eliminated", [], []),
        ({"broken": True, "smc": True, "wounded": True}, [5, 6], "casualty", [], [("wounds", {"already_wounded": True})]),
    ],
)  # fmt: skip
def test_who_does_not_break_a15(inputs, dice, outcome, events, then):
    answer = asl("morale-check", dice, **inputs)
    assert (answer["outcome"], answer["events"], following(answer)) == (outcome, events, then)


@pytest.mark.parametrize(
    ("chart", "inputs", "dice", "outcome"),
    [
        ("task-check", {"unpinnable": True}, [6, 6], "not-allowed"),
        ("morale-check", {"hero": True, "broken": True}, [3, 4], "not-allowed"),
        ("rally", {"commissar": True, "dm": True}, [4, 4], "rally"),
        ("rally", {"commissar": True, "morale": 10}, [5, 6], "replaced"),
        ("rally", {"self_rally": True, "first_mmc": True, "smc": True, "dm": True, "morale": 6}, [1, 1], "fail"),
        ("sniper", {"unbreakable": True}, [1], "reduced"),
        ("sniper", {"unbreakable": True}, [2], "none"),
        ("entrench", {"nationality": "russian"}, [2, 4], "pass"),
        ("entrench", {"half_squad": True}, [2, 3], "fail"),
        ("recovery", {"night": True}, [5], "fail"),
        ("smoke", {"exponent": 2, "wp": True}, [2], "fail"),
        ("close-combat", {"ambusher": True, "ambushed": True}, [3, 4], "not-allowed"),
    ],
)  # fmt: skip
def test_outcomes(chart, inputs, dice, outcome):
    assert asl(chart, dice, **inputs)["outcome"] == outcome


def test_a_crew_has_no_heat_of_battle_in_a_rally_a15_1():
    assert asl("rally", [1, 1], crew=True)["events"] == []


def test_ambush_hands_its_leaders_to_the_combat_a11_141():
    leaders = {"attacker_leadership": -1, "defender_leadership": -2, "attacker_pinned": True}
    (combat,) = asl("ambush", [6, 1], **leaders)["next"]
    first = umpire.answer({**combat, "dice": [5, 6]})
    assert (combat["by"], first["values"]["drm"]) == ("enemy", -2 - 1)
    reply = umpire.answer(first["next"][0])["values"]
    assert (reply["drm"], reply["column"]) == (1, "1-2")  # a pinned leader gives nothing
    (combat,) = asl("ambush", [3, 3], attacker_leadership=-1, attacker_berserk=True)["next"]
    assert "leadership" not in combat["inputs"]


def test_a_partial_kill_among_several_calls_for_random_selection_a11_11():
    first = asl("close-combat", [2, 3], attack=8, defense=8, units=2, reply_units=3)
    assert following(first)[0] == ("random-selection", {"units": 2})
    reply = umpire.answer({**first["next"][1], "dice": [2, 3]})
    assert following(reply) == [("random-selection", {"units": 3})]


def test_who_replies_in_close_combat_a11_19():
    def replies(**inputs):
        return [chart for chart, _ in following(asl("close-combat", [5, 6], **inputs))]

    assert replies(concealed=True) == replies(target_broken=True) == []
    assert replies(target_broken=True, reply_attack=4) == ["close-combat"]


def test_a_pinned_unit_does_not_infiltrate_a11_22():
    assert asl("close-combat", [1, 1], pinned=True, mmc=False)["events"] == []
    assert asl("close-combat", [6, 6], reply_pinned=True)["events"] == []


def test_a_2kia_takes_the_two_highest_dice_and_their_ties_a7_301():
    assert asl("random-selection", [6, 4, 1, 4], units=4, picks=2)["values"]["selected"] == [
        1,
        2,
        4,
    ]


def test_a_crew_checks_after_immobilization_or_a_possible_shock_d5_5():
    def checks(answer):
        return [(chart, inputs["purpose"]) for chart, inputs in following(answer)]

    assert checks(asl("to-kill", [3, 4], tk=7)) == [("task-check", "abandon")]
    assert checks(asl("to-kill", [4, 4], tk=7)) == [("task-check", "shock")]
    assert checks(asl("to-hit", [2, 1], immobilize=True)) == [("task-check", "abandon")]


def test_an_eliminated_side_still_replies_but_cannot_withdraw_a11_22():
    (reply,) = asl("close-combat", [1, 2], attack=4, defense=4)["next"]
    assert umpire.answer({**reply, "dice": [1, 1]})["events"] == ["leader-creation"]
    (reply,) = asl("close-combat", [5, 6], attack=4, defense=4)["next"]
    assert "attacker-may-withdraw" in umpire.answer({**reply, "dice": [1, 1]})["events"]


def test_an_ambushed_side_has_no_concealment_and_the_last_word_a11_4():
    first = asl("close-combat", [5, 6], attack=4, defense=4, ambusher=True, concealed=True)
    assert (first["values"]["column"], len(first["next"])) == ("1-1", 1)
    assert asl("close-combat", [5, 6], ambushed=True)["next"] == []


def test_interdiction_pins_a_broken_unit_at_its_morale_a10_53():
    assert asl("morale-check", [3, 4], broken=True, phase="RtPh")["outcome"] == "pin"
    assert asl("morale-check", [3, 4], broken=True)["outcome"] == "pass"


def test_a_commissar_s_rally_a25_22():
    assert asl("rally", [4, 5], commissar=True, crew=True)["outcome"] == "eliminated"
    assert asl("rally", commissar=True, leadership=-1)["values"]["drm"] == 0


def test_heat_of_battle_is_rolled_for_the_same_nation_a15_1():
    for chart in ("morale-check", "rally"):
        (roll,) = asl(chart, [1, 1], nationality="russian")["next"]
        assert umpire.answer(roll)["values"]["drm"] == 2 + (chart == "rally")


@pytest.mark.parametrize(
    ("inputs", "dice", "drm", "residual"),
    [
        ({"hexside": "wall"}, [1, 2], 0, 2),  # half of 12 is 6, two columns down
        ({"hexside": "wall", "other": -4}, [1, 2], -2, 6),  # a critical hit: half of 24
        ({"hexside": "wall", "tem": 3, "other": -5}, [1, 2], -3, 6),
        ({"target": "area", "mortar": True, "hexside": "wall"}, [1, 2], 1, 1),
        ({"target": "area", "mortar": True, "hexside": "hedge"}, [1, 2], 0, 2),
        ({"range": 0}, [1, 2], 0, 6),
    ],
)
def test_a_hit_s_effect_through_a_hexside_a8_26(inputs, dice, drm, residual):
    (effect,) = asl("to-hit", dice, **{**FIRST_FIRE, **inputs})["next"]
    values = umpire.answer(effect)["values"]
    assert (values["drm"], values["residual"]) == (drm, residual)


def test_a_latw_on_its_own_table_has_a_critical_hit_on_a_2_alone():
    shot = {"latw": True, "th": 10, "target": "infantry"}
    assert asl("to-hit", [1, 2], **shot)["outcome"] == "hit"
    assert asl("to-hit", [1, 1], **shot)["outcome"] == "critical"


def test_only_a_medium_mortar_turns_without_losing_rof_c2_5():
    shot = {
        "target": "area",
        "mortar": True,
        "towed": True,
        "mount": "NT",
        "hexspines": 1,
        "rof": 2,
    }
    assert asl("to-hit", [2, 3], caliber=81, **shot)["events"] == ["rof"]
    assert asl("to-hit", [2, 3], caliber=120, **shot)["events"] == []


def test_a_vehicle_that_started_and_stayed_in_motion_is_a_moving_target():
    assert asl("vehicle-status", started=True, timing="defensive")["values"]["moving_target"]
    assert not asl("vehicle-status", started=True, timing="move")["values"]["moving_target"]


def test_only_a_roll_that_takes_modifiers_has_what_ifs_for_them():
    assert asl("sniper")["what_if"] == []
    assert [other["change"] for other in asl("wounds")["what_if"]] == ["DRM -1", "DRM +1"]


@pytest.mark.parametrize(
    ("ruling", "chart", "inputs", "dice", "key", "by_book", "by_card"),
    [
        ("heavy_mg_in_afph", "ift", {"fp": 12, "fire": "advancing", "heavy_mg": True}, [3, 4], "outcome", "NMC", "not-allowed"),
        ("hero_with_mg", "ift", {"fp": 4, "hero_mg": True}, [3, 4], "drm", 0, 1),
        ("hero_with_mg", "machine-guns", {"unit": "hero"}, None, "drm", 0, 1),
        ("case_c", "to-hit", {"situation": "advancing-motion"}, [3, 4], "drm", 4, 2),
        ("mounted_fire", "to-hit", {"mounted": True}, [3, 4], "drm", 0, 2),
        ("intensive_after_stun", "to-hit", {"intensive": True, "stunned": True}, [3, 4], "outcome", "hit", "not-allowed"),
        ("vehicle_opportunity_fire", "vehicle-fire", {"situation": "advancing-stopped", "opportunity": True}, None, "outcome", "not-allowed", "ok"),
        ("berserk_in_ambush", "ambush", {"attacker_berserk": True, "attacker_lax": True}, [3, 4], "attacker_drm", 2, 1),
        ("self_rally_leader", "rally", {"self_rally": True}, [1, 1], "events", [], ["leader-creation"]),
        ("self_rally_leader", "original-dr", {"roll": "self-rally", "first_mmc": False}, [1, 1], "events", [], ["leader-creation"]),
        ("broken_twelve", "morale-check", {"broken": True}, [6, 6], "outcome", "eliminated", "casualty"),
        ("broken_twelve", "original-dr", {"broken": True}, [6, 6], "events", ["eliminated"], ["casualty-reduction"]),
    ],
)  # fmt: skip
def test_the_rulebook_is_the_default_and_a_ruling_offers_the_card(
    ruling, chart, inputs, dice, key, by_book, by_card
):
    for rulings, expected in ((None, by_book), ({ruling: "as-card"}, by_card)):
        answer = asl(chart, dice, rulings, **inputs)
        assert {**answer, **answer["values"]}[key] == expected
        assert "ruling" in marks(answer)


def test_what_is_left_out_is_said_only_where_it_could_matter():
    assert left_out(asl("ift", [3, 4], fp=8, tem=2)) == []
    assert left_out(asl("ift", [3, 4], fp=8, fire="advancing")) == []
    assert left_out(asl("ift", [1, 4], fp=8, fire="first", rof=1)) == []
    assert left_out(asl("morale-check", [3, 3], smc=True)) == []
    assert left_out(asl("morale-check", [4, 4], smc=True)) == []


def sources():
    yield from ((name, event.source) for name, event in ASL.events.items())
    for chart in ASL.charts():
        unless = [clause for modifier in chart.modifiers for clause in modifier.unless]
        only = [field.only for field in chart.inputs.values() if field.only]
        parts = [chart, *chart.grids, *chart.modifiers, *chart.refusals, *chart.notes.values()]
        parts += [*chart.rules.outcomes, *chart.rules.values]
        yield from ((chart.id, part.source) for part in (*parts, *unless, *only))


def test_every_figure_has_its_rule_number_and_none_is_unverified():
    ours = [(name, source) for name, source in sources() if source.mark != "user"]
    assert len(ours) > 300
    assert [pair for pair in ours if not re.match(r"[A-E]\.?\d", pair[1].rule)] == []
    assert [pair for pair in ours if pair[1].mark == "unverified"] == []
