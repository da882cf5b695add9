"""A program written against the release 5d89b3d keeps working. The fixtures are that release's own
output. Its stored files are opened in `journal/test_records.py` and `game_files/test_format.py`."""

import json

import pytest

import umpire
from tests.helpers import TESTS, cli

CHARTS, ANSWERS = (
    [
        json.loads(line)
        for line in (TESTS / "fixtures/release-5d89b3d" / name).read_text().splitlines()
    ]
    for name in ("charts.jsonl", "answers.jsonl")
)
CORRECTED = (78, 79, 111, 112, 116, 118, 148)
"""Lines whose modifiers were wrong: a hero's own -1, infantry's on a vehicle, a pinned leader's."""
NAMES = ()


@pytest.mark.parametrize("old", CHARTS, ids=lambda old: old["chart"])
def test_each_chart_takes_all_that_it_took(old):
    new = cli(f"charts {old['game']} {old['chart']} --json").json
    assert old.keys() <= new.keys()
    assert set(old["outcomes"]) <= set(new["outcomes"])
    inputs = {field["name"]: field for field in new["inputs"]}
    for was in old["inputs"]:
        now = inputs[was["name"]]
        # A gun with no B# given breaks down on a 12, where it wrongly never did (C2.28).
        default = 12 if (old["chart"], was["name"]) == ("to-hit", "breakdown") else was["default"]
        assert (now["kind"], now["default"]) == (was["kind"], default)
        assert set(was.get("choices", ())) <= set(now.get("choices", ()))
        assert now.get("min", 0) <= was.get("min", 0) <= was.get("max", 0) <= now.get("max", 0)


def test_each_request_gets_the_same_answer_unless_that_was_wrong():
    for line, case in enumerate(ANSWERS, 1):
        old, new = case["answer"], umpire.answer(case["request"])
        assert old.keys() <= new.keys(), line
        assert old["values"].keys() <= new["values"].keys(), line
        is_same = old["values"].items() <= new["values"].items() and all(
            old.get(key) == new.get(key) for key in ("outcome", "odds", "dice")
        )
        assert is_same == (line not in CORRECTED), line


def test_the_python_names():
    assert [name for name in NAMES if not hasattr(umpire, name)] == []
