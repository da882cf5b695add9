"""Nothing is lost, and nothing leaks."""

import csv
import io
import json
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from scripts.terminal import UMPIRE
from tests.helpers import cli, logged
from tests.terminal.table import seated, seated_at_asl
from umpire_tui.cli.main import main

OVERLAY = 'format = 2\nextends = "somme"\n[charts.defensive-fire.inputs.tank]\nadd = 2\n'


def test_a_damaged_record_that_log_finds_can_be_set_aside_in_the_app(home, play):
    for die in (1, 2):
        cli(f"resolve somme hq-replacement --dice {die} --match july")
    with closing(sqlite3.connect(home / "journal.sqlite3")) as journal, journal:
        journal.execute("UPDATE entries SET record = '{' WHERE dice = '1'")
    assert "G offers to set it aside" in cli("log").err
    player = play("somme")
    assert "Set the journal aside" in player.press("G").text
    assert "What could be read is saved" in player.press("J").enter("yes").words
    run = cli("log")
    assert (run.status, run.out.count("(typed)")) == (0, 2)


@pytest.mark.parametrize("is_put_back", [True, False])
def test_a_home_that_is_moved_is_said_to_be_and_no_roll_is_lost(home, is_put_back):
    (home / "games/errata.toml").write_text(OVERLAY)
    with seated("somme defensive-fire") as seat:
        seat.type("k\r12\r", then="recorded")
        moved = home.rename(home.with_name("elsewhere"))
        seat.wait_for("The journal has been moved")
        seat.type("\r34\r", then="not saved")
        assert ("deleted" in seat.words, home.exists()) == (False, False)
        if is_put_back:
            moved.rename(home)
        else:
            seat.type("GJyes\r")
        seat.wait_for("saving again" if is_put_back else "recorded")
    assert [(roll["dice"], roll["values"]["drm"]) for roll in logged()] == [
        ([1, 2], 2),
        ([3, 4], 2),
    ]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("add = 2", "ad = 2"),
        ("add = 2", "add = two"),
        ("tank]", "tank"),
        ('"somme"', "“somme”"),
        ('"somme"', '"some"'),
        ("extends", "extend"),
        ("extends", "game"),
        ('extends = "somme"', ""),
    ],
)
def test_any_typo_in_an_overlay_stops_its_game_and_no_other(home, right, wrong):
    (home / "games/errata.toml").write_text(OVERLAY.replace(right, wrong))
    run = cli("resolve somme defensive-fire tank --dice 3,4")
    assert (run.status, run.out, "errata.toml" in run.err) == (2, "", True)
    assert cli("resolve asl ift --dice 3,4").status == 0


def test_a_broken_game_of_one_s_own_stops_no_other(home):
    (home / "games/mine.toml").write_text('format = 2\n[charts.assault]\ndice = "d7x"\n')
    assert cli("resolve somme defensive-fire --dice 3,4").status == 0


def test_the_app_gives_no_answer_until_the_overlay_is_mended_or_set_aside(home):
    overlay = home / "games/errata.toml"
    overlay.write_text(OVERLAY.replace("add", "ad"))
    with seated("somme defensive-fire", until="errata.toml:4") as seat:
        seat.type("k\r12\r")
        assert "Factors" not in seat.words
        overlay.write_text(OVERLAY)
        seat.wait_for("Factors")
        seat.type("k\r34\r", then="recorded")
        overlay.write_text(OVERLAY.replace("add", "plus"))
        seat.wait_for("errata.toml:4")
        seat.type("\r12\r", "s", then="Set aside")
        seat.type("\r56\r:note done\r", then="note is in the log")
    assert [(roll["dice"], roll["values"]["drm"]) for roll in logged()] == [
        ([3, 4], 2),
        ([5, 6], 1),
    ]
    assert "plus = 2" in (home / "games/errata.toml.aside-1").read_text()


def test_the_folders_and_the_journal_are_private(tmp_path, monkeypatch):
    monkeypatch.delenv("UMPIRE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (tmp_path / "data/umpire").mkdir(0o755, parents=True)  # as an earlier release left it
    cli("resolve somme hq-replacement --dice 1 --match july")
    cli("new-game mine")
    paths = ("data/umpire", "config/umpire", "config/umpire/games", "data/umpire/journal.sqlite3")
    modes = [(tmp_path / path).stat().st_mode & 0o777 for path in paths]
    assert modes == [0o700, 0o700, 0o700, 0o600]


def test_a_seat_never_opens_on_another_s_form():
    def tablet(address):
        stale = "192.0.2.1 50000 22"  # under tmux, it is that of whoever started the server
        return {"SSH_CLIENT": stale, "SSH_CONNECTION": f"{address} 50000 192.0.2.9 22"}

    with seated_at_asl(env=tablet("192.0.2.1")) as first:
        first.type(".F2x838\r", then="8-3-8")
        first.type("Q").process.wait(10)
    with seated("", env=tablet("192.0.2.2")) as second:
        assert "8-3-8" not in second.words
    with seated("", env=tablet("192.0.2.1")) as first:
        assert "8-3-8" in first.words


def test_csv_is_utf_8_with_a_byte_order_mark_whatever_the_console_uses(play):
    play("somme").enter(":note Höhe 漢")
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    data = subprocess.check_output([UMPIRE, "log", "--format", "csv"], env=windows)
    assert data.startswith(b"\xef\xbb\xbftime,")
    assert next(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))["text"] == "Höhe 漢"


def test_csv_lines_end_once_where_the_console_turns_lf_into_crlf(monkeypatch):
    cli("resolve somme hq-replacement --dice 1 --match july")
    console = io.TextIOWrapper(io.BytesIO(), newline="\r\n")
    monkeypatch.setattr("sys.stdout", console)
    assert main(["log", "--format", "csv"]) == 0
    data = console.buffer.getvalue()
    assert (data.count(b"\r\n"), data.count(b"\r")) == (2, 2)


def test_no_request_ends_batch(monkeypatch):
    def answer(request, library):
        return {"share": 1 / request["n"]}

    monkeypatch.setattr("umpire.answer", answer)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"n": 0}\n{"n": 2}\n')))
    first, second = map(json.loads, cli("batch").out.splitlines())
    assert ("ZeroDivisionError" in first["error"], second) == (True, {"share": 0.5})
