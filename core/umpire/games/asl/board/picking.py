"""Finding the units that a player means by some words, as in `F5 467 lmg`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    army_for,
    counter_of,
    is_weapon,
    name_of,
    state_of,
)
from umpire.games.asl.board.wording import MARKER_NAMES, stack_in_words
from umpire.games.asl.counters.counter import NATIONS, Counter, Marker, State, printed
from umpire.games.asl.counters.notation import Notation
from umpire.model.board import Pick, WhichUnitError
from umpire.model.match_view import MatchView
from umpire.model.position import Piece
from umpire.text.names import fold, matches
from umpire.text.wording import listed, quoted

_SPENT = (Marker.PREP_FIRE, Marker.FINAL_FIRE)
"""Of units that are otherwise alike, one with neither of these is the one that is meant."""
_SAYS_GOOD = re.compile(r":goo?d?\b")
_FEWEST_LETTERS_OF_A_SIDE = 3


def side_called(view: MatchView, word: str) -> int | None:
    """Return the side that a word names, by its name or its nation, or None."""
    may_be_short = len(word) >= _FEWEST_LETTERS_OF_A_SIDE
    for names in (view.sides, view.nations):
        found = matches(word, names, prefix=may_be_short)
        if len(found) == 1 and found[0]:
            return names.index(found[0])
    return None


def nation_called(word: str) -> str:
    found = matches(word, NATIONS, prefix=len(word) >= _FEWEST_LETTERS_OF_A_SIDE)
    return found[0] if len(found) == 1 else ""


def is_a_counter(notation: Notation, word: str) -> bool:
    """Say whether a word is meant as a counter, though it may be mistyped."""
    is_a_setting = "=" in word or "/" in word or word.startswith(("@", "+", "-"))
    is_a_hindrance = re.fullmatch(r"[1-9][x×*][a-z-]{4,}|[a-z-]+:(in|out)", fold(word))
    if is_a_setting or (is_a_hindrance and not notation.claims(word, among_others=False)):
        return False
    is_dice = re.fullmatch(r"[1-6]{4,}|[1-6](,[1-6])+", word)
    return word == UNKNOWN or (not is_dice and notation.claims(word, among_others=True))


def pick_in(
    view: MatchView, notation: Notation, place: str, words: Sequence[str], usual_side: int | None
) -> tuple[Pick, list[str]]:
    """Find the units that some words name. Returns the words that name none, too."""
    side = None
    wanted = []
    others = []
    for word in words:
        if (called := side_called(view, word)) is not None:
            side = called
        elif is_a_counter(notation, word):
            wanted.append(word)
        else:
            others.append(word)
    if not wanted:
        return Pick(place, side=side), others

    stack = view.stack(place, side)
    of_the_usual_side = [piece for piece in stack if piece.side == usual_side]
    pieces = _fitting_pieces(view, place, of_the_usual_side, stack, wanted)
    if len({piece.side for piece in pieces}) > 1:
        raise InputError(f"Those are of both sides. Name the one that you mean after {place}.")
    return Pick(place, tuple(piece.id for piece in pieces), pieces[0].side), others


def _fitting_pieces(
    view: MatchView,
    place: str,
    likely: Sequence[Piece],
    stack: Sequence[Piece],
    words: Sequence[str],
) -> list[Piece]:
    wishes: list[tuple[Counter, str]] = []
    for word in words:
        counters = [Counter(UNKNOWN)] if word == UNKNOWN else army_for(view, 0).counters(word)
        wishes += [(counter, word) for counter in counters]
    # Weapons go first, since they show who is meant. A bare name takes what the exact ones leave.
    wishes.sort(key=lambda wish: (not _names_a_weapon(wish[0], stack), _is_bare(*wish)))

    chosen: list[Piece] = []
    for number, (counter, word) in enumerate(wishes):
        fitting = [piece for piece in stack if _fits(view, piece, counter, word)]
        fitting = [piece for piece in fitting if piece not in chosen]
        fitting = [piece for piece in fitting if piece in likely] or fitting
        if not fitting:
            raise _not_there(view, place, word, is_one_more=wishes.index((counter, word)) < number)
        still_wanted = wishes[number:].count((counter, word))
        if still_wanted < len(fitting):
            fitting = _likeliest(view, place, fitting, chosen, stack)
        chosen.append(fitting[0])
    return [piece for piece in stack if piece in chosen]


def _names_a_weapon(counter: Counter, stack: Sequence[Piece]) -> bool:
    return any(is_weapon(piece) and name_of(piece) == counter.name for piece in stack)


def _is_bare(counter: Counter, word: str) -> bool:
    return counter == Counter(counter.name) and not _SAYS_GOOD.search(word)


def _fits(view: MatchView, piece: Piece, wanted: Counter, word: str) -> bool:
    """Say whether a piece has all that was typed. `:good` asks for one with no marker at all."""
    counter = counter_of(view, piece)
    if wanted.hexes is not None or wanted.markers & {Marker.HOLDS, Marker.AREA}:
        raise InputError(f"In a hex, {quoted(word)} takes no such suffix. Name only who fires.")
    for detail in ("name", "id", "letter", "variant", "nation"):
        if getattr(wanted, detail) and getattr(wanted, detail) != getattr(counter, detail):
            return False
    if _SAYS_GOOD.search(word):
        return counter.state is State.GOOD and set(_markers_of(piece)) == wanted.markers
    states = {State.BROKEN, State.DISRUPTED} if wanted.state is State.BROKEN else {wanted.state}
    is_in_that_state = wanted.state is State.GOOD or counter.state in states
    return is_in_that_state and wanted.markers <= piece.markers.keys()


def _likeliest(
    view: MatchView,
    place: str,
    fitting: list[Piece],
    chosen: Sequence[Piece],
    stack: Sequence[Piece],
) -> list[Piece]:
    """Narrow down pieces that all fit, or ask which is meant if they differ."""
    of_named_weapons = {piece.holder for piece in chosen}
    fitting = [piece for piece in fitting if piece.id in of_named_weapons] or fitting
    fitting = [piece for piece in fitting if piece.markers.keys().isdisjoint(_SPENT)] or fitting
    kinds = {_what_sets_apart(view, piece): piece for piece in fitting}
    if len(kinds) > 1:
        options = listed(typed_name(view, piece, fitting) for piece in kinds.values())
        label = printed(name_of(fitting[0]))
        raise WhichUnitError(f"Which {label} in {place}? Type {options}.")
    with_weapons = {piece.holder for piece in stack}
    return sorted(fitting, key=lambda piece: piece.id in with_weapons)


def _what_sets_apart(view: MatchView, piece: Piece) -> object:
    unlettered = replace(counter_of(view, piece), id=None, letter="")
    return piece.side, unlettered, tuple(_markers_of(piece))


def _markers_of(piece: Piece) -> list[str]:
    return [marker for marker in Marker if marker in piece.markers]


def typed_name(view: MatchView, piece: Piece, among: Sequence[Piece]) -> str:
    """Return the shortest word that picks a piece out from some others."""
    name = name_of(piece)
    if piece.counter == UNKNOWN:
        return name
    state = state_of(piece)
    suffixes = [state.value, *(marker for marker in _markers_of(piece) if marker in MARKER_NAMES)]
    words = [name, piece.counter, *(f"{name}:{suffix}" for suffix in suffixes)]
    for word in words:
        (wanted,) = army_for(view, piece.side).counters(word)
        fitting = [other for other in among if _fits(view, other, wanted, word)]
        if fitting == [piece]:
            return word
        is_as_good = len({_what_sets_apart(view, other) for other in fitting}) == 1
        if piece in fitting and is_as_good and word != name:
            return word
    return f"{name}#{piece.id}"


def _not_there(view: MatchView, place: str, word: str, *, is_one_more: bool) -> InputError:
    stack = view.stack(place)
    if not stack:
        return InputError(nothing_known_in(view, place))
    lack = f"too few for {quoted(word)}" if is_one_more else f"no {quoted(word)}"
    return InputError(f"{place} has {lack}. It has {stack_in_words(view, stack)}.")


def nothing_known_in(view: MatchView, place: str) -> str:
    if view.masked(place):
        return f"The stack in {place} is concealed from this seat. Its own player must name it."
    return f"Umpire knows of no unit in {place}. Say what is there, as {place} = 467 woods."
