"""The footer."""

from itertools import zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer


class KeyLine(Footer):
    """The stock one mounts all its keys anew on any change, which takes longer than a new chart."""

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: list[Binding] | None = None
        self._is_due = False
        super().bindings_changed(screen)  # or its keys would be left for a second frame

    def compose(self) -> ComposeResult:
        self._shown = self._in_force()
        return super().compose()

    def _in_force(self) -> list[Binding]:
        return [f.binding for f in self.screen.active_bindings.values() if f.binding.show]

    def bindings_changed(self, screen: Screen[object]) -> None:
        if not self._is_due:
            self._is_due = True
            self.call_later(self._follow_bindings)

    def _follow_bindings(self) -> None:
        self._is_due = False
        if not (self.is_attached and self.screen.is_active):
            return
        shown = self._in_force()
        if shown == self._shown:
            return
        self._shown = shown
        if 0 < len(shown) <= len(self.children):
            for label, binding in zip_longest(self.children, shown):
                self._relabel(label, binding)
        else:
            super().bindings_changed(self.screen)

    def _relabel(self, label: Any, binding: Binding | None) -> None:
        label.display = binding is not None
        if binding and (label.key, label.description) != (binding.key, binding.description):
            label.key, label.description = binding.key, binding.description
            label.key_display = self.app.get_key_display(binding)
            label.refresh(layout=True)
