"""A Textual driver for a line that may stall or drop.

The stock driver spins for ever once the line is gone, dies on a byte that is not UTF-8, and probes
for features that older terminals echo as rubbish. This one has no threads.
"""

import asyncio
import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from umpire_tui.terminal.keyboard import QUIT_KEY, REDRAW_KEY, Keyboard
from umpire_tui.terminal.pace import QUERY, LinkBusy, Pace

_ENTER_APP_MODE = (
    b"\x1b[?1049h"  # use the alternate screen
    b"\x1b[?25l"  # hide the cursor
    b"\x1b[?7l"  # do not wrap lines
    b"\x1b[?2004h"  # mark the start and end of a paste
    b"\x1b[?1000h"  # report taps
    b"\x1b[?1006h"  # and write their places in decimal
)
_LEAVE_APP_MODE = b"\x1b[m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
"""This resets the colours, and undoes each of the above."""

_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)
_USUAL_SIZE = Size(80, 24)
"""A terminal that gives its size as zero is taken to have this."""
_READ_SIZE = 64 * 1024
_PARTING_WAIT = 0.5
"""On leaving, a line that is silent for this many seconds is not waited for."""
_STALL_WAIT = 0.05
"""This is how often to see if a terminal that stopped reading has caught up, in seconds."""


class LineDriver(Driver):
    """Reads and writes the terminal from the app's own event loop.

    `_app` and `_loop` are private attributes of Textual's `Driver`. See `pyproject.toml`.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert sys.__stdin__ and sys.__stdout__
        self._input = sys.__stdin__.fileno()
        self._output = sys.__stdout__.fileno()
        self._pace = Pace()
        self._keyboard = Keyboard(self._pace.answered)
        self._shell_settings: list[Any] | None = None
        self._frame = b""
        self._unsent = b""
        self._is_link_busy = False
        self._keyboard_timer: asyncio.TimerHandle | None = None
        self._pace_timer: asyncio.TimerHandle | None = None

    # Taking the terminal, and giving it back

    def start_application_mode(self) -> None:
        with suppress(termios.error):  # the line may be gone already
            self._shell_settings = termios.tcgetattr(self._input)
        for ending in _ENDING_SIGNALS:
            self._loop.add_signal_handler(ending, self._end_on_a_signal)
        self._loop.add_signal_handler(signal.SIGWINCH, self._report_size)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume)
        self._take_the_terminal()

    def disable_input(self) -> None:
        self._loop.remove_reader(self._input)

    def stop_application_mode(self) -> None:
        self._loop.remove_signal_handler(signal.SIGTSTP)
        self._loop.remove_signal_handler(signal.SIGCONT)
        self._give_the_terminal_back()

    def _take_the_terminal(self) -> None:
        with suppress(termios.error):
            tty.setraw(self._input, termios.TCSANOW)
        self._loop.add_reader(self._input, self._read)
        self._send(_ENTER_APP_MODE)
        self._report_size()

    def _give_the_terminal_back(self) -> None:
        self.disable_input()
        self._send(_LEAVE_APP_MODE)
        while self._unsent and _becomes_writable(self._output):
            self._send()
        self._loop.remove_writer(self._output)
        self._collect_answers()
        with suppress(termios.error):
            termios.tcflush(self._input, termios.TCIFLUSH)
            if self._shell_settings:
                termios.tcsetattr(self._input, termios.TCSANOW, self._shell_settings)

    def _collect_answers(self) -> None:
        """Read the answers that the terminal still owes, or they would be typed into the shell."""
        with suppress(OSError):
            while self._pace.expects_answer and _becomes_readable(self._input):
                data = os.read(self._input, _READ_SIZE)
                if not data:
                    return
                for _ in self._keyboard.feed(data):
                    pass  # it is too late for keys

    def _suspend(self) -> None:
        """Stop as the signal asks, but leave the shell a terminal that it can use."""
        self._give_the_terminal_back()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        signal.raise_signal(signal.SIGTSTP)  # it returns at once if no shell could resume us
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._resume()

    def _resume(self) -> None:
        """Start afresh after a stop, since the shell has set its own mode and written there."""
        self._take_the_terminal()
        self._app.post_message(events.Key(REDRAW_KEY, None))

    def _end(self) -> None:
        """Quit, behind any keys that have arrived, so that those are still acted on."""
        self.disable_input()
        self._app.post_message(events.Key(QUIT_KEY, None))

    def _end_on_a_signal(self) -> None:
        """A hang-up can overtake the last keys, which may be the dice of a roll."""
        with suppress(OSError):
            if select.select([self._input], [], [], 0)[0]:
                self._post(self._keyboard.feed(os.read(self._input, _READ_SIZE)))
        self._end()

    # Writing

    def write(self, data: str) -> None:
        # Raw mode moves down on a line feed, and no longer back to the left.
        self._frame += data.replace("\n", "\r\n").encode(errors="replace")

    def flush(self) -> None:
        frame = self._frame
        if not frame:
            return
        self._frame = b""
        self._send(frame + QUERY)
        self._pace.spend(frame, monotonic())
        self._mind_the_pace()

    def _mind_the_pace(self) -> None:
        """Tell the app when the link becomes busy or clear. While it is busy, keep looking."""
        wait = self._pace.wait(monotonic())
        if not wait and self._unsent:
            wait = _STALL_WAIT
        if self._pace_timer:
            self._pace_timer.cancel()
        is_busy = wait > 0
        if is_busy:
            self._pace_timer = self._loop.call_later(wait, self._mind_the_pace)
        if is_busy != self._is_link_busy:
            self._is_link_busy = is_busy
            self._app.post_message(LinkBusy(is_busy))

    def _send(self, data: bytes = b"") -> None:
        """Write what the line will take now, and the rest later.

        This never blocks, since a stalled line must not keep keys or signals from being heard.
        """
        self._unsent += data
        try:
            os.set_blocking(self._output, False)
            written = os.write(self._output, self._unsent)
            self._unsent = self._unsent[written:]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = b""
            self._end()
        finally:
            with suppress(OSError):  # the shell shares this setting
                os.set_blocking(self._output, True)
        if self._unsent:
            self._loop.add_writer(self._output, self._send)
        else:
            self._loop.remove_writer(self._output)

    # Reading

    def _read(self) -> None:
        try:
            data = os.read(self._input, _READ_SIZE)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:  # the line has dropped
            self._end()
            return
        self._post(self._keyboard.feed(data))
        self._mind_the_pace()

    def _post(self, found: Iterable[Message]) -> None:
        """Hand the app these events, and set a limit on waiting for the rest of a key."""
        for event in found:
            self._app.post_message(event.set_sender(self._app))
        if self._keyboard_timer:
            self._keyboard_timer.cancel()
        if patience := self._keyboard.patience:
            self._keyboard_timer = self._loop.call_later(patience, self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._post(self._keyboard.give_up())

    def _report_size(self) -> None:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self._output)
            size = Size(columns or _USUAL_SIZE.width, lines or _USUAL_SIZE.height)
            self._app.post_message(events.Resize(size, size))


def _becomes_readable(descriptor: int) -> bool:
    readable, _, _ = select.select([descriptor], [], [], _PARTING_WAIT)
    return bool(readable)


def _becomes_writable(descriptor: int) -> bool:
    _, writable, _ = select.select([], [descriptor], [], _PARTING_WAIT)
    return bool(writable)
