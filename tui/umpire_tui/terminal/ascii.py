"""For a terminal that has only ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LIKE = dict(zip("─━│╭╮╰╯█▌▏▼◂▸●○·†§×→←…‹›↑↓↕╸╺", "--|++++#=_v<>*o-!$x><~<>^v|--", strict=True))


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=_plain(segment.text))
            for segment in segments
        ]


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return "".join(c if c.isascii() else _LIKE.get(c) or _stand_in(c) for c in text)


def _stand_in(character: str) -> str:
    """As wide as the character, so that nothing moves."""
    if "▀" <= character <= "▟":  # the ends of a scrollbar
        return " "
    base = unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() and base.isalpha() else "?") * cell_len(character)
