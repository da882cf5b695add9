"""The menu's items that appear only while a game file or the journal has a problem."""

from collections.abc import Iterator

from umpire.errors import in_one_line
from umpire.play import Cause
from umpire_tui.menu.asking import asking_item, require_yes
from umpire_tui.session.mode import Item, Page
from umpire_tui.session.session import Session

JOURNAL_KEY = "J"


class Problems(Page):
    """All that is wrong in the user's game files."""

    shown_by = "umpire_tui.menu.screens:ProblemsScreen"
    title = "File problems"


def trouble_items(session: Session) -> Iterator[Item]:
    problems = session.library.problems
    if problems:
        first = in_one_line(problems[0])
        yield Item("File problems", str(len(problems)), first, Problems(session).open, "F")
    trouble = session.seat.database.trouble
    if trouble and trouble.cause is Cause.DAMAGED:
        offer = "Keep the damaged journal under another name, and save what can be read? Type yes."
        yield asking_item(session, JOURNAL_KEY, "Set the journal aside", offer, _set_journal_aside)
    if trouble and trouble.cause is Cause.MOVED:
        offer = "Save every match in a new journal, where the old one was? Type yes."
        yield asking_item(session, JOURNAL_KEY, "Save a new journal", offer, _save_new_journal)


def _set_journal_aside(session: Session, answer: str) -> None:
    require_yes(answer, "set it aside")
    kept_as = session.seat.database.save_copy_as_journal()
    session.modes.clear()
    session.say(f"What could be read is saved. The damaged file is kept as {kept_as}")


def _save_new_journal(session: Session, answer: str) -> None:
    require_yes(answer, "save a new journal")
    session.seat.database.save_copy_as_journal()
    session.modes.clear()
    session.say("The journal is saving again, in a new file.")
