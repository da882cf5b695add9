"""A Textual driver for a line that may stall or drop.

The stock driver spins for ever once the line is gone, dies on a byte that is not UTF-8, and probes
for features that older terminals echo as rubbish. This one has no threads and asks nothing.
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
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from umpire_tui.terminal.keyboard import Keyboard

# The alternate screen, no cursor, no line wrap, bracketed paste, and taps.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
_LEAVE = "\x1b[m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"
_ENDINGS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)
_LAST_WORDS_WAIT = 0.5


class LineDriver(Driver):
    _timer: asyncio.TimerHandle | None = None
    _settings: list[Any] | None = None
    _unsent = b""

    @property
    def stalled(self) -> bool:
        return bool(self._unsent)

    def start_application_mode(self) -> None:
        assert sys.__stdin__ and sys.__stdout__
        self._input, self._output = sys.__stdin__.fileno(), sys.__stdout__.fileno()
        self._keyboard = Keyboard()
        with suppress(termios.error):  # the line may be gone already
            self._settings = termios.tcgetattr(self._input)
            tty.setraw(self._input, termios.TCSANOW)
        for ending in _ENDINGS:
            self._loop.add_signal_handler(ending, self._end)
        self._loop.add_signal_handler(signal.SIGWINCH, self._report_size)
        self._loop.add_reader(self._input, self._read)
        self.write(_ENTER)
        self._report_size()

    def disable_input(self) -> None:
        self._loop.remove_reader(self._input)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_LEAVE)
        while self._unsent and select.select([], [self._output], [], _LAST_WORDS_WAIT)[1]:
            self._send()
        self._loop.remove_writer(self._output)
        with suppress(termios.error):
            termios.tcflush(self._input, termios.TCIFLUSH)
            if self._settings:
                termios.tcsetattr(self._input, termios.TCSANOW, self._settings)

    def write(self, data: str) -> None:
        # Raw mode moves down on a line feed, and no longer back to the left.
        self._unsent += data.replace("\n", "\r\n").encode(errors="replace")
        self._send()

    def _send(self) -> None:
        """Never blocks: a stalled line must not keep keys or signals from being heard."""
        try:
            os.set_blocking(self._output, False)
            self._unsent = self._unsent[os.write(self._output, self._unsent) :]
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

    def _read(self) -> None:
        try:
            data = os.read(self._input, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._end()
            return
        if self._timer:
            self._timer.cancel()
        self._post(self._keyboard.feed(data))
        if wait := self._keyboard.patience:
            self._timer = self._loop.call_later(wait, self._post, self._keyboard.give_up())

    def _post(self, found: Iterable[events.Event]) -> None:
        for event in found:
            self._app.post_message(event)

    def _report_size(self) -> None:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self._output)
            size = Size(columns or 80, lines or 24)
            self._app.post_message(events.Resize(size, size))

    def _end(self) -> None:
        """Keys that have arrived are still acted on: the exit queues behind them."""
        self.disable_input()
        self._app.post_message(events.Key("ctrl+c", None))
