"""Which screen shows each page that has a box of text, or follows from one.

They are seldom opened and slow to import, so `page_screens.py` comes here only when it must.
"""

from umpire_tui.aid_review.page import PastedAid, Review
from umpire_tui.aid_review.screens import PasteScreen, ReviewScreen
from umpire_tui.pages.page import Screens
from umpire_tui.scenario.page import PastedScenario, Score
from umpire_tui.scenario.screens import PastedScenarioScreen, ScoreScreen
from umpire_tui.table_entry.page import TableEntry, TablePreview
from umpire_tui.table_entry.screens import PreviewScreen, TableEntryScreen

SCREENS: Screens = {
    PastedAid: PasteScreen,
    PastedScenario: PastedScenarioScreen,
    Review: ReviewScreen,
    Score: ScoreScreen,
    TableEntry: TableEntryScreen,
    TablePreview: PreviewScreen,
}
