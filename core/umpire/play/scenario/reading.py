"""Reading the parts of a card as players write them, whether on a line or in a file."""

import re
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.journal.records import LAST_TURN
from umpire.model.card import Layout, Reinforcement
from umpire.model.domains import Numbers
from umpire.model.game import Game, Phase
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.play.boards import board_in, has_a_board
from umpire.text.names import matches, pick
from umpire.text.numbers import read_number
from umpire.text.wording import plain_dashes, printable, quoted

LONGEST_TEXT = 1000
MOST_ENTRIES = 200
"""A card holds this many reinforcements, and as many special rules and awards."""
_MOST_BOARDS = 30

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_ISO_DATE = re.compile(r"([0-9]{4})(?:-(0?[1-9]|1[0-2])(?:-[0-9]{1,2})?)?")
_YEAR = re.compile(r"\b[0-9]{4}\b")
_WORD = re.compile(r"[A-Za-z]{3,}")


class Date(Struct, frozen=True):
    text: str
    facts: dict[str, Value]
    """These are its year and its month, if the game keeps them."""


def read_text(text: str) -> str:
    text = " ".join(printable(text).split())
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is over {LONGEST_TEXT:,} characters. Shorten it.")
    return text


def read_turn(word: object) -> int:
    turn = Numbers(1, LAST_TURN).read("The turn", word, prefix=False)
    assert isinstance(turn, int)
    return turn


def read_length(game: Game, word: object) -> int:
    """Return the number of player turns in a length such as 5, or 5.5 where a turn has halves."""
    halves = game.sequence().player_turns
    turns = read_number(word)
    if turns is None or not 0 < turns <= LAST_TURN or Fraction(turns * halves).denominator > 1:
        example = "6, or 5.5 if only the first side has a sixth" if halves > 1 else "6"
        raise InputError(f"{quoted(word)} is not a number of turns. Give one such as {example}.")
    return int(turns * halves)


def read_date(game: Game, text: str) -> Date:
    text = read_text(plain_dashes(text))
    if iso := _ISO_DATE.fullmatch(text):
        year = iso[1]
        months = [int(iso[2])] if iso[2] else []
    else:
        years = _YEAR.findall(text)
        named = [
            name for word in _WORD.findall(text) for name in matches(word, _MONTHS, prefix=True)
        ]
        if len(years) != 1 or len(named) != 1:
            raise InputError(f"{quoted(text)} is not a clear date. Write it as 12 July 1944.")
        year = years[0]
        months = [_MONTHS.index(named[0]) + 1]
    facts = {}
    if "year" in game.kept:
        facts["year"] = game.kept["year"].read(year)
    if "month" in game.kept and months:
        facts["month"] = game.kept["month"].read(months[0])
    return Date(text, facts)


def read_layout(view: MatchView, rows: list[str]) -> Layout:
    """Read the boards, a row at a time. Every hex that is known must be on one of them."""
    layout = tuple(tuple(row.replace(",", " ").split()) for row in rows if row.strip())
    if sum(map(len, layout)) > _MOST_BOARDS:
        raise InputError(f"A layout has {_MOST_BOARDS} boards and gaps at most.")
    board = board_in(view.game)
    board.check_layout(layout)
    for place in view.known_places():  # Naming it again raises if it is on none of the boards.
        board.place_named(replace(view, boards=layout), place)
    return layout


def with_units(view: MatchView, stack: Reinforcement, text: str) -> Reinforcement:
    """Give a stack its units. In a game that keeps no position, they are only words."""
    text = read_text(text)
    if not text:
        raise InputError("Name the units that come on.")
    pieces = []
    if has_a_board(view.game):
        pieces = board_in(view.game).read_units(view, words_of(text), stack.side)
    secret = next((piece.secret for piece in pieces if piece.secret), None)
    return replace(stack, units=text, secret=secret)


def words_of(text: str) -> list[str]:
    return plain_dashes(text).replace(",", " ").split()


def read_side(view: MatchView, word: str) -> int:
    if nations := matches(word, [nation for nation in view.nations if nation]):
        return view.nations.index(nations[0])
    return view.sides.index(pick(word, view.sides, "The match has no side", prefix=True))


def phase_called(game: Game, word: str) -> Phase | None:
    return next((phase for phase in game.sequence().phases if matches(word, phase.names)), None)
