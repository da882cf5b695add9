"""The page that stands in for a game while a file that corrects it is broken."""

from collections.abc import Callable

from umpire.errors import BrokenOverlayError, MissingOverlayError
from umpire.play import overlays
from umpire_tui.session.mode import Page
from umpire_tui.session.session import Session


class BrokenOverlay(Page):
    """It takes every key, so that no roll is made on the figures that the file was to correct."""

    shown_by = "umpire_tui.menu.screens:BrokenOverlayScreen"
    title = "A correction is broken"

    def __init__(
        self, session: Session, error: BrokenOverlayError, carry_on: Callable[[], None]
    ) -> None:
        """`carry_on` opens the game, and raises again if it is still broken."""
        super().__init__(session)
        self.error = error
        self._carry_on = carry_on

    @property
    def may_be_left(self) -> bool:
        """Say whether another game is in play behind this page."""
        return self.session.has_match and self.session.game.id != self.error.game

    def cancel(self) -> None:
        if self.may_be_left:
            self.close()

    def set_aside(self) -> None:
        """Stop reading the broken files, so that the game can be played without them."""
        self.session.seat.refuse_if_guest("set a file aside")
        if isinstance(missing := self.error, MissingOverlayError):
            overlays.give_up(self.session.seat.database, missing.match_id, missing.names)
            self.try_again()
            self.session.say(f"The match goes on without {', '.join(missing.names)}.")
            return
        kept_as = [self.session.library.set_aside(file) for file in self.error.files]
        self.try_again()
        self.session.say(f"Set aside, and not in use: {', '.join(kept_as)}")

    def try_again(self) -> None:
        """Open the game if its files are sound now, or else show what is still wrong."""
        try:
            self._carry_on()
        except BrokenOverlayError as error:
            self.error = error
        else:
            self.close()
