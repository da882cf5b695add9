"""Entrenching: a plain table, whose roll can draw a sniper."""

from umpire.engine.table_reading import adjust_readings, roll_on_table
from umpire.engine.worksheet import Worksheet
from umpire.games.asl import dice_events


def assess(sheet: Worksheet) -> None:
    roll_on_table(sheet)
    adjust_readings(
        sheet, lambda faces, reading: reading._replace(events=dice_events.sniper(sheet, sum(faces)))
    )
