"""A match with 300 units and 5,000 rolls between hexes, against a new one."""

import os
import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import umpire
from benchmark.figures import Figure, compared
from benchmark.long_match import start_up
from benchmark.screens import QUIET, ready
from scripts.terminal import UMPIRE, Terminal
from umpire.play import Seat
from umpire.play.playing import play_line

COMMAND = [UMPIRE, "asl"]
SET_UP = ("sides german russian", "elr 4 3", "san 0 0", "year 44", "phase pfph")
COLUMNS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
ROLLS = 5_000
ATTACK = "A2 > A5"
STARTS = 15


def measure(home: Path) -> Iterator[Figure]:
    full = _play(home / "full", COLUMNS, ROLLS)
    for name, columns in (("a new match", ""), ("a match of 12 units", "A")):
        small = _play(home / name, columns, rolls=0)
        yield from _compare(name, full, small, between_hexes=bool(columns))


def _compare(
    name: str, full: dict[str, str], small: dict[str, str], *, between_hexes: bool
) -> Iterator[Figure]:
    """Both sit at the same form: an attack between hexes, or else an empty IFT."""
    heading = f"300 units and 5,000 rolls against {name}"
    for env in (full, small):
        with ready(COMMAND, "help", env) as terminal:
            terminal.press(f":{ATTACK}\r" if between_hexes else ":ift 8\r", 0.5)
            terminal.hang_up()
            terminal.process.wait()
    starts = [(start_up(COMMAND, full), start_up(COMMAND, small)) for _ in range(STARTS)]
    yield compared(f"{heading}: start-up", starts, 1.2)

    with ready(COMMAND, "help", full) as big, ready(COMMAND, "help", small) as little:
        for terminal in (big, little):
            terminal.press("z", QUIET)
        keys = [(_key(big, key), _key(little, key)) for key in ("right", "left") * 25]
        yield compared(f"{heading}: a key", keys, 1.2)


def _key(terminal: Terminal, key: str) -> float:
    return terminal.press(key, 0.15).last_byte * 1000


def _play(home: Path, columns: str, rolls: int) -> dict[str, str]:
    """Put twelve counters in each column, and fire to no effect, so that none is lost."""
    os.environ["UMPIRE_HOME"] = str(home)
    source = random.Random(1)
    with closing(Seat(umpire.Library())) as seat:
        seat.open_or_start_match("full", umpire.load_game("asl"))
        for line in SET_UP:
            play_line(seat, line)
        for column in columns:
            play_line(seat, f"{column}2 = german 3x467 hmg lmg 8-0 woods")
            play_line(seat, f"{column}5 = russian 3x447 mmg lmg 8-0 stone")
        for number in range(rolls):
            column = source.choice(columns)
            play_line(seat, f"{column}2 467 467 467 > {column}5 56")
            if number % 100 == 99:
                for phase in ("rph", "pfph", "rph", "pfph"):
                    play_line(seat, f"phase {phase}")
    return {"UMPIRE_HOME": str(home)}
