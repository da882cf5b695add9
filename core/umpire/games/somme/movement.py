"""Movement: the cost of one square."""

from umpire.engine.worksheet import Worksheet
from umpire.games.somme.status import allowance_left
from umpire.model.answers import Step, View
from umpire.model.source import RULING
from umpire.typed.numbers import show

CANCELLED_BY_ROADS = ("woods", "ridge", "marsh")


def assess(sheet: Worksheet) -> None:
    grid = sheet.chart.lookups["costs"].grid
    column, on_road = int(sheet["diagonal"]), sheet["road"] in ("minor", "major")
    base = f"{sheet['road']}-road" if on_road else "clear"
    rough = [name for name in sheet["terrain"] if name in grid.labels and name != "clear"]
    steps = []
    for name in (*rough, base):
        label = name.replace("-", " ")
        step = Step(name, "figure", label, grid.source, sheet.figure("costs", name, column))
        if on_road and name in CANCELLED_BY_ROADS:
            note = sheet.chart.notes["road"]
            step = step._replace(dropped=note.text, source=note.source)
        if name == "start-trench" and _ignores_trench(sheet):
            step = step._replace(dropped="infantry only", source=RULING)
        steps.append(step)
    highest = max((step for step in steps if not step.dropped), key=lambda step: step.value)
    for step in steps:
        if step is highest or step.dropped:
            sheet.trace.append(step)
        elif step.id != "clear":
            sheet.trace.append(step._replace(dropped=f"only the highest counts ({highest.label})"))
    sheet.values |= {"cost": highest.value, "allowance": allowance_left(sheet)}
    sheet.views.append(View(grid, (grid.labels.index(highest.id),), column))
    sheet.summary = f"The square costs {show(highest.value)} MP"


def _ignores_trench(sheet: Worksheet) -> bool:
    return not sheet["infantry"] and sheet["trench_infantry_only"] == "both"
