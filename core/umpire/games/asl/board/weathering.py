"""What rain and wind do to the smoke on the board (A24.6, A24.62)."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.games.asl.board import places
from umpire.games.asl.board.between import SMOKE_ON_THE_WAY, SMOKE_THAT_MAY_REMAIN
from umpire.games.asl.board.lifetimes import phase_of_this_turn
from umpire.games.asl.board.names import ChartNames, events_of
from umpire.games.asl.board.smoke import DISPERSED_SIDE, GUSTS, SMOKE_NAMES, smoke_on
from umpire.games.asl.board.wording import terrain_records
from umpire.games.asl.weather.kinds import RAIN, SNOWFALL, SOFT_GROUND
from umpire.model.answers import Result
from umpire.model.grammar import Moment
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Between, Place, Placed, marked, unmarked

_PLACED_SMOKE = [kind for kind in SMOKE_NAMES if kind != "blaze"]
_CHANGEABLE = ("gusty", "fog", "overcast", *RAIN, *SNOWFALL)
_WIND_ROLLED = "wind rolled"


def is_the_winds_roll_due(view: MatchView) -> bool:
    """Say whether the weather may change with this Rally Phase's roll, which is yet to be made."""
    is_made = _WIND_ROLLED in view.position.everywhere.markers
    return view.fact("weather") in _CHANGEABLE and not is_made


def after_the_weathers_roll(view: MatchView, result: Result) -> MatchView:
    names = ChartNames(view.game, result.assessment.chart)
    if names.is_one_of("wind-change"):
        rolled = Placed(view.now)
        view = view.with_items(marked(view.position.everywhere, _WIND_ROLLED, rolled))
    keeps = result.effects.keeps
    if "smoke-thins" in events_of(view.game, result):
        view = _with_gusts(view)
    if _clears_smoke(names.value_in(keeps, "weather"), names.value_in(keeps, "wind")):
        view = _without_smoke(view)
    return view


def _with_gusts(view: MatchView) -> MatchView:
    """Thin the smoke that is there, and mark the board so that any later smoke thins too."""
    gusts = marked(view.position.everywhere, GUSTS, Placed(_last_before_more_gusts(view)))
    known = [item for item in view.position.items.values() if isinstance(item, Place)]
    return view.with_items(gusts, *(_in_gusts(view, place) for place in known))


def _without_smoke(view: MatchView) -> MatchView:
    for item in view.position.items.values():
        if isinstance(item, Place):
            view = view.with_items(unmarked(item, *_PLACED_SMOKE))
        elif isinstance(item, Between):
            view = view.with_items(unmarked(item, SMOKE_ON_THE_WAY, SMOKE_THAT_MAY_REMAIN))
    return view


def _clears_smoke(weather: Value, wind: Value) -> bool:
    return weather in RAIN or wind == "heavy"


def _last_before_more_gusts(view: MatchView) -> Moment:
    advancing_fire = phase_of_this_turn(view, "AFPh")
    return Moment(advancing_fire.player_turn, advancing_fire.phase - 1)


def _in_gusts(view: MatchView, place: Place) -> Place:
    """Remove dispersed smoke, and disperse the rest until the gusts blow again, in the AFPh."""
    last = _last_before_more_gusts(view)
    thinned = unmarked(place, *_PLACED_SMOKE)
    for kind in smoke_on(place):
        if kind in DISPERSED_SIDE:
            dispersed = DISPERSED_SIDE[kind]
            # If it was due to disperse before then, it is removed at that time instead (A24.4).
            until = min(last, place.markers[kind].until or last)
            thinned = marked(thinned, dispersed, replace(place.markers[kind], until=until))
    return thinned


def smoke_that_cannot_be(view: MatchView, ends: Sequence[str]) -> str:
    """Name a place whose smoke this weather allows only inside a building, or return ""."""
    is_soft = view.fact("underfoot") in SOFT_GROUND
    if not (is_soft or _clears_smoke(view.fact("weather"), view.fact("wind"))):
        return ""
    for name in ends:
        terrain = terrain_records(view).get(places.terrain_of(view, name))
        is_indoors = terrain is not None and terrain.fields["building"]
        if not is_indoors and set(smoke_on(view.place(name))).intersection(_PLACED_SMOKE):
            return name
    return ""
