"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.movement import exertion, moving_stack
from umpire.games.protocol import Extension

EXTENSIONS = {
    "movement.moving_stack": Extension(fill_in=moving_stack.fill_in, extend=exertion.extend),
}
