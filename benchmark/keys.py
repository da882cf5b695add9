"""The keys that the commonest actions take, counted as they are typed into the app."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmark.figures import Figure
from benchmark.screens import ready
from scripts.terminal import UMPIRE

TANKS = "\tFpz4: 75L t rof1 8/3 mg3/5\rEt34: 76L st 11-/6\rR"
ACTIONS = (
    # What it is, the keys before it, its own keys, what the screen then says, and its ceiling.
    ("set up a match", "a", "g\r4\r3\rr\r2\r4\r44\r\r", "German attacks", 20),
    ("rally a squad under DM in woods", "", "dw\r13\r", "Rallies", 0),
    ("the next phase", "", ".", "Infantry Fire Table", 0),
    ("fire 8 FP at +2", "", "8t2\r23\r", "1MC: morale check", 0),
    ("its morale check", "", "7\r34\r", "Breaks", 0),
    (
        "a fire group at a stack, with four checks", "N",
        ":2x467 hmg 9-1>3x447 8-0 stone@3 23\r33\r54\r24\r24\r", "broken 4-2-6", 50,
    ),
    ("the same, with both stacks recalled", "NR", "F\rE\r3\r23\r33\r34\r24\r24\r", "2-2-6", 25),
    (
        "a known gun at a known tank, to the kill", f"N{TANKS}",
        "Fpz\rEt3\r7\r14\r56\r", "next shot", 20,
    ),
    ("its next shot, to the kill", "", "N\r32\r12\r", "Burning wreck", 8),
    ("undo a roll", "", "U", "Withdrawn", 0),
)  # fmt: skip


def measure(home: Path) -> Iterator[Figure]:
    with ready([UMPIRE], "Which game?", {"UMPIRE_HOME": os.fspath(home)}) as app:
        for name, before, keys, says, ceiling in ACTIONS:
            for typed in filter(None, (before, keys)):
                app.press(typed, 0.6)
            app.wait_for(says, 5)
            yield Figure(name, len(keys), "keys", ceiling or None)
