"""Runs an installed `umpire` from an empty folder: its data, its starter and its app."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import chdir

from scripts.terminal import Terminal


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["UMPIRE_HOME"] = folder
        check(sys.argv[1])
