"""Making a form that has been rolled ready for the same firer's next attack."""

from msgspec.structs import replace

from umpire.engine.resolve import resolve
from umpire.errors import InputError
from umpire.model.board import FilledIn
from umpire.model.domains import InputKind
from umpire.model.inputs import Input, still_valid
from umpire.model.rosters import NextAttack
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.match import Match
from umpire.play.owners import clear_for_new_hex
from umpire.play.recall import History
from umpire.play.working import forecast_of, inputs_of


def next_attack_of(match: Match, form: Form) -> NextAttack | None:
    """Say how the next attack differs, or return None unless the form's roll had counters."""
    if not form.throw.recorded or form.occasion.waiting_id:
        return None
    inputs = form.throw.recorded.inputs
    has_counters = any(inputs.get(field.name) or field.kept for field in _text_fields(form))
    if not (has_counters or form.hexes):
        return None
    try:
        result = resolve(forecast_of(match, form, inputs).assessment, form.throw.dice)
    except InputError:  # a ruling or a game file has changed under it
        return NextAttack({})
    return result.effects.repeat or NextAttack({})


def prepare_next_attack(match: Match, form: Form) -> bool:
    """Make the form's counters as the rolls have left them. Returns whether it had any.

    What the player has changed since the roll stays.
    """
    next_attack = next_attack_of(match, form)
    if next_attack is None or form.throw.recorded is None:
        return False
    fields = form.chart.inputs
    then = form.throw.recorded.inputs
    now = inputs_of(match, form)
    touched = {name for name in fields if now.get(name) != then.get(name)}
    filled_in = form.throw.filled_in
    from_hexes = filled_in.inputs.keys() - form.fields.values.keys() if filled_in else set()
    changes: dict[str, object] = {}
    for field in _text_fields(form):
        if field.name not in from_hexes and (counters := then.get(field.name)):
            history = History(match, form.side, field)
            changes[field.name] = history.since(form.throw.recorded.entry_id, str(counters))
    changes |= {name: value for name, value in next_attack.inputs.items() if name not in from_hexes}
    form.before_next_attack = form.copy()
    for name, value in still_valid(changes, fields).items():
        if touched.isdisjoint((name, *fields[name].cleared_by)):
            form.fields.values[name] = value
            form.drop_usual([name])
    if filled_in and form.hexes and form.hexes.fills_in:
        _go_on_between_hexes(match, form, filled_in, next_attack)
    drop_kept_texts(form)
    form.hold_dice("")
    return True


def _go_on_between_hexes(
    match: Match, form: Form, filled_in: FilledIn, next_attack: NextAttack
) -> None:
    assert form.hexes is not None
    if form.hexes.target is None and filled_in.hexes.target:
        # Its target was whoever was moving, and the next may be another.
        clear_for_new_hex(form, is_enemys=True, replaces_one=False)
    if next_attack.words:
        again = board_in(match.game).next_attack(form.chart, filled_in.hexes, next_attack.inputs)
        form.hexes = replace(form.hexes, own=again.own)


def drop_kept_texts(form: Form) -> None:
    """Let the match's own draw piles count again, in place of any that the form holds."""
    for field in _text_fields(form):
        if field.kept:
            form.fields.values.pop(field.name, None)


def _text_fields(form: Form) -> list[Input]:
    return [field for field in form.chart.inputs.values() if field.kind is InputKind.TEXT]
