"""The commands `scenario`, which sets a match up and prints its card, and `report`."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

import umpire
from umpire.play import Match, overlays
from umpire.play.scenario.points import score_in_words, tally_of
from umpire.play.scenario.scripts import seat_without, start_from_file
from umpire.play.scenario.wording import card_in_words
from umpire.play.scripts import seat_at
from umpire.report.writing import report_of
from umpire.text.wording import printable
from umpire_tui.seat_names import seat_name


def scenario(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    name = seat_name(options.seat)
    match_name = options.match
    if options.file:
        match_name = start_from_file(library, options.file, match_name, name)
    with closing(seat_without(library, match_name, name, options.overlays_without)) as seat:
        for overlay in options.overlays_with:
            overlays.choose(seat, overlay, is_on=True)
        for line in _in_words(seat.match):
            print(printable(line))


def _in_words(match: Match) -> Iterator[str]:
    yield f"Match: {match.name}. Turn {match.time.turn}, {match.phase.title}."
    if match.card.title:
        yield f"Scenario: {match.card.title}"
    for heading, text in card_in_words(match):
        yield f"{heading}: {text}"
    yield from score_in_words(match, tally_of(match))


def report(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The page says that it is in UTF-8.
    with closing(seat_at(library, options.match, seat_name(options.seat))) as seat:
        sys.stdout.writelines(report_of(seat.match, options.format))
