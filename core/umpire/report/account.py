"""What a report says of a match, as plain text and numbers. It has only what the seat may see."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from msgspec import Struct

from umpire.errors import InputError
from umpire.journal.luck import Luck, luck_of
from umpire.journal.records import Origin
from umpire.journal.rows import FullEntry
from umpire.model.domains import InputKind
from umpire.model.game import Game
from umpire.model.inputs import still_valid
from umpire.model.position import Fate
from umpire.play.boards import has_a_board
from umpire.play.match import Match
from umpire.play.scenario.notices import is_over
from umpire.play.scenario.points import Loss, score_in_words, tally_of
from umpire.play.scenario.wording import card_in_words
from umpire.report.long_shots import long_shots

_UNIT_ID = re.compile(r"#[0-9]+")
_FIGURES_OF_A_LISTED_COUNTER = re.compile(r"\[([^][]+)\].*")


class Line(Struct, frozen=True, kw_only=True):
    """A roll, a note, or something that was told of the board."""

    kind: str
    text: str
    side: str = ""
    chart: str = ""
    situation: str = ""
    dice: str = ""


class PhaseAccount(Struct, frozen=True):
    title: str
    lines: list[Line]


class TurnAccount(Struct, frozen=True):
    number: int
    phases: list[PhaseAccount]


class TurnRow(Struct, frozen=True):
    """A row of a table by turn. It has a cell for each side."""

    turn: int
    cells: list[str]


class UnlikelyRoll(Struct, frozen=True):
    turn: int
    chance: str
    line: Line


class Account(Struct, frozen=True, kw_only=True):
    title: str
    game: str
    sides: list[str]
    standing: str
    card: list[tuple[str, str]]
    score: list[str]
    turns: list[TurnAccount]
    losses: list[TurnRow]
    exits: list[TurnRow]
    results: list[TurnRow]
    """These stand in for the losses, in a game whose units Umpire does not know."""
    unlikely: list[UnlikelyRoll]
    dice: list[Luck]


def account_of(match: Match) -> Account:
    entries = [entry for entry in match.entries.oldest_first() if not entry.withdrawn]
    tally = tally_of(match)
    exits = [loss for loss in tally.losses if loss.casualty.fate is Fate.EXITED]
    losses = [loss for loss in tally.losses if loss.casualty.fate is not Fate.EXITED]
    has_a_score = tally.losses or match.card.awards
    return Account(
        title=match.card.title or match.name,
        game=match.game.title,
        sides=match.sides,
        standing=_standing(match),
        card=card_in_words(match),
        score=score_in_words(match, tally) if has_a_score else [],
        turns=_turns(match, entries),
        losses=_losses_by_turn(losses),
        exits=_losses_by_turn(exits),
        results=[] if has_a_board(match.game) else _results_by_turn(entries),
        unlikely=[
            UnlikelyRoll(entry.turn, f"1 in {float(1 / chance):,.0f}", _line_of(match, entry))
            for entry, chance in long_shots(match.game, entries)
        ],
        dice=luck_of(match.entries),
    )


def _standing(match: Match) -> str:
    if is_over(match):
        return "The scenario was played to its end."
    return f"Play stands in turn {match.time.turn}, {match.phase.title}."


def _turns(match: Match, entries: Sequence[FullEntry]) -> list[TurnAccount]:
    turns = []
    for number, of_the_turn in groupby(entries, key=lambda entry: entry.turn):
        phases = []
        for title, of_the_phase in groupby(of_the_turn, key=lambda entry: entry.phase):
            phases.append(PhaseAccount(title, [_line_of(match, entry) for entry in of_the_phase]))
        turns.append(TurnAccount(number, phases))
    return turns


def _line_of(match: Match, entry: FullEntry) -> Line:
    if entry.side is None:
        return Line(kind="note" if entry.origin is Origin.NOTE else "board", text=entry.text)
    return Line(
        kind="roll",
        text=entry.text,
        side=match.sides[entry.side],
        chart=entry.title,
        situation=_situation(match.game, entry),
        dice=entry.dice,
    )


def _situation(game: Game, entry: FullEntry) -> str:
    """Say what a roll's form had on it. A chart that has since gone from the game says nothing."""
    words = []
    with suppress(InputError):
        fields = game.chart(entry.record.chart).inputs if entry.record else {}
        given = still_valid(entry.record.inputs if entry.record else {}, fields)
        for name, field in fields.items():
            if name not in given or field.hidden or field.kept:
                continue
            value = given[name]
            if field.kind is InputKind.TEXT:
                words.append(f"{field.label} {_as_a_player_says(str(value))}")
            elif field.kind is not InputKind.TOGGLE:
                words.append(f"{field.label} {field.show(value)}")
            elif value:
                words.append(field.label)
    return ", ".join(words)


def _as_a_player_says(counters: str) -> str:
    return _FIGURES_OF_A_LISTED_COUNTER.sub(r"\1", _UNIT_ID.sub("", counters))


def _losses_by_turn(losses: Sequence[Loss]) -> list[TurnRow]:
    rows = []
    for turn in sorted({loss.turn for loss in losses}):
        cells = []
        for side in (0, 1):
            own = [loss for loss in losses if loss.turn == turn and loss.casualty.side == side]
            cells.append(", ".join(loss.words for loss in own))
        rows.append(TurnRow(turn, cells))
    return rows


def _results_by_turn(entries: Sequence[FullEntry]) -> list[TurnRow]:
    rolls = [entry for entry in entries if entry.side is not None and entry.dice]
    rows = []
    for turn in sorted({roll.turn for roll in rolls}):
        cells = []
        for side in (0, 1):
            own = [roll for roll in rolls if roll.turn == turn and roll.side == side]
            counts = Counter(f"{roll.title}: {roll.short}" for roll in own)
            cells.append(", ".join(f"{result} ×{count}" for result, count in counts.items()))
        rows.append(TurnRow(turn, cells))
    return rows
