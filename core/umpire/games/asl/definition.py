"""The Python that ASL's TOML files may name.

The first word of a name is a folder, whose `extensions.py` lists what it has.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from umpire.games.asl.artillery.piles import Piles
from umpire.games.asl.counters.notation import Notation
from umpire.games.asl.guns.grammar import Machines
from umpire.games.asl.stacks.stored import Stored
from umpire.games.asl.terrain.hindrances import Hindrances
from umpire.games.protocol import ByFolder, GameDefinition
from umpire.model.chart import MARKS_THE_WHOLE_BOARD
from umpire.model.game import Game

if TYPE_CHECKING:  # An answer outside a match has no board, and need not wait for its modules.
    from umpire.model.board import Board

_PACKAGE = "umpire.games.asl"
_WITH_PROCEDURES = ("artillery", "close", "fire", "guns", "tasks")
_WITH_EXTENSIONS = (
    *_WITH_PROCEDURES,
    "hits",
    "movement",
    "snipers",
    "stacks",
    "terrain",
    "vehicles",
    "weather",
)


def _board(game: Game) -> "Board":
    # A roll outside a match has no position, and so should not wait for these modules.
    from umpire.games.asl.board.board import AslBoard

    return AslBoard(game)


DEFINITION = GameDefinition(
    board=_board,
    folder=Path(__file__).parent,
    procedures=ByFolder(_PACKAGE, _WITH_PROCEDURES, "PROCEDURES"),
    extensions=ByFolder(_PACKAGE, _WITH_EXTENSIONS, "EXTENSIONS"),
    grammars={
        "counters": Notation,
        "hindrances": Hindrances,
        "piles": Piles,
        "progress": Stored,
        "weapon": Machines,
    },
    traits=(
        "always_nca",  # a pillbox has its NCA TEM against it, wherever it comes from (B30.31)
        "check",  # the kind of check that a stack takes on it
        "fires_in_any_phase",  # so its target is taken to be moving only if the player says so
        "high_explosive",  # a marsh halves it (B16.31)
        "indirect_fire",  # it is shellfire that comes from above
        "keeps_concealment",  # a result alone does not reveal its targets (B28.411)
        "kills_sniper_on",  # the result that eliminates the enemy's sniper (A14.4)
        MARKS_THE_WHOLE_BOARD,
        "melee",  # a TI unit may take part, and its losses need no Japanese step reduction
        "only_at_movers",  # its targets are always moving
        "overrun",  # its FFMO is for open ground, whether or not the target moves (D7.15)
        "spares_pillbox",  # it never affects a pillbox (B30.34)
        "tem_column",  # the column of the terrain records that has its TEM
    ),
    fixed_charts=("morale-check", "task-check", "to-kill"),
)
