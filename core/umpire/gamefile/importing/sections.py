"""The lines of an aid that are no part of a table, gathered under their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from umpire.gamefile.importing.dice_words import only_names_dice
from umpire.gamefile.importing.legend_lines import is_legend_line
from umpire.gamefile.importing.lines import SHEET_LEVEL, Line
from umpire.gamefile.importing.modifier_headings import is_a_heading_with_a_cap, is_about_modifiers
from umpire.gamefile.importing.modifier_lines import looks_like_a_modifier

_ABOUT_RESULTS = re.compile(
    r"^(the |combat )?(results?|key|results? key)\W*$|\b(legend|key to|meanings?|explanations?)\b",
    re.IGNORECASE,
)
_ABOUT_NOTES = re.compile(r"notes?\W*", re.IGNORECASE)
_ABOUT_THE_SEQUENCE = re.compile(
    r"sequence of play|(turn|play|game) (sequence|order|outline)|order of play"
    r"|^(the )?(phases|game turn)\W*$",
    re.IGNORECASE,
)
_MOST_WORDS_IN_A_HEADING = 8
_SHORTEST_WRAPPED_LINE = 55


@dataclass(eq=False)
class Section:
    heading: Line | None
    lines: list[Line] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.heading.words.rstrip(":") if self.heading else ""

    @property
    def is_of_modifiers(self) -> bool:
        return is_about_modifiers(self.title)

    @property
    def names_a_sheet(self) -> bool:
        return self.heading is not None and self.heading.heading_level == SHEET_LEVEL

    @property
    def is_the_sequence(self) -> bool:
        return bool(_ABOUT_THE_SEQUENCE.search(self.title))

    @property
    def belongs_to_a_table(self) -> bool:
        """Say whether its heading is one that comes under a table, and so is no table's title."""
        is_of_results = _ABOUT_RESULTS.search(self.title) or _ABOUT_NOTES.fullmatch(self.title)
        return self.is_of_modifiers or bool(is_of_results)


def sections_of(lines: Sequence[Line], *, ends_at_a_table: bool) -> list[Section]:
    """Gather a stretch of lines. The first section has no heading, and may have no lines."""
    sections = [Section(None)]
    lines = _unwrapped(lines)
    for place, line in enumerate(lines):
        is_last = place == len(lines) - 1
        if _is_a_heading(line, sections[-1], is_over_a_table=is_last and ends_at_a_table):
            sections.append(Section(line))
        else:
            sections[-1].lines.append(line)
    return sections


def _is_a_heading(line: Line, above: Section, *, is_over_a_table: bool) -> bool:
    if line.heading_level:
        return True
    words = line.words
    is_a_modifier = looks_like_a_modifier(words) and not is_a_heading_with_a_cap(words)
    if line.list_depth or is_a_modifier or only_names_dice(words):
        return False
    if line.cells or "\t" in line.text.strip():  # It may be the heads of a list in two columns.
        section = Section(line)
        names_its_columns = re.search(
            r"^(result|code)s?\W+(meaning|effect|description)", words, re.I
        )
        is_first = (
            line.starts_a_table or line.follows_a_gap or not above.lines or section.is_of_modifiers
        )
        return is_first and bool(section.belongs_to_a_table or names_its_columns)
    is_short = (
        len(words.split()) <= _MOST_WORDS_IN_A_HEADING and words.removeprefix("[")[:1].isalnum()
    )
    if not is_short or words.endswith((".", ",", ";")) or is_legend_line(words):
        return False
    if above.is_the_sequence and not is_over_a_table and not (above.lines and line.follows_a_gap):
        return False
    names_a_part = Section(line).belongs_to_a_table or Section(line).is_the_sequence
    return line.follows_a_gap or is_over_a_table or words.endswith(":") or names_a_part


def _unwrapped(lines: Sequence[Line]) -> list[Line]:
    """Join the lines of a paragraph that a page or an editor has broken."""
    joined: list[Line] = []
    was_long = False
    for line in lines:
        if joined and _is_wrapped_from(joined[-1], line, was_long=was_long):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text.rstrip()} {line.text.strip()}")
        else:
            joined.append(line)
        was_long = len(line.words) >= _SHORTEST_WRAPPED_LINE
    return joined


def _is_wrapped_from(last: Line, line: Line, *, was_long: bool) -> bool:
    stands_alone = line.follows_a_gap or line.cells or line.list_depth or line.heading_level
    if (
        stands_alone
        or "\t" in last.text + line.text
        or last.cells
        or last.heading_level
        or line.origin != last.origin
    ):
        return False
    if is_legend_line(line.words[:30]) or line.words[:1] in "+-−–x×":
        return False
    is_unfinished = (
        was_long
        and not last.words.endswith((".", ":", ")"))
        and not looks_like_a_modifier(line.words)
    )
    return line.words[:1].islower() or is_unfinished
