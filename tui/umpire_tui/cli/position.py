"""The commands `play`, which reads quick lines, and `position`, which prints where units are."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

import umpire
from umpire.contract.messages import as_json
from umpire.errors import StorageError
from umpire.play import Seat, position
from umpire.play.playing import Reply, play_line
from umpire.play.scripts import seat_at
from umpire.text.wording import counted, printable, quoted
from umpire_tui.cli import prose
from umpire_tui.cli.answers import open_game, seeded_dice
from umpire_tui.cli.lines import input_lines, refuse_if_too_long
from umpire_tui.seat_names import seat_name

_COMMENT = "#"


def play(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    game = open_game(library, options.game)
    if options.match is None:
        raise umpire.InputError("Name the match to play in, as --match july.")
    refused = 0
    name = seat_name(options.seat)
    with closing(Seat(library, dice_source=seeded_dice(options), looks_from=name)) as seat:
        seat.open_or_start_match(options.match, game)
        for line in input_lines():
            if line.lstrip().startswith(_COMMENT):
                continue
            try:
                refuse_if_too_long(line)
                _print_reply(play_line(seat, line), as_an_object=options.json)
            except StorageError:
                raise  # The later lines would build on what was not saved.
            except umpire.UmpireError as error:
                refused += 1
                _print_refusal(line, error, as_an_object=options.json)
    if refused and not options.json:
        raise umpire.InputError(f"{counted(refused, 'line')} could not be used.")


def _print_reply(reply: Reply, *, as_an_object: bool) -> None:
    if as_an_object:
        answer = reply.answer
        fields = as_json(answer) if answer else {}
        if reply.said or not answer:
            fields["said"] = reply.said
        print(json.dumps(fields), flush=True)
        return
    lines = [reply.said, reply.question]
    if reply.result:
        lines += prose.result(reply.result)
    elif reply.odds:
        lines += prose.odds(reply.odds)
    for line in filter(None, lines):
        print(printable(line), flush=True)


def _print_refusal(line: str, error: umpire.UmpireError, *, as_an_object: bool) -> None:
    if as_an_object:
        print(json.dumps({"error": str(error)}), flush=True)
    else:
        print(printable(f"umpire: {quoted(line)}: {error}"), file=sys.stderr)


def show_position(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    with closing(seat_at(library, options.match, seat_name(options.seat))) as seat:
        if options.json:
            print(json.dumps(position.as_json(seat.match)))
            return
        for line in _in_words(seat):
            print(printable(line))


def _in_words(seat: Seat) -> Iterator[str]:
    match = seat.match
    yield f"Match: {match.name}. Turn {match.time.turn}, {match.phase.title}."
    rows = [row for row in position.rows_of(match) if row.units or row.has_markers]
    if not rows:
        yield "Umpire knows of no units."
    for row in rows:
        yield f"{row.name}, {row.words}" if row.words else row.name
        for unit in row.units:
            words = f"  {match.sides[unit.side]} {unit.label}"
            yield f"{words} ({unit.conditions})" if unit.conditions else words
