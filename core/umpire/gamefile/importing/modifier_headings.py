"""What a heading such as "Subtract from the die" says about the list of modifiers under it."""

import re
from collections.abc import Set

from msgspec import Struct

from umpire.gamefile.importing.dice_words import without_dice
from umpire.gamefile.importing.modifier_lines import Effect, looks_like_a_modifier, sides_named_in
from umpire.text.wording import plain_dashes

_OF_MODIFIERS = re.compile(
    r"""
      modif | \b (?: drms? | mods | shifts? ) \b | adjustment | ['’]s [ ] favou?r
    | ^ (?: add | subtract | deduct ) (?: $ | [ ] (?: to | from | if | for | when ) \b )
    | ^ roll \b .* \b (?: apply | add | subtract ) $
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CAP = re.compile(r"[(\[,][^(\[,]{0,30}\b(max|maximum|limit|up to|at most)\b.*", re.IGNORECASE)
_PLAIN_CAP = re.compile(
    r"\(max(?:imum)?\.?:? (?P<sign>\+|-|±|\+/-) ?(?P<size>[1-9])\):?$", re.IGNORECASE
)
NO_CAP = 999
_UNSIGNED = (
    re.compile(r"(?P<words>[^|]*[^\W\d][^|]*?) ?[:|] (?P<number>[1-9][0-9]?)"),  # "Mud: 2"
    re.compile(r"(?P<number>[1-9][0-9]?)(?::? | \| )(?P<words>[A-Z][^|]*)"),  # "2 Mud"
)
_LONGEST_ENTRY = 200
_WORDS_OF_ANY_HEADING = frozenset(
    """
    and chart charts code column dice die drm drms effect explanation key legend meaning modifier
    modifiers note notes of order phases play result results roll sequence shift shifts table
    tables the to turn
    """.split()  # noqa: SIM905
)
_WORDS_THAT_CHANGE_NOTHING = frozenset(
    """
    add added additional adjustment adjustments all any applicable applies apply are attack
    attacker attackers attacking both case cause columns common condition conditions cumulative
    deduct defender defenders defending defensive description dr effects following for from
    general if leader left list minus modification modifications mods negative odds offensive
    on or other plus positive reason right situation situational subtract subtracted terrain that
    these total value when
    """.split()  # noqa: SIM905
)
"""A heading with any other word may be for another roll, or for a strength, or set a condition."""
_DOWN = frozenset(["subtract", "subtracted", "deduct", "minus", "negative"])
_UP = frozenset(["add", "added", "plus", "positive"])


class ModifierHeading(Struct, frozen=True, kw_only=True):
    """The defaults are for lines that have no heading of modifiers over them."""

    effect_of_a_sign: Effect | None = Effect.ADD
    """This is what a bare "+1" does, or None if the heading leaves that unclear."""
    sign: str = ""
    """This is the sign of a number that has none, if the heading gives one."""
    side: str = ""
    has_a_cap: bool = False
    cap: tuple[int, int] | None = None
    """These are the lowest and the highest total of the list, if its heading says so plainly."""
    subject: Set[str] = frozenset()
    """These words say what the list is for, and have to be those of a chart's title."""

    def with_its_sign(self, text: str) -> str:
        """Give a line such as "Woods | 1" the sign that the heading has for it."""
        found = _unsigned_in(text)
        if not (found and self.sign):
            return text
        return f"{found['words']}: {self.sign}{found['number']}"

    def is_at_odds_with(self, text: str) -> bool:
        """Say whether a line's own sign goes against the heading, as "+1" under "Subtract" does."""
        if self.sign == "-":
            return bool(re.search(r"\+ ?[0-9?#XN]", text))
        is_to_the_right = self.sign == "+" and self.effect_of_a_sign is Effect.SHIFT
        return is_to_the_right and bool(re.search(r"(?<!\w)-[0-9]", plain_dashes(text)))


def is_about_modifiers(title: str) -> bool:
    return bool(_OF_MODIFIERS.search(title))


def is_a_heading_with_a_cap(text: str) -> bool:
    """Say whether a line is such as "Modifiers (max +3)", whose number is no modifier."""
    bare = _CAP.sub("", text)
    return bare != text and is_about_modifiers(bare) and not looks_like_a_modifier(bare)


def has_an_unsigned_number(text: str) -> bool:
    return _unsigned_in(text) is not None


def words_of(title: str) -> set[str]:
    """Return the words that tell a title from others."""
    return _all_words_of(title) - _WORDS_OF_ANY_HEADING


def read_heading(title: str) -> ModifierHeading:
    bare = without_dice(_CAP.sub("", title))
    words = _all_words_of(bare)
    sides = sides_named_in(bare)
    side = next(iter(sides)) if len(sides) == 1 else ""
    is_of_shifts = bool(words & {"shift", "shifts", "columns"}) or "column modif" in bare.lower()
    is_down = bool(words & (_DOWN | {"left"}))
    is_up = bool(words & (_UP | {"right"}))
    return ModifierHeading(
        effect_of_a_sign=_meaning_among_shifts(words, side) if is_of_shifts else Effect.ADD,
        sign="" if is_down == is_up else "-" if is_down else "+",
        side=side,
        has_a_cap=bool(_CAP.search(title)),
        cap=None if is_of_shifts or is_down else _cap_in(title),
        subject=words_of(bare) - _WORDS_THAT_CHANGE_NOTHING,
    )


def _cap_in(title: str) -> tuple[int, int] | None:
    found = _PLAIN_CAP.search(plain_dashes(title))
    if found is None:
        return None
    size = int(found["size"])
    lowest = -NO_CAP if found["sign"] == "+" else -size
    highest = NO_CAP if found["sign"] == "-" else size
    return lowest, highest


def _meaning_among_shifts(words: set[str], side: str) -> Effect | None:
    names_the_roll = words & {"drm", "drms", "die", "dice", "roll"}
    ways = words & {"left", "right"}
    # The defender's "+1" may be a column in the defender's favour, which is to the left.
    is_unclear = names_the_roll or len(ways) > 1 or (side == "defense" and not ways)
    return None if is_unclear else Effect.SHIFT


def _all_words_of(title: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{2,}", title.casefold()))


def _unsigned_in(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST_ENTRY:
        return None
    return next(filter(None, (form.fullmatch(text) for form in _UNSIGNED)), None)
