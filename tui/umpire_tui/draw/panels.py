"""What a panel has to show, and how much height it needs for it."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content

from umpire_tui.draw.text import Ink, span


class Sketch(NamedTuple):
    title: str
    least: int
    most: int
    draw: Callable[[int], list[Content]]
    """Given a height of at least `least`."""
    whole: int = 0
    """A greater height that it grows toward once every panel has its `most`."""


NOTHING = Sketch("", 0, 0, lambda _: [])


def fixed(title: str, lines: list[Content]) -> Sketch:
    return Sketch(title, len(lines), len(lines), lambda height: cut_to(lines, height))


def cut_to(lines: list[Content], height: int) -> list[Content]:
    """With less room than they need, the last line says how much is left out."""
    if height >= len(lines):
        return lines
    return [*lines[: height - 1], span(f"… {len(lines) - height + 1} more: press ?", Ink.ALERT)]
