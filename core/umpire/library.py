"""The games on hand: those built in, and those that users' files add or correct."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from types import MappingProxyType

from umpire.errors import BrokenOverlayError, GameFileError, InputError, MissingOverlayError
from umpire.gamefile.building import Build, build_built_in, build_users_game, build_with_overlay
from umpire.gamefile.overlays.meant_for import game_meant
from umpire.gamefile.reading.documents import Document, read_document
from umpire.gamefile.reading.naming import is_name
from umpire.gamefile.reading.node import Problem
from umpire.games.registry import BUILT_IN_GAMES
from umpire.locations import games_folder
from umpire.model.game import Game
from umpire.text.names import advice, fold, pick
from umpire.text.wording import printable, quoted

_Stamps = dict[str, tuple[int, int] | None]
"""The time and size of each file, or None for one that is missing."""
Choices = Mapping[str, bool]
"""The overlays that a match has turned on or off, each by the name of its file."""
_NO_CHOICES: Choices = MappingProxyType({})


def load_game(name: str) -> Game:
    """Return a built-in game with the user's corrections, or one of the user's own."""
    return Library().game(name)


def built_in_game(name: str) -> Game:
    """Return a built-in game as it ships, without the user's corrections."""
    return build_built_in(name).game


class Library:
    """Reads the files in the games folder, and then `files`.

    A broken game is left out, and `problems` says why. If an edit breaks it, its last sound
    version stays in use. A game with a broken overlay raises, since it would give the very
    figures that the overlay is there to correct.
    """

    def __init__(
        self,
        files: Iterable[str | os.PathLike[str]] = (),
        *,
        leave_out: str = "",
        with_games_folder: bool = True,
    ) -> None:
        # Unlike Path.resolve, abspath leaves links alone, so messages name a file as it was given.
        self._given_files = [os.path.abspath(file) for file in files]
        self._leave_out = leave_out
        self._with_games_folder = with_games_folder
        self._last_sound: dict[str, Document] = {}
        self._scan()

    @property
    def problems(self) -> list[str]:
        """Return those found so far. A file is checked in full when its game is first asked for."""
        return [line for lines in self.problems_by_file.values() for line in lines]

    def game_ids(self) -> list[str]:
        return [*BUILT_IN_GAMES, *self._users_games]

    def game(self, name: object, chosen: Choices = _NO_CHOICES) -> Game:
        """Return the game that a user means by `name`, or raise `InputError` or `GameFileError`.

        `chosen` has the overlays that a match has turned on or off.
        """
        game_id = pick(name, self.game_ids(), "There is no game")
        in_use = self.overlays(game_id, chosen)
        if missing := [name for name, is_on in chosen.items() if is_on and name not in in_use]:
            raise MissingOverlayError(game_id, missing)
        paths = [path for path in self._overlay_paths(game_id) if in_use[_name_from_path(path)]]
        key = (game_id, *paths)
        if key not in self._games:
            self._games[key] = self._build(game_id, paths)
        return self._games[key]

    def overlays(self, game_id: str, chosen: Choices = _NO_CHOICES) -> dict[str, bool]:
        """Name each overlay of a game, and say whether a match with these choices uses it."""
        optional = [
            overlay.path
            for overlay in self._overlays.get(game_id, ())
            if overlay.raw.get("optional") is True and overlay.path not in self._given_files
        ]
        in_use = {}
        for path in self._overlay_paths(game_id):
            name = _name_from_path(path)
            in_use[name] = chosen.get(name, path not in optional)
        return in_use

    def games(self) -> list[Game]:
        """Return every game that can be used."""
        games = []
        for game_id in self.game_ids():
            try:
                games.append(self.game(game_id))
            except GameFileError:
                continue  # It is in `problems`.
        return games

    def game_in(self, file: str) -> str | None:
        """Return the game that a file holds or corrects, or None if the file could not be read."""
        path = os.path.abspath(file)
        return self._meant_for.get(path) or self._game_by_file.get(path)

    def set_aside(self, file: str) -> str:
        """Stop reading a file, and return its name from now on."""
        if file in self._given_files:
            # It may be outside Umpire's folders, where nothing is ever changed.
            self._given_files.remove(file)
            self._leave_out = file
            new_name = file
        else:
            new_name = _rename_aside(file)
        self._scan()
        return new_name

    def reload_if_edited(self) -> bool:
        """Read the files again if any has been edited, added or removed, and say whether so."""
        if self._stamps == _stamps_of({*self._paths(), *self._watched}):
            return False
        self._scan()
        return True

    # Finding the files, and the game of each

    def _paths(self) -> list[str]:
        if not self._with_games_folder:
            return self._given_files
        in_folder = [path for path in _files_in_games_folder() if path != self._leave_out]
        return list(dict.fromkeys([*in_folder, *self._given_files]))

    def _scan(self) -> None:
        self.problems_by_file: dict[str, tuple[str, ...]] = {}
        self._games: dict[tuple[str, ...], Game] = {}
        self._users_games: dict[str, Document] = {}
        self._overlays: dict[str, list[Document]] = {}
        self._game_by_file: dict[str, str] = {}
        self._watched: set[str] = set()
        documents = list(filter(None, map(self._read, self._paths())))
        # The games come first, because an overlay may extend one of the user's own.
        for document in documents:
            if "extends" not in document.raw:
                self._add_game(document)
        for document in documents:
            if "extends" in document.raw:
                self._add_overlay(document)
        self._check_likely_overlays()
        self._meant_for = self._games_meant_by_broken_files()
        self._stamps = _stamps_of(self._watched)

    def _read(self, path: str) -> Document | None:
        """Return a file's document. If it cannot be read, return its last sound one, if any."""
        try:
            return read_document(path, self._watched)
        except GameFileError as error:
            self.problems_by_file[path] = error.problems
        except Exception as error:  # No file may stop another game.
            self.problems_by_file[path] = (_unforeseen(path, error),)
        return self._last_sound.get(path)

    def _add_game(self, document: Document) -> None:
        name = fold(str(document.raw.get("game", _name_from_path(document.path))))
        if name in BUILT_IN_GAMES:
            fault = f'{name} is built in. To change it, write extends = "{name}".'
        elif not is_name(name):
            fault = 'Name the game with letters, digits and -, a letter first: game = "my-game".'
        elif name in self._users_games and document.path not in self._given_files:
            fault = f"{self._users_games[name].path} is already the game {name}. Rename one."
        else:
            self._users_games[name] = document
            self._game_by_file[document.path] = name
            return
        self._report(document, "game", fault)

    def _add_overlay(self, document: Document) -> None:
        name = fold(str(document.raw["extends"]))
        if name in self.game_ids():
            self._overlays.setdefault(name, []).append(document)
            self._game_by_file[document.path] = name
        else:
            fault = f"There is no game {quoted(name)}.{advice(name, self.game_ids())}"
            self._report(document, "extends", fault)

    def _report(self, document: Document, key: str, fault: str) -> None:
        self.problems_by_file[document.path] = (document.describe(Problem((key,), fault)),)

    def _check_likely_overlays(self) -> None:
        """Check a game at once if it looks like an overlay whose `extends` line is spoilt."""
        for name, document in self._users_games.items():
            if "game" not in document.raw and game_meant(document.path, self._games_besides(name)):
                self._build_users_game(name)

    def _games_meant_by_broken_files(self) -> dict[str, str]:
        """Return the game of each overlay that is too broken to say which game it corrects."""
        meant_for = {}
        for path in self.problems_by_file:
            game = game_meant(path, self._games_besides(self._game_by_file.get(path)))
            if game:
                meant_for[path] = game
        return meant_for

    def _games_besides(self, game_id: str | None) -> list[str]:
        return [other for other in self.game_ids() if other != game_id]

    # Building a game

    def _build(self, game_id: str, overlay_paths: list[str]) -> Game:
        build = self._build_without_overlays(game_id)
        for overlay in self._overlays.get(game_id, ()):
            if overlay.path not in overlay_paths:
                continue
            corrected = self._build_sound_version(overlay, partial(build_with_overlay, build))
            if corrected:
                build = corrected
        broken = [path for path in self.problems_by_file if path in overlay_paths]
        if broken:
            problems = [line for path in broken for line in self.problems_by_file[path]]
            raise BrokenOverlayError(game_id, broken, problems)
        return build.game

    def _build_without_overlays(self, game_id: str) -> Build:
        if game_id in BUILT_IN_GAMES:
            return build_built_in(game_id)
        build = self._build_users_game(game_id)
        if build is None:
            raise GameFileError(self.problems_by_file[self._users_games[game_id].path])
        return build

    def _build_users_game(self, game_id: str) -> Build | None:
        def build(document: Document, problems: list[Problem]) -> Build:
            return build_users_game(document, game_id, problems)

        return self._build_sound_version(self._users_games[game_id], build)

    def _build_sound_version(
        self, document: Document, build: Callable[[Document, list[Problem]], Build]
    ) -> Build | None:
        """Build from a file as it is, or else as it last was when sound. Note its problems."""
        path = document.path
        versions = [document]
        if path in self._last_sound:
            versions.append(self._last_sound[path])
        for version in versions:
            problems = list(version.problems)
            try:
                built = build(version, problems)
            except Exception as error:  # No file may stop another game.
                lines = (*version.report(problems), _unforeseen(path, error))
            else:
                if not problems:
                    self._last_sound[path] = version
                    return built
                lines = version.report(problems)
            self.problems_by_file.setdefault(path, lines)
        return None

    def _overlay_paths(self, game_id: str) -> list[str]:
        """List a game's overlays, with those that are too broken to be read."""
        read = [overlay.path for overlay in self._overlays.get(game_id, ())]
        unread = [path for path, meant in self._meant_for.items() if meant == game_id]
        return list(dict.fromkeys([*read, *unread]))


def _files_in_games_folder() -> list[str]:
    """Return each TOML file in the games folder, and the `game.toml` of each folder in it."""
    folder = Path(games_folder())
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except OSError:
        return []
    files = []
    for name in names:
        path = folder / name
        if not name.lower().endswith(".toml"):
            path /= "game.toml"
        # Path.is_file raises for a folder that the user may not read.
        if not name.startswith(".") and os.path.isfile(path):
            files.append(str(path))
    return files


def _rename_aside(file: str) -> str:
    """Give a file a name that Umpire does not read, and return that name."""
    number = 1
    while os.path.lexists(f"{file}.aside-{number}"):
        number += 1
    new_name = f"{file}.aside-{number}"
    try:
        Path(file).rename(new_name)
    except OSError as error:
        raise InputError(f"Cannot rename {printable(file)}: {error.strerror}.") from None
    return new_name


def _unforeseen(path: str, error: Exception) -> str:
    cause = f"Umpire failed to read this file ({type(error).__name__}: {str(error)[:200]})."
    return printable(f"{path}: {cause} Undo the last edit, and please report it.")


def _name_from_path(path: str) -> str:
    """Return the name of a game whose file gives none: that of the file, or of its folder."""
    file = Path(path)
    return file.parent.name if file.name == "game.toml" else file.stem


def _stamps_of(paths: set[str]) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        try:
            status = Path(path).stat()
        except OSError:
            stamps[path] = None
        else:
            stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps
