"""Reading one chart's declaration into a `Chart`.

The order matters, because each part may use the names of those before it: first the inputs, then
the lookups, then the procedure (rolls, values, modifiers, table and outcomes), and last the
refusals, notes and follow-ups. The `Scope` gathers those names as it goes.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from umpire.gamefile.charts.follow_ups import FollowUps
from umpire.gamefile.charts.inputs import read_input
from umpire.gamefile.charts.modifiers import EFFECTS, Declared
from umpire.gamefile.charts.procedures import ProcedureDraft
from umpire.gamefile.charts.rounds import check_size_of_rounds, read_rounds
from umpire.gamefile.formulas.conditions import read_clause, read_condition
from umpire.gamefile.formulas.scope import Scope
from umpire.gamefile.reading.naming import check_distinct, title_of
from umpire.gamefile.reading.node import Node, RawTable, table_at
from umpire.gamefile.tables.lookups import define_figures, lookup_columns, read_lookups
from umpire.gamefile.tables.records import define_parts_of
from umpire.games.protocol import GameDefinition, MakeGrammar, MakeProcedure
from umpire.model.answers import OK
from umpire.model.chart import Chart, ChartExtension, Tally
from umpire.model.conditions import NEVER, Clause
from umpire.model.formulas import Stage
from umpire.model.inputs import NO_LETTER, Input, Owner
from umpire.model.records import AllRecords
from umpire.model.source import Source
from umpire.model.steps import StepKind
from umpire.model.tables import Lookup, Table

_OTHER_DRM = {
    "label": "Other DRM",
    "min": -20,
    "max": 20,
    "add": 1,
    "source": "user",
    "reference": "typed in",
    "rule": "",
    "help": "Any modifier to the dice that has no field of its own.",
}
"""The input `other`, which a chart gets without declaring it."""

_NOT_A_PLAIN_SUM = {"hits", "hit_on", "hit_at_most", "faces", "of", "table"}
"""A roll with one of these keys counts hits or symbols, or reads a column of its own."""


class GameContext(Struct, frozen=True, kw_only=True):
    """What a chart's declaration may draw on from its game."""

    source: Source
    shared_inputs: Mapping[str, RawTable]
    rulings: Mapping[str, Input]
    events: Collection[str]
    chart_ids: Collection[str]
    raw_chart: Callable[[str], RawTable]
    """Returns another chart's declaration, to borrow a grid from."""
    records: AllRecords
    definition: GameDefinition | None
    """The Python that a built-in game's charts may name. A user's game has none."""

    @property
    def grammars(self) -> Mapping[str, MakeGrammar]:
        return self.definition.grammars if self.definition else {}


class _Notes(Struct):
    all: dict[str, Clause] = field(default_factory=dict)
    after_dice: dict[str, Clause] = field(default_factory=dict)
    """Those whose `when` cannot be tested until the dice are thrown."""


def read_chart(node: Node, name: str, game: GameContext) -> Chart:
    source = node.source(game.source)
    title = node.text("title", title_of(name))
    logic = _read_logic(node, game.definition)
    awaits_table = logic is not None and node.flag("awaits_table")
    # A chart whose card lacks its table is read like any other once a user supplies one.
    is_data = logic is None or (awaits_table and ("table" in node or "dice" in node))
    takes_other = node.flag("other", default=_has_one_sum(node))
    node.raw = {
        **node.raw,
        "inputs": _with_shared_inputs(node, game, takes_other=takes_other),
        **_borrowed_parts(node, game),
    }

    input_nodes = dict(node.children("inputs"))
    inputs = _read_inputs(node, input_nodes, game)
    lookups = read_lookups(node, inputs, source)
    rulings = node.several_of("rulings", game.rulings)
    scope = _new_scope({key: game.rulings[key] for key in rulings}, inputs, lookups)

    modifiers = _declared_modifiers(node, input_nodes, inputs)
    procedure = ProcedureDraft(node, scope, modifiers, source, is_data=is_data)
    _check_roll_names(node, inputs)
    _finish_inputs(input_nodes, inputs, scope, source)
    procedure.read(game.events, rulings)
    for modifier in modifiers:
        modifier.node.finish()

    refusals = [_read_refusal(entry, inputs, scope, source) for entry in node.entries("refusals")]
    notes = _read_notes(node, scope, source)
    legend = procedure.legend
    results = list(legend.entries) or [OK]
    follow_ups = FollowUps(node, [*results, *game.events], game.chart_ids, scope)
    rounds = read_rounds(node, inputs, scope, follow_ups) if is_data else None
    rules = replace(
        procedure.finish(),
        dice_notes=notes.after_dice,
        handed_on=tuple(follow_ups.handed_on),
        rounds=rounds,
    )
    check_size_of_rounds(node, rules, inputs)
    numbers = _numbers_on_the_form(inputs)
    chart = Chart(
        id=name,
        title=title,
        tab=node.text("tab", title),
        help=node.text("help"),
        source=source,
        roll=procedure.rolls[0].dice if procedure.rolls else None,
        dice=", ".join(dict.fromkeys(roll.words for roll in procedure.rolls)),
        inputs=inputs,
        main=node.one_of("main", numbers) or _first_strength(procedure.table, numbers),
        rulings=tuple(rulings),
        modifiers=tuple(procedure.modifiers.all),
        caps=_read_caps(node.child("caps")),
        refusals=tuple(refusals),
        notes=notes.all,
        table=procedure.table,
        lookups=lookups,
        outcomes=legend.entries,
        follow_ups=follow_ups.rules,
        goal=legend.goal(),
        tally=_read_tally(node.child("tally")) if game.definition else None,
        awaits_table=awaits_table,
        rolled_by_target=node.one_of("rolled_by", ("firer", "target")) == "target",
        parts=legend.parts.parts,
        rules=rules,
        logic=logic,
        extensions=_read_extensions(node, game.definition, inputs),
        traits=_read_traits(node, game.definition),
        distance=node.one_of("distance", numbers),
        also_called=tuple(node.words("also_called")),
        example=node.text("example", ""),
        shows=tuple(node.several_of("shows", game.records)),
        is_secret=node.flag("secret"),
    )
    node.finish()
    return chart


def _read_refusal(node: Node, inputs: Collection[str], scope: Scope, source: Source) -> Clause:
    asks = node.one_of("asks", inputs)
    return replace(read_clause(node, scope, Stage.MODIFIERS, source), asks=asks)


# What a chart takes from its game, and from other charts


def _has_one_sum(chart: Node) -> bool:
    """Say whether it is plain what a free modifier would be added to."""
    rolls = chart.raw.get("rolls")
    if not isinstance(rolls, dict):
        return "dice" in chart
    if any(_NOT_A_PLAIN_SUM & table_at(rolls, name).keys() for name in rolls):
        return False
    table = chart.raw.get("table")
    reads_first_roll = isinstance(table, dict) and "row" not in table
    return len(rolls) == 1 or reads_first_roll


def _with_shared_inputs(chart: Node, game: GameContext, *, takes_other: bool) -> RawTable:
    """Return the chart's inputs, each laid over the game's shared input of the same name."""
    inputs = dict(chart.table("inputs"))
    shared_inputs = dict(game.shared_inputs)
    if takes_other:
        shared_inputs["other"] = {**_OTHER_DRM, "everywhere": True}
    for name, shared in shared_inputs.items():
        if name not in inputs and shared.get("everywhere") is not True:
            continue
        declared = inputs.get(name, {})
        if isinstance(declared, dict):
            inputs[name] = {**shared, **declared}
    return inputs


def _borrowed_parts(chart: Node, game: GameContext) -> RawTable:
    """Return the chart's lookups, table and results, with those that name a chart filled in."""
    parts: RawTable = {"lookups": {}}
    for name, lookup in chart.table("lookups").items():
        parts["lookups"][name] = _borrow(chart, game, lookup, path=("lookups", name))
    for key in ("table", "results"):
        if key in chart:
            parts[key] = _borrow(chart, game, chart.raw[key], path=(key,))
    table = table_at(parts, "table")
    if isinstance(table.get("from"), str):
        lent = _borrow(chart, game, table["from"], path=("table",))
        if isinstance(lent, dict):
            changes = {key: value for key, value in table.items() if key != "from"}
            parts["table"] = {**lent, **changes}
    return parts


def _borrow(chart: Node, game: GameContext, value: Any, path: tuple[str, ...]) -> Any:
    """If `value` names a chart that has a table at `path`, return that table; else `value`."""
    if not isinstance(value, str):
        return value
    lender = chart.known(path[0], value, game.chart_ids)
    if not lender:
        return value
    table = game.raw_chart(lender)
    for key in path:
        if not isinstance(table.get(key), dict):
            return value
        table = table[key]
    return table


# Inputs


def _read_inputs(
    chart: Node, input_nodes: Mapping[str, Node], game: GameContext
) -> dict[str, Input]:
    inputs = {
        name: read_input(node, name, game.records, game.grammars)
        for name, node in input_nodes.items()
    }
    check_distinct(chart, "inputs", [*inputs, *game.rulings])
    _check_letters(chart, inputs)
    for name in inputs:
        if inputs[name].kept and name not in game.shared_inputs:
            chart.problem("inputs", f"To keep {name} with the match, declare it under [inputs].")
    _set_owners(chart.child("owners"), inputs)
    return inputs


def _check_letters(chart: Node, inputs: Mapping[str, Input]) -> None:
    """Report two fields of one group that have the same key."""
    holders: dict[tuple[str, str], str] = {}
    for name, spec in inputs.items():
        if spec.key in ("", NO_LETTER):
            continue
        holder = holders.setdefault((spec.group, spec.key), name)
        if holder != name:
            clash = f"{holder} and {name} both have the key {spec.key}."
            chart.problem("inputs", f"{clash} Change one.")


def _set_owners(owners: Node, inputs: dict[str, Input]) -> None:
    """Give each input the owner that `owners` lists it under. The others are the unit's."""
    for owner in Owner:
        for name in owners.several_of(owner.value, inputs):
            inputs[name] = replace(inputs[name], owner=owner)
    owners.finish()


def _finish_inputs(
    input_nodes: Mapping[str, Node], inputs: dict[str, Input], scope: Scope, source: Source
) -> None:
    """Read the keys of each input that name other inputs, and add its `only` to it."""
    for name, node in input_nodes.items():
        # These two have been used already, and are read here only to be checked.
        node.flag("everywhere")
        node.several_of("cleared_by", inputs)
        input_source = node.source(source)
        if "only" in node:
            only = read_clause(node.child("only"), scope, Stage.INPUTS, input_source)
            inputs[name] = replace(inputs[name], only=only)


def _check_roll_names(chart: Node, inputs: Mapping[str, Input]) -> None:
    for name in table_at(chart.raw, "rolls"):
        if name in inputs:
            chart.child("rolls").problem(name, "An input has this name too. Rename one.")


def _numbers_on_the_form(inputs: Mapping[str, Input]) -> list[str]:
    return [
        name
        for name, spec in inputs.items()
        if spec.numbers and not spec.hidden and name != "other"
    ]


def _first_strength(table: Table | None, numbers: Collection[str]) -> str:
    """Return the first of `numbers` that finds the table's column, or ""."""
    if table:
        for name in table.of:
            if name in numbers:
                return name
    return ""


# Rules


def _new_scope(
    rulings: Mapping[str, Input], inputs: Mapping[str, Input], lookups: Mapping[str, Lookup]
) -> Scope:
    """Return a scope with the names that are known before anything is worked out."""
    scope = Scope({**rulings, **inputs, **lookup_columns(lookups)})
    define_figures(lookups, scope)
    for spec in inputs.values():
        define_parts_of(spec, scope)
    return scope


def _declared_modifiers(
    chart: Node, input_nodes: Mapping[str, Node], inputs: Mapping[str, Input]
) -> list[Declared]:
    """Return everything that may declare a modifier: each input, and each of `modifiers`."""
    declared = [Declared(name, node, inputs[name]) for name, node in input_nodes.items()]
    for name, node in chart.children("modifiers"):
        its_input = inputs.get(node.one_of("of", inputs))
        declared.append(Declared(name, node, its_input))
        if not any(key in node for key in EFFECTS):
            node.problem("", "Say what the modifier does: add, shift or times.")
    return declared


def _read_caps(node: Node) -> dict[StepKind, tuple[int, int]]:
    caps = {}
    for key in ("add", "shift"):
        match node.get(key):
            case [int(low), int(high)] if low <= high:
                caps[EFFECTS[key]] = (low, high)
            case None:
                pass
            case _:
                node.problem(key, f"Give the lowest and the highest total, as {key} = [-3, 3].")
    node.finish()
    return caps


def _read_notes(chart: Node, scope: Scope, source: Source) -> _Notes:
    notes = _Notes()
    for name, node in chart.children("notes", shorthand="text"):
        with scope.watching() as needs:
            # A note with no `when` is shown only where a built-in game's Python cites it.
            when = read_condition(node, scope, Stage.OUTCOME, NEVER)
        notes.all[name] = Clause(
            when=when,
            text=node.text("text", None),
            source=node.source(source),
            left_out=node.flag("left_out"),
        )
        if needs.stage > Stage.MODIFIERS:
            notes.after_dice[name] = notes.all[name]
        node.finish()
    return notes


# What only a built-in chart may declare. In a user's game, these keys are reported as unknown.


def _read_logic(chart: Node, definition: GameDefinition | None) -> MakeProcedure | None:
    if definition is None:
        return None
    return definition.procedures.get(chart.one_of("logic", definition.procedures))


def _read_extensions(
    chart: Node, definition: GameDefinition | None, inputs: Mapping[str, Input]
) -> tuple[ChartExtension, ...]:
    if definition is None:
        return ()
    node = chart.child("extensions")
    extensions = []
    for key in node.raw:
        name = node.known(key, key, definition.extensions)
        if name:
            provided = definition.extensions[name]
            triggers = tuple(node.several_of(key, inputs))
            extensions.append(ChartExtension(triggers, provided.fill_in, provided.extend))
    return tuple(extensions)


def _read_traits(chart: Node, definition: GameDefinition | None) -> dict[str, bool | str]:
    if definition is None:
        return {}
    node = chart.child("traits")
    traits: dict[str, bool | str] = {}
    for name in definition.traits:
        if isinstance(node.get(name), str):
            traits[name] = node.text(name)
        elif node.flag(name):
            traits[name] = True
    node.finish()
    return traits


def _read_tally(node: Node) -> Tally | None:
    if not node.raw:
        return None
    return Tally(
        value=node.text("value", None),
        limit=node.text("limit", None),
        unit=node.text("unit", None),
        step=node.text("step", "square"),
        spent=node.text("spent", ""),
    )
