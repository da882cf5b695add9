"""A match in play, as one terminal sees it: where play stands, what it keeps, and what waits."""

from itertools import islice

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.journal import state
from umpire.journal.entries import Entries
from umpire.journal.matches import LONGEST_NAME, Matches, clean_name, folded
from umpire.journal.records import GameTime, TurnAndPhase
from umpire.journal.rows import Entry, SavedMatch
from umpire.journal.state import MatchState, read_state, write_state
from umpire.journal.storage.database import Database
from umpire.journal.waiting import Queue, WaitingList
from umpire.model.card import Card
from umpire.model.chart import Chart
from umpire.model.game import Game, Phase
from umpire.model.grammar import Moment
from umpire.model.inputs import Input, Kept, Value, still_valid, to_json
from umpire.model.match_view import MatchView
from umpire.model.position import Position, Viewer
from umpire.play.turns import PhaseNumbers, other_side, phases_later

_RECENT_ROLLS = 16


class Match:
    """Each change is written to the journal at once.

    `refresh` takes in what other terminals have changed, except for the phase and the attacker.
    Those change what the player's keys mean, so they wait for `catch_up`.
    """

    time: GameTime
    """Where play stands for this terminal."""
    sides: list[str]
    """The names of the two sides."""
    rulings: dict[str, Value]
    """Those that the players have set."""
    waiting_rolls: Queue
    """Those of this phase."""
    reminders: Queue
    """Those that have come due."""
    recent_rolls: list[Entry]
    """The newest comes first."""

    def __init__(self, database: Database, saved: SavedMatch, game: Game, seat: str) -> None:
        self.id = saved.id
        self.name = saved.name
        self.game = game
        self.exists = True
        self.entries = Entries(database, saved.id, Viewer(seat))
        self.waiting = WaitingList(database, saved.id)
        self._database = database
        self._state = MatchState()
        self._position: Position | None = None
        self._view: MatchView | None = None
        self.catch_up()
        if self.exists and self._phase_numbers.met != self._state.phases_met:
            phases = {state.PHASES_KEY: self._phase_numbers.met}
            write_state(database, self.id, phases, durable=False)

    def refresh(self) -> None:
        self._read_state()
        self._read_rolls()

    def catch_up(self) -> None:
        self._read_state()
        self.time = self._latest_time
        self._first_side = self._state.first_side
        self._read_rolls()

    # Where play stands

    @property
    def has_moved_on(self) -> bool:
        """Say whether another terminal has changed the phase or the attacker."""
        return self.time != self._latest_time or self._first_side != self._state.first_side

    @property
    def has_begun(self) -> bool:
        return bool(self.recent_rolls) or self._state.time is not None

    @property
    def phase(self) -> Phase:
        return self.game.sequence().phases[self.time.phase]

    @property
    def turn_and_phase(self) -> TurnAndPhase:
        return TurnAndPhase(self.time.turn, self.phase.title)

    @property
    def stored_time(self) -> GameTime:
        return self._phase_numbers.to_stored(self.time)

    @property
    def latest_stored_time(self) -> GameTime:
        """Return where play stands for the terminal that moved it last."""
        return self._phase_numbers.to_stored(self._latest_time)

    @property
    def moment(self) -> Moment:
        player_turns = self.time.turn * self.game.sequence().player_turns + self.time.player_turn
        return Moment(player_turn=player_turns, phase=self.time.phase)

    @property
    def first_side(self) -> int:
        """Return the side that attacks in the first player turn of each turn."""
        return self._first_side

    @property
    def attacker(self) -> int:
        return other_side(self._first_side) if self.time.player_turn else self._first_side

    @property
    def last_roll_id(self) -> int:
        return self.recent_rolls[0].id if self.recent_rolls else 0

    def move(self, phases: int) -> None:
        self._go_to(phases_later(self.time, phases, self.game.sequence()))

    def set_turn(self, turn: int) -> None:
        self._go_to(replace(self.time, turn=turn))

    def swap_attacker(self) -> None:
        swapped = other_side(self._first_side)
        self._set(state.FIRST_SIDE_KEY, swapped)
        self._first_side = swapped
        self._view = None

    # The position

    @property
    def position(self) -> Position:
        """Return the position as it is stored, with markers that may since have come off."""
        if self._position is None:
            self._position = self.entries.position()
        return self._position

    @property
    def view(self) -> MatchView:
        """Return the position as it stands in this phase, for this terminal to look at."""
        if self._view is None:
            self._view = MatchView(
                game=self.game,
                position=self.position.at(self.moment),
                now=self.moment,
                attacker=self.attacker,
                viewer=self.viewer,
                sides=tuple(self.sides),
                nations=(self._nation_of(0), self._nation_of(1)),
                facts=(self._facts_of(0), self._facts_of(1)),
                boards=self.card.boards,
            )
        return self._view

    @property
    def saved(self) -> SavedMatch:
        return SavedMatch(self.id, self.name, self.game.id)

    @property
    def viewer(self) -> Viewer:
        return self.entries.viewer

    def is_seated(self, side: int) -> bool:
        return self.as_stored(state.seat_key(side)) is not None

    def seat_side(self, side: int, seat: str | None) -> None:
        if seat is not None:
            self._set(state.has_played_key(seat), True)
        self._set(state.seat_key(side), seat)

    def seats_with_a_claim_on(self, side: int) -> set[str]:
        """Name the other seats that have concealed this side's units, if none has ever played it.

        What is typed at the host's own computer is for whoever plays the side, and so is no claim.
        """
        if state.seat_key(side) in self._state.by_key:
            return set()
        pieces = [piece for piece in self.position.pieces.values() if not piece.is_gone]
        secrets = [piece.secret for piece in pieces if piece.secret and piece.side == side]
        return {secret.seat for secret in secrets} - {self.viewer.seat, ""}

    def is_left_to_another_seat(self, side: int) -> bool:
        """Say whether each side has its seat, and this side's rolls are the other seat's."""
        return self.viewer.side == other_side(side) and self.is_seated(side)

    def _facts_of(self, side: int) -> dict[str, Value]:
        return {name: self.kept(name, side) for name in self.game.kept}

    def _nation_of(self, side: int) -> str:
        name = self.game.sides_named_by
        if not name or self.kept(name, side) == self.game.kept[name].default:
            return ""
        return str(self.kept(name, side))

    # What the match keeps

    def name_side(self, side: int, name: str) -> None:
        name = clean_name(name, "side")
        if self._is_the_other_side_s(side, name):
            raise InputError("The other side has that name. Use another.")
        self._set(state.side_name_key(side), name)

    @property
    def card(self) -> Card:
        return self._state.card

    def set_card(self, card: Card) -> None:
        self._set(state.CARD_KEY, card)

    @property
    def overlays(self) -> dict[str, bool]:
        """Return the overlays that the players have turned on or off for this match."""
        return self._state.overlays

    def ruling(self, name: str) -> Value:
        return self.rulings.get(name, self.game.rulings[name].default)

    def set_ruling(self, name: str, choice: Value) -> None:
        self._set(state.ruling_key(name), choice)

    def kept(self, name: str, side: int) -> Value:
        """Return a value that the match keeps. `side` is ignored for one that both sides share."""
        return self._facts_given[side].get(name, self.game.kept[name].default)

    def is_unknown(self, name: str, side: int) -> bool:
        """Say whether a fact is one to ask for, and the players have not given it yet."""
        return self.game.kept[name].asked and name not in self._facts_given[side]

    def keep(self, name: str, side: int, value: Value) -> None:
        before = self.kept(name, side)
        self._set(self.kept_key(name, side), to_json(value))
        if name == self.game.sides_named_by:
            self._rename_side(side, before, value)

    def forget(self, name: str, side: int) -> None:
        """Make a fact unknown again."""
        self._set(self.kept_key(name, side), None)

    def kept_inputs(self, chart: Chart, roller: int) -> dict[str, Value]:
        """Return what the match fills in when a side rolls on a chart."""
        return {
            field.name: self.kept(kept_name(field), whose(field, roller))
            for field in chart.inputs.values()
            if field.kept
        }

    def kept_key(self, name: str, side: int) -> str:
        is_shared = self.game.kept[name].kept is Kept.MATCH
        return state.kept_key(name, None if is_shared else side)

    def as_stored(self, key: str) -> object:
        """Return one setting as the journal has it, so that undo can put it back."""
        return self._state.by_key.get(key)

    def _read_facts(self, side: int) -> dict[str, Value]:
        """Return the values that the players have given for a side, or for both sides."""
        stored = {name: self.as_stored(self.kept_key(name, side)) for name in self.game.kept}
        given = {name: value for name, value in stored.items() if value is not None}
        return still_valid(given, self.game.kept)

    def _rename_side(self, side: int, old_choice: Value, new_choice: Value) -> None:
        """Name a side after its nation, unless the players have named it themselves."""
        is_unnamed = self.sides[side] in (self._name_by(side, old_choice), self.game.sides[side])
        name = self._name_by(side, new_choice)
        if is_unnamed and not self._is_the_other_side_s(side, name):
            self._set(state.side_name_key(side), name[:LONGEST_NAME])

    def _name_by(self, side: int, choice: Value) -> str:
        field = self.game.kept[self.game.sides_named_by]
        return self.game.sides[side] if choice == field.default else field.show(choice).title()

    def _is_the_other_side_s(self, side: int, name: str) -> bool:
        return folded(name) == folded(self.sides[other_side(side)])

    # Reading and writing

    def _read_state(self) -> None:
        self._read_name()
        if self.exists:
            self._state = read_state(self._database, self.id)
        self.sides = self._state.side_names(self.game.sides)
        self.entries.viewer = self._state.viewer_at(self.viewer.seat)
        self.rulings = still_valid(self._state.rulings, self.game.rulings)
        self._facts_given = (self._read_facts(0), self._read_facts(1))
        self._phase_numbers = PhaseNumbers(self._state.phases_met, self.game.sequence())
        self._latest_time = self._phase_numbers.from_stored(self._state.time or GameTime())

    def _read_name(self) -> None:
        matches = Matches(self._database)
        saved = matches.with_id(self.id)
        if saved:
            self.exists = True
            self.name = saved.name
        elif self.exists and self._database.trouble:  # it is unreadable, and not deleted
            matches.put_back(self.saved, self._state.by_key)
        else:
            self.exists = False

    def _read_rolls(self) -> None:
        self._position = None
        self._view = None
        waiting = self.waiting.rolls_in(self.stored_time)
        seen = [roll for roll in waiting.items if self.viewer.sees(*roll.request.secrets)]
        self.waiting_rolls = Queue(seen, waiting.length - len(waiting.items) + len(seen))
        self.reminders = self.waiting.reminders_due(self.time.turn)
        rolls = (entry for entry in self.entries.newest_first() if entry.side is not None)
        self.recent_rolls = list(islice(rolls, _RECENT_ROLLS))

    def _go_to(self, time: GameTime) -> None:
        settings = {
            state.TIME_KEY: self._phase_numbers.to_stored(time),
            state.PHASES_KEY: self._phase_numbers.met,
        }
        write_state(self._database, self.id, settings)
        self.catch_up()

    def _set(self, key: str, value: object) -> None:
        write_state(self._database, self.id, {key: value})
        self.refresh()


def kept_name(field: Input) -> str:
    """Name what the match keeps for an input: `enemy_elr` is the other side's `elr`."""
    return field.mirrors or field.name


def whose(field: Input, roller: int) -> int:
    """Return the side whose kept value an input gets when `roller` rolls."""
    return other_side(roller) if field.kept is Kept.ENEMY else roller
