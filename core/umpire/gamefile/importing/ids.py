"""Making the id of a chart or an input from its words."""

import re
import unicodedata

_LONGEST_ID = 40
_LONGEST_JOINING_WORD = 3


def id_from(words: str, taken: set[str], *, otherwise: str, between: str) -> str:
    """Return an id that is not yet `taken`, and add it there."""
    plain = unicodedata.normalize("NFKC", words).casefold().replace("'", "").replace("’", "")
    parts = re.findall(r"[^\W_]+", plain)
    if not parts or not parts[0][0].isalpha():
        parts.insert(0, otherwise)
    is_cut = False
    while len(parts) > 1 and len(between.join(parts)) > _LONGEST_ID:
        parts.pop()
        is_cut = True
    while is_cut and len(parts) > 1 and len(parts[-1]) <= _LONGEST_JOINING_WORD:
        parts.pop()
    stem = between.join(parts)[:_LONGEST_ID]
    id = stem
    number = 1
    while id in taken:
        number += 1
        id = f"{stem}{between}{number}"
    taken.add(id)
    return id
