"""Dice as people type them: `34`, `3,4`, `3 4`, or `=7` for a total.

What a word means depends on the roll: `12` is two faces of 2d6, but one face of a d20. So the dice
are first only split into words, and each roll takes its faces from those when its turn comes. A
word has one of four forms:

    34     digits as they were typed, which may be one face or several
    #12    one face from a script's list, which is never split
    =7     the total of a whole roll
    hit    a side of a die with symbols, by its name or the start of that; `hit-flag` has two
"""

import re

from umpire.errors import InputError
from umpire.model.answers import Scores
from umpire.model.dice import BLANK, Pool, Roll, ThrownDice, Total
from umpire.text.names import fold, matches, pick
from umpire.text.wording import plain_dashes, quoted

Words = tuple[str, ...]

_TOTAL = "="
_ONE_FACE = "#"
_MOST_CHARACTERS = 4000
_MOST_DIGITS = 4
_PRINTED_AS_ZERO = {10: "0", 100: "00"}
"""A d10 and a d100 print their highest face in this way."""


class TooFewDiceError(InputError):
    """The dice so far are sound, and the chart needs more."""

    def __init__(self, message: str, wanted: str, roll: Roll, scores: Scores) -> None:
        super().__init__(message)
        self.wanted = wanted
        """This names what is missing, for a prompt: "the defender's die"."""
        self.roll = roll
        """These are the dice that were being thrown when the faces ran out."""
        self.scores = scores
        """These are the scores of the rolls that were finished before that."""


def split_dice(raw: object) -> Words:
    """Split dice that were given as text or as a list into words, or raise `InputError`."""
    if isinstance(raw, ThrownDice):
        return tuple(str(part) for part in raw.parts)
    if isinstance(raw, list | tuple):
        faces = [_item_as_text(item) for item in raw]
        if not all(_is_number(face) or _is_name(face) for face in faces):
            raise _unreadable(raw)
        return tuple(_ONE_FACE + face for face in faces)
    if isinstance(raw, str | int):
        return _split_typed(raw)
    raise _unreadable(raw)


def _item_as_text(item: object) -> str:
    # Some languages write every number in JSON with a point, as 3.0.
    if isinstance(item, float) and item.is_integer():
        return str(int(item))
    return str(item).strip()


def _split_typed(raw: str | int) -> Words:
    text = str(raw)
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            f"The dice run to over {_MOST_CHARACTERS:,} characters. Give one roll's dice."
        )
    # An equals sign starts a word wherever the spaces are, so "3= 7" is "3" and "=7".
    text = re.sub(r"=\s*", " =", text)
    words = [word for word in re.split(r"[\s,;+]+", text) if word]
    for word in words:
        if word.startswith(_TOTAL):
            if not _is_number(word.removeprefix(_TOTAL)):
                raise InputError("A total is = and a number, such as =7.")
        elif not (_is_digits(word) or _is_name(word)):
            raise _unreadable(raw)
    return tuple(words)


def refuse_names(words: Words, raw: object) -> None:
    """Raise `InputError` if any word is a name, though it might be left over and never read."""
    if any(_is_name(as_given(word)) for word in words):
        raise _unreadable(raw)


def as_given(word: str) -> str:
    """Return a word as the user gave it, without the mark that `split_dice` may have added."""
    return word.removeprefix(_ONE_FACE)


def take_total(words: Words) -> Total | None:
    """Return the total that the first word gives, or None if it is not a total."""
    if words and words[0].startswith(_TOTAL):
        return Total(int(words[0].removeprefix(_TOTAL)))
    return None


def take_faces(words: Words, roll: Roll, count: int) -> tuple[list[int], Words]:
    """Take up to `count` faces for `roll`, and return them with the words that are left.

    This stops at a total. It does not check that the roll's dice have such faces.
    """
    faces: list[int] = []
    rest = list(words)
    while rest and len(faces) < count and not rest[0].startswith(_TOTAL):
        word = rest.pop(0)
        if _has_a_face_in_each_digit(word, roll, count):
            rest.insert(0, word[1:])
            word = word[0]
        faces.append(_read_face(as_given(word), roll))
    return faces, tuple(rest)


def _has_a_face_in_each_digit(word: str, roll: Roll, count: int) -> bool:
    if len(word) == 1 or not _is_digits(word):
        return False
    if roll.high == 10:
        # Ten is printed as 0, so 2d10 may be typed as "07". But "10" is always one face.
        return len(word) == count and word != "10"
    return roll.high < 10


def join_percentile(words: Words, roll: Roll) -> Words:
    """Join a d100 that was typed as its tens die and its units die: `90 7`, `9 7` or `00 0`."""
    is_d100 = roll.dice == 1 and roll.low == 1 and roll.high == 100
    if not is_d100 or len(words) != 2:
        return words
    tens = as_given(words[0])
    units = as_given(words[1])
    if not re.fullmatch(r"[0-9]0?", tens) or not re.fullmatch(r"[0-9]", units):
        return words
    face = int(tens[0] + units)
    if face == 0:
        face = 100
    return (str(face),)


def _read_face(word: str, roll: Roll) -> int:
    if roll.pool and roll.pool.symbols and _is_name(word):
        return _face_named(word, roll.pool)
    if not _is_number(word):
        raise _unreadable(word)
    if roll.low == 1 and word == _PRINTED_AS_ZERO.get(roll.high):
        return roll.high
    return int(word)


def _face_named(word: str, pool: Pool) -> int:
    """Return the first side that shows just the symbols that `word` names."""
    symbols = dict.fromkeys(symbol for side in pool.symbols for symbol in side)
    names = [*symbols, BLANK]
    parts = [word] if matches(word, names) else fold(word).split("-")
    named = [pick(part, names, "The dice have no symbol", prefix=True) for part in parts if part]
    shown = sorted(symbol for symbol in named if symbol != BLANK)
    for face, side in zip(pool.faces, pool.symbols, strict=True):
        if sorted(side) == shown:
            return face
    raise InputError(f"No side shows just {quoted(word)}. The sides are {pool.key}.")


def _is_name(word: str) -> bool:
    """Say whether a word could name a side. A dash names a blank one."""
    return word[:1].isalpha() or plain_dashes(word) == "-"


def _is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _is_number(word: str) -> bool:
    """Say whether a word could be one face or one total."""
    return _is_digits(word) and len(word) <= _MOST_DIGITS


def _unreadable(raw: object) -> InputError:
    return InputError(f"Cannot read the dice {quoted(raw)}. Give the faces, as 34, 3,4 or 3 4.")
