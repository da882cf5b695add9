"""A widget of ready-made lines, which repaints only those that change."""

from collections.abc import Callable
from itertools import pairwise, zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from umpire_tui.widgets.text import BLANK, TAP

Draw = Callable[[int, int], list[Content]]
"""It returns the lines for a width and a height."""

_NO_SIZE = Size(0, 0)


class ToneStyles:
    """Turns toned text into the colours that the stylesheet gives it, on one widget's ground."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._styles: dict[tuple[str, ...], Style] = {}

    def strip(self, line: Content, width: int) -> Strip:
        """Render a line in few segments, since each one costs some 25 bytes over SSH."""
        text = line.truncate(width, pad=True).plain
        toned = [span for span in line.spans if str(span.style).startswith(".")]
        edges = {0, len(text)}
        for span in toned:
            edges.add(min(span.start, len(text)))
            edges.add(min(span.end, len(text)))

        segments: list[Segment] = []
        for start, end in pairwise(sorted(edges)):
            tones = tuple(str(span.style) for span in toned if span.start <= start < span.end)
            _append(segments, text[start:end], self._style_of(tones))
        return Strip(segments, width)

    def _style_of(self, tones: tuple[str, ...]) -> Style:
        if tones not in self._styles:
            style = self._widget.rich_style
            for tone in tones:
                name = tone.removeprefix(".")
                style += self._widget.screen.get_component_rich_style(name, partial=True)
            self._styles[tones] = style
        return self._styles[tones]


def _append(segments: list[Segment], text: str, style: Style) -> None:
    """Add text to a line, as a part of the last segment if it would look no different."""
    if segments and (last_style := segments[-1].style):
        last_text = segments[-1].text
        if last_style is style or (text.isspace() and _spaces_look_alike(last_style, style)):
            segments[-1] = Segment(last_text + text, last_style)
            return
        if last_text.isspace() and _spaces_look_alike(last_style, style):
            segments[-1] = Segment(last_text + text, style)
            return
    segments.append(Segment(text, style))


def _spaces_look_alike(one: Style, other: Style) -> bool:
    for style in (one, other):
        if style.reverse or style.underline or style.strike:
            return False
    return one.bgcolor == other.bgcolor


class Lines(Widget):
    ALLOW_SELECT = False

    virtual_size = var(_NO_SIZE)
    """It never scrolls, so a new size need not start a second layout."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._draw: Draw = lambda width, height: []
        self._lines: list[Content] = []
        self._drawn_for = _NO_SIZE
        self._tone_styles = ToneStyles(self)
        self._title = ""
        self._height: int | None = None
        self._rendered: tuple[Region, list[Strip]] | None = None

    def show(self, draw: Draw, title: str = "") -> None:
        """Show what `draw` gives, now and at any later size."""
        self._set_title(title)
        self._draw = draw
        size = self.size
        if size != self._drawn_for or not size:
            self.forget()
            self.refresh()  # It may be out of sight, and must not come back as it left.
            return

        before = self._lines
        self._lines = draw(size.width, size.height)
        changed = []
        for y, (old, new) in enumerate(zip_longest(before, self._lines, fillvalue=BLANK)):
            if not old.is_same(new):
                changed.append(Region(0, y, size.width, 1))
        if changed:
            self._rendered = None
            self.refresh(*changed)

    def show_lines(self, lines: list[Content], least: int = 0) -> None:
        """Show these lines, and take their height or `least`, whichever is greater."""
        height = max(len(lines), least)
        if height != self._height:
            self._height = height
            self.styles.height = height
        elif not height:  # It was empty and still is, so there is nothing to repaint.
            return
        self.show(lambda width, height: lines)

    def forget(self) -> None:
        """Drop what was drawn, so that nothing is drawn for a size that is about to change."""
        self._drawn_for = _NO_SIZE
        self._rendered = None

    def _set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._rendered = None
            self.border_title = Content(f"{title} " if title else "")

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget that is near a change, and most have nothing new.
        if self._rendered is None or self._rendered[0] != crop:
            self._draw_for(self.size)
            self._rendered = (crop, super().render_lines(crop))
        return self._rendered[1]

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else BLANK
        return self._tone_styles.strip(line, self._drawn_for.width)

    def _draw_for(self, size: Size) -> None:
        if size and size != self._drawn_for:
            self._drawn_for = size
            self._lines = self._draw(size.width, size.height)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tone_styles = ToneStyles(self)
        self._rendered = None

    async def on_click(self, event: events.Click) -> None:
        tapped = event.get_content_offset(self)
        if tapped is None or tapped.y >= len(self._lines):
            return
        line = self._lines[tapped.y]
        for start, end, style in line.spans:
            is_under_the_tap = cell_len(line.plain[:start]) <= tapped.x < cell_len(line.plain[:end])
            if is_under_the_tap and str(style).startswith(TAP):
                await self.run_action(str(style).removeprefix(TAP))
