"""The screens of the choice of game, the set-up, and the problems of game files."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding
from textual.content import Content

from umpire.errors import in_one_line
from umpire_tui.menu.page import Games
from umpire_tui.menu.setup import Setup
from umpire_tui.menu.troubles import Problems
from umpire_tui.pages.lists import ListScreen, MenuScreen
from umpire_tui.pages.page import QUIT, enter
from umpire_tui.pages.reading import ReadingScreen
from umpire_tui.session.broken_overlay import BrokenOverlay
from umpire_tui.widgets.text import BLANK, Tone, paragraph


class GamesScreen(MenuScreen):
    """It may be the first screen that a player ever sees, so it says how to get out."""

    BINDINGS: ClassVar = [Binding("Q", "leave", "quit")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cancel":  # Before a game is chosen, there is nothing to go back to.
            return self.session.has_match
        return True


class SetupScreen(ListScreen[Setup]):
    BINDINGS: ClassVar = [
        enter("next"),
        Binding("tab", "accept", show=False),
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", "change", key_display="← →"),
        Binding("space", "step(1)", show=False),
        Binding("backspace,shift+tab", "go_back", show=False),
        QUIT,
        Binding("escape", "cancel", show=False),
        Binding("full_stop", "cancel", "(full stop) start playing"),
    ]

    def action_step(self, by: int) -> None:
        self.page.step(by)

    def action_go_back(self) -> None:
        self.page.go_back()


class ProblemsScreen(ReadingScreen[Problems]):
    def lines(self, width: int) -> list[Content]:
        problems = self.session.library.problems
        if not problems:
            return paragraph("There are none now.", width)
        return _problem_lines(problems, width)


class BrokenOverlayScreen(ReadingScreen[BrokenOverlay]):
    BINDINGS: ClassVar = [
        Binding("s", "set_aside", "set the file aside"),
        Binding("G", "choose_game", "another game"),
        Binding("Q", "leave", "quit"),
    ]

    def lines(self, width: int) -> list[Content]:
        error = self.page.error
        if self.session.seat.is_guest:
            advice = "A game file on the host's computer is broken. Play goes on when it is mended."
            return paragraph(advice, width, Tone.ALERT)
        advice = f"{error.consequence} Play goes on as soon as it is saved without the problem."
        return [
            *paragraph(advice, width, Tone.ALERT),
            BLANK,
            *_problem_lines(error.problems, width),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cancel":
            return self.page.may_be_left
        if action in ("set_aside", "choose_game"):
            return not self.session.seat.is_guest
        return True

    def action_set_aside(self) -> None:
        self.page.set_aside()

    def action_choose_game(self) -> None:
        Games(self.session).open()


def _problem_lines(problems: Iterable[str], width: int) -> list[Content]:
    lines = []
    for problem in problems:
        lines += paragraph(in_one_line(problem), width)
        lines.append(BLANK)
    return lines
