"""`umpire host`, through OpenSSH's real client."""

import os
import re
import signal
import socket
import stat
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from scripts.hosting import LOOPBACK, hosting
from scripts.terminal import UMPIRE, Terminal
from tests.helpers import logged

pytestmark = pytest.mark.usefixtures("openssh")

TO_DEFENSIVE_FIRE = "...."
A_ROLL = "6k\r34\r"
"""Six factors against a tank, with a 7, give R."""


@contextmanager
def seated(host, name, *options, code=None, until="? help"):
    with host.ssh(name, *options, code=code) as tablet:
        tablet.wait_for(until)
        yield tablet


def run(host, *options, name="anna", command=(), code=None):
    """Run `ssh` with no terminal, and give what it printed. It must fail."""
    full = [*host.ssh_command(name, *options), *command]
    env = {**os.environ, **host.giving(code)}
    done = subprocess.run(full, input="", capture_output=True, text=True, timeout=30, env=env)
    assert done.returncode != 0
    return done.stdout + done.stderr


def own_code(tablet):
    tablet.wait_for("give the code")
    return re.search(r"give the code (\S{9})", tablet.text)[1]


def app_of(host, name):
    """Give the id of a seat's process, which the host started."""
    tasks = Path(f"/proc/{host.process.pid}/task").iterdir()
    children = [pid for task in tasks for pid in (task / "children").read_text().split()]
    (pid,) = [
        pid for pid in children if f"--seat={name}" in Path(f"/proc/{pid}/cmdline").read_text()
    ]
    return int(pid)


def drop(host, tablet, name, times=1):
    tablet.process.kill()
    host.wait_for(f"{name} left", times)


def test_a_player_joins_rolls_drops_and_comes_back_to_the_same_screen(host):
    with Terminal(host.ssh_command("Anna")) as tablet:
        tablet.wait_for("password")
        tablet.press(f"{host.code.upper()}\r")
        code = own_code(tablet)
        tablet.press(f"{TO_DEFENSIVE_FIRE}{A_ROLL}c")
        tablet.wait_for("what if")
        tablet.settle()
        before = tablet.text
        drop(host, tablet, "anna")
    with seated(host, "anna", code=code, until="what if") as tablet:
        tablet.settle()
        assert tablet.text == before
        tablet.press("Q")
        assert tablet.process.wait(10) == 0
    assert [roll["outcome"] for roll in logged()] == ["R"]
    assert "anna joined from 127.0.0.1, by SSH." in host.printed


def test_two_tablets_at_one_address_have_their_own_seats(host):
    with seated(host, "anna") as anna, seated(host, "boris") as boris:
        anna.press(f"{TO_DEFENSIVE_FIRE}47+9")
        boris.wait_for("Another terminal moved")
        anna.wait_for("47+9")
        assert "47+9" not in boris.text
        boris.resize((30, 10))
        boris.wait_for("Too small")


def test_the_join_code_brings_back_a_seat_that_has_nothing_to_protect(host):
    with seated(host, "anna") as tablet:
        first_code = own_code(tablet)
        tablet.press(f"{TO_DEFENSIVE_FIRE}47+9")
        tablet.wait_for("47+9")
        drop(host, tablet, "anna")
    with seated(host, "anna", until="47+9") as tablet:
        assert own_code(tablet) != first_code
        assert "not the join code" in run(host, code=first_code)


def test_a_seat_cannot_be_taken_by_its_name(tmp_path, home):
    with hosting(tmp_path, "asl") as host, seated(host, "anna") as anna:
        code = own_code(anna)
        assert "The seat anna is taken" in run(host, name="ANNA")
        anna.press(":sides german russian\r:F5 = german 467:hidden woods\r")
        anna.wait_for("4-6-7")
        drop(host, anna, "anna")
        assert "The seat anna is taken" in run(host)
        with seated(host, "boris") as boris:
            boris.press("P")
            assert "4-6-7" not in boris.text
    with hosting(tmp_path) as host:
        assert "The seat anna is taken" in run(host)
        with seated(host, "anna", code=code) as anna:
            anna.press("P")
            anna.wait_for("4-6-7")
    with hosting(tmp_path, "--free", "anna") as host, seated(host, "anna") as anna:
        assert own_code(anna) != code


def test_a_seat_s_own_code_replaces_a_connection_that_sleeps(host):
    with seated(host, "anna") as asleep:
        code = own_code(asleep)
        asleep.press(f"{TO_DEFENSIVE_FIRE}47+9")
        asleep.wait_for("47+9")
        asleep.process.send_signal(signal.SIGSTOP)
        with seated(host, "anna", code=code, until="47+9"):
            asleep.process.send_signal(signal.SIGCONT)
            asleep.wait_for("joined from somewhere else")


def test_a_registered_key_needs_no_code_and_opens_only_its_own_seat(tmp_path, home):
    key = tmp_path / "tablet"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    with hosting(tmp_path, "somme", "--key", f"anna={key}.pub"):
        pass
    by_key = ("-i", str(key), "-o", "BatchMode=yes")
    with hosting(tmp_path) as host:
        assert "is taken" in run(host)
        assert "Permission denied" in run(host, *by_key, name="boris")
        with seated(host, "anna", *by_key):
            assert "anna joined" in host.printed


def test_the_host_s_key_is_made_once_and_kept_private(tmp_path, home):
    fingerprints = []
    for _ in range(2):
        with hosting(tmp_path, "--browser") as host:
            fingerprints.append(re.findall(r"(?:key|SHA256): +(\S+)", host.printed))
    assert fingerprints[0] == fingerprints[1]
    listing = subprocess.check_output(["ssh-keygen", "-lf", home / "host/ssh-key"], text=True)
    assert fingerprints[0][0] in listing
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (home / "host").iterdir()}
    assert modes == {"ssh-key": 0o600, "page.pem": 0o600}


def test_the_first_player_chooses_the_game_if_there_is_no_match(tmp_path, home):
    with (
        hosting(tmp_path) as host,
        seated(host, "anna", until="Which game?") as anna,
        seated(host, "boris", until="Which game?") as boris,
    ):
        anna.press("s")
        anna.wait_for("Somme")
        boris.press("a")
        boris.wait_for("Somme")
        boris.wait_for("? help")


def test_commands_files_and_forwarding_are_refused(host, tmp_path):
    witness = tmp_path / "witness"
    to_the_host = f"{LOOPBACK}:{host.ssh_port}"
    strictly = ("-o", "ExitOnForwardFailure=yes", "-N")
    assert "runs no commands" in run(host, name="a", command=["touch", str(witness)])
    assert "runs no commands" in run(host, "-tt", name="b", command=["touch", str(witness)])
    assert "runs no commands" in run(host, name="c", command=["scp", "-t", str(witness)])
    assert "needs a terminal" in run(host, "-T", name="d")
    assert "subsystem request failed" in run(host, "-s", name="e", command=["sftp"])
    assert "forwarding failed" in run(host, "-W", to_the_host, name="f")
    assert "forwarding failed" in run(host, *strictly, "-R", f"0:{to_the_host}", name="g")
    assert "forwarding failed" in run(host, *strictly, "-R", f"{witness}:{to_the_host}", name="h")
    assert not witness.exists()


def test_only_the_terminal_s_type_comes_from_the_client(host, tmp_path):
    variables = f"SetEnv=UMPIRE_HOME={tmp_path}/other PYTHONPATH=theirs LANG=theirs"
    command = host.ssh_command("anna", "-o", variables, "-A")
    with Terminal(command, env={**host.giving(), "TERM": "vt100"}) as tablet:
        tablet.wait_for("? help")
        environment = Path(f"/proc/{app_of(host, 'anna')}/environ").read_text().split("\0")
        assert tablet.text.isascii()
    assert "TERM=vt100" in environment
    assert not [entry for entry in environment if re.search("theirs|/other|^SSH_", entry)]


def test_a_name_is_one_short_word(host):
    for name in ("127.0.0.1", "../anna", "two words", "a" * 21):
        assert "A seat's name is one word" in run(host, name=name), name


def test_after_five_wrong_codes_even_the_right_one_must_wait(host):
    with seated(host, "boris") as boris:
        for _ in range(5):
            assert "not the join code" in run(host, code="wrong-code")
        assert "too many wrong codes" in run(host)
        boris.press(f"{TO_DEFENSIVE_FIRE}{A_ROLL}")
        boris.wait_for("recorded")


def test_one_address_gets_only_so_many_connections(host):
    def greeting(line):
        try:
            return line.recv(7)
        except ConnectionResetError:
            return b""

    with ExitStack() as lines:
        address = (LOOPBACK, host.ssh_port)
        greetings = [
            greeting(lines.enter_context(socket.create_connection(address, 10))) for _ in range(33)
        ]
    assert greetings == [b"SSH-2.0"] * 32 + [b""]
    time.sleep(0.2)
    with seated(host, "anna"):
        pass


def test_a_guest_cannot_leave_the_match(host):
    subprocess.run([UMPIRE, "resolve", "asl", "ift", "fp=8", "--match", "other"], check=True)
    with seated(host, "anna", until="Somme") as tablet:
        for line in (":match other\r", ":match new\r", ":game asl\r"):
            tablet.press(line)
            tablet.wait_for("A guest cannot open another")
            tablet.press("escape", 0.3)
        tablet.press("Gdyes\r")
    assert logged("july") == []
    assert len(logged("other")) == 1


def test_a_seat_that_crashes_or_stalls_affects_no_other(host):
    with seated(host, "anna") as anna, seated(host, "boris") as boris, seated(host, "cara") as cara:
        os.kill(app_of(host, "anna"), signal.SIGKILL)
        anna.wait_for("Umpire stopped at this seat")
        os.kill(app_of(host, "boris"), signal.SIGSTOP)
        # This is a paste, because as keys the seat would take seconds over it once it woke.
        boris.send(b"\x1b[200~" + b"1" * 20_000 + b"\x1b[201~")
        cara.press(f"{TO_DEFENSIVE_FIRE}{A_ROLL}")
        cara.wait_for("recorded")
    assert "Umpire failed for anna" in host.printed


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_the_host_loses_no_roll(host, ending):
    with seated(host, "anna") as tablet:
        app = app_of(host, "anna")
        os.kill(app, signal.SIGSTOP)  # The keys are still unread when the host is stopped.
        tablet.press(f"{TO_DEFENSIVE_FIRE}{A_ROLL}", 0.5)
        host.process.send_signal(ending)
        tablet.wait_for("The host has stopped")
    assert host.process.wait(10) == 0
    assert [roll["outcome"] for roll in logged()] == ["R"]
    assert not Path(f"/proc/{app}").exists()


def test_a_host_that_is_killed_leaves_the_form_saved(host, tmp_path):
    with seated(host, "anna") as tablet:
        tablet.press(f"{TO_DEFENSIVE_FIRE}{A_ROLL}c")
        tablet.wait_for("what if")
        app = Path(f"/proc/{app_of(host, 'anna')}/cmdline")
        host.process.kill()
    deadline = time.monotonic() + 10
    while app.exists() and app.read_text():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    with Terminal([UMPIRE, "--seat", "anna"]) as at_the_computer:
        at_the_computer.wait_for("what if")
