"""A match of 50,000 rolls against one of 500."""

import os
import random
from collections.abc import Iterator
from contextlib import closing
from itertools import product
from pathlib import Path
from unittest.mock import patch

import umpire
from benchmark.figures import Figure, compared
from benchmark.screens import QUIET, ready
from scripts.terminal import UMPIRE, Terminal
from umpire.play import Origin, Seat, log

COMMAND = [UMPIRE, "asl", "ift"]


def measure(home: Path) -> Iterator[Figure]:
    long, usual = (_play(home / str(rolls), rolls) for rolls in (50_000, 500))
    starts = [(start_up(COMMAND, long), start_up(COMMAND, usual)) for _ in range(15)]
    yield _figure("start-up", starts, 1.2)
    with ready(COMMAND, "help", long) as big, ready(COMMAND, "help", usual) as small:

        def timed(before: str, key: str, after: str = "") -> tuple[float, float]:
            def once(terminal: Terminal) -> float:
                if before:
                    terminal.press(before, QUIET)
                taken = terminal.press(key, 0.15).last_byte * 1000
                if after:
                    terminal.press(after, 0.15)
                return taken

            return once(big), once(small)

        yield _figure("a key", [timed("", key) for key in ("right", "left") * 25], 1.2)
        yield _figure("a recorded roll", [timed("f\r34", "enter") for _ in range(40)], 1.2)
        yield _figure("a stack recalled", [timed("", "E", "\x7f") for _ in range(15)], 1.2)
        yield _figure("the log opens", [timed("", "L", "q") for _ in range(15)], 2)


def _figure(name: str, pairs: list[tuple[float, float]], limit: float) -> Figure:
    return compared(f"50,000 rolls against 500: {name}", pairs, limit)


def start_up(command: list[str], env: dict[str, str]) -> float:
    with Terminal(command, env=env) as terminal:
        taken = terminal.wait_for("help") * 1000
        terminal.hang_up()
        terminal.process.wait()
        return taken


def _play(home: Path, rolls: int) -> dict[str, str]:
    """Every roll is in one phase, with its checks left waiting: the worst case."""
    os.environ["UMPIRE_HOME"] = str(home)
    game, source = umpire.load_game("asl"), random.Random(1)
    with closing(Seat(umpire.Library())) as seat:
        seat.open_or_start_match("long", game)
        seat.move_phase(1)
        match = seat.match
        for side, nation in enumerate(("german", "russian")):
            match.keep("nationality", side, nation)
            match.keep("elr", side, 3)
            match.keep("enemy_san", side, 0)
        match.keep("year", 0, 44)
        plain, on_a_stack = (
            [umpire.resolve(fire, dice) for dice in product(range(1, 7), repeat=2)]
            for inputs in ({"fp": 8, "tem": 1}, {"fp": 8, "targets": "2x447 8-0"})
            for fire in [umpire.assess(game, "ift", inputs)]
        )
        with patch.object(match, "refresh"):  # nobody is looking, and it is most of the time
            for number in range(rolls):
                result = source.choice(plain if number % 10 else on_a_stack)
                entry_id = match.entries.new_id()
                log.add_roll(match, result, number % 2, Origin.ROLLED, entry_id=entry_id)
    return {"UMPIRE_HOME": str(home)}
