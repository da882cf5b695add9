"""Pieces and stacks in words."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from umpire.games.asl.board.lifetimes import MELEE, PINNED
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    holder_of,
    in_order,
    is_weapon,
    state_of,
    unit_of,
)
from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.guns.notation import read_machine
from umpire.model.match_view import MatchView
from umpire.model.position import Piece
from umpire.model.records import Record
from umpire.text.wording import listed

MARKER_NAMES = {
    Marker.DM: "DM",
    PINNED: "Pin",
    Marker.CX: "CX",
    Marker.TI: "TI",
    Marker.PREP_FIRE: "Prep Fire",
    Marker.FIRST_FIRE: "First Fire",
    Marker.FINAL_FIRE: "Final Fire",
    Marker.OPPORTUNITY: "Opportunity Fire",
    MELEE: "Melee",
    Marker.HIDDEN: "hidden",
    Marker.CONCEALED: "concealed",
    Marker.WOUNDED: "wounded",
    Marker.FANATIC: "fanatic",
    Marker.HEROIC: "heroic",
    Marker.ENCIRCLED: "encircled",
    Marker.GURKHA: "Gurkha",
    Marker.MALFUNCTIONED: "malfunctioned",
    Marker.CAPTURED: "captured",
    Marker.MOVED: "carried",
}
"""These are the markers that a player is shown."""


def label_of(view: MatchView, piece: Piece) -> str:
    if piece.is_machine:
        return read_machine(piece.counter).label
    return UNKNOWN if piece.counter == UNKNOWN else unit_of(view, piece).label


def conditions_of(view: MatchView, piece: Piece) -> str:
    """Say how a piece differs from a fresh one: "broken, DM"."""
    if piece.counter == UNKNOWN:
        return ""
    state = state_of(piece)
    words = [] if state is State.GOOD else [state.value]
    unsaid = {PINNED}
    if Marker.HIDDEN in piece.markers or is_weapon(piece):
        unsaid.add(Marker.CONCEALED)
    if is_weapon(piece):
        unsaid.add(Marker.HIDDEN)
    for marker, name in MARKER_NAMES.items():
        if marker in piece.markers and marker not in unsaid:
            words.append(name)
    stack = view.position.stacks.get(piece.place, [])
    if is_weapon(piece) and piece in stack and holder_of(piece, stack) is None:
        words.append("unpossessed")
    return ", ".join(words)


def stack_in_words(view: MatchView, pieces: Sequence[Piece], *, in_full: bool = True) -> str:
    """Write pieces as "2x4-4-7 (broken, DM) LMG 8-0". Unless `in_full`, only their names."""
    described = []
    for piece in in_order(pieces) if in_full else pieces:
        conditions = conditions_of(view, piece) if in_full else ""
        label = label_of(view, piece)
        described.append(f"{label} ({conditions})" if conditions else label)
    return " ".join(runs_of(described, times="x"))


def runs_of(texts: Sequence[str], *, times: str) -> list[str]:
    """Write each run of like texts once. A longer one has its count and `times` before it."""
    runs = []
    for text, run in groupby(texts):
        count = len(list(run))
        runs.append(f"{count}{times}{text}" if count > 1 else text)
    return runs


def names_of(view: MatchView, pieces: Sequence[Piece]) -> str:
    """Name pieces in a sentence: "2x4-6-7 and LMG"."""
    labels = [label_of(view, piece) for piece in pieces]
    names = []
    for label in dict.fromkeys(labels):
        count = labels.count(label)
        names.append(f"{count}x{label}" if count > 1 else label)
    return listed(names, "and")


def terrain_in_words(view: MatchView, terrain: str) -> str:
    record = terrain_records(view).get(terrain)
    return record.label if record else terrain


def terrain_records(view: MatchView) -> Mapping[str, Record]:
    return view.game.records[view.game.aliases.name_for("records", "terrain")].entries
