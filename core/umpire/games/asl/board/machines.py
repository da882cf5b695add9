"""A vehicle or a gun as a piece of the position: what it is, and the state that it is in.

Its `counter` is the text that a chart's `gun` or `vehicle` takes, and so has a malfunction and
any ammunition that has run out. All else is in its markers. A gun's `holder` is its crew.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.games.asl.board.lifetimes import PINNED, Status
from umpire.games.asl.board.pieces import HIDING_MARKERS, hiding_markers_of
from umpire.games.asl.board.wording import MARKER_NAMES, runs_of, stack_in_words
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.guns.gun import HEAVIEST_LIGHT_MORTAR
from umpire.games.asl.guns.notation import AMMUNITION, Machine, read_machine
from umpire.model.match_view import MatchView
from umpire.model.position import GOOD, Piece, marked, taken_out, unmarked
from umpire.model.rosters import Health

WRECK = "wreck"
BURNING = "burning"

STATUS_NAMES: dict[str, str] = {
    Status.CE: "CE",
    Status.BU: "BU",
    Status.MOTION: "Motion",
    Status.MOVING_TARGET: "moving target",
    Status.EMPLACED: "Emplaced",
    Status.BOGGED: "bogged",
    Status.MIRED: "Mired",
    Status.IMMOBILE: "immobilized",
    Status.SHOCK: "Shock",
    Status.UK: "Unconfirmed Kill",
    Status.STUNNED: "Stun",
    Status.STUN_PLUS_ONE: "Stun +1",
    Status.RECALLED: "Recall",
    Status.CREW_BROKEN: "crew broken",
    Status.ABANDONED: "Abandoned",
    Status.DISABLED: "gun disabled",
    Status.BOUNDING_FIRE: "Bounding Fire",
    Status.INTENSIVE_FIRE: "Intensive Fire",
    **MARKER_NAMES,
}
"""These are the markers that a player is shown."""
CREW_OUT_OF_ACTION = (Status.SHOCK, Status.UK, Status.STUNNED, Status.CREW_BROKEN, Status.ABANDONED)
STUCK = (Status.BOGGED, Status.MIRED, Status.IMMOBILE)


def machine_of(piece: Piece) -> Machine:
    return read_machine(piece.counter)


def is_a_wreck(piece: Piece) -> bool:
    return piece.state in (WRECK, BURNING)


def is_a_light_mortar(piece: Piece) -> bool:
    machine = machine_of(piece)
    is_light = "mortar" in machine.traits and machine.caliber <= HEAVIEST_LIGHT_MORTAR
    return is_light and not machine.is_vehicle


def in_play(view: MatchView, place: str, side: int | None = None) -> list[Piece]:
    """List the vehicles and guns that this seat sees in a place, without the wrecks."""
    return [piece for piece in view.machines(place, side) if not is_a_wreck(piece)]


def vehicles_in(view: MatchView, place: str, side: int | None = None) -> list[Piece]:
    return [piece for piece in in_play(view, place, side) if machine_of(piece).is_vehicle]


def crew_of(view: MatchView, gun: Piece) -> Piece | None:
    """Return the unit that mans a gun, if it is still beside it."""
    beside = view.position.stacks.get(gun.place, [])
    return next((piece for piece in beside if piece.id == gun.holder), None)


def is_buttoned_up(piece: Piece) -> bool:
    """A closed AFV is BU, and an open-topped one CE, unless a counter says otherwise (D5.2)."""
    machine = machine_of(piece)
    if not machine.is_afv or Status.CE in piece.markers:
        return False
    return Status.BU in piece.markers or not machine.is_open_topped


def first_marker_among(piece: Piece, markers: Sequence[str]) -> str:
    """Return the name of the first of these markers that a piece has, or "" if it has none."""
    return next((STATUS_NAMES[marker] for marker in markers if marker in piece.markers), "")


def crew_counter(view: MatchView, side: int, *, of_a_vehicle: bool) -> str:
    """Name a nation's vehicle crew, which has no class, or else its infantry crew (A1.123)."""
    records = view.game.records.get(view.nations[side])
    for name, record in records.entries.items() if records else ():
        is_classless = record.fields["class"] == "none"
        if record.fields["size"] == "crew" and is_classless == of_a_vehicle:
            return name.replace("-", ":")
    return "127" if of_a_vehicle else "228"


def passengers_of(view: MatchView, vehicle: Piece, *, riding: bool) -> list[Piece]:
    aboard = view.position.aboard(vehicle.id)
    return [piece for piece in aboard if (Status.RIDING in piece.markers) == riding]


def is_stuck_with_an_able_crew(piece: Piece) -> bool:
    """Say whether a near thing would have its crew check to stay aboard (D5.5)."""
    is_stuck = bool(first_marker_among(piece, STUCK))
    return is_stuck and not first_marker_among(piece, CREW_OUT_OF_ACTION)


def is_open_to_small_arms(view: MatchView, vehicle: Piece) -> bool:
    """Say whether it is unarmoured, or has somebody aboard who is Vulnerable (D.8, D6.23)."""
    return not is_buttoned_up(vehicle) or bool(passengers_of(view, vehicle, riding=True))


def with_guns_beside_their_crews(view: MatchView) -> MatchView:
    """A light mortar goes where its unit does, and any gun is as secret as its crew."""
    changed = []
    for gun in (piece for pieces in view.position.machines.values() for piece in pieces):
        crew = view.position.pieces.get(gun.holder)
        if crew is None or crew.is_gone:
            continue
        now = replace(gun, place=crew.place) if is_a_light_mortar(gun) else gun
        if now.place == crew.place and now.secret != crew.secret:
            now = _as_secret_as(now, crew)
        if now != gun:
            changed.append(now)
    return view.with_items(*changed)


def _as_secret_as(piece: Piece, other: Piece) -> Piece:
    piece = unmarked(piece, *HIDING_MARKERS)
    for marker in hiding_markers_of(other):
        piece = marked(piece, str(marker), other.markers[marker])
    return replace(piece, secret=other.secret)


def with_its_people_as_secret(view: MatchView, machine: Piece) -> MatchView:
    """Give the crew of a gun, or those aboard a vehicle, the concealment that it has."""
    people = [*view.position.aboard(machine.id), *filter(None, [crew_of(view, machine)])]
    changed = [_as_secret_as(each, machine) for each in people if each.secret != machine.secret]
    return view.with_items(*changed)


def with_all_aboard_lost(view: MatchView, vehicle: Piece) -> MatchView:
    aboard = view.position.aboard(vehicle.id)
    return view.with_items(*(taken_out(piece, vehicle.fate) for piece in aboard))


def unloaded(view: MatchView, vehicle: Piece) -> list[Piece]:
    """Return its passengers and riders as they are once they stand beneath it."""
    pieces = []
    for piece in view.position.aboard(vehicle.id):
        pieces.append(replace(unmarked(piece, Status.RIDING), aboard=0))
    return pieces


# Words


def no_vehicle_in(place: str, kind: str) -> str:
    return f"Umpire knows of no {kind} in {place}. Say so, as {place} + Tiger."


def shown_markers(piece: Piece) -> list[str]:
    unsaid: set[str] = set()
    if Status.STUNNED in piece.markers:
        unsaid.add(Status.STUN_PLUS_ONE)
    if Marker.HIDDEN in piece.markers:
        unsaid.add(Marker.CONCEALED)
    markers = [] if is_a_wreck(piece) else [name for name in STATUS_NAMES if name in piece.markers]
    return [str(name) for name in markers if name not in unsaid]


def conditions_of_machine(view: MatchView, piece: Piece, *, with_those_aboard: bool = True) -> str:
    """Say how it differs from a fresh one: "CE, Motion, no APCR"."""
    if piece.state != GOOD:
        return "burning wreck" if piece.state == BURNING else WRECK
    machine = machine_of(piece)
    words = ["pinned" if name == PINNED else STATUS_NAMES[name] for name in shown_markers(piece)]
    if "malf" in machine.traits and Status.DISABLED not in piece.markers:
        words.append("malfunctioned")
    for mg in machine.fitted_mgs:
        if mg not in machine.working_mgs:
            words.append(f"{mg.upper()} malfunctioned")
    if "lowammo" in machine.traits:
        words.append("Low Ammo")
    for ammo in AMMUNITION.values():
        if machine.figures.get(ammo) == 0:
            words.append(f"no {ammo.upper()}")
    if not machine.is_vehicle and crew_of(view, piece) is None:
        words.append("unmanned")
    for title, riding in (("carrying", False), ("riders", True)):
        units = passengers_of(view, piece, riding=riding)
        if units and with_those_aboard:
            words.append(f"{title} {stack_in_words(view, units, in_full=False)}")
    return ", ".join(words)


def machines_in_words(view: MatchView, pieces: Sequence[Piece]) -> str:
    described = []
    for piece in pieces:
        conditions = conditions_of_machine(view, piece)
        label = machine_of(piece).label
        described.append(f"{label} ({conditions})" if conditions else label)
    return ", ".join(runs_of(described, times="x "))


def health_of(piece: Piece) -> Health:
    if is_a_wreck(piece) or first_marker_among(piece, CREW_OUT_OF_ACTION):
        return Health.BROKEN
    return Health.HINDERED if first_marker_among(piece, STUCK) else Health.SOUND
