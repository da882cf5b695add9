"""The main screen: the sequence of play, the tabs, the chart's panels, the dice and the result."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from umpire_tui import controls
from umpire_tui.banners import banner_lines, banners_view
from umpire_tui.chart.background_odds import BackgroundOdds
from umpire_tui.chart.body import Body
from umpire_tui.chart.scene import scene_of
from umpire_tui.chart.tabs import ChartTabs, tabs_view
from umpire_tui.keys.rolling import DicePrompt
from umpire_tui.pages.base import SessionScreen
from umpire_tui.pages.top_bar import top_bar
from umpire_tui.result.dice_bar import DiceBar, dice_bar_view
from umpire_tui.result.panel import ResultPanel, result_view, room_in
from umpire_tui.session.mode import LinePrompt
from umpire_tui.session.session import Session
from umpire_tui.sidebar.last_rolls import LastRolls, last_rolls_view
from umpire_tui.sidebar.sequence import PhaseLine, SequenceList, sequence_view
from umpire_tui.tour.banner import TourBanner, tour_view
from umpire_tui.widgets.box import Box
from umpire_tui.widgets.key_line import KeyLine
from umpire_tui.widgets.lines import Lines

_SHOWN_IN_PAIRS = {".": ", .", ">": "< >"}
_WIDTH_FOR_A_TITLE = 57
_TOP_BAR_PADDING = 2
_HEIGHT_KEPT_FROM_BANNERS = 13


def _binding_for(key: str) -> Binding:
    action = controls.ACTIONS[key]
    shown = _SHOWN_IN_PAIRS.get(key, action.shown)
    return Binding(action.key, f"press({key!r})", action.hint, bool(action.hint), key_display=shown)


class ChartScreen(SessionScreen):
    AUTO_FOCUS = ""
    BLANK = True
    BINDINGS: ClassVar = [
        Binding("enter", "roll", "roll the dice for me", key_display="Enter"),
        Binding("enter", "record", "record", key_display="Enter"),
        Binding("enter", "run_line", "fill in", key_display="Enter"),
        Binding("enter", "add_to_path", "add to path", key_display="Enter"),
        *map(_binding_for, controls.ACTIONS),
        Binding("tab", "complete", "complete", key_display="Tab"),
        Binding("up", "recall(1)", "earlier line"),
        Binding("down", "recall(-1)", show=False),
        Binding("escape", "leave_prompt", show=False),
        Binding("backspace", "leave_line", "leave", key_display="Bksp"),
        Binding("backspace", "leave_prompt", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._top_bar = Lines("top")
        self._banners = Lines("banners")
        self._tour = TourBanner("tour")
        self._phase_line = PhaseLine("phases")
        self._sequence = SequenceList("sequence")
        self._last_rolls = LastRolls("rolls")
        self._tabs = ChartTabs("tabs")
        self._body = Body()
        self._dice_bar = DiceBar("prompt")
        self._result = ResultPanel("result")
        self._odds = BackgroundOdds(self)
        self._key_line_is_for = self._what_keys_depend_on()

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield self._banners
        yield self._tour
        yield self._phase_line
        with Box(id="middle"):
            yield Box(self._sequence, self._last_rolls, id="sidebar")
            yield Box(self._tabs, self._body, id="main")
        yield self._dice_bar
        yield self._result
        yield KeyLine()

    # Showing the session

    def prepare(self) -> None:
        prompt = self._prompt
        line = self._dice_bar.line
        line.only = prompt.keys if isinstance(prompt, DicePrompt) else ""
        line.can_focus = prompt is not None
        if (self.focused is line) != line.can_focus:
            self.set_focus(line if prompt else None, scroll_visible=False)
        if prompt:
            line.show(prompt.text)
        else:
            line.show(self.session.form.throw.dice if self.session.has_match else "")

    def read(self) -> None:
        typed = self._dice_bar.line.value
        if self._prompt and self._prompt.text != typed:
            self._prompt.edit(typed)

    def show(self) -> None:
        session = self.session
        if not session.has_match:
            return
        window = self.app.size
        scene = scene_of(session)
        self._odds.follow(scene.forecast)

        title = scene.form.chart.title if window.width >= _WIDTH_FOR_A_TITLE else ""
        self._top_bar.show_lines([top_bar(session, title, window.width - _TOP_BAR_PADDING)])
        banners = banner_lines(banners_view(session), window.width)
        banners = banners[: max(window.height - _HEIGHT_KEPT_FROM_BANNERS, 1)]
        self._banners.show_lines(banners)
        self._tour.view = tour_view(session.tour, window.width)

        self._sequence.view = sequence_view(session)
        self._phase_line.view = self._sequence.view
        self._last_rolls.view = last_rolls_view(session.match)
        self._last_rolls.display = self._last_rolls.view is not None
        self._tabs.view = tabs_view(session, scene.form.chart.id)
        self._body.show(scene)
        self._dice_bar.view = dice_bar_view(scene)
        self._result.view = result_view(scene, room_in(window, len(banners)))

        if self._what_keys_depend_on() != self._key_line_is_for:
            self._key_line_is_for = self._what_keys_depend_on()
            self.refresh_bindings()

    def on_more_odds_known(self) -> None:
        # The app's own queue puts this between two keys, and never in the middle of one.
        self.app.call_later(self.show)

    # Which keys are in force

    @property
    def _prompt(self) -> DicePrompt | LinePrompt | None:
        modes = self.session.modes
        if modes and isinstance(modes[-1], DicePrompt | LinePrompt):
            return modes[-1]
        return None

    def _what_keys_depend_on(self) -> object:
        if not self.session.has_match:
            return None
        prompt = self._prompt
        has_dice = isinstance(prompt, DicePrompt) and bool(prompt.text)
        return type(prompt), has_dice, self._what_enter_does(), self.session.game.id

    def _what_enter_does(self) -> str:
        """Name the action that Enter has while no prompt is open, if it has one."""
        chart = self.session.form.chart
        if chart.tally:
            return "add_to_path"
        return "press" if chart.roll else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Say whether a binding is in force. A key whose binding is not goes to `other_key`."""
        prompt = self._prompt
        if action == "roll":
            return isinstance(prompt, DicePrompt) and not prompt.text
        if action == "record":
            return isinstance(prompt, DicePrompt) and bool(prompt.text)
        if action == "leave_prompt":
            return prompt is not None
        if action not in ("press", "add_to_path"):
            return isinstance(prompt, LinePrompt)

        if not self.session.has_match or isinstance(prompt, LinePrompt):
            return False
        key = controls.ACTIONS.get(str(parameters[0])) if parameters else None
        if key and not key.is_for(self.session.game):
            return False
        is_enter = action == "add_to_path" or parameters == ("enter",)
        if is_enter:
            return prompt is None and action == self._what_enter_does()
        return prompt is None or parameters != ("backspace",)

    # What they do

    def other_key(self, key: str) -> None:
        if not isinstance(self._prompt, LinePrompt):
            controls.press(self.session, key)

    def action_press(self, key: str) -> None:
        controls.press(self.session, key)

    def action_add_to_path(self) -> None:
        controls.press(self.session, "enter")

    def action_roll(self) -> None:
        self.session.modes[-1].accept()

    def action_record(self) -> None:
        self.session.modes[-1].accept()

    def action_run_line(self) -> None:
        self.session.modes[-1].accept()

    def action_leave_prompt(self) -> None:
        self.session.modes[-1].cancel()

    def action_leave_line(self) -> None:
        self.session.modes[-1].cancel()

    def action_complete(self) -> None:
        if isinstance(self._prompt, LinePrompt):
            self._prompt.complete()

    def action_recall(self, by: int) -> None:
        if isinstance(self._prompt, LinePrompt):
            self._prompt.recall(by)
