"""Every error that Umpire raises on purpose. Each message is fit to show a user."""

import shlex
from collections.abc import Sequence


class UmpireError(Exception):
    """Umpire cannot do what was asked. Catch this to catch every error below."""


class InputError(UmpireError):
    """A name, a value or a die cannot be used."""


class StorageError(UmpireError):
    """The journal cannot be read or written."""


class ConflictError(UmpireError):
    """Another terminal changed the match first, so nothing was written."""


class GameFileError(UmpireError):
    """A game file has problems. Each of `problems` names its file, its place and a fix."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = tuple(problems)


class BrokenOverlayError(GameFileError):
    """A game gives no answer, since a file that corrects it has problems."""

    def __init__(self, game: str, files: Sequence[str], problems: Sequence[str]) -> None:
        super().__init__(problems)
        self.game = game
        self.files = tuple(files)

    @property
    def consequence(self) -> str:
        """Tell the user what the problems mean for the game, and what to do about them."""
        return f"{self.game} gives no answer until you mend that file, or set it aside."


class MissingOverlayError(BrokenOverlayError):
    """A match gives no answer, since a file of rules that it has chosen is not there."""

    def __init__(self, game: str, names: Sequence[str]) -> None:
        problems = [f"The match is played with {name}, whose file is missing." for name in names]
        super().__init__(game, (), problems)
        self.names = tuple(names)
        self.match_id = 0
        self.match_name = "NAME"
        """Whoever was opening the match fills these two in."""

    @property
    def consequence(self) -> str:
        command = ["umpire", "scenario", "--match", self.match_name, "--without", self.names[0]]
        return (
            "The match gives no answer until you put that file back in the games folder, or play "
            f"on without it, by: {shlex.join(command)}"
        )


def in_one_line(problem: str) -> str:
    """Shorten a game file's problem to one line.

    A problem may end with "Paste this" and lines for the file, which only `umpire check` has room
    to show.
    """
    first_line, _, lines_to_paste = problem.partition("\n")
    if not lines_to_paste:
        return first_line
    complaint = first_line.rpartition(" Paste this")[0]
    return f'{complaint} "umpire check" has lines to paste.'
