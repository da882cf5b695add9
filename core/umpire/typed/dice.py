"""Dice as people type them: `34`, `3,4`, `3 4`, `=7`."""

import re

from umpire.errors import InputError
from umpire.model.answers import Throw
from umpire.model.dice import Roll
from umpire.typed.text import quoted


def read_dice(raw: object, roll: Roll) -> Throw:
    """The faces in `raw`, not yet checked against the rolls that will use them."""
    if isinstance(raw, Throw):
        return raw
    if isinstance(raw, list | tuple):
        words = [str(int(f)) if isinstance(f, float) and f.is_integer() else str(f) for f in raw]
        return Throw(tuple(_face(word.strip(), roll, raw) for word in words))
    if not isinstance(raw, str | int):
        raise _unreadable(raw)
    text = str(raw).strip()
    words = [word for word in re.split(r"[\s,;+]+", text.removeprefix("=")) if word]
    total = None
    if text.startswith("="):
        if not words or not _is_number(words[0]):
            raise InputError("A total is = and a number, such as =7.")
        total = int(words.pop(0))
    if roll.high <= 9 or (roll.high == 10 and roll.dice > 1 and _all_single(words, roll)):
        words = list("".join(words))
    return Throw(tuple(_face(word, roll, raw) for word in words), total)


def _all_single(words: list[str], roll: Roll) -> bool:
    """Whether ten-sided dice were typed a digit each, as `37` for two."""
    return len(words) == 1 and len(words[0]) == roll.dice


def _face(word: str, roll: Roll, raw: object) -> int:
    if not _is_number(word):
        raise _unreadable(raw)
    # These dice print their highest face as 0 or 00.
    return (
        roll.high if roll.low == 1 and (word, roll.high) in (("0", 10), ("00", 100)) else int(word)
    )


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 5


def _unreadable(raw: object) -> InputError:
    return InputError(f"Cannot read the dice {quoted(raw)}. Give the faces, as 34, 3,4 or 3 4.")
