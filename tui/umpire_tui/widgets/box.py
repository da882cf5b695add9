"""A container with nothing of its own to paint."""

from textual.widget import Widget


class Box(Widget):
    BLANK = True
