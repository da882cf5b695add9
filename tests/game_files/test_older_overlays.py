"""An overlay of format 1 may have used a name that ASL has taken since."""

import json

import pytest

import umpire
from tests.helpers import asl
from umpire.gamefile.overlays.names import names_at_format
from umpire.games.registry import BUILT_IN_GAMES

ASL = umpire.library.built_in_game("asl")
NAMES = names_at_format(BUILT_IN_GAMES["asl"], 1)
OLD = NAMES.by_chart
NEW_INPUTS = [
    (chart, name)
    for chart in OLD
    for name in ASL.chart(chart).inputs
    if name != "other" and ("inputs", name) not in OLD[chart] | NAMES.of_game
]
ROLLED = [
    (chart, name) for chart, name in NEW_INPUTS if chart != "ambush" and ASL.chart(chart).roll
]


def lay_over(home, text):
    (home / "games/mine.toml").write_text(f'format = 1\nextends = "asl"\n{text}')
    library = umpire.Library()
    library.game("asl")
    assert library.problems == []
    return lambda chart, dice=None, **inputs: umpire.answer(
        {"game": "asl", "chart": chart, "inputs": inputs, "dice": dice}, library
    )


CHARTS = sorted({chart for chart, _ in ROLLED} - {"sniper", "random-selection"})


# An overlay is slow to check, so there are only three. Each takes names on every third chart.
@pytest.mark.parametrize("charts", [CHARTS[start::3] for start in range(3)], ids=" ".join)
def test_its_inputs_keep_their_meaning(home, charts):
    taken = [(chart, name) for chart, name in ROLLED if chart in charts]
    spec = 'choices = ["flat", "hill"]\nadd = { hill = 1 }\n'
    before = {chart: asl(chart, "1 2") for chart in charts}
    ask = lay_over(
        home, "".join(f"[charts.{chart}.inputs.{name}]\n{spec}" for chart, name in taken)
    )
    for chart in charts:
        # What ASL hands to its next roll goes to its own input, and so bears the alias.
        assert json.loads(json.dumps(ask(chart, "1 2")).replace("built_in_", "")) == before[chart]
        hills = {name: "hill" for one, name in taken if one == chart}
        assert ask(chart, "1 2", **hills)["values"]["drm"] == len(hills)


def test_counters_still_work_beside_its_terrain(home):
    lay_over(home, '[charts.ift.inputs.terrain]\nchoices = ["flat", "hill"]\nadd = { hill = 1 }')
    answer = asl("ift", "1 2", firers="467", nationality="german", targets="447", terrain="hill")
    assert (answer["values"]["drm"], answer["next"][0]["reason"]) == (1, "1MC for the 4-4-7")
    assert asl("to-hit", terrain="woods")["values"]["drm"] == 1


def test_its_shared_input_keeps_its_meaning(home):
    lay_over(home, "[inputs.height]\nmax = 3\nadd = 2\n[charts.ift.inputs.height]")
    assert asl("ift", height=3)["values"]["drm"] == 6


def test_its_charts_keep_theirs(home):
    chart = 'dice = "d6"\ninputs.terrain = { add = 3 }\ntable.grid = "dr R\\n1-3 a\\n4+ b"\nresults = { a = "Ay", b = "Bee" }\n'
    names = [name for name in ASL.chart_ids if name not in OLD] + ["mine"]
    ask = lay_over(home, "".join(f"[charts.{name}]\n{chart}" for name in names))
    assert {ask(name, "1", terrain=True)["outcome"] for name in names} == {"b"}
