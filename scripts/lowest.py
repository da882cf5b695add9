"""Prints what Umpire and its tests need, each at the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

NOT_FOR_THESE_TESTS = ("mypy", "ruff", "import-linter", "pytest-textual-snapshot")

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())[
        "project"
    ]
    for requirement in (*project["dependencies"], *project["optional-dependencies"]["dev"]):
        found = re.match(r"([\w-]+)>=([\d.]+)", requirement)
        if found and found[1] not in NOT_FOR_THESE_TESTS:
            print(f"{found[1]}=={found[2]}")
