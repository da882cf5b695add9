"""Prints each figure against its target. Timings vary too much to gate CI, so this never does."""

import argparse
import compileall
import os
import platform
import tempfile
from pathlib import Path

import umpire
import umpire_tui
from benchmark import (
    first_use,
    full_position,
    hosted,
    keys,
    long_match,
    pool_odds,
    screens,
    slow_link,
)

PARTS = {
    "keys": keys.measure,
    "screens": screens.measure,
    "first-use": first_use.measure,
    "memory": screens.measure_memory,
    "resolve": screens.measure_resolve,
    "odds": pool_odds.measure,
    "long-match": long_match.measure,
    "position": full_position.measure,
    "slow-link": slow_link.measure,
    "hosting": hosted.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    chosen = parser.parse_args().only or PARTS
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    for package in (umpire, umpire_tui):  # as an install does; an editable one may not have
        compileall.compile_dir(package.__path__[0], quiet=1)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| figure | Umpire | against | result | target | met |\n|---|---|---|---|---|---|")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["UMPIRE_HOME"] = folder
            for figure in PARTS[name](Path(folder)):
                print(figure, flush=True)


main()
