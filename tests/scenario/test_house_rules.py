"""Overlays that belong to one match, and one that replaces the whole IFT."""

from pathlib import Path

import pytest

from tests.helpers import asl, cli
from umpire.locations import make_games_folder
from umpire_tui.scenario.page import CardPage

HOUSE = """format = 3
extends = "asl"
optional = true
[[charts.ift.table.cells]]
row = 7
column = 8
value = "4MC"
"""
# Every figure is invented: a standard column gives a PTC, and any other a 1MC.
HEADS = [
    "1",
    "1.5",
    "2",
    "2.5",
    "4",
    "5",
    "6",
    "8",
    "10",
    "12",
    "14",
    "16",
    "20",
    "21",
    "24",
    "30",
    "36",
]
STANDARD = ["1", "2", "4", "6", "8", "12", "16", "20", "24", "30", "36"]


def save(name, text):
    file = Path(make_games_folder()) / f"{name}.toml"
    file.write_text(text)
    return file


def incremental(heads=HEADS):
    cells = " ".join("PTC" if head in STANDARD else "1MC" for head in heads)
    grid = f"DR {' '.join(heads)}\n≤2 {cells.replace('1MC', '1KIA')}\n3+ {cells}"
    return f'format = 3\nextends = "asl"\n[charts.ift.table]\ngrid = """\n{grid}\n"""\n'


def seven_on_eight(match):
    run = cli(f"resolve asl ift fp=8 enemy_san=0 --dice 34 --json --match {match}")
    return run.json["outcome"] if run.status == 0 else run.err


def test_an_optional_overlay_changes_only_the_match_that_chooses_it():
    save("house", HOUSE)
    assert [seven_on_eight("a"), seven_on_eight("b")] == ["1MC", "1MC"]
    cli("scenario --match a --with house")
    assert [seven_on_eight("a"), seven_on_eight("b")] == ["4MC", "1MC"]
    assert asl("ift", [3, 4], fp=8)["outcome"] == "1MC"


def test_a_match_turns_off_an_overlay_that_the_others_have():
    save("house", HOUSE.replace("optional = true\n", ""))
    assert seven_on_eight("a") == "4MC"
    cli("scenario --match a --without house")
    assert [seven_on_eight("a"), seven_on_eight("b")] == ["1MC", "4MC"]


def test_a_match_gives_no_answer_while_its_overlay_is_missing(play):
    file = save("house", HOUSE)
    seven_on_eight("a")
    cli("scenario --match a --with house")
    file.unlink()
    assert "played with house, whose file is missing" in seven_on_eight("a")
    assert "umpire scenario --match a --without house" in seven_on_eight("a")
    assert "file is missing" in play("asl", match="a", greeted=True, set_up=False).text
    assert cli("scenario --match a --without house").status == 0
    assert seven_on_eight("a") == "1MC"


def test_a_broken_optional_overlay_stops_no_other_match_and_cannot_be_chosen():
    save("house", HOUSE.replace("4MC", "9MC"))
    assert seven_on_eight("a") == "1MC"
    assert "9MC" in cli("scenario --match a --with house").err
    assert seven_on_eight("a") == "1MC"


def test_other_seats_follow_a_choice(table, play):
    save("house", HOUSE)
    table.play("phase pfph")
    player = play("asl", match="m")
    other = play("asl", match="m", seat="other")
    place = [item.label for item in CardPage(player.session).items()].index("Overlay: house")
    player.press("C " + "down " * place + "enter")
    other.poll()
    other.enter(":ift 8 34")
    assert "4MC" in other.text


def test_a_scenario_file_names_its_overlays(tmp_path):
    file = tmp_path / "card.toml"
    file.write_text('game = "asl"\noverlays = ["house"]\n')
    assert (
        "card.toml:2: overlays: There is no overlay 'house'" in cli("scenario --match a", file).err
    )
    save("house", HOUSE)
    cli("scenario --match a", file)
    assert seven_on_eight("a") == "4MC"


@pytest.mark.parametrize(
    ("inputs", "dice", "column"),
    [
        ({"fp": 5}, [3, 4], 5),
        ({"fp": 4}, [3, 3], 2),  # These three are the example under A7.371.
        ({"fp": 5}, [3, 3], 2),
        ({"fp": 5, "inexperienced": True}, [3, 3], 1),
        ({"fp": 5, "range": "point-blank"}, [3, 4], 10),  # These two are under A7.372.
        ({"fp": 5, "range": "long"}, [3, 4], 2.5),
    ],
)
def test_the_incremental_ift_shifts_by_standard_columns(inputs, dice, column):
    save("iift", incremental())
    assert asl("ift", dice, **inputs)["values"]["column"] == column


@pytest.mark.parametrize(("at", "residual"), [("point-blank", 4), ("long", 1)])
def test_the_incremental_ift_leaves_standard_residual_fp(at, residual):
    save("iift", incremental())
    assert asl("ift", [3, 4], fp=5, range=at, fire="first")["values"]["residual"] == residual


def test_every_chart_that_reads_the_ift_can_read_the_incremental_one(table):
    save("iift", incremental())
    assert asl("flamethrower", [3, 3])["values"]["column"] == 20
    assert asl("oba", [3, 4], caliber=70, harassing=True)["values"]["column"] == 4
    played = type(table)(match="other")
    played.play("sides german russian; elr 4 3; san 0 0; phase pfph")
    answer = played.play("ift 548 8-0 > 447 lmg open @5 11")
    assert (answer["values"]["column"], answer["outcome"]) == (2.5, "1KIA")
    assert played.play("roll 6")["outcome"] == "none"
    played.seat.close()


def test_a_grid_that_lacks_a_standard_column_is_refused():
    file = save("iift", incremental([head for head in HEADS if head != "12"]))
    assert "Shifts count on the columns 12" in cli("check", file).err


def test_an_overlay_gives_artillery_its_incremental_firepower():
    figures = '[charts.oba.values]\nfp = { of = "caliber", is = { "105" = 21 }, otherwise = 8 }\n'
    save("iift", incremental() + figures)
    assert asl("oba", [3, 4], caliber=105)["values"]["column"] == 21  # A7.372
