import re

import pytest

import umpire
from tests.game_files import problems
from tests.helpers import MECHANISMS, ROOT, asl, cli, somme


def overlay(home, text, game="somme"):
    path = home / "games/errata.toml"
    path.write_text(f'format = 1\nextends = "{game}"\n{text}')
    return path


def from_the_file(answer):
    return [step["label"] for step in answer["trace"] if step.get("reference") == "errata.toml"]


def test_the_overlays_in_the_docs(home, play):
    blocks = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/corrections.md").read_text(), re.DOTALL)
    for_somme = [block for block in blocks if 'extends = "asl"' not in block]
    (home / "games/errata.toml").write_text("\n".join(for_somme))
    assert cli("check", home / "games/errata.toml").status == 0

    corrected = somme("bombardment", [1], factors=2)
    assert (corrected["outcome"], from_the_file(corrected)) == (
        "D",
        ["Corrected cell, row 1, column 1: D"],
    )
    assert from_the_file(somme("bombardment", [2], factors=2)) == []
    assert somme("air-bombardment", [1, 1, 1])["outcome"] == "D"

    tank = somme("defensive-fire", tank=True)
    assert (tank["values"]["drm"], from_the_file(tank)) == (2, ["Tank"])

    assault = somme("assault", [4], attack=9, defense=3, terrain=["woods"], river="minor")
    assert assault["values"].items() >= {"shift": -2, "column": "1:1", "final": 4}.items()
    assert assault["outcome"] == "none"
    assert from_the_file(assault)
    assert somme("assault", [4], status="disrupted")["outcome"] == "not-allowed"

    player = play("somme").press(". 9 d3 w enter 4")
    for words in ("Sequence", "Assaults", "Defender retreats 4 on column 2:1", "your file"):
        assert words in player.text


def test_correcting_a_lookup_and_adding_a_chart(home):
    overlay(
        home,
        """
charts.to-hit.lookups.numbers.cells = [{ row = "vehicle", column = "7-12", value = 8 }]
[charts.weather]
dice = "d6"
results.rain = "Rain"
table.grid = "dr Result\\n1-5 -\\n6 rain"
""",
        "asl",
    )
    assert (asl("to-hit", range=7)["values"]["th"], len(from_the_file(asl("to-hit", range=7)))) == (
        8,
        1,
    )
    assert from_the_file(asl("to-hit", range=6)) == []
    assert asl("weather", enemy_san=3)["odds"] == {"rain": "1/6", "none": "5/6"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("charts.bombardment.table.cells = [{ row = 7, column = 1, value = 'D' }]", "has no row '7'"),
        ("charts.bombardment.table.cells = [{ row = 1, column = 1, value = 'X' }]", "'X' is not known"),
        ("charts.bombardment.table.grid = 'x'", "cell by cell"),
        ("charts.bombardment.dice = '2d6'", "rules of its own"),
        ("charts.bombardment.inputs.terrain.choices = ['x']", "count on the choices of terrain"),
        ("charts.bombardment.lookups.thresholds.cells = [{ row = 'town', column = 1, value = 'x' }]", "not known"),
        ("charts.air-bombardment.table.cells = []", "belongs to bombardment"),
        ("charts.assault.dice = 'd6'", "Add the results table"),
        ("charts.bombardmnt.inputs.heavy.add = -2", "Did you mean 'bombardment'?"),
        ("inputs.weather.choices = ['fog']", "count on the choices of weather"),
    ],
)  # fmt: skip
def test_a_broken_overlay_is_reported_and_its_game_gives_no_answer(home, text, message):
    assert message in problems(overlay(home, text))
    run = cli("odds somme bombardment")
    assert (run.status, run.out, message in run.err) == (2, "", True)


def test_an_overlay_adds_a_record_and_corrects_one(home):
    (home / "games/mine.toml").write_text(
        'format = 2\nextends = "mechanisms"\n[records.units.entries]\n'
        "infantry.attack = 6\nlancers = { attack = 5, defense = 2, mounted = true }"
    )
    line = f"odds mechanisms battle attackers=infantry,lancers --json --game-file {MECHANISMS}"
    answer = cli(line).json
    assert (answer["values"]["column"], answer["values"]["drm"]) == ("3:1", 1)
    assert "mine.toml" in [step.get("reference") for step in answer["trace"]]


def test_an_overlay_s_ambush_modifier_goes_to_the_side_that_it_is_named_for(home):
    (home / "games/mine.toml").write_text(
        'format = 1\nextends = "asl"\ncharts.ambush.inputs.defender_jungle = { add = 1 }'
    )
    values = cli("odds asl ambush defender_jungle --json").json["values"]
    assert (values["attacker_drm"], values["defender_drm"]) == (0, 1)


def test_the_counters_in_the_docs(home):
    blocks = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/corrections.md").read_text(), re.DOTALL)
    (home / "games/counters.toml").write_text(blocks[-2])
    squad = asl("ift", firers="777", fire="advancing", nationality="german")
    assert squad["values"]["fp"] == 5  # half of 7, and 1 for Assault Fire, rounded up
    assert asl("ift", firers="hmg", hexes=11, nationality="partisan")["values"]["fp"] == 2.5


def test_an_added_machine_gun_with_no_maker_is_asked_about_and_not_dropped(home):
    figures = "{ fp = 7, range = 10, rof = 2, breakdown = 11, portage = 5 }"
    (home / "games/mine.toml").write_text(
        f'format = 2\nextends = "asl"\nrecords.machine-guns.entries.gatling = {figures}'
    )
    answer = asl("ift", firers="467 gatling", nationality="german")
    assert answer["outcome"] == "not-allowed"
    assert "Which GATLING?" in answer["reason"]


def test_a_new_figure_that_the_next_roll_cannot_hold_is_reported(home):
    file = overlay(home, "charts.sniper.inputs.wounded.add = -5", "asl")
    assert "die of sniper-location cannot hold every value" in problems(file)
    assert "cannot hold" in cli("odds asl sniper").err


def test_an_overlay_that_is_not_text_still_stops_its_game(home):
    path = overlay(home, "")
    path.write_bytes(path.read_bytes() + b"\n# \x81\x8d\x00\x90\n")
    run = cli("odds somme bombardment")
    assert (run.status, run.out) == (2, "")
    assert path.name in run.err


def test_a_script_s_answers_share_one_build_until_the_overlay_is_edited(home):
    overlay(home, "charts.defensive-fire.inputs.tank.add = 2")
    assert umpire.load_game("somme") is umpire.load_game("somme")
    for add in (3, 2, 1):
        overlay(home, f"charts.defensive-fire.inputs.tank.add = {add}")
        assert somme("defensive-fire", tank=True)["values"]["drm"] == add


def test_an_edit_that_python_counts_as_equal_is_checked_every_time(home):
    overlay(home, "charts.defensive-fire.inputs.factors.min = 1")
    umpire.load_game("somme")
    overlay(home, "charts.defensive-fire.inputs.factors.min = true")
    for _ in range(2):
        with pytest.raises(umpire.GameFileError, match=r"factors\.min"):
            umpire.load_game("somme")


def test_a_renamed_overlay_is_cited_by_its_new_name(home):
    path = overlay(home, "charts.defensive-fire.inputs.tank.add = 2")
    assert from_the_file(somme("defensive-fire", tank=True)) == ["Tank"]
    path.rename(path.with_name("house.toml"))
    references = [step.get("reference") for step in somme("defensive-fire", tank=True)["trace"]]
    assert "house.toml" in references
    assert "errata.toml" not in references
