"""Making text from users and files safe to show, and putting words together in English."""

import unicodedata
from collections.abc import Iterable

# Making text safe

DASHES = "-‐‑‒–—―−﹣－"
"""These are the hyphen, and all that a word processor or a keyboard may put in its place."""

_DASHES_TO_HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-"))
_LONGEST_QUOTE = 40
_FIRST_FULL_WIDTH = "！"
_LAST_FULL_WIDTH = "～"

_NOT_TEXT = frozenset(
    [
        *range(0x20),  # ASCII's control characters, such as Escape
        *range(0x7F, 0xA0),  # Delete, and the further control characters
        *range(0x2028, 0x202F),  # line separators, and overrides of the direction of writing
        *range(0x2066, 0x206A),  # isolates, which also change the direction
    ]
)
_SURROGATES = range(0xD800, 0xE000)


def plain_dashes(text: str) -> str:
    """Replace every kind of dash and minus sign with a hyphen."""
    if text.isascii():
        return text
    return text.translate(_DASHES_TO_HYPHENS)


def plain_key(key: str) -> str:
    """Return the ASCII key that a typographic dash or a full-width character stands for."""
    if len(key) == 1 and _FIRST_FULL_WIDTH <= key <= _LAST_FULL_WIDTH:
        return unicodedata.normalize("NFKC", key)
    return plain_dashes(key)


def printable(text: str) -> str:
    """Return `text` as one line with no control characters, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(_printable_character(character) for character in text)


def _printable_character(character: str) -> str:
    if character.isspace():
        return " "
    if is_text(character):
        return character
    return "?"


def is_text(character: str) -> bool:
    """Say whether a character is safe to print.

    `str.isprintable` is too strict: it refuses joiners, soft hyphens, and emoji that are newer
    than Python.
    """
    code = ord(character)
    return code not in _NOT_TEXT and code not in _SURROGATES


def quoted(value: object) -> str:
    """Repeat what a user gave, for an error message: in quotes, printable and not too long."""
    text = _as_in_json(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'"


def _as_in_json(value: object) -> str:
    """Spell a value as a script's request had it, where Python would spell it otherwise."""
    if isinstance(value, str):
        return value
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "{...}"
    return str(value)


# Putting words together


def listed(words: Iterable[str], last: str = "or") -> str:
    """Join words as "a, b or c". `last` is the word before the last of them."""
    items = list(words)
    if not items:
        return "nothing"
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "1 hit" or "2 hits"."""
    if count == 1:
        return f"{count} {noun}"
    return f"{count} {noun}s"


def first_word_and_rest(text: str) -> tuple[str, str]:
    """Split text at its first space of any kind. A tablet's keyboard may type a no-break one."""
    parts = text.strip().split(maxsplit=1)
    if len(parts) < 2:
        return text.strip(), ""
    return parts[0], parts[1]


def capitalized(text: str) -> str:
    """Make the first letter a capital. Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]


def sentences(*texts: str) -> str:
    """Join the texts that are not empty, with a full stop between one and the next."""
    return ". ".join(text for text in texts if text)
