"""Reading a sequence of play from the lines under its heading."""

import re
from dataclasses import dataclass, field

from umpire.gamefile.importing.lines import Line

_NUMBER_FIRST = re.compile(r"[0-9]{1,2}[.)]?[ ,|\t]+")
_BEFORE_THE_DETAILS = re.compile(r":\s+|\s+[-–—|]\s+|\.\s+")
_MOST_WORDS_IN_A_TITLE = 7


@dataclass
class Phase:
    title: str
    details: str = ""
    steps: list["Phase"] = field(default_factory=list)


def read_phases(lines: list[Line]) -> tuple[list[Phase], list[Line]]:
    """Return the phases, and the lines that are none. An item under a phase is one of its steps."""
    depths = [_depth_of(line) for line in lines]
    has_rows = any(line.cells for line in lines)
    top = 0 if has_rows else min((depth for depth in depths if depth), default=0)
    phases: list[Phase] = []
    others = []
    for line, depth in zip(lines, depths, strict=True):
        phase = _phase_in(line)
        if phase is None or depth is None or depth < top:
            others.append(line)
        elif depth > top and phases:
            phases[-1].steps.append(phase)
        else:
            phases.append(phase)
    return (phases, others) if len(phases) > 1 else ([], lines)


def _depth_of(line: Line) -> int | None:
    """Return how deep in a list a line is, or None for a sentence that is in none."""
    if line.list_depth:
        return line.list_depth
    if line.cells or _NUMBER_FIRST.match(line.words):
        return 0
    return None if line.words.endswith((".", ":")) else 0


def _phase_in(line: Line) -> Phase | None:
    cells = [cell for cell in line.cells if cell and not _NUMBER_FIRST.fullmatch(f"{cell} ")]
    if len(cells) > 1:
        title, details = cells[0], " ".join(cells[1:])
    else:
        words = cells[0] if cells else line.words
        if numbered := _NUMBER_FIRST.match(words):
            words = words[numbered.end() :]
        title, details, *_ = [*_BEFORE_THE_DETAILS.split(words, maxsplit=1), ""]
    if not title.strip(".:") or len(title.split()) > _MOST_WORDS_IN_A_TITLE:
        return None
    return Phase(title.rstrip(".:"), details)
