"""The first screen, which asks for a game, and the menu of the game and the match."""

from functools import partial

from umpire.errors import BrokenOverlayError, GameFileError
from umpire.play.quick import commands
from umpire.text.wording import counted
from umpire_tui.menu.matches import match_items, seat_items, setup_items, side_items, turn_items
from umpire_tui.menu.settings import setting_items
from umpire_tui.menu.setup import offer_setup
from umpire_tui.menu.troubles import JOURNAL_KEY, trouble_items
from umpire_tui.session.broken_overlay import BrokenOverlay
from umpire_tui.session.fields import letters_for
from umpire_tui.session.mode import BACK_KEY, Chooser, Item
from umpire_tui.session.session import BrokenStart, Session
from umpire_tui.tour.page import tour_item


class Menu(Chooser):
    title = "Game and match"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        for place, item in enumerate(self.items()):
            if item.key == JOURNAL_KEY:  # A banner has sent the player here for this.
                self.place = place

    def items(self) -> list[Item]:
        """List the items. A new one should have a capital, which takes no setting's letter."""
        session = self.session
        hosts_own = [self._game_item(), *match_items(session)]
        items = [
            *hosts_own,
            *setup_items(session),
            *turn_items(session),
            self._colours_item(),
            *side_items(session),
        ]
        items += setting_items(session, _keys_taken(items))
        if session.seat.is_guest:  # Each other item keeps the letter that it has for the host.
            items = items[len(hosts_own) :]
        else:
            items += trouble_items(session)
        return [*items, *seat_items(session), tour_item(session)]

    def press(self, key: str) -> None:
        if key == "G":  # The key that opened the menu closes it.
            self.close()
        else:
            super().press(key)

    def _game_item(self) -> Item:
        about = "Switch to another game. This match stays as it is, to come back to."
        return Item("Game", self.session.game.title, about, Games(self.session).open, "g")

    def _colours_item(self) -> Item:
        preferences = self.session.preferences
        switch = partial(preferences.set_light, not preferences.light)
        present = "Light" if preferences.light else "Dark"
        about = "Switch between a dark screen and a light one, for this terminal."
        return Item("Colours", present, about, switch, "c")


class Games(Chooser):
    shown_by = "umpire_tui.menu.screens:GamesScreen"
    title = "Which game?"
    intro = (
        "Umpire is a referee for the wargame on your table. Tell it about an attack, and it gives "
        "the modifiers, the exact odds and the result. Press the letter of your game, or if "
        "you are new here, a capital T for the tour."
    )

    def items(self) -> list[Item]:
        items: list[Item] = []
        for game_id in self.session.library.game_ids():
            item = self._item_for(game_id)
            if item:
                # They are lettered one at a time, so a user's game takes no built-in one's letter.
                (key,) = letters_for([item.label], _keys_taken(items))
                items.append(item._replace(key=key))
        return [*items, self._own_game_item(), tour_item(self.session)]

    def _own_game_item(self) -> Item:
        about = "Paste the tables and modifiers of any other game, and Umpire makes its charts."
        return Item("Your own game", "from its player aid", about, self._paste_an_aid, "N")

    def _paste_an_aid(self) -> None:
        from umpire_tui.aid_review.page import PastedAid  # The importer would slow every start.

        PastedAid(self.session, partial(play_game, self.session)).open()

    def _item_for(self, game_id: str) -> Item | None:
        """Make a game's item, with no key yet. A game whose own file is broken has none."""
        session = self.session
        try:
            game = session.library.game(game_id)
        except BrokenOverlayError:
            title = game_id
            state = "a correction is broken"
        except GameFileError:
            return None
        else:
            title = game.title
            state = counted(len(game.chart_ids), "chart")
        if session.has_match and session.game.id == game_id:
            state = "in play"
        about = f"Play {title}. Umpire saves as you go, and opens each game where you left it."
        return Item(title, state, about, partial(play_game, session, game_id))


def play_game(session: Session, game: str) -> None:
    """Open the game's last match, or start its first and offer to set that up."""
    commands.switch_game(session.seat, game)
    session.modes.clear()
    offer_setup(session)


def greet(session: Session, *, has_chart: bool = False) -> None:
    """Open what a start needs before play: a choice of game, or a new match's set-up.

    A player who named a chart on the command line is taken straight to it.
    """
    broken = session.broken_start
    if broken:
        start_again = partial(_start_again, session, broken, has_chart=has_chart)
        BrokenOverlay(session, broken.error, start_again).open()
    elif has_chart:
        return
    elif session.has_match:
        offer_setup(session)
    else:
        Games(session).open()


def _start_again(session: Session, broken: BrokenStart, *, has_chart: bool) -> None:
    broken.try_again()
    session.broken_start = None
    greet(session, has_chart=has_chart)


def _keys_taken(items: list[Item]) -> list[str]:
    return [BACK_KEY, *(item.key for item in items)]
