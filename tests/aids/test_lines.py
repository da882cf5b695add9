"""What becomes of the lines around a table: modifiers, the legend, phases and notes."""

from fractions import Fraction

import pytest

import umpire
from tests.aids import COMBAT, imported, notes_of, saved
from tests.helpers import cli
from umpire.gamefile.importing.modifier_lines import Effect, read_modifier
from umpire.model.tables import Measure

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("line", "label", "effect", "amount"),
    [
        ("+1 Leader present", "Leader present", "add", 1),
        ("−2 DRM if the defender is in a fort.", "The defender is in a fort", "add", -2),
        ("Veterans ........ +2", "Veterans", "add", 2),
        ("Night (-1)", "Night", "add", -1),
        ("+ 1 Dug-in", "Dug-in", "add", 1),
        ("Subtract one from the die roll if it rains", "It rains", "add", -1),
        ("Leader's rating: +?", "Leader's rating", "add", None),
        ("2R Armour", "Armour", "shift", 2),
        ("Woods: shift two columns to the left", "Woods", "shift", -2),
        ("Town | 1 left shift", "Town", "shift", -1),
        ("Right 3: If surprised", "Surprised", "shift", 3),
        ("-1 column Mud", "Mud", "shift", -1),
        ("Defender doubled in a town", "Defender in a town", "times", 2),
        ("x½ Attacking uphill", "Attacking uphill", "times", HALF),
        ("Attacker out of supply: halved", "Attacker out of supply", "times", HALF),
    ],
)
def test_a_modifier(line, label, effect, amount):
    modifier = read_modifier(line, Measure.RATIO, Effect.ADD)
    assert (modifier.label, modifier.effect, modifier.amount) == (label, effect, amount)


@pytest.mark.parametrize(
    ("line", "is_a_count", "cap"),
    [
        ("+1 per battery (max +2)", True, 2),
        ("-1 for each gun, up to -3", True, 3),
        ("Tanks: +1 each (2 max)", True, 2),
        ("1R for each air unit, max 2R", True, 2),
        ("+2 per wing", True, None),
        ("1R Over 3 steps, up to 4", False, None),
    ],
)
def test_a_count_and_its_cap(line, is_a_count, cap):
    modifier = read_modifier(line, Measure.RATIO, Effect.ADD)
    assert (modifier.is_a_count, modifier.cap) == (is_a_count, cap)


@pytest.mark.parametrize(
    "line",
    [
        "- 1 Rain",  # a bullet, or a minus
        "+1 MP in woods",
        "+2 to attack strength",
        "+1 per 3 factors",
        "+2 per battery (max 3)",  # batteries, or points
        "+1 in rain, +2 in snow",
        "Doubled in a town",  # whose strength
        "Units get +1 when they are led",
        "Odds of 1-2 are not allowed",
        "+1",
    ],
)
def test_a_line_that_is_in_any_doubt_is_no_modifier(line):
    assert read_modifier(line, Measure.RATIO, Effect.ADD) is None


def test_a_multiplier_is_for_the_side_that_it_names(file):
    imported(file(COMBAT + "x2 Defender in a fort\nAttacker halved in mud\n"))

    def column(inputs):
        return cli(f"odds mine combat attack=4 defense=2 {inputs} --json").json["values"]["column"]

    assert [column(""), column("defender_in_a_fort"), column("defender_in_a_fort attacker_in_mud")] == ["2:1", "1:1", "1:2"]  # fmt: skip


def test_the_heading_says_what_a_bare_number_does(home, file):
    imported(
        file(COMBAT + "\nColumn shifts\n+1 Armour\n\nShifts and DRM\n+1 Air\n\nMovement\n+1 Road\n")
    )
    chart = saved(home)["charts"]["combat"]
    assert chart["inputs"]["armour"]["shift"] == 1
    assert notes_of(chart) == ["+1 Air", "Movement", "+1 Road"]
    assert cli("resolve mine combat --dice 1 --json").json["trace"][0]["left_out"] is True


def test_modifiers_go_to_the_chart_that_their_heading_names(home, file):
    imported(file(f"Fire\n{COMBAT}\nMelee\n{COMBAT}\nFire modifiers\n+1 Close\n"))
    charts = saved(home)["charts"]
    assert ("close" in charts["fire"]["inputs"], "close" in charts["melee"]["inputs"]) == (
        True,
        False,
    )


def test_each_table_has_its_own_legend_and_borrows_the_rest(home, file):
    imported(file(f"Fire\n{COMBAT}AR = Pinned\nDE = Destroyed\n\nMelee\n{COMBAT}AR = Repulsed\n"))
    fire, melee = (chart["results"] for chart in saved(home)["charts"].values())
    assert (fire["AR"], melee["AR"], melee["DE"]) == ("Pinned", "Repulsed", "Destroyed")


def test_phases_keep_their_details_and_their_steps(file):
    imported(
        file(
            f"Turn sequence\n1) Supply: trace a line\n2) Combat\n   a) Declare\n   b) Roll\n\n{COMBAT}"
        )
    )
    supply, combat = umpire.load_game("mine").sequence().phases
    assert (supply.title, supply.steps[0].help) == ("Supply", "trace a line")
    assert [step.label for step in combat.steps] == ["Declare", "Roll"]


def test_an_aid_s_words_stay_text(file, play):
    imported(file(f'{COMBAT}+1 [bold]"Guard" {{odds}} \\ \x1b[2J\nSee [red]7.1[/] {{1/0}} \\n.\n'))
    screen = play("mine", size=(120, 36)).text
    assert '[bold]"Guard" {odds}' in screen
    assert "[red]7.1[/] {1/0}" in screen


def test_very_many_notes_are_all_kept(home, file):
    imported(file(COMBAT + "".join(f"\nThis is rule {n}.\n" for n in range(900))))
    kept = " ".join(notes_of(saved(home)["charts"]["combat"]))
    assert all(f"rule {n}." in kept for n in range(900))
