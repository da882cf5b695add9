"""The Infantry Fire Table: firepower, cowering, breakdown and ROF."""

from umpire.engine.table_reading import Cell, column_value, find_column, read_cell
from umpire.engine.worksheet import Refusal, Worksheet, sum_words
from umpire.games.asl.fire import ift_effects
from umpire.games.asl.dice_events import COLOURED_FIRST, Weapon, sniper
from umpire.games.asl.fire.ift_inputs import Attack
from umpire.games.asl.fire.ift_residual import Residual
from umpire.model.answers import Casts, Procedure, RollOutcome, View
from umpire.model.bands import last_reached
from umpire.model.steps import Step, StepKind
from umpire.model.tables import NO_EFFECT
from umpire.parsing.numbers import Number, show, signed

HIGHEST_COLUMN, PAYLOAD_STEP = 36, 8
INHERENT_BREAKDOWN = 12
COVER = ("tem", "hexside", "wall_against_mortar")


def procedure(sheet: Worksheet) -> Procedure:
    attack, table = sheet.typed(Attack), sheet.table
    if attack.ordnance == "no":
        _apply_kind_of_fire(sheet, attack)
    fp = sheet.scaled(attack.fp, "fp")
    if attack.ordnance == "critical":
        _apply_critical_hit(sheet, fp)
    drm, heads = sheet.drm, table.heads[""]
    if not table.columns[0].reached_by(fp):
        reason = f"{show(fp)} FP is too little: an attack needs 1."
        raise Refusal(reason, sheet.chart.source, {"fp": fp, "drm": drm})
    found = find_column(table, heads, [fp], sheet.shift, sheet.nudge)
    column, cower, weapon = found.at, _cower_columns(attack), _weapon(sheet, attack)
    sheet.trace += found.notes
    in_mph = sheet.cell("kinds", attack.fire, "MPh") == "yes"
    residual = Residual(sheet, attack, column) if in_mph else None
    own_check = ("firer-mc",) if attack.fire == "protective" else ()
    named = {
        at: column_value(table, heads, at) if at >= 0 else 0 for at in (column, column - cower)
    }

    def read(casts: Casts) -> RollOutcome:
        coloured, white = casts[0]
        original, lost = coloured + white, cower if coloured == white else 0
        used, final = column - lost, original + drm
        code, place, notes = read_cell(table, final, used) if used >= 0 else Cell(NO_EFFECT)
        events = weapon.events(coloured, original)
        if lost and "rof" in events:
            events, notes = (), (*notes, sheet.rule("cowering_group"))
        if ift_effects.leaves_survivors_broken(attack, code):
            notes += (sheet.rule("unbreakable"),)
        values, remark = {"column": named[used], "final": final}, ""
        if residual:
            left = residual.after(events, lost)
            values, notes, remark = {**values, **left.values}, notes + left.notes, left.remark
        events = ("cower",) * bool(lost) + events + own_check
        events += sniper(original, attack.enemy_san, attack.phase)
        where = f"on column {table.grid.heads[used]}" if used >= 0 else "off the table"
        working = f"{sum_words(original, drm, final)} {where}"
        return RollOutcome(code, values, working, events, notes, place, remark)

    values = {"fp": fp, "drm": drm, "column": named[column]}
    values |= {"shift": sheet.shift} if sheet.shift else {}
    return Procedure(
        f"{show(fp)} FP → column {table.grid.heads[column]} · DRM {signed(drm)}",
        values | (residual.after((), 0).values if residual else {}),
        COLOURED_FIRST,
        read,
        (View(table.grid, (), column, max(last_reached(table.columns, attack.fp), 0)),),
        lambda outcome: ift_effects.checks_due(attack, outcome.code),
        ift_effects.fate_of_squad(sheet, attack.target_morale) if attack.target_morale else None,
    )


def _apply_kind_of_fire(sheet: Worksheet, attack: Attack) -> None:
    multiplier = sheet.figure("kinds", attack.fire, "FP")
    if multiplier != 1:
        label = sheet.chart.inputs["fire"].show(attack.fire)
        source = sheet.chart.lookups["kinds"].grid.source
        sheet.trace.insert(0, Step("fire", StepKind.TIMES, label, source, multiplier, input="fire"))


def _apply_critical_hit(sheet: Worksheet, fp: Number) -> None:
    source = sheet.chart.notes["reversed"].source
    sheet.trace = [
        step._replace(value=-step.value, label=f"{step.label}, reversed", source=source)
        if step.id in COVER and step.value > 0 and not step.dropped
        else step
        for step in sheet.trace
    ]
    if (bonus := (fp - HIGHEST_COLUMN) // PAYLOAD_STEP) > 0:
        sheet.trace.append(sheet.rule("payload")._replace(kind=StepKind.DRM, value=-bonus))


def _cower_columns(attack: Attack) -> int:
    is_led = attack.leadership or attack.directed
    if is_led or attack.steady or attack.hero_mg or attack.ordnance != "no":
        return 0
    return 2 if attack.inexperienced else 1


def _weapon(sheet: Worksheet, attack: Attack) -> Weapon:
    signs = (attack.rof, attack.hero_mg, attack.heavy_mg, attack.captured, attack.weapon_fp)
    sustained = -int(sheet.figure("kinds", attack.fire, "B#"))
    lowered_by = sustained + attack.inexperienced + 2 * attack.captured  # A19.32, A21.11
    has_rof = sheet.cell("kinds", attack.fire, "ROF") == "yes" and not attack.pinned
    rof = attack.rof - attack.captured if has_rof else 0  # A21.12
    return Weapon(attack.breakdown or INHERENT_BREAKDOWN * any(signs), lowered_by, rof)
