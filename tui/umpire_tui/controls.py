"""What each key and tap does. One table feeds the bindings, the hints, the help and Find."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from string import ascii_lowercase, digits

from umpire.errors import BrokenOverlayError, GameFileError, UmpireError, in_one_line
from umpire.model.inputs import CAPITALS
from umpire.play import AT, follow_ups, other_terminals
from umpire_tui.find.page import Find
from umpire_tui.help.pages import Help, Tables
from umpire_tui.keys import editing, navigation, numbers, rolling, waiting_rolls
from umpire_tui.keys.quick import MoveLine, QuickLine
from umpire_tui.log.page import Log
from umpire_tui.menu.page import Menu, play_game
from umpire_tui.position.page import PositionPage
from umpire_tui.session import watching
from umpire_tui.session.action import Action
from umpire_tui.session.broken_overlay import BrokenOverlay
from umpire_tui.session.mode import Page
from umpire_tui.session.session import Mode, Session

_FIRST_KEYS_OF_DICE = frozenset([*digits, "="])
_PHASE_KEYS = (".", ",")
_FIELD_LETTERS = frozenset(ascii_lowercase)
_KEYS_OF_AN_ATTACK = frozenset([*CAPITALS, AT])
"""These name the counters, the terrain or the range."""


def _opens(mode: Callable[[Session], Mode]) -> Callable[[Session], None]:
    """Make the action that opens a prompt or a page."""

    def open_mode(session: Session) -> None:
        mode(session).open()

    return open_mode


def _help(session: Session) -> None:
    Help(session, ACTIONS).open()


def _card(session: Session) -> None:
    from umpire_tui.scenario.page import CardPage  # It would slow every start.

    CardPage(session).open()


def _find(session: Session) -> None:
    Find(session, ACTIONS).open()


def _enter(session: Session) -> None:
    chart = session.form.chart
    if chart.awaits_table and chart.table is None:
        from umpire_tui.table_entry.page import TableEntry  # The importer would slow every start.

        TableEntry(session).open()
    else:
        rolling.press_enter(session)


def _open_next(session: Session) -> None:
    if line := waiting_rolls.open_next(session):
        MoveLine(session, line).open()


def leave(session: Session) -> None:
    session.leaving = True


_next_field = partial(editing.move_focus, by=1)
_previous_field = partial(editing.move_focus, by=-1)
_next_value = partial(editing.step_value, by=1)
_previous_value = partial(editing.step_value, by=-1)
_next_chart = partial(navigation.move_tab, by=1)
_previous_chart = partial(navigation.move_tab, by=-1)
_next_step = partial(navigation.move_step, by=1)
_previous_step = partial(navigation.move_step, by=-1)
_next_phase = partial(Session.move_phase, by=1)
_previous_phase = partial(Session.move_phase, by=-1)

ACTIONS: dict[str, Action] = {
    "enter": Action("enter", "Enter", "type or roll the dice, or add to a move", _enter, "dice"),
    "up": Action("up", "Up", "previous field", _previous_field),
    "down": Action("down", "Down", "next field", _next_field),
    "left": Action("left", "Left", "previous value", _previous_value),
    "right": Action("right", "Right", "next value", _next_value),
    " ": Action("space", "Space", "next value", _next_value),
    "backspace": Action("backspace", "Bksp", "clear the field, or step a move back", editing.erase),
    "tab": Action("tab", "Tab", "next chart", _next_chart, "chart"),
    "shift+tab": Action("shift+tab", "Shift+Tab", "previous chart", _previous_chart),
    ".": Action("full_stop", ".", "next phase", _next_phase, "phase"),
    ",": Action("comma", ",", "previous phase", _previous_phase),
    ">": Action("greater_than_sign", ">", "next step of the phase", _next_step, "step"),
    "<": Action("less_than_sign", "<", "previous step of the phase", _previous_step),
    ":": Action("colon", ":", "quick line: type a whole roll at once", _opens(QuickLine), "quick"),
    "/": Action("slash", "/", "find a chart, field, term or command", _find, "find"),
    "N": Action("N", "N", "open the next waiting roll, or the next job", _open_next),
    "X": Action("X", "X", "skip a waiting roll, or dismiss a reminder", waiting_rolls.skip_next),
    "U": Action("U", "U", "undo the last roll, or the last thing told", rolling.undo, "undo"),
    "P": Action("P", "P", "position: every unit, by hex", _opens(PositionPage), "position", True),
    "M": Action("M", "M", "move a stack from hex to hex", _opens(MoveLine), "move", True),
    "C": Action("C", "C", "scenario card, weather and Victory Points", _card),
    "G": Action("G", "G", "game, match, sides, rulings and theme", _opens(Menu), "game"),
    "R": Action("R", "R", "reset the form", waiting_rolls.reset_form, "reset"),
    "S": Action("S", "S", "switch the side that rolls", editing.swap_roller),
    "T": Action("T", "T", "this chart's tables and rules in full", _opens(Tables), "tables"),
    "L": Action("L", "L", "log, notes and dice statistics", _opens(Log), "log"),
    "Q": Action("Q", "Q", "quit", leave, "quit"),
    "?": Action("question_mark", "?", "help", _help, "help"),
}
"""The keys of a chart, each by its character if it has one, and otherwise by its name."""


def press(session: Session, key: str) -> None:
    """Act on a key that is pressed on a chart. It is named as in `ACTIONS`."""
    mode = session.top_mode
    awaits_dice = session.form_awaiting_dice is session.form
    session.form_awaiting_dice = None
    if key not in _PHASE_KEYS:
        session.view_before_phase_keys = None
    if isinstance(mode, rolling.DicePrompt):
        mode.step_aside()
    elif key in _FIRST_KEYS_OF_DICE and awaits_dice:
        rolling.DicePrompt(session, key).open()
        return
    elif key in _FIRST_KEYS_OF_DICE and rolling.type_after_a_roll(session, key):
        return
    if numbers.type_key(session, key):
        return
    was_typing_allowance = _is_typing_allowance(session)
    is_number_read = numbers.finish_typing(session)
    if key == "enter" and not is_number_read:
        return
    if key == "enter" and was_typing_allowance:
        session.say("Now describe each step of the move, and press Enter to add it.")
        return
    _run_key(session, key)


def _is_typing_allowance(session: Session) -> bool:
    """Enter then only ends the number. It must not add a square that nobody has described."""
    form = session.form
    tally = form.chart.tally
    return bool(tally and session.typing_in(form) and form.focus.name == form.chart.main)


def _run_key(session: Session, key: str) -> None:
    """Act on a key that is no part of a number."""
    if key in ACTIONS:
        ACTIONS[key].run(session)
    elif key in _FIELD_LETTERS:
        editing.press_letter(session, key)
    elif key in _KEYS_OF_AN_ATTACK:
        if follow_ups.is_chain_over(session.seat):
            follow_ups.begin_next_attack(session.seat)
        editing.press_letter(session, key)
    elif key.isdigit():
        session.say("This field takes no number. To type the dice, press Enter first.")
    elif len(key) == 1:
        session.say(f"The key {key} does nothing here. Press ? for a list of the keys.")


def tap(session: Session, kind: str, which: int) -> None:
    """Act on a tap on a tab, group, phase, step or row. `which` counts those from 0.

    While a line is being typed, or a tour waits for a key, a tap does nothing.
    """
    if session.modes or session.tour:
        return
    numbers.finish_typing(session)
    groups = list(session.rows.group_keys)
    steps = session.match.phase.steps
    if kind == "tab" and which < len(session.forms.tabs):
        session.forms.open_chart(session.forms.tabs[which])
    elif kind == "group" and which < len(groups):
        editing.open_group(session, groups[which])
    elif kind == "phase":
        session.move_phase(which - session.match.time.phase)
    elif kind == "step" and which < len(steps):
        session.open_step(steps[which])
    elif kind == "row" and which < len(session.rows.all):
        editing.choose_row(session, which)


def poll(session: Session) -> bool:
    """Take in what has changed elsewhere, and say whether the screen may have to change."""
    with _showing_errors(session):
        if session.seat.has_match:
            session.seat.read_ahead()
        return watching.look_around(session)
    return True  # there is an error to show


@contextmanager
def acting(session: Session) -> Iterator[None]:
    """Let a key act on the screen that the player saw, and follow other terminals after it."""
    seat = session.seat
    session.message = None
    seat.has_acted = True
    rolls_before = len(seat.own_entries)
    was_in_a_page = isinstance(session.top_mode, Page)
    with _showing_errors(session):
        if seat.has_match:
            other_terminals.take_in_rolls(seat)
        yield
    if not seat.has_match:
        return
    with _showing_errors(session):
        other_terminals.take_in_rolls(seat)
        has_just_rolled = len(seat.own_entries) > rolls_before
        watching.follow_play(session, has_just_rolled=has_just_rolled)
        if was_in_a_page:  # edited files were left alone for as long as it was open
            watching.follow_files(session)


@contextmanager
def _showing_errors(session: Session) -> Iterator[None]:
    """Put any of Umpire's own errors on the screen, and go on."""
    try:
        yield
    except BrokenOverlayError as error:  # the player has asked for a game that is broken
        BrokenOverlay(session, error, partial(play_game, session, error.game)).open()
    except GameFileError as error:
        problem = in_one_line(error.problems[0])
        if session.seat.is_guest:  # It names a file of the host's, and may quote from it.
            problem = "A game file on the host's computer is broken."
        session.say(problem, is_error=True)
    except UmpireError as error:
        session.say(str(error), is_error=True)
