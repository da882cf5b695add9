"""Modifiers: declared on an input, or by themselves."""

from graphlib import CycleError, TopologicalSorter

from umpire.gamefile.conditions import Scope, read_clause, read_condition
from umpire.gamefile.inputs import title_of
from umpire.gamefile.node import Node
from umpire.model.bands import read_band
from umpire.model.chart import Modifier, Rate
from umpire.model.inputs import Input
from umpire.model.source import Source
from umpire.typed.numbers import Number
from umpire.typed.text import quoted

EFFECTS = {"add": "drm", "shift": "shift", "times": "times"}


def read_modifiers(
    chart: Node, declared: list[tuple[str, Node, Input | None]], scope: Scope, inherited: Source
) -> list[Modifier]:
    """`declared` has each input and each entry of `modifiers`, with the input that it is of."""
    names = [name for name, node, _ in declared if any(key in node.raw for key in EFFECTS)]
    modifiers = [
        _read_modifier(node, name, key, field, scope, node.source(inherited), names)
        for name, node, field in declared
        for key in EFFECTS
        if key in node
    ]
    try:
        TopologicalSorter({m.id: m.drops for m in modifiers if m.drops}).prepare()
    except CycleError as error:
        loop = " -> ".join(error.args[1])
        chart.problem("", f"Modifiers drop each other ({loop}). Let one win, or use highest_of.")
    return modifiers


def _read_modifier(
    node: Node,
    name: str,
    key: str,
    field: Input | None,
    scope: Scope,
    source: Source,
    names: list[str],
) -> Modifier:
    kind, by_value = EFFECTS[key], isinstance(node.get(key), dict)
    if field and field.choices and not by_value:
        node.problem(key, f"Say what each choice is worth, as {key} = {{ woods = 1 }}.")
    elif field and field.is_numeric and not by_value and (key == "times" or field.kind == "amount"):
        node.problem(key, f'Say what each range is worth, as {key} = {{ "1-2" = 2 }}.')
    elif by_value and field is None:
        node.problem(key, 'Name the input that these are values of, as of = "terrain".')
    own_label = node.place[-2] == "modifiers" and (field is None or "label" in node)
    numbers = [other for other, spec in scope.items() if spec.is_numeric]
    return Modifier(
        name,
        kind,
        node.text("label", title_of(name)) if own_label else node.text("says"),
        source,
        field.name if field else "",
        0 if by_value else _amount(node, key, kind),
        _read_rates(node, key, field) if by_value and field else (),
        "" if isinstance(node.get("case"), dict) else node.text("case"),
        read_condition(node, scope),
        tuple(read_clause(entry, scope, source) for entry in node.entries("unless")),
        tuple(node.several_of("drops", names)),
        abs(node.whole("cap", 0)) if "cap" in node and kind != "times" else None,
        f"{kind} {group}" if (group := node.text("highest_of")) else "",
        node.one_of("scales", numbers),
    )


def _amount(node: Node, key: str, kind: str) -> Number:
    if kind != "times":
        return node.whole(key, 0)
    amount = node.number(key, 1)
    if amount <= 0:
        node.problem(key, "A multiplier must be above 0. To forbid the attack, add a refusal.")
    return amount


def _read_rates(node: Node, key: str, field: Input) -> tuple[Rate, ...]:
    amounts = node.child(key)
    rates: list[Rate] = []
    cases = node.child("case") if isinstance(node.get("case"), dict) else None
    for word in amounts.raw:
        band = read_band(word) if field.is_numeric else None
        if field.is_numeric and band is None:
            amounts.problem(word, f'Give a number, or a range as "2-4", not {quoted(word)}.')
        if band and any(_overlap(band.low, rate) or _overlap(band.high, rate) for rate in rates):
            amounts.problem(word, f"The range {quoted(word)} overlaps another. Narrow one.")
        name = (
            word if field.is_numeric else amounts.known(word, word, field.choices or ("yes", "no"))
        )
        case = cases.text(word) if cases else node.text("case")
        rates.append(Rate(name, band, _amount(amounts, word, EFFECTS[key]), case))
    return tuple(rates)


def _overlap(end: Number | None, rate: Rate) -> bool:
    return end is not None and rate.band is not None and rate.band.holds(end)
