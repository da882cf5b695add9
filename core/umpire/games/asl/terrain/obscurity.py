"""What the hindrances that a player has named add to an attack."""

from collections.abc import Sequence

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Refusal
from umpire.games.asl.terrain.hindrances import IN, ON_THE_WAY, OUT, Hindrance, Hindrances
from umpire.games.asl.terrain.line_of_fire import LineOfFire
from umpire.games.asl.terrain.records import source_of
from umpire.games.asl.terrain.snow import is_buried
from umpire.model.records import Record
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind
from umpire.text.wording import capitalized

THICKEST_SMOKE = 3  # A24.2
BLOCKED = 6  # B.10
_FOGGED = {"both": (IN, OUT, ON_THE_WAY), "firer": (OUT,), "target": (IN,)}


def fill_in_hindrances(autofill: Autofill, line: LineOfFire) -> None:
    """Fill in the hindrance on the way to the target, and the smoke in its own Location."""
    if autofill.get("through"):
        named = Hindrances(autofill.game.records).read(autofill["through"])
        if line.is_within_location:
            named = _within_one_location(autofill, named)
        _add_up(autofill, _despite_the_weather(autofill, named))
    if line.starts_in_location and autofill.get("smoke"):
        step = Step("within_smoke", StepKind.DRM, "Fire within smoke", checked("A24.8"), 1)
        autofill.steps.append(step)


def _within_one_location(autofill: Autofill, named: Sequence[Hindrance]) -> list[Hindrance]:
    """Return the smoke, all in the one Location. Nothing else can lie between firer and target."""
    where_target_is = [each for each in named if each.where == IN]
    smoke = list(where_target_is)
    for hindrance in named:
        record = _record(autofill, hindrance)
        # The same counter may have been typed as both the firer's and the target's.
        is_repeated = Hindrance(hindrance.name, IN) in where_target_is
        if not record.fields["smoke"]:
            why = "nothing lies between units in one Location"
            label = capitalized(hindrance.name)
            step = Step("through", StepKind.NOTE, label, checked("A6.7"), dropped=why)
            autofill.steps.append(step)
        elif not is_repeated:
            smoke.append(Hindrance(hindrance.name, IN))
    return smoke


def _despite_the_weather(autofill: Autofill, named: Sequence[Hindrance]) -> list[Hindrance]:
    """Leave out the smoke that is lost in fog, and the terrain that is under snow."""
    fog = autofill.get("fog") if autofill.get("weather") == "fog" else ""
    counting = []
    for hindrance in named:
        is_smoke = _record(autofill, hindrance).fields["smoke"]
        if is_smoke and hindrance.where in _FOGGED.get(fog, ()):
            why, rule = "smoke adds nothing to fog", "A24.6"
        elif is_buried(autofill, hindrance.name):
            why, rule = "it is under the snow", "E3.722, E3.73"
        else:
            counting.append(hindrance)
            continue
        label = capitalized(hindrance.name)
        autofill.steps.append(Step("through", StepKind.NOTE, label, checked(rule), dropped=why))
    return counting


def _add_up(autofill: Autofill, named: Sequence[Hindrance]) -> None:
    between = _worth(autofill, named, ON_THE_WAY) + autofill.get("hindrance", 0)
    if around_firer := _worth(autofill, named, OUT):
        between += min(around_firer, THICKEST_SMOKE) + 1  # A24.8
    around_target = min(_worth(autofill, named, IN), THICKEST_SMOKE) or autofill.get("smoke", 0)
    if between + around_target >= BLOCKED:
        raise Refusal("Hindrances of 6 or more block the line of sight.", checked("B.10"))

    if on_the_way := [each for each in named if each.where != IN]:
        _fill_in(autofill, "hindrance", between, on_the_way)
    if in_its_hex := [each for each in named if each.where == IN]:
        _fill_in(autofill, "smoke", around_target, in_its_hex, " in its hex")


def _worth(autofill: Autofill, named: Sequence[Hindrance], where: str) -> int:
    total = 0
    for hindrance in named:
        if hindrance.where == where:
            total += int(_record(autofill, hindrance).fields["drm"])
    return total


def _fill_in(
    autofill: Autofill, name: str, drm: int, causes: Sequence[Hindrance], place: str = ""
) -> None:
    names = dict.fromkeys(hindrance.name for hindrance in causes)
    label = capitalized(", ".join(names)) + place
    # A number that was typed has been counted already, so it must not be preferred to the sum.
    autofill.values[autofill.name_for(name)] = drm
    autofill.offer(name, drm, label, source_of(_record(autofill, causes[0])))


def _record(autofill: Autofill, hindrance: Hindrance) -> Record:
    return autofill.game.records["hindrances"].entries[hindrance.name]
