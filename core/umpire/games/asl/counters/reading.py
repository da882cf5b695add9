"""Reading the counters in one of a chart's inputs, so that nothing typed is ignored."""

from collections.abc import Iterable

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.games.asl.counters.army import Army, army_of
from umpire.games.asl.counters.counter import NO_NATION, Marker, State
from umpire.games.asl.counters.profiles import ASSUMED, UnclearError
from umpire.games.asl.counters.units import Size, Unit
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind

_ONLY_FOR_WEAPONS = {Marker.MALFUNCTIONED, Marker.CAPTURED, Marker.MOVED}
_ONLY_FOR_PERSONNEL = {
    Marker.CX,
    Marker.TI,
    Marker.FANATIC,
    Marker.ENCIRCLED,
    Marker.GURKHA,
    Marker.SPLIT,
}
_ONLY_FOR_FIRERS = {
    Marker.HOLDS,
    Marker.AREA,
    Marker.PREP_FIRE,
    Marker.FIRST_FIRE,
    Marker.FINAL_FIRE,
    Marker.OPPORTUNITY,
}
_LEADERS_VARIANTS = ("commissar", "replaced", "hardened")


def read_stack(
    autofill: Autofill, name: str, *, are_firing: bool = False
) -> tuple[Army, tuple[Unit, ...]]:
    """Return the units in an input, and put what they rest on into the working.

    Raises `Question` for a counter that is unclear, or has a suffix that means nothing for it.
    """
    army = army_for(autofill, is_enemys=autofill.field(name).is_enemys)
    try:
        units = army.units(autofill[name])
    except UnclearError as unclear:
        raise Question(str(unclear), name) from None
    for unit in units:
        unused = _meaningless_suffixes(unit)
        if not are_firing:
            unused += _suffixes_for_firers(unit)
        if unused:
            words = f"Here {unused[0]} means nothing for the {unit.label}. Leave it out."
            raise Question(words, name)
    if name != "targets" and "melee" not in autofill.chart.traits:
        _refuse_the_immobilized(units)
    autofill.steps += basis_of(units)
    return army, tuple(unit for unit in units if not unit.is_gone)


def army_for(autofill: Autofill, *, is_enemys: bool) -> Army:
    """Return the army of the side that rolls, or of its enemy."""
    own = autofill.get("nationality", NO_NATION)
    enemy = autofill.get("enemy_nationality", NO_NATION)
    if is_enemys:
        return army_of(autofill.game, enemy, own)
    return army_of(autofill.game, own, enemy)


def basis_of(units: Iterable[Unit]) -> list[Step]:
    """Return a line of the trace for each kind of counter, with its source or what was assumed."""
    steps = []
    for profile in dict.fromkeys(unit.profile for unit in units):
        if profile.assumed:
            words = f"{profile.label}: {profile.assumed}"
            step = Step("assumed", StepKind.NOTE, words, ASSUMED, beyond_chart=True)
        else:
            step = Step("counter", StepKind.BASIS, profile.label, profile.source, beyond_chart=True)
        steps.append(step)
    return steps


def _refuse_the_immobilized(units: Iterable[Unit]) -> None:
    for unit in units:
        if Marker.TI in unit.markers and Marker.HOLDS not in unit.markers:
            reason = (
                f"The {unit.label} is TI, so it may not move, fire or start a task. For any other "
                "roll leave :ti out, and against a vehicle put its +1 under Other."
            )
            raise Refusal(reason, checked("A4.8"))


def _meaningless_suffixes(unit: Unit) -> list[str]:
    """List the suffixes that are for another kind of counter.

    The notation itself lets them pass, since earlier releases did, and saved matches hold them.
    """
    counter = unit.profile.counter
    suffixes = []
    if counter.variant and not _takes_its_variant(unit):
        suffixes.append(counter.variant)
    if unit.is_personnel:
        suffixes += sorted(unit.markers & _ONLY_FOR_WEAPONS)
        figures = {"rof": counter.rof, "b": counter.breakdown, "pp": counter.portage}
        suffixes += [f"{key}{figure}" for key, figure in figures.items() if figure is not None]
    else:
        suffixes += sorted(unit.markers & _ONLY_FOR_PERSONNEL)
        if unit.state is State.BERSERK:
            suffixes.append(unit.state)
    return [f":{suffix}" for suffix in suffixes]


def _takes_its_variant(unit: Unit) -> bool:
    variant = unit.profile.counter.variant
    if unit.profile.size is Size.LEADER:
        return variant in _LEADERS_VARIANTS
    return unit.is_mmc and variant != "commissar"


def _suffixes_for_firers(unit: Unit) -> list[str]:
    suffixes = [f":{marker}" for marker in sorted(unit.markers & _ONLY_FOR_FIRERS)]
    if unit.hexes is not None:
        suffixes.append(f"@{unit.hexes}")
    return suffixes
