"""Reading the top level of a game file into a `Game`.

The rulings, events and shared inputs are read at once. Each chart, each kind of record, the
sequence and the glossary are read when the game is first asked for them, and add their problems
then. `checks.check_game` asks for them all.
"""

from functools import partial

from umpire.gamefile import limits
from umpire.gamefile.charts.chart import GameContext, read_chart
from umpire.gamefile.charts.inputs import read_input
from umpire.gamefile.reading.built_in import table_of
from umpire.gamefile.reading.naming import check_distinct, is_name, title_of
from umpire.gamefile.reading.node import Node, Problem, RawTable
from umpire.gamefile.sequences import read_sequence
from umpire.gamefile.tables.records import read_records
from umpire.games.protocol import GameDefinition
from umpire.model.aliases import NO_ALIASES, Aliases
from umpire.model.chart import Chart
from umpire.model.conditions import NEVER, Clause
from umpire.model.domains import InputKind
from umpire.model.game import Game, Sequence
from umpire.model.inputs import Input, Kept
from umpire.model.records import AllRecords, Records
from umpire.model.source import Source

_DEFAULT_SIDES = ("Side 1", "Side 2")


def read_game(
    raw: RawTable,
    name: str,
    source: Source,
    problems: list[Problem],
    *,
    definition: GameDefinition | None = None,
    aliases: Aliases = NO_ALIASES,
) -> Game:
    """Return the game, which is fit to use only if `problems` stays empty.

    `source` goes on every figure that names none of its own. Only a built-in game has a
    `definition`, so no other can name any Python.
    """
    node = Node(raw, (), problems)
    check_format(node)
    node.text("game")  # The library has named the game by it.
    source = node.source(source)
    chart_ids = _read_chart_ids(node)
    parts = _Parts(node, definition)
    kinds = tuple(kind for kind, _ in node.children("records", shorthand="file"))
    records = AllRecords(name, kinds, partial(parts.records, source))
    shared_inputs = dict(node.children("inputs"))
    rulings = {key: _read_ruling(entry, key) for key, entry in node.children("rulings")}
    events = {key: _read_event(entry, source) for key, entry in node.children("events", "text")}
    context = GameContext(
        source=source,
        shared_inputs={key: entry.raw for key, entry in shared_inputs.items()},
        rulings=rulings,
        events=events,
        chart_ids=chart_ids,
        raw_chart=parts.raw_chart,
        records=records,
        definition=definition,
    )
    kept = _read_kept_inputs(shared_inputs, context)
    game = Game(
        id=name,
        title=node.text("title", title_of(name)),
        sides=_read_sides(node),
        sides_named_by=node.one_of("sides_named_by", _choices_of_each_side(kept)),
        kept=kept,
        rulings=rulings,
        events=events,
        chart_ids=chart_ids,
        read_chart=partial(parts.chart, context),
        read_tab=parts.tab,
        read_title=parts.title,
        read_source=partial(parts.source, source),
        read_sequence=partial(parts.sequence, chart_ids),
        read_glossary=parts.glossary,
        records=records,
        aliases=aliases,
    )
    node.allow("sequence", "glossary")
    node.finish()
    return game


def check_format(node: Node) -> None:
    """Report a file that gives no format, or one that this Umpire cannot read."""
    newest = limits.FORMAT
    if "format" not in node:
        node.problem("", f"Add format = {newest} as the first line.")
        return
    version = node.whole("format", newest)
    cause = f"This Umpire reads formats 1 to {newest}, not {version}."
    if version > newest:
        node.problem("format", f"{cause} Upgrade Umpire.")
    elif version < 1:
        node.problem("format", f"{cause} Write format = {newest}.")


class _Parts:
    """Reads the parts of a game that wait until they are asked for."""

    def __init__(self, game: Node, definition: GameDefinition | None) -> None:
        self._game = game
        self._definition = definition

    def chart(self, context: GameContext, chart_id: str) -> Chart:
        return read_chart(self._chart_node(chart_id), chart_id, context)

    def raw_chart(self, chart_id: str) -> RawTable:
        return self._chart_node(chart_id).raw

    def title(self, chart_id: str) -> str:
        return self._unchecked(chart_id).text("title", title_of(chart_id))

    def tab(self, chart_id: str) -> str:
        return self._unchecked(chart_id).text("tab", self.title(chart_id))

    def source(self, of_the_game: Source, chart_id: str) -> Source:
        return self._unchecked(chart_id).source(of_the_game)

    def _unchecked(self, chart_id: str) -> Node:
        """Open a chart's TOML. Any problem in it is reported when the chart itself is read."""
        return Node(self.raw_chart(chart_id), place=(), problems=[])

    def sequence(self, chart_ids: tuple[str, ...]) -> Sequence:
        return read_sequence(self._open(self._game, "sequence"), chart_ids)

    def glossary(self) -> dict[str, str]:
        terms = self._open(self._game, "glossary")
        return {" ".join(term.split()): terms.text(term, None) for term in terms.raw}

    def records(self, source: Source, kind: str) -> Records:
        node = self._open(self._game.child("records"), kind)
        return read_records(node, kind, source)

    def _chart_node(self, chart_id: str) -> Node:
        return self._open(self._game.child("charts"), chart_id)

    def _open(self, parent: Node, key: str) -> Node:
        """Return the table under a key, which in a built-in game may be in a file of its own."""
        part = parent.get(key)
        if isinstance(part, str) and self._definition:
            return Node(table_of(part, self._definition), (*parent.place, key), parent.problems)
        return parent.child(key)


def _read_chart_ids(node: Node) -> tuple[str, ...]:
    chart_ids = tuple(node.table("charts"))
    check_distinct(node, "charts", chart_ids)
    if not chart_ids:
        node.problem("", "Add a chart, under [charts.NAME].")
    for chart_id in chart_ids:
        if not is_name(chart_id):
            node.child("charts").problem(chart_id, "Name a chart with letters, digits, - and _.")
    return chart_ids


def _read_kept_inputs(shared_inputs: dict[str, Node], context: GameContext) -> dict[str, Input]:
    """Return the inputs that a match keeps. A mirror is only a view of another, so is left out."""
    kept = {
        name: read_input(node, name, context.records, context.grammars)
        for name, node in shared_inputs.items()
        if "kept" in node
    }
    mirrors = [field for field in kept.values() if field.mirrors]
    for mirror in mirrors:
        if not _can_mirror(mirror, kept.get(mirror.mirrors)):
            fix = 'Name an input that has kept = "side" and the same values'
            shared_inputs[mirror.name].problem("mirrors", f'{fix}, and set kept = "enemy".')
        del kept[mirror.name]
    return kept


def _can_mirror(mirror: Input, original: Input | None) -> bool:
    if original is None or original.domain != mirror.domain:
        return False
    return original.kept is Kept.SIDE and mirror.kept is Kept.ENEMY


def _choices_of_each_side(kept: dict[str, Input]) -> list[str]:
    """Return the kept inputs that could give a side its name, such as its nation."""
    return [
        name
        for name, field in kept.items()
        if field.kept is Kept.SIDE and field.kind is InputKind.CHOICE
    ]


def _read_sides(node: Node) -> tuple[str, str]:
    sides = node.words("sides")
    if not sides:
        return _DEFAULT_SIDES
    if len(set(sides)) != 2:
        node.problem("sides", 'Name two sides, as sides = ["Blue", "Grey"].')
    return sides[0], sides[-1]


def _read_ruling(node: Node, name: str) -> Input:
    ruling = read_input(node, name)
    if ruling.kind is not InputKind.CHOICE:
        node.problem("", 'A ruling needs its readings, as choices = ["as-card", "errata"].')
    node.finish()
    return ruling


def _read_event(node: Node, source: Source) -> Clause:
    event = Clause(when=NEVER, text=node.text("text", None), source=node.source(source))
    node.finish()
    return event
