"""Building a checked `Game` from a built-in game, a user's own game, or an overlay on either."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from umpire.gamefile.checks import check_game, check_new_figures
from umpire.gamefile.games import read_game
from umpire.gamefile.overlays.raw_game import RawGame
from umpire.gamefile.reading.built_in import read_game_file
from umpire.gamefile.reading.documents import Document
from umpire.gamefile.reading.node import Problem
from umpire.games.registry import BUILT_IN_GAMES
from umpire.model.game import Game
from umpire.model.source import Mark, Source

_CARD = Source(Mark.CARD)
_MOST_BUILDS_REMEMBERED = 4


class Build(Struct, frozen=True):
    """A game, with what it takes to lay a further overlay over it."""

    game: Game
    raw: RawGame
    source: Source
    """That of every figure which names none of its own."""


_sound_builds: dict[tuple[Game, str, str], Build] = {}
"""Overlays that were built with no problem, by the game under them, their name and their tables.

Each call of `answer` reads the games folder again, and would otherwise build them all again.
"""


@cache
def build_built_in(game_id: str) -> Build:
    """Return a built-in game. Each chart is checked as it is read, and the tests check the rest."""
    definition = BUILT_IN_GAMES[game_id]
    raw = RawGame(read_game_file(definition), definition)
    return _read(raw, game_id, _CARD, _FatalProblems())


def build_users_game(document: Document, game_id: str, problems: list[Problem]) -> Build:
    """Return a user's own game, which is fit to use only if `problems` stays empty."""
    source = Source(Mark.USER, reference=Path(document.path).name)
    build = _read(RawGame(document.raw), game_id, source, problems)
    check_game(build.game, problems)
    return build


def build_with_overlay(base: Build, overlay: Document, problems: list[Problem]) -> Build:
    """Return a game as an overlay corrects it. It is fit to use only if `problems` stays empty."""
    # The key has the tables as text, because as dicts they would be equal even if reordered,
    # or with `true` in place of 1.
    key = (base.game, Path(overlay.path).name, repr(overlay.raw))
    if key in _sound_builds:
        return _sound_builds[key]
    build = _lay_over_and_check(base, overlay, problems)
    if not problems:
        if len(_sound_builds) >= _MOST_BUILDS_REMEMBERED:
            _sound_builds.clear()
        _sound_builds[key] = build
    return build


def _lay_over_and_check(base: Build, overlay: Document, problems: list[Problem]) -> Build:
    # Most players have no overlay, and their starts should not wait for these modules.
    from umpire.gamefile.overlays.merging import charts_with_new_figures, lay_over
    from umpire.gamefile.overlays.own_names import step_aside

    under = step_aside(base.raw, overlay.raw)
    raw = lay_over(under, overlay.raw, Path(overlay.path).name, problems)
    build = _read(raw, base.game.id, base.source, problems)
    corrected = charts_with_new_figures(under, overlay.raw)
    if corrected and raw.definition:  # To read all of ASL takes a quarter of a second.
        for chart_id in corrected:
            check_new_figures(build.game, build.game.chart(chart_id), problems)
    else:
        check_game(build.game, problems)
    return build


def _read(raw: RawGame, game_id: str, source: Source, problems: list[Problem]) -> Build:
    game = read_game(
        raw.tables, game_id, source, problems, definition=raw.definition, aliases=raw.aliases
    )
    return Build(game, raw, source)


class _FatalProblems(list[Problem]):
    """Raises at the first problem. A mistake in a built-in file must never give an answer."""

    def append(self, problem: Problem) -> None:
        place = ".".join(map(str, problem.place))
        raise RuntimeError(f"Built-in {place}: {problem.message}")
