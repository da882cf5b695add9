"""What a roll between hexes does to the position, and who may see what of it.

A seat that fires at a concealed stack is shown an attack on plain numbers. The dice are then read
a second time, out of its sight, for the units that are really there.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from umpire.errors import InputError
from umpire.journal.records import Cover
from umpire.model.answers import FollowUp, Result
from umpire.model.board import FilledIn, FurtherAttack, Hexes
from umpire.model.chart import MARKS_THE_WHOLE_BOARD
from umpire.model.match_view import MatchView
from umpire.model.position import Edit, Secret
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.hexes import filled_in_of
from umpire.play.match import Match
from umpire.play.telling import edits_to, secrets_of
from umpire.play.working import result_of


class Landing(Struct, frozen=True, kw_only=True):
    shown: Result
    """This is the result that the roller's seat may see, and that the log gets."""
    filled_in: FilledIn
    """This goes with `shown`."""
    real: Result
    """This is the result for all who are there. It calls for the rolls that follow."""
    real_filled_in: FilledIn
    after: MatchView
    edits: list[Edit]
    put_forward: set[int]
    """These are the units that took part, and any others of the roller's that its hexes named."""
    further_attacks: list[FurtherAttack]

    @property
    def cover(self) -> Cover | None:
        """Hide the details of a roll that names units which are still concealed after it."""
        ids = self._named_in(self.shown.assessment.inputs) | self.put_forward
        secrets = self._secrets_of(ids)
        if not secrets:
            return None
        legend = self.shown.assessment.chart.outcomes.get(self.shown.outcome)
        outcome = legend.text if legend else self.shown.outcome
        return Cover(secrets, f"{outcome}. The details would show concealed units")

    def secrets_in(self, follow_up: FollowUp) -> tuple[Secret, ...]:
        ids = self._named_in(follow_up.inputs)
        if not follow_up.by_enemy:
            ids |= _own_machines(self.after, self.real_filled_in.hexes)
        return self._secrets_of(ids)

    def stand_in_for(self, follow_up: FollowUp) -> FollowUp | None:
        """Return the roll that the roller's seat is shown for one on units that it may not see.

        Without it, a hit on a hidden unit would lead to no roll, and so give that unit away.
        """
        if self.shown is self.real or follow_up.by_enemy:
            return None
        return next((each for each in self.shown.next if each.chart == follow_up.chart), None)

    def _named_in(self, inputs: Mapping[str, object]) -> set[int]:
        return board_in(self.after.game).units_named_in(inputs)

    def _secrets_of(self, ids: Iterable[int]) -> tuple[Secret, ...]:
        if self.real_filled_in.hexes.is_open:
            return ()
        pieces = self.after.position.pieces
        return secrets_of([pieces[id] for id in ids if id in pieces])


def with_all_who_are_there(match: Match, form: Form) -> Form:
    """Return a form that has the units which its seat may not see. It must never be shown."""
    filled_in = filled_in_of(match, form)
    if filled_in is None:
        return form
    real_form = form.copy()
    if filled_in.has_unseen:
        real_form.draft = match.view.seeing_all()
        return real_form
    waiting = match.waiting.still_open(form.occasion.waiting_id)
    if waiting is None or waiting.request.unseen is None:
        return form
    unseen = waiting.request.unseen
    real = (
        board_in(match.game).up_to_date(match.view, form.chart, filled_in.hexes, unseen) or unseen
    )
    _swap_inputs(real_form, waiting.request.inputs, real)
    return real_form


def _swap_inputs(form: Form, shown: Mapping[str, Any], real: Mapping[str, Any]) -> None:
    """Put the real inputs where they differ from those shown, and keep the player's own changes."""
    for name in shown.keys() - real.keys():
        form.fields.values.pop(name, None)
    for name, value in real.items():
        if value != shown.get(name):
            form.fields.values[name] = form.chart.inputs[name].read(value)


def landing_of(match: Match, form: Form, result: Result, chain: int) -> Landing | None:
    """Work out what a form's result does to the position, or return None if it names no hex."""
    filled_in = filled_in_of(match, form)
    if filled_in is None or result.assessment.refusal:
        return None
    real_form = with_all_who_are_there(match, form)
    if form.occasion.waiting_id:
        _refuse_if_overtaken(match, real_form, filled_in.hexes)
    real = result if real_form is form else _real_result(match, real_form)
    real_filled_in = filled_in_of(match, real_form)
    assert real_filled_in is not None

    view = match.view
    board = board_in(match.game)
    after = board.after_roll(view, real, real_filled_in, form.side, chain)
    targets = real_filled_in.hexes.target.units if real_filled_in.hexes.target else ()
    pieces = after.position.pieces
    is_all_revealed = view.viewer.sees(*(pieces[id].secret for id in targets if id in pieces))
    return Landing(
        shown=real if is_all_revealed else result,
        filled_in=real_filled_in if is_all_revealed else filled_in,
        real=real,
        real_filled_in=real_filled_in,
        after=after,
        edits=edits_to(match, after),
        put_forward=_put_forward(view, form, filled_in.hexes),
        further_attacks=board.further_attacks(view, result, filled_in.hexes),
    )


def edits_without_hexes(match: Match, result: Result) -> list[Edit] | None:
    """List what a roll that names no hex does to the position, or return None if nothing."""
    marks_the_whole_board = MARKS_THE_WHOLE_BOARD in result.assessment.chart.traits
    if not (match.position.is_kept or marks_the_whole_board):
        return None
    after = board_in(match.game).after_roll_without_hexes(match.view, result)
    return edits_to(match, after) or None


def _refuse_if_overtaken(match: Match, form: Form, hexes: Hexes) -> None:
    inputs = board_in(match.game).up_to_date(match.view, form.chart, hexes, form.fields.values)
    changed = "Not recorded: its units have changed since this roll was called for."
    if inputs is None:
        raise InputError(f"{changed} Skip it with X or :skip. Make any other by its hex.")
    if inputs != form.fields.values:
        raise InputError(f"{changed} R brings it up to date.")


def _put_forward(view: MatchView, form: Form, taking_part: Hexes) -> set[int]:
    ids: set[int] = set()
    if form.hexes and form.hexes.fills_in:
        ids.update(id for pick in taking_part.picks for id in pick.units)
        for pick in form.hexes.own:
            ids.update(pick.units or [piece.id for piece in view.stack(pick.place, form.side)])
    machines = _own_machines(view, taking_part)
    return ids | {id for id in machines if view.position.pieces[id].side == form.side}


def _own_machines(view: MatchView, hexes: Hexes) -> set[int]:
    """Find the gun or vehicle that began a chain. Its side's later rolls show its figures too."""
    pieces = view.position.pieces
    ids = [id for pick in hexes.own for id in pick.units]
    return {id for id in ids if id in pieces and pieces[id].is_machine}


def _real_result(match: Match, real_form: Form) -> Result:
    refusal = InputError(
        "Umpire cannot settle this without showing you concealed units. "
        "Their own player can make the roll, at their seat."
    )
    try:
        result = result_of(match, real_form)
    except InputError:
        raise refusal from None
    if result is None or result.assessment.refusal:
        raise refusal
    return result
