"""Reading plain text, as it is typed or copied from a PDF, and CSV."""

import re

from msgspec.structs import replace

from umpire.errors import GameFileError
from umpire.gamefile.grids.splitting import likeliest_delimiter, split_as_csv, without_drawing
from umpire.gamefile.importing.lines import Line, row_line

# A dash before a lone figure is left alone, since "- 1 Rain" may be a modifier of -1.
_LIST_ITEM = re.compile(
    r"""
    (?P<indent> [ \t]* )
    (?: [•·▪●◦■*] [ \t]+
      | [-–] [ ]+ (?! [0-9½] | [-–—] \s )
      | (?P<number> [0-9]{1,2} [.)] | [A-Za-z] [.)] | [IVX]{2,4} [.)] ) [ \t]+ (?= [^\W\d]{2} )
    )
    """,
    re.VERBOSE,
)
_HEADING = re.compile(r"(?P<marks>#{1,6}) +(?=[^=:])")


def text_lines(origin: str, text: str, first_number: int = 1) -> list[Line]:
    lines = []
    follows_a_gap = True
    # One item of a list is under another if it has another indent, or another kind of mark.
    open_lists: list[tuple[int, str]] = []
    for number, written in enumerate(text.split("\n"), first_number):
        if not written.strip():
            follows_a_gap = True
        written = without_drawing(written)
        if not written.strip():
            continue
        level = 0
        depth = 0
        if heading := _HEADING.match(written):
            level = len(heading["marks"])
            written = written[heading.end() :]
        elif item := _LIST_ITEM.match(written):
            depth = _depth_in(open_lists, (len(item["indent"]), _kind_of_mark(item["number"])))
            written = written[item.end() :]
        if not depth and follows_a_gap:
            open_lists.clear()
        line = Line(
            origin=origin,
            number=number,
            text=written,
            heading_level=level,
            list_depth=depth,
            follows_a_gap=follows_a_gap,
        )
        lines.append(line)
        follows_a_gap = False
    return lines


def delimited_lines(origin: str, text: str) -> list[Line]:
    """Read a CSV or TSV file. One that has no delimiter at all is plain text."""
    written = [without_drawing(line) for line in text.split("\n")]
    delimiter = likeliest_delimiter(written)
    if delimiter is None:
        return text_lines(origin, text)
    try:
        rows = split_as_csv(written, delimiter)
    except ValueError as error:
        raise GameFileError([f"{origin}: {error}"]) from None
    # A sentence that was typed with no quotes has been split at its commas.
    between = f"{delimiter} " if delimiter in ",;" else " | "
    return lines_of_rows(origin, [(row.line, row.cells) for row in rows], between)


def lines_of_rows(origin: str, rows: list[tuple[int, list[str]]], between: str) -> list[Line]:
    """Make a line of each row of a sheet that holds anything. Each comes with its number."""
    lines = []
    follows_a_gap = True
    last_number = 0
    for number, cells in rows:
        # A row is numbered by its last line, and a cell may hold several.
        lines_in_the_row = 1 + "".join(cells).count("\n")
        skips_a_line = number > last_number + lines_in_the_row
        follows_a_gap = follows_a_gap or skips_a_line
        last_number = number
        line = row_line(origin, number, cells, between=between, follows_a_gap=follows_a_gap)
        if line.cells:
            lines.append(line)
        elif line.text:
            lines += _as_text(line)
        follows_a_gap = not line.text
    return lines


def _as_text(line: Line) -> list[Line]:
    """Read a row's only cell as a line of text, which may be an item of a list."""
    return [
        replace(each, follows_a_gap=line.follows_a_gap)
        for each in text_lines(line.origin, line.text, line.number)
    ]


def _kind_of_mark(number: str | None) -> str:
    if number is None:
        return "bullet"
    if number[0].isdigit():
        return "figure"
    return "capital" if number.isupper() else "letter"


def _depth_in(open_lists: list[tuple[int, str]], kind: tuple[int, str]) -> int:
    if kind not in open_lists:
        open_lists.append(kind)
    del open_lists[open_lists.index(kind) + 1 :]
    return len(open_lists)
