"""Each ink as a style, for a dark or light terminal of 256, 16 or no colours."""

from functools import cache
from typing import NamedTuple

from rich.style import Style

from umpire_tui.draw.line import Ink


class _Look(NamedTuple):
    """Colours are (text, ground), by their numbers in the terminal's palette."""

    dark: tuple[int, int]
    light: tuple[int, int]
    dark_16: tuple[int, int]
    light_16: tuple[int, int]
    always: str = ""
    without_colour: str = ""


_LOOKS = {
    Ink.PLAIN: _Look((252, 234), (235, 231), (7, 0), (0, 7)),
    Ink.DIM: _Look((246, 234), (242, 231), (7, 0), (0, 7)),
    Ink.RULE: _Look((239, 234), (250, 231), (6, 0), (4, 7)),
    Ink.STRONG: _Look((231, 234), (16, 231), (7, 0), (0, 7), "bold"),
    Ink.TITLE: _Look((110, 234), (25, 231), (6, 0), (4, 7), "bold"),
    Ink.KEY: _Look((179, 234), (130, 231), (3, 0), (1, 7), "bold"),
    Ink.BAR: _Look((252, 24), (231, 24), (7, 4), (7, 4), "", "reverse"),
    Ink.BAR_STRONG: _Look((231, 24), (231, 24), (7, 4), (7, 4), "bold", "reverse"),
    Ink.CHOSEN: _Look((16, 110), (231, 25), (0, 6), (7, 4), "", "reverse"),
    Ink.FOCUS: _Look((231, 238), (16, 253), (7, 4), (0, 6), "", "reverse"),
    Ink.FOCUS_CHANGED: _Look((222, 238), (124, 253), (3, 4), (0, 6), "bold", "reverse"),
    Ink.CHANGED: _Look((222, 234), (124, 231), (3, 0), (1, 7), "bold"),
    Ink.LIT: _Look((231, 24), (16, 153), (7, 4), (0, 6), "", "reverse"),
    Ink.HIT: _Look((16, 220), (16, 220), (0, 3), (0, 3), "underline", "bold"),
    Ink.STRUCK: _Look((246, 234), (242, 231), (7, 0), (0, 7), "strike"),
    Ink.RESULT: _Look((220, 234), (88, 231), (3, 0), (1, 7), "bold"),
    Ink.ALERT: _Look((210, 234), (160, 231), (1, 0), (1, 7), "bold"),
    Ink.ALARM: _Look((231, 124), (231, 124), (7, 1), (7, 1), "bold", "reverse"),
    Ink.GOOD: _Look((108, 234), (28, 231), (2, 0), (4, 7)),
    Ink.WARM: _Look((173, 234), (166, 231), (5, 0), (5, 7)),
}
_ATTRIBUTES = {"bold": "1", "underline": "4", "reverse": "7", "strike": "9"}


class Palette:
    def __init__(self, colours: int, light: bool) -> None:
        self.styles = {ink: _style(look, colours, light) for ink, look in _LOOKS.items()}
        self.blanks = {ink: _blank(style) for ink, style in self.styles.items()}
        """Inks with equal entries look the same on a space."""
        self.change = cache(self._change)

    def _change(self, before: str, after: str) -> str:
        """The shortest escape code that leads from one ink to another. No ink is unknown."""
        old, new = _codes(self.styles[before]) if before else None, _codes(self.styles[after])
        if old is None or old[0] - new[0]:
            codes = ["0", *sorted(new[0]), *new[1:]]
        else:
            colours = (code for code, was in zip(new[1:], old[1:], strict=True) if code != was)
            codes = [*sorted(new[0] - old[0]), *colours]
        return f"\x1b[{';'.join(filter(None, codes))}m" if any(codes) else ""


palette = cache(Palette)


def _style(look: _Look, colours: int, light: bool) -> Style:
    if not colours:
        return Style.parse(f"{look.always} {look.without_colour}")
    if colours == 16:
        text, ground = look.light_16 if light else look.dark_16
    else:
        text, ground = look.light if light else look.dark
    return Style.parse(f"{look.always} color({text}) on color({ground})")


def _blank(style: Style) -> tuple[str, ...]:
    attributes, text, ground = _codes(style)
    lines = sorted(attributes - {_ATTRIBUTES["bold"]})
    return (ground, text, *lines) if lines else (ground,)


def _codes(style: Style) -> tuple[set[str], str, str]:
    return (
        {code for name, code in _ATTRIBUTES.items() if getattr(style, name)},
        ";".join(style.color.get_ansi_codes()) if style.color else "",
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "",
    )
