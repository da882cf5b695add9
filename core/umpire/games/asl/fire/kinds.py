"""The kinds of fire, such as Prep Fire and Subsequent First Fire, and what each allows."""

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.model.source import Source
from umpire.text.numbers import Number, read_number

USUAL_KIND = {"MPh": "first", "DFPh": "final", "AFPh": "advancing"}
"""These are the phases in which there is no Prep Fire, each with the kind that stands for it."""


class KindOfFire(Struct, frozen=True, kw_only=True):
    """A row of the table in `fire_phase.toml`."""

    name: str
    label: str
    source: Source
    multiplier: Number
    lowers_breakdown_by: int
    is_first_fire: bool
    """Whether it is made in the MPh, and so leaves residual FP."""
    allows_rof: bool

    @property
    def is_sustained(self) -> bool:
        """Say whether an MG would use Sustained Fire for it (A9.3)."""
        return self.name in ("subsequent", "protective", "final-marked")

    @property
    def is_only_at_adjacent(self) -> bool:
        return self.name in ("protective", "final-marked")  # A8.31, A8.4

    @property
    def forgoes_movement(self) -> bool:
        """Say whether it is declared in the PFPh, in place of moving."""
        return self.name in ("prep", "opportunity")


def fill_in_from_phase(autofill: Autofill) -> None:
    """Let the phase give the kind of fire, unless another has been chosen (A7.1, A7.24).

    A gun's hit is left alone, since its To Hit roll has said whether it was First Fire.
    """
    usual = USUAL_KIND.get(autofill["phase"])
    if usual is None or autofill.is_set("fire") or autofill["ordnance"] != "no":
        return
    autofill.offer("fire", usual, shown=True)
    label = autofill.field("fire").show(usual)
    autofill.note("phase", f"In the {autofill['phase']} the kind of fire is {label}", "A7.1")


def kind_of_fire(autofill: Autofill, name: str = "") -> KindOfFire:
    """Look up a kind of fire by its name, or else the one that the attack uses."""
    name = name or autofill["fire"]
    lookup = autofill.chart.lookups[autofill.name_for("kinds", "lookups")]
    cells = dict(zip(lookup.grid.heads, lookup.grid.cells[lookup.rows[name]], strict=True))
    return KindOfFire(
        name=name,
        label=autofill.field("fire").show(name),
        source=lookup.grid.source,
        multiplier=_figure(cells["FP"]),
        lowers_breakdown_by=-int(_figure(cells["B#"])),
        is_first_fire=cells["MPh"] == "yes",
        allows_rof=cells["ROF"] == "yes",
    )


def _figure(cell: str) -> Number:
    number = read_number(cell)
    assert number is not None, "a correction must be of the same kind as its cell"
    return number
