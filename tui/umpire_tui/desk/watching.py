"""Taking in what changes outside this terminal: other players' moves, and edited game files."""

from contextlib import suppress

from umpire.errors import UmpireError
from umpire_tui.desk.desk import Desk
from umpire_tui.desk.rolling import DicePrompt


def follow_journal(desk: Desk) -> bool:
    """Whether anything has changed."""
    if not desk.database.changed_elsewhere():
        return False
    match = desk.match
    position, attacker = match.position, match.attacker
    match.refresh()
    desk.preferences.refresh()
    if not match.exists:
        desk.open_latest_match()
        desk.say(f"The match {match.name} was deleted from another terminal.", is_error=True)
    elif (match.position, match.attacker) != (position, attacker):
        _follow_phase(desk)
    return True


def follow_files(desk: Desk) -> bool:
    if not desk.library.reload_if_edited():
        return False
    desk.library.games()
    with suppress(UmpireError):  # its file is gone, and play goes on with what was read
        if (game := desk.library.game(desk.game.id)) is not desk.game:
            desk.change_game_files(game)
    if not desk.library.problems:
        desk.say("The game files are reloaded.")
    return True


def _follow_phase(desk: Desk) -> None:
    form = desk.form
    held_dice = form.dice and not form.recorded
    busy = form.unfinished or held_dice or any(isinstance(m, DicePrompt) for m in desk.modes)
    desk.begin_phase()
    moved = f"Another terminal moved to the {desk.match.phase.title}."
    if busy:
        desk.forms[form.chart.id] = form
        desk.open_chart(form.chart.id)
        moved += " Your form is as you left it; R resets it for this phase."
    desk.say(moved)
