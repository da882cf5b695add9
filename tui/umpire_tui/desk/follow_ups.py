"""The rolls that wait: opening them filled in, and skipping them."""

import umpire
from umpire.journal.entries import Waiting
from umpire.model.inputs import still_valid
from umpire.typed.dice import read_dice
from umpire_tui.desk.desk import Desk


def offered(desk: Desk) -> umpire.FollowUp | None:
    """The chart that one with no dice fills in."""
    assessment = desk.outlook(desk.form).assessment
    return None if assessment.roll else next(iter(umpire.resolve(assessment).next), None)


def next_waiting(desk: Desk) -> Waiting | None:
    """The first waiting roll, or the one after that which is open."""
    pending, ids = desk.match.pending, [waiting.id for waiting in desk.match.pending]
    after = ids.index(desk.form.pending) + 1 if desk.form.pending in ids else 0
    return pending[after % len(pending)] if pending else None


def open_waiting(desk: Desk) -> Waiting | None:
    return next((item for item in desk.match.pending if item.id == desk.form.pending), None)


def take_next(desk: Desk) -> None:
    if offer := offered(desk):
        side, step = desk.form.side, desk.step
        desk.open_chart(offer.chart)
        if step and step.who != "both":  # only a step says whose unit the first chart was about
            desk.form.side = (side + offer.by_enemy) % 2
        desk.form.values |= still_valid(offer.inputs, desk.form.chart.inputs)
        desk.form.hold_dice("")
        desk.say(f"Filled in: {offer.reason.lower()}. {desk.match.sides[desk.form.side]} rolls.")
    elif waiting := next_waiting(desk):
        _open(desk, waiting)
    elif desk.follow_up:
        desk.open_chart(desk.chart_id)
    else:
        desk.say("No roll is waiting.")


def skip_next(desk: Desk) -> None:
    waiting = open_waiting(desk) or next_waiting(desk) or next(iter(desk.match.due), None)
    if waiting is None:
        desk.say("No roll is waiting.")
        return
    was_open = waiting.id == desk.form.pending
    desk.match.skip(waiting)
    if was_open:
        take_next(desk)
    desk.say(f"{'Skipped' if waiting.request else 'Dismissed'}: {waiting.text}.")


def reset_form(desk: Desk) -> None:
    """Back to what the waiting roll, or else the phase, fills in."""
    if waiting := open_waiting(desk):
        _open(desk, waiting)
    else:
        desk.open_chart(desk.form.chart.id)
        desk.forms[desk.chart_id] = desk.new_form(desk.chart_id, desk.step)
    desk.say("The form is reset.")


def _open(desk: Desk, waiting: Waiting) -> None:
    request = waiting.request
    form = desk.new_form(desk.game.chart(request["chart"]).id)
    form.side, form.pending = waiting.side, waiting.id
    for name, value in still_valid(request["inputs"], form.chart.inputs).items():
        field = form.chart.inputs[name]
        if field.kept or value != form.implied.get(name, field.default):
            form.values[name] = value
    if "dice" in request and form.chart.roll:
        form.hold_dice(str(read_dice(request["dice"], form.chart.roll)), "reused")
    desk.follow_up = form
