"""The slowest key of a walk through the app, in which each part is used for the first time.

A chart is read, and much of the code imported, by the first key that needs it.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmark.figures import Figure
from benchmark.screens import NATIONS, ready
from scripts.terminal import UMPIRE

WALKS = 3
QUIET = 0.1
LINES = (
    "2x467 lmg 9-1 > 447 woods @3 12",
    "F5 = 2x467 lmg woods",
    "F9 = russian t-34/85 open",
    "H5 = pak 40 woods",
    "H5 > F9 23",
)
PAGES = "? q L q P q C q G q"
EVERY_TAB_OF_A_TURN = "tab tab tab tab tab tab tab tab . " * 8


def measure(home: Path) -> Iterator[Figure]:
    keys = [*NATIONS.split(), "."]
    for line in LINES:
        keys += [":", *line, "enter", "X", "X"]
    keys += [*PAGES.split(), *EVERY_TAB_OF_A_TURN.split()]
    walks = [_walk(keys, f"walk {number}") for number in range(WALKS)]
    times = [median(times_of_a_key) for times_of_a_key in zip(*walks, strict=True)]
    yield Figure(f"the slowest of {len(keys)} keys, each part used first", max(times), "ms", 100)


def _walk(keys: list[str], match: str) -> list[float]:
    """Return how many milliseconds each key takes to show on the screen."""
    with ready([UMPIRE, "asl", "rally", "--match", match], "help") as app:
        return [app.press(key, QUIET).first_byte * 1000 for key in keys]
