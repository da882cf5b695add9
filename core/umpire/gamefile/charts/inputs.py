"""Reading the declaration of an input or a ruling, and checking the names that a file gives."""

from collections.abc import Mapping
from functools import cache, partial
from string import ascii_lowercase
from types import MappingProxyType

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.gamefile import limits
from umpire.gamefile.reading.naming import check_choices, is_name, title_of
from umpire.gamefile.reading.node import Node
from umpire.games.protocol import MakeGrammar
from umpire.model.domains import (
    Choice,
    ChoiceList,
    ChoiceSet,
    Domain,
    InputKind,
    Labels,
    Numbers,
    Text,
    Toggle,
)
from umpire.model.inputs import CAPITALS, NO_LETTER, Input, Kept, Value
from umpire.model.records import NO_RECORDS, AllRecords, Records

_KEYS = (*ascii_lowercase, *CAPITALS, NO_LETTER)
"""The letters that may jump to a field."""
_DEFAULT_MAX = 99
_DEFAULT_LIST_LENGTH = 20
_PLACEHOLDER_CHOICES = {"none": "none"}
"""Stands in for choices that have a problem, so that reading can go on."""
_NO_GRAMMARS: Mapping[str, MakeGrammar] = MappingProxyType({})


def read_input(
    node: Node,
    name: str,
    all_records: AllRecords = NO_RECORDS,
    grammars: Mapping[str, MakeGrammar] = _NO_GRAMMARS,
) -> Input:
    """Read an input, except for its `only` and its modifier, which need the other inputs first."""
    if not is_name(name):
        node.problem("", "Name an input with letters, digits, - and _, a letter first.")
    records = all_records.get(node.one_of("from", all_records))
    domain: Domain | None = _read_text(node, grammars, all_records)
    if domain is None:
        domain = _read_domain(node, records)
    field = Input(
        name=name,
        domain=domain,
        label=node.text("label", title_of(name)),
        default=None,
        help=node.text("help"),
        key=node.one_of("key", _KEYS),
        group=node.text("group"),
        kept=node.member("kept", Kept),
        hidden=node.flag("hidden"),
        mirrors=node.text("mirrors"),
        is_enemys=node.flag("enemys"),
        cleared_by=tuple(node.words("cleared_by")),
        choice_keys=_read_choice_keys(node.child("keys")),
        asked=node.flag("asked"),
        on_card=node.flag("on_card"),
        in_top_bar=node.flag("in_top_bar"),
    )
    return replace(
        field, default=_read_default(node, field), records=records if field.choices else None
    )


def _read_choice_keys(keys: Node) -> dict[str, str]:
    """A name that is no choice is let by, since a chart may narrow a shared input's choices."""
    return {choice: keys.one_of(choice, (*ascii_lowercase, NO_LETTER)) for choice in keys.raw}


def _read_text(
    node: Node, grammars: Mapping[str, MakeGrammar], all_records: AllRecords
) -> Text | None:
    """Read an input that is text in one of a built-in game's grammars; None for any other input."""
    if not grammars or "grammar" not in node.raw:
        return None
    name = node.one_of("grammar", grammars, None)
    if not name:
        return None
    return Text(name, load=cache(partial(grammars[name], all_records)))


def _read_domain(node: Node, records: Records | None) -> Domain:
    kind = _read_kind(node)
    if kind is InputKind.TOGGLE:
        return Toggle()
    if kind in (InputKind.NUMBER, InputKind.AMOUNT):
        return _read_numbers(node, kind)
    choices = _read_choices(node, records)
    if kind is InputKind.CHOICE:
        return Choice(choices)
    if kind is InputKind.SET:
        return ChoiceSet(choices)
    most = node.whole("max", _DEFAULT_LIST_LENGTH)
    if not 0 < most <= limits.ENTRIES:
        node.problem("max", f"A list holds 1 to {limits.ENTRIES}, not {most}.")
    return ChoiceList(choices, most)


def _read_kind(node: Node) -> InputKind:
    """Return the kind that an input states, or else the kind that its other keys imply."""
    # Released formats let any kind of input have these keys, so none of them is reported unknown.
    node.allow("min", "max", "choices")
    stated = node.one_of("kind", [kind.value for kind in InputKind if kind is not InputKind.TEXT])
    if stated:
        return InputKind(stated)
    if "choices" in node or "from" in node:
        return InputKind.CHOICE
    if "min" in node or "max" in node:
        return InputKind.NUMBER
    return InputKind.TOGGLE


def _read_numbers(node: Node, kind: InputKind) -> Numbers:
    read = node.whole if kind is InputKind.NUMBER else node.number
    low = read("min", 0)
    high = read("max", _DEFAULT_MAX)
    if low > high:
        node.problem("min", f"min ({low}) is above max ({high}). Swap them.")
    # A word that is no whole number cannot be typed anyway, so there is nothing to skip for it.
    skipped = [word for word in node.words("skip") if word.removeprefix("-").isdecimal()]
    return Numbers(
        low=low,
        high=high,
        kind=kind,
        skip=tuple(map(int, skipped)),
        optional=node.flag("optional") and "default" not in node,
        takes_a_list=node.flag("adds_up"),
        century=node.whole("century", 0),
    )


def _read_choices(node: Node, records: Records | None) -> Labels:
    if records:
        names = node.several_of("choices", records.entries)
        if not names:
            names = list(records.entries)
        return {name: records.entries[name].label for name in names}
    if "from" in node:  # It names records that the game lacks, which has been reported.
        return _PLACEHOLDER_CHOICES
    if isinstance(node.get("choices"), dict):
        labels = node.child("choices")
        choices = {name: labels.text(name, None) for name in labels.raw}
    else:
        choices = {name: name.replace("-", " ") for name in node.words("choices")}
    check_choices(node, "choices", choices)
    return choices or _PLACEHOLDER_CHOICES


def _read_default(node: Node, field: Input) -> Value:
    usual = _usual_default(field)
    try:
        return field.read(node.get("default") if "default" in node else usual)
    except InputError as error:
        node.problem("default", str(error))
        return usual


def _usual_default(field: Input) -> Value:
    """Return the default of an input that states none: off, empty, the first choice, or 0."""
    match field.domain:
        case Toggle():
            return False
        case Numbers(optional=True):
            return None
        case Numbers(low=low, high=high):
            return min(max(0, low), high)
        case Choice():
            return next(iter(field.choices))
        case Text():
            return ""
        case _:
            return ()
