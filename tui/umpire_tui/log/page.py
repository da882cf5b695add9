"""The match's rolls and notes, newest first, and the statistics of its dice."""

from functools import cached_property
from itertools import islice

from umpire.play import Entry, Luck, Origin, luck_of
from umpire.play.quick import commands
from umpire_tui.session.mode import Ask, Page
from umpire_tui.session.session import Session

_ENTRIES_AT_A_TIME = 50


class Log(Page):
    """Its `text` is the filter."""

    shown_by = "umpire_tui.log.screens:LogScreen"
    title = "Log"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.place = 0
        """The entry at this place is highlighted."""
        self.is_filtering = False
        """Whether keys are typed into the filter."""
        self._most_entries = _ENTRIES_AT_A_TIME

    def edit(self, text: str) -> None:
        self.text = text
        self.place = 0
        self._most_entries = _ENTRIES_AT_A_TIME

    def accept(self) -> None:
        self.is_filtering = False

    def cancel(self) -> None:
        if self.is_filtering:
            self.is_filtering = False
        else:
            self.close()

    def ask_for_note(self) -> None:
        Ask(self.session, "Note", "Write a note in the log.", _add_note).open()

    def entries(self) -> list[Entry]:
        """Return the entries that pass the filter, as far as a little past the highlight.

        The rest are not read, so a long match opens as fast as a short one.
        """
        if self.place + _ENTRIES_AT_A_TIME // 2 > self._most_entries:
            self._most_entries += _ENTRIES_AT_A_TIME
        wanted = filter(self._passes_the_filter, self.session.match.entries.newest_first())
        return list(islice(wanted, self._most_entries))

    def who(self, entry: Entry) -> str:
        """Name the side that rolled, or say that the entry is a note or is about the board."""
        if entry.side is None:
            return "Board" if entry.origin is Origin.TOLD else "Note"
        return self.session.match.sides[entry.side]

    def _passes_the_filter(self, entry: Entry) -> bool:
        """Say whether each word of the filter is in the entry, or is its turn, as `t3`."""
        parts = [self.who(entry), entry.phase, entry.title, entry.origin, entry.text]
        if entry.withdrawn:
            parts.append("withdrawn")
        searched = " ".join(parts).casefold()
        words = self.text.casefold().split()
        return all(word in searched or word == f"t{entry.turn}" for word in words)


class DiceStatistics(Page):
    shown_by = "umpire_tui.log.screens:StatisticsScreen"
    title = "Dice statistics"

    @cached_property
    def luck(self) -> list[Luck]:
        return luck_of(self.session.match.entries)


def _add_note(session: Session, text: str) -> None:
    session.say(commands.add_note(session.seat, text))
