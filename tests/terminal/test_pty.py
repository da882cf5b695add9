"""The installed app on a real pty."""

import random
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from scripts.terminal import UMPIRE, Terminal
from tests.helpers import ROOT, cli, keys, logged
from tests.sampling import sample_size
from tests.screen.test_chains import ASL_TURN
from tests.screen.test_random_keys import KEYS
from tests.terminal.table import as_bytes
from umpire_tui.themes import theme_for


@contextmanager
def umpire(arguments="somme", before=(), **options):
    with Terminal([*before, UMPIRE, *arguments.split()], **options) as terminal:
        terminal.wait_for("? help")
        yield terminal


@pytest.mark.parametrize("ending", ["Q", "ctrl+c", signal.SIGTERM])
def test_the_terminal_is_restored(ending):
    with umpire() as terminal:
        assert not terminal.echoes
        if isinstance(ending, str):
            terminal.press(ending)
        else:
            terminal.process.send_signal(ending)
        assert terminal.process.wait(10) == 0
        terminal.settle()
        assert terminal.echoes
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.raw))
        assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}
        assert modes[b"1049"] == b"l"


@pytest.mark.parametrize(
    "before", [(), ("sh", "-c", 'trap "" HUP; exec "$@"', "sh"), ("setsid", "-w")]
)
def test_a_dropped_line_ends_the_process_and_loses_nothing(play, before):
    with umpire("somme defensive-fire", before) as terminal:
        terminal.press("7k")
        terminal.wait_for("Column 7 · DRM +1")
        terminal.hang_up()
        terminal.process.wait(2)
    for _ in range(20):  # setsid's child may outlive it by a moment
        if (inputs := play().inputs).get("tank"):
            break
        time.sleep(0.1)
    assert (inputs["factors"], inputs["tank"]) == (7, True)


def test_resizing_redrawing_and_bytes_that_are_not_utf_8():
    with umpire("somme defensive-fire") as terminal:
        terminal.resize((30, 10))
        terminal.wait_for("Too small")
        terminal.press("t")
        terminal.resize((120, 36))
        terminal.send(b"\xff\xfe6\xc3")
        terminal.wait_for("Column 6 · DRM 0")
        terminal.settle()
        before = terminal.text
        terminal.screen.reset()
        terminal.press("ctrl+l")
        terminal.wait_for("? help")
        assert terminal.text == before
        assert terminal.settle(1).size == 0


@pytest.mark.parametrize(
    ("env", "flag", "forbidden"),
    [
        ({"TERM": "xterm"}, "", rb"[34]8;[25];"),
        ({"TERM": "linux"}, "", rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, "", rb"[\[;]([349][0-8]|10[0-7])(;\d+)*m"),
        ({"LANG": "C"}, "", rb"[\x80-\xff]"),
        ({"LC_ALL": "C"}, "", rb"[\x80-\xff]"),
        ({}, "--ascii", rb"[\x80-\xff]"),
    ],
)
def test_plain_terminals(env, flag, forbidden):
    with umpire(f"somme defensive-fire {flag}", env=env) as terminal:
        terminal.press("6t\r34\r")
        terminal.wait_for("Attacker retreats")
        assert not re.search(forbidden, terminal.raw)
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
        assert [cell for cell in cells if cell.fg == cell.bg != "default"] == []


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_under_tmux(tmp_path):
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", str(tmp_path / "s"), "new-session"]
    with umpire("somme defensive-fire", tmux, size=(80, 25)) as terminal:
        try:
            terminal.press("6")
            terminal.press("\x1b[Ck\r34\r")
            terminal.wait_for("Attacker retreats and is disrupted")
            assert "8 on column 7" in terminal.text
        finally:
            subprocess.run([*tmux[:-1], "kill-server"], check=True)


def test_a_burst_of_keys_acts_like_slow_typing(play):
    script = "/x escape ? down q G t escape q :mc_8 left 1 escape " + " ".join(
        script for script, _ in ASL_TURN[:-1]
    )
    slow = play("asl", match="slow").press(script)
    play("asl", match="fast")
    with umpire("asl rally --match fast") as terminal:
        terminal.send(as_bytes(keys(script)))
        terminal.wait_for("7 +1 = 8 against kill number 3")
        terminal.settle(0.5)
        assert terminal.text.replace("fast", "slow").split() == slow.text.split()
    assert [{**r, "time": 0} for r in logged("fast")] == [{**r, "time": 0} for r in logged("slow")]


def test_a_large_paste_does_no_harm():
    paste = b"\x1b[200~" + b"Q\r\r.U" * 200_000 + b"\x1b[201~"
    with umpire() as terminal:
        terminal.send(paste)
        terminal.wait_for("Nothing was pasted")
        terminal.send(b":" + paste + b"\x15hq 4\r")
        terminal.wait_for("recorded")
    assert [roll["turn"] for roll in logged()] == [1]


def test_random_keys_and_resizes_cause_no_crash():
    source = random.Random(2)
    with umpire("asl ift") as terminal:
        for _ in range(sample_size(thorough=8)):
            terminal.send(as_bytes(source.choices(KEYS, k=50)))
            terminal.resize((source.randint(35, 130), source.randint(10, 45)), quiet=0.03)
        terminal.resize((80, 24))
        terminal.press("ctrl+c")
        assert terminal.process.wait(30) == 0
        assert b"Traceback" not in terminal.raw


def test_a_second_terminal_catches_up_by_itself():
    with umpire("somme --match july") as first, umpire("--match july") as second:
        first.press("\r6\r.")
        second.wait_for("6 → two turns")
        second.wait_for("▸Air")
        cli("resolve somme hq-replacement --dice 1 --match july")
        first.wait_for("1 → next turn")


def test_a_game_file_named_alone_is_the_game_that_opens():
    with umpire(f"--game-file {ROOT}/examples/river-crossing/game.toml") as terminal:
        assert "River Crossing (invented)" in terminal.text


def test_old_mouse_reports_replies_and_split_keys_are_not_typed_out():
    with umpire("somme defensive-fire") as terminal:
        terminal.press("\r34")
        terminal.send(b"\x1b[M Q+\x1b[M#Q+\x1b]11;rgb:1c1c/1c1c/1c1c\x07\x1b")
        time.sleep(0.3)
        terminal.press("OQ")
        lines = terminal.text.split("\n")
        ((x, y),) = [(line.index("Tank"), y) for y, line in enumerate(lines) if "Tank" in line]
        terminal.send(b"".join(b"\x1b[M%c%c%c" % (32 + b, 33 + x, 33 + y) for b in (0, 3)))
        terminal.wait_for("DRM +1")
        assert terminal.process.poll() is None
    assert logged() == []


def test_frames_are_skipped_while_the_terminal_has_not_caught_up():
    with umpire("asl ift") as terminal:
        terminal.settle(0.5)
        terminal.send(b"\x1b[0n" * terminal.raw.count(b"\x1b[5n"))
        terminal.press("ctrl+l", 0.5)
        held = len(terminal.raw)
        terminal.press(".8t2", 0.5)
        assert len(terminal.raw) == held
        terminal.answers = True
        terminal.send(b"\x1b[0n" * 9)
        terminal.wait_for("8 FP → column 8 · DRM +2")
        terminal.settle(0.5)
        shown = terminal.text
        terminal.screen.reset()
        terminal.press("ctrl+l", 0.5)
        assert terminal.text == shown


def test_the_colours_that_are_sent_are_the_stylesheet_s():
    with umpire("somme defensive-fire") as terminal:
        terminal.settle()
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
        grounds = {f"#{cell.bg}" for cell in cells}
    theme = theme_for(256, light=False).variables
    assert {theme["background"], theme["lit"], theme["focus"]} <= grounds <= set(theme.values())


def test_textual_run_can_open_the_app_by_its_class(home):
    code = "from umpire_tui.app import UmpireApp; UmpireApp().run()"
    with Terminal([sys.executable, "-c", code]) as terminal:
        terminal.wait_for("Which game?")
        terminal.press("s\r3\rQ")
        assert terminal.process.wait(10) == 0
    assert [roll["dice"] for roll in logged()] == [[3]]
