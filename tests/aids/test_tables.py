"""Finding an aid's tables, and reading each as it is meant."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import umpire
from tests.aids import AIDS, COMBAT, imported, notes_of, outcome, saved
from tests.helpers import cli
from umpire.imported import Import, aid_in_text
from umpire.starter import NewGame


@pytest.mark.parametrize(
    ("name", "inputs", "dice", "result"),
    [
        ("dice-across.txt", "strength=3", "6", "L"),
        ("dice-across.txt", "strength=6", "3", "P"),
        ("two-dice-short.csv", "attack=2", "3,4", "DR"),
        ("open-range.csv", "strength=5", "3", "R"),
        ("open-range.csv", "strength=30", "3", "E"),
        ("notes-below.txt", "attack=4", "2", "X"),
        ("escaped.md", "strength=7", "3", "A|D"),
        ("escaped.md", "strength=4", "3", "D1*"),
        ("escaped.md", "strength=1", "1", "none"),
        ("soft-hyphen.csv", "attack=1 defense=2", "1", "AE"),
    ],
)
def test_a_table_as_it_was_found(name, inputs, dice, result):
    assert imported(AIDS / name).status == 0
    assert outcome("combat", inputs, dice) == result


def test_sentences_under_a_table_are_listed_and_shown_with_each_roll():
    assert "Kept as a note (line 12): Odds below 1:2" in imported(AIDS / "notes-below.txt").out
    working = cli("resolve mine combat --dice 1").out
    assert "Odds of 5:1 or better destroy the target with no roll." in working
    assert "Odds below 1:2 have no effect." in working


def test_a_whole_aid(home):
    imported(AIDS / "whole-aid.md")
    game = umpire.load_game("mine")
    assert game.chart_ids == ("weather", "combat", "recovery")
    phases = [(phase.title, phase.opens) for phase in game.sequence().phases]
    assert phases == [("Weather", "weather"), ("Movement", "weather"), ("Combat", "combat"), ("Recovery", "recovery")]  # fmt: skip
    assert game.chart("combat").outcomes["EX"].text == "Each side loses a unit"

    def figures(inputs):
        values = cli(f"odds mine combat attack=4 defense=2 {inputs} --json").json["values"]
        return values["drm"], values["column"]

    assert figures("leader_present battery=5 defender_in_a_fort") == (1 + 2 - 2, "2:1")
    assert figures("attacking_across_a_river") == (0, "1:1")
    assert figures("flank_attack") == (0, "3:1")
    assert outcome("recovery", "veterans", "2,3") == "Recovers"


FROM_A_PDF = """FIRE TABLE
Firepower
Die Roll 1 2-3 4-6 7+
1 or less - - - 1
2 - - 1 1
3 - 1 1 2
Page 1 of 2
4 - 1 2 2
5 1 2 2 3
6+ 1 2 3 4
Die Roll Modifiers
• +1 Target in the open
• -1 for each hex of smoke (max -2)
# = Steps lost
RALLY (roll two dice)
2-6 Stays broken
7-11 Rallies
12 Rallies, and may move at once
A leader may rally only one unit in a turn, and never one that has
fired in this turn.
"""


def test_text_that_was_copied_from_a_pdf(home, file):
    imported(file(FROM_A_PDF))
    charts = saved(home)["charts"]
    assert list(charts) == ["fire-table", "rally"]
    assert outcome("fire-table", "strength=5 target_in_the_open hex_of_smoke=3", "6") == "2"
    assert charts["fire-table"]["results"]["2"] == "Steps lost: 2"
    assert outcome("rally", "", "6,6") == "Rallies, and may move at once"
    assert notes_of(charts["fire-table"]) == ["Page 1 of 2", "Firepower"]
    (note,) = notes_of(charts["rally"])
    assert note.endswith("never one that has fired in this turn.")


TWO_KINDS = "Roll,1:1,2:1\n3 or less,A,A\n4-9,A,B\n10 or more,B,B\n"


def test_a_table_that_fits_two_kinds_of_dice_needs_the_option(home, file):
    refused = imported(file(TWO_KINDS, "t.csv"))
    assert (refused.status, list((home / "games").iterdir())) == (2, [])
    assert "--dice 2d6" in refused.err
    assert "--dice d10" in refused.err
    assert imported(file(TWO_KINDS, "t.csv"), options="--dice 2D6").status == 0
    assert saved(home)["charts"]["combat"]["dice"] == "2d6"


def test_the_option_for_dice_leaves_alone_a_table_that_is_in_no_doubt(home, file):
    both = [file(TWO_KINDS, "fire.csv"), file(COMBAT, "melee.txt")]
    assert "--dice fire=2d6" in imported(*both).err
    imported(*both, options="--dice d10")
    assert {id: chart["dice"] for id, chart in saved(home)["charts"].items()} == {"fire": "d10", "melee": "d6"}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (f"Combat (2d6)\n{COMBAT}", "", "It is for 2d6, but some rolls have no row"),
        (COMBAT, "--dice 2d6", "Some roll of 2d6 has no row"),
        (COMBAT, "--dice lots", "Cannot read the dice"),
        (COMBAT, "--dice melee=d6", "no chart 'melee'"),
        (COMBAT, "--rolls across", "cannot be read across"),
        ("Die 1:1 2:1\n1 A B\nZ A B\n3-6 B B\n", "", "line 3"),
        ("Die 1:1 2:1\n1-5 A B\n6 A\n", "", "line 3: Row '6' has 1 cells"),
        ("1 A B C\n2-6 A B C\n7-12 B B C\n", "", "row of heads"),
        ("Die,1:1,2:1\n1-3,A,#NAME?\n4-6,A,B", "", "line 2: A spreadsheet has made '#NAME?'"),
        ("Die,1:1,2:1\n1-3,A,B\n4-6,A,1.00E+01", "", "line 3: A spreadsheet has made '1.00E+01'"),
        ("Die,1:1,2:1\n1-3,A,B\n4-6,A,02-Jan", "", "line 3: The result '02-Jan' looks like a date"),
    ],
)
def test_what_cannot_be_read_is_refused_and_leaves_nothing(home, file, text, options, words):
    run = imported(file(text, "aid.csv" if "," in text else "aid.txt"), options=options)
    assert (run.status, list((home / "games").iterdir())) == (2, [])
    assert words in run.err


def test_rolls_that_could_run_either_way_need_the_option(file):
    square = "Guns 1 2 3 4 5 6\n" + "".join(f"{n} {' '.join(str(n * 10 + m) for m in range(1, 7))}\n" for n in range(1, 7))  # fmt: skip
    assert "--rolls down or --rolls across" in imported(file(square)).err
    imported(file(square), options="--rolls across")
    assert outcome("combat", "strength=2", "5") == "25"


def test_a_row_of_heads_for_each_terrain(file):
    imported(file("Clear\t1:1\t2:1\t3:1\nTown, woods\t2:1\t3:1\t5:1\n\nDie\t1\t2\t3\n1-3\tA\tB\tC\n4-6\tB\tC\tC\n"))  # fmt: skip
    assert outcome("combat", "attack=3", "1") == "C"
    assert cli("resolve mine combat attack=3 --dice 1", "heads=Town / woods").out.startswith("B")


def test_marks_and_open_ends_on_the_rolls_are_read_and_listed(file):
    run = imported(file("Die 1 2-4 >5\n<0 - - 1\n1* - 1 1\n2-6 1 1 2\n>7 1 2 3\n"))
    assert "The head 1 is printed as 1*." in run.out
    assert "The head >7 is read as >=7" in run.out
    assert outcome("combat", "strength=5 other=1", "6") == "3"


def test_a_table_that_is_only_looked_up_in_is_kept_as_notes(home, file):
    costs = "\nUpkeep\nPoints  1-5  6-10  11-20\nCost    1    2     3\n\nTerrain  Cost  DRM\nClear    1     0\nWoods    2     1\n"  # fmt: skip
    run = imported(file(COMBAT + costs))
    (chart,) = saved(home)["charts"].values()
    assert "Nothing says that it is rolled on" in run.out
    assert "Woods 2 1" in notes_of(chart)


def test_a_game_is_never_overwritten(home, file):
    imported(file(COMBAT))
    before = saved(home)
    assert "already a game" in imported(AIDS / "whole-aid.md").err
    assert saved(home) == before


def test_the_name_may_follow_the_file(file):
    assert cli("new-game --from", file(COMBAT), "mine").status == 0


@given(
    cells=st.lists(st.sampled_from(["AE", "DR", "-", "1/2", "D1*", "2"]), min_size=18, max_size=18),
    between=st.sampled_from([" ", "   ", "\t", ",", ";", " | "]),
    is_across=st.booleans(),
    above=st.sampled_from(
        ["", "Combat\n", "Combat (1d6)\n\n", "Some words, and more, come first.\n"]
    ),
    below=st.sampled_from(
        ["", "\n+1 Leader\n", "AE = Attacker eliminated, at once\n", "\nSee rule 7.\n"]
    ),
)
def test_each_cell_is_read_where_it_was_written(cells, between, is_across, above, below):
    rows = [["Die", "1:2", "1:1", "2:1"]] + [
        [str(n + 1), *cells[3 * n : 3 * n + 3]] for n in range(6)
    ]
    written = list(zip(*rows, strict=True)) if is_across else rows
    aid = aid_in_text(above + "".join(between.join(row) + "\n" for row in written) + below, "aid")
    grid = Import(NewGame("mine"), aid).chart_of(aid.charts[0]).table.grid
    assert [cell for row in grid.cells for cell in row] == [
        cell.replace("-", "none") for cell in cells
    ]


PIECES = ["Die", "1", "2-5", "6", "1:1", "2:1", "+1", "AE", "-", "=", "|", ",", "\t", "\n", "\n", "\n\n", '"', "#", "x2", "Modifiers", "Sequence of play", "(2d6)", "<td>", "|--|--|", "- ", "1. ", "\x1b", "[b]", "7+"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join), st.booleans())
def test_any_text_gives_a_game_or_a_message(text, has_a_table):
    try:
        aid = aid_in_text(COMBAT * has_a_table + text, "aid")
        pending = Import(NewGame("mine"), aid)
    except umpire.GameFileError as error:
        problems = error.problems
        assert problems
    else:
        assert all(pending.chart_of(chart).table for chart in aid.charts)
