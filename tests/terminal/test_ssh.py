"""Through a real OpenSSH server, with the `authorized_keys` line of the guide."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from scripts.sshd import obstacle, ssh_command, ssh_server
from scripts.terminal import UMPIRE, Terminal
from tests.helpers import cli, logged

pytestmark = pytest.mark.skipif(
    bool(obstacle()) and not os.environ.get("UMPIRE_REQUIRE_SSH"), reason=obstacle()
)


@pytest.fixture
def server(tmp_path, home):
    with ssh_server(tmp_path, home) as (port, pid):
        yield port, pid


def descendants(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [*children, *(pid for child in children for pid in descendants(child))]


def command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_text()
    except OSError:
        return ""


def test_a_dropped_connection_ends_umpire_and_the_next_resumes(tmp_path, server):
    port, server_pid = server
    with Terminal(ssh_command(tmp_path, port, "-t")) as tablet:
        tablet.wait_for("? help")
        tablet.press("....6k\r34\rc")
        tablet.wait_for("what if")
        tablet.settle()
        before = tablet.text
        (umpire,) = [pid for pid in descendants(server_pid) if UMPIRE in command_of(pid)]
        tablet.process.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 2
    while command_of(umpire):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    with Terminal(ssh_command(tmp_path, port, "-t")) as tablet:
        tablet.wait_for("what if")
        tablet.settle()
        assert tablet.text == before
        tablet.press("Q")
        assert tablet.process.wait(10) == 0
    assert [roll["outcome"] for roll in logged()] == ["R"]


def test_the_key_opens_umpire_and_nothing_else(tmp_path, server):
    port, _ = server
    witness = tmp_path / "witness"

    def refusal(*options, command=()):
        full = [*ssh_command(tmp_path, port, *options), *command]
        run = subprocess.run(full, input="", capture_output=True, text=True, timeout=20)
        assert run.returncode != 0
        return run.stderr

    assert "needs a terminal" in refusal(command=["touch", str(witness)])
    assert refusal("-s", command=["sftp"]) == "", "a file server would have ended with status 0"
    assert "forwarding failed" in refusal("-W", f"127.0.0.1:{port}")
    with Terminal([*ssh_command(tmp_path, port, "-t"), "touch", str(witness)]) as tablet:
        tablet.wait_for("? help")
        tablet.press("\x1a\x1c\x10\x11")  # suspend, quit with a core, Textual's palette and quit
        tablet.press(f":!touch {witness}\r")
        tablet.wait_for("HQ replacement has no")
        tablet.press("ctrl+c")
        assert tablet.process.wait(10) == 0
    assert not witness.exists()


@pytest.mark.parametrize(
    ("options", "matches_left"),
    [(None, 1), ("", 1), ("--owner", 0)],
    ids=["guide", "bare", "owner"],
)
def test_a_tablet_can_delete_a_match_only_as_its_owner(tmp_path, home, options, matches_left):
    cli("resolve somme defensive-fire factors=6 --match july")
    with (
        ssh_server(tmp_path, home, options) as (port, _),
        Terminal(ssh_command(tmp_path, port, "-t")) as tablet,
    ):
        tablet.wait_for("july")
        tablet.press("G")
        tablet.wait_for("Game and match")
        assert ("Delete match" in tablet.text) == (options == "--owner")
        tablet.press("dyes\r", 0.5)
    assert cli("log --match july --format json").out.count('"outcome"') == matches_left
