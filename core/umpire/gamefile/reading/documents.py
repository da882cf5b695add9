"""A user's game file, together with the files that it names.

A game may keep a chart, its sequence or a grid in another file, as in `fire = "fire.toml"`. These
are read in at once, so the rest of the loader sees one table. The document remembers which file
filled which place, so that a problem can be reported with its own file and line.
"""

import os
from pathlib import Path

from msgspec import Struct

from umpire.errors import GameFileError
from umpire.gamefile import limits
from umpire.gamefile.reading.decoding import decode
from umpire.gamefile.reading.line_numbers import line_of
from umpire.gamefile.reading.node import GridFile, Paste, Place, Problem, RawTable, table_at
from umpire.gamefile.reading.parsing import parse_toml
from umpire.text.wording import printable, quoted

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""The first bytes of an .xlsx or .ods file, and of an .xls file."""


class TextFile(Struct, frozen=True):
    path: str
    text: str


class Document(Struct, frozen=True):
    path: str
    raw: RawTable
    """Its tables, with every file that it names read in."""
    files: dict[Place, TextFile]
    """Each TOML file, by the place that it fills."""
    problems: list[Problem]
    """What went wrong in reading the files that it names."""

    def report(self, problems: list[Problem]) -> tuple[str, ...]:
        """Describe each distinct problem, up to the limit."""
        distinct = list(dict.fromkeys(problems))
        lines = [self.describe(problem) for problem in distinct[: limits.PROBLEMS]]
        left_out = len(distinct) - len(lines)
        if left_out:
            lines.append(printable(f"{self.path}: {left_out} more. Mend these and check again."))
        return tuple(lines)

    def describe(self, problem: Problem) -> str:
        """Write a problem as `file:line: place: message`, with any lines to paste below it."""
        file_place = self._place_of_file_with(problem.place)
        file = self.files[file_place]
        line = line_of(file.text, problem.place[len(file_place) :])
        location = f"{file.path}:{line}" if line else file.path
        pieces = (location, _place_in_words(problem.place), problem.message)
        lines = [": ".join(piece for piece in pieces if piece)]
        if problem.paste:
            lines += _lines_to_paste(problem.paste, file_place)
        return "\n".join(map(printable, lines))

    def _place_of_file_with(self, place: Place) -> Place:
        while place not in self.files:  # The main file is at (), so this ends.
            place = place[:-1]
        return place


def read_document(path: str, touched: set[str]) -> Document:
    """Read a game file and those that it names, or raise `GameFileError`.

    Each path that is tried is added to `touched`, so that the caller can watch it for edits.
    """
    text = read_text(path, touched)
    document = Document(
        path=path, raw=parse_toml(path, text), files={(): TextFile(path, text)}, problems=[]
    )
    _Includer(document, touched).include_all()
    return document


def read_text(path: str, touched: set[str]) -> str:
    """Return a user's file as text, or raise `GameFileError`. Its path is added to `touched`."""
    touched.add(path)
    shown = printable(path)
    data = first_bytes_of(path, shown, limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise GameFileError([f"{shown}: The file is over 1 MB. Make it smaller, or split it."])
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise GameFileError([f"{shown}: This is a workbook, not text. Save the sheet as CSV."])
    text = decode(data)
    if text is None:
        raise GameFileError([f"{shown}: Cannot read its characters. Save it as UTF-8."])
    return text


def first_bytes_of(path: str, name: str, count: int) -> bytes:
    """Return the start of a user's file, or raise `GameFileError`. `name` is for the message."""
    if not os.path.isfile(path):  # Path.is_file raises for a name that is too long.
        raise GameFileError([f"{name}: There is no such file. Check its name and folder."])
    try:
        with Path(path).open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise GameFileError([f"{name}: Cannot read it ({error.strerror})."]) from None


class _Includer:
    """Replaces each file's name in a document with what the file holds."""

    def __init__(self, document: Document, touched: set[str]) -> None:
        self._document = document
        self._touched = touched
        self._folder = Path(document.path).parent

    def include_all(self) -> None:
        raw = self._document.raw
        for key in ("sequence", "glossary", "records"):
            self._include_toml(raw, (key,))
        records = table_at(raw, "records")
        for kind in records:
            self._include_grid(table_at(records, kind), ("records", kind))
        charts = table_at(raw, "charts")
        if len(charts) > limits.CHARTS:
            too_many = f"{len(charts)} charts are too many. Keep a game to {limits.CHARTS}."
            raise GameFileError([self._document.describe(Problem(("charts",), too_many))])
        for name in list(charts):
            self._include_toml(charts, ("charts", name))
            self._include_grids_of(table_at(charts, name), ("charts", name))

    def _include_grids_of(self, chart: RawTable, place: Place) -> None:
        self._include_grid(table_at(chart, "table"), (*place, "table"))
        rolls = table_at(chart, "rolls")
        for name in rolls:
            own_table = table_at(table_at(rolls, name), "table")
            self._include_grid(own_table, (*place, "rolls", name, "table"))
        lookups = table_at(chart, "lookups")
        for name in lookups:
            self._include_grid(table_at(lookups, name), (*place, "lookups", name))

    def _include_toml(self, parent: RawTable, place: Place) -> None:
        key = str(place[-1])
        if not isinstance(parent.get(key), str):
            return
        file = self._read(parent.pop(key), place)
        if file:
            parent[key] = parse_toml(file.path, file.text)
            self._document.files[place] = file

    def _include_grid(self, table: RawTable, place: Place) -> None:
        if not isinstance(table.get("file"), str):
            return
        name = table.pop("file")
        file = self._read(name, (*place, "file"))
        if "grid" in table:
            self._document.problems.append(Problem(place, "Give a grid or a file, not both."))
        table["grid"] = GridFile(name, file.text if file else None)

    def _read(self, name: str, place: Place) -> TextFile | None:
        """Return the file of this name, or report at `place` why it cannot be read."""
        try:
            path = self._path_of(name)
            return TextFile(path, read_text(path, self._touched))
        except GameFileError as error:
            self._document.problems.append(Problem(place, str(error)))
            return None

    def _path_of(self, name: str) -> str:
        """Return the path of a file in the game's folder. A game may read no other file."""
        path = self._folder / printable(name).replace("\\", "/")
        # Path.resolve would raise for a loop of links.
        real_path = Path(os.path.realpath(path))
        real_folder = Path(os.path.realpath(self._folder))
        if Path(name).is_absolute() or real_folder not in real_path.parents:
            outside = f"{quoted(name)} is outside the game's folder. Move it beside this file."
            raise GameFileError([outside])
        return str(path)


def _place_in_words(place: Place) -> str:
    """Write a place as `charts.fire.follow_ups[2].chart`."""
    words = ""
    for key in place:
        words += f"[{key}]" if isinstance(key, int) else f".{key}"
    return words.removeprefix(".")


def _lines_to_paste(paste: Paste, file_place: Place) -> list[str]:
    lines = list(paste.lines)
    header = ".".join(map(str, paste.table[len(file_place) :]))
    if header:
        lines.insert(0, f"[{header}]")
    return [f"    {line}" for line in lines]
