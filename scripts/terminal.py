"""A program on a real pty, with an emulated screen: for the tests and the benchmark."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyte

UMPIRE = str(Path(sys.executable).with_name("umpire"))

NAMED_KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "tab": "\t", "shift+tab": "\x1b[Z", "enter": "\r", "space": " ",
    "escape": "\x1b", "backspace": "\x7f", "ctrl+c": "\x03", "ctrl+l": "\x0c",
}  # fmt: skip


@dataclass(frozen=True)
class Burst:
    """The output that followed one action. Times are seconds from the action."""

    first_byte: float
    last_byte: float
    size: int


class _Screen(pyte.Screen):
    def report_device_status(self, mode: int = 0, **kwargs: bool) -> None:
        """Ignore status queries: pyte raises on the private ones."""


class Terminal:
    """A program on a pty, with an emulated screen."""

    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.screen = _Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = bytearray()
        self.answers = False
        """Whether it answers a status query, as a real terminal does."""
        self._fd, child = os.openpty()
        self._set_size(size)
        unwanted = ("COLUMNS", "LINES", "LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM")
        inherited = {k: v for k, v in os.environ.items() if k not in unwanted}
        self._started = time.perf_counter()
        self.process = subprocess.Popen(
            # `setsid` starts a session with the pty as its controlling terminal. To do that in
            # a `preexec_fn`, Python would first have to copy all of this process.
            ["setsid", "--ctty", *command],
            stdin=child,
            stdout=child,
            stderr=child,
            env={**inherited, "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})},
        )
        os.close(child)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    @property
    def text(self) -> str:
        """The screen's characters. pyte's `display` measures each one, and takes far longer."""
        lines = []
        for y in range(self.screen.lines):
            cells = self.screen.buffer[y]
            line = "".join([cells[x].data for x in range(self.screen.columns)])
            lines.append(line.rstrip())
        return "\n".join(lines)

    @property
    def seconds_since_launch(self) -> float:
        return time.perf_counter() - self._started

    def wait_for(self, text: str, timeout: float = 15) -> float:
        """Return the seconds from launch until `text` was on the screen."""
        deadline = time.perf_counter() + timeout
        arrived = time.perf_counter()
        is_there = self._shows(text)
        while not is_there:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{text!r} never appeared on:\n{self.text}")
            chunk = self._read(0.05)
            arrived = time.perf_counter()
            if chunk:
                self._stream.feed(chunk)
                is_there = self._shows(text)
        return arrived - self._started

    def settle(self, quiet: float = 0.15, limit: float = 5) -> Burst:
        """Read until nothing has come for `quiet` seconds, and the program is not at work.

        Emulation is kept out of the timing.
        """
        start = time.perf_counter()
        times, output = [], b""
        while time.perf_counter() - start < limit:
            if chunk := self._read(quiet):
                times.append(time.perf_counter() - start)
                output += chunk
            elif not self._is_at_work():
                break
        self._stream.feed(output)
        return Burst(min(times, default=0), max(times, default=0), len(output))

    def send(self, data: bytes) -> None:
        """Type without waiting for an answer, reading meanwhile so that neither side blocks."""
        while data:
            data = data[os.write(self._fd, data[:1024]) :]
            if data:
                self._stream.feed(self._read(0))

    def press(self, key: str, quiet: float = 0.15) -> Burst:
        os.write(self._fd, NAMED_KEYS.get(key, key).encode())
        return self.settle(quiet)

    def resize(self, size: tuple[int, int], quiet: float = 0.4) -> Burst:
        self.screen.resize(size[1], size[0])
        self._set_size(size)
        return self.settle(quiet)

    def hang_up(self) -> None:
        """Drop the line, as a lost SSH connection does."""
        if self._fd >= 0:
            os.close(self._fd)
            self._fd = -1

    def memory_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

    @property
    def echoes(self) -> bool:
        """Whether the terminal is in the mode that a shell expects."""
        wanted = termios.ECHO | termios.ICANON
        return bool(termios.tcgetattr(self._fd)[3] & wanted == wanted)

    def _shows(self, text: str) -> bool:
        return text.lower() in self.text.lower()

    def _is_at_work(self) -> bool:
        """Say whether a thread of the program is running, or waits for a processor or the disk.

        On a busy machine, silence alone does not show that it has finished. Only Linux can tell.
        """
        with contextlib.suppress(OSError):  # a thread has just ended
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
                after_the_name = (thread / "stat").read_text().rpartition(") ")[2]
                if after_the_name.startswith(("R", "D")):
                    return True
        return False

    def _set_size(self, size: tuple[int, int]) -> None:
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def _read(self, timeout: float) -> bytes:
        chunk = b""
        if select.select([self._fd], [], [], timeout)[0]:
            with contextlib.suppress(OSError):  # the program has exited
                chunk = os.read(self._fd, 1 << 16)
                if self.answers:
                    os.write(self._fd, b"\x1b[0n" * (self.raw[-3:] + chunk).count(b"\x1b[5n"))
        self.raw += chunk
        return chunk
