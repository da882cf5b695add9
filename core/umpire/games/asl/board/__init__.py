"""What the position means in ASL. `board.py` has the one class that the rest of Umpire calls.

- `hexes`, `lifetimes`, `pieces` and `smoke` are the vocabulary: names, times, counters and markers.
- `picking`, `telling`, `correcting` and `moving` read what a player says of the board.
- `filling` makes a chart's inputs of `firers`, `targets` and what lies `between` them.
- `landing` brings a roll's result back to the position.
- `jobs`, `wearing_off` and `listing` say what there is to do, to take off and to see.
"""
