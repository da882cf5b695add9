"""The odds of an IFT attack through the morale check, by Umpire and by icepool.

Each answer comes from a new process, so no cache is warm. Imports and reading the charts' files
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


def measure(home: Path) -> Iterator[Figure]:
    def cold(who: str) -> tuple[float, str]:
        command = [sys.executable, "-m", "benchmark.chained_odds", who]
        seconds, answer = subprocess.check_output(command, text=True).split(maxsplit=1)
        return float(seconds) * 1000, answer

    ours, theirs = zip(*((cold("umpire"), cold("icepool")) for _ in range(11)), strict=True)
    assert ours[0][1] == theirs[0][1], "the two answers differ"
    pairs = [(own[0], other[0]) for own, other in zip(ours, theirs, strict=True)]
    yield compared("IFT to morale check, against icepool", pairs, 1)


if __name__ == "__main__":
    game = umpire.load_game("asl")
    game.charts()
    began = time.perf_counter()
    if sys.argv[1] == "umpire":
        odds = umpire.chain_odds(umpire.assess(game, "ift", {"fp": 16, "target_morale": 7}))
    else:
        odds = oracle.squad_fate(16, 0, 7)
    print(time.perf_counter() - began, sorted(odds.items()))
