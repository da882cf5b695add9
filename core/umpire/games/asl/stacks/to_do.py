"""What to do to the cardboard, in words: all of an attack's effects on each unit together."""

from collections import defaultdict
from collections.abc import Sequence

from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.counters.effects import Captured
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.results import GUN_DESTROYED, GUN_MALFUNCTION
from umpire.text.wording import listed

_PLACED = {
    State.PINNED: "a Pin",
    State.DISRUPTED: "Disrupted",
    State.BERSERK: "Berserk",
    Marker.WOUNDED: "a Wound",
    Marker.HEROIC: "a Hero marker",
    Marker.FANATIC: "Fanatic",
    Marker.ENCIRCLED: "Encircled",
    Marker.DM: "DM",
    Marker.CX: "CX",
    Marker.CONCEALED: "a concealment counter",
}
"""These are the states and markers that are shown by putting a counter on the unit."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")

_FOR_THE_GUN = {
    GUN_DESTROYED: "remove the gun, for a Direct Hit",
    GUN_MALFUNCTION: "flip the gun to its malfunctioned side, for a Direct Hit",
}


def to_do(progress: Progress) -> list[str]:
    """List what to do. The same thing for like counters is said once: "flip each 4-4-7"."""
    alike: defaultdict[tuple[str, str], list[Unit]] = defaultdict(list)
    for before in progress.before:
        now = progress.unit(before.id)
        template = _capture(now) if was_captured(now, progress) else instruction(before, now)
        if template:
            alike[before.label, template].append(before)
    lines = []
    for (_, template), units in alike.items():
        lines.append(template.format(names_of(units, progress.before)))
    for newcomer in progress.units[len(progress.before) :]:
        if not newcomer.is_gone:
            lines.append(_instruction_to_add(newcomer))
    if progress.direct_hit:
        lines.append(_FOR_THE_GUN[progress.direct_hit])
    return lines


def was_captured(unit: Unit, progress: Progress) -> bool:
    """Say whether the last roll took a unit prisoner, or half of it."""
    captures = [effect for effect in progress.effects if isinstance(effect, Captured)]
    return any(capture.unit == unit.id for capture in captures)


def name_of(unit: Unit, progress: Progress) -> str:
    """Name a unit by the counter that is on the board, which waits for the attack to end."""
    for before in progress.before:
        if before.id == unit.id:
            name = names_of([before], progress.before)
            if before.profile is unit.profile:
                return name
            return f"{name}, now {_with_article(unit.label)}"
    return f"the new {unit.label}"


def names_of(units: Sequence[Unit], stack: Sequence[Unit]) -> str:
    """Name some like units of a stack: "the 9-1", "each 4-4-7" or "the first and third 4-4-7"."""
    label = units[0].label
    alike = [other.id for other in stack if other.label == label]
    if len(alike) == 1:
        return f"the {label}"
    if len(alike) == len(units):
        return f"each {label}"
    ordinals = [_ordinal(alike.index(unit.id)) for unit in units]
    return f"the {listed(ordinals, 'and')} {label}"


def names_of_all(units: Sequence[Unit], stack: Sequence[Unit]) -> str:
    """Name any units of a stack: "each 4-4-7 and the 9-1"."""
    names = []
    for label in dict.fromkeys(unit.label for unit in units):
        alike = [unit for unit in units if unit.label == label]
        names.append(names_of(alike, stack))
    return listed(names, "and")


def instruction(before: Unit, now: Unit) -> str:
    """Say what to do to one counter, as a template with {} for its name. It may be empty."""
    if now.is_gone:
        return "" if before.is_gone else "remove {}"
    if before.is_gone:
        return "put back {}"
    swap = _swap_or_flip(before, now)
    markers = _to_place(before, now)
    if not markers:
        return swap or _to_take_off(before, now)
    placed = listed(markers, "and")
    if swap:
        return f"{swap} and add {placed}"
    if _is_revealed(before, now):
        return f"reveal {{}} and add {placed}"
    return f"put {placed} on {{}}"


def _capture(now: Unit) -> str:
    if now.is_gone:
        return "replace {} with a prisoner"
    return f"replace {{}} with {_described(now)} and a half-squad of prisoners"


def _swap_or_flip(before: Unit, now: Unit) -> str:
    if now.profile is not before.profile:
        return f"replace {{}} with {_described(now)}"
    if now.is_broken and not before.is_broken:
        return "flip {}"
    if before.is_broken and not now.is_broken:
        return "flip {} back"
    if Marker.MALFUNCTIONED in now.markers - before.markers:
        return "flip {}"
    return ""


def _to_place(before: Unit | None, now: Unit) -> list[str]:
    gained = {now.state, *now.markers}
    if before:
        gained -= {before.state, *before.markers}
    return [words for condition, words in _PLACED.items() if condition in gained]


def _to_take_off(before: Unit, now: Unit) -> str:
    if before.is_pinned and now.state is State.GOOD:
        return "unpin {}"
    if before.is_berserk and not now.is_berserk:
        return "take Berserk off {}"
    if _is_revealed(before, now):
        return "reveal {}"
    return ""


def _is_revealed(before: Unit, now: Unit) -> bool:
    return Marker.CONCEALED in before.markers - now.markers


def _instruction_to_add(unit: Unit) -> str:
    if placed := _to_place(None, unit):
        return f"add {_described(unit)} with {listed(placed, 'and')}"
    return f"add {_described(unit)}"


def _described(unit: Unit) -> str:
    return _with_article(f"broken {unit.label}" if unit.is_broken else unit.label)


def _with_article(words: str) -> str:
    is_said_with_a_vowel = words.startswith(("8", "SS", "NKVD"))
    return f"an {words}" if is_said_with_a_vowel else f"a {words}"


def _ordinal(place: int) -> str:
    return _ORDINALS[place] if place < len(_ORDINALS) else f"{place + 1}th"
