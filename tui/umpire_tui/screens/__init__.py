"""The chart, and a screen for each kind of page."""
