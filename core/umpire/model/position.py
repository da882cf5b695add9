"""The position: where the units stand, and what is known of the places that they stand in.

It is general. Places, counters, states and markers are only names here, and a game's `Board` says
what they mean. The journal stores these types, so a field may be added but none changed.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from umpire.model.grammar import Moment

Side = Annotated[int, Meta(ge=0, le=1)]

GOOD = "good"
GONE = "eliminated"
_SECRET_IDS = range(100_000, 1_000_000)


class Fate(StrEnum):
    CAPTURED = "captured"
    EXITED = "exited"
    MISTAKEN = "mistaken"
    """A player has said that it is not there after all, so it is no loss."""


class Secret(Struct, frozen=True, omit_defaults=True):
    """Something that only one side may see."""

    side: Side
    seat: str
    """This seat told Umpire of it."""
    is_hidden: bool = False
    """Whether the others do not even know that there is something."""


class Viewer(Struct, frozen=True):
    """Whoever is looking at a match."""

    seat: str = ""
    side: int | None = None
    sees_all: bool = False

    def sees(self, *secrets: Secret | None) -> bool:
        """A seat sees its own side's secrets. One with no side sees only those that it told."""
        kept = [secret for secret in secrets if secret]
        if self.sees_all:
            return True
        if self.side is None:
            return all(secret.seat == self.seat for secret in kept)
        return all(secret.side == self.side for secret in kept)


class Placed(Struct, frozen=True, omit_defaults=True):
    """A marker, as it lies on a unit or in a place."""

    until: Moment | None = None
    """It comes off at the end of this phase. With None it stays until something removes it."""
    value: int | str = 0
    """This is what it says, such as the strength of residual FP."""
    units: tuple[int, ...] = ()
    """It concerns these units, as a leader's direction does those whom he directed."""


Markers = Mapping[str, Placed]


class _Item(Struct, frozen=True, omit_defaults=True, tag=True):
    pass


class Piece(_Item, frozen=True, kw_only=True):
    """A unit or a weapon. One that is gone stays in the position, so no id is used twice."""

    id: int
    side: Side
    place: str
    counter: str
    """This is what is printed on it, as the game's notation has it."""
    state: str = GOOD
    markers: Markers = {}
    holder: int = 0
    """This is the unit that carries it."""
    rank: int = 0
    """A stack is listed by rising rank."""
    secret: Secret | None = None
    born_in: int = 0
    """If a roll created it, this is the entry that began that chain of rolls."""
    is_machine: bool = False
    """Whether it is a vehicle or a gun, and so stands apart from the stack in its place."""
    aboard: int = 0
    """This is the vehicle that it is on. Until it gets off, it is in no stack."""
    fate: Fate | None = None
    """This says how it left play, unless it was simply destroyed."""

    @property
    def key(self) -> str:
        return f"piece {self.id}"

    @property
    def is_gone(self) -> bool:
        return self.state == GONE


class Place(_Item, frozen=True, kw_only=True):
    name: str
    terrain: str = ""
    """This is empty until Umpire has been told it."""
    level: int = 0
    markers: Markers = {}
    secret: Secret | None = None
    """This is set if only a hidden unit's set-up has named the place."""

    @property
    def key(self) -> str:
        return f"place {self.name}"


class Between(_Item, frozen=True, kw_only=True):
    """What the players have said lies on the way from one place to another."""

    start: str
    end: str
    facts: Mapping[str, int | str] = {}
    markers: Markers = {}

    @property
    def key(self) -> str:
        return f"between {self.start} {self.end}"


class Everywhere(_Item, frozen=True, kw_only=True):
    """The markers that hold for the whole board for a time, such as gusts of wind."""

    markers: Markers = {}

    @property
    def key(self) -> str:
        return "everywhere"


class Move(_Item, frozen=True, kw_only=True):
    """The last move that Umpire was told of. It is over when its phase ends."""

    when: Moment
    side: Side
    units: tuple[int, ...]
    path: Annotated[tuple[str, ...], Meta(min_length=2)]
    """These are the places that it has been in, from its start to where it is."""
    manner: tuple[str, ...] = ()
    """These are the game's words for how it moves, such as "assault"."""
    spent: str = ""
    """This is its cost so far, or empty if some step of it could not be counted."""
    owes: str = ""
    """This names a chart that it has to roll on for entering the place where it is."""

    @property
    def key(self) -> str:
        return "move"

    @property
    def place(self) -> str:
        return self.path[-1]


class Arrival(_Item, frozen=True, kw_only=True):
    """It says that one of the scenario's reinforcements has come on."""

    number: int

    @property
    def key(self) -> str:
        return f"arrival {self.number}"


Item = Piece | Place | Between | Everywhere | Move | Arrival
Marked = TypeVar("Marked", Piece, Place, Between, Everywhere)


class Edit(Struct, frozen=True):
    """A change to one item of a position. Undo puts back what was there `before`."""

    key: str
    before: Item | None
    after: Item | None


class Position:
    """A position is a value: a change gives a new one."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.items: Mapping[str, Item] = {item.key: item for item in items}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.items == other.items

    def __hash__(self) -> int:
        return len(self.items)

    def with_items(self, *items: Item) -> "Position":
        """Return the position with these items added, or in place of those with the same keys."""
        return Position([*self.items.values(), *items]) if items else self

    def at(self, now: Moment) -> "Position":
        """Return the position without the markers that have come off by now.

        Nothing is stored when a phase ends, so a player who goes back one has its markers again.
        """
        items: list[Item] = []
        for item in self.items.values():
            if not isinstance(item, Move | Arrival):
                items.append(_aged(item, now))
            elif isinstance(item, Arrival) or item.when == now:
                items.append(item)
        return Position(items)

    @cached_property
    def pieces(self) -> Mapping[int, Piece]:
        """Return every piece by its id, with those that are gone."""
        return {item.id: item for item in self.items.values() if isinstance(item, Piece)}

    @cached_property
    def stacks(self) -> Mapping[str, list[Piece]]:
        """Return the pieces that are on foot, by their places and in their order."""
        return _by_place(piece for piece in self._in_play if not (piece.is_machine or piece.aboard))

    @cached_property
    def machines(self) -> Mapping[str, list[Piece]]:
        """Return the vehicles, guns and wrecks, by their places and in their order."""
        return _by_place(piece for piece in self._in_play if piece.is_machine)

    def aboard(self, vehicle: int) -> list[Piece]:
        return [piece for piece in self._in_play if piece.aboard == vehicle]

    @cached_property
    def _in_play(self) -> list[Piece]:
        in_play = [piece for piece in self.pieces.values() if not piece.is_gone]
        return sorted(in_play, key=lambda piece: (piece.rank, piece.id))

    @cached_property
    def places(self) -> Mapping[str, Place]:
        return {item.name: item for item in self.items.values() if isinstance(item, Place)}

    @property
    def is_kept(self) -> bool:
        """Say whether the players keep a position. A marker for the whole board does not count."""
        return any(not isinstance(item, Everywhere) for item in self.items.values())

    @property
    def everywhere(self) -> Everywhere:
        item = self.items.get("everywhere")
        return item if isinstance(item, Everywhere) else Everywhere()

    @property
    def move(self) -> Move | None:
        item = self.items.get("move")
        return item if isinstance(item, Move) else None

    def new_id(self, *, is_secret: bool) -> int:
        """Return the next number, or for a secret piece a random one, so that no gap betrays it."""
        if not is_secret:
            return 1 + max((id for id in self.pieces if id not in _SECRET_IDS), default=0)
        while True:
            id = random.choice(_SECRET_IDS)
            if id not in self.pieces:
                return id

    def between(self, start: str, end: str) -> Between:
        nothing = Between(start=start, end=end)
        item = self.items.get(nothing.key)
        return item if isinstance(item, Between) else nothing

    def changed_since(self, earlier: "Position") -> list[Item]:
        return [item for key, item in self.items.items() if item != earlier.items.get(key)]


def _by_place(pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    by_place = defaultdict(list)
    for piece in pieces:
        by_place[piece.place].append(piece)
    return dict(by_place)


def taken_out(piece: Piece, fate: Fate | None) -> Piece:
    return replace(piece, state=GONE, fate=fate)


def marked(item: Marked, name: str, marker: Placed) -> Marked:
    return replace(item, markers={**item.markers, name: marker})


def unmarked(item: Marked, *names: str) -> Marked:
    kept = {name: marker for name, marker in item.markers.items() if name not in names}
    return replace(item, markers=kept)


def _aged(item: Piece | Place | Between | Everywhere, now: Moment) -> Item:
    kept = {
        name: marker
        for name, marker in item.markers.items()
        if marker.until is None or marker.until >= now
    }
    return item if len(kept) == len(item.markers) else replace(item, markers=kept)
