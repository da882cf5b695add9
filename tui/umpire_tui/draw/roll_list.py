"""For a chart that prints no table: what each roll comes to, and what it sets off."""

from umpire.model.dice import Faces
from umpire_tui.draw.line import Ink, Line, heading, span, wrap
from umpire_tui.draw.panels import NOTHING, Panel, fixed
from umpire_tui.draw.scene import Scene


def roll_list_panel(scene: Scene, width: int) -> Panel:
    """Where single faces matter there are too many rolls to list, so only the eventful ones are."""
    assessment, roll = scene.assessment, scene.assessment.roll
    if roll is None or assessment.rolls_needed:
        return NOTHING
    by_faces, legend = assessment.faces_matter, assessment.chart.outcomes

    def name(faces: Faces) -> str:
        return "+".join(map(str, faces)) if by_faces else str(roll.total(faces))

    dice = scene.result.dice if scene.result else None
    thrown = dice and (name(dice.faces) if dice.total is None else str(dice.total))
    outcome_width = 0 if by_faces else 2 + max(len(legend[o].short) for o in scene.outlook.odds)
    lines: list[Line] = []
    for faces, reading, _, _ in scene.outlook.branches:
        if reading.events or not by_faces:
            line = span(f"{name(faces):>3} ", Ink.TITLE)
            line += span(legend[reading.outcome].short).fit(outcome_width)
            line += span(", ".join(reading.events).replace("-", " "), Ink.WARM)
            for part in wrap(line, width, 4):
                lines.append(part.fit(width).inked(Ink.LIT) if name(faces) == thrown else part)
    return fixed([heading("Roll by roll", width), *lines]) if lines else NOTHING
