"""Finding the name that a user meant, and suggesting one when they meant none.

Letter case does not matter, and a hyphen, an underscore and a space are all alike. So
`Defensive_Fire` is the chart `defensive-fire`.
"""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from umpire.errors import InputError
from umpire.text.wording import listed, plain_dashes, quoted

_MOST_CHARACTERS_COMPARED = 80
"""Looking for a similar name is slow on a long word, so the rest of one is ignored."""


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """Return the spelling by which names are compared: lower case, with hyphens between words."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
    words = plain_dashes(name).replace("_", " ").casefold().split()
    return "-".join(words)


def matches(word: str, names: Collection[str], *, prefix: bool = False) -> list[str]:
    """Return the names that `word` spells. If it spells none, `prefix` gives those it begins."""
    if word in names:
        return [word]
    wanted = fold(word)
    spelled = [name for name in names if fold(name) == wanted]
    if not spelled and prefix and wanted:
        return [name for name in names if fold(name).startswith(wanted)]
    return spelled


def pick(word: object, names: Collection[str], missing: str, *, prefix: bool = False) -> str:
    """Return the one name that `word` means, or raise `InputError`.

    `missing` opens the message for a word that means none: "somme has no chart".
    """
    if isinstance(word, str):
        candidates = matches(word, names, prefix=prefix)
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise InputError(f"{quoted(word)} could be {listed(candidates)}. Type more of it.")
    raise InputError(f"{missing} {quoted(word)}.{advice(str(word), names)}")


def advice(word: str, names: Collection[str]) -> str:
    """Return the end of an error message, which gives the nearest name and the allowed ones."""
    if not names:
        return ""
    allowed = f" Allowed: {', '.join(names)}."
    guess = nearest(word, names)
    if guess:
        return f" Did you mean '{guess}'?{allowed}"
    return allowed


def nearest(word: str, names: Collection[str]) -> str | None:
    """Return the only name that `word` begins, or else the one most like it, if any is close."""
    begun = matches(word, names, prefix=True)
    if len(begun) == 1:
        return begun[0]
    name_by_spelling = {fold(name): name for name in names}
    spelling = fold(word[:_MOST_CHARACTERS_COMPARED])
    alike = most_like(spelling, name_by_spelling)
    if not alike:
        return None
    return name_by_spelling[alike[0]]


def most_like(word: str, others: Iterable[str], most: int = 1, likeness: float = 0.6) -> list[str]:
    """List the words that are spelt nearly as `word` is, the closest first."""
    from difflib import get_close_matches  # Only a word that is mistyped needs it.

    return get_close_matches(word, others, most, likeness)
