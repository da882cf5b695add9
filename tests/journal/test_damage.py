import io
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import TESTS, cli, logged
from tests.player import Player, open_session
from tests.sampling import sample_size
from umpire_tui import controls
from umpire_tui.chart.scene import scene_of
from umpire_tui.log.details import log_details
from umpire_tui.log.page import DiceStatistics, Log
from umpire_tui.result.panel import Room, result_lines, result_view
from umpire_tui.sidebar.last_rolls import last_rolls_view

TOUR = "N enter 34 enter L down down s q q U y X R : m g enter G m down enter enter enter L q"


def spoiled(data, used, source):
    """A few bytes changed, among those that are in use."""
    data = bytearray(data)
    for at in source.sample(used, source.randint(1, 4)):
        data[at] = source.choice(
            [source.randrange(256), source.choice(b'0129"[]{}a'), data[at] ^ 1]
        )
    return bytes(data)


def spoiled_journals(home, count, fixture="journal-v1.sqlite3"):
    sound, source = (TESTS / "fixtures" / fixture).read_bytes(), random.Random(count)
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(count):
        for path in home.glob("journal*"):
            path.unlink()
        (home / "journal.sqlite3").write_bytes(spoiled(sound, used, source))
        yield


def test_journals_with_a_few_bytes_changed_can_all_be_read_and_played(home):
    for _ in spoiled_journals(home, sample_size(thorough=200)):
        for line in ("log", "log --format json --match july", "resolve asl ift --match bridge"):
            assert cli(line).status in (0, 2)
        with closing(open_session()) as session:
            for key in ("N", "enter", "U", "X", "R", "."):
                with controls.acting(session):
                    controls.press(session, key)
                    while session.modes:
                        session.modes.pop().accept()
                controls.poll(session)
                result_lines(result_view(scene_of(session), Room(78, 3, 8)))
                last_rolls_view(session.match)
            for entry in Log(session).entries():
                assert log_details(session.match.entries.find(entry.id) or entry, session.game, 78)
            assert isinstance(DiceStatistics(session).luck, list)


def test_a_position_with_a_few_bytes_changed_is_used_or_refused(home, monkeypatch):
    lines = b"roll 24\nF5 > G8 34\nG8 to G9\nphase rph\nrally G8 23\nundo\nundo\nundo\n"
    for _ in spoiled_journals(home, sample_size(thorough=100), "journal-v3.sqlite3"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        for line in ("position", "play asl --match mill", "position --json", "log"):
            assert cli(line).status in (0, 2)


def test_a_position_that_is_damaged_is_rebuilt_from_the_log(home, play):
    shutil.copy(TESTS / "fixtures/journal-v3.sqlite3", home / "journal.sqlite3")
    sound = cli("position --json").json
    with closing(sqlite3.connect(home / "journal.sqlite3")) as connection, connection:
        connection.execute("UPDATE position SET value = '[1,' WHERE key = 'piece 1'")
    assert cli("position").status == 2
    assert "kept as" in play(set_up=False).press("G enter").enter("yes").text
    assert cli("position --json").json == sound


def test_the_app_referees_on_a_damaged_journal(home):
    for _ in spoiled_journals(home, sample_size(thorough=2)):
        player = Player()
        with closing(player.session), closing(player):
            for key in TOUR.split():
                assert player.press(key).poll().text
            player.session.modes.clear()
            player.press("escape").enter(":game somme")
            assert (
                "Attacker retreats" in player.enter(":defensive-fire 6 tank weather=clear 34").text
            )


@pytest.mark.parametrize(
    "sql",
    ["UPDATE state SET value = '[1,' WHERE key = 'time'", "UPDATE entries SET side = 7 WHERE id = 1",
     "ALTER TABLE waiting RENAME COLUMN side TO tide"],
)  # fmt: skip
def test_a_damaged_journal_can_be_set_aside_with_what_can_be_read(home, play, sql):
    for die in (1, 2):
        cli(f"resolve somme hq-replacement --dice {die} --match july")
    play().press(". ,").session.close()
    with closing(sqlite3.connect(home / "journal.sqlite3")) as connection, connection:
        connection.execute(sql.replace("id = 1", "id = (SELECT min(id) FROM entries)"))
    assert cli("log").status == 2
    player, other = play().press("enter 3 enter"), play().press("enter 4 enter")
    assert "NOT SAVING: 1 held for later. The journal is damaged" in player.text
    assert "kept as" in player.press("G enter").enter("yes").text
    assert "NOT SAVING" not in player.text + other.poll().text
    assert [roll["dice"] for roll in logged()][-3:] == [[2], [3], [4]]
    assert (home / "journal.damaged-1.sqlite3").exists()


def test_the_rolls_on_both_sides_of_a_ruined_page_are_saved(home, play):
    player = play("somme", match="long")
    player.press("enter enter " * 60).session.close()
    data = bytearray((home / "journal.sqlite3").read_bytes())
    page = data.index(b'"outcome"', len(data) // 2) // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    (home / "journal.sqlite3").write_bytes(data)
    play().press("G enter").enter("yes")
    assert 50 <= len(logged("long")) < 60
