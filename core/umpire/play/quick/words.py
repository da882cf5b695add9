"""A chart's inputs and dice in a few words, as in `12 ridge heavy=2 +1 4`.

The first bare number is the chart's main input, a signed number is `other`, and later numbers are
dice. A bare word is a toggle or a choice. Any unique start of a name will do.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.model.inputs import OTHER_MODIFIER, Input, Value
from umpire.play.quick.counters import AT, sort_out_counters
from umpire.play.quick.vocabulary import Setting, visible_fields, vocabulary_of, with_meaning
from umpire.text.names import matches, nearest
from umpire.text.wording import listed, plain_dashes, quoted

_MOST_LISTED = 4
"""A message lists no more words than this, so that it fits under the line."""
_SPACE_AFTER_EQUALS = re.compile(r"\s*=\s+")
_SPACE_BEFORE_A_LONE_COLON = re.compile(r"\s+(?=:(\s|$))")
_SEVERAL = re.compile(r"[0-9]+[x×*](?P<choice>[^\W\d].*)")
"""So many of one choice of a list, as `3xtiger`."""


class Said(Struct):
    """What a line's words come to."""

    inputs: dict[str, Value] = field(default_factory=dict)
    numbers_as_typed: dict[str, str] = field(default_factory=dict)
    """These may be sums, which stay in sight."""
    dice: list[str] = field(default_factory=list)
    named_counters: list[str] = field(default_factory=list)
    """These were typed with a name, as `pz4: 75L`, to be kept under it."""


def split_words(line: str) -> list[str]:
    line = _SPACE_AFTER_EQUALS.sub("=", plain_dashes(line))
    return _SPACE_BEFORE_A_LONE_COLON.sub("", line).split()


def read_words(
    chart: Chart, words: Sequence[str], kept: Mapping[str, str], *, main_is_set: bool = False
) -> Said:
    """Read the words after a chart's name. `kept` has the named guns and vehicles."""
    sorted_words = sort_out_counters(chart, words, kept)
    said = Said()
    for name, text in sorted_words.texts.items():
        said.inputs[name] = _read_counters(chart.inputs[name], text)
    said.named_counters = [str(said.inputs[name]) for name in sorted_words.named]
    takes_main = not main_is_set and _is_main_left_open(chart, said.inputs, sorted_words.others)
    for word in sorted_words.others:
        wants_main = takes_main and chart.main not in said.inputs
        if several := _several_of_a_list(chart, word):
            _add(chart, said, several)
        elif word.startswith("=") or (word[0].isdigit() and (said.dice or not wants_main)):
            said.dice.append(word)
        else:
            _add(chart, said, _setting_in(chart, word, wants_main=wants_main))
    return said


def ambiguity(word: str, readings: Sequence[str]) -> InputError:
    """Make the error for a word that is the start of several."""
    shown = list(readings[:_MOST_LISTED])
    if len(readings) > _MOST_LISTED:
        shown.append(f"{len(readings) - _MOST_LISTED} more")
    return InputError(f"{quoted(word)} could be {listed(shown)}. Type the one that you mean.")


def _read_counters(declared: Input, text: str) -> Value:
    is_only_a_name = text.endswith(":") and " " not in text
    if is_only_a_name and declared.grammar and declared.grammar.keeps_names:
        raise InputError(f"{quoted(text)} is only a name. Type {declared.grammar.hint}.")
    return declared.read(text)


def _is_main_left_open(chart: Chart, texts: Collection[str], words: Sequence[str]) -> bool:
    """Say whether a bare number is for the main input, and not a die."""
    if not chart.main or any(word.startswith(f"{chart.main}=") for word in words):
        return False
    counters_stand_for_it = any(chart.main in chart.inputs[name].cleared_by for name in texts)
    return not counters_stand_for_it


def _setting_in(chart: Chart, word: str, *, wants_main: bool) -> Setting:
    name, equals, typed = word.partition("=")
    if equals:
        return Setting(_field_called(chart, name).name, typed)
    if word[0] in "+-":
        if OTHER_MODIFIER not in chart.inputs:
            raise InputError(f"{chart.title} takes no modifier. Leave out {quoted(word)}.")
        return Setting(OTHER_MODIFIER, word)
    if wants_main and not word[0].isalpha():
        return Setting(chart.main, word)
    return _bare_word(chart, word)


def _field_called(chart: Chart, word: str) -> Input:
    names = matches(word, chart.inputs, prefix=True)
    if len(names) == 1:
        return chart.inputs[names[0]]
    if names:
        raise ambiguity(word, [with_meaning(name, chart.inputs[name].label) for name in names])
    labels = {declared.name: declared.label for declared in visible_fields(chart)}
    raise InputError(f"{chart.title} has no field {quoted(word)}. {_way_out(word, labels)}")


def _add(chart: Chart, said: Said, setting: Setting) -> None:
    declared = chart.inputs[setting.name]
    as_labelled = replace(declared, name=declared.label)  # so that its errors use the label
    if declared.kind is InputKind.CHOICE:
        _check_choice(declared, setting.typed)
    value = as_labelled.read(setting.typed, prefix=True)
    before = said.inputs.get(setting.name)
    if isinstance(before, tuple) and isinstance(value, tuple):  # a set or a list grows
        value = as_labelled.read(before + value)
    elif setting.name in said.inputs:
        raise InputError(f"{declared.label} is given twice. Give it once.")
    said.inputs[setting.name] = value
    if declared.numbers:
        said.numbers_as_typed[setting.name] = setting.typed


def _check_choice(declared: Input, typed: str) -> None:
    """Refuse what is not one choice, in a message that gives each word's meaning."""
    choices = matches(typed, declared.choices, prefix=True)
    if len(choices) > 1:
        raise ambiguity(typed, [with_meaning(name, declared.choices[name]) for name in choices])
    if not typed:
        raise InputError(_needs_a_value(declared))
    if not choices:
        way_out = _way_out(typed, declared.choices)
        raise InputError(f"{declared.label} has no choice {quoted(typed)}. {way_out}")


def _several_of_a_list(chart: Chart, word: str) -> Setting | None:
    several = _SEVERAL.fullmatch(word)
    if several is None or "=" in word:
        return None
    lists = [
        declared
        for declared in chart.inputs.values()
        if declared.kind is InputKind.LIST
        and matches(several["choice"], declared.choices, prefix=True)
    ]
    if not lists:
        return None
    if len(lists) > 1:
        labels = listed(declared.label for declared in lists)
        raise InputError(f"{quoted(word)} could be for {labels}. Type {lists[0].name}={word}.")
    return Setting(lists[0].name, word)


def _bare_word(chart: Chart, word: str) -> Setting:
    """Read a toggle's name, or a choice that only one input has."""
    readings = vocabulary_of(chart).readings(word)
    if len(readings) == 1:
        return readings[0]
    if readings:
        raise ambiguity(word, [_spelt_out(chart, setting) for setting in readings])
    raise InputError(_why_unknown(chart, word))


def _spelt_out(chart: Chart, setting: Setting) -> str:
    declared = chart.inputs[setting.name]
    if declared.kind is InputKind.TOGGLE:
        return with_meaning(declared.name, declared.label)
    return with_meaning(f"{declared.name}={setting.typed}", declared.choices[setting.typed])


def _why_unknown(chart: Chart, word: str) -> str:
    if names := matches(word, chart.inputs, prefix=True):
        return _needs_a_value(chart.inputs[names[0]])
    if word.startswith(AT):
        return f"{chart.title} takes no range. Start the line with the chart that you mean."
    return f"{chart.title} has no {quoted(word)}. {_way_out(word, _meanings_of_words(chart))}"


def _needs_a_value(declared: Input) -> str:
    allowed = declared.domain.allowed
    if declared.kind is InputKind.CHOICE:
        allowed = "one of the choices that appear"
    return f"{declared.label} needs a value. Type {declared.name}= and then {allowed}."


def _way_out(word: str, meanings: Mapping[str, str]) -> str:
    """Return the end of an error message: the word that is most alike, or how to find one."""
    closest = nearest(word, meanings)
    if closest is None:
        return "Rub it out to see what you can type."
    # Only the word goes in quotes, so that the player sees what to type.
    guess = with_meaning(closest, meanings[closest]).replace(closest, f"'{closest}'", 1)
    return f"Did you mean {guess}?"


def _meanings_of_words(chart: Chart) -> dict[str, str]:
    meanings: dict[str, str] = {}
    for declared in visible_fields(chart):
        meanings.setdefault(declared.name, declared.label)
        for choice, label in declared.choices.items():
            meanings.setdefault(choice, label)
        if declared.grammar:
            for word in declared.grammar.words():
                meanings.setdefault(word, declared.label)
    return meanings
