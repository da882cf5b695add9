"""The Infantry Fire Table: cowering, breakdown, ROF and residual firepower."""

from fractions import Fraction

from umpire.engine.table_reading import column_value, find_column, read_cell
from umpire.engine.worksheet import Refusal, Worksheet, sum_words
from umpire.games.asl import dice_events, ift_effects
from umpire.model.answers import Reading, Step, View
from umpire.model.bands import last_reached
from umpire.model.dice import Faces
from umpire.model.tables import Table
from umpire.typed.numbers import Number, show, signed

MOST_RESIDUAL = 12


def assess(sheet: Worksheet) -> None:
    table, drm = sheet.chart.table, sheet.drm
    assert table is not None
    _apply_kind_of_fire(sheet)
    fp = sheet.scaled("fp")
    sheet.values |= {"fp": fp, "drm": drm}
    if not table.columns[0].reached_by(fp):
        raise Refusal(f"{show(fp)} FP is too little: an attack needs 1.", sheet.chart.source)
    _, column, _ = find_column(sheet, table)
    origin = max(last_reached(table.columns, sheet["fp"]), 0)
    sheet.views.insert(0, View(table.grid, (), column, origin))
    sheet.summary = f"{show(fp)} FP → column {table.grid.heads[column]} · DRM {signed(drm)}"
    immune = sheet["leadership"] or sheet["steady"] or sheet["ordnance"] != "no"
    cower = 0 if immune else dice_events.cower_columns(sheet)
    values = {at: _column_values(sheet, table, at) for at in (column, column - cower)}
    sheet.values |= values[column]
    lowered_by = -int(sheet.figure("kinds", sheet["fire"], "B#"))
    keeps_rof = sheet["kinds.ROF"] == "yes" and not sheet["pinned"]
    own_check = ("firer-mc",) if sheet["fire"] == "protective" else ()

    def read(faces: Faces) -> Reading:
        original, cowers = faces[0] + faces[1], cower > 0 and faces[0] == faces[1]
        used, final = column - cower if cowers else column, original + drm
        outcome, cell, notes = read_cell(table, final, used) if used >= 0 else ("none", None, ())
        may_keep_rof = keeps_rof and not cowers
        events = (
            *(("cower",) if cowers else ()),
            *dice_events.weapon(sheet, faces[0], original, lowered_by, may_keep_rof=may_keep_rof),
            *own_check,
            *dice_events.sniper(sheet, original),
        )
        where = f"on column {table.grid.heads[used]}" if used >= 0 else "off the table"
        residual = values[used].get("residual")
        return Reading(
            outcome,
            {**values[used], "final": final},
            f"{sum_words(original, drm, final)} {where}",
            events,
            notes,
            cell,
            f"Leaves {residual} residual FP" if residual else "",
        )

    sheet.read, sheet.faces_matter = read, True
    sheet.follow = lambda reading: ift_effects.checks_due(sheet, reading.outcome)
    if sheet["target_morale"] is not None:
        sheet.rests_on("morale-check", "task-check")
        sheet.chain = ift_effects.fate_of_squad(sheet.game, sheet["target_morale"])


def _apply_kind_of_fire(sheet: Worksheet) -> None:
    multiplier = sheet.figure("kinds", sheet["fire"], "FP")
    if multiplier != 1:
        label = sheet.chart.inputs["fire"].show(sheet["fire"])
        source = sheet.game.chart("fire-phase").source
        sheet.trace.insert(0, Step("fire", "times", label, source, multiplier, input="fire"))


def _column_values(sheet: Worksheet, table: Table, column: int) -> dict[str, Number | str]:
    """A column left of the table is 0."""

    def head(at: int) -> Number | str:
        return column_value(table, at) if at >= 0 else 0

    if sheet["kinds.MPh"] != "yes":
        return {"column": head(column)}
    half = min(Fraction(head(column)) / 2, Fraction(MOST_RESIDUAL))
    residual = last_reached(table.columns, half) - sheet["hindrance"]
    return {"column": head(column), "residual": head(residual)}
