"""A match's log as text, JSON, CSV or Markdown. Users' words stay words in each.

Each format is written a piece at a time, so a long match takes no more memory than a short one.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields

from umpire.contract.messages import Json, as_json
from umpire.journal.records import Origin
from umpire.journal.rows import FullEntry
from umpire.text.wording import printable

_BYTE_ORDER_MARK = "\ufeff"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]|#~!$]")


@dataclass(frozen=True)
class _Line:
    """An entry as cells of text. The names are the heads of the columns."""

    time: str
    turn: str
    phase: str
    side: str
    chart: str
    inputs: str
    dice: str
    origin: str
    outcome: str
    text: str
    withdrawn: str

    @property
    def cells(self) -> list[str]:
        return [printable(cell) for cell in astuple(self)]


_HEADS = [column.name for column in fields(_Line)]


def export(
    match_name: str, sides: Sequence[str], log: Iterable[FullEntry], file_format: str
) -> Iterator[str]:
    """Write the log as "text", "json", "csv" or "md"."""
    if file_format == "json":
        return _as_json(sides, log)
    lines = (_line_of(entry, sides) for entry in log)
    if file_format == "csv":
        return _as_csv(lines)
    if file_format == "md":
        return _as_markdown(match_name, lines)
    return _as_text(match_name, lines)


def inputs_in_words(inputs: Mapping[str, object]) -> str:
    """Write inputs as the command line takes them, such as `fp=8 cx terrain=woods,ridge`."""
    words = []
    for name, value in inputs.items():
        if value is True:
            words.append(name)
        elif value is False:
            words.append(f"{name}=no")
        elif isinstance(value, list):
            words.append(f"{name}={','.join(map(str, value))}")
        elif not str(value).startswith("{"):  # how far a stack has come is JSON, and no words
            words.append(f"{name}={value}")
    return " ".join(words)


def _line_of(entry: FullEntry, sides: Sequence[str]) -> _Line:
    record = entry.record
    return _Line(
        time=entry.time,
        turn=str(entry.turn),
        phase=entry.phase,
        side="" if entry.side is None else sides[entry.side],
        chart=record.chart if record else entry.title,
        inputs=inputs_in_words(record.inputs) if record else "",
        dice=entry.dice,
        origin=entry.origin.value,
        outcome=record.outcome if record else "",
        text=entry.text,
        withdrawn="yes" if entry.withdrawn else "",
    )


def _as_text(match_name: str, lines: Iterable[_Line]) -> Iterator[str]:
    yield f"Match: {printable(match_name)}\n"
    for line in lines:
        sentence = f"{line.time}  Turn {line.turn}, {line.phase}  {_what_happened(line)}"
        yield f"{printable(sentence)}\n"


def _what_happened(line: _Line) -> str:
    if line.origin == Origin.NOTE:
        return f"Note: {line.text}"
    if line.origin == Origin.TOLD:
        return f"Board: {line.text}" + (" (withdrawn)" if line.withdrawn else "")
    words = f"{line.side}: {line.chart} {line.inputs}".rstrip()
    if line.dice:
        words += f", dice {line.dice} ({line.origin})"
    words += f": {line.text}"
    if line.withdrawn:
        words += " (withdrawn)"
    return words


def _as_csv(lines: Iterable[_Line]) -> Iterator[str]:
    yield _BYTE_ORDER_MARK  # without it, Excel does not read the file as UTF-8
    yield _csv_row(_HEADS)
    for line in lines:
        yield _csv_row([_not_a_formula(cell) for cell in line.cells])


def _csv_row(cells: Sequence[str]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(cells)
    return row.getvalue()


def _not_a_formula(cell: str) -> str:
    """Keep a spreadsheet from running a cell, by the apostrophe that marks text."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _as_markdown(match_name: str, lines: Iterable[_Line]) -> Iterator[str]:
    yield f"# {not_markup(printable(match_name))}\n\n"
    yield _markdown_row(_HEADS)
    yield _markdown_row(["---" for _ in _HEADS])
    for line in lines:
        yield _markdown_row([not_markup(cell) for cell in line.cells])


def _markdown_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def not_markup(cell: str) -> str:
    """Escape text so that Markdown shows it as it is."""
    escaped = _MARKDOWN_MARK.sub(lambda mark: "\\" + mark[0], cell)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _as_json(sides: Sequence[str], log: Iterable[FullEntry]) -> Iterator[str]:
    yield "["
    separator = ""
    for entry, notes in _with_their_notes(log):
        yield separator + json.dumps(_json_of(entry, sides, notes))
        separator = ", "
    yield "]\n"


def _with_their_notes(log: Iterable[FullEntry]) -> Iterator[tuple[FullEntry, list[str]]]:
    """Pair each roll with the notes after it. The first roll also gets those before it.

    A match with notes and no roll gives its first note, in a roll's place.
    """
    holder: FullEntry | None = None
    notes: list[str] = []
    for entry in log:
        if entry.origin is Origin.TOLD:
            continue
        if entry.side is None:
            notes.append(entry.text)
            holder = holder or entry
            continue
        if holder and holder.side is not None:
            yield holder, notes
            notes = []
        holder = entry
    if holder:
        yield holder, notes


def _json_of(entry: FullEntry, sides: Sequence[str], notes: list[str]) -> Json:
    return {
        "time": entry.time,
        "turn": entry.turn,
        "phase": entry.phase,
        "side": None if entry.side is None else sides[entry.side],
        **(as_json(entry.record) if entry.record else _in_place_of_a_record(entry)),
        "origin": entry.origin.value,
        "withdrawn": bool(entry.withdrawn),
        "notes": notes,
    }


def _in_place_of_a_record(entry: FullEntry) -> Json:
    """Give a note, or a roll whose record was lost to damage, the keys that scripts expect."""
    return {
        "game": None,
        "chart": None,
        "inputs": {},
        "outcome": None,
        "text": "" if entry.side is None else entry.text,
        "dice": [],
        "values": {},
        "events": [],
        "trace": [],
        "next": [],
    }
