"""What a roll can do to a unit, as typed values, and the one function that applies them.

The rules in `stacks/changes.py` decide which effects there are. The journal keeps each roll's, so
that whatever holds units by their ids can replay them. That makes their names and fields part of
the format of saved matches.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.counter import Counter, Marker, State
from umpire.games.asl.counters.units import Unit, UnitId, id_of_place


class _Effect(Struct, frozen=True, tag=True, tag_field="effect"):
    unit: UnitId


class Pinned(_Effect, frozen=True):
    pass


class Broke(_Effect, frozen=True):
    pass


class Disrupted(_Effect, frozen=True):
    pass


class Rallied(_Effect, frozen=True):
    pass


class WentBerserk(_Effect, frozen=True):
    pass


class Calmed(_Effect, frozen=True):
    """It is berserk no longer."""


class Hit(_Effect, frozen=True):
    """A single man suffers Casualty Reduction. He has yet to roll for his wound."""


class Reduced(_Effect, frozen=True):
    """A squad becomes a half-squad."""

    to: Counter


class Replaced(_Effect, frozen=True):
    """It becomes a unit of another class, whether worse or better."""

    to: Counter


class Eliminated(_Effect, frozen=True):
    pass


class Captured(_Effect, frozen=True, omit_defaults=True):
    """It is taken prisoner, and so leaves its stack."""

    leaves: Counter | None = None
    """If only half of a squad is taken, this is the half-squad that stays (A20.22)."""


class Restored(_Effect, frozen=True):
    """An earlier result is taken back, and it is this counter again (A18.12, A20.221)."""

    to: Counter


class Malfunctioned(_Effect, frozen=True):
    pass


class Marked(_Effect, frozen=True):
    marker: Marker


class Unmarked(_Effect, frozen=True):
    marker: Marker


class Fired(_Effect, frozen=True):
    """It has used up its fire, and takes this marker. Only a unit in a hex keeps that."""

    marker: Marker


class Directed(_Effect, frozen=True):
    """A leader has directed these firers, and may direct no others in this turn (A7.53)."""

    firers: tuple[UnitId, ...]


class TriedToRally(_Effect, frozen=True):
    """It has made its one attempt of this player turn (A10.6)."""


class Halted(_Effect, frozen=True):
    """Interdiction has pinned it, so it routs no further in this phase (A10.53)."""


class Created(_Effect, frozen=True):
    """A new unit, such as a hero, comes out of `unit` and joins the end of its stack."""

    counter: Counter


Effect = (
    Pinned
    | Broke
    | Disrupted
    | Rallied
    | WentBerserk
    | Calmed
    | Hit
    | Reduced
    | Replaced
    | Eliminated
    | Captured
    | Restored
    | Malfunctioned
    | Marked
    | Unmarked
    | Fired
    | Directed
    | TriedToRally
    | Halted
    | Created
)


def apply(effects: Iterable[Effect], units: Sequence[Unit], army: Army) -> tuple[Unit, ...]:
    """Return a stack after these effects. Each unit keeps its place, even if it is eliminated."""
    by_id = {unit.id: unit for unit in units}
    for effect in effects:
        if isinstance(effect, Created):
            new_id = min(id_of_place(len(by_id)), min(by_id) - 1)
            by_id[new_id] = army.unit(effect.counter, new_id)
        else:
            by_id[effect.unit] = _changed(by_id[effect.unit], effect, army)
    return tuple(by_id.values())


def _changed(unit: Unit, effect: Effect, army: Army) -> Unit:
    match effect:
        case Pinned():
            return replace(unit, state=State.PINNED)
        case Broke():
            return replace(_shaken(unit), state=State.BROKEN)
        case Disrupted():
            return replace(_shaken(unit), state=State.DISRUPTED)
        case Rallied():
            return replace(unit.unmarked(Marker.DM), state=State.GOOD)
        case Calmed():
            return replace(unit, state=State.GOOD) if unit.is_berserk else unit
        case WentBerserk():
            shed = (Marker.DM, Marker.CX, Marker.TI, Marker.ENCIRCLED, Marker.CONCEALED)  # A15.42
            return replace(unit.unmarked(*shed), state=State.BERSERK)
        case Replaced(to=counter):
            return _swapped_for(counter, unit, army)
        case Reduced(to=half) | Captured(leaves=Counter() as half):
            return _swapped_for(half, unit.unmarked(Marker.CONCEALED), army)  # A12.14
        case Restored(to=counter):
            return army.unit(counter, unit.id)
        case Eliminated() | Captured():
            # Without this marker a captured weapon would be read again as another nation's.
            return Unit(unit.id, unit.profile, State.ELIMINATED, unit.markers & {Marker.CAPTURED})
        case Malfunctioned():
            return unit.marked(Marker.MALFUNCTIONED)
        case Marked(marker=marker):
            return unit.marked(marker)
        case Unmarked(marker=marker):
            return unit.unmarked(marker)
        case Hit():
            return unit.unmarked(Marker.CONCEALED)  # A12.14
        case Created() | Fired() | Directed() | TriedToRally() | Halted():
            return unit


def _swapped_for(counter: Counter, unit: Unit, army: Army) -> Unit:
    """Another piece of cardboard stands for the unit, so the old one's letter goes."""
    return replace(unit, profile=army.profile(counter), letter="")


def _shaken(unit: Unit) -> Unit:
    """A unit that breaks comes under DM (A10.62), and is no longer CX, TI or concealed."""
    return unit.marked(Marker.DM).unmarked(Marker.CX, Marker.TI, Marker.CONCEALED)
