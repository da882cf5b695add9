"""A form that names hexes. It holds no counters of its own, so it can never hold stale ones."""

from functools import lru_cache

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.model.board import FilledIn, Hexes, Pick
from umpire.model.chart import Chart
from umpire.model.inputs import Settings
from umpire.model.match_view import MatchView
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.match import Match
from umpire.play.owners import clear_for_new_hex


def filled_in_of(match: Match, form: Form) -> FilledIn | None:
    """Return what the position says of a form, or what it said when the form was rolled."""
    if form.hexes is None:
        return None
    if form.throw.filled_in:
        return form.throw.filled_in
    if not form.hexes.fills_in:
        return FilledIn(hexes=form.hexes)
    implied = tuple(form.implied.items())
    typed = tuple(form.fields.values.items())
    return _filled_in(
        form.draft or match.view, form.chart.id, form.hexes, form.side, implied, typed
    )


@lru_cache(maxsize=16)  # One frame asks many times.
def _filled_in(
    view: MatchView, chart_id: str, hexes: Hexes, side: int, implied: Settings, typed: Settings
) -> FilledIn:
    board = board_in(view.game)
    chart = view.game.chart(chart_id)
    filled_in = board.fill_in(view, chart, hexes, side, dict(implied), dict(typed))

    # What is typed of a hex joins what is known of it: grain on the way does not hide smoke in it.
    learnt = board.learn(view, chart, filled_in.hexes, dict(typed))
    if learnt.others:
        rest = {name: value for name, value in typed if name not in learnt.others}
        filled_in = board.fill_in(learnt.view, chart, hexes, side, dict(implied), rest)
        filled_in = replace(filled_in, learnt=tuple(learnt.others))

    inputs = {}
    for name, value in filled_in.inputs.items():
        try:
            inputs[name] = chart.inputs[name].read(value)
        except InputError as error:
            filled_in = replace(filled_in, question=str(error), asks=name)
    return replace(filled_in, inputs=inputs)


def name_hexes(
    view: MatchView, form: Form, own: tuple[Pick, ...] = (), target: Pick | None = None
) -> list[str]:
    """Point a form at some hexes, and give it to the side whose units those are.

    Returns the labels of the fields that went with the units that it named before.
    """
    hexes = form.hexes if form.hexes and form.hexes.fills_in else Hexes()
    cleared = []
    if own and own != hexes.own:
        cleared += clear_for_new_hex(form, is_enemys=False, replaces_one=bool(hexes.own))
    if target and target != hexes.target:
        cleared += clear_for_new_hex(form, is_enemys=True, replaces_one=bool(hexes.target))
    form.hexes = Hexes(own or hexes.own, target or hexes.target)
    if not form.occasion.waiting_id:
        form.side = board_in(view.game).roller_of(view, form.chart, form.hexes, form.side)
    return cleared


def has_its_main(chart: Chart, filled_in: FilledIn) -> bool:
    """Say whether the position gives a chart's main number, or the attacker that decides it."""
    named = [field for field in chart.inputs.values() if field.name in filled_in.shown]
    has_an_attacker = any(not field.is_enemys for field in named)
    return chart.main in filled_in.inputs or (has_an_attacker and chart.main != chart.distance)


def has_all_its_hexes(match: Match, form: Form) -> bool:
    """Say whether the position has told a form so much that only the dice are left to type."""
    filled_in = filled_in_of(match, form)
    if filled_in is None or filled_in.question or form.lacking:
        return False
    if not filled_in.hexes.fills_in:
        return bool(form.occasion.waiting_id)
    own, target = board_in(match.game).roles_of(form.chart)
    lacks_its_own = bool(own) and not filled_in.hexes.own
    lacks_a_target = target is not None and filled_in.hexes.target is None
    lacks_its_number = not own and bool(form.chart.main) and not has_its_main(form.chart, filled_in)
    return not (lacks_its_own or lacks_a_target or lacks_its_number)
