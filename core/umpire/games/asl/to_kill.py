"""To Kill."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.checks import Verdict, roll_against
from umpire.model.answers import Step


def assess(sheet: Worksheet) -> None:
    parts = {
        "tk": sheet["tk"],
        "critical": sheet["tk"] * sheet["critical"],
        "rear": int(sheet["rear"]),
        "modifier": sheet["modifier"],
        "armor": -sheet["armor"],
    }
    for name, value in parts.items():
        if value:
            kind, label = "figure" if name == "tk" else "number", sheet.chart.inputs[name].label
            sheet.trace.append(Step(name, kind, label, sheet.chart.source, value, input=name))
    kill = sheet.values["kill"] = sum(parts.values())

    def judge(original: int, final: int) -> Verdict:
        if original == 12:
            return "dud", ()
        if final < kill:
            return "burn" if 2 * final <= kill else "eliminated", ()
        if final == kill:
            return "shock" if sheet["turret"] else "immobilized", ()
        return "possible-shock" if final == kill + 1 else "none", ()

    roll_against(sheet, f"kill number {kill}", judge)
