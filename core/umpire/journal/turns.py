"""The rules of turns: where play stands, what comes next, and who rolls. No storage."""

from collections import Counter
from typing import NamedTuple

from umpire.model.chart import Chart
from umpire.model.game import ROLES, Phase, PhaseStep, Sequence

LAST_TURN = 999


class Position(NamedTuple):
    turn: int = 1
    player_turn: int = 0
    phase: int = 0

    def __str__(self) -> str:
        return ".".join(map(str, self))

    def moved(self, phases: int, sequence: Sequence) -> "Position":
        each, halves = len(sequence.phases), sequence.player_turns
        index = ((self.turn - 1) * halves + self.player_turn) * each + self.phase + phases
        half, phase = divmod(min(max(index, 0), LAST_TURN * halves * each - 1), each)
        return Position(half // halves + 1, half % halves, phase)


class PhaseNumbers:
    """A match numbers phases in the order that it met them, so an edit moves nothing."""

    def __init__(self, known: list[str], sequence: Sequence) -> None:
        self._sequence, self._now = sequence, _names(sequence)
        self.known = list(known)
        for at, name in enumerate(self._now):
            if name not in self.known:
                renamed = self._renamed_from(at)
                self.known[renamed : renamed + 1] = [name]

    def stored(self, position: Position) -> Position:
        return position._replace(phase=self.known.index(self._now[position.phase]))

    def in_play(self, stored: Position) -> Position:
        """From a phase that is gone, play is at the next that is left, or else the last."""
        left = (name for name in self.known[stored.phase :] if name in self._now)
        phase = self._now.index(next(left, self._now[-1]))
        return Position(
            stored.turn, min(stored.player_turn, self._sequence.player_turns - 1), phase
        )

    def _renamed_from(self, at: int) -> int:
        """A phase that is gone from just where this one has come; past the end if there is none."""
        before = self.known.index(self._now[at - 1]) + 1 if at else 0
        is_gone = before < len(self.known) and self.known[before] not in self._now
        return before if is_gone else len(self.known)


def usual_step(phase: Phase, chart: str) -> PhaseStep | None:
    """The step of this phase that a chart usually stands for."""
    steps = [step for step in (*phase.steps, *phase.rare) if step.chart == chart]
    return min(steps, key=lambda step: bool(step.inputs), default=None)


def roller(phase: Phase, attacker: int, chart: Chart, step: PhaseStep | None) -> int:
    if step and step.who in ROLES:
        return (attacker + ROLES.index(step.who)) % 2
    return (attacker + ROLES.index(phase.firer) + chart.rolled_by_target) % 2


def _names(sequence: Sequence) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for phase in sequence.phases:
        seen[phase.title] += 1
        names.append(f"{phase.title} #{seen[phase.title]}")
    return names
