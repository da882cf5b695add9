"""The quick line: a chart's inputs and dice in a few words.

- `line` reads a whole line, and `commands` has the lines that name no chart, such as `note TEXT`.
- `hexes` finds the hexes on a line, and `hex_line` the form that they are for.
- `words` reads the words after the chart's name, once `counters` has taken out the counters.
- `vocabulary` has the words that a chart knows, and `suggestions` offers them as a player types.
"""
