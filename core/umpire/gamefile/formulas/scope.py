"""The names that a chart's formulas may use, and the order in which they are worked out.

**Stages.** A procedure learns its facts in a fixed order: the inputs, the odds, the modifiers, each
roll, the outcome. A formula's stage is the latest stage of any name in it. So `7 - skill` is known
with the inputs, and `roll - skill` only once the dice are thrown. Whoever reads a formula gives the
`latest` stage that it may have there. That is how a modifier is kept from using the roll that it
modifies. The engine works out each value once, when its stage comes.

**Names are resolved lazily.** A name is defined with a function, which runs when a formula first
uses the name. Take these lines:

    values.margin = "roll - need"
    values.need = "7 - skill"

Reading `margin` stops at `need`, reads that, and goes on. Laziness has three uses:

- The author may write things in any order. `need` is finished first, so it is also worked out
  first. A name that is met while it is still being read is a loop.
- Some spans are not known at the start. That of `roll` includes all its modifiers, and those may
  have formulas of their own.
- A roll learns which of its names are used. Only if a formula asks for `roll.doubles` do the odds
  of 2d6 have to count 36 throws, and not 11 totals.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from operator import itemgetter

from msgspec import Struct, field
from msgspec.structs import replace

from umpire.gamefile import limits
from umpire.gamefile.formulas.errors import FormulaError
from umpire.gamefile.formulas.parser import parse
from umpire.gamefile.formulas.spans import why_not_a_number
from umpire.gamefile.reading.node import Node
from umpire.model.domains import Choice, InputKind, Numbers, Text, Toggle
from umpire.model.formulas import TRUTH, Formula, Span, Stage
from umpire.model.inputs import Input
from umpire.model.rules import Assignment, TableRead
from umpire.text.names import advice, matches
from umpire.text.wording import printable, quoted

AFTER_ALL_ROLLS = Stage.OUTCOME - 1
"""The latest stage for whatever helps to decide the outcome."""

PLACEHOLDER = Formula("0", lambda facts: 0, Span())
"""Stands in for a formula that has a problem, so that the rest of the file can be checked."""

_STAGE_WORDS = {
    Stage.ODDS: "the odds are found",
    Stage.MODIFIERS: "the modifiers are added up",
    Stage.TABLE: "the table is read",
    Stage.OUTCOME: "the outcome is decided",
}


class Dependencies(Struct):
    """What some formulas depend on, gathered while they are read."""

    latest_allowed: int
    stage: int = Stage.INPUTS
    """The latest stage of any name so far."""
    uses: set[str] = field(default_factory=set)
    """The inputs and rulings behind the names so far."""


class Scope:
    """The names of one chart. Every formula of the chart is read through it."""

    def __init__(self, fields: Mapping[str, Input]) -> None:
        self.fields = fields
        """Inputs, rulings and look-up columns: the facts that are there from the start."""
        self.stages: defaultdict[int, list[Assignment | TableRead]] = defaultdict(list)
        """What the engine has to work out at each stage, in order."""
        self._definitions: dict[str, Callable[[], Formula]] = {}
        self._resolved: dict[str, Formula] = {}
        self._being_resolved: list[str] = []
        """Each of these names waits for the next."""
        self._dependencies = Dependencies(latest_allowed=Stage.OUTCOME)
        """Those of the innermost `watching` block. Outside any, nobody looks at them."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.fields, *self._definitions]))

    def define(self, name: str, find: Callable[[], Formula], *, shadows: bool = False) -> None:
        """Add a name, whose formula `find` will give when the name is first used.

        If an input has the same name, the input keeps it, unless the new name `shadows` it.
        """
        if shadows or name not in self.fields:
            self._definitions[name] = find

    def is_defined(self, name: str) -> bool:
        """Say whether a name stands for something that is worked out, and not for an input."""
        return name in self._definitions

    def assign(self, key: str, formula: Formula) -> Formula:
        """Have the engine work a formula out once, at its stage, and keep it among the facts.

        The formula that is returned only fetches that fact.
        """
        self.stages[formula.stage].append(Assignment(key, formula))
        return replace(formula, evaluate=itemgetter(key))

    @contextmanager
    def watching(self, latest: int = Stage.OUTCOME) -> Iterator[Dependencies]:
        """Gather what the formulas read in this block depend on, and refuse any after `latest`.

        Blocks may nest. An outer one learns nothing from an inner one, except by `depend_on`.
        """
        outer = self._dependencies
        self._dependencies = Dependencies(latest_allowed=latest)
        try:
            yield self._dependencies
        finally:
            self._dependencies = outer

    def depend_on(self, name: str, formula: Formula) -> None:
        """Record that what is being read uses this formula, or raise if it is known too late."""
        dependencies = self._dependencies
        if formula.stage > dependencies.latest_allowed:
            moment = _STAGE_WORDS.get(formula.stage, "its dice are thrown")
            raise FormulaError(f"{name} is not known until {moment}, which is after this.")
        dependencies.stage = max(dependencies.stage, formula.stage)
        dependencies.uses |= formula.uses

    def depend_on_input(self, name: str) -> None:
        self._dependencies.uses.add(name)

    def look_up(self, word: str) -> Formula:
        """Return the formula that a name stands for, and record the dependency on it."""
        name = self._name_meant_by(word)
        if self._means_the_input(name):
            formula = formula_of_input(self.fields[name])
        else:
            formula = self._resolve(name)
        self.depend_on(name, formula)
        return formula

    def read(self, node: Node, key: str, latest: int, text: str | None = None) -> Formula:
        """Read the formula at `key`, or else `text`, which is a part of what is there.

        If it has a problem, report that at `key` and return `PLACEHOLDER`.
        """
        written = node.get(key) if text is None else text
        if not isinstance(written, str | int | float):
            node.problem(key, f'Give a formula in quotes, as "a + 2", not {quoted(written)}.')
            return PLACEHOLDER
        source_text = _as_one_line(written)
        try:
            with self.watching(latest) as dependencies:
                term = parse(source_text, self.look_up)
            formula = Formula(
                text=source_text,
                evaluate=term.evaluate,
                span=term.span,
                stage=dependencies.stage,
                uses=frozenset(dependencies.uses),
            )
            self.depend_on(source_text, formula)
        except FormulaError as error:
            node.problem(key, f"In {quoted(source_text)}: {error}")
            return PLACEHOLDER
        return formula

    def read_whole(self, node: Node, key: str, latest: int) -> Formula:
        """Read a formula that must always give a whole number."""
        formula = self.read(node, key, latest)
        if formula.span.texts is not None:
            node.problem(key, f"In {quoted(formula.text)}: {why_not_a_number(formula.span)}")
            return PLACEHOLDER
        if formula.span.fractions:
            fix = "Wrap it in floor(), ceil() or round()."
            node.problem(key, f"{quoted(formula.text)} may not be a whole number. {fix}")
            return PLACEHOLDER
        return formula

    def _name_meant_by(self, word: str) -> str:
        if word in self.fields or word in self._definitions:
            return word
        names = self.names
        if spellings := matches(word, names):
            return spellings[0]
        if "." not in word:
            # There are so many names like `roll.natural` that they would bury the advice.
            names = [name for name in names if "." not in name]
        raise FormulaError(f"{quoted(word)} is not known here.{advice(word, names)}")

    def _means_the_input(self, name: str) -> bool:
        if not self.is_defined(name):
            return True
        # In `values.attack = "2 * attack"`, the second `attack` is the input, and no loop.
        is_in_its_own_formula = bool(self._being_resolved) and self._being_resolved[-1] == name
        return is_in_its_own_formula and name in self.fields

    def _resolve(self, name: str) -> Formula:
        """Return a defined name's formula, which is found the first time and then remembered."""
        waiting = self._being_resolved
        if name in waiting:
            start = waiting.index(name)
            loop = " -> ".join([*waiting[start:], name])
            raise FormulaError(f"These are worked out from each other ({loop}). Break the loop.")
        if name in self._resolved:
            return self._resolved[name]
        if len(waiting) >= limits.NESTING:
            raise FormulaError(f"Over {limits.NESTING} values wait on each other. Merge some.")

        find = self._definitions[name]
        waiting.append(name)
        try:
            # A name means the same wherever it is used, so the first user's limit must not bind it.
            with self.watching():
                self._resolved[name] = find()
        finally:
            waiting.pop()
        return self._resolved[name]


def formula_of_input(declared: Input) -> Formula:
    """Return the formula that an input's name stands for."""
    name = declared.name
    domain = declared.domain
    uses = frozenset([name])
    if isinstance(domain, Toggle):
        return Formula(name, itemgetter(name), TRUTH, uses=uses)
    if isinstance(domain, Choice):
        return Formula(name, itemgetter(name), Span(texts=frozenset(domain.choices)), uses=uses)
    if isinstance(domain, Text):
        # A formula can only ask whether anything is typed.
        return Formula(name, lambda facts: bool(facts[name]), TRUTH, uses=uses)
    if not isinstance(domain, Numbers):
        raise FormulaError(f"{name} holds several choices. Use {name}.count, or {name}.CHOICE.")

    takes_fractions = domain.kind is InputKind.AMOUNT
    span = Span(low=domain.low, high=domain.high, fractions=int(takes_fractions))
    if domain.optional:
        # Left empty, it counts as 0.
        span = replace(span, low=min(span.low, 0), high=max(span.high, 0))
        return Formula(name, lambda facts: facts[name] or 0, span, uses=uses)
    return Formula(name, itemgetter(name), span, uses=uses)


def _as_one_line(written: str | int | float) -> str:
    """Return a formula's text. TOML's own `8` and `true` are formulas too."""
    if isinstance(written, bool):
        return "true" if written else "false"
    return printable(" ".join(str(written).split()))
