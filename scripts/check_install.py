"""Runs an installed `umpire` from an empty folder: its data, its starter, its app and its page."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from http.client import HTTPSConnection

from scripts.hosting import trusting_anything
from scripts.terminal import Terminal

_HOST_ON_LOOPBACK = "host --browser --bind 127.0.0.1 --ssh-port 0 --web-port 0"


def check(umpire: str) -> None:
    def output(line: str) -> str:
        return subprocess.check_output([umpire, *line.split()], text=True)

    output("new-game mine")
    games = {chart["game"] for chart in json.loads(output("charts --json"))}
    assert games == {"somme", "asl", "mine"}, games
    assert output("resolve somme defensive-fire factors=6 tank --dice 34").startswith("R:")
    with Terminal([umpire, "asl"]) as terminal:
        terminal.wait_for("Set up the match")
        terminal.press("..8t2\r34\r")
        terminal.wait_for("pin task check")
    with Terminal([umpire, *_HOST_ON_LOOPBACK.split()], size=(100, 50)) as terminal:
        terminal.wait_for("Ctrl+C stops the host")
        (port,) = re.findall(r"https://127.0.0.1:(\d+)", terminal.text)
        line = HTTPSConnection("127.0.0.1", int(port), context=trusting_anything())
        line.request("GET", "/xterm.js")
        assert b"Terminal" in line.getresponse().read()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["UMPIRE_HOME"] = folder
        check(sys.argv[1])
