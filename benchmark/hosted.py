"""A key through `umpire host`, by each route, against a key on a direct pty."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from websockets.sync.client import ClientConnection

from benchmark.figures import Figure, compared
from benchmark.screens import QUIET, ready
from scripts.hosting import Host, hosting
from scripts.terminal import NAMED_KEYS, UMPIRE

SEATS = 8
ROUNDS = 30
_TO_A_BOMBARDMENT = ":bombardment 8\r"
_CHANGES = ("right", "right", "left", "left")
_TARGET = 1.5


def measure(home: Path) -> Iterator[Figure]:
    with hosting(home, "somme", "--browser") as host, ExitStack() as seats:
        by_ssh = []
        by_web = []
        for number in range(SEATS // 2):
            command = host.ssh_command(f"ssh{number}")
            by_ssh.append(seats.enter_context(ready(command, "help", host.giving())))
            by_web.append(_join(host, f"web{number}", seats))
        direct = seats.enter_context(ready([UMPIRE], "help"))
        direct.press(_TO_A_BOMBARDMENT, 1)
        by_ssh[0].press(_TO_A_BOMBARDMENT, 1)
        _time_a_key(by_web[0], _TO_A_BOMBARDMENT, quiet=1)

        ssh_pairs = []
        web_pairs = []
        for key in _CHANGES * ROUNDS:
            floor = direct.press(key, QUIET).last_byte * 1000
            ssh_pairs.append((by_ssh[0].press(key, QUIET).last_byte * 1000, floor))
            web_pairs.append((_time_a_key(by_web[0], NAMED_KEYS[key], QUIET), floor))
        yield compared(f"a key by SSH, with {SEATS} seats", ssh_pairs, _TARGET)
        yield compared(f"a key by the page's WebSocket, with {SEATS} seats", web_pairs, _TARGET)


def _join(host: Host, name: str, seats: ExitStack) -> ClientConnection:
    socket = seats.enter_context(host.socket())
    socket.send(host.joining(name))
    _time_a_key(socket, "", quiet=3)
    return socket


def _time_a_key(socket: ClientConnection, key: str, quiet: float) -> float:
    """Return the milliseconds until the last byte of the answer."""
    pressed = last_byte = time.perf_counter()
    socket.send(key.encode())
    with suppress(TimeoutError):
        while socket.recv(quiet):
            last_byte = time.perf_counter()
    return (last_byte - pressed) * 1000
