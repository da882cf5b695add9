"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.snipers import killed, struck
from umpire.games.protocol import Extension

EXTENSIONS = {
    "snipers.killed": Extension(extend=killed.extend),
    "snipers.struck": Extension(fill_in=struck.fill_in, extend=struck.extend),
}
