"""An overlay keeps its own names, whatever the built-in game has come to use since."""

import json
import shutil
from functools import cache

import pytest
from msgspec.structs import replace

import umpire
from scripts.names import names_now
from tests.game_files import problems
from tests.helpers import MECHANISMS, TESTS, asl
from umpire.gamefile import limits
from umpire.gamefile.building import build_built_in
from umpire.gamefile.checks import check_game
from umpire.gamefile.games import read_game
from umpire.gamefile.overlays import names
from umpire.gamefile.overlays.own_names import step_aside
from umpire.gamefile.overlays.raw_game import RawGame
from umpire.gamefile.reading.built_in import read_game_file
from umpire.gamefile.reading.documents import read_document
from umpire.games.asl import definition as asl_definition
from umpire.games.protocol import GameDefinition
from umpire.games.registry import BUILT_IN_GAMES
from umpire.library import built_in_game
from umpire.model.source import Mark, Source

FORMAT_1 = TESTS / "fixtures/release-5d89b3d"
FORMAT_2 = TESTS / "fixtures/release-f972b15"


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def overlay(home, text, file_format=2, name="mine"):
    path = home / f"games/{name}.toml"
    path.write_text(f'format = {file_format}\nextends = "asl"\n{text}')
    return path


def drm(chart, **inputs):
    return asl(chart, **inputs)["values"]["drm"]


# The lists of names


def listed(found, *sections):
    return {name for section, name in found if section in sections}


def test_the_lists_of_format_1_are_what_its_release_had():
    released = json_lines(FORMAT_1 / "charts.jsonl")
    for game, definition in BUILT_IN_GAMES.items():
        then = names.names_at_format(definition, 1)
        charts = [chart for chart in released if chart["game"] == game]
        assert set(then.by_chart) == {chart["chart"] for chart in charts}
        for chart in charts:
            inputs = {field["name"] for field in chart["inputs"]}
            assert listed(then.of_chart(chart["chart"]), "inputs") == inputs - {"other"}


def test_the_lists_of_format_2_are_what_its_release_had():
    """If this fails, restore names/format_2.toml. A new name belongs in a later format's list."""
    for released in json_lines(FORMAT_2 / "names.jsonl"):
        then = names.names_at_format(BUILT_IN_GAMES[released.pop("game")], 2)
        if "chart" not in released:
            for section, had in released.items():
                assert listed(then.of_game, section) == set(had)
            continue
        chart = then.of_chart(released["chart"])
        inputs = set(released["inputs"]) - {"other"}
        assert listed(chart, "inputs") == inputs
        assert listed(chart, "modifiers") - inputs == set(released["modifiers"]) - {
            "other",
            *inputs,
        }
        assert listed(chart, "rolls") - {"roll"} == set(released["rolls"]) - {"roll"}
        for section in ("values", "lookups", "notes"):
            assert listed(chart, section) == set(released[section])


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_an_overlay_of_the_newest_format_can_correct_every_part(game):
    advice = "The game has a new name. Run python -m scripts.names."
    now = names_now(BUILT_IN_GAMES[game])
    newest = names.names_at_format(BUILT_IN_GAMES[game], limits.FORMAT)
    assert now.of_game <= newest.of_game, advice
    for chart, of_chart in now.by_chart.items():
        assert of_chart <= newest.of_chart(chart), advice


# A later release takes a name that an overlay of format 2 has

LATER_PARTS = {
    "game.toml": """
[inputs.dust]
max = 3
add = 3

[inputs.mud]
kept = "match"
everywhere = true
hidden = true

[rulings.village]
choices = ["as-card", "errata"]

[events.panic]
text = "Our panic"

[charts.forage]
dice = "d6"
table.grid = "dr Result\\n1-3 -\\n4+ hay"
results.hay = "Hay"
""",
    "fire/ift.toml": """
[inputs.dust]

[modifiers.haze]
when = "dust > 2"
add = 1

[[follow_ups]]
after = "1KIA"
when = { dust = "1+" }
chart = "forage"
reason = "Our forage"
""",
}


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Gives a function that adds `LATER_PARTS` to the built-in ASL."""

    def add_the_parts():
        folder = tmp_path / "asl"
        shutil.copytree(asl_definition.DEFINITION.folder, folder)
        for file, parts in LATER_PARTS.items():
            with (folder / file).open("a", encoding="utf-8") as toml:
                toml.write(parts)
        later = replace(asl_definition.DEFINITION, folder=folder)
        monkeypatch.setattr(asl_definition, "DEFINITION", later)
        # With a cache of its own, it leaves the real ASL built for the tests that follow.
        monkeypatch.setattr("umpire.library.build_built_in", cache(build_built_in.__wrapped__))

    return add_the_parts


def test_the_released_overlay_gives_the_same_answers(home, upgrade):
    shutil.copy(FORMAT_2 / "house-rules.toml", home / "games")
    requests = [case["request"] for case in json_lines(FORMAT_2 / "answers-house-rules.jsonl")]

    def answers():
        library = umpire.Library()
        return [umpire.answer(request, library) for request in requests]

    before = answers()
    upgrade()
    assert "built_in_forage" in umpire.load_game("asl").chart_ids
    assert answers() == before


def test_its_modifier_and_ours_both_count(home, upgrade):
    overlay(home, "[charts.ift.modifiers.haze]\nwhen = { cx = true }\nadd = 2")
    assert drm("ift", cx=True) == 3
    upgrade()
    assert drm("ift", cx=True) == 3
    assert drm("ift", dust=3) == 9 + 1


def test_our_parts_still_work_under_their_aliases(home, upgrade):
    shutil.copy(FORMAT_2 / "house-rules.toml", home / "games")
    upgrade()
    assert drm("ift", dust="light", built_in_dust=3) == 1 + 9 + 1
    assert umpire.load_game("asl").chart("ift").inputs["built_in_dust"].hidden
    answer = asl("ift", "1 2", fp=36, built_in_dust=1)
    assert answer["outcome"] == "1KIA"
    assert [roll["chart"] for roll in answer["next"]] == ["built_in_forage"]


def test_its_shared_input_ruling_and_event_keep_their_meaning(home, upgrade):
    overlay(
        home,
        """
inputs.mud = { max = 2, add = 1, kept = "match" }
rulings.dust.choices = ["thin", "thick"]
events.panic = "My panic"
charts.wounds.inputs.mud = {}
charts.wounds.raises.panic = "roll.natural == 3"
""",
    )
    before = asl("wounds", "3", mud=2)
    assert before["events"] == ["panic"]
    upgrade()
    assert asl("wounds", "3", mud=2) == before
    assert drm("ift", built_in_dust=1) == 3


def test_an_overlay_can_use_a_later_part_that_it_does_not_declare(home, upgrade):
    upgrade()
    overlay(home, '[charts.ift.modifiers.grit]\nwhen = "dust == 1"\nadd = 2')
    assert drm("ift", dust=1) == 3 + 2


def test_an_overlay_can_correct_a_part_by_its_alias(home, upgrade):
    upgrade()
    overlay(home, "[charts.ift.inputs]\ndust.add = 5\nbuilt_in_dust.add = 2")
    assert drm("ift", dust=True, built_in_dust=1) == 5 + 2


def test_its_shared_input_keeps_its_letter(home):
    overlay(
        home, 'inputs.mud = { key = "F", group = "Attack", add = 1 }\ncharts.ift.inputs.mud = {}'
    )
    assert drm("ift", mud=True) == 1


# An overlay of format 1, beside what format 2 added


def test_raising_the_format_turns_an_own_name_into_a_correction(home):
    overlay(home, "charts.ift.inputs.hazardous.add = -3", file_format=1)
    assert "built_in_hazardous" in umpire.load_game("asl").chart("ift").inputs
    overlay(home, "charts.ift.inputs.hazardous.add = -3", file_format=2)
    assert drm("ift", hazardous=True, fire="first") == -3
    assert "built_in_hazardous" not in umpire.load_game("asl").chart("ift").inputs


def test_a_correction_stays_with_our_part_when_a_later_file_takes_its_name(home):
    overlay(home, "charts.ift.inputs.hazardous.add = -3", name="a")
    overlay(home, "charts.ift.inputs.hazardous.add = 1", file_format=1, name="b")
    assert drm("ift", hazardous=True, fire="first") == 1
    assert drm("ift", built_in_hazardous=True, fire="first") == -3


def test_a_name_that_one_file_has_taken_is_that_file_s_in_the_next(home):
    overlay(home, "charts.ift.inputs.terrain = { max = 3, add = 1 }", file_format=1, name="a")
    overlay(home, "charts.ift.inputs.terrain.add = 2", file_format=1, name="b")
    assert drm("ift", terrain=2) == 4
    assert drm("ift", built_in_terrain="woods") == 1


def test_a_file_of_format_1_still_corrects_records(home):
    overlay(home, "records.machine-guns.entries.german-hmg.fp = 9", file_format=1)
    assert asl("ift", firers="hmg", nationality="german")["values"]["fp"] == 9


def test_a_file_of_format_1_cannot_correct_a_later_chart(home):
    file = overlay(home, "charts.residual.inputs.fp.label = 'Left'", file_format=1)
    assert "There is no such chart to correct" in problems(file)


# Every name at once


def declaring(taken):
    """An overlay that declares every name in a list. Only its keys are ever looked at."""
    tables = {"format": 1, "charts": {}}
    for chart, of_chart in taken.by_chart.items():
        for section, name in of_chart:
            tables["charts"].setdefault(chart, {}).setdefault(section, {})[name] = {}
    for section, name in taken.of_game:
        tables.setdefault(section, {}).setdefault(name, {})
    return tables


def read_soundly(raw, game):
    found = []
    read = read_game(
        raw.tables, game, Source(Mark.CARD), found, definition=raw.definition, aliases=raw.aliases
    )
    check_game(read, found)
    assert found == []
    return read


class OneGame:
    """Stands in for a library."""

    def __init__(self, game):
        self._game = game

    def game(self, name):
        return self._game


def answer_by_aliases(game, request):
    """Asks a game that has aliases, and takes them out of its answer again."""
    name_for = game.aliases.name_for
    chart = name_for("charts", request["chart"])
    inputs = {name_for("inputs", name, chart): value for name, value in request["inputs"].items()}
    rulings = {name_for("rulings", name): how for name, how in request.get("rulings", {}).items()}
    request = {**request, "chart": chart, "inputs": inputs, "rulings": rulings}
    answer = umpire.answer(request, OneGame(game))
    return json.loads(json.dumps(answer).replace("built_in_", ""))


def test_asl_answers_alike_with_an_alias_for_all_that_came_after_format_1():
    """This fails if ASL's Python reads a later part by its plain name."""
    definition = BUILT_IN_GAMES["asl"]
    raw = RawGame(read_game_file(definition), definition)
    every_name = names_now(definition)
    only_inputs = names.NameList({name for name in every_name.of_game if name[0] == "inputs"}, {})
    on_old_charts = {
        chart: every_name.of_chart(chart) for chart in names.names_at_format(definition, 1).by_chart
    }
    games = [
        read_soundly(step_aside(raw, declaring(taken)), "asl")
        for taken in (every_name, only_inputs, names.NameList(set(), on_old_charts))
    ]
    requests = list(json_lines(TESTS / "game_files/requests_with_counters.jsonl"))
    requests += [case["request"] for case in json_lines(TESTS / "cases/asl-counters.jsonl")]
    for request in requests:
        expected = answer_by_aliases(built_in_game("asl"), request)
        for game in games:
            assert answer_by_aliases(game, request) == expected, request


@pytest.mark.parametrize("game", [*BUILT_IN_GAMES, "mechanisms"])
def test_every_name_in_a_game_s_data_can_step_aside(monkeypatch, game):
    if game in BUILT_IN_GAMES:
        definition = BUILT_IN_GAMES[game]
        raw = RawGame(read_game_file(definition), definition)
    else:
        definition = GameDefinition(folder=MECHANISMS.parent)
        raw = RawGame(read_document(str(MECHANISMS), set()).raw, definition)
    plain = read_soundly(raw, game)
    every_name = names_now(definition)
    chart_ids = {name for name in every_name.of_game if name[0] == "charts"}
    # An overlay that takes a chart's id has no say inside that chart, so the ids go second.
    for old_names in (chart_ids, set()):
        old_list = names.NameList(old_names, {})
        monkeypatch.setattr(names, "names_at_format", lambda *_, old_list=old_list: old_list)
        raw = step_aside(raw, declaring(every_name))
    aliased = read_soundly(raw, game)
    for chart, its_alias in zip(plain.charts(), aliased.charts(), strict=True):
        assert its_alias.id == f"built_in_{chart.id}"
        assert all(name.startswith("built_in_") for name in its_alias.inputs.keys() - {"other"})
        if not chart.logic and not chart.extensions:
            odds = umpire.odds(umpire.assess(aliased, its_alias.id))
            assert odds == umpire.odds(umpire.assess(plain, chart.id))
