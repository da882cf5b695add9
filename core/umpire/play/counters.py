"""The counters that a field can be given without typing them: the mover, recent and kept ones."""

from collections.abc import Iterator, Mapping

from msgspec import Struct, field

from umpire.model.inputs import Input, Owner, Value, still_valid
from umpire.play.boards import board_in
from umpire.play.form import Form
from umpire.play.owners import owned_by
from umpire.play.recall import History
from umpire.play.seat import Seat
from umpire.play.turns import other_side
from umpire.text.names import fold


class Candidate(Struct, frozen=True):
    text: str
    along: Mapping[str, Value] = field(default_factory=dict)
    """Other inputs that are set with it, such as the terrain of a mover's hex."""
    source: str = ""
    """Where it comes from, if that needs saying: "moving", or the tank whose MGs these are."""
    stack: str = ""
    """If the text is a hex, this says who is there."""


def candidates_for(seat: Seat, target: Input) -> Iterator[Candidate]:
    """Give each candidate for a field of the form in sight once, the likeliest first."""
    seen = set()
    for candidate in _with_repeats(seat, target):
        if candidate.text not in seen:
            seen.add(candidate.text)
            yield candidate


def kept_counters_for(seat: Seat, target: Input) -> dict[str, str]:
    """Return, by name, what a field can use of each kept gun or vehicle."""
    usable = {}
    for name, kept in seat.kept_counters.items():
        if text := usable_part(target, kept):
            usable[name] = text
    return usable


def name_of(counter: str) -> str:
    """Return the name that a counter is kept under: `pz4` for `pz4: 75L`."""
    return fold(counter.partition(":")[0])


def keep_counter(seat: Seat, counter: str) -> None:
    """Keep a named gun or vehicle for this seat's side, or else for this seat."""
    seat.preferences.keep_counter(seat.game, name_of(counter), counter, seat.counter_shelves[-1])


def counter_in_the_way(seat: Seat, counter: str) -> str:
    """Describe the kept counter that keeping this one would save over, or return ""."""
    name = name_of(counter)
    kept = seat.kept_counters.get(name)
    if kept is None or kept == counter:
        return ""
    return f"{name} is kept already, as {kept.partition(':')[2].strip()}."


def usable_part(target: Input, kept: str) -> str:
    """Return all of a kept counter for a gun's field, and for the IFT's only its machine guns."""
    grammar = target.grammar
    if grammar is None:
        return ""
    return kept if grammar.keeps_names else grammar.borrow(kept)


def mover_for(seat: Seat, target: Input) -> Candidate | None:
    """Return the enemy stack that is on the move, if `target` is a field that can name it."""
    form = seat.form
    if not target.is_enemys or target.grammar is None or form.occasion.waiting_id or form.hexes:
        return None
    for move in seat.forms.of_side(other_side(form.side)):
        if move.chart.tally and (counters := _moving_counters(seat, move, target)):
            return Candidate(counters, still_valid(_last_square(move), form.chart.inputs), "moving")
    return None


def _with_repeats(seat: Seat, target: Input) -> Iterator[Candidate]:
    form = seat.form
    fields = form.chart.inputs
    if mover := mover_for(seat, target):
        yield mover
    yield from _hexes_for(seat, target)
    for recalled in History(seat.match, form.side, target).recent():
        if not still_valid({target.name: recalled.text}, fields):
            continue
        along = recalled.along if recalled.input == target.name else {}
        yield Candidate(recalled.text, still_valid(along, fields))
    is_whole = target.grammar is not None and target.grammar.keeps_names
    for name, text in kept_counters_for(seat, target).items():
        yield Candidate(text, source="" if is_whole else name)


def _hexes_for(seat: Seat, target: Input) -> Iterator[Candidate]:
    """Give each hex that has units for this field, and first any that a stack is moving in."""
    match = seat.match
    if not match.position.is_kept:
        return
    is_for_machines = target.grammar is not None and target.grammar.keeps_names
    if not is_for_machines and target.name not in board_in(seat.game).roles_of(seat.form.chart):
        return
    side = other_side(seat.form.side) if target.is_enemys else seat.form.side
    move = match.view.position.move
    rows = board_in(seat.game).rows(match.view)
    for row in sorted(rows, key=lambda row: not (move and move.place == row.name)):
        units = [unit for unit in row.units if unit.is_machine == is_for_machines]
        if labels := [unit.label for unit in units if unit.side == side]:
            yield Candidate(row.name, stack=" ".join(labels))


def _moving_counters(seat: Seat, move: Form, target: Input) -> str:
    """Return a move's counters, as any fire since they were named has left them."""
    for name in owned_by(move, Owner.UNIT):
        movers = move.chart.inputs[name]
        if type(movers.grammar) is type(target.grammar):
            history = History(seat.match, move.side, movers)
            return history.since(move.named_after + 1, str(move.fields.values[name]))
    return ""


def _last_square(move: Form) -> Mapping[str, Value]:
    """A square that is set, and not yet added to the path, is the one being entered."""
    being_entered = {name: move.fields.values[name] for name in owned_by(move, Owner.STEP)}
    if being_entered or not move.path:
        return being_entered
    return move.path[-1].inputs
