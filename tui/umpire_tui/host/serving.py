"""Starting the host's servers, and stopping them with every seat saved."""

import asyncio
import errno
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from umpire.errors import InputError
from umpire_tui.host import notice, ssh, web
from umpire_tui.host.certificate import Certificate
from umpire_tui.host.keys import host_key
from umpire_tui.host.notice import Route
from umpire_tui.host.venue import Venue

_STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_SECONDS_FOR_LAST_WORDS = 0.2


class Plan(Struct, frozen=True, kw_only=True):
    what_is_served: str
    bind: str
    addresses: Sequence[str]
    ssh_port: int
    web_port: int | None
    """This is None unless the page is asked for."""
    join_code: str
    folder: Path


async def serve(venue: Venue, plan: Plan) -> None:
    """Serve until a signal says to stop."""
    must_stop = asyncio.Event()
    for each in _STOPPING_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(each, must_stop.set)
    async with AsyncExitStack() as servers:
        by_ssh = await _start_ssh(venue, plan, servers)
        by_web = await _start_web(venue, plan, servers)
        code = plan.join_code
        notice.show(notice.how_to_join(plan.what_is_served, plan.addresses, code, by_ssh, by_web))
        await must_stop.wait()
        await venue.close()
        await asyncio.sleep(_SECONDS_FOR_LAST_WORDS)  # Each route is telling its guests why.
    notice.announce("The host has stopped.")


async def _start_ssh(venue: Venue, plan: Plan, servers: AsyncExitStack) -> Route:
    key = host_key(plan.folder)
    with _explaining_failure(plan.bind, plan.ssh_port, "--ssh-port"):
        server = await ssh.listen(venue, plan.bind, plan.ssh_port, key)
    servers.callback(server.close)
    return Route(server.get_port(), key.get_fingerprint())


async def _start_web(venue: Venue, plan: Plan, servers: AsyncExitStack) -> Route | None:
    if plan.web_port is None:
        return None
    certificate = Certificate(plan.folder, plan.addresses)
    with _explaining_failure(plan.bind, plan.web_port, "--web-port"):
        server = await web.listen(venue, plan.bind, plan.web_port, certificate.context)
    servers.callback(server.close)
    port = next(iter(server.sockets)).getsockname()[1]
    return Route(port, certificate.fingerprint)


@contextmanager
def _explaining_failure(bind: str, port: int, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            cause = os.strerror(error.errno)
            raise InputError(f"Cannot use port {port}: {cause}. Give {option} another.") from None
        advice = "Give --bind one of this computer's addresses, or leave it out."
        raise InputError(f"Cannot listen on {bind}. {advice}") from None
