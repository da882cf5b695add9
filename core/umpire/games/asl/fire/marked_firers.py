"""Each firer's own kind of fire, which follows from its marker. A group may mix them (A8.41)."""

from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.fire.fire_group import Excuse

_KIND_WHEN_MARKED = {
    ("first", Marker.FIRST_FIRE): "subsequent",  # A8.3
    ("first", Marker.FINAL_FIRE): "protective",  # A8.31
    ("subsequent", Marker.FIRST_FIRE): "subsequent",
    ("subsequent", Marker.FINAL_FIRE): "protective",
    ("protective", Marker.FIRST_FIRE): "protective",
    ("protective", Marker.FINAL_FIRE): "protective",
    ("final", Marker.FIRST_FIRE): "final-marked",  # A8.4
    ("final-marked", Marker.FIRST_FIRE): "final-marked",
    ("advancing", Marker.OPPORTUNITY): "opportunity",  # A7.25
    ("opportunity", Marker.OPPORTUNITY): "opportunity",
}
"""A unit with this marker, in a group that uses the first kind of fire, uses the second."""

_EXCUSES = {
    Marker.FINAL_FIRE: Excuse("is marked Final Fire", "A8.4"),
    Marker.FIRST_FIRE: Excuse("is marked First Fire", "A8.1"),
    Marker.PREP_FIRE: Excuse("is marked Prep Fire", "A3.2, A3.5"),
    Marker.OPPORTUNITY: Excuse("waits for Opportunity Fire", "A7.25"),
}
FIRE_MARKERS = tuple(_EXCUSES)
"""These are the markers that bear on a unit's fire, the one that counts most first."""

_MARKER_AFTER = {
    "prep": Marker.PREP_FIRE,
    "first": Marker.FIRST_FIRE,
    "subsequent": Marker.FINAL_FIRE,
    "protective": Marker.FINAL_FIRE,
    "final": Marker.FINAL_FIRE,
    "final-marked": Marker.FINAL_FIRE,
    "advancing": Marker.PREP_FIRE,
    "opportunity": Marker.PREP_FIRE,
}


def kind_when_marked(marker: Marker | None, usual: str) -> str | None:
    """Return the kind of fire of a unit with this marker, or None if it may not fire."""
    if marker is None:
        return usual
    return _KIND_WHEN_MARKED.get((usual, marker))


def fire_marker_of(unit: Unit) -> Marker | None:
    return next((marker for marker in FIRE_MARKERS if marker in unit.markers), None)


def own_kind(unit: Unit, men: tuple[Unit, ...], usual: str) -> str:
    """Name the kind of fire that a counter uses. `men` are those who man it, if it is a weapon.

    A weapon shares the kind of a squad that fires beside it, even if it has kept its ROF (A8.3).
    """
    beside = [man for man in men if man.is_squad and Marker.HOLDS not in man.markers]
    kinds = [kind_when_marked(fire_marker_of(each), usual) for each in (unit, *beside)]
    for kind in ("protective", "subsequent"):
        if kind in kinds:
            return kind
    return kinds[0] or usual


def why_marked_out(unit: Unit, usual: str) -> Excuse | None:
    """Say which marker keeps a counter from firing, if one does."""
    marker = fire_marker_of(unit)
    if marker and kind_when_marked(marker, usual) is None:
        return _EXCUSES[marker]
    return None


def marker_after(kind: str, *, has_cowered: bool = False) -> Marker:
    """Return the marker that a kind of fire leaves. One who cowers has no second shot (A7.9)."""
    if has_cowered and kind == "first":
        return Marker.FINAL_FIRE
    return _MARKER_AFTER[kind]
