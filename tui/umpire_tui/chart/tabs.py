"""A tab for each chart of the phase."""

from collections.abc import Sequence

from msgspec import Struct
from textual.content import Content

from umpire_tui.session.session import Session
from umpire_tui.widgets.text import Tone, chosen_by_a_tap, clip, span
from umpire_tui.widgets.viewer import Viewer

_WIDEST = 24
_PADDING = 1
"""A label has this many spaces on each side."""
_EARLIER = Content("‹")
_LATER = Content("›")


class TabsView(Struct, frozen=True):
    titles: tuple[str, ...]
    short_titles: tuple[str, ...]
    active: int


def tabs_view(session: Session, chart_id: str) -> TabsView:
    """List the phase's charts. One that is in sight and not among them gets a tab at the end."""
    charts = list(session.forms.tabs)
    if chart_id not in charts:
        charts.append(chart_id)
    return TabsView(
        titles=tuple(map(session.game.title_of, charts)),
        short_titles=tuple(map(session.game.tab_of, charts)),
        active=charts.index(chart_id),
    )


class ChartTabs(Viewer[TabsView]):
    """Tabs that do not fit are shown a page at a time, since scrolling would cut their words.

    Textual's own tabs are a widget each, and a new phase would have to wait for them to be mounted.
    """

    def draw(self, view: TabsView, width: int, height: int) -> list[Content]:
        tabs = []
        for place, label in sorted(_labels_in_sight(view, width).items()):
            tab = label.pad(_PADDING, _PADDING)
            if place == view.active:
                tab = tab.stylize(Tone.CHOSEN).stylize(Tone.BOLD)
            tabs.append(chosen_by_a_tap(tab, "tab", place))
        return [Content.assemble(*tabs)]


def _label(title: str) -> Content:
    return clip(span(title), _WIDEST)


def _labels_in_sight(view: TabsView, width: int) -> dict[int, Content]:
    """Return the labels by their places: all the titles in full if they fit, or else short ones."""
    in_full = dict(enumerate(map(span, view.titles)))
    if _width_of(in_full) <= width:
        return in_full
    labels = [_label(title) for title in view.short_titles]

    start = 0
    stop = _end_of_page(labels, start, width)
    while stop <= view.active:
        start = stop
        stop = _end_of_page(labels, start, width)
    while start > 0 and _width_of(_page(labels, start - 1, stop)) <= width:
        start -= 1  # The last page has room to spare.
    return _page(labels, start, stop)


def _end_of_page(labels: Sequence[Content], start: int, width: int) -> int:
    for stop in range(len(labels), start, -1):
        if _width_of(_page(labels, start, stop)) <= width:
            return stop
    return start + 1


def _page(labels: Sequence[Content], start: int, stop: int) -> dict[int, Content]:
    """Return some labels by their places. An arrow stands for the next tab on either side."""
    page = dict(enumerate(labels[start:stop], start))
    if start > 0:
        page[start - 1] = _EARLIER
    if stop < len(labels):
        page[stop] = _LATER
    return page


def _width_of(labels: dict[int, Content]) -> int:
    return sum(label.cell_length + 2 * _PADDING for label in labels.values())
