import csv
import io
import re
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from itertools import islice, repeat

import pytest

from scripts.terminal import UMPIRE
from tests.helpers import TESTS, cli, logged
from umpire.journal import migrations
from umpire.journal.export import export
from umpire.journal.luck import Luck
from umpire.locations import data_folder
from umpire.play import FullEntry, Origin
from umpire.play.log import add_note

FIRE = "resolve somme defensive-fire factors=6 tank --dice 34 --match july"
FAIR_D6 = dict.fromkeys(range(1, 7), 1 / 6)


def test_a_roll_is_stored_with_its_request_and_its_answer():
    answer = cli(f"{FIRE} --json").json
    cli("resolve somme hq-replacement --match JULY --side germ")
    typed, rolled = logged()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", typed.pop("time"))
    assert typed == {
        "turn": 1, "phase": "HQ replacement", "side": "German", "origin": "typed",
        "withdrawn": False, "notes": [], "game": "somme", "chart": "defensive-fire",
        "inputs": {"factors": 6, "tank": True}, **answer,
    }  # fmt: skip
    assert (rolled["origin"], rolled["side"]) == ("rolled", "German")


def test_resolve_uses_what_the_match_keeps(play):
    play("somme", match="july").press("e G b")
    answer = cli("resolve somme bombardment factors=16 --dice 5 --match july --json").json
    assert (answer["values"]["final"], answer["outcome"]) == (7, "none")
    assert cli(f"{FIRE} Weather=clear --json").json["values"]["drm"] == 1


def test_bad_input_starts_no_match_and_a_match_keeps_its_game():
    assert cli("resolve somme defensive-fire --dice 9 --match typo").status == 2
    cli(FIRE)
    assert "There is no match 'typo'" in cli("log --match typo").err
    assert "is a game of somme, not asl" in cli("resolve asl ift --match july").err


@pytest.mark.parametrize(
    "text",
    [
        "=cmd|' /C calc'!A0",
        "@SUM(1)",
        "../../x",
        "[bold]a[/] <b>|*c*",
        "\x1b[2J\x9b",
        "'; DROP TABLE entries;--",
    ],
)
def test_names_and_notes_stay_text(play, home, text):
    player = play("somme", match=text).press("G 1").enter(text).press("q enter 3 enter")
    add_note(player.session.match, text)
    shown = text.replace("\x1b", "?").replace("\x9b", "?")
    assert shown in player.press("L").text
    assert logged(text)[0]["notes"] == [shown]
    assert shown in cli("log").out
    cells = [cell for row in csv.reader(io.StringIO(cli("log --format csv").out)) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    assert shown in [cell.removeprefix("'") for cell in cells] or shown in cells
    markdown = re.sub(r"\\.", "", cli("log --format md").out)
    assert not set("<>*[]\x1b") & set(markdown)
    assert {line.count("|") for line in markdown.splitlines()[2:]} == {12}
    assert {path.name.split(".")[0] for path in home.parent.rglob("*")} == {
        "home",
        "games",
        "journal",
    }


@pytest.mark.parametrize("text", ["👩\u200d💻 \U0001fae9", "Flak\u00adpanzer", "می\u200cخواهم"])
def test_joiners_new_emoji_and_soft_hyphens_are_kept(play, text):
    play("somme", match=text).enter(f":note {text}")
    assert logged(text)[0]["notes"] == [text]


def test_a_name_is_one_match_however_its_accent_was_typed():
    for name in ("Caf\u00e9", "cafe\u0301"):
        cli("resolve somme hq-replacement --match", name)
    assert len(logged("CAFÉ")) == 2


def test_a_long_note_is_kept_whole_or_refused(play):
    player = play("somme").press("L n")
    player.paste("x" * 4001)
    assert "A note holds 4,000 characters" in player.press("enter").text
    player.press("backspace enter")
    (alone,) = logged()
    assert (alone["origin"], alone["outcome"], alone["notes"]) == ("note", None, ["x" * 4000])


def test_a_due_reminder_shows_behind_any_number_of_later_ones(play):
    player = play("somme").press("enter 1 enter" + " enter 6 enter" * 110)
    assert "Due, " in player.enter(":turn 2").text


def test_every_waiting_roll_is_counted(play):
    player = play("asl").press(".")
    for _ in range(10):
        player.enter(":ift 8 units=20 23")
    assert "(+199 more)" in player.text


def test_the_log_is_printed_as_it_is_read():
    def endless():
        entry = FullEntry(id=1, time="", turn=1, phase="", side=0, origin=Origin.TYPED, text="x")
        yield from repeat(entry, 5)
        raise AssertionError("it read ahead")

    for form in ("text", "json", "csv", "md"):
        assert len(list(islice(export("m", ["A", "B"], endless(), form), 4))) == 4


def test_a_relative_xdg_folder_is_ignored(monkeypatch, tmp_path):
    monkeypatch.delenv("UMPIRE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "data")
    assert data_folder().startswith(str(tmp_path))


def test_a_new_game_that_cannot_be_written_leaves_no_file(home):
    def full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    run = subprocess.run([UMPIRE, "new-game", "x"], preexec_fn=full_disk, capture_output=True)
    assert (run.returncode, list((home / "games").iterdir())) == (2, [])


def test_a_match_stored_in_format_1_opens_whole(home, play):
    shutil.copy(TESTS / "fixtures/journal-v1.sqlite3", home / "journal.sqlite3")
    assert [(r["outcome"], r["withdrawn"], r["notes"]) for r in logged("july")] == [
        ("two-turns", False, ["HQ lost at Thiepval"]),
        ("R", True, []),
    ]
    player = play()
    assert (player.chart, player.inputs["fp"], player.session.match.name) == ("ift", 8, "bridge")
    for kept in ("SAN 3/0", "N next, Allied: PTC", "Prep Fire"):
        assert kept in player.text
    assert "unverified" not in player.text
    assert player.press("R").enter(":mg").inputs["tem"] == 2
    player.enter(":match july").enter(":turn 3")
    assert "Rain" in player.text
    assert "The replaced HQ is available" in player.text
    assert player.session.match.rulings == {"high_roll": "no-effect"}


def test_a_match_stored_in_format_2_opens_whole(home, play):
    """A tank has missed. In a 1MC on `3x447 8-0`, the leader has passed and a squad has failed."""
    shutil.copy(TESTS / "fixtures/journal-v2.sqlite3", home / "journal.sqlite3")
    rolls = [entry for entry in logged("farm") if "outcome" in entry]
    assert [roll["outcome"] for roll in rolls] == ["miss", "1MC", "pass", "replaced"]
    player = play(set_up=False)
    for kept in ("German attacks", "SAN 3/4", "1MC for the second 4-4-7"):
        assert kept in player.text
    player.press("23 enter 23 enter")
    assert logged("farm")[-1]["values"]["stack"] == "426:dm 447 447 8-0"
    assert "Lunch" in player.press("L").text
    assert "75L" in player.press("q").enter(":to-hit pz4").inputs["gun"]
    assert cli("position --match farm --json").json == {"hexes": {}}


def test_a_match_stored_in_format_3_opens_whole(home, script_seat):
    """F5 has fired at G8, where two checks still wait. A unit is hidden, and one was undone."""
    shutil.copy(TESTS / "fixtures/journal-v3.sqlite3", home / "journal.sqlite3")
    table = script_seat(match="mill")
    assert table.stack("F5") == "467:prep-fire 467:prep-fire hmg 9-1:prep-fire"
    assert (table.stack("H3"), table.stack("J2")) == ("628:hidden:concealed", "")
    assert script_seat("another seat", match="mill").stack("H3") == ""
    table.play("roll 24; roll 12")
    assert table.stack("G8") == "426:broken:dm 447:pinned 447 8-0"
    assert table.play("F5 > G8")["values"]["drm"] == 3 + 2 - 1  # stone, the grain and the 9-1


def test_an_older_journal_is_migrated(home, monkeypatch):
    cli(FIRE)
    monkeypatch.setattr(
        migrations, "MIGRATIONS", (*migrations.MIGRATIONS, ("CREATE TABLE later (x)",))
    )
    assert len(logged()) == 1
    with closing(sqlite3.connect(home / "journal.sqlite3")) as connection:
        assert connection.execute("SELECT count(*) FROM later").fetchone() == (0,)
        assert connection.execute("PRAGMA user_version").fetchone() == (len(migrations.MIGRATIONS),)


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Umpire"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not an Umpire journal"),
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-6000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
    ],
)
def test_a_newer_or_damaged_journal_is_refused_and_left_untouched(home, play, spoil, message):
    cli(FIRE)
    path = home / "journal.sqlite3"
    spoil(path)
    before = path.read_bytes()
    for line in ("log", FIRE):
        assert cli(line).status == 2
        assert message in cli(line).err
    player = play("somme", size=(120, 36)).press("enter 4 enter")
    for words in ("NOT SAVING", message, "available after two turns", "not saved"):
        assert words in player.text.replace("\n", " ")
    player.session.close()
    assert path.read_bytes() == before


def test_how_unusual_an_average_is():
    # 100 dice have a mean of 350 and a deviation of 17.08; 384 is 33.5 / 17.08 = 1.96 of them.
    high = Luck("d6", 0, {3: 16, 4: 84}, FAIR_D6)
    assert (high.average, high.chance) == (3.84, pytest.approx(0.05, abs=0.001))
    assert high.verdict == "High: fair dice stray this far in 1 match of 20."
    assert Luck("d6", 0, {3: 50, 4: 50}, FAIR_D6).verdict == "Nothing unusual."
    assert Luck("d6", 0, {1: 3}, FAIR_D6).verdict == "Too few rolls to judge."
