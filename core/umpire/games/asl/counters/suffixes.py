"""What may follow a counter's name, as in `447:broken`, `mg5-12:rof2`, `lmg@9` and `467#3`."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.counters.counter import LEADER, MMC, NATIONS, Counter, Marker, State
from umpire.text.names import matches, nearest
from umpire.text.wording import listed, quoted

FARTHEST = 99
SIZES = ("squad", "half", "crew")
MADE_FROM_UNKNOWN = ("reduced", "replaced", "hardened")
"""These variants stand for what a counter turns into, where Umpire does not know its numbers."""

_STATES = [state.value for state in State]
_MARKERS = [marker.value for marker in Marker]
_SECOND_CHOICES = (
    *("concealed", "hidden", "ti", "lowammo", "own-artillery"),
    *("prep-fire", "first-fire", "final-fire", "opportunity"),
)
"""The start of a word means one of these only if it means nothing else, so `:fin` is Finnish."""
_BROKEN = {State.BROKEN, State.DISRUPTED}
_UNARMED = re.compile(r"unarmed|prisoners?|\(?1\)?-?0-?6")
_CHINESE = ("chinese", "gmd")


def with_suffix(
    counter: Counter, suffix: str, word: str, variants: Callable[[], list[str]]
) -> Counter:
    """Return a counter with one more of the suffixes of `word`.

    `variants` is called only if it is needed, since it reads every nation's counters.
    """
    sign = suffix[0]
    text = suffix[1:]
    if sign == "@":
        if not re.fullmatch("[0-9]{1,2}", text):
            raise InputError(f"In {quoted(word)}, @ takes a range of 0 to {FARTHEST} hexes.")
        return replace(counter, hexes=int(text))
    if sign == "#":
        if not re.fullmatch("[1-9][0-9]{0,5}", text):
            raise InputError(f"In {quoted(word)}, # takes the counter's own number, as in 467#3.")
        return replace(counter, id=int(text))
    if re.fullmatch("rof[0-3]", text):
        return replace(counter, rof=int(text.removeprefix("rof")))
    if re.fullmatch("b([2-9]|1[0-2])", text):
        return replace(counter, breakdown=int(text.removeprefix("b")))
    if re.fullmatch("pp[1-9]", text):
        return replace(counter, portage=int(text.removeprefix("pp")))

    meaning = _in_full(text, word, variants)
    if meaning in _MARKERS:
        return replace(counter, markers=counter.markers | {Marker(meaning)})
    if meaning in _STATES:
        return _with_state(counter, State(meaning), word)
    if meaning in NATIONS:
        return replace(counter, nation=meaning)
    return replace(counter, variant=meaning)


def check_states(counter: Counter, word: str) -> None:
    """Raise `InputError` for a counter that cannot be in the state that it was given."""
    is_hero = counter.name == "hero" or Marker.HEROIC in counter.markers
    is_smc = counter.name == "hero" or LEADER.fullmatch(counter.name)
    is_weapon = not (is_smc or MMC.fullmatch(counter.name))
    is_broken = counter.state in _BROKEN
    if is_weapon and is_broken:
        raise InputError(f"In {quoted(word)}, a weapon does not break. Did you mean :malf?")
    if is_hero and (is_broken or counter.state is State.BERSERK):
        raise InputError(f"In {quoted(word)}, a hero is never {counter.state}. Leave that out.")
    if not is_smc and counter.markers & {Marker.WOUNDED, Marker.HEROIC}:
        raise InputError(f"In {quoted(word)}, only a leader or hero is wounded or heroic.")
    if Marker.LOW_AMMO in counter.markers and not counter.is_main_armament:
        cause = "only a vehicle's main armament has Low Ammo"
        raise InputError(f"In {quoted(word)}, {cause}. Type that with its ROF, as cmg6:rof1.")
    if Marker.DM in counter.markers and not is_broken and counter.state is not State.ELIMINATED:
        raise InputError(f"In {quoted(word)}, only a broken unit is under DM. Keep one.")


def refuse_what_umpire_lacks(text: str) -> None:
    """Raise `InputError` for a name or a suffix of a kind of unit that Umpire has no rules for."""
    if _UNARMED.fullmatch(text):
        raise InputError(
            "Umpire has no counters for unarmed units or prisoners (A20.5). Use plain numbers: "
            "each has 1 FP in close combat, and a failed morale check reduces it."
        )
    if text in _CHINESE:
        raise InputError(
            "Umpire has no Chinese counters, whose rules are in G18. Use plain numbers."
        )


def _in_full(text: str, word: str, variants: Callable[[], list[str]]) -> str:
    """Return the one suffix that `text` is, or is the start of."""
    if len(text) > 3 and "malfunctioned".startswith(text):
        return Marker.MALFUNCTIONED.value
    if exact := matches(text, [*_STATES, *_MARKERS]):
        return exact[0]
    known = [*_STATES, *_MARKERS, *variants()]
    usual = [name for name in known if name not in _SECOND_CHOICES]
    found = matches(text, usual, prefix=True) or matches(text, known, prefix=True)
    if len(found) == 1:
        return found[0]
    refuse_what_umpire_lacks(text)
    if found:
        advice = f"Did you mean {listed(found)}?"
    elif close := nearest(text, known):
        advice = f"Did you mean {close}?"
    else:
        advice = "Use broken, dm, pinned, cx, wounded or another suffix that ? lists."
    raise InputError(f"In {quoted(word)}, {quoted(text)} is not a state. {advice}")


def _with_state(counter: Counter, state: State, word: str) -> Counter:
    states = {counter.state, state} - {State.GOOD}
    if states == _BROKEN:  # A disrupted unit is broken too.
        return replace(counter, state=State.DISRUPTED)
    if len(states) > 1:
        raise InputError(f"{quoted(word)} cannot be {listed(sorted(states), 'and')}. Keep one.")
    return replace(counter, state=states.pop()) if states else counter
