"""The command `host`, which serves a match to tablets."""

import asyncio
import os
from argparse import Namespace

import umpire
from umpire.play import SavedMatch
from umpire.play.hosting import match_to_serve

_USUAL_WEB_PORT = 8443
_HIGHEST_PORT = 65535


def host(options: Namespace) -> None:
    if not hasattr(os, "openpty"):
        raise umpire.InputError(
            "This system has no ptys, so it cannot host. On Windows, run Umpire inside WSL."
        )
    _check_ports(options)
    try:
        _host(options)
    except OSError as error:
        raise umpire.InputError(f"Cannot use {error.filename}: {error.strerror}.") from None


def _host(options: Namespace) -> None:
    # These need termios, which a system with no ptys lacks.
    from umpire_tui.host import codes, notice
    from umpire_tui.host.addresses import EVERY_ADDRESS, addresses_for
    from umpire_tui.host.claims import Claims
    from umpire_tui.host.door import Door
    from umpire_tui.host.folder import host_folder
    from umpire_tui.host.keys import PlayersKeys
    from umpire_tui.host.serving import Plan, serve
    from umpire_tui.host.venue import Venue

    bind = EVERY_ADDRESS if options.bind is None else options.bind
    addresses = addresses_for(bind)
    join_code = codes.new_code() if options.code is None else codes.chosen_code(options.code)
    folder = host_folder()
    keys = PlayersKeys(folder)
    for seat_and_file in options.key:
        notice.announce(f"The key is kept in {keys.register(seat_and_file)}")
    library = umpire.Library(options.game_file)
    match = match_to_serve(library, options.game, options.match)
    door = Door(join_code, match, Claims(folder), keys, notice.announce)
    for seat in options.free:
        door.free(seat)
    plan = Plan(
        what_is_served=_in_words(library, match),
        bind=bind,
        addresses=addresses,
        ssh_port=options.ssh_port,
        web_port=_web_port(options),
        join_code=join_code,
        folder=folder,
    )
    venue = Venue(door, _options_for_the_app(options), folder / "errors.txt", notice.announce)
    asyncio.run(serve(venue, plan))


def _check_ports(options: Namespace) -> None:
    for port in (options.ssh_port, options.web_port):
        if port is not None and not 0 <= port <= _HIGHEST_PORT:
            raise umpire.InputError(f"A port is from 1 to {_HIGHEST_PORT}, or 0 for any free one.")
    if options.web_port is not None and not options.browser:
        raise umpire.InputError("--web-port is for the page. Add --browser to serve that.")


def _web_port(options: Namespace) -> int | None:
    if not options.browser:
        return None
    return _USUAL_WEB_PORT if options.web_port is None else int(options.web_port)


def _options_for_the_app(options: Namespace) -> list[str]:
    passed_on = [f"--game-file={os.path.abspath(file)}" for file in options.game_file]
    if options.ascii:
        passed_on.append("--ascii")
    return passed_on


def _in_words(library: umpire.Library, match: SavedMatch | None) -> str:
    if match is None:
        return "Umpire is hosting. The first player to join chooses the game."
    return f"Umpire is hosting the match {match.name}, of {library.game(match.game).title}."
