"""Gives a chart of data that reads the IFT, such as a flamethrower's, the IFT's own summary."""

from msgspec.structs import replace

from umpire.engine.table_reading import column_value
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Procedure
from umpire.text.numbers import show, signed


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    reading_of_the_ift = sheet.chart.rules.reads[0]
    (fp,) = sheet.strengths(reading_of_the_ift, sheet.facts)
    view = procedure.views[0]
    column = view.column
    if column is None:  # The dice may yet shift it, as when a flamethrower cowers.
        column = view.other_columns[0]
    head = view.grid.heads[column]
    return replace(
        procedure,
        summary=f"{show(fp)} FP → column {head} · DRM {signed(sheet.drm)}",
        values={
            "column": column_value(sheet.table, sheet.table.heads[""], column),
            **procedure.values,
            "fp": fp,
        },
        views=(replace(view, column=column),),
    )
