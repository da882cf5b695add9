"""Letting a player type or paste a table that a built-in chart lacks.

The table is saved as an overlay: a game file that extends the built-in game. What the player
typed is kept in that file's comments, so that it can be offered for editing as it was typed.
"""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from umpire.errors import BrokenOverlayError, GameFileError, InputError
from umpire.gamefile import limits
from umpire.gamefile.importing.aids import read_aid
from umpire.gamefile.importing.descriptions import describe_table, warn_of_lookalikes
from umpire.gamefile.importing.dice_words import dice_named_in
from umpire.gamefile.importing.drafts import Doubt, DraftChart
from umpire.gamefile.importing.formats.files import lines_of_text
from umpire.gamefile.importing.writing import chart_lines
from umpire.gamefile.tables.toml_writing import toml_text
from umpire.library import Library
from umpire.locations import games_folder, make_games_folder
from umpire.model.chart import Chart
from umpire.text.wording import listed, printable, quoted

_NAME_IN_MESSAGES = "The table"
_DICE_LINE = re.compile(r"^ *dice *= *(.*)", re.IGNORECASE | re.MULTILINE)
_TYPED_LINE_PREFIX = "#| "


class TypedTable(Struct, frozen=True):
    """A table that has passed every check, and is ready to be saved."""

    path: Path
    overlay: str
    """The text to save."""
    chart: Chart
    """The chart as it will be with this table."""
    guesses: list[str]
    """What was guessed about the table, in words."""

    def save(self) -> None:
        """Write the file under another name and then rename it, so that it is never half there."""
        draft = self.path.with_name(f".{os.getpid()}.draft")
        try:
            make_games_folder()
            with draft.open("w", encoding="utf-8") as file:
                file.write(self.overlay)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            shown = printable(str(self.path))
            raise InputError(f"Cannot write {shown}: {error.strerror}.") from None


def as_typed(game: str, chart: str) -> str:
    """Return the text that a chart's table was saved from, or an empty string if there is none."""
    try:
        with _overlay_path(game, chart).open(encoding="utf-8", errors="replace") as file:
            lines = file.read(limits.FILE_BYTES).split("\n")
    except OSError:
        return ""
    typed_lines = [line for line in lines if line.startswith(_TYPED_LINE_PREFIX)]
    return "\n".join(line.removeprefix(_TYPED_LINE_PREFIX) for line in typed_lines)


def check_table(game: str, chart: str, text: str) -> TypedTable:
    """Read what the player typed and try it in the chart, without saving it."""
    path = _overlay_path(game, chart)
    # Unlike Path.exists, lexists also sees a link that leads nowhere.
    if os.path.lexists(path) and not as_typed(game, chart):
        raise InputError(f"{printable(str(path))} is a file of your own. Put the table there.")
    typed_lines = [_printable_with_tabs(line) for line in text.strip("\n").splitlines()]
    draft = _read_typed_table("\n".join(typed_lines))
    draft.id = chart
    overlay = _overlay_text(game, typed_lines, draft)
    guesses = describe_table(draft)
    warning = warn_of_lookalikes(draft)
    if warning:
        guesses.append(warning)
    return TypedTable(
        path=path,
        overlay=overlay,
        chart=_load_with_overlay(game, chart, overlay),
        guesses=guesses,
    )


def _overlay_path(game: str, chart: str) -> Path:
    return Path(games_folder(), f"{game}-{chart}-table.toml")


def _printable_with_tabs(line: str) -> str:
    """Remove control characters, but keep the tabs that part cells pasted from a spreadsheet."""
    return "\t".join(printable(cell) for cell in line.split("\t"))


def _read_typed_table(text: str) -> DraftChart:
    """Read the table. The built-in chart has its own modifiers, so any other line is a note."""
    for said in _DICE_LINE.findall(text):
        if not dice_named_in(said):
            raise InputError(f"{quoted(said)} is no kind of dice. Type one such as dice = 2d6.")
    aid = read_aid(lines_of_text(_NAME_IN_MESSAGES, text), set())
    draft, *others = aid.charts
    if others or aid.unread:
        raise InputError(next(iter(aid.unread), "Type only this chart's table."))
    if not draft.columns.bands:
        raise InputError("The table's first line must be its columns, such as: Die 1:2 1:1 2:1")
    if Doubt.ROLLS in draft.doubts:
        raise InputError("Its rolls could run down or across. Type Die at the head of the rolls.")
    if Doubt.DICE in draft.doubts:
        lines = listed([f"dice = {dice}" for dice in draft.likeliest_dice])
        raise InputError(f"It fits several kinds of dice. Add a line: {lines}")
    for remark in draft.remarks:
        remark.may_modify = False
    return draft


def _overlay_text(game: str, typed_lines: list[str], draft: DraftChart) -> str:
    lines = [
        "# Typed in Umpire as below. Typing the table again replaces this file.",
        *(_TYPED_LINE_PREFIX + line for line in typed_lines),
        f"format = {limits.FORMAT}",
        f"extends = {toml_text(game)}",
        *chart_lines(draft, is_an_overlay=True),
    ]
    return "\n".join(lines) + "\n"


def _load_with_overlay(game: str, chart: str, overlay: str) -> Chart:
    """Load the chart with this overlay in place of any saved one, by way of a temporary file."""
    saved = _overlay_path(game, chart)
    try:
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder, saved.name)
            draft.write_text(overlay, encoding="utf-8")
            library = Library([str(draft)], leave_out=str(saved))
            return library.game(game).chart(chart)
    except OSError as error:
        raise InputError(f"Cannot check the table: {error.strerror}.") from None
    except BrokenOverlayError as error:
        raise GameFileError([_reworded(problem, draft) for problem in error.problems]) from None


def _reworded(problem: str, draft: Path) -> str:
    """Return a problem's first line, without the place in a file that the player never sees."""
    # Such as "DRAFT:12: charts.combat.table", up to the ": " that the message follows.
    place = re.compile(rf"{re.escape(str(draft))}(:\d+)?(: charts\S+)?(?=: )")
    first_line = problem.split("\n")[0]
    return place.sub(_NAME_IN_MESSAGES, first_line)
