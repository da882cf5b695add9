"""The example scenario: two full turns, with twelve squads a side."""

import json
import re
import subprocess

from scripts.terminal import UMPIRE
from tests.helpers import ROOT, cli, logged
from tests.terminal.table import seated

SCENARIO = ROOT / "examples/crossroads.txt"
LINES = [line for line in SCENARIO.read_text().splitlines() if line and line[0] != "#"]
AT_THE_END = {
    "C3": "german 467:broken",
    "D7": "german 9-2",
    "D8": "german 548 548 hero",
    "F3": "german 467 467 467 hmg 9-1",
    "F8": "russian 237:broken lmg",
    "G5": "german 467:broken:dm 467:broken:dm 467:broken:dm mmg 9-1",
    "G7": "russian mmg",
    "G9": "russian 447:broken",
    "H6": "russian 447 426 8-0",
    "J3": "german 447",
    "J4": "german 467 lmg 247:broken 8-0",
    "J6": "russian 447 447 447 8-1",
    "K6": "russian 8-1:pinned",
    "K7": "russian 527:broken:dm 527:broken:dm",
}


def stacks():
    written = {}
    for place, known in cli("position --match crossroads --json").json["hexes"].items():
        words = list({unit["side"] for unit in known["units"]})
        for unit in known["units"]:
            state = [] if unit["state"] == "good" else [unit["state"]]
            words.append(":".join([unit["counter"], *state, *unit["markers"]]))
        if words:
            written[place] = " ".join(words)
    return written


def test_each_side_types_twelve_squads_and_no_stack_twice():
    told = re.findall(r"(\w+) = ([^>\n]*)", "\n".join(LINES))
    places = [place for place, _ in told]
    assert len(places) == len(set(places))
    squads = re.findall(r"(?:(\d)x)?(467|548|447|426|527)\b", " ".join(stack for _, stack in told))
    german = sum(int(count or 1) for count, squad in squads if squad in ("467", "548"))
    russian = sum(int(count or 1) for count, squad in squads if squad not in ("467", "548"))
    assert (german, russian) == (12, 12)


def test_a_script_plays_it():
    command = [UMPIRE, "play", "asl", "--match", "crossroads", "--json"]
    run = subprocess.run(command, input=SCENARIO.read_bytes(), capture_output=True, check=True)
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(answers) == len(LINES)
    assert [answer for answer in answers if "error" in answer] == []
    assert stacks() == AT_THE_END


def test_a_player_plays_it_in_a_real_terminal():
    with seated("asl --match crossroads", until="Set up the match", size=(80, 24)) as seat:
        seat.type(".", *(f":{line}\r" for line in LINES))
        seat.type(":note done\r", then="note is in the log")
        seat.type("P", then="4-6-7 (broken, DM)")
        assert "Turn 2 · Russian attacks" in seat.words
    assert stacks() == AT_THE_END
    rolls = [entry for entry in logged("crossroads") if "outcome" in entry]
    assert {(roll["turn"], roll["side"]) for roll in rolls} == {
        (turn, side) for turn in (1, 2) for side in ("German", "Russian")
    }
