"""The command `check`, for a player's own game files."""

import os
from argparse import Namespace

import umpire
from umpire.text.wording import printable


def check(options: Namespace) -> None:
    path = os.path.abspath(options.file)
    if os.path.isdir(path):
        path = os.path.join(path, "game.toml")
    if path.lower().endswith((".csv", ".tsv")):
        raise umpire.InputError(
            "This is a grid. Check the .toml file that names it, or run new-game with --from."
        )
    library = umpire.Library([path])
    library.games()  # reading them is what finds the problems
    if problems := library.problems_by_file.get(path):
        raise umpire.GameFileError(problems)
    print(printable(f"{options.file}: no problems."))
