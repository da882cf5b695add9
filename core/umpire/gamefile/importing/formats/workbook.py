"""Reading each sheet of an Excel or OpenDocument spreadsheet, as its cells are shown."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from umpire.errors import GameFileError
from umpire.gamefile import limits
from umpire.gamefile.importing.formats.plain import lines_of_rows
from umpire.gamefile.importing.lines import SHEET_LEVEL, Line
from umpire.text.wording import quoted

_Rows = Iterator[tuple[int, list[str]]]
"""These are the rows of a sheet that hold anything, each with its number."""

_MOST_COLUMNS = 256
_SECONDS_AN_HOUR = 3600


class _TooLarge(Exception):
    """A sheet has more rows or columns than an aid may."""


def workbook_lines(name: str, data: bytes) -> list[Line]:
    try:
        return _lines_of_sheets(name, _sheets_in(name, data))
    except GameFileError:
        raise
    except _TooLarge:
        raise GameFileError([f"{name}: {limits.AID_IS_TOO_LONG}"]) from None
    except Exception:  # Neither library says what it raises for a damaged file.
        raise GameFileError(
            [f"{name}: The spreadsheet is damaged. Open it, and save it again."]
        ) from None


def _lines_of_sheets(name: str, sheets: Iterator[tuple[str, _Rows]]) -> list[Line]:
    lines: list[Line] = []
    for title, rows in sheets:
        origin = f"{name}, sheet {quoted(title)}"
        of_sheet = list(islice(rows, limits.GRID_LINES + 1))
        if of_sheet:
            lines.append(Line(origin=origin, number=0, text=title, heading_level=SHEET_LEVEL))
        lines += lines_of_rows(origin, of_sheet, between=" | ")
        if len(lines) > limits.GRID_LINES:
            raise _TooLarge
    return lines


def _sheets_in(name: str, data: bytes) -> Iterator[tuple[str, _Rows]]:
    with ZipFile(BytesIO(data)) as archive:
        # Python unpacks no more of a member than the size that is given for it here.
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise GameFileError([f"{name}: It unpacks to over 20 MB. Keep only the charts in it."])
        members = archive.namelist()
        if "xl/workbook.xml" in members:
            return _excel_sheets(data)
        if "mimetype" in members and archive.read("mimetype").strip().endswith(b".spreadsheet"):
            return _open_document_sheets(data)
    raise GameFileError(
        [f"{name}: This is no spreadsheet. Save it as plain text, or as a web page."]
    )


def _excel_sheets(data: bytes) -> Iterator[tuple[str, _Rows]]:
    from openpyxl import load_workbook

    with (
        warnings.catch_warnings(action="ignore"),  # They are about styles, which are not read.
        closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as workbook,
    ):
        for sheet in workbook.worksheets:
            yield sheet.title, _excel_rows(sheet)


def _excel_rows(sheet: Any) -> _Rows:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would hide cells.
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if number > limits.SHEET_ROWS:
            raise _TooLarge
        texts = [_as_shown(cell.value, cell.number_format or "") for cell in row]
        if any(texts[_MOST_COLUMNS:]):
            raise _TooLarge
        if any(texts):
            yield number, texts[:_MOST_COLUMNS]


def _as_shown(value: object, number_format: str) -> str:
    """Write a value as Excel shows it, as far as that changes what it means."""
    if value is None:
        return ""
    if isinstance(value, timedelta):
        hours, seconds = divmod(int(value.total_seconds()), _SECONDS_AN_HOUR)
        return f"{hours}:{seconds // 60:02}:00"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "E+" in number_format:
        return f"{value:.2E}"
    if "%" in number_format:
        return f"{value * 100:.10g}%"
    return f"{value:+.10g}" if "+" in number_format and value else f"{value:.10g}"


def _open_document_sheets(data: bytes) -> Iterator[tuple[str, _Rows]]:
    from odfdo import Document

    for table in Document(BytesIO(data)).body.get_elements("table:table"):
        yield table.get_attribute_string("table:name") or "", _open_document_rows(table)


def _open_document_rows(table: Any) -> _Rows:
    """Like rows and cells are stored once, with a count. For empty ones that may be a million."""
    number = 1
    for row in table.get_elements(".//table:table-row"):
        texts: list[str] = []
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            text = _text_of_cell(cell)
            repeats = int(cell.get_attribute_string("table:number-columns-repeated") or 1)
            if text and len(texts) + repeats > _MOST_COLUMNS:
                raise _TooLarge
            texts += [text] * min(repeats, _MOST_COLUMNS - len(texts))
        repeats = int(row.get_attribute_string("table:number-rows-repeated") or 1)
        if any(texts):
            yield from ((each, texts) for each in range(number, number + repeats))
        number += repeats


def _text_of_cell(cell: Any) -> str:
    """A date may be shown as 1-3, whatever was typed, so its stored value is given in its place."""
    if date := cell.get_attribute_string("office:date-value"):
        return str(date)
    return " ".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
