"""Turning a form into what the journal stores, and back."""

from itertools import zip_longest

from msgspec.structs import replace

from umpire.contract.answers import plain_inputs
from umpire.journal.records import SavedForm
from umpire.model.chart import Chart
from umpire.model.inputs import still_valid
from umpire.play.form import Fields, Focus, Form, Occasion, Recorded, Square, Throw
from umpire.text.numbers import read_number


def saved_form(form: Form) -> SavedForm:
    recorded = None
    if form.throw.recorded:
        recorded = (form.throw.recorded.entry_id, plain_inputs(form.throw.recorded.inputs))
    return SavedForm(
        chart=form.chart.id,
        side=form.side,
        implied=plain_inputs(form.implied),
        values={**form.fields.lost, **plain_inputs(form.fields.values)},
        sums=dict(form.fields.sums),
        unread=sorted(form.fields.unread),
        carried=sorted(form.fields.carried),
        asks=form.fields.asks,
        focus=(form.focus.name, form.focus.member),
        unfinished=form.unfinished,
        named_after=form.named_after,
        square_costs=[str(square.cost) for square in form.path],
        square_words=[square.words for square in form.path],
        square_inputs=[plain_inputs(square.inputs) for square in form.path],
        dice=form.throw.dice,
        origin=form.throw.origin,
        recorded=recorded,
        as_rolled=plain_inputs(form.throw.as_rolled),
        waiting_id=form.occasion.waiting_id,
        chain=form.occasion.chain,
        late=form.occasion.late,
        is_spent=form.occasion.is_spent,
        hexes=form.hexes,
        filled_in=form.throw.filled_in,
    )


def restored_form(chart: Chart, saved: SavedForm) -> Form:
    """Rebuild a form, less whatever its chart no longer has since a game file was edited."""
    fields = chart.inputs
    form = Form(
        chart,
        saved.side,
        implied=still_valid(saved.implied, fields),
        fields=Fields(
            sums=dict(saved.sums),
            unread=fields.keys() & saved.unread,
            carried=fields.keys() & saved.carried,
            asks=saved.asks if saved.asks in fields else "",
        ),
        throw=Throw(saved.dice, saved.origin, as_rolled=still_valid(saved.as_rolled, fields)),
        occasion=Occasion(saved.waiting_id, saved.chain, saved.late, saved.is_spent),
        path=_restored_path(chart, saved),
        unfinished=saved.unfinished,
        named_after=saved.named_after,
        hexes=saved.hexes,
    )
    if saved.filled_in:
        inputs_now = still_valid(saved.filled_in.inputs, fields)
        form.throw.filled_in = replace(saved.filled_in, inputs=inputs_now)
    form.fill(saved.values)
    if saved.focus:
        form.focus = Focus(*saved.focus)
    if saved.recorded:
        entry_id, inputs = saved.recorded
        form.throw.recorded = Recorded(entry_id, still_valid(inputs, fields))
    return form


def _restored_path(chart: Chart, saved: SavedForm) -> list[Square]:
    path = []
    # A form saved by an earlier release has only the costs, or the costs and the words.
    squares = zip_longest(saved.square_costs, saved.square_words, saved.square_inputs)
    for cost, words, inputs in squares:
        number = read_number(cost)
        if number is not None:
            path.append(Square(number, words or "", still_valid(inputs or {}, chart.inputs)))
    return path
