"""Starting the app, which `umpire` does when it is given no command."""

import os
import sys
from argparse import Namespace
from contextlib import suppress

import umpire
from umpire.errors import BrokenOverlayError
from umpire.locations import data_folder, open_private
from umpire.play.tour import GAMES_WITH_TOURS
from umpire.text.names import pick
from umpire.text.wording import printable
from umpire_tui.cli.answers import seeded_dice, warn
from umpire_tui.cli.commands import COMMANDS
from umpire_tui.menu.page import greet
from umpire_tui.seat_names import (
    NEW_CODE_VARIABLE,
    OWN_CODE_VARIABLE,
    seat_name,
    was_started_by_an_ssh_server,
)
from umpire_tui.session.session import Session
from umpire_tui.terminal.abilities import MANY_COLOURS, Abilities, abilities
from umpire_tui.tour.page import Tours

_FRAMES_A_SECOND = 240
"""At Textual's usual 60, a key may wait 17 ms for its frame."""


def play(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    game = _game_asked_for(options, library)
    chart = options.chart
    if game:
        with suppress(BrokenOverlayError):  # the app shows it, and waits for it to be mended
            chart = _checked_chart(library.game(game), chart)
    refuse_without_a_terminal()
    session = Session(
        library,
        game=game,
        chart=chart,
        match=options.match,
        seat=seat_name(options.seat),
        is_guest=options.guest or (was_started_by_an_ssh_server() and not options.owner),
        dice_source=seeded_dice(options),
    )
    try:
        if options.theme:
            session.preferences.set_light(options.theme == "light")
        greet(session, has_chart=bool(chart))
        _take_own_code(session)
        run_app(session, ascii_only=options.ascii)
    finally:
        _close(session)


def tour(options: Namespace) -> None:
    """Start the app on a tour. When that ends, the app goes on as it would have begun."""
    game = None
    if options.game:
        game = pick(options.game, GAMES_WITH_TOURS, "There is no tour of")
    refuse_without_a_terminal()
    session = Session(umpire.Library(), seat=seat_name(), is_guest=was_started_by_an_ssh_server())
    try:
        greet(session)
        if game:
            session.begin_tour(game)
        else:
            Tours(session).open()
        run_app(session, ascii_only=options.ascii)
    finally:
        _close(session)


def _take_own_code(session: Session) -> None:
    """Take the code that `umpire host` has given this seat, and tell the player if it is new."""
    code = os.environ.get(OWN_CODE_VARIABLE, "")
    session.seat.own_code = code
    if os.environ.get(NEW_CODE_VARIABLE):
        session.say(f"To come back as {session.seat.name}, give the code {code}. G shows it again.")


def _close(session: Session) -> None:
    if unsaved := session.close():
        _hand_over(unsaved, session.seat.database.problem)


def refuse_without_a_terminal() -> None:
    is_served = "TEXTUAL_DRIVER" in os.environ
    has_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    if not is_served and not has_terminal:
        raise umpire.InputError(
            'The app needs a terminal (over SSH, use "ssh -t"). '
            'For an answer without one, see "umpire resolve --help".'
        )


def run_app(session: Session, *, ascii_only: bool) -> None:
    """Show a session on this terminal until the player quits. The caller closes the session."""
    terminal = abilities(os.environ, ascii_only=ascii_only)
    _configure_textual(terminal)
    from umpire_tui.app import UmpireApp

    app = UmpireApp(session, terminal)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def _configure_textual(terminal: Abilities) -> None:
    """Set the variables that Textual reads as it is imported."""
    if terminal.colours == MANY_COLOURS:
        os.environ["TEXTUAL_COLOR_SYSTEM"] = "256"
    else:
        os.environ["TEXTUAL_COLOR_SYSTEM"] = "standard"
    os.environ.setdefault("TEXTUAL_FPS", str(_FRAMES_A_SECOND))


def _game_asked_for(options: Namespace, library: umpire.Library) -> str | None:
    """Return the game that is named, or else that of the last `--game-file`, if either is."""
    game: str | None = options.game
    if not game and options.game_file and options.match is None:
        game = library.game_in(options.game_file[-1])
    if not game:
        return None
    try:
        pick(game, [*library.game_ids(), *COMMANDS], "There is no game or command")
    except umpire.InputError:
        warn(library)
        raise
    return game


def _checked_chart(game: umpire.Game, name: str | None) -> str | None:
    """Return the id of the chart that is named, or raise before the screen is taken over."""
    if not name:
        return None
    return game.chart(name).id


def _hand_over(unsaved: list[str], problem: str) -> None:
    """Print what could not be saved. It goes to a file too, since the line may have dropped."""
    lines = [f"These were not saved. {problem}", *(f"  {words}" for words in unsaved)]
    text = "".join(f"{printable(line)}\n" for line in lines)
    path = os.path.join(data_folder(), "unsaved.txt")
    with suppress(OSError), open(path, "ab", opener=open_private) as file:
        file.write(text.encode())
    with suppress(OSError):
        print(text, end="", flush=True)
