"""The shape that most ASL rolls share: dice plus modifiers against a number."""

from collections.abc import Callable

from umpire.engine.worksheet import Worksheet, sum_words
from umpire.model.answers import Reading
from umpire.model.dice import Faces
from umpire.typed.numbers import signed
from umpire.typed.text import capitalized

Verdict = tuple[str, tuple[str, ...]]
"""An outcome and its events."""


def roll_against(sheet: Worksheet, number: str, judge: Callable[[int, int], Verdict]) -> None:
    """`judge` takes the original and the final roll. `number` says what they are against."""
    drm = sheet.drm
    sheet.values["drm"] = drm
    sheet.summary = f"{capitalized(number)} · DRM {signed(drm)}"

    def read(faces: Faces) -> Reading:
        original = sum(faces)
        outcome, events = judge(original, original + drm)
        working = f"{sum_words(original, drm, original + drm)} against {number}"
        return Reading(outcome, {"final": original + drm}, working, events)

    sheet.read = read


def passed(success: bool) -> str:
    return "pass" if success else "fail"
