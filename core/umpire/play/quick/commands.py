"""The quick line's commands, such as `note TEXT`. The app's menu uses some of them too."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from umpire.contract.answers import plain_inputs
from umpire.errors import InputError
from umpire.journal.records import Preset
from umpire.model.inputs import Kept
from umpire.play import log
from umpire.play.position import take_a_side
from umpire.play.quick import match_commands
from umpire.play.quick.line import form_names
from umpire.play.quick.vocabulary import vocabulary_of
from umpire.play.scenario import arrivals, card, points
from umpire.play.scenario.reading import read_turn
from umpire.play.seat import Seat
from umpire.text.names import fold, matches, pick
from umpire.text.wording import first_word_and_rest


class Command(Struct, frozen=True):
    run: Callable[[Seat, str], str]
    """It takes the rest of the line, and returns what to tell the player, if anything."""
    syntax: str
    """How it is typed, with capitals for what the player fills in."""
    summary: str
    would_replace: Callable[[Seat, str], str] = lambda seat, text: ""
    """It describes anything that `run` would save over, so that the player can be asked."""

    @property
    def usage(self) -> str:
        return f"{self.syntax}: {self.summary}"


def command_in(seat: Seat, text: str) -> Command | None:
    """Return the command that a line starts with. A chart or a preset of that name comes first."""
    word, _ = first_word_and_rest(text)
    if matches(word, form_names(seat)):
        return None
    if command := _match_command(seat, word):
        return command
    names = matches(word, COMMANDS)
    if not names and not matches(word, form_names(seat), prefix=True):
        names = matches(word, COMMANDS, prefix=True)
    return COMMANDS[names[0]] if len(names) == 1 else None


def _match_command(seat: Seat, word: str) -> Command | None:
    """These are typed in full, and give way to any word that the chart in sight has."""
    field = match_commands.fact_called(seat, word)
    is_only_on_the_card = field and field.on_card and field.hidden
    if matches(word, vocabulary_of(seat.form.chart).words) and not is_only_on_the_card:
        return None
    if field:
        figures = "NUMBER" if field.numbers else "CHOICE"
        if field.kept is not Kept.MATCH:
            figures = "FIRST SECOND"
        summary = f"set the {field.label} for the match"
        return Command(partial(match_commands.set_fact, field), f"{fold(word)} {figures}", summary)
    return MATCH_COMMANDS.get(fold(word))


def save_preset(seat: Seat, name: str) -> str:
    form = seat.form
    values = {
        key: value for key, value in form.fields.values.items() if not form.chart.inputs[key].kept
    }
    preset = Preset(form.chart.id, plain_inputs(values))
    saved_as = seat.preferences.save_preset(seat.game, name, preset, seat.preset_shelf)
    return f"The form is saved as a preset. To bring it back, type :{saved_as}"


def preset_in_the_way(seat: Seat, name: str) -> str:
    preset = seat.presets.get(fold(name))
    if preset is None:
        return ""
    return f"There is already a preset {fold(name)}, for {seat.game.chart(preset.chart).title}."


def forget(seat: Seat, word: str) -> str:
    preferences = seat.preferences
    presets = seat.presets
    names = [*presets, *seat.kept_counters]
    if not word:
        raise InputError("Type the name of a preset, or of a kept counter, after forget.")
    name = pick(word, names, "There is no preset or kept counter")
    if name in presets:
        preferences.forget_preset(seat.game, name, seat.preset_shelf)
        return f"The preset {name} is deleted."
    for shelf in seat.counter_shelves:
        preferences.forget_counter(seat.game, name, shelf)
    return f"The counter {name} is forgotten."


def add_note(seat: Seat, text: str) -> str:
    log.add_note(seat.match, text)
    if seat.database.trouble:
        return "The note waits to be saved."
    return "The note is in the log."


def set_turn(seat: Seat, text: str) -> str:
    seat.set_turn(read_turn(text))
    return ""


def switch_game(seat: Seat, name: str) -> str:
    if seat.has_match:
        seat.refuse_if_guest("open another game")
    game_id = pick(name, seat.library.game_ids(), "There is no game", prefix=True)
    seat.open_game(seat.library.game(game_id))
    return ""


def switch_match(seat: Seat, name: str) -> str:
    if saved := seat.matches.find(name):
        seat.open_match(saved)
    else:
        seat.open_or_start_match(name, seat.game)
    return ""


COMMANDS = {
    "save": Command(save_preset, "save NAME", "keep this form as a preset", preset_in_the_way),
    "forget": Command(forget, "forget NAME", "delete a preset, or a kept gun or vehicle"),
    "note": Command(add_note, "note TEXT", "write a note in the log"),
    "turn": Command(set_turn, "turn NUMBER", "set the game turn"),
    "game": Command(switch_game, "game NAME", "go to that game's last match"),
    "match": Command(switch_match, "match NAME", "open that match, or start it"),
}

MATCH_COMMANDS = {
    "sides": Command(match_commands.set_sides, "sides FIRST SECOND", "name the sides"),
    "phase": Command(match_commands.go_to_phase, "phase NAME", "go on to that phase"),
    "seat": Command(take_a_side, "seat SIDE", "roll for that side, and see its secrets"),
    "skip": Command(match_commands.skip, "skip", "pass over the roll that waits"),
    "undo": Command(match_commands.undo, "undo", "take back the last roll, or thing told"),
    "turns": Command(card.set_length, "turns NUMBER", "say how long the scenario is"),
    "date": Command(card.set_date, "date DATE", "give the scenario's date, as 12 July 1944"),
    "boards": Command(card.set_boards, "boards 4 2r / 3 1", "lay the boards out, row by row"),
    "reinforce": Command(
        card.add_reinforcement, "reinforce TURN SIDE UNITS", "put a stack on the scenario's card"
    ),
    "ssr": Command(card.add_rule, "ssr PHASE TEXT", "be reminded of a special rule in that phase"),
    "enter": Command(arrivals.enter, "enter HEX", "bring on the next stack that is due"),
    "vp": Command(points.award, "vp SIDE POINTS WHY", "add Victory Points; alone, count them"),
}
