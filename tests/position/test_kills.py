"""A process that is killed in the middle of a chain leaves a position that follows from the log."""

import json
import random
import subprocess
import time

from scripts.terminal import UMPIRE
from tests.sampling import sample_size
from umpire.model.position import Position

CHAIN = "F5 = german 3x467 9-1 woods > G7 = russian 3x447 8-0 open 23\n" + "roll 45\n" * 4


def test_kills_lose_no_answered_roll_and_leave_the_position_whole(table, tmp_path):
    table.play("phase pfph")
    lines = tmp_path / "lines.txt"
    lines.write_text(CHAIN * 500)
    source = random.Random(1)
    answered = 0
    kills = sample_size(thorough=8)
    for _ in range(kills):
        with lines.open() as script:
            command = [UMPIRE, "play", "asl", "--match", "m", "--json"]
            process = subprocess.Popen(command, stdin=script, stdout=subprocess.PIPE, text=True)
        with process:
            first = process.stdout.readline()
            time.sleep(source.uniform(0, 0.2))
            process.kill()
            whole_lines = (first + process.stdout.read()).split("\n")[:-1]
        answered += sum(bool(json.loads(line).get("dice")) for line in whole_lines)

    match = table.seat.match
    match.refresh()
    entries = list(match.entries.oldest_first())
    assert kills <= answered <= sum(entry.side is not None for entry in entries)
    edits = [edit for entry in entries for edit in entry.edits or []]
    assert match.position == Position(edit.after for edit in edits)
