"""A tab for each chart of the phase."""

from collections.abc import Sequence

from msgspec import Struct
from textual.content import Content
from textual.reactive import var
from textual.widgets import Tab, Tabs

from umpire_tui.session.session import Session
from umpire_tui.widgets.text import clip, span

_WIDEST = 24
_PADDING = 2
_EARLIER = Content("‹")
_LATER = Content("›")


class TabsView(Struct, frozen=True):
    titles: tuple[str, ...] = ()
    short_titles: tuple[str, ...] = ()
    active: int = 0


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


class ChartTabs(Tabs, can_focus=False):
    """Tabs are relabelled and not remounted, so that a new phase shows in the same frame.

    Those that do not fit are shown a page at a time, since scrolling would cut their words.
    """

    view = var(TabsView(), init=False)

    def __init__(self, view: TabsView) -> None:
        self._all = []
        # It never starts empty, since Textual later makes active the first tab that is added then.
        for place, title in enumerate(view.short_titles or [""]):
            self._all.append(Tab(_label(title), id=f"tab-{place}"))
        super().__init__(*self._all, active=f"tab-{view.active}")
        self.set_reactive(ChartTabs.view, view)

    def watch_view(self) -> None:
        self._relabel()

    def on_resize(self) -> None:
        self._relabel()

    async def on_tab_clicked(self, event: Tab.Clicked) -> None:
        # It is for the session to say which tab is active.
        event.prevent_default().stop()
        await self.run_action(f"app.tap('tab', {self._all.index(event.tab)})")

    def _relabel(self) -> None:
        view = self.view
        if not (view.titles and self.is_attached):
            return
        for place in range(len(self._all), len(view.titles)):
            self._all.append(Tab("", id=f"tab-{place}"))
            self.add_tab(self._all[-1])
        shown = _labels_in_sight(view, self.size.width)
        for place, tab in enumerate(self._all):
            tab.display = place in shown
            if tab.display and tab.label != shown[place]:
                tab.label = shown[place]
        self.active = f"tab-{view.active}"


def _label(title: str) -> Content:
    return clip(span(title), _WIDEST)


def _labels_in_sight(view: TabsView, width: int) -> dict[int, Content]:
    """Return the labels by their places: all the titles in full if they fit, or else short ones."""
    in_full = dict(enumerate(map(span, view.titles)))
    if _width_of(in_full) <= width:
        return in_full
    labels = [_label(title) for title in view.short_titles]
    if not width:  # It has none until it is first laid out.
        return dict(enumerate(labels))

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
    return sum(label.cell_length + _PADDING for label in labels.values())
