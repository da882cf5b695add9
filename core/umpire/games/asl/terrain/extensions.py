"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.terrain import bocage, cover, snow
from umpire.games.protocol import Extension

EXTENSIONS = {
    "terrain.bocage": Extension(fill_in=bocage.fill_in),
    "terrain.snow": Extension(fill_in=snow.fill_in),
    "terrain.cover": Extension(fill_in=cover.fill_in),
}
