"""Who sits at this terminal: the seat's name, and whether that player is only a guest."""

import os
import re
import unicodedata
from contextlib import suppress

from umpire.errors import InputError

OWN_CODE_VARIABLE = "UMPIRE_SEAT_CODE"
"""`umpire host` hands a seat its own code in this, since any user can read a command line."""
NEW_CODE_VARIABLE = "UMPIRE_SEAT_CODE_IS_NEW"

LONGEST_NAME = 20
# A letter comes first and there is no colon, so no name is that of a seat named by its address.
_NAME = re.compile(r"[^\W\d_][\w.-]*")


def read_seat_name(text: str) -> str:
    """Return a seat's name as it is stored, or raise `InputError`. Case does not count."""
    name = unicodedata.normalize("NFKC", text.strip()).casefold()
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name):
        raise InputError(
            f"A seat's name is one word of up to {LONGEST_NAME} letters and digits, "
            "with a letter first."
        )
    return name


def seat_name(given: str | None = None) -> str:
    """Return the name that was given, or else the address of the tablet that is logged in."""
    if given is not None:
        return read_seat_name(given)
    return os.environ.get("SSH_CONNECTION", "").split(" ")[0]  # tmux renews this, not SSH_CLIENT


def was_started_by_an_ssh_server() -> bool:
    """Say whether this process is all that an SSH login runs, as with a key's forced command."""
    with suppress(OSError):
        if terminal := os.environ.get("SSH_TTY"):
            return terminal == os.ttyname(0) and os.getsid(0) == os.getpid()
    return False
