"""The SSH route. It gives a guest the app on a terminal, and nothing else.

asyncssh refuses each kind of forwarding unless a server asks for it, and this one asks for none.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import asyncssh

from umpire.errors import UmpireError
from umpire_tui.host.door import Guest, Visitor
from umpire_tui.host.seat_process import SeatProcess
from umpire_tui.host.venue import Venue
from umpire_tui.seat_names import read_seat_name

SECONDS_TO_LOG_IN = 120
_KEEPALIVE_SECONDS = 10
"""A tablet that misses three of these in a row has gone to sleep, and its seat is left empty."""

_NO_COMMANDS = "Umpire runs no commands, and transfers no files. Connect with no command."
_NO_TERMINAL = 'Umpire needs a terminal. Connect with "ssh -t".'


async def listen(venue: Venue, bind: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    return await asyncssh.listen(
        bind,
        port,
        server_factory=partial(_Connection, venue),
        server_host_keys=[key],
        config=None,
        gss_host=None,
        x509_trusted_certs=None,
        kbdint_auth=False,
        agent_forwarding=False,
        x11_forwarding=False,
        accept_env=[],
        max_sessions=1,
        max_startups=None,  # The venue counts connections, for both routes together.
        login_timeout=SECONDS_TO_LOG_IN,
        keepalive_interval=_KEEPALIVE_SECONDS,
        line_editor=False,
        encoding=None,
    )


class _Connection(asyncssh.SSHServer):
    """One client, from its greeting until it has gone."""

    _link: asyncssh.SSHServerConnection
    _visitor: Visitor

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._is_counted = False
        self._is_lost = False
        self._guest: Guest | None = None
        self._terminal: _Terminal | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn
        address = conn.get_extra_info("peername", ("",))[0]
        self._visitor = Visitor(address, "by SSH", self._show_out)
        self._is_counted = self._venue.connections.try_to_add(address)
        if not self._is_counted:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_lost = True
        if self._is_counted:
            self._venue.connections.remove(self._visitor.address)
        if self._guest:
            self._venue.door.let_out(self._guest)

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            self._take(await self._venue.door.admit(self._visitor, username, password))
        except UmpireError as refusal:
            self._link.send_auth_banner(f"{refusal}\n")
            return False
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Say whether a key is the seat's. The client has yet to prove that it holds it."""
        with suppress(UmpireError):
            return key in self._venue.door.keys.of(read_seat_name(username))
        return False

    def session_requested(self) -> "_Terminal | bool":
        if self._terminal:
            return False
        self._terminal = _Terminal(self._venue, self)
        return self._terminal

    async def guest(self) -> Guest:
        """Return who this is. One who came with a key is seated only now that it is proved."""
        if self._guest:
            return self._guest
        name = self._link.get_extra_info("username")
        return self._take(await self._venue.door.admit_with_key(self._visitor, name))

    def close(self) -> None:
        self._link.close()

    def _take(self, guest: Guest) -> Guest:
        if self._guest:
            self._venue.door.let_out(self._guest)
        self._guest = guest
        if self._is_lost:  # The line dropped while the door was being opened.
            self._venue.door.let_out(guest)
        return guest

    def _show_out(self) -> None:
        if self._terminal:
            self._terminal.hang_up()
        else:
            self._link.close()


class _Terminal(asyncssh.SSHServerSession[bytes]):
    """A client's one session."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, venue: Venue, connection: _Connection) -> None:
        self._venue = venue
        self._connection = connection
        self._app: SeatProcess | None = None
        self._line_has_room = asyncio.Event()
        self._line_has_room.set()
        self._is_hung_up = False
        self._task: asyncio.Task[None] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.hang_up()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        if self._app or self._task:
            return False
        columns, rows, _, _ = term_size
        self._app = SeatProcess(term_type, columns, rows)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Take the request, but only so as to say in words that it is refused."""
        return True

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            self._part(_NO_COMMANDS)
        elif self._app is None:
            self._part(_NO_TERMINAL)
        else:
            self._task = asyncio.create_task(self._play(self._app))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._app:
            self._app.type(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._app:
            self._app.resize(width, height)

    def eof_received(self) -> bool:
        """Keep the session open, since a client with no more keys to send may still be reading."""
        return True

    def pause_writing(self) -> None:
        self._line_has_room.clear()

    def resume_writing(self) -> None:
        self._line_has_room.set()

    def hang_up(self) -> None:
        self._is_hung_up = True
        self._line_has_room.set()
        if self._app:
            self._app.hang_up()

    async def _play(self, app: SeatProcess) -> None:
        try:
            guest = await self._connection.guest()
        except UmpireError as refusal:
            self._part(str(refusal))
            return
        self._part(await self._venue.play(guest, app, self._show))
        self._venue.door.let_out(guest)

    async def _show(self, output: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(output)
        if not self._is_hung_up:
            await self._line_has_room.wait()

    def _part(self, why: str) -> None:
        """End the session, with the reason if it is not the guest's own wish."""
        with suppress(BrokenPipeError):
            if why:
                self._channel.write_stderr(f"{why}\r\n".encode())
            self._channel.exit(1 if why else 0)
        # A client closes the connection once it has read this, but one that sleeps never will.
        asyncio.get_running_loop().call_later(_KEEPALIVE_SECONDS, self._connection.close)
