"""A chart's grids of figures, and what conditions can test in them."""

from collections.abc import Mapping

from umpire.gamefile.grids import read_lookup_grid
from umpire.gamefile.inputs import title_of
from umpire.gamefile.node import Node
from umpire.model.inputs import Input
from umpire.model.source import Source
from umpire.model.tables import Lookup
from umpire.typed.text import quoted


def read_lookups(node: Node, inputs: Mapping[str, Input], source: Source) -> dict[str, Lookup]:
    lookups = {}
    for name, entry in node.children("lookups"):
        of = entry.one_of("of", [key for key, field in inputs.items() if field.kind == "choice"])
        if grid := read_lookup_grid(entry, title_of(name), source):
            for choice in inputs[of].choices.keys() - set(grid.labels) if of else ():
                entry.problem("grid", f"Add a row for {quoted(choice)}, a choice of {of}.")
            lookups[name] = Lookup(grid, of)
            entry.finish()
    return lookups


def lookup_columns(lookups: Mapping[str, Lookup]) -> dict[str, Input]:
    return {
        f"{name}.{head}": Input(
            f"{name}.{head}", "choice", f"the row's {head}", "",
            choices={cell: cell for cell in ("yes", "no", *(row[index] for row in grid.cells))},
        )
        for name, (grid, of) in lookups.items()
        if of
        for index, head in enumerate(grid.heads)
    }  # fmt: skip
