"""The line of keys at the foot of a screen."""

from msgspec import Struct
from textual.content import Content

from umpire_tui.widgets.text import key_hint
from umpire_tui.widgets.viewer import Viewer

_GAP = Content("  ")


class Hint(Struct, frozen=True):
    key: str
    """This is its name in a Textual binding."""
    key_as_shown: str
    meaning: str


class KeyLine(Viewer[tuple[Hint, ...]]):
    """Shows the screen's bindings that are in force.

    Textual's footer mounts a widget for each key whenever they change, which takes longer than
    drawing a new chart.
    """

    def __init__(self) -> None:
        super().__init__("keys")

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self._follow_bindings())
        self._follow_bindings()

    def _follow_bindings(self) -> None:
        """Give each meaning one hint, though several keys may have it."""
        hints: dict[str, Hint] = {}
        for active in self.screen.active_bindings.values():
            binding = active.binding
            if binding.show and binding.description not in hints:
                shown = self.app.get_key_display(binding)
                hints[binding.description] = Hint(binding.key, shown, binding.description)
        self.view = tuple(hints.values())

    def draw(self, view: tuple[Hint, ...], width: int, height: int) -> list[Content]:
        """Leave out the hints that have no room, from the right. The last always stays."""
        hints = [key_hint(hint.key_as_shown, hint.meaning, hint.key) for hint in view]
        room = width - 1  # The last column stays empty, as the first does.
        while len(hints) > 1 and _GAP.join(hints).cell_length > room:
            del hints[-2]
        return [_GAP.join(hints)]
