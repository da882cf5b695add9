"""Start-up, keys, idling and memory on three charts, turn about with the bare app."""

import random
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import umpire
from benchmark.figures import Figure, compared
from scripts.terminal import NAMED_KEYS, UMPIRE, Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
STARTS, ROUNDS, IDLE_SECONDS, MANY_KEYS = 15, 3, 5, 10_000
QUIET = 0.06


class Scenario(NamedTuple):
    name: str
    arguments: str
    setup: str
    changes: str
    """Each of these keys changes a value. One marked `>` only moves the focus, untimed."""


NATIONS = "G S g enter 4 enter 3 enter r enter 2 enter 4 enter 44 enter enter q"
ATTACK = ":2x467_hmg_9-1>3x447_8-0_stone@3 enter"
SCENARIOS = (
    Scenario(
        "bombardment", "somme bombardment", ". . 8",
        "right right right t w u a e c >h right right left >f right right right left r u a c e",
    ),
    Scenario(
        "IFT on a stack", "asl ift", f"{NATIONS} . {ATTACK}",
        ">@ right right right right left left left left left left right right "
        ">h right right left left >z right left left right c c p p",
    ),
    Scenario(
        "To Hit with the kill", "asl to-hit", f"{NATIONS} . tab F 75L_t_rof1 enter E 11/6 enter",
        ">r right right left left >h right right left left >a right left >e right left V V V w w",
    ),
    Scenario(
        "Catalogue tanks by hex", "asl to-hit",
        f"{NATIONS} . :F5_=_ivh_ce_woods>F9_=_t-34/85_open enter",
        ">h right right left left >a right left >d right right left left >o right left",
    ),
)  # fmt: skip
OVERLAY = """format = 3
extends = "asl"
charts.ift.table.cells = [{ row = 1, column = 1, value = "1MC" }]
"""


def measure(home: Path) -> Iterator[Figure]:
    for scenario in SCENARIOS:
        name, command = scenario.name, _prepare(scenario)
        starts = [(start_up(command, "help"), start_up(BARE, "ready")) for _ in range(STARTS)]
        yield compared(f"{name}: start-up", starts, 2.2)
        with ready(command, "help") as app, ready(BARE, "ready") as floor:
            bursts, floors, packed = [], [], []
            stream = zlib.compressobj()
            stream.compress(app.raw)
            stream.flush(zlib.Z_PARTIAL_FLUSH)
            for key in scenario.changes.split() * ROUNDS:
                burst = app.press(key.lstrip(">"), QUIET)
                floors.append(floor.press("a", QUIET).last_byte * 1000)
                output = app.raw[len(app.raw) - burst.size :]
                small = stream.compress(output) + stream.flush(zlib.Z_PARTIAL_FLUSH)
                if burst.size and not key.startswith(">"):
                    bursts.append(burst)
                    packed.append(len(small))
            times, key_floor = [burst.last_byte * 1000 for burst in bursts], median(floors)
            yield Figure(f"{name}: a value, median", median(times), "ms", 4.5, key_floor)
            yield Figure(f"{name}: the slowest value", max(times), "ms", 100)
            yield Figure(f"{name}: bytes", median(burst.size for burst in bursts), "bytes", 5000)
            yield Figure(f"{name}: bytes, compressed", median(packed), "bytes", 500)
            tabs = [
                (app.press(key).last_byte * 1000, floor.press("a", QUIET).last_byte * 1000)
                for key in ("tab", "shift+tab") * 8
            ]
            yield compared(f"{name}: a tab", tabs, 15)
            yield Figure(f"{name}: Find opens", _time_to_open_find(app), "ms", 100)
            app.settle(1)
            before = app.cpu_seconds()
            yield Figure(f"{name}: idle", app.settle(IDLE_SECONDS, IDLE_SECONDS).size, "bytes", 0)
            load = 100 * (app.cpu_seconds() - before) / IDLE_SECONDS
            yield Figure(f"{name}: idle", load, "% CPU", 1)


def _time_to_open_find(app: Terminal) -> float:
    """Time the first opening, which is the slowest, until its list is on the screen."""
    pressed_at = app.seconds_since_launch
    app.send(b"/")
    milliseconds = (app.wait_for("Type a chart", 5) - pressed_at) * 1000
    app.settle(1)
    app.press("\x7f", 0.5)
    return milliseconds


def measure_memory(home: Path) -> Iterator[Figure]:
    source = random.Random(1)
    for scenario in SCENARIOS:
        with ready(_prepare(scenario), "help") as app, ready(BARE, "ready") as floor:
            name = f"{scenario.name}: memory"
            yield Figure(name, app.memory_mib(), "MiB", 1.6, floor.memory_mib())
            keys = [*scenario.changes.replace(">", "").split(), "tab", "shift+tab", "enter", "down"]
            for _ in range(MANY_KEYS // 20):
                typed = "".join(NAMED_KEYS.get(key, key) for key in source.choices(keys, k=20))
                app.press(typed, 0.02)
                floor.press("a" * 20, 0.005)
            app.settle(1)
            yield Figure(
                f"{name} after 10,000 keys", app.memory_mib(), "MiB", 1.6, floor.memory_mib()
            )


def measure_resolve(home: Path) -> Iterator[Figure]:
    for request, overlay in (
        ("somme bombardment factors=12 --dice 4", ""),
        ("asl ift fp=8 tem=2 --dice 3,4", ""),
        ("asl to-hit range=8 buttoned_up --dice 3,4", ""),
        ("asl to-hit gun=pak40 vehicle=t-34/85 range=8 year=44 --dice 3,4", ""),
        ("asl ift fp=8 tem=2 --dice 3,4", OVERLAY),
    ):
        if overlay:
            (home / "games").mkdir(exist_ok=True)
            (home / "games/mine.toml").write_text(overlay)
        pairs = []
        for _ in range(STARTS):
            began = time.perf_counter()
            subprocess.run([UMPIRE, "resolve", *request.split()], check=True, capture_output=True)
            pairs.append(((time.perf_counter() - began) * 1000, start_up(BARE, "ready")))
        name = f"`umpire resolve {' '.join(request.split()[:2])}`"
        name += " from the catalogue" * ("gun=" in request) + " with an overlay" * bool(overlay)
        yield compared(name, pairs, 0.7)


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
    first = umpire.load_game(game).sequence().phases[0].opens
    with ready([UMPIRE, game, first, "--match", scenario.name], "help") as terminal:
        for key in scenario.setup.split():
            terminal.press(key.replace("_", " "), 0.3)
        terminal.hang_up()
        terminal.process.wait()
    return [UMPIRE, game, chart, "--match", scenario.name]
