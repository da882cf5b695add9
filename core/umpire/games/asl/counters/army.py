"""One side's army, which turns typed counters into units."""

from functools import cache, lru_cache

from msgspec.structs import replace

from umpire.games.asl.counters.counter import Counter, Marker, State
from umpire.games.asl.counters.notation import Notation
from umpire.games.asl.counters.profiles import profile_of
from umpire.games.asl.counters.units import Profile, Unit, UnitId, id_of_place
from umpire.model.game import Game


class Army:
    def __init__(self, game: Game, nation: str, enemy: str) -> None:
        self.nation = nation
        self.enemy = enemy
        """This is the nation that it is fighting."""
        self._records = game.records
        self._notation = _notation_of(game)
        self._look_up_once = cache(self._look_up)

    def units(self, text: str) -> tuple[Unit, ...]:
        """Return the units of a typed stack, or raise `UnclearError`."""
        counters = self.counters(text)
        return tuple(self.unit(each, id_of_place(place)) for place, each in enumerate(counters))

    def counters(self, text: str) -> tuple[Counter, ...]:
        return self._notation.read(text)

    def unit(self, counter: Counter, id_if_none: UnitId) -> Unit:
        return Unit(
            id=counter.id or id_if_none,
            profile=self.profile(counter),
            state=counter.state,
            markers=counter.markers,
            hexes=counter.hexes,
            letter=counter.letter,
        )

    def profile(self, counter: Counter) -> Profile:
        """Return what is printed on a counter. A captured weapon is one of the enemy's."""
        own_nation = self.enemy if Marker.CAPTURED in counter.markers else self.nation
        as_printed = replace(
            counter, state=State.GOOD, markers=frozenset(), hexes=None, id=None, letter=""
        )
        return self._look_up_once(as_printed, counter.nation or own_nation)

    def _look_up(self, counter: Counter, nation: str) -> Profile:
        return profile_of(counter, nation, self._records)


@lru_cache(maxsize=32)
def army_of(game: Game, nation: str, enemy: str) -> Army:
    """Return the one `Army` for these nations, so that it looks each counter up only once."""
    return Army(game, nation, enemy)


@lru_cache(maxsize=8)
def _notation_of(game: Game) -> Notation:
    return Notation(game.records)
