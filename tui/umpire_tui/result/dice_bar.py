"""The bar with the line that is typed on. It says who rolls, and how the dice stand."""

from msgspec import Struct
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

import umpire
from umpire.model.source import TYPED, Mark
from umpire.play import Origin
from umpire.play.rolling import LogStatus, log_status, recorded_entry
from umpire_tui.chart.scene import Scene
from umpire_tui.session.mode import LinePrompt
from umpire_tui.widgets.box import Box
from umpire_tui.widgets.line_input import LineInput
from umpire_tui.widgets.lines import Lines
from umpire_tui.widgets.text import Tone, at_both_ends, clip, pressed_by_a_tap, span
from umpire_tui.widgets.viewer import Viewer

_LONGEST_LABEL = 22
_STATUS_WORDS = {
    LogStatus.NEW: "Enter records it",
    LogStatus.RECORDED: "recorded",
    LogStatus.UNSAVED: "not saved",
    LogStatus.WHAT_IF: "what if: not as recorded",
    LogStatus.UNDONE: "undone",
    LogStatus.MISSING: "not recorded",
}


class StatusView(Struct, frozen=True):
    dice: str
    """This says whether the dice are in the journal."""
    marks: tuple[str, ...]
    """These say what the answer rests on, such as a ruling."""


class DiceBarView(Struct, frozen=True):
    label: str
    takes_text: bool
    """Whether the line is for words, such as the quick line, and not for dice."""
    status: StatusView


def dice_bar_view(scene: Scene) -> DiceBarView:
    status = StatusView(" · ".join(_status_of_dice(scene)), _marks(scene))
    if isinstance(scene.prompt, LinePrompt):
        return DiceBarView(scene.prompt.label, takes_text=True, status=status)
    side = scene.session.match.sides[scene.form.side]
    label = f"{side} rolls" if scene.form.chart.roll else ""
    return DiceBarView(label, takes_text=False, status=status)


class DiceBar(Box):
    view: var[DiceBarView | None] = var(None, init=False)

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.line = LineInput()
        self.line.can_focus = False  # Until a prompt opens, a tap must not take the keys.
        self._label = Lines("roller")
        self._status = _Status("dice-status")

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.line
        yield self._status

    def watch_view(self, before: DiceBarView | None, view: DiceBarView) -> None:
        self.set_class(view.takes_text, "-text")
        self.set_class(view.takes_text and len(view.label) > 1, "-labelled")
        self.line.display = bool(view.label)  # A class would have the whole bar styled again.
        if before is None or before.label != view.label:
            label = clip(span(view.label), _LONGEST_LABEL)
            self._label.styles.width = label.cell_length
            self._label.show_lines([label])
        self._status.view = view.status


class _Status(Viewer[StatusView]):
    def draw(self, view: StatusView, width: int, height: int) -> list[Content]:
        marks = view.marks
        if len("  ".join([view.dice, *marks])) > width:
            marks = tuple(mark if mark[0].isalpha() else mark[0] for mark in marks)
        right = pressed_by_a_tap(span("  ".join(marks), Tone.WARM), "T")
        return [at_both_ends(span(view.dice, Tone.DIM), right, width)]


def _status_of_dice(scene: Scene) -> list[str]:
    form = scene.form
    if not form.chart.roll:
        return []
    words = []
    is_thrown = form.throw.dice and scene.assessment.roll
    if is_thrown and scene.result and not isinstance(scene.prompt, LinePrompt):
        if form.throw.origin is Origin.ROLLED:
            words.append("rolled")
        words.append(_status_in_the_log(scene, scene.result))
    elif not scene.prompt:
        words.append("S switches sides")
    if form.occasion.late:
        words.append(f"for the {form.occasion.late.phase}")
    return words


def _status_in_the_log(scene: Scene, result: umpire.Result) -> str:
    seat = scene.session.seat
    status = log_status(seat, scene.form, result)
    if status is LogStatus.WHAT_IF and (entry := recorded_entry(seat, scene.form)):
        return f"{_STATUS_WORDS[status]} ({entry.short})"
    return _STATUS_WORDS[status]


def _marks(scene: Scene) -> tuple[str, ...]:
    sources = [step.source for step in scene.trace if step.source != TYPED]
    marks = []
    if any(source.mark is Mark.RULING for source in sources):
        marks.append("§ ruling")
    if any(scene.is_unverified(step) for step in scene.trace):
        marks.append("† unverified")
    if any(source.mark is Mark.USER for source in (*sources, scene.form.chart.source)):
        marks.append("your file")
    if any(step.left_out for step in scene.trace):
        marks.append("! left out")
    return tuple(marks)
