"""What a built-in game provides besides its data.

Each game's package has a `definition.py` with one `GameDefinition`, called `DEFINITION`. The game's
TOML files name its entries, and a name that it lacks is a problem on loading:

    logic = "fire.ift"                  one of `procedures`
    [extensions]
    "terrain.cover" = ["terrain"]       one of `extensions`, and the inputs that set it off
    [traits]
    indirect_fire = true                one of `traits`
    [inputs.targets]
    grammar = "counters"                one of `grammars`
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, field

from umpire.engine.autofill import Autofill
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Procedure
from umpire.model.game import Game
from umpire.model.grammar import Grammar
from umpire.model.records import Records

if TYPE_CHECKING:  # An answer outside a match has no board, and need not wait for its modules.
    from umpire.model.board import Board

Entry = TypeVar("Entry")
MakeProcedure = Callable[[Worksheet], Procedure]
MakeGrammar = Callable[[Mapping[str, Records]], Grammar]


class Extension(Struct, frozen=True, kw_only=True):
    """Python that adds to a chart's own rules, whether those are data or Python."""

    fill_in: Callable[[Autofill], None] | None = None
    """Works out inputs from the counters and terrain. It runs before the modifiers."""
    extend: Callable[[Worksheet, Procedure], Procedure] | None = None
    """Returns the chart's procedure with something added, such as its effect on a stack."""


class ByFolder(Mapping[str, Entry]):
    """A game's procedures or extensions, of which each folder's are imported when first named.

    One roll needs few of them, and importing them all would slow every start.
    """

    def __init__(self, package: str, folders: Sequence[str], list_name: str) -> None:
        """Each of these folders of the package has an `extensions.py`, with a dict of this name."""
        self._package = package
        self._folders = folders
        self._list_name = list_name

    def __getitem__(self, name: str) -> Entry:
        folder = name.partition(".")[0]
        if folder not in self._folders:
            raise KeyError(name)
        return self._entries_of(folder)[name]

    def __iter__(self) -> Iterator[str]:
        for folder in self._folders:
            yield from self._entries_of(folder)

    def __len__(self) -> int:
        return sum(len(self._entries_of(folder)) for folder in self._folders)

    def _entries_of(self, folder: str) -> Mapping[str, Entry]:
        module = import_module(f"{self._package}.{folder}.extensions")
        entries: Mapping[str, Entry] = getattr(module, self._list_name)
        return entries


class GameDefinition(Struct, frozen=True, kw_only=True):
    folder: Path
    """Holds `game.toml`, the files that it names, and `names/format_N.toml` for each format."""
    procedures: Mapping[str, MakeProcedure] = field(default_factory=dict)
    """The rules of the charts that data cannot describe."""
    extensions: Mapping[str, Extension] = field(default_factory=dict)
    grammars: Mapping[str, MakeGrammar] = field(default_factory=dict)
    board: Callable[[Game], "Board"] | None = None
    """This makes the rules of the position, for a game that keeps one."""
    traits: tuple[str, ...] = ()
    """The facts that a chart may declare about itself, for Python that serves several charts."""
    fixed_charts: tuple[str, ...] = ()
    """The charts of data whose inputs and results the Python counts on.

    An overlay may change their figures but not their shape, as with any chart that has `logic`.
    """
