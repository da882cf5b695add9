"""Who has claimed each seat. It is kept on disk, so that a seat outlasts a restart of the host."""

from pathlib import Path

import msgspec
from msgspec import Struct

from umpire.errors import InputError
from umpire_tui.host.folder import write_private

NO_MATCH_YET = 0


class Claim(Struct, frozen=True):
    own_code: str
    address: str
    """This is where its player last joined from."""
    is_by_key: bool = False
    """Whether its code was given out to one who came with the seat's key."""


class Claims:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "seats.json"

    def on(self, match_id: int, seat: str) -> Claim | None:
        """Find a seat's claim. One that was made before any match began is for the first."""
        by_match = self._read()
        before_any = by_match.get(NO_MATCH_YET, {}).get(seat)
        return by_match.get(match_id, {}).get(seat, before_any)

    def own_codes_of(self, seat: str) -> list[str]:
        """List the codes that a name has, in any match."""
        claims = [seats[seat] for seats in self._read().values() if seat in seats]
        return [claim.own_code for claim in claims]

    def put(self, match_id: int, seat: str, claim: Claim) -> None:
        by_match = self._read()
        by_match.get(NO_MATCH_YET, {}).pop(seat, None)
        by_match.setdefault(match_id, {})[seat] = claim
        write_private(self._path, msgspec.json.encode(by_match))

    def _read(self) -> dict[int, dict[str, Claim]]:
        """Read the file afresh, since another host may be serving another match."""
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[int, dict[str, Claim]])
        except FileNotFoundError:
            return {}
        except msgspec.DecodeError:
            raise InputError(
                "The host's list of seats is damaged. Delete seats.json from its host folder."
            ) from None
