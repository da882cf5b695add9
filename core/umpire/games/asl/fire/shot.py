"""What an attack's dice do to those who make it: cowering, breakdowns, ROF and ammunition."""

from msgspec import Struct

from umpire.games.asl.counters.units import UnitId
from umpire.games.asl.fire.fire_group import FireGroup
from umpire.games.asl.fire.inputs import IftInputs
from umpire.model.answers import RollOutcome
from umpire.model.dice import Faces

SHOT = "shot"
"""An outcome of the IFT has its `Shot` under this fact."""


class Shot(Struct, frozen=True, kw_only=True):
    """Two throws that come to the same thing give equal shots, so that a total may be typed."""

    original: int
    columns_cowered: int = 0
    malfunctions: tuple[UnitId, ...] = ()
    """These weapons have rolled their B#. Among several, Random Selection decides (A9.71)."""
    destroyed: tuple[UnitId, ...] = ()
    """Of those, these are removed if they are the ones to malfunction."""
    keeps_rof: tuple[UnitId, ...] = ()
    rof_if_steady: tuple[UnitId, ...] = ()
    """These weapons would have kept their ROF, had the attack not cowered."""
    short_of_ammunition: tuple[UnitId, ...] = ()
    runs_low: tuple[UnitId, ...] = ()
    """These main armaments get Low Ammo."""
    drops_molotov: bool = False
    faces: Faces = ()
    """The dice are kept only where they are also the firers' morale check."""

    @property
    def events(self) -> list[str]:
        events = []
        if self.columns_cowered:
            events.append("cower")
        if self.malfunctions:
            events.append("malfunction")
        if len(self.malfunctions) == 1 and self.destroyed:
            events.append("weapon-destroyed")
        if self.keeps_rof:
            events.append("rof")
        if self.short_of_ammunition:
            events.append("out-of-ammunition")
        return events


def shot_of(outcome: RollOutcome) -> Shot:
    shot: Shot = outcome.facts[SHOT]
    return shot


def shoot(group: FireGroup, inputs: IftInputs, coloured: int, white: int) -> Shot:
    """Read the dice for the firers. `inputs` are as they count, with the counters filled in."""
    original = coloured + white
    cowered = _columns_lost_by_cowering(inputs) if coloured == white else 0
    malfunctions = []
    destroyed = []
    within_rof = []
    runs_low = []
    for share in group.shares:
        if share.weapon is None:
            continue
        if share.weapon.breaks_down(original):
            malfunctions.append(share.unit.id)
        if share.weapon.is_destroyed(original):
            destroyed.append(share.unit.id)
        if share.weapon.keeps_rof(coloured, original):
            within_rof.append(share.unit.id)
        if share.weapon.runs_low(original):
            runs_low.append(share.unit.id)

    short_of_ammunition = []
    if inputs.ammo_shortage and original == 12 and not inputs.hero_mg:  # A19.131
        short_of_ammunition = [share.unit.id for share in group.firing if share.unit.is_mmc]
    return Shot(
        original=original,
        columns_cowered=cowered,
        malfunctions=tuple(malfunctions),
        destroyed=tuple(destroyed),
        keeps_rof=() if cowered else tuple(within_rof),
        rof_if_steady=tuple(within_rof) if cowered else (),
        short_of_ammunition=tuple(short_of_ammunition),
        runs_low=tuple(runs_low),
        drops_molotov=inputs.molotov and coloured == 6,  # A22.6111
        faces=(coloured, white) if group.at_risk else (),
    )


def _columns_lost_by_cowering(inputs: IftInputs) -> int:
    """Return what doubles cost this attack (A7.9, A19.33)."""
    is_directed = inputs.directed or inputs.leadership != 0
    if is_directed or inputs.steady or inputs.hero_mg or inputs.is_ordnance:
        return 0
    return 2 if inputs.inexperienced else 1
