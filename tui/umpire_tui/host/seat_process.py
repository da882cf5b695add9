"""One seat's app, as a process on a pty of its own."""

import asyncio
import fcntl
import os
import re
import signal
import struct
import sys
import termios
import tty
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

from umpire.locations import open_private
from umpire_tui.host.door import Guest
from umpire_tui.seat_names import NEW_CODE_VARIABLE, OWN_CODE_VARIABLE

MOST_COLUMNS = 500
MOST_ROWS = 200
MOST_UNREAD_BYTES = 1024 * 1024
"""A guest who gets this far ahead of the app is not typing, and is hung up on."""
SECONDS_TO_SAVE = 10
"""An app that has not ended this long after its line did is killed."""

_SECONDS_TO_EXIT = 2
_READ_SIZE = 64 * 1024
_TERMINAL_TYPE = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,39}")
_OF_THE_HOSTS_TERMINAL = ("SSH_", "LC_", "TEXTUAL", "COLUMNS", "LINES", "COLORTERM", "NO_COLOR")
_OUTPUT_FLAGS = 1

Show = Callable[[bytes], Awaitable[None]]
"""This sends output to the tablet. It waits for as long as the line is behind."""


class SeatProcess:
    """It takes keys and sizes from the moment that it is made, even before the app has started."""

    def __init__(self, terminal_type: str, columns: int, rows: int) -> None:
        self._terminal_type = terminal_type if _TERMINAL_TYPE.fullmatch(terminal_type) else "xterm"
        self._size = (columns, rows)
        self._unread = bytearray()
        self._pty: int | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._is_hung_up = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    # From the tablet

    def type(self, keys: bytes) -> None:
        if self._is_hung_up.is_set():
            return
        if len(self._unread) + len(keys) > MOST_UNREAD_BYTES:
            self.hang_up()
            return
        self._unread += keys
        self._pass_keys_on()

    def resize(self, columns: int, rows: int) -> None:
        self._size = (columns, rows)
        self._pass_size_on()
        self._signal(signal.SIGWINCH)

    def hang_up(self) -> None:
        """Have the app save its screen and end."""
        self._is_hung_up.set()

    # Running

    async def run(self, guest: Guest, options: Sequence[str], errors: Path, show: Show) -> bool:
        """Run the app until it ends or is hung up on. Returns False if it failed."""
        if self._is_hung_up.is_set():
            return True
        self._pty, apps_end = os.openpty()
        try:
            try:
                self._process = await self._start(apps_end, guest, options, errors)
            finally:
                os.close(apps_end)
            self._pass_keys_on()
            await self._relay_until_the_end(self._pty, show)
        finally:
            await self._end()
        return self._is_hung_up.is_set() or self._process.returncode == 0

    async def _start(
        self, terminal: int, guest: Guest, options: Sequence[str], errors: Path
    ) -> asyncio.subprocess.Process:
        assert self._pty is not None
        os.set_blocking(self._pty, False)
        _keep_early_keys_as_typed(terminal)
        self._pass_size_on()
        # With -P, no file in the host's working folder is taken for a module.
        command = [sys.executable, "-P", "-m", "umpire_tui", "--guest", f"--seat={guest.seat}"]
        if guest.match:
            command.append(f"--match={guest.match.name}")
        # A crash report quotes the host's files and both sides' secrets, so no guest sees one.
        with open(errors, "ab", opener=open_private) as error_file:
            return await asyncio.create_subprocess_exec(
                *command,
                *options,
                stdin=terminal,
                stdout=terminal,
                stderr=error_file,
                env=self._environment(guest),
                start_new_session=True,  # Ctrl+C at the host must reach only the host.
            )

    def _environment(self, guest: Guest) -> dict[str, str]:
        """Give the host's own variables. Of the guest's, only the terminal's type gets through."""
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(_OF_THE_HOSTS_TERMINAL)
        }
        environment["TERM"] = self._terminal_type
        environment["LANG"] = "C.UTF-8"
        environment[OWN_CODE_VARIABLE] = guest.own_code
        environment[NEW_CODE_VARIABLE] = "yes" if guest.has_new_code else ""
        return environment

    async def _relay_until_the_end(self, pty: int, show: Show) -> None:
        relay = asyncio.create_task(self._relay(pty, show))
        hung_up = asyncio.create_task(self._is_hung_up.wait())
        try:
            await asyncio.wait([relay, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if not relay.done():
                self._signal(signal.SIGHUP)
                self._signal(signal.SIGCONT)  # An app that Ctrl+Z has stopped must wake to save.
                # The app's last output gives a tablet that is still there its terminal back.
                await asyncio.wait([relay], timeout=SECONDS_TO_SAVE)
        finally:
            relay.cancel()
            hung_up.cancel()
            await asyncio.wait([relay, hung_up])

    async def _relay(self, pty: int, show: Show) -> None:
        while output := await self._read(pty):
            await show(output)

    async def _read(self, pty: int) -> bytes:
        """Return the app's next output, or nothing once it has ended."""
        is_readable = asyncio.Event()
        self._loop.add_reader(pty, is_readable.set)
        try:
            await is_readable.wait()
            return os.read(pty, _READ_SIZE)
        except OSError:
            return b""
        finally:
            self._loop.remove_reader(pty)

    async def _end(self) -> None:
        assert self._pty is not None
        self._loop.remove_writer(self._pty)
        os.close(self._pty)
        self._pty = None
        if self._process is None:
            return
        try:
            await asyncio.wait_for(self._process.wait(), _SECONDS_TO_EXIT)
        except TimeoutError:
            self._signal(signal.SIGKILL)
            await self._process.wait()

    # To the app

    def _pass_keys_on(self) -> None:
        if self._pty is None or self._process is None:
            return
        try:
            written = os.write(self._pty, self._unread)
        except BlockingIOError:
            written = 0
        except OSError:  # The app has ended.
            written = len(self._unread)
        del self._unread[:written]
        if self._unread:
            self._loop.add_writer(self._pty, self._pass_keys_on)
        else:
            self._loop.remove_writer(self._pty)

    def _pass_size_on(self) -> None:
        if self._pty is not None:
            columns, rows = self._size
            size = struct.pack("HHHH", min(rows, MOST_ROWS), min(columns, MOST_COLUMNS), 0, 0)
            fcntl.ioctl(self._pty, termios.TIOCSWINSZ, size)

    def _signal(self, number: signal.Signals) -> None:
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)


def _keep_early_keys_as_typed(terminal: int) -> None:
    """Stop the pty from echoing or changing keys that come before the app has taken it over."""
    tty.setraw(terminal)
    settings = termios.tcgetattr(terminal)
    settings[_OUTPUT_FLAGS] |= termios.OPOST  # The app's parting words are plain lines.
    termios.tcsetattr(terminal, termios.TCSANOW, settings)
