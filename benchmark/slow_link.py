"""A held key through real SSH with compression, over a loopback relay that acts as a slow link."""

import queue
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmark.figures import Figure
from scripts.sshd import obstacle, ssh_command, ssh_server
from scripts.terminal import Terminal

ROUND_TRIP, BYTES_A_SECOND = 0.150, 256_000 / 8
REPEATS_A_SECOND = 30
LONGEST_LAG = 600


def measure(home: Path) -> Iterator[Figure]:
    if obstacle():
        print(f"The slow link is left out: {obstacle()}.", file=sys.stderr)
        return
    with (
        ssh_server(home, home, "--owner") as (port, _),
        socket.create_server(("127.0.0.1", 0)) as relay,
    ):
        threading.Thread(target=_relay, args=(relay, port), daemon=True).start()
        with Terminal(ssh_command(home, relay.getsockname()[1], "-t", "-C")) as terminal:
            terminal.answers = True
            terminal.wait_for("Which game?")
            terminal.press("ag\r4\r3\rr\r2\r4\r44\r\r.E3x447 8-0\r", 2)
            for name, key in (("Right", b"\x1b[C"), ("Tab", b"\t")):
                for seconds in (2, 10):
                    figure = f"slow link: {name} held {seconds} s, lag at release"
                    yield Figure(figure, _lag(terminal, key, seconds), "ms", LONGEST_LAG)


def _lag(terminal: Terminal, key: bytes, seconds: int) -> float:
    """From the last repeat of the key to the last byte of the screen."""
    done, released = threading.Event(), [0.0]

    def hold() -> None:
        for _ in range(seconds * REPEATS_A_SECOND):
            time.sleep(1 / REPEATS_A_SECOND)
            terminal.send(key)
        released[0] = time.perf_counter()
        done.set()

    began = time.perf_counter()
    threading.Thread(target=hold).start()
    burst = terminal.settle(1, limit=seconds + 60)
    assert done.is_set(), "the screen stopped while the key was still held"
    return (began + burst.last_byte - released[0]) * 1000


def _relay(listener: socket.socket, port: int) -> None:
    client, _ = listener.accept()
    server = socket.create_connection(("127.0.0.1", port))
    for source, sink in ((client, server), (server, client)):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        in_flight: queue.Queue[tuple[float, bytes]] = queue.Queue()
        threading.Thread(target=_take, args=(source, in_flight), daemon=True).start()
        threading.Thread(target=_deliver, args=(in_flight, sink), daemon=True).start()


def _take(source: socket.socket, in_flight: queue.Queue[tuple[float, bytes]]) -> None:
    """The queue has no limit, like a real link's buffers, so a backlog can build."""
    clear_at = 0.0
    with suppress(OSError):
        while data := source.recv(1400):
            clear_at = max(clear_at, time.monotonic()) + len(data) / BYTES_A_SECOND
            in_flight.put((clear_at + ROUND_TRIP / 2, data))
    in_flight.put((0, b""))


def _deliver(in_flight: queue.Queue[tuple[float, bytes]], sink: socket.socket) -> None:
    with suppress(OSError):
        while (item := in_flight.get())[1]:
            time.sleep(max(item[0] - time.monotonic(), 0))
            sink.sendall(item[1])
        sink.shutdown(socket.SHUT_WR)
