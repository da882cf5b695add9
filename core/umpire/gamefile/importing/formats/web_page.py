"""Reading a saved web page. Nothing that it links to is fetched."""

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from umpire.errors import GameFileError
from umpire.gamefile import limits
from umpire.gamefile.grids.shapes import is_roll
from umpire.gamefile.grids.spreadsheet import clean_cell
from umpire.gamefile.importing.formats.plain import text_lines
from umpire.gamefile.importing.lines import Line, row_line

_NOT_CONTENT = ("head", "nav", "noscript", "script", "select", "style", "svg", "template", "title")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_WITHIN_A_LINE = frozenset(
    [
        "a",
        "abbr",
        "b",
        "big",
        "cite",
        "code",
        "del",
        "em",
        "font",
        "i",
        "img",
        "ins",
        "kbd",
        "label",
        "mark",
        "nobr",
        "q",
        "s",
        "samp",
        "small",
        "span",
        "strike",
        "strong",
        "sub",
        "sup",
        "tt",
        "u",
        "var",
        "wbr",
    ]
)
_WIDEST_SPAN = limits.GRID_SIDES[1]
_MOST_CELLS = 100_000


def web_page_lines(origin: str, html: str) -> list[Line]:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = lxml.html.document_fromstring(html.encode(errors="replace"), parser)
    except etree.ParserError:  # There is nothing in it.
        return []
    if parser.error_log.filter_from_fatals():
        raise GameFileError([f"{origin}: The page is nested too deeply. Copy its text instead."])
    etree.strip_elements(page, *_NOT_CONTENT, with_tail=False)
    for raised in page.iter("sup"):  # A footnote's mark must not make 21 of a 2.
        raised.text = f"^{raised.text or ''}"
    reader = _Reader(origin)
    reader.read(page)
    return reader.lines


class _Reader:
    def __init__(self, origin: str) -> None:
        self.lines: list[Line] = []
        self._origin = origin
        self._words = ""
        self._number = 1
        self._list_depth = 0
        self._starts_an_item = False
        self._follows_a_gap = True
        self._cells_read = 0

    def read(self, element: HtmlElement) -> None:
        tag = str(element.tag)
        if tag in _WITHIN_A_LINE:
            self._read_inside(element)
            return
        self._end_the_line(is_a_gap=tag not in ("br", "li"))
        self._number = element.sourceline or self._number
        if tag in _HEADINGS:
            self._words = _text_of(element)
            self._end_the_line(is_a_gap=True, heading_level=int(tag[1]))
        elif tag == "pre":
            self._add(*text_lines(self._origin, element.text_content(), self._number))
        elif tag == "table" and element.find(".//table") is None:
            self._read_table(element)
        elif tag == "li":
            self._list_depth += 1
            self._starts_an_item = True
            self._read_inside(element)
            self._end_the_line(is_a_gap=False)
            self._list_depth -= 1
        else:
            self._read_inside(element)
            self._end_the_line(is_a_gap=tag != "br")

    def _read_inside(self, element: HtmlElement) -> None:
        self._words += element.text or ""
        for child in element:
            self.read(child)
            self._words += child.tail or ""

    def _end_the_line(self, *, is_a_gap: bool, heading_level: int = 0) -> None:
        if words := clean_cell(self._words):
            line = Line(
                origin=self._origin,
                number=self._number,
                text=words,
                heading_level=heading_level,
                list_depth=self._list_depth if self._starts_an_item else 0,
                follows_a_gap=self._follows_a_gap,
            )
            self._add(line)
            self._starts_an_item = False
            self._follows_a_gap = False
        self._words = ""
        self._follows_a_gap = self._follows_a_gap or is_a_gap

    def _read_table(self, table: HtmlElement) -> None:
        for caption in table.iter("caption"):
            self.read(caption)
        from_above: dict[int, tuple[str, int]] = {}
        is_first = True
        for row in table.iter("tr"):
            cells = [cell for cell in row if cell.tag in ("td", "th")]
            if len(cells) == 1 and not from_above:  # It holds a title, or some notes.
                self.read(cells[0])
                continue
            texts = self._texts_of(cells, from_above)
            line = row_line(self._origin, row.sourceline or 0, texts, starts_a_table=is_first)
            if line.text:
                self._add(line)
                is_first = False

    def _texts_of(
        self, cells: list[HtmlElement], from_above: dict[int, tuple[str, int]]
    ) -> list[str]:
        """Give a text for each column. `from_above` has each cell that spans further rows."""
        texts: list[str] = []

        def take_from_above() -> None:
            while spanning := from_above.pop(len(texts), None):
                text, rows_left = spanning
                if rows_left > 1:
                    from_above[len(texts)] = (text, rows_left - 1)
                texts.append(text)

        take_from_above()
        for cell in cells:
            text = _text_of(cell)
            # A result that spans columns holds for each. A title that does is written once.
            is_a_result = any(map(is_roll, texts[:2])) and cell.tag == "td"
            for column in range(_span(cell, "colspan")):
                shown = text if is_a_result or not column else ""
                if _span(cell, "rowspan") > 1:
                    from_above[len(texts)] = (shown, _span(cell, "rowspan") - 1)
                texts.append(shown)
            take_from_above()
            if self._cells_read + len(texts) > _MOST_CELLS:
                raise GameFileError([f"{self._origin}: {limits.AID_IS_TOO_LONG}"])
        self._cells_read += len(texts)
        return texts

    def _add(self, *lines: Line) -> None:
        self.lines += lines
        if len(self.lines) > limits.GRID_LINES:
            raise GameFileError([f"{self._origin}: {limits.AID_IS_TOO_LONG}"])


def _text_of(element: HtmlElement) -> str:
    for inner in element.iterdescendants():
        if inner.tag not in _WITHIN_A_LINE:
            inner.text = f" {inner.text or ''}"
            inner.tail = f" {inner.tail or ''}"
    return clean_cell(element.text_content())


def _span(cell: HtmlElement, attribute: str) -> int:
    written = cell.get(attribute, "").strip()[:4]
    return min(max(int(written), 1), _WIDEST_SPAN) if written.isdecimal() else 1
