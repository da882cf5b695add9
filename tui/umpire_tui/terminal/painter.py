"""The escape codes that turn one frame into the next.

Textual repaints a changed line from its widget's left edge, with a full style code for each span:
several kilobytes when the lit column moves. This sends only the cells that differ.
"""

from collections.abc import Iterator, Sequence

from umpire_tui.draw.line import SECOND_HALF, Line
from umpire_tui.terminal.palette import Palette

_WORTH_A_JUMP = 7
"""Unchanged cells that cost more to send again than to jump over."""


def changes(before: Sequence[Line] | None, after: Sequence[Line], palette: Palette) -> str:
    """With no frame `before`, everything is painted."""
    output, ink = [], ""
    for y, line in enumerate(after):
        for start, end in _stretches(before[y], line) if before else [(0, len(line))]:
            output.append(f"\x1b[{y + 1};{start + 1}H")
            for text, next_ink in line.spans(start, end):
                output += (palette.change(ink, next_ink), text)
                ink = next_ink
    return "".join(output) + "\x1b[m" if output else ""


def _stretches(old: Line, new: Line) -> Iterator[tuple[int, int]]:
    if old.text == new.text and old.inks == new.inks:
        return
    if SECOND_HALF in old.text or SECOND_HALF in new.text:  # never paint half a wide character
        yield 0, len(new)
        return
    cells = zip(old.text, new.text, old.inks, new.inks, strict=True)
    start, *changed = [x for x, (a, b, c, d) in enumerate(cells) if a != b or c != d]
    last = start
    for x in changed:
        if x - last > _WORTH_A_JUMP:
            yield start, last + 1
            start = x
        last = x
    yield start, last + 1
