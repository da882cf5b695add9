"""Under the dice: the result, any message, and what comes next."""

from msgspec import Struct
from textual.content import Content
from textual.geometry import Size

from umpire.play import inputs_in_words
from umpire_tui.chart.scene import Scene
from umpire_tui.result.example import example_for
from umpire_tui.result.next_roll import Hint, mover_hints, next_roll_hints
from umpire_tui.result.verdict import Verdict, Words, verdict_of
from umpire_tui.session.mode import Advice, LinePrompt
from umpire_tui.widgets.text import Tone, at_both_ends, clip, fit, flow, key_hint, span, wrap
from umpire_tui.widgets.viewer import Viewer

_MOST_LINES_OF_OPTIONS = 4
_MOST_LINES_OF_ADVICE = 3
_MOST_LINES_OF_NOTICE = 4


class Room(Struct, frozen=True):
    """The panel grows past its least height for a result or a message, but not for help."""

    width: int
    least: int
    most: int


class ResultView(Struct, frozen=True):
    room: Room
    advice: Advice | None
    """This is about the line that is being typed."""
    verdict: Verdict
    warning: str
    """This is what the position has against the roll, or wants known before it."""
    notice: Words | None
    hints: tuple[Hint, ...]
    help: tuple[str, ...]


def room_in(window: Size, lines_of_banners: int) -> Room:
    least = 3
    if window.height < 20:
        least = 2
    elif window.width < 78 or window.height >= 32:
        least = 4
    # The bars, the tabs and the least of the chart's panels take ten lines.
    spare = window.height - lines_of_banners - 10
    return Room(window.width - 2, least, most=min(max(spare, 2), 8))


def result_view(scene: Scene, room: Room) -> ResultView:
    session = scene.session
    prompt = scene.prompt
    notice = _notice(scene)
    advice = None
    if isinstance(prompt, LinePrompt) and not session.message:
        advice = prompt.advice()
    hints = []
    if not prompt and not notice:
        hints += next_roll_hints(session.seat)
    if not prompt:
        hints += mover_hints(session.seat)
        if session.form_awaiting_dice is session.form and scene.form.hexes:
            hints.append(Hint("▸ Type the dice", tone=Tone.STRONG))
    verdict = verdict_of(scene)
    if notice and notice in verdict.details:
        verdict = Verdict()
    warning = ""
    if scene.filled_in and not scene.form.throw.recorded:
        warning = " ".join(scene.filled_in.warnings)
    return ResultView(room, advice, verdict, warning, notice, tuple(hints), _help(scene))


class ResultPanel(Viewer[ResultView]):
    """It takes the height of its text, so it is drawn for the window and not for its own size."""

    def redraw(self) -> None:
        if self.view:
            self.show_lines(result_lines(self.view), self.view.room.least)


def result_lines(view: ResultView) -> list[Content]:
    room = view.room
    lines = _advice_lines(view.advice, room.width) + _verdict_lines(view.verdict, room.width)
    if view.warning:
        lines += wrap(span(f"! {view.warning}", Tone.WARM), room.width)[:_MOST_LINES_OF_NOTICE]
    if view.notice:
        notice = wrap(span(view.notice.text, view.notice.tone), room.width)
        notice = notice[:_MOST_LINES_OF_NOTICE]
        lines = lines[: max(room.most - len(notice), 1)] + notice
    lines += [_hint_line(hint, room.width) for hint in view.hints]
    for text in view.help:
        lines += _help_lines(text, room.width, room.least - len(lines))
    return lines[: room.most]


def _notice(scene: Scene) -> Words | None:
    if scene.typing and scene.typing.error:
        return Words(scene.typing.error, Tone.ALERT)
    if message := scene.session.message:
        return Words(message.text, Tone.ALERT if message.is_error else Tone.GOOD)
    if lost := inputs_in_words(scene.form.fields.lost):
        cause = f"Not counted, since the game file has changed: {lost}."
        return Words(f"{cause} Set it by hand if it applies.", Tone.ALERT)
    return None


def _help(scene: Scene) -> tuple[str, ...]:
    """Return an example for an empty form, and the help for the field in focus."""
    is_ready = scene.form.hexes and scene.session.form_awaiting_dice is scene.form
    if scene.prompt or scene.session.tour or is_ready:
        return ()
    if scene.form.throw.dice and scene.result:
        return (_how_to_start_afresh(scene),) if scene.form.unfinished else ()
    texts = [example_for(scene), _how_to_start_afresh(scene)]
    row = scene.rows.focused
    if row and row.field.help:
        texts.append(f"{row.field.label}: {row.field.help}")
    return tuple(text for text in texts if text)


def _how_to_start_afresh(scene: Scene) -> str:
    """Once the next attack is begun, name what it has from the last one, and how to start clear."""
    form = scene.form
    if form.path:
        return "R starts the next unit."
    kept = form.fields.carried & form.fields.values.keys()
    fields = [field for field in form.chart.inputs.values() if field.name in kept]
    labels = [field.label for field in fields if not field.hidden]
    if not (labels and form.unfinished):
        return ""
    return f"R clears the form. Kept from the last roll: {', '.join(labels)}."


def _advice_lines(advice: Advice | None, width: int) -> list[Content]:
    if advice is None or not (advice.words or advice.options):
        return []
    if advice.options:
        options = [span(key, Tone.KEY) + span(f" {text}") for key, text in advice.options]
        if advice.is_a_list:
            return [clip(option, width) for option in options]
        return flow(options, width, "   ")[:_MOST_LINES_OF_OPTIONS]
    words = span(advice.words, Tone.ALERT if advice.is_problem else Tone.DIM)
    return wrap(words, width)[:_MOST_LINES_OF_ADVICE]


def _verdict_lines(verdict: Verdict, width: int) -> list[Content]:
    details = [span(words.text, words.tone) for words in verdict.details]
    working = span(verdict.working)
    band = []
    if verdict.headline:
        inside = width - 2
        rows = wrap(span(verdict.headline.text, Tone.BOLD), inside)
        if rows[-1].cell_length + 2 + working.cell_length <= inside:
            rows[-1] = at_both_ends(rows[-1], working, inside)
            working = span("")
        for row in rows:
            band.append(fit(row.pad_left(1), width).stylize_before(verdict.headline.tone))
    if working:
        details.insert(0, working.stylize(Tone.DIM))
    return band + flow(details, width)


def _hint_line(hint: Hint, width: int) -> Content:
    words = key_hint(hint.key, hint.text) if hint.key else span(hint.text)
    line = words.stylize_before(hint.tone) + span(hint.aside, Tone.DIM)
    if hint.can_be_skipped:
        return at_both_ends(line, key_hint("X", "skips"), width)
    return clip(line, width)


def _help_lines(text: str, width: int, height: int) -> list[Content]:
    if height <= 0 or not text:
        return []
    lines = wrap(span(text, Tone.DIM), width)
    if len(lines) > height:
        lines[height - 1] = clip(lines[height - 1] + " " + lines[height], width)
    return lines[:height]
