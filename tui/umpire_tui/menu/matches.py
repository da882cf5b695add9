"""The menu's items for a match as a whole, and for where its play stands."""

from collections.abc import Iterator
from functools import partial

from umpire.errors import UmpireError
from umpire.play import SavedMatch, position
from umpire.play.quick import commands
from umpire_tui.menu.asking import asking_item, require_yes
from umpire_tui.menu.setup import Setup, offer_setup
from umpire_tui.session.mode import Ask, Chooser, Item
from umpire_tui.session.session import Session


def match_items(session: Session) -> Iterator[Item]:
    """Yield the items that switch, start, rename and delete a match."""
    name = session.match.name
    about = "Switch to another saved match. Each keeps its own rolls, turn and settings."
    yield Item("Match", name, about, partial(_list_matches, session), "m")
    yield asking_item(session, "n", "New match", "Type a name for the new match.", _start)
    yield asking_item(session, "r", "Rename match", "Type the match's new name.", _rename, name)
    warning = f"Delete the match {name} and all its rolls for good? Type yes."
    yield asking_item(session, "d", "Delete match", warning, _delete)


def setup_items(session: Session) -> Iterator[Item]:
    setup = Setup(session)
    if setup.settings():
        about = "Go through what the scenario decides, one question after another."
        yield Item("Set up the match", "", about, setup.open, "S")


def turn_items(session: Session) -> Iterator[Item]:
    """Yield the items that put the turn and the attacker right."""
    match = session.match
    yield asking_item(session, "t", "Turn", "Which turn is it?", _set_turn, str(match.time.turn))
    about = "Make the other side the attacker."
    yield Item("Attacker", match.sides[match.attacker], about, session.seat.swap_attacker, "a")


def side_items(session: Session) -> Iterator[Item]:
    """Yield an item to rename each side."""
    for side, name in enumerate(session.match.sides):
        number = str(side + 1)
        question = "Type a new name for this side, such as its player's."
        take = partial(_name_side, side)
        yield asking_item(session, number, f"Name of side {number}", question, take, name)


def seat_items(session: Session) -> Iterator[Item]:
    """Yield the items that say who sits here, if this seat has a name."""
    seat = session.seat
    if not seat.name:
        return
    match = session.match
    side = match.viewer.side
    question = f"Which side do you play? Type {', '.join(match.sides)} or {position.NO_SIDE}."
    plays = "no side" if side is None else match.sides[side]
    ask = Ask(session, "Your side", question, _take_a_side)
    about = "A seat with a side rolls for it, and sees only that side's secrets."
    yield Item(f"Seat {seat.name} plays", plays, about, ask.open, "Y")
    if seat.own_code:
        about = "Give this in place of the join code, and nobody else can take your seat."
        say = partial(session.say, f"This seat's own code is {seat.own_code}.")
        yield Item("This seat's own code", seat.own_code, about, say, "K")


class SavedMatches(Chooser):
    title = "Matches"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # They are read only once, so that another terminal cannot reorder the list under a key.
        self._items = [self._item_for(saved) for saved in session.seat.matches.all()]

    def items(self) -> list[Item]:
        return self._items

    def _item_for(self, saved: SavedMatch) -> Item:
        session = self.session
        try:
            game = session.library.game(saved.game).title
        except UmpireError:
            game = f"{saved.game}, whose file is missing or broken"
        if saved.id == session.match.id:
            game += ", in play"
        about = "Open this match where it was left. The one used last is listed first."
        return Item(saved.name, game, about, partial(session.open_match, saved))


def _list_matches(session: Session) -> None:
    SavedMatches(session).open()


def _start(session: Session, name: str) -> None:
    session.seat.start_match(name)
    session.modes.clear()
    offer_setup(session)


def _rename(session: Session, name: str) -> None:
    session.seat.rename_match(name)


def _delete(session: Session, answer: str) -> None:
    require_yes(answer, "delete it")
    name = session.match.name
    session.seat.delete_match()
    session.resume()
    session.say(f"The match {name} is deleted.")


def _take_a_side(session: Session, name: str) -> None:
    session.say(position.take_a_side(session.seat, name))


def _set_turn(session: Session, text: str) -> None:
    commands.set_turn(session.seat, text)


def _name_side(side: int, session: Session, name: str) -> None:
    session.match.name_side(side, name)
