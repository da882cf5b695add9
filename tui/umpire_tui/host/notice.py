"""What the host's own screen shows: how to join, and then who comes and goes."""

import io
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import quote

import segno
from msgspec import Struct

from umpire.text.wording import printable
from umpire_tui.host.addresses import with_port

_WHITE_ON_BLACK = "\x1b[97;40m"
_USUAL_COLOURS = "\x1b[m"


class Route(Struct, frozen=True):
    port: int
    fingerprint: str


def how_to_join(
    what_is_served: str, addresses: Sequence[str], code: str, ssh: Route, web: Route | None
) -> list[str]:
    """Write the notice. What a player needs comes last, so that a short window still shows it."""
    link = f"ssh://{with_port(addresses[0], ssh.port)}"
    if web:
        # A browser never sends the fragment, so the code stays off the network until it is used.
        link = f"https://{with_port(addresses[0], web.port)}/#{quote(code, safe='')}"
    lines = [*_qr_code(link), printable(what_is_served), ""]
    for address in addresses:
        lines.append(f"SSH:        ssh -p {ssh.port} NAME@{address}")
    lines.append(f"Host key:   {ssh.fingerprint}")
    if web:
        for address in addresses:
            lines.append(f"Browser:    https://{with_port(address, web.port)}/")
        lines.append(f"Its SHA256: {web.fingerprint}")
    lines.append(f"Join code:  {printable(code)}")
    lines.append("")
    lines.append(
        "Each player chooses a NAME. The join code is the password. Ctrl+C stops the host."
    )
    return lines


def show(lines: Sequence[str]) -> None:
    with suppress(OSError):  # Play goes on though the host's own terminal has gone.
        print(*lines, sep="\n", flush=True)


def announce(news: str) -> None:
    show([f"{time.strftime('%H:%M')}  {printable(news)}"])


def _qr_code(link: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    if not sys.stdout.isatty():
        return lines
    # The blocks are its light squares, so on a light background it would be inverted.
    return [f"{_WHITE_ON_BLACK}{line}{_USUAL_COLOURS}" for line in lines]
