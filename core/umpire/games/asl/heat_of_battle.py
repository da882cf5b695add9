"""Heat of Battle: the table, then the exceptions in their order."""

from umpire.engine.table_reading import adjust_readings, roll_on_table
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Reading
from umpire.model.dice import Faces

EARLY_SURRENDER = 10


def assess(sheet: Worksheet) -> None:
    quits_early = sheet["nationality"] in ("italian", "axis-minor") and not sheet["elite"]
    never_quits = sheet["nationality"] in ("japanese", "partisan") or sheet["no_surrender"]

    def adjust(_: Faces, reading: Reading) -> Reading:
        early = quits_early and reading.values["final"] >= EARLY_SURRENDER
        for applies, before, after, note in (
            (early, "berserk", "surrender", "early_surrender"),
            (never_quits, "surrender", "berserk", "no_surrender"),
            (sheet["no_enemy_in_los"], "berserk", "hardening", "no_enemy"),
        ):
            if applies and reading.outcome == before:
                reading = reading._replace(outcome=after, notes=(*reading.notes, sheet.rule(note)))
        return reading

    roll_on_table(sheet)
    adjust_readings(sheet, adjust)
