"""A scenario's card: what a match is told before it begins, besides its units and its conditions.

The journal stores these types, so a field may be added but none changed.
"""

from msgspec import Struct

from umpire.model.position import Secret, Side

Layout = tuple[tuple[str, ...], ...]
"""The boards, row by row, in the game's own words."""


class Reinforcement(Struct, frozen=True, kw_only=True):
    """One stack that comes on during play."""

    number: int
    turn: int
    side: Side
    units: str = ""
    enters: str = ""
    """This says where, for the players to read."""
    secret: Secret | None = None
    """This is set if some of the units come on concealed. Only their own side may read `units`."""


class SpecialRule(Struct, frozen=True, kw_only=True):
    """A rule that Umpire does not apply, but brings up when it matters."""

    text: str
    phase: str = ""
    """This is the title of the phase. With none, the rule is only listed on the card."""
    turn: int | None = None
    side: Side | None = None
    """With a side, it comes up only in that side's player turn."""


class Award(Struct, frozen=True, kw_only=True):
    """Victory Points that the players have counted themselves."""

    turn: int
    side: Side
    points: int
    reason: str = ""


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: str = ""
    date: str = ""
    player_turns: int = 0
    """The scenario lasts for this many, counting both sides'. With 0 its length is not known."""
    boards: Layout = ()
    victory: str = ""
    reinforcements: tuple[Reinforcement, ...] = ()
    rules: tuple[SpecialRule, ...] = ()
    awards: tuple[Award, ...] = ()
