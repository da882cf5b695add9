"""Pools: rolls that are more than a fixed sum, with hits, symbols, rerolls or extra dice.

    rolls.attacker = { dice = "d6", count = "attack", hit_on = 5, reroll = 1 }

Some of a pool is fixed by the file, such as its die and the faces that are rerolled. The rest are
its figures, such as `count` and `hit_on`, which are formulas. So a pool is read into a function
from the facts to a `Roll`: with an attack of 4, the one above is "4 d6, which hit on 5 or 6".

A pool is scored in one of three ways. With `hits`, `hit_on` or `hit_at_most`, it counts hits.
Failing that, dice with symbols count each symbol that a formula uses, and other dice are added up.

The spans of the figures say how large the pool can get. `pool_size.py` explains that bound.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from math import log10

from msgspec import Struct
from msgspec.structs import replace

from umpire.gamefile import limits
from umpire.gamefile.charts.pool_dice import is_number_for_each_side, read_die
from umpire.gamefile.charts.pool_size import PoolSize, size_of_hits, size_of_sum, size_of_symbols
from umpire.gamefile.formulas.errors import FormulaError
from umpire.gamefile.formulas.scope import Scope
from umpire.gamefile.formulas.values import check_name
from umpire.gamefile.reading.node import Node
from umpire.model.conditions import Facts
from umpire.model.dice import Pool, ReadAs, Roll, Score
from umpire.model.formulas import Formula, Span, Stage
from umpire.text.wording import quoted

_HIT_KEYS = ("hits", "hit_on", "hit_at_most")
_POOL_KEYS = (*_HIT_KEYS, "count", "faces", "best", "worst", "reroll", "explode", "worth")
_MISSES = "misses"
_NAMES_OF_EVERY_ROLL = ("natural", "drm", "result")
_ROLLS_REMEMBERED = 256


def is_pool(roll: Node) -> bool:
    """Say whether an entry of `rolls` has any key that a plain roll has not."""
    return any(key in roll.raw for key in _POOL_KEYS)


class _Figures(Struct, frozen=True):
    """What a pool's figures come to in one situation."""

    count: int
    hit_on: int
    hit_at_most: int
    best: int
    worst: int
    rerolls: int


class _FigureFormulas(Struct, frozen=True):
    """A pool's figures as the file gives them."""

    count: Formula
    hit_on: Formula
    hit_at_most: Formula
    best: Formula
    worst: Formula
    rerolls: Formula

    @property
    def all(self) -> tuple[Formula, ...]:
        return self.count, self.hit_on, self.hit_at_most, self.best, self.worst, self.rerolls

    def evaluate(self, facts: Facts) -> _Figures:
        return _Figures(
            count=self.count.evaluate(facts),
            hit_on=self.hit_on.evaluate(facts),
            hit_at_most=self.hit_at_most.evaluate(facts),
            best=self.best.evaluate(facts),
            worst=self.worst.evaluate(facts),
            rerolls=self.rerolls.evaluate(facts),
        )


class PoolReader:
    """Reads the keys that make a roll a pool. Its figures may use the stages up to `latest`."""

    def __init__(self, node: Node, dice: Roll, scope: Scope, latest: int) -> None:
        self._node = node
        self._dice = dice
        self._scope = scope
        self._latest = latest

        self._die = read_die(node, dice)
        self.symbols = self._die.symbols
        self.counted_symbols: list[str] = []
        """The symbols that formulas use, in the order that a score has them."""
        # Every key is asked for, so that each is known to the advice about a misspelt one.
        hit_keys = [key for key in _HIT_KEYS if key in node]
        self._counts_hits = bool(hit_keys)
        self._counts_symbols = bool(self.symbols) and not self._counts_hits
        self._may_hit = self._read_faces("hits") if "hits" in node else frozenset(self._die.faces)

        self._exploding = self._read_faces("explode")
        self.depth = node.whole("depth", 0) if "explode" in node else 0
        """How often one die may explode."""
        self._rerolls_misses = node.get("reroll") == _MISSES and self._counts_hits
        self._rerolled = frozenset() if self._rerolls_misses else self._read_faces("reroll")
        self._worth = self._read_worth()
        self._check()

    def span(self) -> Span:
        """Return the span of the pool's sum or hits, before modifiers."""
        if self._counts_symbols:
            example = f"{self._node.place[-1]}.{self.symbols[0]}"
            raise FormulaError(f"These dice show symbols. Count one, as {example}.")
        worth = (0, 1) if self._counts_hits else self._worth
        fewest_kept, most_kept = self._dice_kept()
        return Span(low=fewest_kept * min(worth), high=most_kept * max(worth) * self._throws)

    def count_symbol(self, symbol: str) -> int:
        """Make a symbol part of the score, and return its index there.

        Symbols that no formula uses are left out, since each one multiplies the scores.
        """
        if self._counts_hits:
            raise FormulaError("This roll counts hits. Remove `hits` to count its symbols apart.")
        if symbol not in self.counted_symbols:
            self.counted_symbols.append(symbol)
        return self.counted_symbols.index(symbol)

    def span_of_symbol(self, symbol: str) -> Span:
        return Span(0, self._most_dice * self._throws * self._die.most_on_a_side(symbol))

    def read_figures(self) -> None:
        """Read the figures, if no formula has needed them yet, and record what they depend on."""
        for formula in self._figures.all:
            self._scope.depend_on(formula.text, formula)

    def finish(self) -> Callable[[Facts], Roll]:
        """Return the function that gives the roll in a situation, once all formulas are read."""
        if self._counts_symbols and not self.counted_symbols:
            self.count_symbol(self.symbols[0])  # A score cannot be empty.
        evaluate = self._figures.evaluate
        # The odds ask for this roll after each throw of the earlier ones, mostly with like figures.
        roll_with = lru_cache(maxsize=_ROLLS_REMEMBERED)(self._roll_with)
        return lambda facts: roll_with(evaluate(facts))

    def check_size(self) -> int:
        """Return the most scores that the finished pool can have, or report it as too large."""
        size = self._size()
        _, most_kept = self._dice_kept()
        steps = size.steps(drops_dice=most_kept < size.dice, count_is_rolled=not self.is_settled)
        if steps > limits.POOL_STEPS:
            cause = f"Up to {size.dice} such dice are too many to count exactly."
            limit = f"The limit is {limits.POOL_STEPS:,} steps. Lower count or depth."
            self._node.problem("", f"{cause} {limit}")
            return 1  # The chart need not report the same dice again.
        return size.scores

    @property
    def is_settled(self) -> bool:
        """Whether its figures are known before any dice are thrown."""
        return all(formula.stage <= Stage.TABLE for formula in self._figures.all)

    @property
    def odds_digits(self) -> float:
        """The most digits that this pool adds to the denominator of a chance."""
        throws_of_each_die = self._throws
        if "reroll" in self._node:
            throws_of_each_die += max(int(self._figures.rerolls.span.high), 0)
        return self._most_dice * throws_of_each_die * log10(len(self._die.faces))

    # What the file fixes

    def _read_faces(self, key: str) -> frozenset[int]:
        """Read a key that names faces, by their numbers or by their symbols."""
        faces: set[int] = set()
        for word in self._node.words(key):
            named = self._die.faces_named_by(word)
            if not named:
                examples = f'"{max(self._die.faces)}", a range, a symbol'
                if key == "reroll":
                    examples += f', or with hits "{_MISSES}"'
                self._node.problem(key, f"No face is {quoted(word)}. Give {examples}.")
            faces |= named
        return frozenset(faces)

    def _read_worth(self) -> tuple[int, ...]:
        """Return what each side adds to a sum: its number, unless `worth` lists others."""
        faces = self._die.faces
        written = self._node.get("worth")
        if written is None:
            return faces
        is_added_up = not (self.symbols or self._counts_hits)
        if is_added_up and is_number_for_each_side(written) and len(written) == len(faces):
            return tuple(written)
        fix = "For plain dice, list a number for each side, as [0, 0, 0, 1, 1, 2]."
        self._node.problem("worth", fix)
        return faces

    def _check(self) -> None:
        node = self._node
        if self._dice.tens_and_units:
            node.problem("dice", "d66 cannot be a pool. Use d6.")
        if "explode" in node and not 1 <= self.depth <= limits.DEPTH:
            fix = f"Say how often one die may explode: depth = 1 to {limits.DEPTH}."
            node.problem("depth", fix)
            self.depth = 0
        if "best" in node and "worst" in node:
            node.problem("worst", "Keep the best or the worst, not both.")
        if self._counts_symbols and ("best" in node or "worst" in node):
            node.problem("faces", "Symbols have no best or worst. Remove it, or give `hits`.")
        faces = Node({}, (*node.place, "faces"), node.problems)
        for symbol in self.symbols:
            check_name(faces, symbol, _NAMES_OF_EVERY_ROLL)

    # The figures, and how large they can get

    @cached_property
    def _figures(self) -> _FigureFormulas:
        """Read the figures on first use, by when every name that they may use is defined."""
        most_count = limits.POOL // self._dice.dice
        return _FigureFormulas(
            count=self._read_figure("count", default=1, most=most_count),
            hit_on=self._read_figure("hit_on", default=0),
            hit_at_most=self._read_figure("hit_at_most", default=limits.FIGURE),
            best=self._read_figure("best", default=0),
            worst=self._read_figure("worst", default=0),
            rerolls=self._read_rerolls(),
        )

    def _read_rerolls(self) -> Formula:
        if "rerolls" in self._node and "reroll" in self._node:
            return self._read_figure("rerolls", default=1, most=limits.DEPTH)
        return _constant(1)

    def _read_figure(self, key: str, *, default: int, most: int | None = None) -> Formula:
        if key not in self._node:
            return _constant(default)
        formula = self._scope.read_whole(self._node, key, self._latest)
        if most is not None and formula.span.high > most:
            cause = f"It can be {formula.span.high}, and the limit is {most}."
            fix = f"Lower the input's max, or write min({formula.text}, {most})."
            self._node.problem(key, f"{cause} {fix}")
            # A small span keeps the other limits from reporting the same fault.
            return replace(formula, span=Span(1, 1))
        return formula

    @property
    def _throws(self) -> int:
        """The most dice that one die can become, by exploding."""
        return 1 + self.depth

    @property
    def _most_dice(self) -> int:
        return self._dice_for(int(self._figures.count.span.high))

    def _dice_for(self, count: int) -> int:
        """Return how many dice are thrown for a count. Three of `2d6` are six dice."""
        return max(count, 0) * self._dice.dice

    def _dice_kept(self) -> tuple[int, int]:
        """Return the fewest and the most dice that count towards the score."""
        fewest = self._dice_for(int(self._figures.count.span.low))
        most = self._most_dice
        if "best" in self._node:
            kept = self._figures.best.span
        elif "worst" in self._node:
            kept = self._figures.worst.span
        else:
            return fewest, most
        # At least one die is always kept.
        fewest = min(fewest, max(int(kept.low), 1))
        most = min(most, max(int(kept.high), 1))
        return fewest, most

    def _size(self) -> PoolSize:
        dice = self._most_dice
        if self._counts_symbols:
            return size_of_symbols(self._die, self.counted_symbols, dice=dice, throws=self._throws)
        highest = int(self.span().high)
        if self._counts_hits:
            return size_of_hits(dice=dice, throws=self._throws, most_hits=highest)
        return size_of_sum(self._worth, dice=dice, throws=self._throws, highest_sum=highest)

    # The roll in one situation

    def _roll_with(self, figures: _Figures) -> Roll:
        faces = self._die.faces
        hits = {face for face in self._may_hit if figures.hit_on <= face <= figures.hit_at_most}
        rerolled = frozenset(faces) - hits if self._rerolls_misses else self._rerolled
        pool = Pool(
            faces=faces,
            worth=tuple(self._score_of_each_side(hits)),
            rerolled=rerolled,
            rerolls=max(figures.rerolls, 0) if rerolled else 0,
            exploding=self._exploding,
            depth=self.depth,
            keep=self._keep(figures),
            symbols=tuple(map(tuple, self._die.symbols_on.values())),
        )
        is_counted = self._counts_hits or self._counts_symbols
        return Roll(
            dice=self._dice_for(figures.count),
            low=min(faces),
            high=max(faces),
            name=self._dice.name,
            read_as=ReadAs.COUNT if is_counted else ReadAs.SUM,
            pool=pool,
        )

    def _score_of_each_side(self, hits: set[int]) -> list[Score]:
        if self._counts_symbols:
            return self._die.counts_by_side(self.counted_symbols)
        if self._counts_hits:
            return [(int(face in hits),) for face in self._die.faces]
        return [(worth,) for worth in self._worth]

    def _keep(self, figures: _Figures) -> int:
        """Return `Pool.keep`: so many of the best dice, of the worst if negative, or 0 for all."""
        if "worst" in self._node:
            return -max(figures.worst, 1)
        if "best" in self._node:
            return max(figures.best, 1)
        return 0


def _constant(value: int) -> Formula:
    return Formula(str(value), lambda facts: value, Span(value, value))
