"""Finding whether a player speaks of a hex's infantry or of a vehicle or a gun in it."""

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board import machine_telling
from umpire.games.asl.board.correcting import correct, how_they_went
from umpire.games.asl.board.machine_moves import move_machine
from umpire.games.asl.board.machine_names import MachineNames, the_one_meant
from umpire.games.asl.board.machine_states import FOR_A_GUN_TOO
from umpire.games.asl.board.machine_telling import LOADS, UNLOADED, state_called
from umpire.games.asl.board.machines import in_play
from umpire.games.asl.board.moving import move
from umpire.games.asl.board.picking import pick_in
from umpire.games.asl.board.pieces import is_weapon
from umpire.games.asl.board.telling import hex_in_words, put_down
from umpire.games.asl.board.wording import names_of
from umpire.games.asl.counters.notation import Notation
from umpire.games.asl.guns.grammar import are_figures
from umpire.model.board import Statement, Told, Verb
from umpire.model.match_view import MatchView
from umpire.model.position import Fate, Piece, taken_out
from umpire.text.names import fold

_SAID_OF_INFANTRY_TOO = {*FOR_A_GUN_TOO, "pinned", "moved"} - {"emplaced", "disabled"}


def tell(view: MatchView, notation: Notation, names: MachineNames, statement: Statement) -> Told:
    if statement.verb in (Verb.HOLDS, Verb.GAINS):
        return put_down(view, notation, names, statement)
    named, others = names.pick(view, statement.place, statement.chosen)
    if statement.verb is Verb.MOVES:
        if machine := named or _machine_that_moves(view, notation, statement):
            return move_machine(view, machine, statement)
        return move(view, notation, statement)

    is_exit = [fold(word) for word in statement.words] == ["exited"]
    if is_exit and not named:
        chosen, _ = pick_in(view, notation, statement.place, others, None)
        if not chosen.units:
            return _with_all_exited(view, notation, statement)

    loads = [fold(word) for word in statement.words if fold(word) in LOADS]
    if loads:
        chosen, _ = pick_in(view, notation, statement.place, others, None)
        view = machine_telling.with_units_loaded(
            view, statement.place, chosen.units, named, loads[0]
        )
    elif machine := named or _machine_spoken_of(view, notation, statement):
        view = machine_telling.with_words(view, machine, statement.words)
        told = _as_it_now_is(view, statement.place)
        if view.position.pieces[machine.id].is_gone and not machine.is_gone:
            news = f"{how_they_went(view, machine)}: {names_of(view, [machine])}."
            told = replace(told, words=f"{told.words} {news}")
        return replace(told, named=[*told.named, machine])
    else:
        return correct(view, notation, statement)
    return _as_it_now_is(view, statement.place)


def _with_all_exited(view: MatchView, notation: Notation, statement: Statement) -> Told:
    """Take off all that one side has in a hex, its vehicles and guns too."""
    place = statement.place
    chosen, unread = pick_in(view, notation, place, statement.chosen, None)
    on_foot = view.stack(place, chosen.side)
    machines = in_play(view, place, chosen.side)
    sides = {
        piece.side for piece in (*on_foot, *machines) if piece.is_machine or not is_weapon(piece)
    }
    if len(sides) > 1:
        example = f"{place} {view.sides[view.attacker].lower()} is exited"
        raise InputError(f"Both sides are in {place}. Say whose units exit, as {example}.")
    if unread or not machines:
        return correct(view, notation, statement)
    aboard = [piece for machine in machines for piece in view.position.aboard(machine.id)]
    leaving = [*machines, *aboard, *on_foot]
    after = view.with_items(*(taken_out(piece, Fate.EXITED) for piece in leaving))
    words = f"{hex_in_words(after, place)}. Exited: {names_of(view, leaving)}."
    return Told(after, words, named=[*leaving, *after.stack(place)])


def _as_it_now_is(view: MatchView, place: str) -> Told:
    return Told(
        view, f"{hex_in_words(view, place)}.", named=[*view.stack(place), *view.machines(place)]
    )


def _machine_that_moves(view: MatchView, notation: Notation, statement: Statement) -> Piece | None:
    """With no name, it is the one whose move goes on, or the one in a hex that has no infantry."""
    last = view.position.move
    place = statement.place or (last.place if last else "")
    chosen, _ = pick_in(view, notation, place, statement.chosen, None)
    there = in_play(view, place, chosen.side)
    if chosen.units:
        return None
    if (
        last
        and last.place == place
        and (going_on := [each for each in there if each.id in last.units])
    ):
        return going_on[0]
    if not statement.place:
        return None
    side = there[0].side if len({each.side for each in there}) == 1 else view.attacker
    if view.stack(place, side) or view.masked(place, side):
        return None
    if not there and view.masked_machines(place):
        raise InputError(f"What is in {place} is concealed from this seat. Its own seat moves it.")
    there = [each for each in there if each.side == side]
    return the_one_meant(view, there) if there else None


def _machine_spoken_of(view: MatchView, notation: Notation, statement: Statement) -> Piece | None:
    """With no name, it is the hex's one machine, if the words could be about nothing else there."""
    chosen, _ = pick_in(view, notation, statement.place, statement.chosen, None)
    there = view.machines(statement.place, chosen.side)
    if chosen.units or not there:
        return None
    states = {state_called(word) for word in statement.words} - {""}
    has_figures = any(are_figures([word]) and not word.isdecimal() for word in statement.words)
    is_unloading = UNLOADED in map(fold, statement.words)
    if view.stack(statement.place, chosen.side):
        has_weapons = any(map(is_weapon, view.stack(statement.place, chosen.side)))
        could_be_about_the_stack = _SAID_OF_INFANTRY_TOO
        if not has_weapons:
            could_be_about_the_stack = _SAID_OF_INFANTRY_TOO - {"malf", "repaired", "moved"}
        states -= could_be_about_the_stack
        has_figures = False
    return the_one_meant(view, there) if states or has_figures or is_unloading else None
