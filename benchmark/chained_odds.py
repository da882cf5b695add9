"""Odds by Umpire and by icepool: an IFT attack on a squad and on a stack, and 40 dice against 40.

Each answer comes from a new process, so no cache is warm. Imports and reading the charts' files
are left out on both sides.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

import umpire
from benchmark.figures import Figure, compared
from tests import oracle
from tests.helpers import MECHANISMS
from umpire.engine.forecast import Forecast

QUESTIONS = {
    "ift": "IFT to morale check",
    "stack": "a stack of three",
    "duel": "40 dice against 40",
}


def measure(home: Path) -> Iterator[Figure]:
    def cold(who: str, question: str) -> tuple[float, str]:
        command = [sys.executable, "-m", "benchmark.chained_odds", who, question]
        seconds, answer = subprocess.check_output(command, text=True).split(maxsplit=1)
        return float(seconds) * 1000, answer

    for question, name in QUESTIONS.items():
        runs = [(cold("umpire", question), cold("icepool", question)) for _ in range(11)]
        assert runs[0][0][1] == runs[0][1][1], "the two answers differ"
        yield compared(f"{name}, against icepool", [(own[0], other[0]) for own, other in runs], 1)


if __name__ == "__main__":
    asl, mechanisms = umpire.load_game("asl"), umpire.Library([MECHANISMS]).game("mechanisms")
    asl.charts()
    for chart in ("ift", "rally"):  # these import their procedures
        umpire.assess(asl, chart)
    stack = {"fp": 16, "targets": "3x447", "enemy_nationality": "russian"}
    umpire.assess(asl, "ift", {**stack, "targets": "426"})
    questions: dict[tuple[str, str], Callable[[], dict[str, Fraction]]] = {
        ("umpire", "ift"): lambda: umpire.chain_odds(
            umpire.assess(asl, "ift", {"fp": 16, "target_morale": 7})
        ),
        ("icepool", "ift"): lambda: oracle.squad_fate(16, 0, 7),
        ("umpire", "stack"): lambda: dict(Forecast(umpire.assess(asl, "ift", stack)).fates[0][1]),
        ("icepool", "stack"): lambda: oracle.one_of_three_russian_squads(16, 0),
        ("umpire", "duel"): lambda: umpire.odds(
            umpire.assess(mechanisms, "pool-duel", {"attack": 40, "defense": 40})
        ),
        ("icepool", "duel"): lambda: oracle.pool_duel(40, 40),
    }
    began = time.perf_counter()
    odds = questions[sys.argv[1], sys.argv[2]]()
    print(time.perf_counter() - began, sorted(odds.items()))
