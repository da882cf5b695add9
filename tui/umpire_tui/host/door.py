"""Who may come in, and at which seat.

Everyone at the table knows the join code, so it cannot tell one player from another. Each seat
therefore gets a code of its own. The join code opens a seat that nobody has claimed. It reopens a
claimed one only while there is nothing to protect: the seat is empty, has no secrets, and was last
used from the same address.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.play import SavedMatch
from umpire.play.hosting import Standing, standing_of
from umpire_tui.host.claims import NO_MATCH_YET, Claim, Claims
from umpire_tui.host.codes import WrongCodes, is_same_code, new_code
from umpire_tui.host.keys import PlayersKeys
from umpire_tui.seat_names import read_seat_name

MOST_SEATS = 16


@dataclass(eq=False, frozen=True)
class Visitor:
    """Whoever is at the other end of one connection."""

    address: str
    route: str
    """This says how they came, as "by SSH"."""
    show_out: Callable[[], None]
    """This closes their connection, because the same seat has joined again."""


@dataclass(eq=False, frozen=True)
class Guest:
    """A visitor who has been let in."""

    seat: str
    visitor: Visitor
    match: SavedMatch | None
    own_code: str
    has_new_code: bool


class Door:
    def __init__(
        self,
        join_code: str,
        match: SavedMatch | None,
        claims: Claims,
        keys: PlayersKeys,
        announce: Callable[[str], None],
    ) -> None:
        """With no `match`, the first guest chooses a game, and its match is served from then on."""
        self.keys = keys
        self._join_code = join_code
        self._match = match
        self._claims = claims
        self._announce = announce
        self._wrong_codes = WrongCodes()
        self._present: dict[str, Guest] = {}
        self._freed: set[str] = set()
        self._one_at_a_time = asyncio.Lock()

    async def admit(self, visitor: Visitor, name: str, *codes: str) -> Guest:
        """Let in a visitor who gives the join code or the seat's own, or raise `UmpireError`."""
        seat = read_seat_name(name)
        # Nothing is awaited before this, so guesses that are sent all at once are each counted.
        self._check_codes(visitor, seat, codes)
        async with self._one_at_a_time:
            standing = await self._catch_up_with_the_journal(seat)
            claim = self._claims.on(self._match_id, seat)
            if claim and _is_among(claim.own_code, codes):
                return self._seat(visitor, seat, replace(claim, address=visitor.address))
            if not _is_among(self._join_code, codes):
                raise InputError("That code is for another match. Give the join code.")
            if not self._is_open_to(visitor, seat, claim, standing):
                self._announce(f"{visitor.address} was refused the seat {seat}, which is taken.")
                raise InputError(
                    f"The seat {seat} is taken. If it is yours, give its own code in place of the "
                    f"join code, or have the host add --free {seat}. If not, use another name."
                )
            guest = self._seat_afresh(visitor, seat, codes)
            self._freed.discard(seat)
            return guest

    async def admit_with_key(self, visitor: Visitor, name: str) -> Guest:
        """Let in a visitor who has proved that they hold one of the seat's keys."""
        seat = read_seat_name(name)
        async with self._one_at_a_time:
            await self._catch_up_with_the_journal(seat)
            claim = self._claims.on(self._match_id, seat)
            own_code = claim.own_code if claim and claim.is_by_key else new_code()
            return self._seat(visitor, seat, Claim(own_code, visitor.address, is_by_key=True))

    def is_present(self, guest: Guest) -> bool:
        return self._present.get(guest.seat) is guest

    def let_out(self, guest: Guest) -> None:
        if self.is_present(guest):
            del self._present[guest.seat]
            self._announce(f"{guest.seat} left.")

    def free(self, name: str) -> None:
        """Give a seat to whoever next comes with its name and the join code."""
        seat = read_seat_name(name)
        self._freed.add(seat)
        if self._claims.on(self._match_id, seat):
            self._announce(f"The join code will open the seat {seat}, once.")
        else:
            self._announce(
                f"The seat {seat} is free, but nobody has joined this match by that name."
            )

    @property
    def _match_id(self) -> int:
        return self._match.id if self._match else NO_MATCH_YET

    def _check_codes(self, visitor: Visitor, seat: str, codes: tuple[str, ...]) -> None:
        if self._wrong_codes.are_too_many(visitor.address):
            raise InputError("There have been too many wrong codes. Try again in a minute.")
        good_codes = [self._join_code, *self._claims.own_codes_of(seat)]
        if not any(_is_among(code, codes) for code in good_codes):
            self._wrong_codes.add(visitor.address)
            self._announce(f"{visitor.address} gave a wrong code.")
            raise InputError(
                f"That is not the join code, nor the latest code of the seat {seat}. "
                "Check the name. The join code is on the host's screen."
            )

    async def _catch_up_with_the_journal(self, seat: str) -> Standing:
        """Learn which match is served, if a guest has started one, and how a seat stands in it."""
        # The journal may be locked for a while, and the other seats' keys must not wait for it.
        standing = await asyncio.to_thread(standing_of, seat, self._match)
        self._match = standing.match
        return standing

    def _is_open_to(
        self, visitor: Visitor, seat: str, claim: Claim | None, standing: Standing
    ) -> bool:
        """Say whether the join code alone opens a seat."""
        if seat in self._freed:
            return True
        if seat in self._present or standing.has_secrets or self.keys.of(seat):
            return False
        return claim is None or claim.address == visitor.address

    def _seat_afresh(self, visitor: Visitor, seat: str, codes: tuple[str, ...]) -> Guest:
        """Seat a visitor under the code that they brought from another match, or a new one."""
        # The seat's last code in this match may be known to someone else who sat there.
        for own_code in self._claims.own_codes_of(seat):
            if _is_among(own_code, codes):  # A browser keeps one code, so it must serve each match.
                return self._seat(visitor, seat, Claim(own_code, visitor.address))
        return self._seat(visitor, seat, Claim(new_code(), visitor.address), has_new_code=True)

    def _seat(
        self, visitor: Visitor, seat: str, claim: Claim, *, has_new_code: bool = False
    ) -> Guest:
        """Seat a visitor, in place of any who is there."""
        earlier = self._present.get(seat)
        if earlier is None and len(self._present) >= MOST_SEATS:
            raise InputError(f"All {MOST_SEATS} seats are in use. Try again when one is free.")
        guest = Guest(seat, visitor, self._match, claim.own_code, has_new_code)
        self._keep(seat, claim)
        self._present[seat] = guest
        if earlier:  # A tablet that sleeps leaves its old connection open.
            earlier.visitor.show_out()
        self._announce(f"{seat} joined from {visitor.address}, {visitor.route}.")
        return guest

    def _keep(self, seat: str, claim: Claim) -> None:
        if claim == self._claims.on(self._match_id, seat):
            return
        try:
            self._claims.put(self._match_id, seat, claim)
        except OSError as error:
            raise InputError(f"The host cannot save its seats: {error.strerror}.") from None


def _is_among(code: str, typed: tuple[str, ...]) -> bool:
    return any(is_same_code(each, code) for each in typed)
