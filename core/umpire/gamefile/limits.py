"""The most that a game file may hold. docs/game-files.md states them."""

FORMAT = 1
FILE_BYTES = 1_048_576
CHARTS = 200
GRID_SIDES = (100, 200)
GRID_LINES = 5_000
"""Empty ones included: past this a grid is refused unread."""
DICE_COMBINATIONS = 100_000
ENTRIES = 200
"""Inputs, modifiers, choices, phases and the like, in one list."""
FIGURE = 1_000_000
REPEATS = 20
PROBLEMS = 100
"""Reported for one file."""
