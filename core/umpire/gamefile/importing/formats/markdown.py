"""Reading Markdown, by the CommonMark specification with GitHub's tables."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec.structs import replace

from umpire.errors import GameFileError
from umpire.gamefile.importing.formats.plain import text_lines
from umpire.gamefile.importing.lines import Line, row_line

_BAR_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_TAG_OF_STYLE = re.compile(
    r"</?(a|b|big|center|em|font|i|small|span|strong|u)\b[^>]*>|<!--.*", re.I
)
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_DEEPEST_NESTING = 20
"""The parser leaves out whatever is nested deeper than this."""


def markdown_lines(origin: str, text: str) -> list[Line]:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_NESTING + 2}).enable("table")
    tokens = parser.parse(text)
    if any(token.level > _DEEPEST_NESTING for token in tokens):
        raise GameFileError([f"{origin}: Its lists or quotations are nested too deeply."])
    return list(_Reader(origin, text.split("\n")).lines_of(tokens))


class _Reader:
    def __init__(self, origin: str, source: Sequence[str]) -> None:
        self._origin = origin
        self._source = source
        self._list_depth = 0
        self._heading_level = 0
        self._bullet = ""
        """This is the mark of an item whose first line is yet to come."""
        self._row: list[str] | None = None
        self._row_number = 0
        self._table_number = 0

    def lines_of(self, tokens: Sequence[Token]) -> Iterator[Line]:
        for token in tokens:
            number = token.map[0] + 1 if token.map else 0
            match token.type:
                case "heading_open":
                    # A row of heads with a ruled line under it is a heading too, to Markdown.
                    self._heading_level = int(token.tag[1:]) if "#" in token.markup else 0
                case "heading_close":
                    self._heading_level = 0
                case "list_item_open":
                    self._list_depth += 1
                    self._bullet = token.markup
                case "list_item_close":
                    self._list_depth -= 1
                case "table_open":
                    self._table_number = number
                case "tr_open":
                    self._row = []
                    self._row_number = number
                case "tr_close":
                    yield from self._finished_row()
                case "inline" if self._row is not None:
                    self._row.append(_text_of(token))
                case "inline":
                    yield from self._paragraph(_text_of(token), number)
                case "fence":
                    yield from text_lines(self._origin, token.content, number + 1)
                case "code_block":
                    yield from text_lines(self._origin, token.content, number)
                case "html_block":
                    yield from self._html(token.content, number)

    def _paragraph(self, text: str, number: int) -> Iterator[Line]:
        if self._heading_level:
            yield Line(
                origin=self._origin, number=number, text=text, heading_level=self._heading_level
            )
            return
        if not self._bullet:
            yield from text_lines(self._origin, text, number)
            return
        words = " ".join(text.split("\n"))
        if self._bullet in "+-" and re.match(r"[0-9] ", words):
            words = f"{self._bullet} {words}"  # The mark may be the sign of a modifier.
        self._bullet = ""
        yield Line(origin=self._origin, number=number, text=words, list_depth=self._list_depth)

    def _finished_row(self) -> Iterator[Line]:
        cells = self._row or []
        self._row = None
        written = _BAR_BETWEEN_CELLS.split(
            self._source[self._row_number - 1].strip(" >").strip("|")
        )
        if any(extra.strip() for extra in written[len(cells) :]):
            cells = written  # Markdown would drop the cells that have no head, without a word.
        is_first = self._row_number == self._table_number
        line = row_line(self._origin, self._row_number, cells, starts_a_table=is_first)
        if line.text:
            yield line

    def _html(self, html: str, number: int) -> Iterator[Line]:
        from umpire.gamefile.importing.formats.web_page import web_page_lines  # slow to import

        for line in web_page_lines(self._origin, html):
            yield replace(line, number=line.number + number - 1)


def _text_of(inline: Token) -> str:
    """Return the text without its emphasis and its links' addresses, and with escapes undone."""
    parts = []
    for token in inline.children or ():
        if token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type != "html_inline":
            parts.append(token.content)
        elif _LINE_BREAK.fullmatch(token.content):
            parts.append(" ")
        elif not _TAG_OF_STYLE.match(token.content):
            parts.append({"<sup>": "^", "</sup>": ""}.get(token.content, token.content))
    return "".join(parts)
