"""Start-up, keys, idling and memory on four charts, turn about with the bare app."""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import umpire
from benchmark.figures import Figure, compared
from scripts.terminal import NAMED_KEYS, UMPIRE, Terminal
from tests.helpers import MECHANISMS

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
STARTS, ROUNDS, IDLE_SECONDS, MANY_KEYS = 11, 4, 5, 10_000
QUIET = 0.06


class Scenario(NamedTuple):
    name: str
    arguments: str
    setup: str
    changes: str
    """Each of these keys changes a value. One marked `>` only moves the focus, untimed."""


SCENARIOS = (
    Scenario(
        "bombardment", "somme bombardment", ". . 8",
        "right right right t t u a w c >h right right left >f right right right left t u a c w",
    ),
    Scenario(
        "IFT with chained odds", "asl ift", ". m 7 f 8",
        "right right right right r r r r >t right right left >f right right c >a >l left p",
    ),
    Scenario(
        "To Hit with the kill", "asl to-hit", ". tab k n 14 a 6 m",
        "right right >h right right >a right >e right w >t v s s c >f b p >m >h left >e left w",
    ),
    Scenario(
        "40 dice against 40", "mechanisms pool-duel", "tab 40 d 40 a",
        "left left left left >d left left left >a right right right right >d right right right >a",
    ),
)  # fmt: skip


def measure(home: Path) -> Iterator[Figure]:
    for scenario in SCENARIOS:
        name, command = scenario.name, _prepare(scenario)
        starts = [(start_up(command, "help"), start_up(BARE, "ready")) for _ in range(STARTS)]
        yield compared(f"{name}: start-up", starts, 1.8)
        with ready(command, "help") as app, ready(BARE, "ready") as floor:
            bursts, floors = [], []
            for key in scenario.changes.split() * ROUNDS:
                burst = app.press(key.lstrip(">"), QUIET)
                floors.append(floor.press("a", QUIET).last_byte * 1000)
                bursts += [burst] if burst.size and not key.startswith(">") else []
            times, key_floor = [burst.last_byte * 1000 for burst in bursts], median(floors)
            yield Figure(f"{name}: a value, median", median(times), "ms", 4.5, key_floor)
            yield Figure(f"{name}: 95th percentile", quantiles(times, n=20)[-1], "ms", 8, key_floor)
            yield Figure(f"{name}: bytes", median(burst.size for burst in bursts), "bytes", 5000)
            tabs = [
                (app.press(key).last_byte * 1000, floor.press("a", QUIET).last_byte * 1000)
                for key in ("tab", "shift+tab") * 8
            ]
            yield compared(f"{name}: a tab", tabs, 15)
            app.settle(1)
            before = app.cpu_seconds()
            yield Figure(f"{name}: idle", app.settle(IDLE_SECONDS, IDLE_SECONDS).size, "bytes", 0)
            load = 100 * (app.cpu_seconds() - before) / IDLE_SECONDS
            yield Figure(f"{name}: idle", load, "% CPU", 1)


def measure_memory(home: Path) -> Iterator[Figure]:
    source = random.Random(1)
    for scenario in SCENARIOS:
        with ready(_prepare(scenario), "help") as app, ready(BARE, "ready") as floor:
            name = f"{scenario.name}: memory"
            yield Figure(name, app.memory_mib(), "MiB", 1.5, floor.memory_mib())
            keys = [*scenario.changes.replace(">", "").split(), "tab", "shift+tab", "enter", "down"]
            for _ in range(MANY_KEYS // 20):
                typed = "".join(NAMED_KEYS.get(key, key) for key in source.choices(keys, k=20))
                app.press(typed, 0.02)
                floor.press("a" * 20, 0.005)
            app.settle(1)
            yield Figure(
                f"{name} after 10,000 keys", app.memory_mib(), "MiB", 1.5, floor.memory_mib()
            )


def measure_resolve(home: Path) -> Iterator[Figure]:
    for request in (
        "somme bombardment factors=12 --dice 4",
        "asl ift fp=8 tem=2 --dice 3,4",
        "asl to-hit range=8 buttoned_up --dice 3,4",
    ):
        pairs = []
        for _ in range(STARTS):
            began = time.perf_counter()
            subprocess.run([UMPIRE, "resolve", *request.split()], check=True, capture_output=True)
            pairs.append(((time.perf_counter() - began) * 1000, start_up(BARE, "ready")))
        yield compared(f"`umpire resolve {' '.join(request.split()[:2])}`", pairs, 0.4)


def ready(command: list[str], text: str, env: dict[str, str] | None = None) -> Terminal:
    terminal = Terminal(command, env=env)
    terminal.wait_for(text)
    terminal.settle(0.5)
    return terminal


def start_up(command: list[str], text: str, env: dict[str, str] | None = None) -> float:
    with Terminal(command, env=env) as terminal:
        return terminal.wait_for(text) * 1000


def _prepare(scenario: Scenario) -> list[str]:
    """Save a match with the scenario's form filled in, and give the command that resumes it."""
    game, chart = scenario.arguments.split()
    files = ["--game-file", str(MECHANISMS)] if game == "mechanisms" else []
    first = umpire.Library(files[1:]).game(game).sequence().phases[0].opens
    with ready([UMPIRE, game, first, "--match", chart, *files], "help") as terminal:
        for key in [*scenario.setup.split(), "Q"]:
            terminal.press(key, QUIET)
        terminal.process.wait()
    return [UMPIRE, game, chart, "--match", chart, *files]
