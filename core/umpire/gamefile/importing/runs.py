"""Finding the runs of lines that may each be a table, whatever parts their cells."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from umpire.gamefile.grids import shapes
from umpire.gamefile.grids.splitting import Row, split_at_spaces, split_at_wide_gaps
from umpire.gamefile.grids.spreadsheet import clean_cell
from umpire.gamefile.importing.dice_words import introduces_the_dice, mentions_a_roll
from umpire.gamefile.importing.legend_lines import is_legend_line
from umpire.gamefile.importing.lines import Line
from umpire.gamefile.importing.readings import are_mostly_figures
from umpire.model.bands import Band, read_band, read_listed

_MOST_LINES_THAT_INTERRUPT = 3
"""A page's foot and the next one's head may come between two rows of a table."""
_LONGEST_ROW_OF_TEXT = 2000
_WORD_OF_PROSE = re.compile(r"[a-z]{3}")
_MODIFIED_ROLL = re.compile(
    r"(modified|final|net)( die| dice| dr| roll){1,2} [-+<>0-9]", re.IGNORECASE
)
_WORD = re.compile(r"[A-Za-z][a-z]{2}")
_SIGNS = ("+", "-", "−", "–")
_HUNDRED_AS_PRINTED = re.compile(r"(?<=[0-9][-–])00$")
_FOOTNOTE_MARKS = "*†‡§¹²³"
_ROLL_AND_RESULT = re.compile(
    r"""
    (?: (?: dr | die | dice | roll | on[ ]an? | roll[ ]of ) [ ]+ )?
    (?P<roll> [<>=]{0,2} [0-9] [-–0-9 +]{0,8} (?: or[ ](?:less|more|lower|higher) )? )
    [ ]? [=:] [ ]+
    (?P<result> \D .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)


class SplitLine(Struct, frozen=True):
    """A line, as it is parted into cells in one way."""

    line: Line
    row: Row

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.row.cells if cell]

    @property
    def label(self) -> str:
        return self.filled[0]

    @property
    def width(self) -> int:
        return len(self.filled)

    @property
    def rolls(self) -> Band | None:
        """Return the rolls that its label names, if it can be read as those."""
        label = _as_rolls(self.label)
        return read_band(label) or read_listed(label)

    @property
    def is_for_a_roll(self) -> bool:
        return shapes.is_roll(_as_rolls(self.label))


Splitter = Callable[[Line], Row | None]


def without_footnote(label: str) -> str:
    return label.rstrip(_FOOTNOTE_MARKS + ":").strip() or label


def _as_rolls(label: str) -> str:
    """Spell a label as plain rolls. Percentile dice print their highest as in "96-00"."""
    return _HUNDRED_AS_PRINTED.sub("100", without_footnote(label))


def is_prose(text: str) -> bool:
    return len(_WORD_OF_PROSE.findall(text)) >= 2 and " " in text


# The ways to part a line into cells


def as_given(line: Line) -> Row | None:
    return Row(line.number, list(line.cells)) if line.cells else None


def at(delimiter: str) -> Splitter:
    def split(line: Line) -> Row | None:
        if not _is_plain_text(line) or delimiter not in line.text:
            return None
        cells = next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=True))
        return Row(line.number, [clean_cell(cell) for cell in cells])

    return split


def at_spaces(line: Line) -> Row | None:
    """Part a line at every space, unless it is a sentence."""
    if not _is_plain_text(line) or is_legend_line(line.words) or introduces_the_dice(line.words):
        return None
    cells = [clean_cell(cell) for cell in split_at_spaces(line.words)]
    if not cells:
        return None
    words = [cell for cell in cells if _WORD_OF_PROSE.search(cell)]
    is_set_in_columns = len(split_at_wide_gaps(line.text)) > 1
    starts_like_a_row = shapes.is_roll(_as_rolls(cells[0])) or shapes.names_dice(cells[0])
    is_mostly_figures = len(words) * 2 < len(cells) and len(cells) > 2
    is_a_header = _MODIFIED_ROLL.match(line.words)
    if not (is_set_in_columns or starts_like_a_row or is_mostly_figures or is_a_header):
        return None
    return Row(line.number, cells, split_at_spaces=True)


def as_roll_and_result(line: Line) -> Row | None:
    """Part a line such as "1-3 = Clear" or "DR 4+: Rain"."""
    found = None if line.cells or line.heading_level else _ROLL_AND_RESULT.fullmatch(line.words)
    return Row(line.number, [found["roll"].strip(), found["result"]]) if found else None


SPLITTERS: Sequence[Splitter] = (
    as_given,
    at("\t"),
    at("|"),
    at(";"),
    at(","),
    as_roll_and_result,
    at_spaces,
)


def _is_plain_text(line: Line) -> bool:
    is_something_else = line.cells or line.heading_level or line.list_depth
    return not is_something_else and len(line.text) <= _LONGEST_ROW_OF_TEXT


# Where one table ends, and another begins


def runs_in(lines: Sequence[Line], splitter: Splitter) -> Iterator[list[SplitLine]]:
    """Yield each run of lines that the splitter parts into cells, and that belong together."""
    splits = [_split(line, splitter) for line in lines]
    run: list[SplitLine] = []
    body: list[SplitLine] = []
    lines_since = 0
    for place, split in enumerate(splits):
        following = splits[place + 1] if place + 1 < len(splits) else None
        ahead = splits[place : place + 1 + _MOST_LINES_THAT_INTERRUPT]
        if split is None or (run and _interrupts(run, ahead)):
            lines_since += 1
            continue
        if run and not _is_part_of(run, body, split, following, lines_since):
            yield run
            run = []
            body = []
        if run and split.is_for_a_roll:
            body.append(split)
        run.append(split)
        lines_since = 0
    if run:
        yield run


def _split(line: Line, splitter: Splitter) -> SplitLine | None:
    row = splitter(line)
    return SplitLine(line, row) if row and row.filled_count > 1 else None


def _interrupts(run: list[SplitLine], ahead: Sequence[SplitLine | None]) -> bool:
    """Say whether the first of some lines is no row, and the table goes on soon after it."""
    first, *later = ahead
    if first is None or first.is_for_a_roll or first.width == run[-1].width or len(run) < 2:
        return False
    rows = [split for split in later if split and split.is_for_a_roll]
    return bool(rows) and rows[0].width == run[-1].width and _has_the_next_rolls(run[-1], rows[0])


def _is_part_of(
    run: list[SplitLine],
    body: list[SplitLine],
    split: SplitLine,
    following: SplitLine | None,
    lines_since: int,
) -> bool:
    """Say whether a row goes on with a run, whose `body` is its rows for rolls after the first."""
    last = run[-1]
    if split.line.starts_a_table or split.line.origin != last.line.origin:
        return False
    is_as_wide = split.width == last.width
    if lines_since:
        is_near = lines_since <= _MOST_LINES_THAT_INTERRUPT
        return is_near and is_as_wide and _has_the_next_rolls(last, split)
    may_be_a_row = is_as_wide and (
        len(run) == 1 or _has_the_next_rolls(last, split) or split.line.cells
    )
    if _is_a_modifier(split) and not may_be_a_row:
        return False
    if not body:
        return (
            not split.line.follows_a_gap or split.is_for_a_roll or _continues_the_heads(run, split)
        )
    if _has_the_next_rolls(body[-1], split):
        return True
    if split.is_for_a_roll:
        return _is_a_row_out_of_order(run, body, split)
    if split.filled == run[0].filled:  # The heads are repeated, for this table or for another.
        return following is None or not _starts_again(body, following)
    # A row whose roll is mistyped stays in its table, so that it is reported.
    is_a_header = following is not None and _starts_again(body, following)
    is_a_note = is_legend_line(split.line.words) or split.width == 2
    return is_as_wide and not (split.line.follows_a_gap or is_a_header or is_a_note)


def is_a_list_of_modifiers(run: list[SplitLine]) -> bool:
    """Say whether a run has only lines such as "-1 Woods" where a table would have its rolls."""
    numbered = [split for split in run if split.is_for_a_roll and split.label != "0"]
    heads = [cell for split in run if not split.is_for_a_roll for cell in split.filled[1:]]
    has_figures_for_heads = bool(heads) and are_mostly_figures(heads)
    are_signed = all(split.label.startswith(_SIGNS) for split in numbered)
    have_words = all(any(map(str.isalpha, "".join(split.filled))) for split in numbered)
    return bool(numbered) and are_signed and have_words and not has_figures_for_heads


def _is_a_modifier(split: SplitLine) -> bool:
    """Say whether a line is such as "+1 Leader", whose first word could be taken for a roll."""
    is_signed = split.is_for_a_roll and split.label.startswith(_SIGNS)
    return is_signed and any(map(_WORD.search, split.filled))


def _continues_the_heads(run: list[SplitLine], split: SplitLine) -> bool:
    """Say whether a row after a gap belongs with rows of which none is for a roll."""
    if mentions_a_roll(split.label):
        return (
            len(run) > 1
            and run[-1].width > 2
            and not any(mentions_a_roll(each.label) for each in run)
        )
    return split.width == run[-1].width > 2


def _is_a_row_out_of_order(run: list[SplitLine], body: list[SplitLine], split: SplitLine) -> bool:
    """Say whether a roll that does not follow the last is in the table all the same."""
    if split.line.follows_a_gap:
        return split.width == run[-1].width and not _starts_again(body, split)
    return split.width == run[-1].width or not is_prose(split.line.words)


def _has_the_next_rolls(last: SplitLine, split: SplitLine) -> bool:
    """Say whether a row is for the rolls that come straight after those of the last."""
    before = last.rolls
    after = split.rolls
    if before is None or after is None or before.high is None or after.low is None:
        return False
    return after.low == before.high + 1 and split.label[0] != "+"


def _starts_again(body: list[SplitLine], split: SplitLine) -> bool:
    """Say whether a row is for a roll that the table has had already."""
    rolls = split.rolls
    if rolls is None:
        return False
    ends = [end for end in rolls.ends if end is not None]
    return any(each.rolls and each.rolls.holds(end) for each in body for end in ends)
