"""What was typed is what is read, whichever keyboard typed it."""

import os
import signal
import sys
import time

import pytest

from tests.helpers import cli, factors_and_dice, logged
from tests.terminal.table import Seat, seated

FIRE = "somme defensive-fire"


def test_a_strength_takes_a_sum():
    sums = ["3+2+2", "3 + 2 + 2", "2x3+1", "３＋４", "3kkf+4", "3 2 2"]
    with seated(FIRE) as seat:
        for typed in sums:
            seat.type(f"R{typed}\r34\r")
        seat.type(":def 3+2+2 34\r:note done\r", then="note is in the log")
    assert factors_and_dice() == [(7, [3, 4])] * 7
    assert {roll["outcome"] for roll in logged()} == {"1"}  # a 7 on column 7
    assert cli(f"resolve {FIRE} factors=3+2+2 --dice 34 --json").json["outcome"] == "1"


def test_enter_as_two_characters_a_moment_apart_is_one_key():
    with seated(FIRE) as seat:
        for end in ("\n", "\0"):
            seat.type("6", "\r", end, "34", "\r", end)
        seat.type(":note done\r", then="note is in the log")
    assert [(roll["origin"], roll["dice"]) for roll in logged()] == [("typed", [3, 4])] * 2


def test_a_unicode_minus_and_a_keypad_in_application_mode():
    six, minus, two, three, four, enter = (f"\x1bO{letter}" for letter in "vmrstM")
    with seated(FIRE) as seat:
        seat.type("6h−2\r34\r", "R6h–2\r34\r")
        seat.type("R", six, "h", minus, two, enter, three, four, enter)
        seat.type(":note done\r", then="note is in the log")
    assert [roll["values"] for roll in logged()] == [{"column": 6, "drm": -2, "final": 5}] * 3


def test_two_quick_spaces_step_twice_and_do_not_end_the_phase():
    with seated("somme bombardment") as seat:
        for second_space in (["\x7f. "], ["\x7f", ".", " "], [". "]):
            seat.type("R12h", " ", *second_space, "\r1\r")
        seat.type(":note Done ", "\x7f. ", "Next\r", then="note is in the log")
    rolls = [(roll["phase"], roll["inputs"]["heavy"]) for roll in logged()]
    assert rolls == [("HQ replacement", 2)] * 3
    assert logged()[-1]["notes"] == ["Done. Next"]


def test_escape_and_another_key_swallow_nothing():
    with seated(FIRE) as seat:
        for key in "P]_^":
            seat.type(f"\x1b{key}6\r34\r")
        for key in "P][O":
            for chunk in ("\x1b", key, "6\r34\r"):
                seat.type(chunk)
                time.sleep(0.3)
        seat.type(":note done\r", then="note is in the log")
    assert factors_and_dice() == [(6, [3, 4])] * 8


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("somme hq-replacement --dice 3,4", 2),
        ("somme defensive-fire --dice 5566", 2),
        ("somme defensive-fire --dice =7,3", 2),
        ("somme air-bombardment --dice 5,6,3", 0),
        ("somme air-bombardment --dice 5,6,9", 2),
        ("somme air-bombardment --dice 5,6,3,3", 2),
        ("somme air-bombardment --dice 2,3,3,3", 2),
    ],
)
def test_more_dice_than_the_roll_can_use_are_refused_on_the_command_line(line, status):
    run = cli(f"resolve {line} --match july")
    assert (run.status, "Too many dice" in run.err) == (status, bool(status))
    assert cli("log").status == status  # a refusal starts no match


def test_a_pasted_table_past_the_limit_is_refused_and_not_cut(home):
    table = "Die 1:1 2:1\n1-3 AR DR\n" + "\n" * 10_000 + "4-6 DR DR"
    with seated("somme assault") as seat:
        seat.type("\r", then="Type or paste")
        seat.type(f"\x1b[200~{table}\x1b[201~", then="The limit is 10,000 characters")
        seat.type("\r", then="Type the table first")
    assert list((home / "games").iterdir()) == []


@pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux tells a given LC_CTYPE from Python's"
)
def test_lc_ctype_alone_gives_unicode_in_utf_8_mode():
    only_ctype = {"LANG": "", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}  # as Python 3.15 runs
    with seated(FIRE, env=only_ctype) as seat:
        assert "▸" in seat.words


def test_after_a_stop_and_fg_keys_act_at_once_again(home):
    with Seat(["bash", "--norc", "-i"], env={"PS1": "shell> ", "HISTFILE": "/dev/null"}) as seat:
        command = f"sh -c 'echo $$ > {home}/pid; exec {sys.executable} -m umpire_tui {FIRE}'\r"
        seat.type(command, then="? help")
        app = int((home / "pid").read_text())
        try:
            os.kill(app, signal.SIGTSTP)
            seat.wait_for("Stopped")
            seat.screen.reset()
            seat.type("fg\r", then="? help")
            assert not seat.echoes
            seat.type("6", then="Column 6")
        finally:
            os.kill(app, signal.SIGKILL)
