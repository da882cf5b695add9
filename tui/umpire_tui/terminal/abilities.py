"""What the terminal at the other end can show."""

import sys
from collections.abc import Mapping
from typing import NamedTuple


class Abilities(NamedTuple):
    colours: int = 256
    """256, 16 or 0."""
    unicode: bool = True


def abilities(environ: Mapping[str, str], *, ascii_only: bool = False) -> Abilities:
    term = environ.get("TERM", "")
    rich_colour = "256" in term or environ.get("COLORTERM") in ("truecolor", "24bit")
    plain = bool(environ.get("NO_COLOR")) or term.startswith(("vt", "dumb"))
    # The Linux console's fonts lack most of the marks and arrows.
    ascii_only = ascii_only or term.startswith(("linux", "vt", "dumb"))
    return Abilities(0 if plain else 256 if rich_colour else 16, not ascii_only and _utf8(environ))


def _utf8(environ: Mapping[str, str]) -> bool:
    # Python answers a C locale by setting LC_CTYPE itself, which says nothing of the terminal.
    ctype = environ.get("LC_CTYPE", "")
    coerced = sys.flags.utf8_mode and ctype == "C.UTF-8"
    locale = environ.get("LC_ALL") or ("" if coerced else ctype) or environ.get("LANG", "")
    return sys.platform == "win32" or "utf" in locale.lower()
