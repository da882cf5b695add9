"""Which screen shows which page."""

from functools import partial
from typing import Any

from umpire_tui import controls
from umpire_tui.find.page import Find
from umpire_tui.find.screen import FindScreen
from umpire_tui.help.pages import Help, Tables
from umpire_tui.help.screens import HelpScreen, TablesScreen
from umpire_tui.log.page import DiceStatistics, Log
from umpire_tui.log.screens import LogScreen, StatisticsScreen
from umpire_tui.menu.page import Games
from umpire_tui.menu.screens import BrokenOverlayScreen, GamesScreen, ProblemsScreen, SetupScreen
from umpire_tui.menu.setup import Setup
from umpire_tui.menu.troubles import Problems
from umpire_tui.pages.lists import MenuScreen, PickerScreen
from umpire_tui.pages.page import PageScreen, Screens
from umpire_tui.pages.questions import AskScreen, ConfirmScreen, DeletedScreen, TooSmallScreen
from umpire_tui.position.page import PositionPage
from umpire_tui.position.screen import PositionScreen
from umpire_tui.session.broken_overlay import BrokenOverlay
from umpire_tui.session.mode import Ask, Chooser, Confirm, Page, TooSmall
from umpire_tui.session.picker import Picker
from umpire_tui.session.watching import Deleted

_SCREENS: Screens = {
    Ask: AskScreen,
    BrokenOverlay: BrokenOverlayScreen,
    Chooser: MenuScreen,
    Confirm: ConfirmScreen,
    Deleted: DeletedScreen,
    DiceStatistics: StatisticsScreen,
    Find: FindScreen,
    Games: GamesScreen,
    Help: partial(HelpScreen, actions=controls.ACTIONS),
    Log: LogScreen,
    Picker: PickerScreen,
    PositionPage: PositionScreen,
    Problems: ProblemsScreen,
    Setup: SetupScreen,
    Tables: TablesScreen,
    TooSmall: TooSmallScreen,
}


def screen_for(page: Page) -> PageScreen[Any]:
    """Make the screen for a page's own class, or else for the nearest class that it extends."""
    for kind in type(page).__mro__:
        if kind in _SCREENS:
            return _SCREENS[kind](page)
    from umpire_tui import box_screens

    return box_screens.SCREENS[type(page)](page)
