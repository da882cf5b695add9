"""Finding the dice that a title or a sentence names, as in "Combat (1d6)" or "Roll two dice"."""

import re

from umpire.model.dice import read_roll

_COUNTS = {"a": 1, "one": 1, "a single": 1, "1": 1, "two": 2, "2": 2, "three": 3, "3": 3}
_SIDES = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}

_DICE = re.compile(
    r"""
      \b (?P<notation> [1-9]? [dw] (?: 0-99? | 100 | 66 | 20 | 12 | 10 | 8 | 6 | 4 ) ) (?! [\w*/] )
    | \b (?P<tens_and_units> two [ ] dice ,? [ ] (?: read [ ] )? as [ ] tens [ ] and [ ] units )
    | \b (?P<percentile> percentile [ ] dice | d% )
    | \b (?P<count> a[ ]single | a | one | two | three | [123] ) [ ]
      (?: (?P<sides> four | six | eight | ten | twelve | twenty | [0-9]{1,2} ) [- ] sided [ ] )?
      (?: die | dice ) \b (?! [- ] roll [ ] modif )
    | \b (?: dr | die | dice | roll ) [ ]? \( (?P<in_brackets> [123] ) \)      # "DR (2)"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_ABOUT_THE_DICE = re.compile(
    r"(\W|roll|throw|use|with|on|dice|die|and|add|sum|total|them|up|together)*", re.IGNORECASE
)
_AROUND_THE_DICE = re.compile(
    r"[-–—:,]*\s*[(\[]?\s*((roll|throw|use)\s+)?\0\s*[)\]]?", re.IGNORECASE
)
_MENTION = re.compile(r"\b(die|dice|dr|rolls?|rolled|[1-9]?d[0-9]+)\b", re.IGNORECASE)
_ALTERED = re.compile(
    r"""
      \0 [ ]? [-+−–x×*/] [ ]? (?: [0-9]{1,2} \b | \0 )      # "2d6+3" or "d6-d6"
    | \0 .{0,40} \b (?: higher | highest | lower | lowest | best | worst | larger | smaller | twice
        | subtract\w* | plus [ ] [0-9] | add [ ] [0-9] | drop\w* | discard\w*
        | keep\w* | multipl\w+ | halved? | doubled? | average | tens ) \b
    | \0 [^)]{0,40} \b (?: minus | difference ) \b      # but not "(1d6) Attack minus defense"
    | \b (?: higher | highest | lower | lowest | best | worst | difference | average | half )
        [ ] (?: \w+ [ ] )? (?: of | between ) [ ] \0
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MULTIPLIED_NOTATION = re.compile(r"\b[1-9]?d[0-9]+[x*/][0-9]", re.IGNORECASE)
_TITLE_OR_INSTRUCTION = re.compile(
    r"""
      [^\W\d] [^(]* \( [^()]* \0 [^()]* \) $                # "Table A (1d6)"
    | (?i: roll | throw ) [ ] \0 (?: $ | [;,.] | [ ] [a-z]{2} )     # "Roll 1d6 twice"
    """,
    re.VERBOSE,
)
_LONGEST_STATEMENT = 60
_LONGEST_TITLE = 200


def dice_named_in(text: str) -> set[str]:
    """Return each kind of dice that a text names, as a game file writes it."""
    named = (_as_written_in_a_file(found) for found in _DICE.finditer(text))
    return {dice for dice in named if dice}


def only_names_dice(text: str) -> bool:
    """Say whether a line says nothing but which dice to roll."""
    if len(text) > _LONGEST_STATEMENT or len(dice_named_in(text)) != 1 or alters_the_dice(text):
        return False
    return bool(_ONLY_ABOUT_THE_DICE.fullmatch(_DICE.sub(" ", text)))


def without_dice(title: str) -> str:
    """Take the dice out of a title, unless they share their brackets with other words."""
    bare = _AROUND_THE_DICE.sub(" ", _DICE.sub("\0", title)).strip()
    is_whole = bare.count("(") == bare.count(")") and bare.count("[") == bare.count("]")
    return bare if is_whole else title


def alters_the_dice(text: str) -> bool:
    """Say whether a text reads its dice in some way other than their sum, as "2d6+3" does."""
    return bool(_ALTERED.search(_DICE.sub("\0", text)) or _MULTIPLIED_NOTATION.search(text))


def introduces_the_dice(text: str) -> bool:
    """Say whether a line is a title or a sentence that names dice, and so is no row of heads."""
    if len(text) > _LONGEST_TITLE:
        return False
    return bool(_TITLE_OR_INSTRUCTION.match(_DICE.sub("\0", text)))


def mentions_a_roll(text: str) -> bool:
    return bool(_MENTION.search(text))


def _as_written_in_a_file(found: re.Match[str]) -> str | None:
    if found["percentile"]:
        return "d100"
    if found["tens_and_units"]:
        return "d66"
    if found["in_brackets"]:
        written = f"{found['in_brackets']}d6"
    elif found["notation"]:
        written = found["notation"].lower().replace("w", "d")
    elif found["count"].lower() == "a" and not found["sides"]:
        return None  # "Roll a die" says nothing of its sides, and hardly of how many.
    else:
        sides = (found["sides"] or "six").lower()
        written = f"{_COUNTS[found['count'].lower()]}d{_SIDES.get(sides, sides)}"
    roll = read_roll(written)
    return str(roll) if roll else None
