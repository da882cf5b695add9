import fcntl
import os
import resource
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from scripts.terminal import UMPIRE, Terminal
from tests.helpers import TESTS, cli, locked, logged
from tests.sampling import sample_size


def start_roller(job, count):
    command = [sys.executable, TESTS / "journal/roller.py", job, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def stored(home):
    with closing(sqlite3.connect(home / "journal.sqlite3")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        rolls = connection.execute("SELECT id, dice FROM entries").fetchall()
        # Each HQ roll sets a reminder in the same transaction.
        assert connection.execute("SELECT count(*) FROM waiting").fetchone() == (len(rolls),)
        return {f"{entry} {dice}" for entry, dice in rolls}


def test_kills_at_random_moments_lose_no_recorded_roll(home):
    pairs = sample_size(thorough=100)
    with start_roller("kill", pairs) as killer:
        shown = set(killer.stdout.read().splitlines())
    assert killer.returncode == 0
    rollers = 2 * pairs
    assert len(shown) > rollers * 4 // 5  # Four in five of them are killed after a roll.
    assert shown <= stored(home)
    assert len(logged()) == len(stored(home))


def test_four_writers_at_once_lose_nothing(home):
    writers = [start_roller("roll", 100) for _ in range(4)]
    shown = [line for writer in writers for line in writer.communicate()[0].splitlines()]
    assert len(set(shown)) == 400
    assert set(shown) == stored(home)


@pytest.mark.parametrize("clears", [False, True])
def test_on_a_full_disk_a_roll_is_saved_later_or_printed_at_the_end(clears):
    unlimited = resource.RLIM_INFINITY
    with Terminal([UMPIRE, "somme"]) as terminal:
        terminal.wait_for("help")
        terminal.press("\r1\r")
        terminal.wait_for("recorded")
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (1, unlimited))
        terminal.press("\r6\r")
        for words in ("NOT SAVING", "not saved", "available after two turns", "1 → next turn"):
            terminal.wait_for(words)
        if clears:
            resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
            terminal.wait_for("saving again")
        terminal.press("Q")
        if not clears:
            terminal.wait_for("HQ replacement, dice 6")
        assert terminal.process.wait(10) == 0
    assert [roll["dice"] for roll in logged()] == [[1], [6]][: 1 + clears]


def test_a_line_that_drops_under_a_lock_leaves_its_rolls_in_a_file(home):
    with Terminal([UMPIRE, "somme"]) as terminal:
        terminal.wait_for("help")
        with locked(home):
            terminal.press("\r6\r")
            terminal.wait_for("has locked the journal")
            terminal.hang_up()
            terminal.process.wait(10)
    assert "HQ replacement, dice 6" in (home / "unsaved.txt").read_text()


def test_a_roll_is_flushed_to_the_drive(play):
    database = play("somme").poll().press("enter 3 enter").session.seat.database
    assert database.read_figure("SELECT * FROM pragma_synchronous") == 2  # FULL
    assert database.read_figure("SELECT * FROM pragma_fullfsync") == 1


def test_writers_take_turns(home, play):
    player = play("somme")
    with open(home / "journal.sqlite3.lock", "a") as other_writer:
        fcntl.flock(other_writer, fcntl.LOCK_EX)
        player.press("enter 3 enter")
        assert logged() == []
    player.poll()
    assert len(logged()) == 1


def test_on_a_read_only_disk_the_match_opens_and_nothing_is_written(home):
    cli("resolve somme hq-replacement --dice 1 --match july")
    for path in (*home.iterdir(), home):
        path.chmod(0o555)
    before = {path: path.read_bytes() for path in home.glob("journal*")}
    # Root ignores permissions unless it gives up the power to.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_user and subprocess.run(shlex.join([*as_user, "true"]), shell=True).returncode:
        pytest.skip("root cannot give up its power over permissions here")
    with Terminal([*as_user, UMPIRE]) as terminal:
        terminal.wait_for("NOT SAVING")
        terminal.press("\r6\r")
        for words in ("july", "not saved", "available after two turns", "1 → next turn"):
            terminal.wait_for(words)
    assert "next turn" in subprocess.check_output([*as_user, UMPIRE, "log"], text=True)
    assert {path: path.read_bytes() for path in home.glob("journal*")} == before
    home.chmod(0o755)
