"""The hexes on a quick line, as in `F5 = 467 woods > G8 23` or `F5 467 to G6`.

Each hex begins a *group*, which runs to the next hex or the `>`. A group with a verb tells Umpire
something. One without names units for the roll.
"""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.board import Job, Pick, Statement, Verb
from umpire.model.chart import Chart
from umpire.model.inputs import Input
from umpire.model.match_view import MatchView
from umpire.model.position import Piece
from umpire.play.boards import board_in, has_a_board
from umpire.play.quick.counters import AGAINST, MOST_WORDS
from umpire.play.seat import Seat
from umpire.play.turns import other_side
from umpire.text.names import fold, matches
from umpire.text.numbers import read_number
from umpire.text.wording import quoted

_VERBS = tuple(Verb)
_A_TOTAL = re.compile(r"=[0-9]{1,2}")
_ROUGHLY_A_HEX = re.compile(r"[0-9]{0,2}[A-Za-z]{1,2}[0-9]{1,2}(/[0-9])?")
"""A line with no such word is read without loading the game's rules for the position."""


class Group(Struct):
    place: str
    """This is the hex as it was typed. It is empty in `to H6`."""
    is_enemys: bool
    words: list[str] = []

    @property
    def verbs(self) -> list[str]:
        return [fold(word) for word in self.words if fold(word) in _VERBS]


class Groups(Struct):
    """A line that has hexes, split up."""

    before: list[str] = []
    """These words come before the first hex, such as a chart's name."""
    groups: list[Group] = []
    enemys: list[str] = []
    """These words come after the `>`, and before any hex there."""
    has_against: bool = False


class HexWords(Struct):
    """What the groups of a line come to."""

    view: MatchView
    """This is the position as the line would leave it."""
    told: list[str] = []
    named: list[Piece] = []
    """The words that were told name these pieces."""
    own: list[Pick] = []
    target: Pick | None = None
    others: list[str] = []
    """These words, with any `>` among them, are for the form."""
    opens: Job | None = None


def groups_in(seat: Seat, words: Sequence[str], chart: Chart) -> Groups | None:
    """Split a line at its hexes, or return None if it has none. `chart` is the likely one."""
    if not has_a_board(seat.game) or not _ROUGHLY_A_HEX.search(" ".join(words)):
        return None
    tokens = _tokens_of(seat, words)
    line = Groups()
    group = None
    for number, word in enumerate(tokens):
        following = tokens[number + 1 :]
        is_moving = group is not None and Verb.MOVES in group.verbs
        if word == AGAINST:
            line.has_against = True
            group = None
        elif number == 0 and fold(word) == Verb.MOVES and _goes_on_to_a_hex(seat, following):
            group = Group("", is_enemys=False, words=[word])
            line.groups.append(group)
        elif (
            not is_moving
            and _is_a_hex(seat, chart, word, tokens[:number], following)
            and not _names_a_unit(seat, group, tokens, number)
        ):
            group = Group(word, line.has_against)
            line.groups.append(group)
        elif group:
            group.words.append(word)
        else:
            (line.enemys if line.has_against else line.before).append(word)
    if line.groups and len(tokens) > MOST_WORDS:
        raise InputError(f"The line is too long. It takes {MOST_WORDS} words at most.")
    return line if line.groups else None


def _tokens_of(seat: Seat, words: Sequence[str]) -> list[str]:
    """Set each `>` apart, and each `=` or `+` that follows a hex."""
    board = board_in(seat.game)
    tokens: list[str] = []
    for word in words:
        for part in filter(None, re.split(f"({AGAINST})", word)):
            before, sign, after = part.partition("=")
            follows_a_hex = board.is_like_a_place(before or (tokens[-1] if tokens else ""))
            if sign and follows_a_hex and not _A_TOTAL.fullmatch(part):
                tokens += filter(None, (before, sign, after))
            else:
                tokens.append(part)
    return tokens


def _goes_on_to_a_hex(seat: Seat, words: Sequence[str]) -> bool:
    return bool(words) and board_in(seat.game).is_like_a_place(words[0])


def _names_a_unit(seat: Seat, group: Group | None, words: Sequence[str], at: int) -> bool:
    """Say whether a word such as M4 is a tank's name, or a part of one, and not the next hex."""
    board = board_in(seat.game)
    if board.is_inside_a_name(words, at):
        return True
    if group is None or not group.place:
        return False
    is_new = bool(group.verbs) and group.verbs[-1] != Verb.IS
    has_a_verb = any(fold(word) in _VERBS for word in words[at + 1 : at + 2])
    if is_new and has_a_verb:
        return False
    return board.begins_a_unit(seat.match.view, group.place, words[at:], is_new=is_new)


def _is_a_hex(
    seat: Seat, chart: Chart, word: str, earlier: Sequence[str], following: Sequence[str]
) -> bool:
    """Say whether a word is a hex here. One that has always meant something else still does."""
    if not board_in(seat.game).is_like_a_place(word):
        return False
    next_word = fold(following[0]) if following else ""
    if next_word in _VERBS and next_word != Verb.GAINS:
        return True
    if matches(word, [*seat.presets, *seat.kept_counters]):
        return False
    if read_number(word.lower(), sums=True) is not None:  # 4x2 is eight, and 4X2 may be a hex.
        return word.isupper() and is_a_known_place(seat, word)
    if any(_can_read(field, word) for field in chart.inputs.values()):  # a5 is a gun's APCR.
        is_after_a_name = len(earlier) == 1 and earlier[0].replace("-", "").isalpha()
        comes_first = not earlier or earlier[-1] == AGAINST or is_after_a_name
        stands_alone = next_word in ("", AGAINST) or next_word.isdecimal()
        return comes_first and (word.isupper() or stands_alone) and is_a_known_place(seat, word)
    return True


def is_a_known_place(seat: Seat, word: str) -> bool:
    view = seat.match.view
    try:
        return view.knows(board_in(seat.game).place_named(view, word))
    except InputError:
        return False


def _can_read(field: Input, word: str) -> bool:
    if field.hidden or field.grammar is None:
        return False
    try:
        field.read(word)
    except InputError:
        return False
    return True


def read_groups(seat: Seat, line: Groups, chart: Chart, side: int) -> HexWords:
    """Take in what each group tells, and find the units that it names. `side` is rolling."""
    view = seat.match.view
    said = HexWords(view)
    kept = seat.kept_counters
    # A gun is typed in words that could pass for counters, so its chart reads those itself.
    has_a_gun = any(field.grammar and field.grammar.keeps_names for field in chart.inputs.values())
    enemys = list(line.enemys)
    for group in line.groups:
        its_side = other_side(side) if group.is_enemys else side
        takes_counters = not has_a_gun or _names_the_enemys_counters(view, group)
        pick, others = _read_group(said, group, its_side, kept, takes_counters=takes_counters)
        if not group.is_enemys:
            said.own.append(pick)
            said.others += others
            side = _side_of(said.view, pick, side) if line.has_against else side
        elif said.target:
            raise InputError(f"An attack has one target. Leave out {quoted(group.place)}.")
        else:
            said.target = pick
            enemys += board_in(view.game).beside_a_target(said.view, pick.place, others)
    places = [pick.place for pick in said.own]
    if line.has_against and len(set(places)) < len(places):
        raise InputError("A hex is named twice. Name it once, with all who fire from it.")
    if line.has_against:
        said.others += [AGAINST, *enemys]
    return said


def _names_the_enemys_counters(view: MatchView, group: Group) -> bool:
    """Counters after a target are some of those in it, if Umpire knows of any there."""
    if not (group.is_enemys and group.place):
        return False
    return bool(view.stack(board_in(view.game).place_named(view, group.place)))


def _side_of(view: MatchView, pick: Pick, usual: int) -> int:
    if pick.side is not None:
        return pick.side
    sides = view.sides_in(pick.place)
    return sides[0] if len(sides) == 1 else usual


def _read_group(
    said: HexWords, group: Group, side: int, kept: Mapping[str, str], *, takes_counters: bool
) -> tuple[Pick, list[str]]:
    board = board_in(said.view.game)
    place = board.place_named(said.view, group.place) if group.place else ""
    if not group.verbs:
        return board.pick(said.view, place, group.words, side, takes_counters=takes_counters)

    shares_the_hex = group.is_enemys and any(pick.place == place for pick in said.own)
    others: list[str] = []
    told_side = None
    for chosen, verb, words in _clauses(group.words):
        statement = Statement(
            place=place,
            chosen=chosen,
            verb=verb,
            words=words,
            side=side,
            kept=kept,
            is_a_target=group.is_enemys,
            spares=other_side(side) if shares_the_hex else None,
        )
        told = board.tell(said.view, statement)
        said.view = told.view
        said.told.append(told.words)
        said.named += told.named
        said.opens = told.opens
        others += told.others
        told_side = told.side
    return Pick(place, side=told_side), others


def _clauses(words: Sequence[str]) -> list[tuple[list[str], Verb, list[str]]]:
    """Split a group at its verbs. A move takes all the words after it."""
    chosen: list[str] = []
    clauses: list[tuple[list[str], Verb, list[str]]] = []
    for word in words:
        is_moving = bool(clauses) and clauses[-1][1] is Verb.MOVES
        if fold(word) in _VERBS and not is_moving:
            clauses.append(([] if clauses else chosen, Verb(fold(word)), []))
        elif clauses:
            clauses[-1][2].append(word)
        else:
            chosen.append(word)
    return clauses


def as_a_move(seat: Seat, words: Sequence[str]) -> list[str]:
    """Put in the `to` that the line for moves lets a player leave out."""
    if Verb.MOVES in map(fold, words):
        return list(words)
    board = board_in(seat.game)
    hexes = [number for number, word in enumerate(words) if board.is_like_a_place(word)]
    move = seat.match.view.position.move
    if not hexes:
        raise InputError("Type the hex that they leave and the one that they enter, as F5 G6.")
    if len(hexes) == 1 and (move is None or hexes[0] > 0):
        raise InputError("Now type the hex that they enter.")
    at = hexes[1] if len(hexes) > 1 else 0
    return [*words[:at], Verb.MOVES.value, *words[at:]]
