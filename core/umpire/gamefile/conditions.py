"""`when = { weather = ["rain", "snow"], range = "7+" }`, and the rules that carry one."""

from collections.abc import Mapping

from umpire.errors import InputError
from umpire.gamefile.node import Node
from umpire.model.bands import read_band
from umpire.model.conditions import ALWAYS, Clause, Condition, Test
from umpire.model.inputs import Input
from umpire.model.source import Source
from umpire.typed.text import listed, quoted

Scope = Mapping[str, Input]
"""What a condition may test."""


def read_condition(node: Node, scope: Scope, default: Condition = ALWAYS) -> Condition:
    if "when" not in node:
        return default
    return Condition(tuple(_read_tests(entry, scope) for entry in node.entries("when")))


def read_clause(node: Node, scope: Scope, inherited: Source) -> Clause:
    """A condition with the reason to show when it bites."""
    if "when" not in node:
        node.problem("", "Add when = { input = value }: the situation that this is about.")
    clause = Clause(read_condition(node, scope), node.text("reason", None), node.source(inherited))
    node.finish()
    return clause


def _read_tests(node: Node, scope: Scope) -> tuple[Test, ...]:
    names = {word: node.known(word, word, scope) for word in node.raw}
    return tuple(_read_test(node, word, scope[name]) for word, name in names.items() if name)


def _read_test(node: Node, key: str, field: Input) -> Test:
    raw = node.raw[key]
    negated = isinstance(raw, dict) and list(raw) == ["not"]
    wanted = raw["not"] if negated else raw
    values: set[object] = set()
    bands = []
    wanted = wanted if isinstance(wanted, list) else [wanted]
    for word in wanted:
        if not field.is_numeric:
            try:
                value = field.read(word)
                values.update(value if isinstance(value, tuple) else [value])
            except InputError as error:
                node.problem(key, str(error))
        elif word == "empty":
            values.add(None)
        elif band := read_band(str(word)):
            bands.append(band)
        else:
            node.problem(key, f'Give a number, or a range as "2-4" or "7+", not {quoted(word)}.')
    options = listed(field.show(word) if isinstance(word, bool) else str(word) for word in wanted)
    words = f"{field.label} is {'not ' * negated}{options}"
    return Test(field.name, frozenset(values), tuple(bands), negated, words)
