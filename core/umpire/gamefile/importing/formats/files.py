"""Telling what kind of file a player has given, and reading it as that."""

import re
from pathlib import Path

from umpire.errors import GameFileError
from umpire.gamefile import limits
from umpire.gamefile.importing.formats.plain import delimited_lines, text_lines
from umpire.gamefile.importing.lines import Line
from umpire.gamefile.reading.decoding import decode
from umpire.gamefile.reading.documents import first_bytes_of
from umpire.text.wording import printable

_ZIP = b"PK\x03\x04"
_FROM_A_PICTURE = (
    "This is a picture, which Umpire cannot read. Copy its text with your phone or an OCR "
    "program, check each figure, and save that as a text file."
)
_ADVICE_BY_SIGNATURE = {
    b"%PDF-": "This is a PDF. Select its text in a PDF reader, and copy that into a text file.",
    b"\xd0\xcf\x11\xe0": "This is an old Office file. Save it as .xlsx, or as plain text.",
    b"{\\rtf": "This is rich text. Save it as plain text.",
    b"bplist": "This is a web archive. Save the page as HTML only.",
    b"\x89PNG": _FROM_A_PICTURE,
    b"\xff\xd8\xff": _FROM_A_PICTURE,
    b"GIF8": _FROM_A_PICTURE,
    b"RIFF": _FROM_A_PICTURE,
    b"II*\x00": _FROM_A_PICTURE,
    b"MM\x00*": _FROM_A_PICTURE,
}
_OTHER_PICTURES = (".bmp", ".heic", ".heif", ".avif", ".svg")
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|table|\?xml|!--)", re.IGNORECASE)
# Such as "|---|:-:|", which Markdown has under the heads of a table.
_MARKDOWN_RULE = re.compile(r"^ {0,3}\|? *:?-+:? *(\| *:?-+:? *)+\|? *$", re.MULTILINE)


def lines_of_file(path: str) -> list[Line]:
    """Return a file's lines, or raise `GameFileError`."""
    name = printable(path)
    suffix = Path(path).suffix.lower()
    data = _bytes_of(path, name)
    for signature, advice in _ADVICE_BY_SIGNATURE.items():
        if data.startswith(signature):
            raise GameFileError([f"{name}: {advice}"])
    if suffix in _OTHER_PICTURES:
        raise GameFileError([f"{name}: {_FROM_A_PICTURE}"])
    if data.startswith(_ZIP):
        from umpire.gamefile.importing.formats.workbook import workbook_lines  # slow to import

        return workbook_lines(name, data)
    text = decode(data)
    if text is None:
        raise GameFileError([f"{name}: Cannot read its characters. Save it as UTF-8."])
    return lines_of_text(name, text, suffix)


def lines_of_text(name: str, text: str, suffix: str = "") -> list[Line]:
    """Return the lines of a text. Without the `suffix` of a file, its own look says what it is."""
    is_markdown = suffix in (".md", ".markdown")
    if suffix in (".html", ".htm", ".xhtml") or (_WEB_PAGE.match(text) and not is_markdown):
        from umpire.gamefile.importing.formats.web_page import web_page_lines  # slow to import

        return web_page_lines(name, text)
    text = text.rstrip("\n\t ,;")  # A spreadsheet may save its empty rows, to the end of the sheet.
    if len(text) > limits.AID_CHARACTERS or text.count("\n") >= limits.GRID_LINES:
        raise GameFileError([f"{name}: {limits.AID_IS_TOO_LONG}"])
    if is_markdown or _MARKDOWN_RULE.search(text):
        from umpire.gamefile.importing.formats.markdown import markdown_lines  # slow to import

        return markdown_lines(name, text)
    if suffix in (".csv", ".tsv"):
        return delimited_lines(name, text)
    return text_lines(name, text)


def _bytes_of(path: str, name: str) -> bytes:
    data = first_bytes_of(path, name, limits.AID_BYTES + 1)
    if len(data) > limits.AID_BYTES and not data.startswith(tuple(_ADVICE_BY_SIGNATURE)):
        raise GameFileError([f"{name}: The file is over 5 MB. Keep only the charts in it."])
    return data
