"""Changing what is in a hex: `F5 447 is broken`, `F5 is not concealed`, `G7 is smoke`."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board import places
from umpire.games.asl.board.lifetimes import DIRECTED, HALTED, MELEE, PINNED, TRIED, USED, WINDED
from umpire.games.asl.board.picking import is_a_counter, nothing_known_in, pick_in
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    counter_of,
    is_broken,
    is_personnel,
    is_weapon,
    showing,
    with_its_secret,
    with_marker,
    with_their_weapons,
)
from umpire.games.asl.board.telling import counters_in, hex_in_words, with_counters
from umpire.games.asl.board.wording import MARKER_NAMES, names_of
from umpire.games.asl.counters.counter import Counter, Marker, State
from umpire.games.asl.counters.notation import Notation
from umpire.games.asl.counters.suffixes import check_states
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.model.board import Statement, Told
from umpire.model.match_view import MatchView
from umpire.model.position import Fate, Piece, taken_out, unmarked
from umpire.text.names import fold, pick
from umpire.text.wording import quoted

_NOT = ("not", "no")
_STATES = (State.GOOD, State.PINNED, State.BROKEN, State.DISRUPTED, State.BERSERK)
_FOR_WEAPONS = (Marker.MALFUNCTIONED, Marker.CAPTURED, Marker.MOVED, "dropped", "recovered")
_FATES = {
    "gone": None,
    "eliminated": None,
    "dummy": Fate.MISTAKEN,
    "exited": Fate.EXITED,
    "prisoner": Fate.CAPTURED,
}
_FOR_EITHER = (*FIRE_MARKERS, "fresh", "gone", "eliminated", "dummy", "exited")
_OTHER_SPELLINGS = {
    "surrendered": "prisoner",
    "malfunctioned": "malf",
    "carried": "moved",
}
_WORDS = tuple(
    map(
        str,
        dict.fromkeys([*_STATES, *MARKER_NAMES, *_FOR_WEAPONS, *_FOR_EITHER, "repaired", *_FATES]),
    )
)


def correct(view: MatchView, notation: Notation, statement: Statement) -> Told:
    name = statement.place
    chosen, unread = pick_in(view, notation, name, statement.chosen, None)
    if unread:
        raise InputError(f"{quoted(unread[0])} is no counter in {name}. Put it after 'is'.")
    if not statement.words:
        raise InputError(f"Say what it is, as {name} is concealed, or {name} 467 is broken.")
    stack = view.stack(name, chosen.side)
    ids = chosen.units or tuple(piece.id for piece in stack)
    before = view

    words = places.with_figures_joined(statement.words)
    counters = [word for word in words if is_a_counter(notation, word)]
    if counters:
        view = _swapped(view, notation, statement, chosen.units, counters)

    is_denied = False
    for word in words:
        if fold(word) in _NOT:
            is_denied = True
        elif word not in counters:
            view = _with_word(view, statement, ids, word, is_denied=is_denied)
            is_denied = False
    if is_denied:
        raise InputError(f"Say what comes off after 'not', as {name} is not concealed.")

    news = f"{hex_in_words(view, name)}."
    if lost := [piece for piece in stack if view.position.pieces[piece.id].is_gone]:
        news += f" {how_they_went(view, lost[0])}: {names_of(before, lost)}."
    return Told(view, news, named=[*view.stack(name), *lost])


def how_they_went(view: MatchView, piece: Piece) -> str:
    fate = view.position.pieces[piece.id].fate
    if fate is Fate.EXITED:
        return "Exited"
    return "Taken prisoner" if fate is Fate.CAPTURED else "Taken out"


def _swapped(
    view: MatchView,
    notation: Notation,
    statement: Statement,
    ids: Sequence[int],
    words: Sequence[str],
) -> MatchView:
    """Put other counters in place of the chosen ones. The first is the same unit still."""
    name = statement.place
    if not ids:
        raise InputError(f"Name the counter that changes, as {name} 467 is 247, or use {name} =.")
    old, *also_replaced = (view.position.pieces[id] for id in ids)
    counters = [counter for word in words for counter in counters_in(notation, word)]
    if old.counter == UNKNOWN:  # What was under it stays concealed until something reveals it.
        counters = [replace(each, markers=each.markers | {Marker.CONCEALED}) for each in counters]
    first, *more = counters
    bare = unmarked(old, *FIRE_MARKERS, Marker.HIDDEN)
    if first.state is State.GOOD and not first.markers:  # A name alone leaves it as it stands.
        bare = old
        first = replace(first, state=counter_of(view, old).state)
        first = replace(first, markers=counter_of(view, old).markers)
        check_states(first, words[0])
    new = showing(view, bare, first)
    if old.counter != UNKNOWN and is_weapon(new) != is_weapon(old):
        raise InputError(f"A unit and a weapon cannot swap. Use 'is gone', and then {name} +.")

    view = view.with_items(new, *(taken_out(piece, Fate.MISTAKEN) for piece in also_replaced))
    if more:
        view, _ = with_counters(view, name, old.side, more, replaced=())
    return view


def _with_word(
    view: MatchView, statement: Statement, ids: Sequence[int], word: str, *, is_denied: bool
) -> MatchView:
    place = view.place(statement.place)
    word = _OTHER_SPELLINGS.get(fold(word), fold(word))
    if word not in _WORDS:
        if is_denied:
            changed = places.without(place, word)
        else:
            changed = places.described(view, place, word, statement.side)
        if changed:
            return view.with_items(changed)

    word = pick(word, _WORDS, "A unit or a hex cannot be", prefix=True)
    if word == "repaired":
        word = Marker.MALFUNCTIONED
        is_denied = not is_denied
    pieces = [view.position.pieces[id] for id in ids]
    if not pieces:
        raise InputError(nothing_known_in(view, place.name))
    pieces = [piece for piece in pieces if _can_be(piece, word) and not piece.is_gone]
    if not pieces:
        raise InputError(f"Nothing that you named in {place.name} can be {word}.")
    if word == "exited":
        carried = with_their_weapons(pieces, view.stack(place.name))
        pieces += [piece for piece in carried if piece not in pieces]
    if is_denied:
        return view.with_items(*(_without(view, piece, word) for piece in pieces))
    return view.with_items(*(_with(view, piece, word) for piece in pieces))


def _can_be(piece: Piece, word: str) -> bool:
    if word in _FOR_EITHER:
        return True
    return is_weapon(piece) if word in _FOR_WEAPONS else is_personnel(piece)


def _with(view: MatchView, piece: Piece, word: str) -> Piece:
    if word == "eliminated":  # It is revealed, and so counts as a loss.
        piece = replace(piece, secret=None)
    if word in _FATES:
        return taken_out(piece, _FATES[word])
    if word == "fresh":
        return unmarked(piece, *FIRE_MARKERS, DIRECTED, HALTED, TRIED, USED, WINDED, Marker.MOVED)
    if word == "dropped":
        return replace(piece, holder=0)
    if word == "recovered":
        return recovered(view, piece)
    if word in (*FIRE_MARKERS, MELEE):
        return with_marker(view, piece, word)
    counter = _counter_with(counter_of(view, piece), word)
    check_states(counter, f"{counter.name}:{word}")
    return showing(view, piece, counter)


def _counter_with(counter: Counter, word: str) -> Counter:
    """A unit that breaks comes under DM, and is no longer CX, TI or concealed (A10.62)."""
    markers = counter.markers
    state = State(word) if word in _STATES else counter.state
    was_broken = counter.state in (State.BROKEN, State.DISRUPTED)
    if word == Marker.DM and not was_broken:
        state = State.BROKEN
    if state in (State.BROKEN, State.DISRUPTED) and not was_broken:
        markers = markers - {Marker.CX, Marker.TI, Marker.CONCEALED} | {Marker.DM}
    elif word in (State.GOOD, State.PINNED, State.BERSERK):
        markers -= {Marker.DM}
    if word == Marker.HIDDEN:
        markers |= {Marker.CONCEALED}
    if word not in _STATES:
        markers |= {Marker(word)}
    return replace(counter, state=state, markers=markers)


def _without(view: MatchView, piece: Piece, word: str) -> Piece:
    if word == piece.state or (word == State.BROKEN and is_broken(piece)):
        return replace(unmarked(piece, Marker.DM), state=State.GOOD.value)
    if word not in (*_STATES, *MARKER_NAMES, PINNED):
        raise InputError(f"'not {word}' says nothing. To take the last change back, type undo.")
    return with_its_secret(view, unmarked(piece, word))


def recovered(view: MatchView, weapon: Piece) -> Piece:
    """Give a weapon to a Good Order unit in its hex, an MMC if there is one (A4.44)."""
    stack = view.stack(weapon.place)
    able = [piece for piece in stack if is_personnel(piece) and piece.state == State.GOOD]
    if not able:
        raise InputError(f"No Good Order unit is in {weapon.place} to take it.")
    taker = min(able, key=lambda unit: (unit.side != weapon.side, not unit.counter[:3].isdigit()))
    weapon = replace(weapon, holder=taker.id)
    if taker.side == weapon.side:
        return weapon
    weapon = replace(weapon, side=taker.side)
    if Marker.CAPTURED in weapon.markers:
        return unmarked(weapon, Marker.CAPTURED)
    return with_marker(view, weapon, Marker.CAPTURED)
