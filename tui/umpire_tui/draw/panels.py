"""Sharing a column's height among its panels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from umpire_tui.draw.line import Ink, Line, span


class Panel(NamedTuple):
    least: int
    most: int
    draw: Callable[[int], list[Line]]
    """Given a height of at least `least`."""
    whole: int = 0
    """A greater height that it grows toward once every panel has its `most`."""


NOTHING = Panel(0, 0, lambda _: [])


def fixed(lines: list[Line]) -> Panel:
    """With less room than it needs, its last line says how much is left out."""

    def draw(height: int) -> list[Line]:
        if height >= len(lines):
            return lines
        return [*lines[: height - 1], span(f"… {len(lines) - height + 1} more: press ?", Ink.ALERT)]

    return Panel(len(lines), len(lines), draw)


def stack(panels: Sequence[Panel], height: int, *ranks: Sequence[Panel]) -> list[Line]:
    """`panels` from top to bottom. Each of `ranks` has all that it wants before the next has any.

    Within a rank, every panel gets its least, and then each in turn its most.
    """
    heights: dict[int, int] = {}
    spare = height
    for rank in ranks or [panels]:
        for panel in rank:
            heights[id(panel)] = panel.least if panel.least <= spare else 0
            spare -= heights[id(panel)]
        for panel in rank:
            extra = min(panel.most - panel.least, spare) if heights[id(panel)] else 0
            heights[id(panel)] += extra
            spare -= extra
    lines: list[Line] = []
    for panel in panels:
        if rows := heights[id(panel)]:
            extra = max(min(panel.whole - rows, spare - 1), 0)
            rows, spare = rows + extra, spare - extra
            if lines and spare:
                lines, spare = [*lines, Line()], spare - 1
            lines += padded(panel.draw(rows), rows)
    return padded(lines, height)


def padded(lines: list[Line], height: int) -> list[Line]:
    return lines[:height] + [Line()] * (height - len(lines))
