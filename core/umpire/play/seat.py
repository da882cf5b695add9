"""A seat: one player's terminal, the match that is open there, and that player's forms."""

from pathlib import Path
from random import Random

from umpire.errors import BrokenOverlayError, InputError, MissingOverlayError, UmpireError
from umpire.journal.matches import Matches
from umpire.journal.preferences import USERS_SHELF, Preferences, shelf_of_guest, shelf_of_side
from umpire.journal.records import GameTime, Preset, SavedScreen
from umpire.journal.rows import SavedMatch
from umpire.journal.screens import ScreenStore
from umpire.journal.state import read_state, side_name_key
from umpire.journal.storage.database import Database
from umpire.library import Library
from umpire.model.board import Job
from umpire.model.game import Game
from umpire.play.form import Form
from umpire.play.match import Match
from umpire.play.owners import set_values
from umpire.play.phase_forms import PhaseForms
from umpire.play.turns import other_side, phases_it_belongs_in
from umpire.text.wording import quoted

_PHASES_REMEMBERED = 8
_PhaseKey = tuple[GameTime, int]
"""A phase of the match, and the side that attacks in it."""


def game_of(library: Library, database: Database, saved: SavedMatch) -> Game:
    """Return a match's game, with the overlays that the match has chosen."""
    try:
        return library.game(saved.game, read_state(database, saved.id).overlays)
    except MissingOverlayError as error:
        error.match_id = saved.id
        error.match_name = saved.name
        raise


class Seat:
    """The app has one for as long as it runs, and a script has one for a single roll."""

    match: Match
    forms: PhaseForms
    _phase_of_the_forms: _PhaseKey
    """None of these is there until `has_match` is true."""

    def __init__(
        self,
        library: Library,
        name: str | None = None,
        dice_source: Random | None = None,
        folder: Path | None = None,
        looks_from: str = "",
        is_guest: bool = False,
    ) -> None:
        """Open the user's journal, or the one in `folder`.

        A seat with a `name` is a player's: its screen is saved, and it plays on in memory if the
        journal fails. One without is a script's, which gets a `StorageError` instead.
        A script sees the concealed units that the seat which it `looks_from` does.
        A guest stays in the first match that it opens, and changes nothing outside that.
        """
        self.library = library
        self.name = name
        self._viewer_name = name or looks_from
        """This is the seat whose secrets it sees."""
        self.is_guest = is_guest
        self.own_code = ""
        """This brings a guest back to its seat, if `umpire host` has given it one."""
        self.dice_source = dice_source
        """Where rolled dice come from, if not from the system."""
        self.database = Database(carry_on=name is not None, folder=folder)
        self.matches = Matches(self.database)
        self.preferences = Preferences(self.database, name or "")
        self.has_match = False
        self.is_new_match = False
        """Whether this seat has only just started the match that is open."""
        self.own_entries: set[int] = set()
        """The entries that were recorded here, since the process started."""
        self.job_opened: Job | None = None
        """This is the last of the phase's jobs that was opened here."""
        self.has_acted = True
        """Whether the player has done something since the screen was last saved."""
        self._overlays_last_read: dict[str, bool] = {}
        self._screens: ScreenStore | None = None
        self._phases_left: dict[_PhaseKey, SavedScreen] = {}

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def form(self) -> Form:
        return self.forms.in_sight

    def refuse_if_guest(self, deed: str) -> None:
        if self.is_guest:
            raise InputError(f"A guest cannot {deed}. That is done on the host's computer.")

    # Presets and kept counters

    @property
    def presets(self) -> dict[str, Preset]:
        return self.preferences.presets(self.game, self.preset_shelf)

    @property
    def kept_counters(self) -> dict[str, str]:
        """List the guns and vehicles that this seat may bring back by name."""
        kept: dict[str, str] = {}
        for shelf in self.counter_shelves:
            kept |= self.preferences.kept_counters(self.game, shelf)
        return kept

    @property
    def preset_shelf(self) -> str:
        return shelf_of_guest(self.match.id, self._viewer_name) if self.is_guest else USERS_SHELF

    @property
    def counter_shelves(self) -> list[str]:
        """List where this seat finds kept counters. It keeps new ones on the last."""
        side = self.match.viewer.side
        if side is None:
            return [self.preset_shelf]
        of_the_side = shelf_of_side(self.match.id, side)
        return [self.preset_shelf, of_the_side] if self.is_guest else [of_the_side]

    # Choosing a match

    def open_match(self, saved: SavedMatch) -> None:
        self._refuse_a_guest_another_match()
        game = game_of(self.library, self.database, saved)
        self.save_screen()
        self.match = Match(self.database, saved, game, self._viewer_name)
        self._overlays_last_read = self.match.overlays
        self.has_match = True
        self.is_new_match = False
        self.has_acted = True
        self.matches.mark_used(saved.id)
        self._phases_left.clear()
        screen = None
        if self.name is not None:
            self._screens = ScreenStore(self.database, saved.id, self.name)
            screen = self._screens.load(self.match.stored_time)
        self._lay_out_forms(screen)

    def open_or_start_match(self, name: str, game: Game) -> None:
        """Open the match of this name, which must be one of this game, or else start it."""
        self._refuse_a_guest_another_match()
        is_new = self.matches.find(name) is None
        if is_new and self.is_guest and self.matches.all():
            raise InputError(
                f"There is no match {quoted(name)}. Start it on the host's computer, or give its "
                "new name to --match."
            )
        if is_new:
            sides = {side_name_key(side): called for side, called in enumerate(game.sides)}
            self.matches.start(name, game.id, sides)
        saved = self.matches.named(name)
        if saved.game != game.id:
            raise InputError(
                f"The match {quoted(saved.name)} is a game of {saved.game}, not {game.id}. "
                "Use another name."
            )
        self.open_match(saved)
        self.is_new_match = is_new

    def open_game(self, game: Game) -> None:
        """Open the game's last match, or start one that is named after it."""
        saved = self.matches.all()
        usable = [match for match in saved if match.game == game.id]
        if self.is_guest and not usable:
            usable = saved  # Another guest has chosen a game since this one was asked to.
        if usable:
            self.open_match(usable[0])
        else:
            self.open_or_start_match(self.matches.free_name(game.id), game)

    def start_match(self, name: str) -> None:
        """Start another match of the game in play."""
        self._refuse_a_guest_another_match()
        if taken := self.matches.find(name):
            raise InputError(f"There is already a match {quoted(taken.name)}. Use another name.")
        self.open_or_start_match(name, self.game)

    def rename_match(self, name: str) -> None:
        self.refuse_if_guest("rename the match")
        self.matches.rename(self.match.id, name)
        self.match.refresh()

    def delete_match(self) -> None:
        self.refuse_if_guest("delete the match")
        self.matches.delete(self.match.id)

    def _refuse_a_guest_another_match(self) -> None:
        if self.has_match:
            self.refuse_if_guest("open another match")

    def resume(self, match_name: str | None = None) -> list[SavedMatch]:
        """Open the match of this name, or else the one used last.

        Returns the matches that were passed over because their game's file is missing.
        """
        if match_name is not None and (named := self.matches.find(match_name)):
            self.open_match(named)
            return []
        game, passed_over = self._last_usable_game()
        if match_name is None:
            self.open_game(game)
        else:
            self.open_or_start_match(match_name, game)
        return passed_over

    def _last_usable_game(self) -> tuple[Game, list[SavedMatch]]:
        passed_over: list[SavedMatch] = []
        for saved in self.matches.all():
            try:
                return self.library.game(saved.game), passed_over
            except BrokenOverlayError:
                raise
            except UmpireError:
                if self.is_guest:
                    raise
                passed_over.append(saved)
        return self.library.game(self.library.game_ids()[0]), passed_over

    def reread_game(self) -> Game:
        """Read the match's game again, under the present files and choice of overlays."""
        self._overlays_last_read = self.match.overlays
        return game_of(self.library, self.database, self.match.saved)

    @property
    def has_new_overlays(self) -> bool:
        """Say whether the match's choice of overlays has changed since its game was last read."""
        return self.match.overlays != self._overlays_last_read

    def change_game_files(self, game: Game) -> None:
        """Carry on with the same match and forms, under a game whose files have been edited."""
        screen = self.forms.saved()
        time = self.match.stored_time
        self.match = Match(self.database, self.match.saved, game, self._viewer_name)
        is_same_phase = self.match.stored_time == time
        self._lay_out_forms(screen if is_same_phase else None)

    # Turns and phases

    def move_phase(self, by: int) -> bool:
        """Go so many phases on or back. Returns whether the phase is now another."""
        before = self.match.time
        if self.match.has_moved_on:  # both players pressed the key, and meant one move
            self.match.catch_up()
        if self.match.time == before:
            self.match.move(by)
        if self.match.time == before:
            return False
        self.begin_phase()
        return True

    def read_ahead(self) -> None:
        """Read the chart that the next phase opens with, so that the key for it need not."""
        phases = self.game.sequence().phases
        next_phase = phases[(self.match.time.phase + 1) % len(phases)]
        if next_phase.opens:
            self.game.chart(next_phase.opens)  # The game keeps what it has read.

    def go_to_phase(self, phase: int) -> bool:
        """Go to a phase of this player turn, by its place in the sequence."""
        return self.move_phase(phase - self.match.time.phase)

    def go_to_phase_with_form(self, phase: int) -> None:
        """Go to the phase that the form in sight was meant for, and take what it holds along."""
        old = self.form
        self.forms.put(self.forms.new_form(old.chart.id))
        self.go_to_phase(phase)
        form = self.forms.new_form(old.chart.id)
        set_values(form, old.fields.values)
        if old.hexes:
            form.hexes = old.hexes
            form.side = old.side
        form.fields.sums = old.fields.sums
        form.hold_dice(old.throw.dice, old.throw.origin)
        self.forms.show(form)

    def start_on_chart(self, chart_name: str) -> None:
        """Open a chart. A match that has not begun goes to the first phase that rolls on it."""
        chart = self.game.chart(chart_name)
        phases = phases_it_belongs_in(self.game, chart, self.match.phase)
        if phases and not self.match.has_begun:
            self.go_to_phase(self.game.sequence().phases.index(phases[0]))
        self.forms.open_chart(chart.id)

    def set_turn(self, turn: int) -> None:
        if turn != self.match.time.turn:
            self.match.set_turn(turn)
            self.begin_phase()

    def swap_attacker(self) -> None:
        self.match.swap_attacker()
        self._phase_of_the_forms = self._phase_key()
        if self.match.viewer.side is None:
            for form in self.forms.all():
                form.side = other_side(form.side)

    def clear_forms_of_the_other_side(self) -> None:
        """Start afresh each form that is not for the side that this seat has just taken."""
        for form in self.forms.all():
            if form.side != self.match.viewer.side:
                self.forms.put(self.forms.new_form(form.chart.id))

    def begin_phase(self) -> None:
        """Lay out the forms of the match's phase.

        A new phase has clear forms, since a stale modifier is the usual mistake. One that was left
        a moment ago has them as they were.
        """
        self.job_opened = None
        self._phases_left[self._phase_of_the_forms] = self.forms.saved()
        if len(self._phases_left) > _PHASES_REMEMBERED:
            oldest = next(iter(self._phases_left))
            del self._phases_left[oldest]
        self._lay_out_forms(self._phases_left.pop(self._phase_key(), None))

    def _lay_out_forms(self, screen: SavedScreen | None) -> None:
        self.forms = PhaseForms(self.match, screen)
        self._phase_of_the_forms = self._phase_key()

    def _phase_key(self) -> _PhaseKey:
        return self.match.stored_time, self.match.attacker

    # Saving

    def save_screen(self) -> None:
        if self._screens is None:
            return
        screen = self.forms.saved()
        if self._screens.save(self.match.stored_time, screen, by_player=self.has_acted):
            self.has_acted = False

    def close(self) -> list[str]:
        """Close the journal, and describe each roll or note that could not be saved."""
        self.save_screen()
        self.database.close()
        return [*self.database.refused, *self.database.unsaved_rolls]
