"""What the app adds to a seat: the message in sight, half-typed numbers, and open prompts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec import Struct

import umpire
from umpire.errors import BrokenOverlayError
from umpire.model.game import PhaseStep
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.play import Form, Match, PhaseForms, Preferences, SavedMatch, Seat
from umpire.play.hexes import has_all_its_hexes
from umpire.play.position import worn_off_since
from umpire.play.tour import Tour
from umpire.text.wording import counted
from umpire_tui.session.form_rows import FormRows, Lettering

WELCOME = (
    "Press the letter beside a field to set it. Press Enter to type your dice, or Enter twice to "
    "have them rolled. The full stop key goes to the next phase, and ? gives help."
)


class Message(Struct, frozen=True):
    """What the app is telling the player. It lasts until the next key."""

    text: str
    is_error: bool = False


@dataclass
class Typing:
    """A number that is being typed into the focused field of a form."""

    form: Form
    value_before: Value
    was_lacking: bool
    """Whether the field had no value to go back to."""
    text: str = ""
    error: str = ""


class BrokenStart(Struct, frozen=True):
    """What kept the game from opening, and how to try again."""

    error: BrokenOverlayError
    try_again: Callable[[], None]


class Session:
    """One run of the app. The play itself is the `seat`'s, in the core."""

    def __init__(
        self,
        library: umpire.Library,
        *,
        game: str | None = None,
        chart: str | None = None,
        match: str | None = None,
        seat: str = "",
        is_guest: bool = False,
        dice_source: Random | None = None,
        opens_a_match: bool = True,
    ) -> None:
        """`seat` is a name that tells one terminal's saved screen from another's."""
        self.seat = Seat(library, seat, dice_source, is_guest=is_guest)
        self.modes: list[Mode] = []
        """What is open over the chart. The last has the keyboard."""
        self.message: Message | None = None
        self.typing: Typing | None = None
        self.form_awaiting_dice: Form | None = None
        """This form has just been made ready for its roll, so a digit is the first of its dice."""
        self.view_before_phase_keys: MatchView | None = None
        """This is the position before a run of phase keys, so that no marker is left unlisted."""
        self.quick_lines: list[str] = []
        """The quick lines that have been used, oldest first, for Up to recall."""
        self.leaving = False
        """Whether the player has asked to quit."""
        self.broken_start: BrokenStart | None = None
        self.tour: Tour | None = None
        self._set_aside_for_tour: tuple[Seat, list[Mode]] | None = None
        self._is_first_start = not self.seat.matches.all()
        self._letterings: dict[tuple[str, str], Lettering] = {}
        try:
            if opens_a_match:
                self._start(game, chart, match)
        except BrokenOverlayError as error:
            self.broken_start = BrokenStart(error, partial(self._start, game, chart, match))

    def _start(self, game: str | None, chart: str | None, match: str | None) -> None:
        """Open what the command line names. On the very first start, that may be nothing."""
        if game and match is not None:
            self.seat.open_or_start_match(match, self.library.game(game))
        elif game:
            self.seat.open_game(self.library.game(game))
        elif match is not None or not self._is_first_start:
            self.resume(match)
        if self.has_match:
            self.await_dice_if_ready()
        if self.has_match and self.message is None:
            self._explain_a_step_with_no_chart()
        if chart:
            self.seat.start_on_chart(chart)
            self.welcome()

    # Short ways to the parts of the seat that nearly every screen reads

    @property
    def library(self) -> umpire.Library:
        return self.seat.library

    @property
    def preferences(self) -> Preferences:
        return self.seat.preferences

    @property
    def has_match(self) -> bool:
        return self.seat.has_match

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def game(self) -> umpire.Game:
        return self.seat.game

    @property
    def forms(self) -> PhaseForms:
        return self.seat.forms

    @property
    def form(self) -> Form:
        return self.seat.form

    # What is on the screen

    @property
    def top_mode(self) -> "Mode | None":
        """Return the prompt or page that has the keyboard, if the chart does not."""
        if self.modes:
            return self.modes[-1]
        return None

    @property
    def rows(self) -> FormRows:
        return self.rows_of(self.form)

    def rows_of(self, form: Form) -> FormRows:
        """Lay a form out. If a game file is edited in the middle of a form, no letter moves."""
        key = (self.game.id, form.chart.id)
        lettering = self._letterings.get(key)
        if lettering is None or lettering.chart is not form.chart:
            rows_before = []
            if lettering and form.unfinished:
                rows_before = lettering.rows
            lettering = Lettering(form.chart, rows_before)
            self._letterings[key] = lettering
        return FormRows(form, lettering)

    def typing_in(self, form: Form) -> Typing | None:
        """Return the number that is being typed, if it is for this form."""
        if self.typing and self.typing.form is form:
            return self.typing
        return None

    # Telling the player

    def say(self, text: str, *, is_error: bool = False) -> None:
        self.message = Message(text, is_error)

    def say_what_was_cleared(self, labels: Sequence[str]) -> None:
        """Name the fields that went with a unit or a target, after any message in sight."""
        if not labels:
            return
        text = f"Cleared what was set for another unit: {', '.join(labels)}."
        if self.message:
            text = f"{self.message.text} {text}"
        self.say(text)

    def welcome(self) -> None:
        """Say how a form works on the very first start, and a new match's note on its phases."""
        words = []
        if self._is_first_start:
            self._is_first_start = False
            words.append(WELCOME)
        sequence = self.game.sequence()
        if self.seat.is_new_match and sequence.is_our_own:
            words.append(sequence.note)
        if words:
            self.say(" ".join(words))

    # Moves that have something to say

    def resume(self, match_name: str | None = None) -> None:
        """Open the match of this name, or else the one used last."""
        for saved in self.seat.resume(match_name):
            self.say(
                f"The match {saved.name} cannot be opened, since its game, {saved.game}, "
                "is missing. Put that game's file back to go on with it.",
                is_error=True,
            )
        self.modes.clear()

    def open_match(self, saved: SavedMatch) -> None:
        self.seat.open_match(saved)
        self.modes.clear()

    def open_step(self, step: PhaseStep) -> None:
        self.forms.open_step(step)
        if step.help:
            self.say(step.help)

    def move_phase(self, by: int) -> None:
        """Go so many phases on, or back, and mention any rolls that are left unmade."""
        phase_left = self.match.phase
        rolls_left = self.match.waiting_rolls.length
        if by < 0 or self.view_before_phase_keys is None:
            self.view_before_phase_keys = self.match.view
        if not self.seat.move_phase(by):
            return
        self._explain_a_step_with_no_chart()
        news = [worn_off_since(self.match, self.view_before_phase_keys)]
        if rolls_left:
            news.append(f"{counted(rolls_left, 'roll')} left waiting in the {phase_left.title}.")
        if any(news):
            self.say(" ".join(news).strip())

    def await_dice_if_ready(self) -> None:
        """Let the next digits be the dice, if the position has filled in all the rest."""
        if has_all_its_hexes(self.match, self.form) and not self.form.throw.recorded:
            self.form_awaiting_dice = self.form

    def _explain_a_step_with_no_chart(self) -> None:
        step = self.forms.step
        if step and step.help and not step.chart:
            self.say(step.help)

    # The tour

    def begin_tour(self, game_id: str) -> None:
        """Set the player's own seat and pages aside, and sit down at a practice match."""
        self.tour = Tour(game_id)
        self.tour.seat.preferences.set_light(self.preferences.light)
        self._set_aside_for_tour = (self.seat, self.modes)
        self.seat = self.tour.seat
        self.modes = []
        self.typing = None
        self.message = None

    def end_tour(self) -> None:
        """Throw any practice match away, and put everything back as it was."""
        if self.tour is None or self._set_aside_for_tour is None:
            return
        self.tour.close()
        self.tour = None
        self.seat, self.modes = self._set_aside_for_tour
        self.typing = None
        self.say("The tour is over, and nothing from it was saved.")

    def close(self) -> list[str]:
        """Close the journal, and describe each roll or note that could not be saved."""
        self.end_tour()
        return self.seat.close()


class Mode:
    """Something that has the keyboard for a while: a prompt under the chart, or a page over it.

    A mode knows what its keys mean, and nothing of the widgets that show it.
    """

    text = ""
    """What is typed, in a mode that has a line to type on."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def edit(self, text: str) -> None:
        """Take the line as a key has left it."""
        self.text = text

    def accept(self) -> None:
        """Act on Enter. If this raises, the message is shown and the mode stays open."""
        self.close()

    def cancel(self) -> None:
        """Act on Escape, or on the key that stands in for it."""
        self.close()

    def open(self) -> None:
        self.session.modes.append(self)

    def close(self) -> None:
        if self in self.session.modes:
            self.session.modes.remove(self)
