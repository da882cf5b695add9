"""Finding a game's rules for the position, if it keeps one."""

from functools import lru_cache

from umpire.errors import InputError
from umpire.games.registry import BUILT_IN_GAMES
from umpire.model.board import Board
from umpire.model.game import Game


def has_a_board(game: Game) -> bool:
    return game.id in BUILT_IN_GAMES and BUILT_IN_GAMES[game.id].board is not None


@lru_cache(maxsize=4)
def board_in(game: Game) -> Board:
    """Return a game's board, or raise `InputError` if it keeps no position."""
    make_board = BUILT_IN_GAMES[game.id].board if has_a_board(game) else None
    if make_board is None:
        raise InputError(f"Umpire keeps no position for {game.title}. Only ASL has one.")
    return make_board(game)
