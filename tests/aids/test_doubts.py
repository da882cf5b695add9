"""What could be misread is read rightly, or left out and marked, or refused."""

import time

import pytest

from tests.aids import COMBAT, imported, outcome, saved
from tests.helpers import cli
from umpire.imported import aid_in_text

RALLY = "\nRally (2d6)\n2-6 Fails\n7-12 Rallies\n"


def effects_of(chart):
    """List what each modifier does, as ("add", -1) or ("defense", "2")."""
    effects = []
    for name, settings in chart["inputs"].items() if "inputs" in chart else ():
        if "times" in settings:
            effects.append((settings["scales"], settings["times"]))
        elif name != "shift":
            effects += [(key, settings[key]) for key in ("add", "shift") if key in settings]
    return effects


def is_marked(chart="combat", dice="1"):
    trace = cli(f"resolve mine {chart} --dice {dice} --json").json["trace"]
    return any(step.get("left_out") for step in trace)


@pytest.mark.parametrize(
    ("lines", "effects"),
    [
        ("Modifiers\n-1 Woods\n-2 Town", [("add", -1), ("add", -2)]),
        ("Modifiers\n−2 Night\n–1 Fog\n+1 HQ", [("add", -2), ("add", -1), ("add", 1)]),
        ("Modifiers\n+1 Good leader\n+1 Flank attack\n+1 Air support", [("add", 1)] * 3),
        ("Defender modifiers\n-1 Leader\n-1 Elite", [("add", -1)] * 2),
        ("Add to the die:\n1 Leader\n+2 Flank", [("add", 1), ("add", 2)]),
        ("Subtract from the die:\n1 Rain\nMud: 2\n-3 Snow", [("add", -1), ("add", -2), ("add", -3)]),
        ("Defender DRMs (subtract from roll)\nFort\t2", [("add", -2)]),
        ("Negative modifiers\nFort\t2", [("add", -2)]),
        ("Column shifts left\nFort\t2", [("shift", -2)]),
        ("Shifts right\nArmour\t1", [("shift", 1)]),
        ("Defender halved if the attacker has engineers", [("defense", "1/2")]),
        ("Defender modifiers\nTown x2", [("defense", "2")]),
        ("Victory points\n+2 Each city held", []),
    ],
)  # fmt: skip
def test_a_list_that_is_plain_is_applied_in_full(home, file, lines, effects):
    imported(file(f"{COMBAT}\n{lines}\n"))
    assert effects_of(saved(home)["charts"]["combat"]) == effects
    assert not is_marked()


@pytest.mark.parametrize(
    "lines",
    [
        "Cavalry doubled when defender is disrupted",
        "x2 if the defender is disrupted",
        "Cavalry charging a defender: doubled",
        "Defender modifiers\nx2 Attack across a river",
        "Modifiers\nWoods\t1",
        "Aimed\t1",
        "Defensive column shifts\nWoods\t1\n+2 Fort",
        "Modifiers (subtract from the die)\n+1 Rain",
        "Shifts left\n+1 River",
        "Subtract 1 if:\nDefender in woods",
        "Add to the die for each:\n+1 Tank",
        "Movement modifiers\nStream +1",
        "Defense strength modifiers\nTown +2",
        "Rally modifiers\n+2 General",
        "+1 to the morale roll if veteran",
        "Add 1 to the weather die in winter",
        "Attack strength +2",
        "+1 per tank (max 2 tanks)",
        "Shift one column left for each river (maximum of two)",
        "+1 for every three tanks",
        "Maximum modifier +3",
        "Modifiers may not exceed three.",
        "Temperature below -10",
        "Roll two dice and take the lower",
        "Attacker:\n+1 Leader",
        "Modifiers\n1 Rain\n2 Mud\n4 Snow",
        "Rally\nDie Result\n1-2 Fails\n5-6 Rallies\n\nModifiers\n+1 General",
    ],
)
def test_what_is_in_doubt_is_left_out_and_marked(home, file, lines):
    imported(file(f"{COMBAT}\n{lines}\n"))
    assert effects_of(saved(home)["charts"]["combat"]) == []
    assert is_marked()


@pytest.mark.parametrize(
    ("cap", "best", "worst"), [("max +3", 3, -4), ("max ±3", 3, -3), ("maximum -3", 4, -3)]
)
def test_a_cap_on_a_whole_list_is_applied(file, cap, best, worst):
    imported(file(f"{COMBAT}\nModifiers ({cap})\n+2 Flank\n+2 Leader\n-2 Mud\n-2 Fort\n"))
    drms = [
        cli(f"resolve mine combat {inputs} --json").json["values"]["drm"]
        for inputs in ("flank=yes leader=yes", "mud=yes fort=yes")
    ]
    assert drms == [best, worst]
    assert not is_marked()


@pytest.mark.parametrize(
    "lists",
    ["Modifiers (max 3)\n+2 Flank", "Modifiers (max +3)\n+2 Flank\n\nOther modifiers\n+2 Leader"],
)
def test_a_cap_that_may_not_be_for_the_whole_roll_is_marked(home, file, lists):
    imported(file(f"{COMBAT}\n{lists}\n"))
    assert "caps" not in saved(home)["charts"]["combat"]
    assert is_marked()


def test_a_bonus_to_morale_is_not_taken_for_one_to_the_die(home, file):
    imported(file(f"{COMBAT}\nModifiers\n+1 Morale\n+1 Morale is high\n"))
    assert effects_of(saved(home)["charts"]["combat"]) == [("add", 1)]
    assert is_marked()


def test_a_word_that_ends_in_per_or_each_makes_no_count(home, file):
    imported(file(f"{COMBAT}\nModifiers\n+1 Sniper present\n-1 Beach landing\n"))
    assert effects_of(saved(home)["charts"]["combat"]) == [("add", 1), ("add", -1)]


def test_a_turn_track_alone_is_no_table_to_roll_on(file):
    run = imported(file("Turn record\nTurn Weather\n1-2 Clear\n3-4 Mud\n5-6 Snow\n"))
    assert "Nothing says that it is rolled on" in run.err


def test_modifiers_on_a_sheet_go_with_the_table_to_their_left(home, tmp_path):
    sheet = tmp_path / "spreadsheet.csv"
    sheet.write_text(
        "Die,Weather,,Die,1:1,2:1,,Modifiers\n1-3,Clear,,1-3,AR,DR,,+1 Leader\n4-6,Mud,,4-6,DR,DE,,\n"
    )
    imported(sheet)
    assert [effects_of(chart) for chart in saved(home)["charts"].values()] == [[], [("add", 1)]]


def test_a_direction_that_names_no_chart_is_not_ignored(file):
    run = imported(file(COMBAT + RALLY), options="--rolls across")
    assert "Say which chart's rolls run across" in run.err


def test_the_player_can_apply_what_was_left_out():
    (chart,) = aid_in_text(f"{COMBAT}\nAssault modifiers\n+1 Engineers\n", "aid").charts
    remark = chart.remarks[-1]
    assert chart.modifier_in(remark) is None
    chart.reword(remark, remark.text)
    assert chart.modifier_in(remark).amount == 1


@pytest.mark.parametrize(
    "heading", ["Modifiers for both tables", "Modifiers for each table", "Fire and rally modifiers"]
)
def test_modifiers_for_several_tables_go_to_each(home, file, heading):
    imported(file(f"Fire\n{COMBAT}{RALLY}\n{heading}\n-1 Night\n"))
    assert [effects_of(chart) for chart in saved(home)["charts"].values()] == [[("add", -1)]] * 2


def test_a_heading_that_fits_two_tables_marks_both(home, file):
    imported(file(f"Gun fire\n{COMBAT}\nRifle fire\n{COMBAT}\nFire modifiers\n-1 Night\n"))
    assert [effects_of(chart) for chart in saved(home)["charts"].values()] == [[], []]
    assert is_marked("gun-fire")
    assert is_marked("rifle-fire")


@pytest.mark.parametrize(
    "top",
    [
        "Combat\n2d6+3",
        "Combat (1d6+2)\nDie",
        "Combat (roll 2d6, use the higher)\nDie",
        "Combat (the lower of two dice)\nDie",
        "Combat (2d6, subtract the lower from the higher)\nDie",
    ],
)
def test_dice_that_are_not_simply_added_are_refused(file, top):
    run = imported(file(f"{top}\t1:1\t2:1\n<=3\tAR\tEX\n4-5\tEX\tDR\n6+\tDR\tDE\n"))
    assert run.status == 2
    assert "can only be added up" in run.err


@pytest.mark.parametrize(
    ("top", "title", "by"),
    [
        ("Fire (1d6)\nDie 1/20 2/30", "Fire", "choice"),
        ("Fire (1d6)\nDie 1/2 3/2", "Fire", "ratio"),
        ("Melee (1d6)\nMorale difference\nDie 0 1", "Melee", "difference"),
        ("Guns (1d6)\nRange in hexes\nDie 1 2-3", "Guns", "strength"),
        ("Fire (1d6 per unit)\nDie 1 2", "Fire (1d6 per unit)", "strength"),
        ("Table A (1d6)\nDie 1:1 2:1", "Table A", "ratio"),
        ("Fire\nRoll one die, and look below.\nDie 1:1 2:1", "Fire", "ratio"),
    ],
)
def test_what_stands_over_a_table(home, file, top, title, by):
    imported(file(f"{top}\n1-3 A B\n4-6 B C\n"))
    (chart,) = saved(home)["charts"].values()
    assert (chart["title"], chart["table"]["by"], chart["dice"]) == (title, by, "d6")


@pytest.mark.parametrize(
    "track",
    [
        "Turn record\nTurn Weather\n1-2 Clear\n3-4 Mud\n5-6 Snow",
        "Reinforcements\nTurn 1 2 3 4 5 6\nRed 3 2 2 1 0 0\nBlue 0 1 2 3 4 4",
    ],
)
def test_turns_are_not_rolls(home, file, track):
    assert "Nothing says that it is rolled on" in imported(file(f"{COMBAT}\n{track}\n")).out
    assert list(saved(home)["charts"]) == ["combat"]


@pytest.mark.parametrize(
    ("text", "dice", "result"),
    [
        ("Die Roll 1:1 2:1 Die Roll\n1-3 AR EX 1-3\n4-6 DR DE 4-6", "4", "DR"),
        ("Fire (d10, 0 = 10)\nDie 1:1 2:1\n1-9 AR EX\n0 DR DE", "10", "DR"),
        ("Fire (two dice, read as tens and units)\nDice 1:1 2:1\n11-36 A B\n41-66 C D", "4,1", "C"),
        ("Hit location (d100)\n01-60 Hull\n61-95 Turret\n96-00 Gun", "97", "Gun"),
        ("Weather\nRoll one die\n1-4 Clear\n5-6 Light rain", "5", "Light rain"),
    ],
)
def test_an_ordinary_table_with_single_spaces(home, file, text, dice, result):
    imported(file(text))
    (id,) = saved(home)["charts"]
    assert outcome(id, "", dice) == result


def test_modified_rolls_do_not_say_which_dice_are_thrown(home, file):
    aid = file("Modified die 1:1 2:1\n0-4 AR EX\n5-9 DR DE\n")
    assert "--dice d6" in imported(aid).err
    imported(aid, options="--dice d6")
    assert saved(home)["charts"]["combat"]["dice"] == "d6"


@pytest.mark.parametrize(
    "lines",
    [
        "".join(f"{n % 6 + 1} a b c\n" for n in range(4900)),
        "".join(f"+1 Leader number {n}\n" for n in range(4900)),
    ],
    ids=["rolls", "modifiers"],
)
def test_an_aid_near_the_limit_is_read_in_seconds(lines):
    start = time.process_time()
    aid_in_text(f"{COMBAT}\n{lines}", "aid")
    assert time.process_time() - start < 15
