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
ANY_DICE = [4, 5, 3]
"""With dice, a shot has the same modifiers and refusals, and no odds need be worked out."""
ASL_SET_UP = "g enter 4 enter 3 enter r enter 2 enter 4 enter 44 enter enter"
"""Germans with ELR 4 and SAN 3 attack Russians with ELR 2 and SAN 4, in 1944."""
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
    pressed = []
    for word in script.split():
        if word in NAMED_KEYS or word.startswith("ctrl+"):
            pressed.append(word)
        else:
            pressed.extend(word.replace("_", " "))
    return pressed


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


def factors_and_dice():
    return [(roll["inputs"].get("factors"), roll["dice"]) for roll in logged()]


@contextlib.contextmanager
def locked(home):
    """As another program holds the journal."""
    with contextlib.closing(
        sqlite3.connect(home / "journal.sqlite3", isolation_level=None)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        yield
