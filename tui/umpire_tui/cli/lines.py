"""Reading a script's lines from standard input."""

import codecs
import io
import sys
from collections.abc import Iterator

from umpire import InputError

LONGEST_LINE = 64 * 1024
_BYTE_ORDER_MARK = "\ufeff"
_ROOM_PAST_THE_LIMIT = 4
"""A line is read this far past the limit, so that a mark and a line end do not count against it."""


def input_lines() -> Iterator[str]:
    """Give each line that is not blank. One that is too long is cut, and never held whole."""
    text = io.TextIOWrapper(sys.stdin.buffer, _encoding_of_input(), errors="replace")
    while line := text.readline(LONGEST_LINE + _ROOM_PAST_THE_LIMIT):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE)
        line = line.lstrip(_BYTE_ORDER_MARK).rstrip("\r\n")
        if line.strip() or len(line) > LONGEST_LINE:
            yield line
    text.detach()  # or it would close standard input


def _encoding_of_input() -> str:
    """Windows saves text as UTF-16 with a mark at its start. All else is read as UTF-8."""
    source = sys.stdin.buffer
    marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    if isinstance(source, io.BufferedReader) and source.peek().startswith(marks):
        return "utf-16"
    return "utf-8"


def refuse_if_too_long(line: str) -> None:
    if len(line.encode()) > LONGEST_LINE:
        raise InputError("The line is over 64 KB. Send one request a line.")
