"""Every error that Umpire raises on purpose. Each message is fit to show a user."""

from collections.abc import Sequence


class UmpireError(Exception):
    """The base of them all."""


class InputError(UmpireError):
    """A name, value or die that cannot be used."""


class TooFewDiceError(InputError):
    """The dice so far are sound, and the chart needs more."""

    def __init__(self, message: str, wanted: str) -> None:
        super().__init__(message)
        self.wanted = wanted
        """What is missing: "the defender's die"."""


class StorageError(UmpireError):
    """The journal cannot be read or written."""


class GameFileError(UmpireError):
    """A game file has problems: each of `problems` names its file, place and fix."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = tuple(problems)
