"""The position as a list of stacks, with one stack, or one unit of it, chosen."""

from functools import partial

from msgspec import Struct

from umpire import InputError
from umpire.model.board import PlaceRow, UnitRow
from umpire.model.match_view import MatchView
from umpire.play import position
from umpire.play.boards import board_in
from umpire.play.quick.line import read_line, use_line
from umpire.play.quick.words import split_words
from umpire_tui.session.mode import Ask, Page
from umpire_tui.session.session import Session

WHOLE_STACK = -1


class StackRow(Struct, frozen=True):
    """One side's units in one place. A place that has only markers has a row with no side."""

    place: PlaceRow
    side: int | None
    units: tuple[UnitRow, ...] = ()


class PositionPage(Page):
    """Each of its changes is a quick line that it begins and the player finishes."""

    shown_by = "umpire_tui.position.screen:PositionScreen"
    title = "Position"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        board_in(session.game)  # This refuses a game that keeps no position.
        self.place = 0
        """The stack at this place in the list is highlighted."""
        self.unit = WHOLE_STACK
        """The unit at this place in that stack is chosen."""
        self._rows: list[StackRow] = []
        self._rows_are_of: MatchView | None = None

    def rows(self) -> list[StackRow]:
        """List the attacker's stacks, then the defender's, and then the other markers."""
        match = self.session.match
        if self._rows_are_of is not match.view:
            self._rows_are_of = match.view
            places = position.rows_of(match)
            self._rows = []
            for side in (match.attacker, 1 - match.attacker):
                for place in places:
                    if units := tuple(unit for unit in place.units if unit.side == side):
                        self._rows.append(StackRow(place, side, units))
            with_markers = [place for place in places if place.has_markers and not place.units]
            self._rows += [StackRow(place, None) for place in with_markers]
        return self._rows

    @property
    def row(self) -> StackRow | None:
        rows = self.rows()
        return rows[min(self.place, len(rows) - 1)] if rows else None

    @property
    def chosen(self) -> UnitRow | None:
        """Return the one unit that is chosen, or None if the whole stack is."""
        if self.row and 0 <= self.unit < len(self.row.units):
            return self.row.units[self.unit]
        return None

    def move_to(self, place: int) -> None:
        if place != self.place:
            self.place = place
            self.unit = WHOLE_STACK

    def choose_next(self, by: int) -> None:
        """Go through the stack's units, and round to the whole stack."""
        choices = [WHOLE_STACK, *range(len(self.row.units) if self.row else 0)]
        now = choices.index(self.unit) if self.unit in choices else 0
        self.unit = choices[(now + by) % len(choices)]

    def ask_to_move(self) -> None:
        question = f"Where does {self._in_words()} go? Type the hex, and its terrain if it is new."
        self._ask("Move", question, f"{self._as_typed()} to")

    def ask_to_copy(self) -> None:
        if not (self.chosen and self.chosen.is_machine):
            raise InputError("First choose a vehicle or a gun, with Left and Right.")
        question = f"Where does the copy of {self._in_words()} go? Type the hex."
        Ask(self.session, "Copy", question, partial(_copy, self._as_typed())).open()

    def ask_to_change(self) -> None:
        question = (
            f"What is true of {self._in_words()} now? Type a state or a marker, as broken or "
            "not dm; another counter, as 247; or the hex's terrain, smoke or level."
        )
        if self.chosen and self.chosen.is_machine:
            question = (
                f"What is true of {self._in_words()} now? Type a state, as ce, motion, bogged, "
                "wreck or not shocked; or unloaded."
            )
        self._ask("Change", question, f"{self._as_typed()} is")

    def ask_to_add(self) -> None:
        question = "Type a hex, +, the side and the counters, as F5 + german 467 lmg woods."
        if self.row and self.row.side is not None:
            question += f" Counters alone join {self.row.place.name}."
        Ask(self.session, "Add", question, self._add).open()

    def _add(self, session: Session, text: str) -> None:
        words = split_words(text)
        start = ""
        if self.row and self.row.side is not None and not {"+", "="}.intersection(words):
            start = f"{self.row.place.name} + {self._side_as_typed(self.row.side)}"
        _tell(start, session, text)

    def remove(self) -> None:
        _tell(f"{self._as_typed()} is", self.session, "gone")
        self.unit = WHOLE_STACK

    def _ask(self, title: str, question: str, start: str) -> None:
        Ask(self.session, title, question, partial(_tell, start)).open()

    def _highlighted(self) -> StackRow:
        if self.row is None:
            raise InputError("There are no units yet. Press a to add some.")
        return self.row

    def _in_words(self) -> str:
        name = self._highlighted().place.name
        return f"the {self.chosen.label} in {name}" if self.chosen else name

    def _as_typed(self) -> str:
        row = self._highlighted()
        words = [row.place.name]
        if row.side is not None:
            words.append(self._side_as_typed(row.side))
        if self.chosen and not self.chosen.typed:
            raise InputError("Those are concealed from this seat. Choose the whole stack.")
        if self.chosen:
            words.append(self.chosen.typed)
        return " ".join(words)

    def _side_as_typed(self, side: int) -> str:
        return "-".join(self.session.match.sides[side].lower().split())


def _copy(original: str, session: Session, text: str) -> None:
    _tell(f"{original} to", session, f"{text} copy")


def _tell(start: str, session: Session, text: str) -> None:
    line = read_line(session.seat, split_words(f"{start} {text}"))
    if line.names_a_roll:
        raise InputError("That tells Umpire nothing of the board. Type it as the question shows.")
    session.say(use_line(session.seat, line))
