"""A chart's modifiers, which are declared on an input or by themselves.

    inputs.dug-in = { add = 1 }
    inputs.terrain = { choices = ["clear", "woods"], shift = { woods = -1 } }
    modifiers.mass = { add = "floor(points / 6)", cap = 3 }

Each of the keys `add`, `shift` and `times` makes one modifier. As above, its worth is an amount, a
table of rates, or a formula. Which modifiers count in a situation is for the engine to decide. Here
they are read, and the span of their sum is found, since it widens the span of what they modify.
"""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from msgspec import Struct

from umpire.gamefile import limits
from umpire.gamefile.formulas.conditions import read_clause, read_condition
from umpire.gamefile.formulas.scope import Scope
from umpire.gamefile.reading.naming import title_of
from umpire.gamefile.reading.node import Node
from umpire.model.bands import Band, read_band
from umpire.model.chart import Modifier, Rate
from umpire.model.conditions import Clause
from umpire.model.domains import ChoiceList, InputKind
from umpire.model.formulas import Formula, Span, Stage
from umpire.model.inputs import Input
from umpire.model.source import Source
from umpire.model.steps import StepKind
from umpire.text.names import matches
from umpire.text.numbers import Number, read_number
from umpire.text.wording import quoted

EFFECTS = {"add": StepKind.DRM, "shift": StepKind.SHIFT, "times": StepKind.TIMES}
"""The keys that make a modifier, and what each does."""


class Declared(Struct, frozen=True):
    """A table that may declare modifiers: an input, or an entry of `modifiers`."""

    name: str
    node: Node
    field: Input | None
    """The input that sets its modifiers off: itself, or the one that its `of` names."""


class Targets(Struct, frozen=True):
    """The rolls and values that a chart's modifiers can be for."""

    rolls: Mapping[str, str]
    """Each roll's name, and its `Modifier.to`, which is empty for the main roll."""
    values: Sequence[str]
    rolls_by_prefix: Mapping[str, str]
    """The roll that takes the modifiers whose names begin so."""
    must_be_named: bool
    """Whether there are several rolls, and none is the obvious one for a modifier."""


class ModifierReader:
    """Reads a chart's modifiers, and says what they can add to a roll or a value."""

    def __init__(self, declarations: list[Declared], scope: Scope, targets: Targets) -> None:
        self._declarations = declarations
        self._scope = scope
        self._targets = targets
        self._names = [declared.name for declared in declarations if _has_an_effect(declared)]
        self.all: list[Modifier] = []
        self.after_odds: list[int] = []
        """The indexes in `all` of the modifiers that depend on the odds."""

    def read(self, chart: Node, inherited: Source) -> None:
        for declared in self._declarations:
            for effect in EFFECTS:
                if effect not in declared.node:
                    continue
                with self._scope.watching(_latest_stage(effect)) as dependencies:
                    modifier = self._read_modifier(declared, effect, inherited)
                if dependencies.stage == Stage.ODDS:
                    self.after_odds.append(len(self.all))
                self.all.append(modifier)
        _check_drops(chart, self.all)

    def span_added_to_value(self, name: str) -> Span | None:
        """Return what the modifiers to a value can add up to, or None if it has none."""
        # This asks the file and not `all`, since a modifier's own formula may use the value.
        for declared in self._declarations:
            if matches(str(declared.node.raw.get("to")), [name]):
                return self.span_of_sum(StepKind.NUMBER, name)
        return None

    def span_of_sum(self, kind: StepKind, to: str) -> Span:
        """Return what the modifiers of one kind and target add up to, before the chart's cap."""
        low: Number = 0
        high: Number = 0
        for modifier in self.all:
            if modifier.kind is kind and modifier.to == to:
                span = _span_of_modifier(modifier, self._scope.fields.get(modifier.of))
                # Any modifier may fail to apply, and then adds 0.
                low += min(span.low, 0)
                high += max(span.high, 0)
        return Span(low, high)

    def _read_modifier(self, declared: Declared, effect: str, inherited: Source) -> Modifier:
        node = declared.node
        field = declared.field
        source = node.source(inherited)
        latest = _latest_stage(effect)

        worth = node.get(effect)
        is_formula = isinstance(worth, str) and read_number(worth) is None
        is_rates = isinstance(worth, dict)
        is_amount = not (is_formula or is_rates)
        if is_amount and field:
            _check_one_amount_is_enough(node, effect, field)
        if is_rates and not field:
            node.problem(effect, 'Name the input that these are values of, as of = "terrain".')

        target = self._read_target(declared, effect)
        return Modifier(
            id=declared.name,
            kind=StepKind.NUMBER if target in self._targets.values else EFFECTS[effect],
            label=_read_label(declared),
            source=source,
            of=field.name if field else "",
            amount=_read_amount(node, effect, effect) if is_amount else 0,
            rates=_read_rates(node, effect, field) if is_rates and field else (),
            case=_read_case(node),
            when=read_condition(node, self._scope, latest),
            unless=self._read_unless(node, latest, source),
            drops=tuple(node.several_of("drops", self._names)),
            cap=_read_cap(node, effect),
            highest_of=_read_group(node, effect, target),
            scales=self._read_scales(node),
            formula=self._read_formula(node, effect) if is_formula else None,
            to=self._targets.rolls.get(target, target),
        )

    def _read_target(self, declared: Declared, effect: str) -> str:
        """Return the name of the roll or value that a modifier is for. Empty is the main roll."""
        node = declared.node
        targets = self._targets
        allowed = list(targets.rolls)
        if effect == "add":
            allowed += targets.values
        target = node.one_of("to", allowed)
        if targets.must_be_named and "to" not in node and "scales" not in node:
            first_roll = next(iter(targets.rolls))
            node.problem(effect, f'Say which roll this is for, as to = "{first_roll}".')
        if target:
            return target
        for prefix, roll in targets.rolls_by_prefix.items():
            if declared.name.startswith(prefix):
                return roll
        return ""

    def _read_unless(self, node: Node, latest: int, source: Source) -> tuple[Clause, ...]:
        entries = node.entries("unless")
        return tuple(read_clause(entry, self._scope, latest, source) for entry in entries)

    def _read_scales(self, node: Node) -> str:
        if "scales" not in node:
            return ""
        numbers = [name for name, field in self._scope.fields.items() if field.numbers]
        return node.one_of("scales", [*numbers, *self._targets.values])

    def _read_formula(self, node: Node, effect: str) -> Formula:
        latest = _latest_stage(effect)
        if effect != "times":
            return self._scope.read_whole(node, effect, latest)
        formula = self._scope.read(node, effect, latest)
        if formula.span.texts is not None or formula.span.low < 0:
            fix = "Use max(..., 0)."
            node.problem(effect, f"{quoted(formula.text)} may be text, or below 0. {fix}")
        return formula


def _has_an_effect(declared: Declared) -> bool:
    return any(effect in declared.node.raw for effect in EFFECTS)


def _latest_stage(effect: str) -> int:
    """Return the last stage that a modifier may use. Multipliers make the odds, so come before."""
    return Stage.INPUTS if effect == "times" else Stage.ODDS


def _check_one_amount_is_enough(node: Node, effect: str, field: Input) -> None:
    """Report an input that needs rates. One amount is enough only for a toggle or a count."""
    if field.choices:
        node.problem(effect, f"Say what each choice is worth, as {effect} = {{ woods = 1 }}.")
    elif field.numbers and (effect == "times" or field.kind is InputKind.AMOUNT):
        node.problem(effect, f'Say what each range is worth, as {effect} = {{ "1-2" = 2 }}.')


def _check_drops(chart: Node, modifiers: list[Modifier]) -> None:
    drops = {modifier.id: modifier.drops for modifier in modifiers if modifier.drops}
    try:
        TopologicalSorter(drops).prepare()
    except CycleError as error:
        loop = " -> ".join(error.args[1])
        chart.problem("", f"Modifiers drop each other ({loop}). Let one win, or use highest_of.")


def _read_label(declared: Declared) -> str:
    """Return a modifier's name in the working. If that is empty, its input's label is shown."""
    node = declared.node
    stands_by_itself = node.place[-2] == "modifiers"
    if stands_by_itself and (declared.field is None or "label" in node):
        return node.text("label", title_of(declared.name))
    return node.text("says")


def _read_case(node: Node) -> str:
    """Return a modifier's letter in the rules, unless each of its rates has its own."""
    if isinstance(node.get("case"), dict):
        return ""
    return node.text("case")


def _read_cap(node: Node, effect: str) -> int | None:
    if "cap" not in node or effect == "times":
        return None
    return abs(node.whole("cap", 0))


def _read_group(node: Node, effect: str, target: str) -> str:
    """Return the key of a `highest_of` group. Only modifiers of one kind and target compete."""
    group = node.text("highest_of")
    if not group:
        return ""
    return f"{EFFECTS[effect]} {target} {group}"


def _read_amount(node: Node, key: str, effect: str) -> Number:
    if effect != "times":
        return node.whole(key, 0)
    multiplier = node.number(key, 1)
    if multiplier <= 0:
        node.problem(key, "A multiplier must be above 0. To forbid the attack, add a refusal.")
    return multiplier


def _read_rates(node: Node, effect: str, field: Input) -> tuple[Rate, ...]:
    """Read what each choice of an input is worth, or each range of a number."""
    amounts = node.child(effect)
    cases = node.child("case") if isinstance(node.get("case"), dict) else None
    rates: list[Rate] = []
    for key in amounts.raw:
        if field.numbers:
            name = key
            band = _read_range(amounts, key, rates)
        else:
            name = amounts.known(key, key, field.choices or ("yes", "no"))
            band = None
        case = cases.text(key) if cases else node.text("case")
        amount = _read_amount(amounts, key, effect)
        rates.append(Rate(key=name, band=band, amount=amount, case=case))
    return tuple(rates)


def _read_range(amounts: Node, key: str, earlier: list[Rate]) -> Band | None:
    band = read_band(key)
    if band is None:
        amounts.problem(key, f'Give a number, or a range as "2-4", not {quoted(key)}.')
    elif any(rate.band and _has_an_end_in(band, rate.band) for rate in earlier):
        amounts.problem(key, f"The range {quoted(key)} overlaps another. Narrow one.")
    return band


def _has_an_end_in(band: Band, other: Band) -> bool:
    return any(end is not None and other.holds(end) for end in band.ends)


def _span_of_modifier(modifier: Modifier, field: Input | None) -> Span:
    """Return what one modifier can add when it applies, within its own cap."""
    extremes: Sequence[Number]
    if modifier.formula:
        extremes = modifier.formula.span.ends
    elif modifier.rates:
        most = _most_rates_at_once(modifier, field)
        extremes = [rate.amount * most for rate in modifier.rates]
    elif field and field.numbers:
        extremes = [modifier.amount * field.numbers.low, modifier.amount * field.numbers.high]
    else:
        extremes = [modifier.amount]
    cap = limits.MAGNITUDE if modifier.cap is None else modifier.cap
    return Span(low=max(min(extremes), -cap), high=min(max(extremes), cap))


def _most_rates_at_once(modifier: Modifier, field: Input | None) -> int:
    if field is None:
        return 1
    if field.kind is InputKind.SET:
        return len(modifier.rates)
    if isinstance(field.domain, ChoiceList):
        return field.domain.most
    return 1
