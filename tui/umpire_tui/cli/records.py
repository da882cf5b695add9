"""The commands that open the journal: `log`, and `resolve` with `--match`."""

import io
import sys
from argparse import Namespace

import umpire
from umpire.play.scripts import game_for_match, log_of, resolve_in_match
from umpire_tui.cli.answers import open_game, print_result, roll_asked_for
from umpire_tui.seat_names import seat_name


def resolve(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    game = game_for_match(library, options.match, open_game(library, options.game))
    roll = roll_asked_for(options, game)
    result = resolve_in_match(library, options.match, roll, options.side, seat_name(options.seat))
    print_result(options, result)


def log(options: Namespace) -> None:
    if options.format == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # CSV has its own line ends
    sys.stdout.writelines(log_of(options.match, options.format, seat_name(options.seat)))
