"""A quick line that names hexes: the form that it is for, and what it says of the board."""

from collections.abc import Sequence

from umpire.errors import InputError
from umpire.model.board import Hexes, Pick
from umpire.model.chart import Chart
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.hexes import name_hexes
from umpire.play.next_attack import prepare_next_attack
from umpire.play.quick.counters import AGAINST, sort_out_counters
from umpire.play.quick.hexes import Groups, HexWords, read_groups
from umpire.play.seat import Seat
from umpire.text.wording import quoted


def only_tells(line: Groups) -> bool:
    """Say whether a line is all about the board, and asks for no roll."""
    names_no_roll = not (line.before or line.has_against)
    return names_no_roll and all(group.verbs for group in line.groups)


def refuse_leftovers(said: HexWords) -> None:
    if said.others:
        raise InputError(
            f"{quoted(said.others[0])} is no counter, side or terrain. "
            "For a roll, add > and its target, or start with the chart's name."
        )


def form_for_hexes(seat: Seat, line: Groups) -> Form:
    """Choose the form for a line that names no chart.

    An attack from hex to hex starts afresh. One hex alone goes on the form in sight.
    """
    board = board_in(seat.game)
    has_own = any(not group.is_enemys for group in line.groups)
    has_target = any(group.is_enemys for group in line.groups)
    in_sight = seat.form
    own_role, target_role = board.roles_of(in_sight.chart)
    awaits_a_target = own_role is None and target_role is not None and not in_sight.throw.recorded
    if in_sight.occasion.waiting_id and awaits_a_target and not (has_own and line.has_against):
        return in_sight.copy()  # A sniper's roll waits for the hex that it strikes.

    form = seat.forms.of_the_tab.copy()
    is_whole = has_own and line.has_against
    chart = _chart_called_for(seat, form, line) if has_own else ""
    if chart and (is_whole or own_role != ""):
        return seat.forms.new_form(chart, seat.forms.step)
    if not _suits(seat, form, line, is_whole=is_whole):
        view = seat.match.view
        picks = [Pick(board.place_named(view, group.place)) for group in line.groups if group.place]
        hexes = Hexes(tuple(picks[:-1]), picks[-1]) if has_target else Hexes(tuple(picks))
        return seat.forms.new_form(board.chart_for(view, hexes), seat.forms.step)
    if is_whole:
        return seat.forms.new_form(form.chart.id, seat.forms.step)
    prepare_next_attack(seat.match, form)
    return form


def _chart_called_for(seat: Seat, form: Form, line: Groups) -> str:
    """Read the line once on trial, since the units that it puts down may decide the chart."""
    board = board_in(seat.game)
    usual = seat.game.chart(board.chart_for(seat.match.view, Hexes()))
    try:
        said = read_groups(seat, line, usual, form.side)
    except InputError:  # It is read again, for whichever chart is chosen.
        return ""
    return board.chart_called_for(said.view, Hexes(tuple(said.own), said.target))


def _suits(seat: Seat, form: Form, line: Groups, *, is_whole: bool) -> bool:
    own_role, target_role = board_in(seat.game).roles_of(form.chart)
    if any(not group.is_enemys for group in line.groups) and own_role is None:
        return False
    if line.has_against and target_role is None:
        return False
    if not is_whole:
        return True
    if own_role == "":
        return _names_a_gun(seat, form.chart, line)
    # A chart that the player has turned to is for one roll, and then the usual attack is meant.
    return not form.throw.recorded and form.chart.id != seat.match.phase.opens


def _names_a_gun(seat: Seat, chart: Chart, line: Groups) -> bool:
    words = list(line.before)
    for group in line.groups:
        if not group.is_enemys and not group.verbs:
            words += group.words
    texts = sort_out_counters(chart, words, seat.kept_counters).texts
    grammars = [chart.inputs[name].grammar for name in texts]
    return any(grammar and grammar.keeps_names for grammar in grammars)


def point_at(form: Form, said: HexWords) -> list[str]:
    """Put a line's hexes on its form. Returns the labels of the fields that this clears."""
    own_role, target_role = board_in(said.view.game).roles_of(form.chart)
    own: Sequence[Pick] = said.own
    target = said.target
    if own_role is None and target is None and len(own) == 1 and AGAINST not in said.others:
        target = own[0]  # The chart has no firer, so its one hex is the target.
        own = ()
    if own and own_role is None:
        raise InputError(f"{form.chart.title} takes no hex of the roller's. Leave that out.")
    if target and target_role is None:
        raise InputError(f"{form.chart.title} has no use for {target.place}. Leave that out.")
    return name_hexes(said.view, form, tuple(own), target)
