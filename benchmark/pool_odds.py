"""The odds of 40 dice against 40, by Umpire and by icepool.

Each answer comes from a new process, so no cache is warm. Imports and reading the chart's file
are left out on both sides.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import umpire
from benchmark.figures import Figure, compared
from tests import oracle
from tests.helpers import MECHANISMS


def measure(home: Path) -> Iterator[Figure]:
    runs = [(_cold("umpire"), _cold("icepool")) for _ in range(11)]
    assert runs[0][0][1] == runs[0][1][1], "the two answers differ"
    times = [(own[0], other[0]) for own, other in runs]
    yield compared("40 dice against 40, against icepool", times, 1)


def _cold(who: str) -> tuple[float, str]:
    command = [sys.executable, "-m", "benchmark.pool_odds", who]
    seconds, answer = subprocess.check_output(command, text=True).split(maxsplit=1)
    return float(seconds) * 1000, answer


if __name__ == "__main__":
    mechanisms = umpire.Library([MECHANISMS]).game("mechanisms")
    began = time.perf_counter()
    if sys.argv[1] == "umpire":
        odds = umpire.odds(umpire.assess(mechanisms, "pool-duel", {"attack": 40, "defense": 40}))
    else:
        odds = oracle.pool_duel(40, 40)
    print(time.perf_counter() - began, sorted(odds.items()))
