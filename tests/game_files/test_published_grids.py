"""Grids as people find them, in a game file and through `new-game --from`."""

import json

import pytest

import umpire
from tests.game_files import chart_of, problems, read_chart, write_game
from tests.helpers import cli

LEGEND = "results = { A = 'a', B = 'b', C = 'c' }\ninputs = { x.max = 99, y.max = 99 }\n"
MARKDOWN = """
| **Die** | **1 to 1.5** | **1 to 1** | **3+ to 1** | **Die** |
|:-:|---|---|---|---|
| 1-3 | A | A | **B** | 1-3 |
| 4-6 | A | B | C | 4-6 |
"""


def chart(grid, dice="d6", by="", legend=LEGEND):
    column = f"table.by = '{by}'\ntable.of = ['x', 'y']\n" if by else ""
    return f"dice = '{dice}'\n{legend}{column}table.grid = {json.dumps(grid)}"


def read(game, dice, **inputs):
    return umpire.resolve(umpire.assess(game, "c", inputs), dice).outcome


@pytest.mark.parametrize(
    "grid",
    [
        MARKDOWN,
        MARKDOWN.replace("|:-:|---|---|---|---|", "+=====+-----+").replace("| **Die** |\n", "|\n"),
        MARKDOWN.replace("|", "│").replace("-:", "──"),
        "Die 1 to 1.5 1 to 1 3+ to 1\n3 or less A A B\n4 or more A B C",
        "Die roll  1-1.5  1-1  3-1+\n1,2,3     A      A    B\n4-6       A      B    C",
        "D,66%,100-299%,300%+\n1-3,A,A,B\n4-6,A,B,C\nD,66%,100-299%,300%+",
    ],
)
def test_a_table_of_odds(grid):
    game = chart_of(chart(grid, by="ratio"))
    assert [read(game, 4, x=x, y=3) for x in (1, 2, 8, 9, 50)] == ["not-allowed", *"ABCC"]


@pytest.mark.parametrize(
    ("heads", "columns"),
    [("+1 +2,3 +4,5", "ABBC"), ("1 2&3 4+", "ABBC"), ("0,5 2,3 4", "AABC"), ("1 2 2,3", "ABCC")],
)
def test_a_comma_in_a_head_is_a_list_unless_the_others_show_a_decimal(heads, columns):
    game = chart_of(chart(f"Die {heads}\n1-5 A B C\n6 A B C", by="difference"))
    assert "".join(read(game, 1, x=x) for x in (1, 2, 3, 4)) == columns


def test_a_last_column_that_happens_to_match_the_rolls_is_kept():
    legend = "results = { 1 = 'one', 2 = 'two' }\ninputs = { x.max = 9, y.max = 9 }\n"
    game = chart_of(chart("Die 1:1 2:1\n1 - 1\n2 1 2", "d2", "ratio", legend))
    assert read(game, 2, x=2, y=1) == "2"


def test_codes_that_differ_only_in_letter_case():
    grid = "Die Result\n1-3 Dr\n4-6 DR"
    game = chart_of(chart(grid, legend="results = { Dr = 'one hex', DR = 'routs' }\n"))
    assert [read(game, 1), read(game, 6)] == ["Dr", "DR"]
    (problem,) = read_chart(chart(grid, legend="results.DR = 'routs'\n"))[1]
    assert "'Dr' is not in the legend" in problem


@pytest.mark.parametrize("title", ["", "Morale\n"])
def test_one_column_needs_no_heads(title):
    game = chart_of(chart(f"{title}2,12 C\n3-8 A\n9-11 B", "2d6"))
    assert [read(game, f"={total}") for total in (2, 3, 9, 12)] == [*"CABC"]


@pytest.mark.parametrize("rows", ["6-9 B\n0 C", "6-8 B\n9-0 C"])
def test_a_last_row_of_0_is_the_face_10(rows):
    assert read(chart_of(chart(f"Die Result\n1-5 A\n{rows}", "d10")), "0") == "C"


@pytest.mark.parametrize(
    ("dice", "total"),
    [("90 7", 97), ("00 2", 2), ("9 7", 97), ("00 0", 100), ([90, 7], 97), ("7", 7)],
)
def test_a_d100_as_two_dice(dice, total):
    game = chart_of(chart("Roll Weather\n01-95 A\n96-00 B", "d100"))
    assert umpire.resolve(umpire.assess(game, "c"), dice).values["final"] == total


@pytest.mark.parametrize(
    ("grid", "dice", "advice"),
    [("D R\n0-4 A\n5-9 B", "d10", 'dice = "d0-9"'), ("D R\n3-8 A\n9+ B", "2d6", "widen")],
)
def test_a_missing_row_is_never_to_be_mended_with_an_edge(grid, dice, advice):
    (problem,) = read_chart(chart(grid, dice))[1]
    assert (advice in problem, "edges" in problem) == (True, False)


def test_a_missing_legend_is_one_block_that_mends_the_file(home):
    path = home / "games/mine.toml"
    path.write_text("format = 1\n[charts.c]\n" + chart('D R\n1-2 1/2r\n3-4 a"b\n5-6 DE', legend=""))
    first, *block = problems(path).splitlines()
    assert (first.endswith("put each in words:"), len(block)) == (True, 4)
    path.write_text("\n".join([path.read_text(), *block]))
    assert cli("resolve mine c --dice 1").out.startswith("1/2r\n")


def test_an_unclosed_quote_is_an_error_at_the_file_key(home):
    (home / "games/grid.csv").write_text('Die,1:1\n1-3,A\n4-6,"B\n')
    found = problems(write_game(home, grid="", table='file = "grid.csv"'))
    assert "table.file: grid.csv: Line 3 opens a quote" in found


def test_a_key_that_looks_like_a_place_crashes_no_game(home):
    (home / "games/odd.toml").write_text('x = { "line 12" = 1, "line 12" = 2 }\n')
    run = cli("odds somme status")
    assert (run.status, "odd.toml:1: Not valid TOML" in run.err) == (0, True)


def test_resolve_prints_the_code_even_where_the_words_begin_with_it(home):
    write_game(home)
    assert cli("resolve mine combat --dice 1").out.startswith("A: Ay\n")


@pytest.mark.parametrize(
    ("grid", "said", "inputs", "dice", "outcome"),
    [
        (MARKDOWN, "odds of attack", "attack=9 defense=3", "4", "C"),
        ("Combat\nDie;3-1;2-1;1-1\n0;A;-;B\n1-7;A;B;C", "reverse", "attack=2", "1", "B"),
        ("Roll,-1,0,+1,+2\n2-6,A,A,B,B\n7-12,A,B,B,C", "Dice: 2d6", "attack=3", "34", "C"),
        ("2d6 1 2 4\n<=0 C C C\n1-14 A B Dr\n15 - - DR", "one strength", "strength=5", "34", "Dr"),
        ("1-5 A\n6-9 B\n0 C", "Dice: d10", "", "0", "C"),
        ("Roll\tClear\tWoods\n11-36\tA\tB\n41-66\tB\tC", "Dice: d66", "column=woods", "41", "C"),
        ("Odds 1 2 3 4 5 6\n1:1 A A A B B B\n2:1 A B B B C C", "a column for each", "attack=2", "5", "C"),
        ("Season,Fair,Mud\nJune,01-90,91-00\nMay,01-50,51-00", "in the cells", "column=may", "60", "Mud"),
    ],
)  # fmt: skip
def test_new_game_from_a_grid(tmp_path, grid, said, inputs, dice, outcome):
    (tmp_path / "grid.txt").write_text(grid)
    assert said in cli("new-game fresh --from", tmp_path / "grid.txt").out
    (listed,) = cli("charts fresh --json").json
    assert cli(f"odds fresh {listed['chart']} --json").json["odds"]
    answer = cli(f"resolve fresh {listed['chart']} {inputs} --dice {dice} --json").json
    assert answer["outcome"] == outcome


def test_new_game_takes_the_legend_from_beside_the_grid(tmp_path):
    (tmp_path / "grid.md").write_text(
        MARKDOWN + '\n- **A** = Attacker "routs" at once\nB: Both hold\n'
    )
    assert "Put 1 of them in words" in cli("new-game fresh --from", tmp_path / "grid.md").out
    assert cli("charts fresh combat --json").json["outcomes"]["B"] == "Both hold"


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("Die,1:1,03-Jan\n1-6,A,B", "looks like a date"),
        ("Die,1:1,2:1\n1-2,A,B\n4-6,A,B", "no row holds 3"),
        ("clear 1:1 2:1\nrough 3:1 2:1\n1-3 A B\n4-6 A B", "line 2: The columns fall"),
        ("just words", "needs a row of column heads"),
    ],
)
def test_a_grid_that_cannot_be_read_leaves_no_file(home, tmp_path, grid, message):
    (tmp_path / "grid.csv").write_text(grid)
    run = cli("new-game fresh --from", tmp_path / "grid.csv")
    assert (run.status, message in run.err, list((home / "games").iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    ("grid", "by", "legend"),
    [
        ("Die Roll 1-1 2-1\n1 or 2 A B\n3-6 A A\nA = Attacker loses\nB: Both do", "ratio", LEGEND),
        ("1 or 2 | B\n3-6 | A", "", LEGEND),
        ("Roll Result\n1-2 B\n3-6 All hold", "", LEGEND.replace("C =", "'All hold' =")),
    ],
)
def test_heads_of_several_words_and_a_legend_below(grid, by, legend):
    assert read(chart_of(chart(grid, by=by, legend=legend)), 2, x=2, y=1) == "B"


def test_new_game_reads_a_legend_that_is_run_together(tmp_path):
    legend = "Results: A = 1 unit is lost. B (or B2) = Both hold; C: Caught\n"
    (tmp_path / "grid.txt").write_text(MARKDOWN + legend)
    cli("new-game fresh --from", tmp_path / "grid.txt")
    outcomes = cli("charts fresh combat --json").json["outcomes"]
    assert outcomes == {"A": "1 unit is lost", "B": "Both hold", "C": "Caught"}
