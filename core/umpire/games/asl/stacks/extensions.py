"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.stacks import japanese, rolls, under_fire
from umpire.games.protocol import Extension

EXTENSIONS = {
    "stacks.japanese": Extension(extend=japanese.extend),
    "stacks.rolls": Extension(fill_in=rolls.fill_in, extend=rolls.extend),
    "stacks.under_fire": Extension(fill_in=under_fire.fill_in, extend=under_fire.extend),
}
