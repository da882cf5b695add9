"""The footer."""

from textual.screen import Screen
from textual.widgets import Footer


class KeyLine(Footer):
    """The stock one mounts all its keys anew whenever the focus moves, as it does on each roll."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: list[tuple[str, str]] | None = None
        self._is_due = False

    def bindings_changed(self, screen: Screen[object]) -> None:
        if not self._is_due:
            self._is_due = True
            self.call_later(self._follow_bindings)

    def _follow_bindings(self) -> None:
        self._is_due = False
        if self.is_attached and self.screen.is_active:
            bindings = (found.binding for found in self.screen.active_bindings.values())
            shown = [(binding.key, binding.description) for binding in bindings if binding.show]
            if shown != self._shown:
                self._shown = shown
                super().bindings_changed(self.screen)
