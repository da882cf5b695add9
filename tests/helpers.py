import contextlib
import io
import json
import sqlite3
from pathlib import Path
from typing import NamedTuple

import umpire
from umpire_tui.cli.main import main

TESTS = Path(__file__).parent
ROOT = TESTS.parent
MECHANISMS = ROOT / "examples/mechanisms/game.toml"
SIZES = [(80, 24), (120, 36), (60, 40), (80, 15)]
NAMED_KEYS = {
    "home",
    "delete",
    "enter",
    "tab",
    "shift+tab",
    "up",
    "down",
    "left",
    "right",
    "escape",
    "backspace",
}


def ask(game, chart, dice=None, rulings=None, /, **inputs):
    request = {"game": game, "chart": chart, "inputs": inputs, "dice": dice, "rulings": rulings}
    return umpire.answer(request)


def somme(chart, dice=None, rulings=None, /, **inputs):
    return ask("somme", chart, dice, rulings, **inputs)


def asl(chart, dice=None, rulings=None, /, **inputs):
    return ask("asl", chart, dice, rulings, **inputs)


def two_dice(total):
    """Never doubles, except for 2 and 12."""
    first = max(total - 6, 1)
    return [first, total - first]


def marks(answer):
    return {step["source"] for step in answer["trace"]}


def keys(script):
    """Words are key names or runs of characters, in which `_` is the space bar."""
    return [
        key
        for word in script.split()
        for key in ([word] if word in NAMED_KEYS else word.replace("_", " "))
    ]


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(line, *more):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([*line.split(), *map(str, more)])
    return Run(status, out.getvalue(), err.getvalue())


def logged(match=None):
    return cli("log --format json", *(["--match", match] if match else [])).json


@contextlib.contextmanager
def locked(home):
    """As another program holds the journal."""
    with contextlib.closing(
        sqlite3.connect(home / "journal.sqlite3", isolation_level=None)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        yield
