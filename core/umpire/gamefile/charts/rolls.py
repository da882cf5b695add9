"""A chart's rolls: their dice, and the names that formulas have for them.

A chart has either plain `dice`, whose roll is named `roll`, or named `rolls`, made in the order
written. Each defines names such as `attacker`, `attacker.natural` and `attacker.doubles`.

How much of a roll matters follows from which of those names are used, so it cannot be misdeclared.
If formulas use only the total of 2d6, the odds count 11 scores. Once one uses `roll.first`, they
count all 36 throws. That is why a roll is finished last, when every formula has been read.
"""

from collections.abc import Callable
from functools import cached_property, partial
from math import log10
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from umpire.gamefile import limits
from umpire.gamefile.charts.pools import PoolReader, is_pool
from umpire.gamefile.formulas.conditions import read_condition
from umpire.gamefile.formulas.scope import Scope
from umpire.gamefile.formulas.values import RESERVED, check_name
from umpire.gamefile.grids.rows import natural_range
from umpire.gamefile.reading.naming import title_of
from umpire.gamefile.reading.node import Node
from umpire.model.conditions import ALWAYS, Facts
from umpire.model.dice import ReadAs, Roll, Score, read_roll
from umpire.model.formulas import TRUTH, Formula, Span, Stage
from umpire.model.rules import RollRule, key_of
from umpire.text.wording import quoted

_PLAIN_ROLL = "roll"
_LONGEST_D66_STEP = 5
"""On d66, a modifier of 1 takes 16 to 21."""


def _second_die(faces: Score) -> int:
    """Return the second die's face, or that of the only die."""
    return faces[1] if len(faces) > 1 else faces[0]


def _has_doubles(faces: Score) -> bool:
    return len(set(faces)) < len(faces)


_READINGS_OF_FACES: dict[str, Callable[[Score], int]] = {
    "first": itemgetter(0),
    "second": _second_die,
    "last": itemgetter(-1),
    "lowest": min,
    "highest": max,
    "doubles": _has_doubles,
}


class FinishedRoll(Struct, frozen=True):
    """A roll's rule, with the figures that the limits on a chart's size are about."""

    rule: RollRule
    most_scores: int
    odds_digits: float
    """The most digits that it adds to the denominator of a chance."""


class RollReader:
    """Reads one roll, in three steps: `define_names`, `read_formulas` and `finish`."""

    def __init__(self, node: Node, name: str, stage: int, dice: Roll | None, scope: Scope) -> None:
        """`dice` is None if they could not be read, or if the roll lists its own `faces`."""
        self.node = node
        self.name = name
        self.stage = stage
        """Its place among the chart's rolls, from 0."""
        self.target = name
        """What its modifiers have as `Modifier.to`. The chart's main roll has this emptied."""
        self._scope = scope
        self._has_dice = dice is not None
        self.title = node.text("title", title_of(name).lower())
        usual_prompt = "the roll" if name == _PLAIN_ROLL else f"the {self.title} roll"
        self.dice = replace(dice or Roll(1), name=node.text("prompt", usual_prompt))
        self.prefix = node.text("prefix")

        self._when = ALWAYS
        self._span_of_drm: Callable[[], Span] = Span  # It is 0 until `define_names`.
        self._faces_are_used = False
        self._total_is_used = False

    @property
    def words(self) -> str:
        if "faces" in self.node:
            return "special dice"
        if "count" in self.node:
            return f"a pool of {self.dice}"
        return str(self.dice)

    @property
    def plain_dice(self) -> Roll | None:
        """Its dice, unless it is a pool or they could not be read."""
        if self._has_dice and not is_pool(self.node):
            return self.dice
        return None

    @cached_property
    def _pool(self) -> PoolReader | None:
        if not is_pool(self.node):
            return None
        return PoolReader(self.node, self.dice, self._scope, latest=self.stage - 1)

    def define_names(self, span_of_drm: Callable[[], Span]) -> None:
        """Define the roll's names. `span_of_drm` is asked later, when the modifiers are read."""
        self._span_of_drm = span_of_drm
        scope = self._scope
        scope.define(self.name, self.final_total)
        scope.define(f"{self.name}.natural", self._natural_total)
        scope.define(f"{self.name}.drm", self._drm)
        if self._pool:
            for symbol in self._pool.symbols:
                scope.define(f"{self.name}.{symbol}", partial(self._count_of, self._pool, symbol))
        else:
            for reading in _READINGS_OF_FACES:
                scope.define(f"{self.name}.{reading}", partial(self._from_faces, reading))

    def read_formulas(self) -> None:
        """Read the roll's own formulas, which may use the rolls before it."""
        self._when = read_condition(self.node, self._scope, self.stage - 1)
        if self._pool:
            self._pool.read_figures()

    def finish(self) -> FinishedRoll:
        """Return the roll as the engine needs it, once every formula of the chart is read."""
        pool = self._pool
        if pool:
            roll = pool.finish()
            most_scores = pool.check_size()
            odds_digits = pool.odds_digits
        else:
            roll = self._plain_roll()
            most_scores = self._most_plain_scores()
            odds_digits = log10(self.dice.combinations)
        rule = RollRule(
            name=self.name,
            title=self.title,
            target=self.target,
            when=self._when,
            roll=roll,
            is_settled=pool is None or pool.is_settled,
            counts=tuple(pool.counted_symbols) if pool else (),
            by_enemy=self.node.one_of("by", ("roller", "enemy")) == "enemy",
            is_pool=pool is not None,
            has_symbols=bool(pool and pool.symbols),
            depth=pool.depth if pool else 0,
            is_read_by_faces=self._faces_are_used and not self._total_is_used,
        )
        self.node.finish()
        return FinishedRoll(rule, most_scores, odds_digits)

    def _plain_roll(self) -> Callable[[Facts], Roll]:
        dice = self.dice
        if self._faces_are_used:
            dice = replace(dice, read_as=ReadAs.ORDER)
        return lambda facts: dice

    def _most_plain_scores(self) -> int:
        if self._faces_are_used or self.dice.tens_and_units:
            return self.dice.combinations
        low, high = self._natural_span().ends
        return int(high - low + 1)

    @property
    def _may_be_skipped(self) -> bool:
        """Whether it has a `when`. A roll that is not made counts as 0, and has no score."""
        return "when" in self.node

    def _natural_span(self) -> Span:
        span = self._pool.span() if self._pool else Span(*natural_range(self.dice))
        if self._may_be_skipped:
            return replace(span, low=min(span.low, 0))
        return span

    # What each name stands for

    def final_total(self) -> Formula:
        """Return the formula for the roll with its modifiers."""
        natural = self._natural_total().span
        drm = self._span_of_drm()
        step = _LONGEST_D66_STEP if self.dice.tens_and_units else 1
        span = Span(low=natural.low + step * drm.low, high=natural.high + step * drm.high)
        return Formula(self.name, itemgetter(key_of(self.name)), span, stage=self.stage)

    def _natural_total(self) -> Formula:
        self._total_is_used = True
        evaluate = itemgetter(key_of(self.name, "natural"))
        return Formula(self.name, evaluate, self._natural_span(), stage=self.stage)

    def _drm(self) -> Formula:
        evaluate = itemgetter(key_of(self.name, "drm"))
        return Formula(self.name, evaluate, self._span_of_drm(), stage=Stage.MODIFIERS)

    def _from_faces(self, reading: str) -> Formula:
        """Return the formula for a name such as `roll.first`, which needs the single dice."""
        self._faces_are_used = True
        read = _READINGS_OF_FACES[reading]
        score_key = key_of(self.name, "score")

        def evaluate(facts: Facts) -> int:
            faces = facts[score_key]
            if faces is None:
                faces = (0,)
            return read(faces)

        lowest_face = 0 if self._may_be_skipped else self.dice.low
        span = TRUTH if reading == "doubles" else Span(lowest_face, self.dice.high)
        return Formula(reading, evaluate, span, stage=self.stage)

    def _count_of(self, pool: PoolReader, symbol: str) -> Formula:
        index = pool.count_symbol(symbol)
        score_key = key_of(self.name, "score")

        def evaluate(facts: Facts) -> int:
            counts: Score | None = facts[score_key]
            return 0 if counts is None else counts[index]

        return Formula(symbol, evaluate, pool.span_of_symbol(symbol), stage=self.stage)


def read_rolls(chart: Node, scope: Scope) -> list[RollReader]:
    """Start to read a chart's named `rolls`, or else its plain `dice`."""
    named = list(chart.children("rolls", "dice"))
    if not named:
        return read_plain_roll(chart, scope)
    if "dice" in chart:
        chart.problem("dice", "Give `dice` for one plain roll, or `rolls`, not both.")
    if len(named) > limits.DEPTH:
        chart.problem("rolls", f"Keep a chart to {limits.DEPTH} rolls.")
    for name, _ in named:
        check_name(chart.child("rolls"), name, RESERVED)

    rolls = []
    for stage, (name, node) in enumerate(named[: limits.DEPTH]):
        dice = _read_dice(node, required="faces" not in node, of_a_pool=is_pool(node))
        rolls.append(RollReader(node, name, stage=stage, dice=dice, scope=scope))
    return rolls


def read_plain_roll(chart: Node, scope: Scope) -> list[RollReader]:
    """Start to read the one roll of a chart's plain `dice`. The list is empty if it has none."""
    if "dice" not in chart:
        return []
    dice = _read_dice(chart, required=False, of_a_pool=False)
    no_keys = Node({}, (), [])
    return [RollReader(no_keys, _PLAIN_ROLL, stage=0, dice=dice, scope=scope)]


def _read_dice(node: Node, *, required: bool, of_a_pool: bool) -> Roll | None:
    text = node.text("dice", None if required else "")
    if not text:
        return None
    dice = read_roll(text)
    if dice is None:
        kinds = "d6, 2d6, 3d6, d10 (1-10), d0-9, d20, d66 or d100"
        node.problem("dice", f"Cannot read the dice {quoted(text)}. Write them as {kinds}.")
        return None
    # A formula may ask for each die of a plain roll. A pool has a limit of its own.
    if dice.combinations > limits.DICE_COMBINATIONS and not of_a_pool:
        fix = 'Use fewer dice, or make them a pool: dice = "d6" and count = 10 under rolls.NAME.'
        node.problem("dice", f"{dice} has over {limits.DICE_COMBINATIONS:,} combinations. {fix}")
        return None
    return dice
