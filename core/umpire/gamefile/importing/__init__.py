"""Turning a player aid into a game file.

1. `formats` reads each file into `Line`s, whatever kind of file it is.
2. `finding` picks out the tables, and `readings` works out the ways in which each can be read.
3. `aids` gives each other line to a chart: as a modifier, an entry of the legend, or else a note.
   `placing` decides which charts a list of modifiers is for, and `phases` reads the sequence
   of play.
4. The player may change any of that, on the `DraftChart`s.
5. `writing` writes the game file, which must pass the same checks as any other.
"""
