"""What spreadsheets and editors do to the text of a cell, and how to see through it."""

import re

from umpire.text.wording import DASHES, printable

# These patterns are slow to compile, so each is left as text until a cell needs it.
_EMPHASIS = r"""(?x)
      \*\* (?=[^*]) (.+) \*\*   # **DR**
    | __ (.+) __                # __DR__
    | <b> (.+) </b>             # <b>DR</b>
    | ` (.+) `                  # `DR`
    """
_TIME = r"""(?x)
      \d+ : \d\d : \d\d .*      # 03:01:00
    | \d+ : \d\d [ ]? [ap]m     # 3:01 am
    | \d+ : 0\d                 # 3:01
    | 0\d : \d\d                # 03:10
    | 0 [.,] \d{5,}             # 0.125694, as a fraction of a day
    """
# How the names of the months begin in English and the languages of western Europe.
_MONTH = r"(jan|feb|m[aä]r|mrz|a[pbv]r|ma[yig]|ju[nli]|a[ug]|sep|o[ck]t|nov|d[eéi][cz]|ene|fév)"
_DATE = rf"""(?x)
      \d+ [-/. ]+ {_MONTH} [a-zéû]* \.? ([-/., ]+ \d+)?     # 3-jan, 3. jan. 2024
    | {_MONTH} [a-zéû]* [-/. ]+ \d+ ([-/., ]+ \d+)?         # jan-3, january 3, 2024
    | \d+ (?P<mark>[-/.]) \d+ (?P=mark) \d+ ([ t].*)?       # 1/3/2024, 2024-01-03 00:00
    | \d+ \. \d+ \.                                         # 3.1.
    | [345] \d{{4}}                                         # 45294, in days since 1900
    | \d+ 月 \d+ 日                                         # 1月3日
    """

_ERROR = r"#(name\?|value!|ref!|div/0!|num!|null!|n/a|error!)|err:5\d\d|#{4,}"
_SCIENTIFIC = r"\d([.,]\d+)?e[-+]\d\d+"


CONVERTED = "a spreadsheet has converted it"
"""Each message about a head that has become a time or a date says this."""
# A soft hyphen, joiners and marks of direction. Text copied from a PDF or a page is full of them.
_DROP_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200e\u200f\u2060\ufeff")


def clean_cell(cell: str) -> str:
    """Return what a cell says, without its padding, invisible characters and formatting."""
    if cell.isascii() and cell.isalnum():  # Most cells are plain, and a game has thousands.
        return cell
    text = " ".join(cell.translate(_DROP_INVISIBLE).split())
    # People write ="3:1" or '3:1 to keep a spreadsheet from making a time of it.
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    text = _without_emphasis(text).removeprefix("'")
    # Not every terminal can show these two signs.
    text = text.replace("≤", "<=").replace("≥", ">=")
    return printable(text)


def is_dash(cell: str) -> bool:
    """Say whether a cell holds only dashes, of any kind, which is how tables write "nothing"."""
    return bool(cell) and not cell.strip(DASHES)


def converted_to(cell: str) -> str | None:
    """Return "time" or "date" if a spreadsheet seems to have made one of this cell.

    Spreadsheets take the odds `3:1` for a time and the rolls `1-3` for a date. What was typed
    cannot be recovered for certain, so the user is asked to type it again.
    """
    text = cell.lower()
    if re.fullmatch(_TIME, text):
        return "time"
    if re.fullmatch(_DATE, text):
        return "date"
    return None


def is_spoilt(cell: str) -> bool:
    """Say whether a spreadsheet has put an error in a cell, or made `1.00E+01` of `1E1`."""
    text = cell.lower()
    return bool(re.fullmatch(_ERROR, text) or re.fullmatch(_SCIENTIFIC, text))


def _without_emphasis(text: str) -> str:
    emphasis = re.fullmatch(_EMPHASIS, text)
    if emphasis is None:
        return text
    inside = next(group for group in emphasis.groups() if group)
    return inside.strip()
