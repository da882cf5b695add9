"""Moving units: `F5 to G6`, `F5 467 to G6 brush H6 woods assault`, and `to H7` to go on."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board import places
from umpire.games.asl.board.between import with_line
from umpire.games.asl.board.conditions import is_known_to_be_fogged
from umpire.games.asl.board.hexes import is_like_a_hex, place_called
from umpire.games.asl.board.jobs import job_after_a_move
from umpire.games.asl.board.lifetimes import MELEE, ROUTED, WINDED, phase_code
from umpire.games.asl.board.movement_factors import count_step
from umpire.games.asl.board.movers import Movers, choose_movers
from umpire.games.asl.board.pieces import is_weapon, with_its_secret, with_marker
from umpire.games.asl.board.smoke import smoke_in
from umpire.games.asl.board.telling import refuse_too_many
from umpire.games.asl.board.wording import stack_in_words, terrain_records
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.notation import Notation
from umpire.model.board import Statement, Told
from umpire.model.match_view import MatchView
from umpire.model.position import Move, Piece, unmarked
from umpire.text.names import fold, matches, nearest
from umpire.text.wording import quoted

MOST_STEPS = 40
OFFBOARD = "offboard"

_MANNERS = {
    "assault": "assault",
    "am": "assault",
    "double": "double",
    "cx": "double",
    "crawl": "crawl",
}
"""These words hold for the whole move."""
_FOR_ONE_STEP = ("bypass", "by-road")
_HEXSIDES = ("wall", "hedge", "bocage")
_IN_WORDS = {
    "assault": "by Assault Movement",
    "double": "at Double Time",
    "crawl": "by Low Crawl",
    "bypass": "in bypass",
    "by-road": "along the road",
}


class _Step(Struct):
    place: str
    words: list[str] = []


def move(view: MatchView, notation: Notation, statement: Statement) -> Told:
    steps = _steps_of(view, statement)
    movers = choose_movers(view, notation, statement)
    manner = set(movers.under_way.manner if movers.under_way else ()) - set(_FOR_ONE_STEP)
    ways = []
    before = view
    for step in steps:
        view, said = _with_words(view, step, movers.side)
        manner |= said & set(_MANNERS.values())
        ways.append(said - manner)

    start = OFFBOARD if statement.is_from_offboard else movers.place
    named = [piece for piece in movers.named if view.viewer.sees(piece.secret)]
    warnings = list(movers.warnings)
    if "double" in manner and any(WINDED in piece.markers for piece in movers.newly_tired):
        warnings.append("It began this MPh CX, and so may not Double Time (A4.51).")
    so_far = movers.under_way
    if so_far and "double" in manner and "double" not in so_far.manner:
        manner.add("late")  # It gains one MF in place of two (A4.5).
    taken: list[str] = []
    spent = ""
    for step, way in zip(steps, ways, strict=True):
        if step.place == movers.place and (taken or not statement.is_from_offboard):
            raise InputError(f"They are in {step.place} already. Name the hex that they go to.")
        for hexside in way.intersection(_HEXSIDES):
            view = with_line(view, movers.place, step.place, {"hexside": hexside})
        cost = count_step(view, movers, step.place, manner | way, so_far)
        spent = cost.words
        view = _arrive(view, movers, step.place, is_tired=cost.tires or "double" in manner)
        if movers.is_a_move_of_this_phase:
            so_far = _one_step_on(view, movers, so_far, step.place, manner | way, cost.spent)
            view = view.with_items(so_far)
        movers = movers.now_in(view, step.place)
        taken.append(step.place)
        if so_far and so_far.owes:
            break

    refuse_too_many(view, movers.place, movers.side)
    view = _with_the_way_kept_secret(before, view, movers, steps)
    if so_far and "assault" in manner and len(so_far.path) > 2:
        warnings.append("Assault Movement is one Location only (A4.61), so FFNAM applies.")
    if rest := [step.place for step in steps[len(taken) :]]:
        warnings.append(f"It stops here for that roll. Then go on with: to {' '.join(rest)}")
    how = so_far.manner if so_far else ()
    words = _in_words(view, movers, start, how, spent)
    opens = job_after_a_move(view) if so_far else None
    return Told(view, " ".join([words, *warnings]), opens=opens, named=named)


def _steps_of(view: MatchView, statement: Statement) -> list[_Step]:
    steps: list[_Step] = []
    for word in places.with_figures_joined(statement.words):
        if is_like_a_hex(word):
            steps.append(_Step(place_called(view, word)))
        elif not steps:
            raise InputError(f"{quoted(word)} is not a hex. After 'to', type one such as G6.")
        elif fold(word) != "to":
            steps[-1].words.append(word)
    if not steps:
        raise InputError("After 'to', type the hex that they go to.")
    if len(steps) > MOST_STEPS:
        raise InputError(f"A move takes {MOST_STEPS} hexes at most.")
    return steps


def _with_words(view: MatchView, step: _Step, side: int) -> tuple[MatchView, set[str]]:
    """Take in what is said of a hex on the way, and return what is said of the move itself."""
    known = [*_MANNERS, *_FOR_ONE_STEP, *_HEXSIDES]
    said = set()
    for word in step.words:
        if place := places.described(view, view.place(step.place), word, side):
            view = view.with_items(place)
            continue
        found = matches(word, known, prefix=True)
        if len(found) != 1:
            guess = nearest(word, [*known, *terrain_records(view)])
            fix = f"Did you mean '{guess}'?" if guess else "Try a terrain, assault or double."
            raise InputError(f"{quoted(word)} says nothing of a move. {fix}")
        said.add(_MANNERS.get(found[0], found[0]))
    return view, said


def _with_the_way_kept_secret(
    before: MatchView, view: MatchView, movers: Movers, steps: list[_Step]
) -> MatchView:
    """Hexes that are named only for hidden units would give those units away."""
    secrets = [view.position.pieces[piece.id].secret for piece in movers.pieces]
    if not all(secret and secret.is_hidden for secret in secrets):
        return view
    for step in steps:
        was_public = before.knows(step.place) and before.place(step.place).secret is None
        if step.words and not was_public:
            view = view.with_items(replace(view.place(step.place), secret=secrets[0]))
    return view


def _arrive(view: MatchView, movers: Movers, place: str, *, is_tired: bool) -> MatchView:
    rank = max((piece.rank for piece in view.position.stacks.get(place, [])), default=0)
    arrived = []
    for piece in movers.pieces:
        rank += 1
        piece = _after_leaving(view, movers, replace(piece, place=place, rank=rank))
        if is_tired and not is_weapon(piece):
            piece = with_marker(view, piece, Marker.CX)  # A4.5, A4.72
        arrived.append(piece)
    return view.with_items(*arrived, *movers.dropped)


def _after_leaving(view: MatchView, movers: Movers, piece: Piece) -> Piece:
    piece = unmarked(piece, Marker.ENCIRCLED, MELEE)  # A7.7
    if movers.is_a_move_of_this_phase:
        piece = with_its_secret(view, unmarked(piece, Marker.HIDDEN))
    if movers.is_a_move_of_this_phase and phase_code(view) == "RtPh":
        piece = with_marker(view, piece, ROUTED)
    # Told in the DFPh or the AFPh, the attacker's move was one of the MPh that has just ended.
    was_in_the_mph = phase_code(view) in ("MPh", "DFPh", "AFPh") and piece.side == view.attacker
    if was_in_the_mph and is_weapon(piece):
        piece = with_marker(view, piece, Marker.MOVED)  # A4.41
    return piece


def _one_step_on(
    view: MatchView, movers: Movers, so_far: Move | None, place: str, manner: set[str], spent: str
) -> Move:
    path = so_far.path if so_far else (movers.place,)
    moved = Move(
        when=view.now,
        side=movers.side,
        units=tuple(piece.id for piece in movers.pieces),
        path=(*path[-MOST_STEPS:], place),
        manner=tuple(sorted(manner - set(_HEXSIDES))),
        spent=spent,
    )
    return replace(moved, owes=_roll_for_entering(view, moved))


def _roll_for_entering(view: MatchView, moved: Move) -> str:
    if phase_code(view) == "MPh" and places.residual_on(view.place(moved.place)):
        return "residual"  # A8.22
    terrain = places.terrain_of(view, moved.place)
    may_be_open = not terrain or places.is_open_ground(view, terrain)
    is_shrouded = smoke_in(view, moved.place) or is_known_to_be_fogged(view, moved.place)
    is_exposed = may_be_open and not is_shrouded and "crawl" not in moved.manner  # A10.531
    if phase_code(view) == "RtPh" and is_exposed:
        return "interdiction"  # A10.53
    return ""


def _in_words(
    view: MatchView, movers: Movers, start: str, manner: Sequence[str], spent: str
) -> str:
    seen = [piece for piece in movers.pieces if view.viewer.sees(piece.secret)]
    who = stack_in_words(view, seen, in_full=False)
    if len(seen) < len(movers.pieces):
        who = f"{who} ?".strip()
        spent = ""
    about = places.place_in_words(view, movers.place)
    parts = [f"{view.sides[movers.side]} {who}: {start} to {movers.place}", about]
    parts += [_IN_WORDS[word] for word in manner if word in _IN_WORDS]
    return ", ".join(part for part in (*parts, spent) if part) + "."
