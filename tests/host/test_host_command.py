"""What `umpire host` refuses before it serves anything."""

import os
import socket
import subprocess
import sys

import pytest

from tests.helpers import cli

HOST = "host --bind 127.0.0.1 --ssh-port 0"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--code 1234", "at least 8 characters"),
        ("--code=---------", "at least 8 characters"),
        ("--ssh-port 70000", "A port is from"),
        ("--web-port 0", "Add --browser"),
        ("--bind tablet", "not an IP address"),
        ("--key tablet.pub", "as --key anna=tablet.pub"),
        ("--key anna=missing.pub", "Cannot read"),
        (f"--key anna={__file__}", "has no public key"),
        ("--free ../anna", "one word"),
        ("chess", "no game"),
    ],
)
def test_bad_options_are_named(options, words):
    run = cli(f"{HOST} {options}")
    assert run.status == 2
    assert words in run.err


def test_a_port_that_is_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        run = cli(f"{HOST} --browser --web-port {port}")
    assert f"Cannot use port {port}" in run.err
    assert "--web-port" in run.err


@pytest.mark.parametrize("name", ["ssh-key", "page.pem"])
def test_a_damaged_key_is_named_and_left_as_it_is(home, name):
    (home / "host").mkdir()
    (home / "host" / name).write_text("rubbish")
    assert f"delete {home}/host/{name}" in cli(f"{HOST} --browser --web-port 0").err
    assert (home / "host" / name).read_text() == "rubbish"


def test_a_system_with_no_ptys_is_told_so(monkeypatch):
    monkeypatch.delattr(os, "openpty")
    assert "no ptys" in cli(HOST).err


def test_no_other_command_imports_what_hosting_needs():
    program = """
import sys
import umpire_tui.app
from umpire_tui.cli import answers, backups, batch, game_files, launch, main, position, records
print([name for name in ("asyncssh", "cryptography", "ifaddr", "segno", "websockets") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
