"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.hits import dud, missed, two_hits
from umpire.games.protocol import Extension

EXTENSIONS = {
    "hits.dud": Extension(extend=dud.extend),
    "hits.missed": Extension(extend=missed.extend),
    "hits.two_hits": Extension(extend=two_hits.extend),
}
