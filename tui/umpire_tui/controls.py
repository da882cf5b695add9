"""What each key and tap does. One table feeds the keys, the help and find."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from string import ascii_lowercase

from umpire.errors import GameFileError, UmpireError
from umpire_tui.desk import editing, follow_ups, rolling, watching
from umpire_tui.desk.desk import Desk
from umpire_tui.desk.mode import Action, Mode
from umpire_tui.desk.quick import QuickLine
from umpire_tui.draw.line import Target
from umpire_tui.pages.find import Find
from umpire_tui.pages.help import Help
from umpire_tui.pages.log import Log
from umpire_tui.pages.menu import Menu
from umpire_tui.pages.tables import Tables


def _opens(mode: Callable[[Desk], Mode]) -> Callable[[Desk], None]:
    return lambda desk: desk.modes.append(mode(desk))


def _move_tab(desk: Desk, by: int) -> None:
    tabs = desk.tabs
    desk.open_chart(tabs[(tabs.index(desk.form.chart.id) + by) % len(tabs)])


def _move_step(desk: Desk, by: int) -> None:
    if steps := desk.match.phase.steps:
        at = steps.index(desk.step) + by if desk.step in steps else min(by, 0)
        desk.open_step(steps[at % len(steps)])


def _erase(desk: Desk) -> None:
    if desk.form.path:
        desk.form.path.pop()
    else:
        editing.clear_field(desk)


def _leave(desk: Desk) -> None:
    desk.leaving = True


ACTIONS: dict[str, Action] = {
    "enter": Action("Enter", "take the dice, or add a square to the path", rolling.press_enter),
    "up": Action("Up", "previous field", lambda desk: editing.move_focus(desk, -1)),
    "down": Action("Down", "next field", lambda desk: editing.move_focus(desk, 1)),
    "left": Action("Left", "previous value", lambda desk: editing.step_value(desk, -1)),
    "right": Action("Right", "next value", lambda desk: editing.step_value(desk, 1)),
    " ": Action("Space", "next value", lambda desk: editing.step_value(desk, 1)),
    "backspace": Action("Bksp", "clear the field, or take back a square", _erase),
    "tab": Action("Tab", "next chart", lambda desk: _move_tab(desk, 1)),
    "shift+tab": Action("Shift+Tab", "previous chart", lambda desk: _move_tab(desk, -1)),
    ".": Action(".", "next phase", lambda desk: desk.move_phase(1)),
    ",": Action(",", "previous phase", lambda desk: desk.move_phase(-1)),
    ">": Action(">", "next step of the phase", lambda desk: _move_step(desk, 1)),
    "<": Action("<", "previous step of the phase", lambda desk: _move_step(desk, -1)),
    "N": Action("N", "open the next waiting roll", follow_ups.take_next),
    "X": Action("X", "skip a waiting roll, or dismiss a reminder", follow_ups.skip_next),
    "S": Action("S", "switch the side that rolls", rolling.swap_side),
    "U": Action("U", "undo the last roll", rolling.undo),
    "R": Action("R", "reset the form", follow_ups.reset_form),
    ":": Action(":", "quick line", _opens(QuickLine)),
    "/": Action("/", "find a chart, field, term or command", _opens(lambda d: Find(d, ACTIONS))),
    "T": Action("T", "tables: see the chart whole, and confirm it", _opens(Tables)),
    "G": Action("G", "game, match, sides, rulings and theme", _opens(Menu)),
    "L": Action("L", "log, notes and dice statistics", _opens(Log)),
    "?": Action("?", "help", _opens(lambda desk: Help(desk, ACTIONS))),
    "Q": Action("Q", "quit; everything is saved", _leave),
}


def press(desk: Desk, key: str) -> None:
    desk.message = None
    with _messages(desk):
        # Act on the match as it is, not as it was at the last poll.
        match = desk.match
        if watching.follow_journal(desk) and desk.match is not match:
            return
        if desk.modes and desk.modes[-1].press(key):
            return
        if editing.type_key(desk, key):
            return
        if not editing.finish_typing(desk) and key == "enter":
            return
        if key in ACTIONS:
            ACTIONS[key].run(desk)
        elif len(key) == 1 and key in ascii_lowercase:
            editing.press_letter(desk, key)
        elif key.isdigit():
            desk.say("This field takes no number. For the dice, press Enter first.")


def paste(desk: Desk, text: str) -> None:
    if desk.modes:
        desk.modes[-1].paste(text)
    else:
        desk.say("Nothing was pasted. Only a line of text, such as the quick line, takes a paste.")


def tap(desk: Desk, target: Target | None) -> None:
    if target is None:
        return
    kind, which = target
    if kind == "key":
        press(desk, str(which))
        return
    desk.message = None
    with _messages(desk):
        editing.finish_typing(desk)
        if desk.modes:
            desk.modes[-1].tap(target)
        elif kind == "chart" and which in desk.tabs:
            desk.open_chart(str(which))
        elif kind == "group" and which in desk.form.group_keys:
            editing.open_group(desk, str(which))
        elif kind == "phase":
            desk.move_phase(int(which) - desk.match.position.phase)
        elif kind == "step" and int(which) < len(desk.match.phase.steps):
            desk.open_step(desk.match.phase.steps[int(which)])
        elif kind == "row" and int(which) < len(desk.form.rows):
            editing.choose_row(desk, int(which))


def poll(desk: Desk) -> bool:
    """Whether the screen may have to change."""
    problem = desk.database.problem
    with _messages(desk):
        changed = watching.follow_journal(desk) | watching.follow_files(desk)
        desk.save_screen()
        return changed or desk.database.problem != problem
    return True


@contextmanager
def _messages(desk: Desk) -> Iterator[None]:
    try:
        yield
    except UmpireError as error:
        desk.say(
            error.problems[0] if isinstance(error, GameFileError) else str(error), is_error=True
        )
