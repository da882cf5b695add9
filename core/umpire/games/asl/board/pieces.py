"""A piece of the position as an ASL counter, and a counter as a piece."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from umpire.errors import StorageError
from umpire.games.asl.board.lifetimes import MELEE, PINNED, USED, WINDED, phase_code, placed_now
from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.counter import (
    FOR_ONE_ATTACK,
    LEADER,
    MMC,
    NO_NATION,
    Counter,
    Marker,
    State,
)
from umpire.games.asl.counters.profiles import UnclearError
from umpire.games.asl.counters.units import Profile, Size, Unit
from umpire.games.asl.fire.kinds import USUAL_KIND
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS, marker_after
from umpire.model.game import Game
from umpire.model.match_view import MatchView
from umpire.model.position import Piece, marked, unmarked
from umpire.model.source import TYPED

UNKNOWN = "?"
"""This stands for a concealed stack whose units, if it has any, Umpire has not been told."""

HIDING_MARKERS = (Marker.CONCEALED, Marker.HIDDEN)
OF_THE_POSITION = frozenset({*FIRE_MARKERS, Marker.HIDDEN})
"""A roll's counters do not carry these markers, so a roll's result says nothing of them."""
_OF_THE_UNIT = frozenset(Marker) - OF_THE_POSITION - FOR_ONE_ATTACK


class _LenientArmy(Army):
    """It takes a counter that needs a nation as it is typed. The roll that needs one will ask."""

    def _look_up(self, counter: Counter, nation: str) -> Profile:
        try:
            return super()._look_up(counter, nation)
        except UnclearError:
            size = Size.SQUAD if MMC.fullmatch(counter.name) else Size.MG
            return Profile(counter=counter, size=size, source=TYPED, nation=nation, fp=1)


def army_for(view: MatchView, side: int) -> Army:
    own = view.nations[side] or NO_NATION
    enemy = view.nations[1 - side] or NO_NATION
    return _army(view.game, own, enemy)


@lru_cache(maxsize=8)
def _army(game: Game, nation: str, enemy: str) -> Army:
    return _LenientArmy(game, nation, enemy)


def counter_of(view: MatchView, piece: Piece) -> Counter:
    """Return the counter that a roll is given for a piece."""
    if piece.counter == UNKNOWN:
        printed = Counter(UNKNOWN)
    else:
        (printed,) = army_for(view, piece.side).counters(piece.counter)
    markers = frozenset(marker for marker in _OF_THE_UNIT if marker in piece.markers)
    return replace(printed, state=state_of(piece), markers=markers, id=piece.id)


def unit_of(view: MatchView, piece: Piece) -> Unit:
    return army_for(view, piece.side).unit(counter_of(view, piece), piece.id)


def state_of(piece: Piece) -> State:
    """A pin is kept as a marker, since it comes off by itself."""
    if piece.state == State.GOOD and PINNED in piece.markers:
        return State.PINNED
    try:
        return State(piece.state)
    except ValueError:
        cause = f"The saved position is damaged in {piece.place}."
        raise StorageError(f"{cause} Restore a backup.") from None


def showing(view: MatchView, piece: Piece, counter: Counter) -> Piece:
    """Return a piece as a counter describes it. A marker that it already has keeps its time."""
    printed = replace(counter, state=State.GOOD, markers=frozenset(), hexes=None, id=None)
    is_pinned = counter.state is State.PINNED
    wanted: set[str] = set(counter.markers - FOR_ONE_ATTACK)
    if is_pinned:
        wanted.add(PINNED)
    piece = replace(
        piece, counter=str(printed), state=State.GOOD.value if is_pinned else counter.state.value
    )
    piece = unmarked(piece, *({*_OF_THE_UNIT, PINNED} - wanted))
    for name in sorted(wanted - piece.markers.keys()):
        piece = with_marker(view, piece, name)
    return with_its_secret(view, piece)


def with_marker(view: MatchView, piece: Piece, name: str) -> Piece:
    """Put a marker on a piece, to come off when the rules say."""
    if name in FIRE_MARKERS:
        piece = unmarked(piece, *FIRE_MARKERS)
    if name == Marker.CX:
        piece = with_marker(view, piece, WINDED)
    return marked(piece, str(name), placed_now(view, name, piece.side))


def marked_as_fired(view: MatchView, piece: Piece, *, has_cowered: bool = False) -> Piece:
    """Put on a piece the marker that this phase's usual kind of fire leaves."""
    kind = USUAL_KIND.get(phase_code(view), "prep")
    return with_marker(view, piece, marker_after(kind, has_cowered=has_cowered))


def marked_as_used(view: MatchView, weapon: Piece) -> Piece:
    """Note the phase in which a weapon has fired, whether or not it has kept its ROF."""
    used = replace(placed_now(view, USED, weapon.side), value=phase_code(view))
    return marked(weapon, USED, used)


def hiding_markers_of(piece: Piece) -> list[Marker]:
    return [marker for marker in HIDING_MARKERS if marker in piece.markers]


def with_its_secret(view: MatchView, piece: Piece) -> Piece:
    """Keep a concealed piece from the other side, and no other piece."""
    if Marker.CONCEALED not in piece.markers:
        return replace(unmarked(piece, Marker.HIDDEN), secret=None)
    is_hidden = Marker.HIDDEN in piece.markers
    if piece.secret:
        return replace(piece, secret=replace(piece.secret, is_hidden=is_hidden))
    return replace(piece, secret=view.new_secret(piece.side, is_hidden=is_hidden))


def settled(view: MatchView) -> MatchView:
    """Bring into line what follows from who is where, after any change to the position."""
    changed = []
    for stack in view.position.stacks.values():
        sides_in_melee = {piece.side for piece in stack if MELEE in piece.markers}
        for piece in stack:
            now = _as_its_holder_is(view, piece, stack)
            if MELEE in piece.markers and len(sides_in_melee) < 2:  # A11.15
                now = unmarked(now, MELEE)
            if now != piece:
                changed.append(now)
    return view.with_items(*changed)


def _as_its_holder_is(view: MatchView, weapon: Piece, stack: Sequence[Piece]) -> Piece:
    """A weapon is concealed with whoever has it, and one that is left alone is not (A12.11)."""
    if not is_weapon(weapon):
        return weapon
    holder = holder_of(weapon, stack)
    if holder is None or holder.secret is None:
        return with_its_secret(view, unmarked(weapon, Marker.CONCEALED))
    weapon = unmarked(weapon, Marker.HIDDEN)
    for name in hiding_markers_of(holder):
        weapon = with_marker(view, weapon, name)
    return replace(weapon, secret=holder.secret)


# Who is what


def name_of(piece: Piece) -> str:
    """Return its name without its letter or its suffixes: "467", "9-1" or "lmg"."""
    return piece.counter.partition(":")[0].partition(".")[0]


def is_personnel(piece: Piece) -> bool:
    name = "" if piece.is_machine else name_of(piece)
    return name == "hero" or is_leader(piece) or MMC.fullmatch(name) is not None


def is_leader(piece: Piece) -> bool:
    return LEADER.fullmatch(name_of(piece)) is not None


def is_weapon(piece: Piece) -> bool:
    return piece.counter != UNKNOWN and not is_personnel(piece)


def is_broken(piece: Piece) -> bool:
    return piece.state in (State.BROKEN, State.DISRUPTED)


def holder_of(weapon: Piece, stack: Iterable[Piece]) -> Piece | None:
    """Return the unit that possesses a weapon. One that has gone has left it behind (A4.431)."""
    return next((piece for piece in stack if piece.id == weapon.holder), None)


def with_their_weapons(units: Iterable[Piece], stack: Sequence[Piece]) -> list[Piece]:
    """List some units of a stack in its order, each followed by what it carries."""
    ids = {unit.id for unit in units}
    pieces = []
    for piece in stack:
        if piece.id in ids and not is_weapon(piece):
            pieces.append(piece)
            pieces += [weapon for weapon in stack if weapon.holder == piece.id]
    return pieces


def in_order(stack: Sequence[Piece]) -> list[Piece]:
    """List a whole stack with each weapon after its holder, and last those that nobody holds."""
    held = with_their_weapons(stack, stack)
    return held + [piece for piece in stack if piece not in held]
