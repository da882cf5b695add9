"""Putting units on the board: `F5 = german 2x467 hmg 9-1 woods`, and `F5 + 8-0`."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board import places
from umpire.games.asl.board.machine_names import MachineNames, begins_with_a_calibre
from umpire.games.asl.board.machine_telling import (
    CARRYING,
    RIDERS,
    NewMachine,
    loaded,
    state_called,
    with_machine,
)
from umpire.games.asl.board.machines import (
    crew_counter,
    in_play,
    is_a_light_mortar,
    machines_in_words,
    with_its_people_as_secret,
)
from umpire.games.asl.board.picking import is_a_counter, nation_called, side_called
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    army_for,
    hiding_markers_of,
    is_leader,
    is_personnel,
    is_weapon,
    showing,
    unit_of,
)
from umpire.games.asl.board.wording import names_of, stack_in_words
from umpire.games.asl.counters.counter import FOR_ONE_ATTACK, LEADER, Counter, Marker, State
from umpire.games.asl.counters.notation import MOST_COUNTERS, Notation
from umpire.games.asl.guns.notation import is_a_whole_word
from umpire.model.board import Statement, Told, Verb
from umpire.model.match_view import MatchView
from umpire.model.position import Fate, Piece, Place, taken_out
from umpire.text.names import fold
from umpire.text.wording import quoted

MOST_PIECES = 2000
EMPTY = "empty"
_AXIS = ("german", "italian", "japanese", "finnish", "axis-minor")


class _Contents(Struct):
    """What the words after a hex come to."""

    view: MatchView
    place: Place
    side: int
    """The next units are of this side."""
    names_a_side: bool = False
    counters: dict[int, list[Counter]] = {}
    """These are by side."""
    machines: list[NewMachine] = []
    others: list[str] = []
    is_empty: bool = False
    describes_the_place: bool = False
    has_its_terrain: bool = False
    """A second terrain on the line of an attack is a hindrance on the way."""


def put_down(
    view: MatchView, notation: Notation, names: MachineNames, statement: Statement
) -> Told:
    """Say what a hex holds, or what joins it. With no counters, its units stay as they are."""
    name = statement.place
    if statement.chosen:
        raise InputError(f"Put {statement.verb} straight after {name}, and the counters after it.")
    contents = _read(view, notation, names, statement)
    view = contents.view
    has_units = bool(contents.counters or contents.machines)
    if not (has_units or contents.is_empty or contents.describes_the_place):
        raise InputError(_what_is_missing(statement, contents.others))

    replaced = []
    if statement.verb is Verb.HOLDS and (has_units or contents.is_empty):
        machines = view.machines(name) if contents.is_empty else in_play(view, name)
        aboard = [piece for machine in machines for piece in view.position.aboard(machine.id)]
        replaced = [*view.stack(name), *machines, *aboard]
        replaced = [piece for piece in replaced if piece.side != statement.spares]
    before = view
    view = view.with_items(*(taken_out(piece, Fate.MISTAKEN) for piece in replaced))

    news = []
    for side, counters in contents.counters.items():
        view, brought_from = with_counters(view, name, side, counters, replaced)
        news += brought_from
    spare = [piece for piece in replaced if piece.is_machine]
    for new in contents.machines:
        view, _ = with_new_machine(view, name, new, spare)
    stored = view.position.places.get(name)
    is_kept_from_this_seat = stored is not None and not view.viewer.sees(stored.secret)
    if contents.describes_the_place or not is_kept_from_this_seat:
        view = view.with_items(_kept_secret_if_hidden(before, view, contents.place))

    if lost := [piece for piece in replaced if view.position.pieces[piece.id].is_gone]:
        news.append(f"Taken out: {names_of(before, lost)}.")
    words = " ".join([f"{hex_in_words(view, name)}.", *news])
    side_put_down = next(iter([*contents.counters, *(new.side for new in contents.machines)]), None)
    named = [*view.stack(name), *view.machines(name), *lost]
    return Told(view, words, contents.others, side=side_put_down, named=named)


def _read(
    view: MatchView, notation: Notation, names: MachineNames, statement: Statement
) -> _Contents:
    contents = _Contents(view, view.place(statement.place), statement.side)
    words = list(places.with_figures_joined(statement.words))
    while words:
        if length := _read_machine(contents, notation, names, statement, words):
            del words[:length]
            continue
        side = contents.side
        word = words.pop(0)
        if fold(word) == EMPTY:
            contents.is_empty = True
        elif is_a_counter(notation, word):
            contents.counters.setdefault(side, []).extend(counters_in(notation, word))
        elif side_called(contents.view, word) is not None or nation_called(word):
            contents.view, named = _with_side(contents.view, word, side)
            has_units = contents.counters or contents.machines
            if has_units and not (words and _has_units_after(notation, names, statement, words)):
                _give_all_to(contents, named)
            contents.side = named
            contents.names_a_side = True
        elif contents.has_its_terrain and places.terrain_called(contents.view, word):
            if not statement.is_a_target:
                raise InputError(f"A hex has one terrain. Leave out {quoted(word)}, or the other.")
            contents.others.append(word)
        elif place := places.described(contents.view, contents.place, word, side):
            contents.has_its_terrain |= bool(places.terrain_called(contents.view, word))
            contents.place = place
            contents.describes_the_place = True
        else:
            contents.others.append(word)
    return contents


def _read_machine(
    contents: _Contents,
    notation: Notation,
    names: MachineNames,
    statement: Statement,
    words: Sequence[str],
) -> int:
    """Take a vehicle or a gun from the first words, with its state and any who are aboard it.

    Returns how many words that was.
    """
    view = contents.view
    side = contents.side
    first = words[0]
    is_something_else = (
        fold(first) == EMPTY
        or LEADER.fullmatch(first)
        or (notation.claims(first, among_others=False) and not begins_with_a_calibre(words))
        or side_called(view, first) is not None
        or nation_called(first)
        or places.described(view, contents.place, first, side)
    )
    if is_something_else and fold(first) not in statement.kept:
        return 0
    is_the_first_unit = not (contents.counters or contents.machines or contents.describes_the_place)
    named = names.new_machine(
        words, statement.kept, view.nations[side], may_be_a_part=is_the_first_unit
    )
    if named is None:
        return 0

    is_the_other_sides = named.nation and named.nation == view.nations[1 - side]
    if is_the_other_sides and not contents.names_a_side and not contents.counters:
        side = 1 - side
        contents.side = side
    new = NewMachine(named.machine, side)
    length = named.length
    aboard = None
    for word in words[length:]:
        if fold(word) in (CARRYING, RIDERS) and named.machine.is_vehicle:
            aboard = new.passengers if fold(word) == CARRYING else new.riders
        elif aboard is not None and notation.claims(word, among_others=False):
            aboard += counters_in(notation, word)
        elif state_called(word):
            new.states.append(state_called(word))
        else:
            break
        length += 1
    contents.machines += [new] * named.count
    return length


def with_new_machine(
    view: MatchView, place: str, new: NewMachine, spare: list[Piece]
) -> tuple[MatchView, Piece]:
    """Add a vehicle with those aboard it, or a gun with a crew."""
    view, piece = with_machine(view, place, new, spare)
    hiding = frozenset(hiding_markers_of(piece))
    for counters, riding in ((new.passengers, False), (new.riders, True)):
        if counters:
            view, added = _with_units(view, piece, counters, hiding)
            view = loaded(view, added, piece, riding=riding)
    if new.machine.is_vehicle:
        return view, piece

    manning = {gun.holder for gun in view.machines(place)}
    units = [each for each in view.stack(place, new.side) if is_personnel(each)]
    units = [each for each in units if each.id not in manning and not is_leader(each)]
    crews = [each for each in units if unit_of(view, each).is_crew]
    if is_a_light_mortar(piece):  # Any MMC may have one (C9.2).
        crews = crews or units
    elif not crews:
        name = crew_counter(view, new.side, of_a_vehicle=False)
        view, crews = _with_units(view, piece, army_for(view, new.side).counters(name), hiding)
    piece = replace(piece, holder=crews[0].id if crews else 0)
    view = view.with_items(piece)
    return with_its_people_as_secret(view, piece) if piece.secret else view, piece


def _with_units(
    view: MatchView, machine: Piece, counters: Sequence[Counter], hiding: frozenset[Marker]
) -> tuple[MatchView, list[Piece]]:
    """Add some units beside a vehicle or a gun, as secret as it is."""
    before = view.position.pieces
    counters = [replace(each, markers=each.markers | hiding) for each in counters]
    view, _ = with_counters(view, machine.place, machine.side, counters, replaced=())
    return view, [each for each in view.stack(machine.place) if each.id not in before]


def _has_units_after(
    notation: Notation, names: MachineNames, statement: Statement, later: Sequence[str]
) -> bool:
    if any(is_a_counter(notation, word) for word in later):
        return True
    is_plainly_one = fold(later[0]) in statement.kept or is_a_whole_word(later[0])
    return is_plainly_one or names.begins_a_name(later)


def _give_all_to(contents: _Contents, side: int) -> None:
    """A side that is named after all of the units is theirs, if they are of one side."""
    if len({*contents.counters, *(new.side for new in contents.machines)}) != 1:
        return
    if contents.counters:
        contents.counters = {side: contents.counters.popitem()[1]}
    for new in contents.machines:
        new.side = side


def counters_in(notation: Notation, word: str) -> Sequence[Counter]:
    """Read a word of counters, and refuse what can be said only of one attack."""
    if word == UNKNOWN:
        return [Counter(UNKNOWN, markers=frozenset({Marker.CONCEALED}))]
    counters = notation.read(word)
    for counter in counters:
        if counter.id is not None:
            raise InputError(f"Leave the # out of {quoted(word)}. Give its letter, as 467a.")
        if counter.hexes is not None:
            raise InputError(f"Leave the @ out of {quoted(word)}. The hexes give the range.")
        if counter.markers & FOR_ONE_ATTACK or counter.state is State.ELIMINATED:
            raise InputError(f"{quoted(word)} is not how a unit stands in a hex. Drop the suffix.")
    return counters


def _with_side(view: MatchView, word: str, usual: int) -> tuple[MatchView, int]:
    """Return the side that a word names. A nation that is new goes to a side that has none."""
    side = side_called(view, word)
    if side is not None:
        return view, side
    nation = nation_called(word)
    if view.sides_differ and view.sides == view.game.sides:
        usual = 0 if nation in _AXIS else 1  # What was set for the Axis must stay with it.
    for side in (usual, 1 - usual):
        if not view.nations[side]:
            nations = list(view.nations)
            names = list(view.sides)
            nations[side] = nation
            if names[side] == view.game.sides[side]:
                names[side] = nation.title()
            return replace(view, nations=tuple(nations), sides=tuple(names)), side
    raise InputError(
        f"The sides are {view.sides[0]} and {view.sides[1]}. "
        f"For an ally, add its nation to the counter, as 346:{nation}."
    )


def with_counters(
    view: MatchView, place: str, side: int, counters: Sequence[Counter], replaced: Sequence[Piece]
) -> tuple[MatchView, list[str]]:
    """Add counters to a stack, and say which have come from another hex.

    One that is like a piece which it has `replaced` is still that unit, and keeps its id.
    """
    news = []
    spare = [piece for piece in replaced if piece.side == side and not piece.is_machine]
    added: list[Piece] = []
    blank = Piece(id=0, side=side, place=place, counter="")
    pieces = [showing(view, blank, counter) for counter in counters]
    units = [piece for piece in (*pieces, *view.stack(place, side)) if not is_weapon(piece)]
    is_secret = bool(units and units[0].secret)
    for counter, piece in zip(counters, pieces, strict=True):
        if not is_weapon(piece):  # A weapon is as secret as the unit that will carry it.
            is_secret = piece.secret is not None
        rank = 1 + max((each.rank for each in view.position.stacks.get(place, [])), default=0)
        piece = replace(piece, id=view.position.new_id(is_secret=is_secret), rank=rank)
        if same := next((old for old in spare if old.counter == piece.counter), None):
            spare.remove(same)
            piece = replace(piece, id=same.id)
        elif counter.letter and (same := _lettered_like(view, piece)):
            if same.place == place:
                raise InputError(f"{place} has the {names_of(view, [same])} already. Type it once.")
            news.append(f"{same.place} no longer has the {names_of(view, [same])}.")
            piece = replace(piece, id=same.id)
        view = view.with_items(piece)
        added.append(piece)
    refuse_too_many(view, place, side)
    return _with_holders(view, added), news


def _lettered_like(view: MatchView, piece: Piece) -> Piece | None:
    """Find the one piece of cardboard that this is, wherever Umpire last heard of it."""
    for place in view.position.stacks:
        for other in view.stack(place, piece.side):
            if other.counter == piece.counter:
                return other
    return None


def _with_holders(view: MatchView, added: Sequence[Piece]) -> MatchView:
    """Give each new weapon to the unit before it, or else to the first of the stack."""
    stack = view.stack(added[0].place, added[0].side)
    units = [piece for piece in (*added, *stack) if not is_weapon(piece)]
    holder = units[0].id if units else 0
    held = []
    for piece in added:
        if is_weapon(piece):
            held.append(replace(piece, holder=holder))
        else:
            holder = piece.id
    return view.with_items(*held)


def refuse_too_many(view: MatchView, place: str, side: int) -> None:
    if len(view.stack(place, side)) > MOST_COUNTERS:
        raise InputError(f"A hex holds {MOST_COUNTERS} counters of one side at most.")
    if sum(map(len, view.position.stacks.values())) > MOST_PIECES:
        raise InputError(f"A position holds {MOST_PIECES:,} counters at most. Take some out.")


def _kept_secret_if_hidden(before: MatchView, view: MatchView, place: Place) -> Place:
    """A hex that is named only for a hidden unit would give that unit away."""
    secrets = [piece.secret for piece in (*view.stack(place.name), *view.machines(place.name))]
    is_all_hidden = secrets and all(secret and secret.is_hidden for secret in secrets)
    was_public = before.knows(place.name) and place.secret is None
    if not is_all_hidden or was_public:
        return replace(place, secret=None)
    return replace(place, secret=secrets[0])


def hex_in_words(view: MatchView, name: str) -> str:
    """Say what a hex now is and holds, as this seat sees it."""
    stacks = []
    for side in view.sides_in(name):
        machines = machines_in_words(view, view.machines(name, side))
        words = ", ".join(filter(None, [machines, stack_in_words(view, view.stack(name, side))]))
        if view.masked(name, side) or view.masked_machines(name, side):
            words = f"{words} {UNKNOWN}".strip()
        stacks.append(f"{view.sides[side]} {words}")
    about = places.place_in_words(view, name)
    heading = f"{name}, {about}" if about else name
    return f"{heading}: {'; '.join(stacks) or EMPTY}"


def _what_is_missing(statement: Statement, others: Sequence[str]) -> str:
    example = f"{statement.place} {statement.verb} 467 lmg woods"
    if others:
        return f"{quoted(others[0])} is no counter, side or terrain. Type it as {example}."
    return f"Say what is there, as {example}, or {statement.place} = {EMPTY}."
