"""Find answers with the rule's number for each roll that docs/rulings.md lists as having no chart."""

import re

import pytest

import umpire
from tests.helpers import ROOT

NO_CHART = re.compile(r"Umpire has no chart for this: see (.*)\.")


def test_the_docs_and_the_glossary_list_the_same_rolls():
    section = (ROOT / "docs/rulings.md").read_text().partition("## Rolls that have no chart")[2]
    in_the_docs = dict(re.findall(r"[|;] ([^|;]+) \(([^)]+)\)", section))
    glossary = umpire.load_game("asl").glossary()
    matches = {term: NO_CHART.fullmatch(meaning) for term, meaning in glossary.items()}
    assert in_the_docs
    assert in_the_docs == {term: match[1] for term, match in matches.items() if match}


@pytest.mark.parametrize(
    ("typed", "rule"),
    [("sewer", "B8.41"), ("cellar", "B23.41"), ("flail", "B28.7"), ("B8.41", "B8.41")],
)
def test_find_gives_the_rule(play, typed, rule):
    assert f"Umpire has no chart for this: see {rule}" in play("asl").press(f"/{typed}").text


def test_find_opens_a_chart_by_its_rule(play):
    assert play("asl").press("/B25.151 enter").session.form.chart.id == "blaze"
