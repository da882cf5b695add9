"""What comes after a roll: the rolls that wait, and those that are only on offer.

A roll and all that it calls for, directly or not, are a chain. The rolls of a chain wait in the
journal until they are made or skipped. An offer, such as a gun's next shot, is this seat's alone.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from umpire.engine.resolve import resolve
from umpire.journal.records import Origin
from umpire.journal.rows import Waiting
from umpire.model.answers import FollowUp, Result
from umpire.model.game import Role
from umpire.model.inputs import still_valid
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.hexes import filled_in_of
from umpire.play.jobs import next_job, open_job
from umpire.play.log import is_for_the_other_seat
from umpire.play.next_attack import next_attack_of, prepare_next_attack
from umpire.play.owners import set_values
from umpire.play.phase_forms import Offer
from umpire.play.seat import Seat
from umpire.play.turns import other_side
from umpire.play.working import assessment_of


class Opened(Enum):
    """What `open_next` found to open."""

    FILLED_IN_CHART = auto()
    WAITING_ROLL = auto()
    OFFER = auto()
    JOB = auto()
    NEXT_ATTACK = auto()
    NOTHING = auto()


def open_next(seat: Seat) -> Opened:
    """Open whatever comes next, in the order of `Opened`."""
    if filled_in := chart_filled_in(seat):
        _open_filled_in(seat, filled_in)
        return Opened.FILLED_IN_CHART
    if waiting := next_waiting(seat):
        open_waiting(seat, waiting)
        return Opened.WAITING_ROLL
    offer = _offer_in_hand(seat)
    next_attack = _next_attack_in_words(seat)
    if offer and _comes_first(seat, offer):
        seat.forms.offer = None
        seat.forms.show(offer.form)
        return Opened.OFFER
    if not next_attack and (job := next_job(seat)):
        open_job(seat, job)
        return Opened.JOB
    if seat.forms.follow_up or next_attack:
        begin_next_attack(seat)
        return Opened.NEXT_ATTACK
    return Opened.NOTHING


def chart_filled_in(seat: Seat) -> FollowUp | None:
    """Return the roll that the chart in sight leads to, if that chart has no dice of its own."""
    assessment = assessment_of(seat.match, seat.form)
    if assessment.roll or assessment.asks:
        return None
    result = resolve(assessment)
    # A roll that the rules forbid may offer the one that play goes on to.
    following = result.offers if assessment.refusal else result.next
    return next(iter(following), None)


def waiting_in_sight(seat: Seat) -> Waiting | None:
    """Return the roll that the form in sight was opened for, if it still waits."""
    if not seat.form.occasion.waiting_id:
        return None
    return seat.match.waiting.still_open(seat.form.occasion.waiting_id)


def next_waiting(seat: Seat) -> Waiting | None:
    """Return the roll after the one in sight, or else the next of its chain, or the oldest."""
    rolls = seat.match.waiting_rolls.items
    for place, waiting in enumerate(rolls):
        if waiting.id == seat.form.occasion.waiting_id:
            return rolls[(place + 1) % len(rolls)]
    if seat.forms.follow_up and (in_chain := next_in_chain(seat)):
        return in_chain
    return rolls[0] if rolls else None


def ready_for_dice(seat: Seat) -> Waiting | None:
    """Return what the last roll calls for next, until the player touches the form."""
    if not seat.form.is_just_rolled:
        return None
    waiting = next_in_chain(seat)
    if waiting is None or waiting.request.dice:
        return None
    return None if seat.match.is_left_to_another_seat(waiting.side) else waiting


def is_chain_over(seat: Seat) -> bool:
    """Say whether the form in sight has just made the last roll of its chain."""
    return seat.form.is_just_rolled and next_in_chain(seat) is None


def begin_next_attack(seat: Seat) -> None:
    """Go back to the tab's own form, with its counters as the rolls have left them."""
    seat.forms.open_chart(seat.forms.chart_id)
    prepare_next_attack(seat.match, seat.form)


def go_on_from_a_roll(seat: Seat) -> None:
    """Begin the next attack, unless the tab's own form holds one that is already begun."""
    seat.forms.follow_up = None
    if seat.form.is_just_rolled:
        prepare_next_attack(seat.match, seat.form)


def offer_in_words(seat: Seat) -> str:
    """Name the further roll that the last one has made possible, if there is one."""
    offer = _offer_in_hand(seat)
    if offer and _comes_first(seat, offer):
        return offer.reason
    return _next_attack_in_words(seat)


def open_waiting(seat: Seat, waiting: Waiting) -> None:
    seat.forms.show(form_for(seat, waiting))


def form_for(seat: Seat, waiting: Waiting) -> Form:
    """Fill in a form for a waiting roll."""
    request = waiting.request
    form = seat.forms.new_form(seat.game.chart(request.chart).id)
    form.side = waiting.side
    form.occasion.waiting_id = waiting.id
    form.occasion.chain = waiting.chain
    form.occasion.late = request.late
    form.hexes = request.hexes
    if seat.form.occasion.waiting_id == waiting.id:
        # It is open already, perhaps from an earlier phase.
        form.implied = seat.form.implied
        form.occasion.late = seat.form.occasion.late
    inputs: Mapping[str, Any] = request.inputs
    if request.hexes:
        board = board_in(seat.game)
        inputs = board.up_to_date(seat.match.view, form.chart, request.hexes, inputs) or inputs
    form.fill(inputs)
    form.fields.asks = (
        request.asks if request.asks in form.chart.inputs else _not_handed_on(seat, form)
    )
    if form.fields.asks:
        form.focus_on(form.fields.asks)
    form.drop_usual(form.fields.values)
    form.ask_for_supplied_strengths()
    if request.dice and form.chart.roll:
        dice = request.dice if isinstance(request.dice, str) else " ".join(map(str, request.dice))
        form.hold_dice(dice, Origin.REUSED)
    return form


def skip_next(seat: Seat) -> Waiting | None:
    """Skip the roll in sight, or else the next, or else dismiss a reminder. Returns which."""
    waiting = waiting_in_sight(seat) or next_waiting(seat)
    if waiting is None:
        waiting = next(iter(seat.match.reminders.items), None)
    if waiting is None:
        return None
    seat.match.waiting.skip(waiting.id)
    seat.match.refresh()
    if waiting.id == seat.form.occasion.waiting_id:
        open_next(seat)
    return waiting


def reset_form(seat: Seat) -> None:
    """Put the form in sight back to what its waiting roll, or else the phase, fills in."""
    if waiting := waiting_in_sight(seat):
        open_waiting(seat, waiting)
        return
    old = seat.form
    seat.forms.open_chart(old.chart.id)
    form = seat.forms.new_form(old.chart.id, seat.forms.step)
    tally = old.chart.tally
    if tally and tally.limit in old.fields.values:
        # The next unit is likely to have the same allowance.
        set_values(form, {tally.limit: old.fields.values[tally.limit]})
    seat.forms.put(form)


def make_offers(seat: Seat, rolled: Form, result: Result) -> None:
    """Fill in each offered roll on its tab, unless that is in use, and keep the first in hand."""
    for offer in reversed(result.offers):
        if rolled.hexes and board_in(seat.game).is_left_to_the_position(offer):
            continue
        if is_for_the_other_seat(seat.match, offer, rolled.side):
            continue
        form = _form_on_offer(seat, offer, rolled)
        on_the_tab = seat.forms.get(offer.chart)
        is_in_use = offer.chart == seat.forms.chart_id or (on_the_tab and on_the_tab.unfinished)
        if not is_in_use:
            seat.forms.put(form)
        is_a_follow_up = bool(rolled.occasion.waiting_id)
        seat.forms.offer = Offer(rolled.occasion.chain, form, offer.reason, is_a_follow_up)


def _form_on_offer(seat: Seat, offer: FollowUp, rolled: Form) -> Form:
    form = seat.forms.new_form(offer.chart)
    form.side = _roller_of(offer, rolled.side)
    set_values(form, still_valid(offer.inputs, form.chart.inputs))
    if filled_in := filled_in_of(seat.match, rolled):
        form.hexes = replace(filled_in.hexes, fills_in=False)
    form.hold_dice(rolled.throw.dice if offer.same_dice else offer.dice, Origin.REUSED)
    form.focus_on(offer.asks or form.chart.main)
    form.ask_for_supplied_strengths()
    return form


def _open_filled_in(seat: Seat, follow_up: FollowUp) -> None:
    if follow_up.optional:
        seat.forms.show(_form_on_offer(seat, follow_up, seat.form))
        return
    step = seat.forms.step
    if step and step.who is not Role.BOTH:  # only a step says whose unit the first chart was about
        seat.forms.open_for_side(follow_up.chart, _roller_of(follow_up, seat.form.side))
    else:
        seat.forms.open_chart(follow_up.chart)
    form = seat.form
    form.fields.values |= still_valid(follow_up.inputs, form.chart.inputs)
    form.hold_dice("")


def _roller_of(follow_up: FollowUp, last_roller: int) -> int:
    return other_side(last_roller) if follow_up.by_enemy else last_roller


def next_in_chain(seat: Seat) -> Waiting | None:
    for waiting in seat.match.waiting_rolls.items:
        if waiting.chain == seat.form.occasion.chain:
            return waiting
    return None


def _offer_in_hand(seat: Seat) -> Offer | None:
    offer = seat.forms.offer
    if offer and seat.form.throw.recorded and offer.chain == seat.form.occasion.chain:
        return offer
    return None


def _comes_first(seat: Seat, offer: Offer) -> bool:
    """An offer that finishes a follow-up, as a sniper's hex does, comes before the next shot."""
    return offer.is_from_a_follow_up or not _next_attack_in_words(seat)


def _next_attack_in_words(seat: Seat) -> str:
    next_attack = next_attack_of(seat.match, seat.forms.of_the_tab)
    return next_attack.words if next_attack else ""


def _not_handed_on(seat: Seat, form: Form) -> str:
    """Name a number that must not be assumed, and that the roll before did not know."""
    for field in form.chart.inputs.values():
        is_for_the_player = field.asked and not field.kept and not field.hidden
        if not is_for_the_player or field.name in form.fields.values:
            continue
        if field.name not in assessment_of(seat.match, form).filled:
            return field.name
    return ""
