"""Reading the lines of a legend, such as "AE = Attacker eliminated"."""

import re
from collections.abc import Collection

from umpire.gamefile.grids.spreadsheet import is_dash
from umpire.gamefile.importing.lines import Line
from umpire.text.names import matches

ANY_NUMBER = "#"
DASH = "-"

_LEGEND_LINE = re.compile(
    r"""
    (?: (?: .* [^<>=,;|\s] \s? )? = [ ]?        # "AE = ", but not the "<=" of a head
      | \W* [^\W\d] [^\s:]{0,12} : \** [ ]      # "AE: " or "**AE:** ", but not "3:1"
    )
    .* [a-z]{3}                                 # and then some words
    """,
    re.VERBOSE,
)
_CODE = re.compile(
    r"""
    (?: ^ | (?<= [\s;,] ) ) "? (?: \*\* )?
    (?P<code> [^\s=:;,"]{1,20}? ) (?: \*\* )? "?
    (?: [ ] \( (?P<aside> [^)]{0,40} ) \) )?    # as in "EX (exchange) = ..."
    (?: [ ]? = [ ]? | : (?: \*\* )? [ ] | [ ] [-–—] [ ] )
    """,
    re.VERBOSE,
)
_LEADS_IN = re.compile(r"\W*((the |combat )?(results?|key|legend)\W*)*", re.IGNORECASE)
_NO_EFFECT = re.compile(r"(?:[-–—] )?= ?(?P<words>no effect.*)", re.IGNORECASE)
# The expressions above are slow on a very long line, so they see only its start.
_CHARACTERS_TO_RECOGNISE = 300
_CHARACTERS_TO_READ = 2000


def is_legend_line(text: str) -> bool:
    return _LEGEND_LINE.match(text[:_CHARACTERS_TO_RECOGNISE]) is not None


def meanings_in(line: Line, codes: Collection[str]) -> dict[str, str]:
    """Read what a line says these codes mean. It is empty unless that is all that the line says."""
    cells = [cell for cell in line.cells or line.text.split("\t") if cell.strip() not in ("", "=")]
    if len(cells) == 2 and (code := _code_meant(cells[0].strip(), codes)):
        return {code: " ".join(cells[1].split())}
    text = line.words
    if len(text) > _CHARACTERS_TO_READ:
        return {}
    if without_its_dash := _NO_EFFECT.fullmatch(text):  # The dash was taken for a list's bullet.
        return {DASH: without_its_dash["words"]}

    first_word, _, rest = text.partition(" ")
    has_only_a_space = line.list_depth and rest[:1].isupper() and not first_word.isdigit()
    if has_only_a_space and (first_word in (*codes, DASH, ANY_NUMBER)):
        return {first_word: rest}

    entries = [found for found in _CODE.finditer(text) if _code_meant(found["code"], codes)]
    if not entries or not _LEADS_IN.fullmatch(
        text[: min(entries[0].start(), _CHARACTERS_TO_RECOGNISE)]
    ):
        return {}
    meanings = {}
    ends = [*(found.start() for found in entries[1:]), len(text)]
    for found, end in zip(entries, ends, strict=True):
        words = text[found.end() : end].strip(' ",;.|')
        if found["aside"] and not found["aside"].startswith("or "):
            words = f"{found['aside']}: {words}"
        meanings[_code_meant(found["code"], codes)] = words
    return meanings if all(meanings.values()) else {}


def _code_meant(word: str, codes: Collection[str]) -> str:
    if is_dash(word):
        return DASH
    if word == ANY_NUMBER and any(code.isdigit() for code in codes):
        return ANY_NUMBER
    spelt = matches(word, codes)
    return spelt[0] if len(spelt) == 1 else ""
