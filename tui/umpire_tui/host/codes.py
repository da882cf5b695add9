"""The codes that let a player in, and the limit on guessing them."""

import secrets
import time
from collections import deque
from collections.abc import Callable

from umpire.errors import InputError

CODE_LENGTH = 8
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None of these can be taken for another. Eight of them make over 850,000 million codes."""

WRONG_CODES_BY_ADDRESS = 5
WRONG_CODES_IN_ALL = 30
COUNTED_FOR_SECONDS = 60


def new_code() -> str:
    letters = "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))
    return f"{letters[:4]}-{letters[4:]}"


def chosen_code(text: str) -> str:
    """Return a join code that the host has chosen, or raise `InputError` if it is too short."""
    if len(_bare(text)) < CODE_LENGTH:
        raise InputError(
            f"A join code needs at least {CODE_LENGTH} characters, besides spaces and hyphens, "
            "or it could be guessed. Choose a longer one, or leave --code out."
        )
    return text


def is_same_code(typed: str, code: str) -> bool:
    return secrets.compare_digest(_bare(typed), _bare(code))


def _bare(code: str) -> bytes:
    """Drop what a soft keyboard may add or change: capitals, spaces and hyphens."""
    return "".join(code.casefold().replace("-", " ").split()).encode(errors="replace")


class WrongCodes:
    """The wrong codes of the last minute. Past either limit no code is tried, right or wrong."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._recent: deque[tuple[float, str]] = deque()

    def add(self, address: str) -> None:
        self._recent.append((self._clock(), address))

    def are_too_many(self, address: str) -> bool:
        too_old = self._clock() - COUNTED_FOR_SECONDS
        while self._recent and self._recent[0][0] <= too_old:
            self._recent.popleft()
        from_there = sum(source == address for _, source in self._recent)
        return from_there >= WRONG_CODES_BY_ADDRESS or len(self._recent) >= WRONG_CODES_IN_ALL
