"""What the quick line and the menu can do with a word or two of text."""

from umpire.errors import InputError
from umpire.journal.match import LAST_TURN
from umpire.model.inputs import Input
from umpire.typed.names import pick
from umpire_tui.desk.desk import Desk

_TURN = Input("The turn", "number", "Turn", 1, low=1, high=LAST_TURN)


def save_preset(desk: Desk, name: str) -> None:
    form = desk.form
    values = {key: v for key, v in form.values.items() if not form.chart.inputs[key].kept}
    name = desk.preferences.save_preset(desk.game, name, form.chart.id, values)
    desk.say(f"Saved. Recall it with :{name}")


def forget_preset(desk: Desk, name: str) -> None:
    name = pick(name, desk.preferences.presets(desk.game), "There is no preset")
    desk.preferences.forget_preset(desk.game, name)
    desk.say(f"The preset {name} is deleted.")


def add_note(desk: Desk, text: str) -> None:
    desk.match.add_note(text)
    desk.say("The note is in the log.")


def set_turn(desk: Desk, text: str) -> None:
    turn = _TURN.read(text)
    assert isinstance(turn, int)
    if turn != desk.match.position.turn:
        desk.match.set_turn(turn)
        desk.begin_phase()


def switch_game(desk: Desk, name: str) -> None:
    game_id = pick(name, desk.library.game_ids(), "There is no game", prefix=True)
    desk.open_match(desk.matches.latest_of(desk.library.game(game_id)))


def switch_match(desk: Desk, name: str) -> None:
    desk.open_match(desk.matches.find(name) or desk.matches.open(name, desk.game))


def start_match(desk: Desk, name: str) -> None:
    if taken := desk.matches.find(name):
        raise InputError(f"There is already a match '{taken.name}'. Use another name.")
    switch_match(desk, name)


def rename_match(desk: Desk, name: str) -> None:
    desk.matches.rename(desk.match.id, name)
    desk.match.refresh()


def delete_match(desk: Desk, answer: str) -> None:
    if answer.strip().lower() != "yes":
        raise InputError("Type yes to delete it, or leave with Backspace.")
    name = desk.match.name
    desk.matches.delete(desk.match.id)
    desk.open_latest_match()
    desk.say(f"The match {name} is deleted.")
