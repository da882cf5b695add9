"""What the command line does with a scenario."""

from collections.abc import Iterable, Sequence
from contextlib import closing

from umpire.errors import MissingOverlayError
from umpire.journal.storage.database import Database
from umpire.library import Library
from umpire.play import overlays
from umpire.play.scenario.files import scenario_in_file
from umpire.play.scenario.setting_up import set_up
from umpire.play.scripts import seat_at
from umpire.play.seat import Seat
from umpire.text.names import matches


def start_from_file(library: Library, path: str, match_name: str | None, seat_name: str) -> str:
    """Set a match up from a scenario file, and return the match's name."""
    scenario = scenario_in_file(library, path)
    with closing(Seat(library, looks_from=seat_name)) as seat:
        name = match_name or seat.matches.free_name(scenario.card.title or scenario.game.id)
        seat.open_or_start_match(name, scenario.game)
        set_up(seat, scenario)
        return seat.match.name


def seat_without(
    library: Library, match_name: str | None, seat_name: str, unwanted: Sequence[str]
) -> Seat:
    """Sit down at a match, and turn some overlays off, even if their files are missing."""
    try:
        seat = seat_at(library, match_name, seat_name)
    except MissingOverlayError as error:
        missing = _among(error.names, unwanted)
        with closing(Database()) as database:
            overlays.give_up(database, error.match_id, missing)
        unwanted = [word for word in unwanted if not matches(word, missing)]
        seat = seat_at(library, match_name, seat_name)
    for word in unwanted:
        overlays.choose(seat, word, is_on=False)
    return seat


def _among(names: Sequence[str], words: Iterable[str]) -> list[str]:
    return [name for word in words for name in matches(word, names)]
