import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire
from tests.game_files import RATIO_GRID, problems, write_game
from tests.helpers import TESTS, cli
from tests.sampling import sample_size
from umpire.gamefile import limits
from umpire.gamefile.checks import check_game
from umpire.gamefile.games import read_game
from umpire.gamefile.reading.documents import read_document
from umpire.gamefile.reading.line_numbers import line_of
from umpire.model.source import Mark, Source


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"grid": RATIO_GRID.replace("4-6", "5-6")}, "line 3: Rows 1-3 and 5-6 leave a gap: no row holds 4"),
        ({"grid": RATIO_GRID.replace("4-6", "3-6")}, "Rows 1-3 and 3-6 overlap"),
        ({"grid": RATIO_GRID.replace("    C", "")}, "Row '4-6' has 3 cells for 4 columns"),
        ({"grid": "D,1:1,2:1\n1-6,,A"}, "Row '1-6' is empty in column 1:1"),
        ({"grid": RATIO_GRID.replace("C", "DE")}, "The result 'DE' is not in the legend"),
        ({"grid": RATIO_GRID.replace("2:1", "4:1")}, "Columns 4:1 and 3:1 overlap or are out of order"),
        ({"grid": "D 1-2 4-5\n1-6 A B", "by": "strength"}, "leave a gap at 3"),
        ({"dice": "2d6"}, "No row holds a roll of 12 on 2d6"),
        ({"dice": "two"}, "mine.toml:4: charts.combat.dice: Cannot read the dice"),
        ({"chart": "titel = 'x'"}, "mine.toml:8: charts.combat.titel: Unknown key 'titel'. Did you mean 'title'?"),
        ({"chart": "inputs.x = { add = 1.5 }"}, "Give a whole number"),
        ({"chart": "inputs.x = { min = 5, max = 1 }"}, "min (5) is above max (1)"),
        ({"chart": "inputs.x = { choices = ['a'], add = { b = 1 } }"}, "'b' is not known here"),
        ({"chart": "inputs.x = { add = 1, drops = 'y' }\ninputs.y = { add = 1, drops = 'x' }"}, "drop each other"),
        ({"chart": "refusals = [{ when = { atack = 1 }, reason = 'x' }]"}, "Did you mean 'attack'?"),
        ({"chart": "title = “x”"}, "curly quotes"),
        ({"top": "game = 'asl'"}, 'write extends = "asl"'),
        ({"top": "sequence.phases = [{ title = 'x', opens = 'y' }]"}, "'y' is not known here"),
        ({"chart": "follow_ups = [{ after = 'A', chart = 'combat' }]"}, "form a loop (combat -> combat)"),
        ({"dice": "7d6"}, "over 100,000 combinations"),
        ({"chart": "#" * 1_048_576}, "over 1 MB"),
        ({"top": "".join(f"charts.c{n} = {{}}\n" for n in range(200))}, "201 charts are too many"),
        ({"grid": "D 1:1\n" + "".join(f"{n} A\n" for n in range(201))}, "Keep it to 100 by 200"),
        ({"grid": "D 1:1\n" + "1 A\n" * 9000}, "9,001 lines are too many"),
        ({"chart": f"modifiers.x = {{ add = 1, when.attack = '{'.' * 200_000}x' }}"}, "Give a number"),
        ({"grid": "", "table": "file = 'lost.csv'"}, "There is no such file"),
        ({"grid": "", "table": "file = '../outside.csv'"}, "outside the game's folder"),
        ({"grid": "", "table": "file = 'link.csv'"}, "outside the game's folder"),
    ],
)  # fmt: skip
def test_each_problem_has_its_file_place_and_fix(home, parts, message):
    (home / "outside.csv").write_text(RATIO_GRID)
    (home / "games/link.csv").symlink_to(home / "outside.csv")
    found = problems(write_game(home, **parts))
    assert message in found
    assert all(line.startswith(str(home / "games/mine.toml")) for line in found.splitlines())


def test_every_problem_is_reported_at_once(home):
    path = write_game(home, "colour = 1", grid="D 1:1\n1-2 A\n4-6 Z", top="sides = ['x']")
    assert len(problems(path).splitlines()) == 4


def test_a_newer_format_is_refused(home):
    path = write_game(home)
    path.write_text(path.read_text().replace("format = 1", f"format = {limits.FORMAT + 1}"))
    assert "Upgrade Umpire" in problems(path)


def test_a_broken_file_stops_nothing_else(home, play):
    write_game(home, dice="x", name="broken")
    (home / "games/junk.toml").write_bytes(b"\x00\xff[[")
    write_game(home)
    for game, chart in (("somme", "status"), ("mine", "combat")):
        run = cli(f"odds {game} {chart}")
        assert (run.status, "junk.toml" in run.err) == (0, True)
    assert cli("odds broken combat").status == 2
    assert "A game file has problems" in play().text


JUNK = st.sampled_from(
    [True, -1, 0, 1.5, float("inf"), "", "x", "1+", [], [1], ["x"], [[]], [{}], {}, {"x": 1}]
)


def slots(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if isinstance(value, dict | list):
            yield from slots(value)


@pytest.mark.parametrize("version", ["v1", "v2"])
@settings(max_examples=sample_size(thorough=250))
@given(data=st.data())
def test_a_file_with_any_value_spoiled_is_refused_or_works(version, data):
    raw = read_document(str(TESTS / f"fixtures/game-{version}/game.toml"), set()).raw
    table, key = data.draw(st.sampled_from(list(slots(raw))))
    table[key] = data.draw(JUNK)
    found = []
    game = read_game(raw, "old", Source(Mark.USER), found)
    check_game(game, found)
    for chart in () if found else game.chart_ids:
        assert sum(umpire.odds(umpire.assess(game, chart)).values()) == 1


def test_a_line_is_found_past_a_list_of_rows_and_under_a_quoted_key():
    text = '[charts.fire]\nrows = [\n  [1],\n]\n"heavy. guns" = 2\ndice = 3\n'
    assert line_of(text, ("charts", "fire", "heavy. guns")) == 5
    assert line_of(text, ("charts", "fire", "dice")) == 6
