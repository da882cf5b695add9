"""Reading a line such as "+1 per battery (max +2)" or "Flank attack: shift one column right".

A line is a modifier only if it has one effect, at its start or its end, and says plainly what that
is for. Any doubt leaves it as a note, for the player to reword.
"""

import re
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from umpire.model.tables import Measure
from umpire.text.wording import capitalized, plain_dashes


class Effect(StrEnum):
    """What a modifier does. The values are a game file's keys."""

    ADD = "add"
    SHIFT = "shift"
    TIMES = "times"


class Modifier(Struct, frozen=True, kw_only=True):
    label: str
    effect: Effect
    amount: Fraction | None
    """This is None if the player types it for each roll, as for "+? Leader's rating"."""
    is_a_count: bool = False
    cap: int | None = None
    scales: str = ""
    """This is the strength that a multiplier is for."""


_WORDS_FOR_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_MULTIPLIERS: dict[str, Fraction | int] = {
    "double": 2,
    "triple": 3,
    "quadruple": 4,
    "halve": Fraction(1, 2),
    "quarter": Fraction(1, 4),
}

_COLUMNS = r"(?: (?: columns? | cols?\.? | shifts? | odds ) [ ]? ){0,3}"
_THE_ROLL = r"(?: the [ ] )? (?: (?: die | dice ) (?: [- ] roll )? | roll )"
_TO_THE_ROLL = rf"(?: [ ]? (?: drm | dr | (?: to | on | from ) [ ] {_THE_ROLL} ) )?"
_MULTIPLIED = "|".join(_MULTIPLIERS)
_FEW = "[1-9] | one | two | three | four"
_EFFECTS = re.compile(
    rf"""
    (?<! [-\w+/:] )
    (?:
        # "shift one column right" or "2 left shift"
        (?: shift [ ] )? (?P<columns> {_FEW} | a ) [ ] {_COLUMNS}
        (?: to [ ] (?: the [ ] )? )? (?P<way> left | right ) (?: [ ] {_COLUMNS} )?
        # "shift left 2 columns" or "Left 1"
      | (?: shift [ ] (?: to [ ] the [ ] )? )? (?P<way_first> left | right ) [ ]
        (?P<columns_last> {_FEW} ) (?: [ ] columns? )?
        # "1L"
      | (?P<short_columns> [1-9] ) (?P<short_way> (?-i: [LR] ) ) (?: [ ] shift )?
        # "+1 column"
      | (?P<signed_columns> [-+][1-9] ) [ ] (?: columns? (?: [ ] shifts? )? | shifts? )
        # "-2 DRM", or "+?" for a number that the player gives
      | (?: (?: drm | dr ) [ ] )?
        (?P<add> [-+] (?: [0-9]{{1,2}} | [?#] | (?-i: [XN] ) ) ) {_TO_THE_ROLL}
        # "subtract one from the die"
      | (?P<verb> add | subtract ) [ ] (?P<operand> {_FEW} ) {_TO_THE_ROLL}
        # "x2", "x1/2" or "is halved"
      | [x×] [ ]? (?P<times> [1-9] (?: [./][0-9]{{1,2}} )? | 0\.[0-9]{{1,2}} | ½ | ¼ )
      | (?: (?: is | are ) [ ] )? (?P<multiplied> {_MULTIPLIED} ) e?d?
    )
    (?! [\w/%] | [-:.][0-9] )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CAP = re.compile(
    r"""
    [,;]? [ ]? \(?
    (?:
        # "(max +2)" or "up to a maximum of 2"
        (?: (?: up[ ] )? to [ ] a [ ] )? (?: max (?: imum )? \.? (?: [ ] of )? | up [ ] to )
        :? [ ]? (?P<after> [-+]?[1-9] ) [LR]?
        # "(+1 max)"
      | (?P<before> [-+]?[1-9] ) [LR]? [ ] (?: max (?: imum )? \.? | at [ ] most )
    )
    \)? \.? $
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEADS_IN = re.compile(
    r"(note|(die|dice)?[- ]?(roll )?modifiers?|drms?|(column )?shifts?): +", re.IGNORECASE
)
_SIGN_SET_APART = re.compile(r"(?<!\S)([+−]) (?=[0-9])")
"""A hyphen that is set apart from its number may be the bullet of a list, and so is not here."""
_FOR_EACH = re.compile(r"\b(per|for each|for every|each) +", re.IGNORECASE)
_JOINING_WORD = re.compile(r"(if|when|for|because) +", re.IGNORECASE)
_OTHER_THAN_THE_ROLL = re.compile(
    r"(to |from |on )?(the |its |their |all )?"
    r"((attack|defen[cs]e|combat|fire|movement) )?"
    r"(m[pfa]s?|vps?|sps?|hex|steps?|strength|factors?|points?|movement|allowance|range|turns?|cards?|dice"
    r"|morale( level| rating)?$)\b",
    re.IGNORECASE,
)
_NAMES_ANOTHER_FIGURE = re.compile(
    r"""
      \b (?: rolls? | die | dice | checks? | tests? | mps? | vps? | allowance | costs? ) \b
    | \b (?: attack | defen[cs]e | combat | movement | victory ) [ ] (?: strength | factor | point )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LIMITS_OR_DENIES = re.compile(
    r"""
      \b (?: max | maximum | min | minimum ) \b (?! \.? [ ] range )
    | \b (?: at [ ] most | no [ ] more | limit | limited | cap | capped | exceed | cumulative
        | never | instead | no [ ] (?: shift | modifier | drm ) ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LIMITS_A_COUNT = re.compile(r"\b(up to|only|once|twice|first)\b", re.IGNORECASE)
_SEVERAL = re.compile(
    r"[0-9]|(two|three|four|five|six|ten|full|pair|other|second|third)\b", re.IGNORECASE
)
_LEADS_TO_A_VALUE = re.compile(
    r"(\b(below|above|under|over|than|of|at|to|from|is|are|least|exceeds|reaches|and|or)"
    r"|[<>]=?) ?$",
    re.IGNORECASE,
)
_SIDES = {
    "attack": re.compile(r"\battack", re.IGNORECASE),
    "defense": re.compile(r"\bdefen[dcs]", re.IGNORECASE),
}
_SUBJECT = re.compile(
    r"(the |all )?(?P<side>attack(s|ers?|ing)?|defen(ders?|ding|[cs]e|sive))\b", re.IGNORECASE
)
_THE_OTHER_PARTY = re.compile(r"(the )?(target|enemy|opponent)", re.IGNORECASE)
_PUNCTUATION = " \t.,:;=|-…"
_LONGEST_LABEL = 90
_LONGEST_LINE = 200


class _Unclear(Exception):
    """A line does not say plainly what it does."""


def read_modifier(
    text: str, columns_by: Measure | None, effect_of_a_sign: Effect | None, side: str = ""
) -> Modifier | None:
    """Read a line for a table whose columns measure `columns_by`. Returns None if it is unclear.

    `effect_of_a_sign` is what a bare "+1" does under its heading, or None if that is unclear.
    `side` is the strength that the heading names, if it names one.
    """
    try:
        return _modifier_in(text, columns_by, effect_of_a_sign, side)
    except _Unclear:
        return None


def _modifier_in(
    text: str, columns_by: Measure | None, effect_of_a_sign: Effect | None, side: str
) -> Modifier:
    if len(text) > _LONGEST_LINE or text.endswith(":"):
        raise _Unclear
    text = plain_dashes(_SIGN_SET_APART.sub(r"\1", text))
    if lead := _LEADS_IN.match(text):
        text = text[lead.end() :]
    text, cap = _without_cap(text)
    if _LIMITS_OR_DENIES.search(text):
        raise _Unclear
    effects = list(_EFFECTS.finditer(text))
    if len(effects) != 1:
        raise _Unclear
    found = effects[0]
    effect, amount = _effect_and_amount(found, effect_of_a_sign)
    label = _label_in(text, found, effect)
    if amount == 0:
        raise _Unclear
    if effect is not Effect.ADD and columns_by in (None, Measure.CHOICE):
        raise _Unclear

    each = _FOR_EACH.match(label)
    label = label[each.end() :] if each else label
    is_a_count = bool(each) or label.lower().endswith(" each")
    if (each and _SEVERAL.match(label)) or _FOR_EACH.search(label):  # As in "+1 per 3 factors"
        raise _Unclear
    if is_a_count and _LIMITS_A_COUNT.search(label):
        raise _Unclear
    scales = _strength_meant(text, found, columns_by, side) if effect is Effect.TIMES else ""
    if effect is Effect.TIMES and (is_a_count or not scales):
        raise _Unclear
    return Modifier(
        label=capitalized(label.removesuffix(" each").rstrip(_PUNCTUATION)),
        effect=effect,
        amount=amount,
        is_a_count=is_a_count,
        cap=cap,
        scales=scales,
    )


def looks_like_a_modifier(text: str) -> bool:
    return len(text) <= _LONGEST_LINE and _EFFECTS.search(plain_dashes(text)) is not None


def sides_named_in(text: str) -> set[str]:
    """Return the strengths, of "attack" and "defense", whose sides a text mentions."""
    return {side for side, words in _SIDES.items() if words.search(text)}


def _without_cap(text: str) -> tuple[str, int | None]:
    found = _CAP.search(text)
    is_a_count = re.search(r"\b(per|each|every)\b", text, re.IGNORECASE)
    if found is None or not (is_a_count or "max" in found[0].lower()):
        return text, None  # As in "1R for over 3 steps, up to 4"
    written = found["after"] or found["before"]
    is_signed = written[0] in "+-" or found[0].rstrip(").")[-1] in "LR"
    amounts = re.findall(r"[0-9]+", text[: found.start()])
    # In "+2 per battery (max 3)", the 3 may be batteries or points. That is for the player to say.
    if not is_signed and amounts and amounts[0] != "1":
        raise _Unclear
    return text[: found.start()], abs(int(written))


def _effect_and_amount(
    found: re.Match[str], effect_of_a_sign: Effect | None
) -> tuple[Effect, Fraction | None]:
    """Return what a line does, and by how much. The amount is None if the player types it."""
    columns = found["columns"] or found["columns_last"] or found["short_columns"]
    if columns:
        way = found["way"] or found["way_first"] or found["short_way"]
        return Effect.SHIFT, _number(columns) * (-1 if way[0] in "lL" else 1)
    if found["signed_columns"]:
        return Effect.SHIFT, Fraction(found["signed_columns"])
    if found["add"]:
        names_the_roll = found[0] != found["add"]
        effect = Effect.ADD if names_the_roll else effect_of_a_sign
        has_its_amount = found["add"][1:].isdigit()
        if effect is None or not (has_its_amount or found["add"][0] == "+"):
            raise _Unclear
        return effect, Fraction(found["add"]) if has_its_amount else None
    if found["verb"]:
        return Effect.ADD, _number(found["operand"]) * (1 if found["verb"].lower() == "add" else -1)
    if found["times"]:
        written = {"½": "1/2", "¼": "1/4"}.get(found["times"], found["times"])
        if re.search("/0+$", written):
            raise _Unclear
        return Effect.TIMES, Fraction(written)
    return Effect.TIMES, Fraction(_MULTIPLIERS[found["multiplied"].lower()])


def _number(word: str) -> Fraction:
    return Fraction(_WORDS_FOR_NUMBERS.get(word.lower(), word))


def _label_in(text: str, found: re.Match[str], effect: Effect) -> str:
    """Return the words that say when the effect applies."""
    before = text[: found.start()].strip(_PUNCTUATION + "(")
    after = text[found.end() :].strip(_PUNCTUATION).removeprefix(")").strip(_PUNCTUATION)
    if effect is not Effect.TIMES and _is_for_something_else(found, before, after):
        raise _Unclear
    if found["add"] and _LEADS_TO_A_VALUE.search(text[: found.start()]):  # As in "below -10"
        raise _Unclear
    if before and after.lower() == "each":
        before, after = f"{before} each", ""
    if before and after:
        # "Defender doubled in a town" is plain. Any other effect in the middle makes a sentence.
        if not found["multiplied"] or len(before.split()) > 2:
            raise _Unclear
        after = f"{before} {after}"
    label = after or before
    if (joining := _JOINING_WORD.match(label)) and not _FOR_EACH.match(label):
        label = label[joining.end() :]
    is_plain = any(map(str.isalpha, label)) and ". " not in label.replace("vs. ", "")
    if not is_plain or len(label) > _LONGEST_LABEL:
        raise _Unclear
    return label


def _is_for_something_else(found: re.Match[str], before: str, after: str) -> bool:
    """Say whether a number may be for another roll, or for no roll at all."""
    goes_elsewhere = ("to ", "from ") if found["verb"] else ("to ",)
    if after.lower().startswith(goes_elsewhere) or _OTHER_THAN_THE_ROLL.match(after):
        return True
    return bool(_NAMES_ANOTHER_FIGURE.search(f"{before} {after}"))


def _strength_meant(text: str, found: re.Match[str], columns_by: Measure | None, side: str) -> str:
    """Name the strength that a multiplier is for, or return "" if that is not settled.

    Only its subject or its heading can say. A side that its condition names may be either one.
    """
    before = text[: found.start()].strip(_PUNCTUATION)
    after = text[found.end() :].strip(_PUNCTUATION)
    words = before or after
    by_heading = {side} - {""}
    mentioned = sides_named_in(text) | by_heading
    if columns_by is Measure.STRENGTH:
        return "" if "defense" in mentioned or _THE_OTHER_PARTY.match(words) else "strength"
    subject = _SUBJECT.match(words)
    if subject is None:
        return "" if sides_named_in(text) else side
    # In "Defender halved if the attacker has engineers", the verb parts subject from condition.
    sides = sides_named_in(before) | by_heading if before and after else mentioned
    return sides.pop() if len(sides) == 1 else ""
