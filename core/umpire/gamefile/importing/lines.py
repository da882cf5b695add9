"""One line of a player aid, with as much of its layout as the file had."""

from msgspec import Struct

from umpire.gamefile.grids.spreadsheet import clean_cell

SHEET_LEVEL = -1
"""The name of a sheet is a heading above all others."""


class Line(Struct, frozen=True, kw_only=True, eq=False):
    origin: str
    """This names its file, and its sheet if the file is a spreadsheet."""
    number: int
    text: str
    """In plain text this keeps its tabs and its runs of spaces, which may part the cells."""
    cells: tuple[str, ...] = ()
    """These are there if the format itself says that it is a row of a table."""
    heading_level: int = 0
    """This is 1 for the largest of a format's own headings, and 0 for any other line."""
    list_depth: int = 0
    """This is 1 for an item of a list, and 2 for an item under that."""
    follows_a_gap: bool = False
    starts_a_table: bool = False

    @property
    def words(self) -> str:
        """Return its text as one clean line."""
        return clean_cell(self.text)

    @property
    def file(self) -> str:
        return self.origin.partition(", sheet")[0]

    @property
    def place(self) -> str:
        return f"{self.origin}, line {self.number}"


def row_line(
    origin: str,
    number: int,
    cells: list[str],
    *,
    between: str = " | ",
    follows_a_gap: bool = False,
    starts_a_table: bool = False,
) -> Line:
    """Make the line for a row of cells. If it fills only one, it is a title or a note."""
    cells = [clean_cell(cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    filled = [cell for cell in cells if cell]
    return Line(
        origin=origin,
        number=number,
        text=between.join(filled),
        cells=tuple(cells) if len(filled) > 1 else (),
        follows_a_gap=follows_a_gap,
        starts_a_table=starts_a_table,
    )
