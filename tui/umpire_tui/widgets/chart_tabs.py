"""A tab for each chart of the phase."""

from textual.content import Content
from textual.widgets import Tab, Tabs

from umpire_tui.draw.text import clip, span

_WIDEST = 22


class ChartTabs(Tabs, can_focus=False):
    """Tabs are relabelled and not remounted, so that a new phase shows in the same frame."""

    def __init__(self, labels: list[str], active: int) -> None:
        self._labels = labels
        self._all = [Tab(_label(text), id=f"tab-{at}") for at, text in enumerate(labels)]
        super().__init__(*self._all, active=f"tab-{active}" if labels else None)

    def show_charts(self, labels: list[str], active: int) -> None:
        if not self.is_attached:  # the app is on its way out
            return
        if labels != self._labels:
            self._labels = labels
            for at in range(len(self._all), len(labels)):
                self._all.append(Tab("", id=f"tab-{at}"))
                self.add_tab(self._all[-1])
            for at, tab in enumerate(self._all):
                tab.display = at < len(labels)
                if tab.display and tab.label != _label(labels[at]):
                    tab.label = _label(labels[at])
            self.call_after_refresh(self._bring_into_sight)
        if self.active != f"tab-{active}":  # even the same value has Textual search the tabs
            self.active = f"tab-{active}"

    def _bring_into_sight(self) -> None:
        if self.active_tab:
            self.active_tab.scroll_visible(animate=False, force=True)

    async def on_tab_clicked(self, event: Tab.Clicked) -> None:
        """The session says which tab is active."""
        event.prevent_default().stop()
        await self.run_action(f"app.tap('tab', {self._all.index(event.tab)})")


def _label(text: str) -> Content:
    return clip(span(text), _WIDEST)
