"""Ambush: one die a side."""

from umpire.engine.modifiers import total
from umpire.engine.worksheet import Worksheet, sum_words
from umpire.model.answers import Reading
from umpire.model.dice import Faces, Roll
from umpire.typed.numbers import signed

MARGIN = 3
DEFENDER_DIE = Roll(1, name="the defender's die")


def assess(sheet: Worksheet) -> None:
    attacker, defender = (
        total([step for step in sheet.trace if step.id.startswith(side)], "drm")
        for side in ("attacker", "defender")
    )
    sheet.values |= {"attacker_drm": attacker, "defender_drm": defender}
    sheet.summary = f"Attacker {signed(attacker)} · defender {signed(defender)}"
    sheet.roll = Roll(1, name="the attacker's die")
    sheet.rolls_needed = {
        "attacker": f"A-D <={defender - attacker - MARGIN}",
        "defender": f"A-D >={defender - attacker + MARGIN}",
        "none": "between",
    }

    def read(faces: Faces) -> Reading | Roll:
        if len(faces) < 2:
            return DEFENDER_DIE
        first, second = faces[0] + attacker, faces[1] + defender
        lower = "attacker" if first < second else "defender"
        return Reading(
            lower if abs(first - second) >= MARGIN else "none",
            {"attacker_final": first, "defender_final": second},
            f"{sum_words(faces[0], attacker, first)} against "
            f"{sum_words(faces[1], defender, second)}",
        )

    sheet.read = read
