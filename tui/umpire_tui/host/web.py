"""The browser route: a page, and a WebSocket that carries its terminal. Both are HTTPS only.

The page's first message is a `Join`. After that, binary messages are keys one way and the screen
the other, and text messages are the types below, as JSON. `page/page.js` is the other end.
"""

import asyncio
import logging
import ssl
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from websockets import ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import Server, ServerConnection, serve

from umpire.errors import UmpireError
from umpire_tui.host.door import Guest, Visitor
from umpire_tui.host.seat_process import SeatProcess
from umpire_tui.host.venue import Venue

SOCKET_PATH = "/seat"
LARGEST_MESSAGE = 64 * 1024
SECONDS_TO_JOIN = 10
_KEEPALIVE_SECONDS = 15
_TERMINAL_TYPE = "xterm-256color"

_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/xterm.css": ("xterm/xterm.css", "text/css"),
    "/xterm.js": ("xterm/xterm.js", "text/javascript"),
    "/addon-fit.js": ("xterm/addon-fit.js", "text/javascript"),
}
# xterm.js writes its own style sheets. Older Safari does not count a WebSocket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' wss:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

# The library would print a traceback for each tablet that balks at the certificate.
_QUIET = logging.Logger("umpire.web", logging.CRITICAL)

_Cells = Annotated[int, Meta(ge=1)]


class _Message(Struct, tag=str.lower):
    pass


class Join(_Message):
    name: str
    code: str
    columns: _Cells
    rows: _Cells
    own_code: str = ""
    """This is the code that the page kept when it last had this seat."""


class Resize(_Message):
    columns: _Cells
    rows: _Cells


class Ping(_Message):
    """The page sends this to learn whether the line is alive, and gets the same back."""


class Seated(_Message):
    name: str
    own_code: str


class Ended(_Message):
    """The page must not join again by itself."""

    why: str


async def listen(venue: Venue, bind: str, port: int, context: ssl.SSLContext) -> Server:
    return await serve(
        partial(_visit, venue),
        bind,
        port,
        ssl=context,
        create_connection=partial(_CountedConnection, venue),  # type: ignore[arg-type]
        process_request=_answer,
        server_header=None,
        compression=None,
        max_size=LARGEST_MESSAGE,
        open_timeout=SECONDS_TO_JOIN,
        ping_interval=_KEEPALIVE_SECONDS,
        ping_timeout=_KEEPALIVE_SECONDS,
        close_timeout=1,
        logger=_QUIET,
    )


class _CountedConnection(ServerConnection):
    def __init__(self, venue: Venue, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._connections = venue.connections
        self._counted_address: str | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address = transport.get_extra_info("peername", ("",))[0]
        if self._connections.try_to_add(address):
            self._counted_address = address
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._counted_address is not None:
            self._connections.remove(self._counted_address)


def _answer(connection: ServerConnection, request: Request) -> Response | None:
    """Answer a request for one of the page's files. Returns None to let a WebSocket open."""
    path = request.path.partition("?")[0]
    if path in _FILES:
        return _file(*_FILES[path])
    if path != SOCKET_PATH:
        return connection.respond(HTTPStatus.NOT_FOUND, "Umpire's page is at /\n")
    own_origins = [f"https://{host}" for host in request.headers.get_all("Host")]
    if not own_origins or request.headers.get_all("Origin") != own_origins:
        return connection.respond(HTTPStatus.FORBIDDEN, "Only Umpire's own page may connect.\n")
    return None


def _file(name: str, media_type: str) -> Response:
    body = files(__package__).joinpath("page", name).read_bytes()
    headers = {
        "Content-Type": f"{media_type}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, Headers(headers), body)


async def _visit(venue: Venue, socket: ServerConnection) -> None:
    try:
        first = await asyncio.wait_for(socket.recv(), SECONDS_TO_JOIN)
        join = msgspec.json.decode(first, type=Join)
    except (TimeoutError, ConnectionClosed, msgspec.DecodeError, RecursionError):
        return
    app = SeatProcess(_TERMINAL_TYPE, join.columns, join.rows)
    visitor = Visitor(socket.remote_address[0], "in a browser", app.hang_up)
    try:
        guest = await venue.door.admit(visitor, join.name, join.code, join.own_code)
    except UmpireError as refusal:
        await _send(socket, Ended(str(refusal)))
        return
    try:
        await _play(venue, guest, app, socket)
    finally:
        venue.door.let_out(guest)


async def _play(venue: Venue, guest: Guest, app: SeatProcess, socket: ServerConnection) -> None:
    await _send(socket, Seated(guest.seat, guest.own_code))
    listening = asyncio.create_task(_listen(socket, app))
    why = await venue.play(guest, app, partial(_send, socket))
    listening.cancel()
    with suppress(TimeoutError):
        await asyncio.wait_for(_send(socket, Ended(why)), SECONDS_TO_JOIN)


async def _listen(socket: ServerConnection, app: SeatProcess) -> None:
    """Pass the page's messages to the app, until the line drops or one cannot be read."""
    with suppress(ConnectionClosed, msgspec.DecodeError, RecursionError):
        async for data in socket:
            if isinstance(data, bytes):
                app.type(data)
                continue
            message: Resize | Ping = msgspec.json.decode(data, type=Resize | Ping)
            if isinstance(message, Resize):
                app.resize(message.columns, message.rows)
            else:
                await _send(socket, message)
    app.hang_up()


async def _send(socket: ServerConnection, message: _Message | bytes) -> None:
    with suppress(ConnectionClosed):
        if isinstance(message, bytes):
            await socket.send(message)
        else:
            await socket.send(msgspec.json.encode(message).decode())
