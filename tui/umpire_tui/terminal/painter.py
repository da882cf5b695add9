"""The escape codes that turn one frame into the next.

Textual repaints a changed line from its widget's left edge, with a full style code for each span:
several kilobytes when the lit column moves. This sends only the cells that differ, one ink at a
time, since moving the cursor takes fewer bytes than changing colour.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from umpire_tui.draw.line import SECOND_HALF, Line
from umpire_tui.terminal.palette import Palette

_WORTH_A_JUMP = 5
"""Unchanged cells that cost more to send again than to jump over."""


def changes(before: Sequence[Line] | None, after: Sequence[Line], palette: Palette) -> str:
    """With no frame `before`, everything is painted."""
    by_ink: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)
    for y, line in enumerate(after):
        cells = _differing(before[y], line, palette.blanks) if before else range(len(line))
        for ink, start, end in _runs(line, cells, palette.blanks):
            by_ink[ink].append((y, start, end))
    output, last_ink, row, column = [], "", -1, 0
    for ink, runs in by_ink.items():
        output.append(palette.change(last_ink, ink))
        last_ink = ink
        for y, start, end in runs:
            ahead = y == row and start > column
            output.append(f"\x1b[{start - column}C" if ahead else f"\x1b[{y + 1};{start + 1}H")
            output.append(after[y].text[start:end].replace(SECOND_HALF, ""))
            row, column = y, end
    return "".join(output) + "\x1b[m" if output else ""


def _differing(old: Line, new: Line, blanks: Mapping[str, object]) -> Sequence[int]:
    if old.text == new.text and old.inks == new.inks:
        return ()
    if SECOND_HALF in old.text or SECOND_HALF in new.text:  # never paint half a wide character
        return range(len(new))
    cells = enumerate(zip(old.text, new.text, old.inks, new.inks, strict=True))
    return [
        x
        for x, (was, now, old_ink, ink) in cells
        if was != now or (old_ink != ink and (now != " " or blanks[old_ink] != blanks[ink]))
    ]


def _runs(
    line: Line, cells: Sequence[int], blanks: Mapping[str, object]
) -> Iterator[tuple[str, int, int]]:
    """Stretches that cover `cells` and can each be written in one ink."""
    text, inks = line.text, line.inks
    ink, start, end = "", 0, 0
    for x in cells:
        if ink and x - end <= _WORTH_A_JUMP:
            for at in range(end, x + 1):
                if inks[at] != ink and (text[at] != " " or blanks[inks[at]] != blanks[ink]):
                    break
            else:
                end = x + 1
                continue
        if ink:
            yield ink, start, end
        ink, start, end = inks[x], x, x + 1
    if ink:
        yield ink, start, end
