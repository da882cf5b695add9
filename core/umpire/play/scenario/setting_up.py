"""Setting a match up from a scenario that has been read."""

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.journal import state
from umpire.model.card import Card
from umpire.model.inputs import to_json
from umpire.model.position import Piece
from umpire.play import overlays
from umpire.play.match import Match
from umpire.play.scenario.files import Scenario, put_down
from umpire.play.seat import Seat
from umpire.play.telling import tell
from umpire.text.names import fold


def set_up(seat: Seat, scenario: Scenario) -> str:
    """Give the open match a scenario's card, conditions and units, or raise and change nothing."""
    match = seat.match
    match.catch_up()
    _refuse_if_unfit(seat, scenario)
    sides = _sides_for(match, scenario)
    state.write_state(seat.database, match.id, _settings(match, scenario, sides))
    match.catch_up()
    overlays.follow_choices(seat)
    for side, force in zip(sides, scenario.forces, strict=False):
        _put_down_all(seat, force.hexes, side)
    _put_down_all(seat, scenario.terrain, sides[0])
    seat.begin_phase()
    return f"{scenario.card.title or 'The scenario'} is set up."


def _refuse_if_unfit(seat: Seat, scenario: Scenario) -> None:
    match = seat.match
    if scenario.game.id != match.game.id:
        raise InputError(f"That scenario is for {scenario.game.title}. Start a match of that game.")
    has_rolls = any(not roll.withdrawn for roll in match.recent_rolls)
    if has_rolls or match.position.items:
        raise InputError(f"The match {match.name} has begun. Start a new one for this scenario.")
    overlays.refuse_if_unusable(seat, dict.fromkeys(scenario.overlays, True))


def _sides_for(match: Match, scenario: Scenario) -> tuple[int, int]:
    """Give each force its side. A side that has its name already keeps it, and so its seat."""
    if not scenario.forces:
        return 0, 1
    first, second = (fold(force.name) for force in scenario.forces)
    is_reversed = first == fold(match.sides[1]) or second == fold(match.sides[0])
    return (1, 0) if is_reversed else (0, 1)


def _settings(match: Match, scenario: Scenario, sides: tuple[int, int]) -> dict[str, object]:
    settings: dict[str, object] = {state.CARD_KEY: _for_these_sides(match, scenario.card, sides)}
    for name in scenario.overlays:
        settings[state.overlay_key(name)] = True
    for name, value in scenario.facts.items():
        settings[state.kept_key(name, None)] = to_json(value)
    if scenario.forces:
        settings[state.FIRST_SIDE_KEY] = sides[0]
    for side, force in zip(sides, scenario.forces, strict=False):
        settings[state.side_name_key(side)] = force.name
        for name, value in force.facts.items():
            settings[state.kept_key(name, side)] = to_json(value)
    return settings


def _for_these_sides(match: Match, card: Card, sides: tuple[int, int]) -> Card:
    reinforcements = []
    for stack in card.reinforcements:
        side = sides[stack.side]
        secret = match.view.new_secret(side, is_hidden=False) if stack.secret else None
        reinforcements.append(replace(stack, side=side, secret=secret))
    rules = [
        each if each.side is None else replace(each, side=sides[each.side]) for each in card.rules
    ]
    return replace(card, reinforcements=tuple(reinforcements), rules=tuple(rules))


def _put_down_all(seat: Seat, hexes: dict[str, str], side: int) -> None:
    """Put some hexes in the position, in one entry of the log."""
    view = seat.match.view
    words = []
    named: list[Piece] = []
    for word, text in hexes.items():
        told = put_down(view, word, text, side)
        view = told.view
        words.append(told.words)
        named += told.named
    if hexes:
        tell(seat, view, " ".join(words), named)
