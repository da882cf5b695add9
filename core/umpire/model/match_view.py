"""A match as one seat sees it, which is all that a game's `Board` is told."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from umpire.model.card import Layout
from umpire.model.game import Game, Phase
from umpire.model.grammar import Moment
from umpire.model.inputs import Value
from umpire.model.position import Item, Piece, Place, Position, Secret, Viewer


class MatchView(Struct, frozen=True, eq=False, kw_only=True):
    game: Game
    position: Position
    """This has every secret in it. What is shown to a player comes through the methods below."""
    now: Moment
    attacker: int
    viewer: Viewer
    sides: tuple[str, ...]
    """These are the names of the two sides."""
    nations: tuple[str, ...]
    """This is each side's choice of what names it, or "" where none has been made."""
    facts: tuple[Mapping[str, Value], ...]
    """These are what the match keeps, for each side. Some, such as the year, both sides share."""
    boards: Layout = ()

    def fact(self, name: str, side: int = 0) -> Value:
        """Return something that the match keeps, by its name in a built-in game's own files."""
        return self.facts[side][self.game.aliases.name_for("inputs", name)]

    @property
    def sides_differ(self) -> bool:
        """Say whether the match keeps something that the sides do not share, such as two ELRs."""
        return self.facts[0] != self.facts[1]

    @property
    def phase(self) -> Phase:
        return self.game.sequence().phases[self.now.phase]

    def with_items(self, *items: Item) -> "MatchView":
        return replace(self, position=self.position.with_items(*items))

    def seeing_all(self) -> "MatchView":
        return replace(self, viewer=replace(self.viewer, sees_all=True))

    def new_secret(self, side: int, *, is_hidden: bool) -> Secret:
        return Secret(side, self.viewer.seat, is_hidden)

    def place(self, name: str) -> Place:
        """Return what this seat knows of a place, which may be nothing."""
        place = self.position.places.get(name)
        if place is None or not self.viewer.sees(place.secret):
            return Place(name=name)
        return place

    def stack(self, place: str, side: int | None = None) -> list[Piece]:
        """List the pieces that this seat sees in a place, of one side or of both."""
        return [piece for piece in self._all_in(place, side) if self.viewer.sees(piece.secret)]

    def unseen(self, place: str, side: int | None = None) -> list[Piece]:
        """List the pieces that are kept from this seat. Nothing of them may reach its screen."""
        return [piece for piece in self._all_in(place, side) if not self.viewer.sees(piece.secret)]

    def masked(self, place: str, side: int | None = None) -> list[Piece]:
        """List the unseen pieces for which the board shows a question mark."""
        unseen = self.unseen(place, side)
        return [piece for piece in unseen if piece.secret and not piece.secret.is_hidden]

    def machines(self, place: str, side: int | None = None) -> list[Piece]:
        """List the vehicles, guns and wrecks that this seat sees in a place."""
        there = self.position.machines.get(place, [])
        return [
            each for each in there if side in (None, each.side) and self.viewer.sees(each.secret)
        ]

    def masked_machines(self, place: str, side: int | None = None) -> list[Piece]:
        """List those for which the board shows this seat only a question mark."""
        there = [
            each for each in self.position.machines.get(place, []) if side in (None, each.side)
        ]
        unseen = [each for each in there if not self.viewer.sees(each.secret)]
        return [each for each in unseen if each.secret and not each.secret.is_hidden]

    def sides_in(self, place: str) -> list[int]:
        """List the sides that this seat knows to have something in a place."""
        on_foot = [*self.stack(place), *self.masked(place)]
        machines = [*self.machines(place), *self.masked_machines(place)]
        return sorted({piece.side for piece in on_foot + machines})

    def knows(self, place: str) -> bool:
        """Say whether this seat has heard of a place."""
        known = self.position.places.get(place)
        is_named = known is not None and self.viewer.sees(known.secret)
        return is_named or bool(self.sides_in(place))

    def known_places(self) -> list[str]:
        named = dict.fromkeys(
            [*self.position.places, *self.position.stacks, *self.position.machines]
        )
        return [place for place in named if self.knows(place)]

    def _all_in(self, place: str, side: int | None) -> list[Piece]:
        stack = self.position.stacks.get(place, [])
        return [piece for piece in stack if side in (None, piece.side)]
