"""What holds of any game that is played by hexes."""

import itertools
import random
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import asl
from tests.position.game_table import SET_UP, Table
from tests.sampling import sample_size
from umpire import InputError
from umpire.journal import snapshot
from umpire.model.position import Position
from umpire.play.log import last_to_undo

MATCHES = (f"match {number}" for number in itertools.count())
GERMANS = ["467", "468", "548", "247", "467:pinned", "436:cx", "467 lmg", "467 hmg", "9-1", "hero"]
RUSSIANS = ["447", "426", "628", "237", "447:pinned", "447:dm", "447:concealed", "8-0", "447 mmg"]
MACHINES = ["ivh", "t-34/85 riders 447", "pak40", "spw251 carrying 467 lmg", "gaz-mm", "legrw 247"]
TERRAINS = ["open", "woods", "stone", "brush", "foxhole"]
PLACES = ["F5", "F6", "G5", "G6", "G7", "H5"]


def stacks(counters):
    return st.lists(st.sampled_from(counters), min_size=1, max_size=3).map(" ".join)


def summary(answer):
    values = {name: value for name, value in answer["values"].items() if name != "stack"}
    values.pop("hexes", None)
    return answer["outcome"], values, answer["events"], [each["reason"] for each in answer["next"]]


@settings(max_examples=sample_size(thorough=40))
@given(
    stacks(GERMANS),
    stacks(RUSSIANS),
    st.sampled_from(TERRAINS),
    st.integers(1, 9),
    st.sampled_from(["PFPh", "AFPh"]),
    st.tuples(st.integers(1, 6), st.integers(1, 6)),
)
def test_an_attack_by_hexes_equals_the_same_by_counters(own, enemy, terrain, hexes, phase, dice):
    table = Table(match=next(MATCHES))
    with closing(table.seat):
        table.play(f"{SET_UP}; phase {phase}; F0 = {own} > F{hexes} = {enemy} {terrain}")
        by_hexes = table.play(f"F0 > F{hexes} {dice[0]}{dice[1]}")
    facts = {"nationality": "german", "enemy_nationality": "russian", "enemy_elr": 3, "year": 44}
    inputs = {"firers": own, "targets": enemy, "terrain": terrain, "hexes": hexes, "phase": phase}
    assert summary(by_hexes) == summary(asl("ift", list(dice), **inputs, **facts))


def lines_for_machines(source, here, there, dice):
    machine = source.choice(MACHINES)
    chart = source.choice(["bog", "shock", "repair", "overrun", "cc-vehicle", "smoke-dispenser"])
    answers = source.choice(["", "movement=moved target_aim=full", "aim=full", "movement=non-stop"])
    return [
        f"{here} + {machine} {source.choice(TERRAINS)}",
        f"{here} = {machine} {source.choice(TERRAINS)}",
        *[f"to-hit {here} > {there} {answers} {source.randint(1, 3)}{source.randint(1, 4)}"] * 4,
        f"{here} to {there} {source.choice(['stop', 'motion', 'copy'])}",
        f"{here} is {source.choice(['ce', 'stunned', 'wreck', 'unloaded', 'aboard', 'hidden'])}",
        f"{chart} {here} {dice}",
        f"collateral {there} 8 {dice}",
    ]


def random_line(source, table):
    here, there = source.sample(PLACES, 2)
    dice = f"{source.randint(1, 6)}{source.randint(1, 6)}"
    if table.seat.match.waiting_rolls.length and source.random() < 0.9:
        count = source.choice([0, *[1, 2, 2, 2, 3, 4] * 4])
        if not count:
            return "skip"
        return "roll " + ",".join(str(source.randint(1, 6)) for _ in range(count))
    german = " ".join(source.choices(GERMANS, k=2))
    russian = " ".join(source.choices(RUSSIANS, k=2))
    return source.choice(
        [
            f"{here} = german {german} {source.choice(TERRAINS)}",
            f"{here} + russian {russian} {source.choice(TERRAINS)}",
            *[f"{here} > {there} {dice}"] * 5,
            *[f"{here} to {there}"] * 2,
            f"{here} {dice}",
            f"roll {dice}",
            f"rally {here} {dice}",
            f"close-combat {here} {dice}",
            f"sniper {here} {source.randint(1, 2)}",
            f"{here} is {source.choice(['concealed', 'broken', 'smoke', 'fresh'])}",
            f"phase {source.choice(['rph', 'pfph', 'mph', 'dfph', 'afph', 'rtph', 'ccph'])}",
            "undo",
            *lines_for_machines(source, here, there, dice),
        ]
    )


@pytest.mark.parametrize("seed", range(sample_size(thorough=4)))
def test_the_position_follows_from_the_journal_and_undo_restores_it(table, home, seed):
    source = random.Random(seed)
    match = table.seat.match
    table.play("F5 = 3x467 9-1 open; G7 = russian 3x447 open; phase pfph")
    positions = {}
    for _ in range(400):
        with suppress(InputError):
            table.play(random_line(source, table))
        if entry := last_to_undo(match):
            positions.setdefault(entry.id, match.position)
    assert len(match.recent_rolls) > 10

    with closing(sqlite3.connect(home / "journal.sqlite3")) as journal:
        rows = "SELECT key, value FROM position ORDER BY key"
        stored = journal.execute(rows).fetchall()
        journal.execute("DELETE FROM position")
        snapshot.rebuild(journal, match.id)
        assert journal.execute(rows).fetchall() == stored
        journal.rollback()

    while entry := last_to_undo(match):
        if entry.id in positions:
            assert match.position == positions[entry.id]
        table.play("undo")
    assert match.position == Position()
