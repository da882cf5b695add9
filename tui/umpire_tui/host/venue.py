"""The venue: the apps that are running, one for each seat, and the connections that are open."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from umpire_tui.host.door import Door, Guest
from umpire_tui.host.seat_process import SeatProcess, Show

MOST_CONNECTIONS = 64
MOST_CONNECTIONS_BY_ADDRESS = 32

STOPPED = "The host has stopped. Every roll is saved."
REPLACED = "This seat has joined from somewhere else."
FAILED = "Umpire stopped at this seat, and the host's screen says more. Join again to go on."


class Connections:
    """Counts the open connections of both routes, whether or not they have been let in."""

    def __init__(self) -> None:
        self._by_address: Counter[str] = Counter()

    def try_to_add(self, address: str) -> bool:
        is_full = self._by_address.total() >= MOST_CONNECTIONS
        if is_full or self._by_address[address] >= MOST_CONNECTIONS_BY_ADDRESS:
            return False
        self._by_address[address] += 1
        return True

    def remove(self, address: str) -> None:
        self._by_address -= Counter([address])


class Venue:
    def __init__(
        self, door: Door, app_options: Sequence[str], errors: Path, announce: Callable[[str], None]
    ) -> None:
        """Each seat's app gets `app_options`, and writes any errors to the file `errors`."""
        self.door = door
        self.connections = Connections()
        self._app_options = app_options
        self._errors = errors
        self._announce = announce
        self._apps: dict[SeatProcess, asyncio.Task[str]] = {}
        self._seats: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._is_closing = False

    def play(self, guest: Guest, app: SeatProcess, show: Show) -> asyncio.Task[str]:
        """Start a guest's app. The task's result says why it ended, unless the guest chose that."""
        task = asyncio.create_task(self._play(guest, app, show))
        self._apps[app] = task
        task.add_done_callback(lambda _: self._apps.pop(app))
        return task

    async def close(self) -> None:
        """End every app, and wait until each has saved."""
        self._is_closing = True
        for app in self._apps:
            app.hang_up()
        await asyncio.gather(*self._apps.values())

    async def _play(self, guest: Guest, app: SeatProcess, show: Show) -> str:
        has_run_well = True
        async with self._seats[guest.seat]:  # The seat's last app must first save its screen.
            if self.door.is_present(guest) and not self._is_closing:
                has_run_well = await self._run(guest, app, show)
        if self._is_closing:
            return STOPPED
        if not self.door.is_present(guest):
            return REPLACED
        return "" if has_run_well else FAILED

    async def _run(self, guest: Guest, app: SeatProcess, show: Show) -> bool:
        try:
            has_run_well = await app.run(guest, self._app_options, self._errors, show)
        except OSError as error:
            self._announce(f"Cannot start Umpire for {guest.seat}: {error.strerror}.")
            return False
        if not has_run_well:
            self._announce(f"Umpire failed for {guest.seat}. Any report is in {self._errors}")
        return has_run_well
