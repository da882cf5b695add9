"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.weather import cushion, fog, footing, frost, keeping, sight
from umpire.games.protocol import Extension

EXTENSIONS = {
    "weather.bog": Extension(fill_in=footing.fill_in_for_a_bog_check),
    "weather.close_combat": Extension(fill_in=frost.fill_in_for_close_combat),
    "weather.cushion": Extension(fill_in=cushion.fill_in),
    "weather.cushioned_shot": Extension(fill_in=cushion.fill_in_for_a_shot),
    "weather.fate": Extension(fill_in=frost.fill_in_for_a_rally),
    "weather.fire_lane": Extension(fill_in=sight.fill_in_for_a_fire_lane),
    "weather.flame": Extension(fill_in=sight.fill_in_for_flame),
    "weather.frost": Extension(fill_in=frost.fill_in),
    "weather.gun": Extension(fill_in=sight.fill_in_for_a_gun),
    "weather.mines": Extension(fill_in=footing.fill_in_for_mines),
    "weather.move": Extension(fill_in=footing.fill_in_for_a_move),
    "weather.observer": Extension(fill_in=sight.fill_in_for_an_observer),
    "weather.one_location": Extension(fill_in=sight.fill_in_for_one_location),
    "weather.overrun": Extension(fill_in=sight.fill_in_for_an_overrun),
    "weather.fog": Extension(extend=fog.extend),
    "weather.keeping": Extension(extend=keeping.extend),
}
