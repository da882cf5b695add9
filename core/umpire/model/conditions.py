"""When a modifier, a refusal or a follow-up applies.

A game file's `when` becomes a `Condition`. Each table in it is an alternative, and each key of a
table is a test. So this condition has two alternatives, of two tests and of one:

    when = [{ weather = ["rain", "snow"], range = "7+" }, { night = true }]
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from umpire.model.bands import Band
from umpire.model.source import Source

Facts = Mapping[str, Any]
"""Facts are inputs and rulings by name, and all that is worked out from them and from the dice."""


class Test(Struct, frozen=True):
    """A test of one fact against a list of values, or of ranges."""

    fact: str
    values: frozenset[object]
    """The fact must be one of these. A fact that is a set or a list must include one."""
    bands: tuple[Band, ...]
    """A number must be within one of these bands. If it is left empty, `values` decides."""
    negated: bool
    words: str
    """The words say what is tested, for help and the reference."""

    def passes(self, facts: Facts) -> bool:
        value = facts[self.fact]
        if isinstance(value, tuple):
            is_match = not self.values.isdisjoint(value)
        elif self.bands and value is not None:
            is_match = any(band.holds(value) for band in self.bands)
        else:
            is_match = value in self.values
        if self.negated:
            return not is_match
        return is_match


class FormulaTest(Struct, frozen=True):
    """A test that is written as a formula, such as `odds < 1`."""

    passes: Callable[[Facts], object]
    """The test passes if this returns a true value."""
    words: str


class Condition(Struct, frozen=True):
    """A condition holds when every test of any one alternative passes."""

    alternatives: tuple[tuple[Test | FormulaTest, ...], ...]

    def __str__(self) -> str:
        phrases = []
        for tests in self.alternatives:
            phrases.append(" and ".join(test.words for test in tests))
        return ", or ".join(phrases)

    def holds(self, facts: Facts) -> bool:
        # `any` and `all` would be slower, and this runs a few hundred times for each key.
        for tests in self.alternatives:
            for test in tests:
                if not test.passes(facts):
                    break
            else:
                return True
        return False

    def as_predicate(self) -> Callable[[Facts], object]:
        """Return the quickest function that does what `holds` does, for use on every throw."""
        if len(self.alternatives) == 1:
            tests = self.alternatives[0]
            if len(tests) == 1:
                return tests[0].passes
        return self.holds


ALWAYS = Condition(alternatives=((),))
"""This has one alternative, with no test to fail."""
NEVER = Condition(alternatives=())


class Clause(Struct, frozen=True):
    """A rule in words, and when it applies."""

    when: Condition
    text: str
    source: Source
    left_out: bool = False
    """Whether Umpire only mentions the rule and does not apply it, though it could matter."""
    asks: str = ""
    """A refusal that is only for want of an answer names the input that would give it."""
