"""What a player can say of a hex itself: its terrain, its level, its smoke and its residual FP."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.lifetimes import ACQUIRED, RESIDUAL, placed_now
from umpire.games.asl.board.smoke import SMOKE_NAMES, smoke_on, with_smoke
from umpire.games.asl.board.wording import terrain_in_words, terrain_records
from umpire.model.match_view import MatchView
from umpire.model.position import Piece, Place, marked, unmarked
from umpire.model.records import NO_PICK
from umpire.text.names import fold, matches
from umpire.text.wording import listed, quoted

RESIDUAL_COUNTERS = (1, 2, 4, 6, 8, 12)  # A8.2
LEVELS = range(-1, 5)

_WITH_A_FIGURE = re.compile(r"(level|residual)=?(-?[0-9]{1,2})?")


def with_figures_joined(words: Sequence[str]) -> list[str]:
    """Make one word of `level 2`, so that the 2 is not taken for a die."""
    joined: list[str] = []
    for word in words:
        if joined and fold(joined[-1]) in ("level", RESIDUAL) and word.lstrip("-").isdecimal():
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def described(view: MatchView, place: Place, word: str, side: int) -> Place | None:
    """Return a place as one word describes it, or None if the word is not about a place."""
    word = fold(word)
    if found := _WITH_A_FIGURE.fullmatch(word):
        return _with_figure(view, place, found[1], found[2])
    if word in SMOKE_NAMES:
        return with_smoke(view, place, word, side)
    if terrain := terrain_called(view, word):
        return replace(place, terrain=terrain)
    return None


def terrain_called(view: MatchView, word: str) -> str:
    """Return the terrain that a word names or begins, or "" if there is none."""
    names = [name for name in terrain_records(view) if name != NO_PICK]
    found = matches(word.removeprefix("terrain="), names, prefix=len(word) > 1)
    if len(found) > 1:
        raise InputError(f"{quoted(word)} could be {listed(found)}. Type more of it.")
    return found[0] if found else ""


def without(place: Place, word: str) -> Place | None:
    """Take a marker off a place. Returns None if the word names no such marker."""
    word = fold(word)
    if word in SMOKE_NAMES:
        return unmarked(place, *SMOKE_NAMES)
    if word == RESIDUAL:
        return unmarked(place, RESIDUAL)
    if word == ACQUIRED.strip():
        return unmarked(place, *acquisitions_on(place))
    return None


def _with_figure(view: MatchView, place: Place, name: str, figure: str | None) -> Place:
    allowed = RESIDUAL_COUNTERS if name == RESIDUAL else LEVELS
    if figure is None or int(figure) not in allowed:
        raise InputError(f"After {name}, type {listed(map(str, allowed))}.")
    if name == RESIDUAL:
        return with_residual(view, place, int(figure))
    if location_of(place.name).floor:
        ground = location_of(place.name).ground
        raise InputError(f"A level is that of the ground. Say it of {ground}.")
    return replace(place, level=int(figure))


def with_residual(view: MatchView, place: Place, fp: int) -> Place:
    return marked(place, RESIDUAL, replace(placed_now(view, RESIDUAL, 0), value=fp))


def residual_on(place: Place) -> int:
    return int(place.markers[RESIDUAL].value) if RESIDUAL in place.markers else 0


def acquisitions_on(place: Place) -> list[str]:
    return [name for name in place.markers if name.startswith(ACQUIRED)]


def terrain_of(view: MatchView, name: str) -> str:
    """Return a Location's terrain. An upper level is of the building that is on the ground."""
    terrain = view.place(name).terrain
    on_the_ground = view.place(str(location_of(name).ground)).terrain
    record = terrain_records(view).get(on_the_ground)
    if not terrain and record and record.fields["building"]:
        terrain = on_the_ground
    return terrain if terrain in terrain_records(view) else ""


def tem_of(view: MatchView, name: str, column: str = "tem") -> int:
    """Return one of the TEMs of a Location's terrain, or 0 if that is not known."""
    record = terrain_records(view).get(terrain_of(view, name))
    return int(record.fields[column]) if record else 0


def is_open_ground(view: MatchView, terrain: str) -> bool:
    record = terrain_records(view).get(terrain)
    return bool(record and record.fields["open"])


def height_of(view: MatchView, name: str) -> int:
    location = location_of(name)
    return view.place(str(location.ground)).level + location.floor


def place_in_words(view: MatchView, name: str) -> str:
    """Describe a place without its units: "woods, level 1, residual FP 4"."""
    place = view.place(name)
    words = [terrain_in_words(view, terrain_of(view, name))]
    if place.level:
        words.append(f"level {place.level}")
    words += [SMOKE_NAMES[kind] for kind in smoke_on(place)]
    if fp := residual_on(place):
        words.append(f"residual FP {fp}")
    for marker in acquisitions_on(place):
        words.append(f"acquired -{place.markers[marker].value} by {_acquirer(view, marker)}")
    return ", ".join(word for word in words if word)


def acquiring_gun(view: MatchView, marker: str) -> Piece | None:
    """Return the piece whose id ends the name of an acquisition marker, if one does."""
    number = marker.partition("#")[2]
    return view.position.pieces.get(int(number)) if number.isdecimal() else None


def _acquirer(view: MatchView, marker: str) -> str:
    """Name the gun that has an acquisition, as far as this seat may know it."""
    gun = acquiring_gun(view, marker)
    if gun and not view.viewer.sees(gun.secret):
        return "an unseen gun"
    return marker.removeprefix(ACQUIRED).partition("#")[0]
