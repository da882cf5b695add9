"""What the terminal at the other end can show."""

import re
import sys
from collections.abc import Mapping
from typing import NamedTuple

_MANY_COLOURS = re.compile(
    "256|direct|truecolor|kitty|alacritty|wezterm|ghostty|foot|contour|rio|iterm|konsole|^vte|^st$"
)
_NO_COLOUR = re.compile(r"vt\d|dumb")


class Abilities(NamedTuple):
    colours: int = 256
    """256, 16 or 0."""
    unicode: bool = True


def abilities(environ: Mapping[str, str], *, ascii_only: bool = False) -> Abilities:
    term = environ.get("TERM", "").lower()
    # A browser, and Windows's terminals, set no TERM.
    is_modern = "TEXTUAL_DRIVER" in environ or (sys.platform == "win32" and not term)
    has_many = (
        is_modern
        or _MANY_COLOURS.search(term)
        or environ.get("COLORTERM") in ("truecolor", "24bit")
    )
    is_ancient = not is_modern and _NO_COLOUR.match(term)
    colours = 0 if environ.get("NO_COLOR") or is_ancient else 256 if has_many else 16
    # The Linux console's fonts lack most of the marks and arrows.
    ascii_only = bool(ascii_only or is_ancient or (term.startswith("linux") and not is_modern))
    return Abilities(colours, not ascii_only and (is_modern or _utf8(environ)))


def _utf8(environ: Mapping[str, str]) -> bool:
    # Python answers a C locale by setting LC_CTYPE itself, which says nothing of the terminal.
    ctype = environ.get("LC_CTYPE", "")
    coerced = sys.flags.utf8_mode and ctype == "C.UTF-8"
    locale = environ.get("LC_ALL") or ("" if coerced else ctype) or environ.get("LANG", "")
    return sys.platform == "win32" or "utf" in locale.lower()
