"""Random Selection."""

from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Reading
from umpire.model.dice import Faces, Roll
from umpire.typed.text import listed


def assess(sheet: Worksheet) -> None:
    sheet.roll = Roll(sheet["units"], name="one die a unit")
    sheet.summary = f"{sheet['units']} dice"
    sheet.read, sheet.faces_matter, sheet.rolls_needed = _read, True, {"ok": "any"}


def _read(faces: Faces) -> Reading:
    chosen = [unit for unit, face in enumerate(faces, 1) if face == max(faces)]
    remark = f"{'Units' if len(chosen) > 1 else 'Unit'} {listed(map(str, chosen), 'and')}"
    return Reading("ok", {"selected": chosen}, remark=remark)
