"""What all of a chart's panels have in common."""

from collections.abc import Sequence

from textual.content import Content

from umpire_tui.chart.scene import Scene
from umpire_tui.widgets.text import Tone, span
from umpire_tui.widgets.viewer import Viewer, ViewT

WORKING_IT_OUT = span("Working out the odds…", Tone.DIM)


class Panel(Viewer[ViewT]):
    """One part of a chart's screen. While its view is None, it takes no room."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._heights_by_width: dict[int, Sequence[int]] = {}
        self._is_stale = False
        self._width = 0

    def view_of(self, scene: Scene) -> ViewT | None:
        raise NotImplementedError

    def measure(self, view: ViewT, width: int) -> Sequence[int]:
        """Return each height that the view can be drawn in, from the least to the most."""
        raise NotImplementedError

    def watch_view(self) -> None:
        # It is drawn only once it has its place, since a new view may change its size.
        self._heights_by_width.clear()
        self._is_stale = True

    def heights(self, outer_width: int) -> list[int]:
        """Return the heights that it could use in a column of this width, with its frame."""
        if self.view is None:
            return []
        frame = self.styles.gutter
        width = outer_width - frame.width
        if width not in self._heights_by_width:
            self._heights_by_width[width] = self.measure(self.view, width)
        return [height + frame.height for height in self._heights_by_width[width]]

    def take_place(self, outer_width: int, *, is_resized: bool) -> None:
        """Draw the view, now that the layout has given the panel its room."""
        self._width = outer_width - self.styles.gutter.width
        if is_resized:
            self.forget()
        if is_resized or self._is_stale:
            self._is_stale = False
            self.redraw()


class PanelOfVersions(Panel[ViewT]):
    """A panel that can say the same thing at several lengths, and shows the longest that fits."""

    LEAST_HEIGHT = 3
    """Short of room, even the briefest version is cut to this many lines."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._versions_by_width: dict[int, list[list[Content]]] = {}
        """These are the present view's, kept from measuring it until it is drawn."""

    def versions(self, view: ViewT, width: int) -> list[list[Content]]:
        """Return the ways to draw the view, the best first."""
        raise NotImplementedError

    def watch_view(self) -> None:
        super().watch_view()
        self._versions_by_width.clear()

    def measure(self, view: ViewT, width: int) -> Sequence[int]:
        versions = self.versions(view, width)
        self._versions_by_width[width] = versions
        heights = [len(lines) for lines in versions]
        cut = range(self.LEAST_HEIGHT, min(heights))
        return sorted({*cut, *(height for height in heights if height <= heights[0])})

    def draw(self, view: ViewT, width: int, height: int) -> list[Content]:
        versions = self._versions_by_width.get(width) or self.versions(view, width)
        for lines in versions:
            if len(lines) <= height:
                return lines
        return cut_to(min(versions, key=len), height)


def cut_to(lines: list[Content], height: int) -> list[Content]:
    """Cut lines to a height. If any are lost, the last line says how many."""
    if height >= len(lines):
        return lines
    lost = len(lines) - height + 1
    return [*lines[: height - 1], span(f"… {lost} more: press ?", Tone.ALERT)]
