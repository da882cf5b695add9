"""A roll that names hexes, as far as the players have described it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.picking import nothing_known_in
from umpire.games.asl.board.wording import stack_in_words
from umpire.model.board import Pick
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

IN_ONE_LOCATION = ("ambush", "close-combat")


class RollInHand(Struct, frozen=True, kw_only=True):
    view: MatchView
    names: ChartNames
    side: int
    """This is the side that rolls."""
    typed: Mapping[str, Value]
    implied: Mapping[str, Value]
    """These inputs come from the phase."""

    def is_typed(self, *inputs: str) -> bool:
        """Say whether the player has typed any of these inputs."""
        return any(self.names.name_for(name) in self.typed for name in inputs)

    def given(self, name: str) -> Value:
        """Return an input as it was typed, or else as the phase has it."""
        return self.names.value_in({**self.implied, **self.typed}, name)

    def in_words(self, place: str, pieces: Sequence[Piece]) -> str:
        """Name a place, and those of some pieces that are in it."""
        here = [piece for piece in pieces if piece.place == place]
        return f"{place} {stack_in_words(self.view, here, in_full=False)}".rstrip()

    def pick_of(self, place: str, ids: set[int] | set[int | None], side: int) -> Pick:
        """Return a pick of those pieces with these ids that are in a place."""
        stack = self.view.stack(place)
        return Pick(place, tuple(piece.id for piece in stack if piece.id in ids), side)

    def nobody_in(self, place: str, side: int) -> str:
        """Say that a side has no known unit in a place."""
        view = self.view
        if view.sides_in(place) and not view.masked(place, side):
            return f"{place} has no {view.sides[side]} unit that Umpire knows of."
        return nothing_known_in(view, place)
