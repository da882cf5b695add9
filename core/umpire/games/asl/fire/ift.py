"""The Infantry Fire Table: the column that an attack uses, and what its dice read there."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.refusal import Question, Refusal
from umpire.engine.table_reading import Cell, column_value, find_column, read_cell
from umpire.engine.worksheet import Worksheet, sum_words
from umpire.games.asl.counters.units import UnitId
from umpire.games.asl.dice_events import COLOURED_FIRST, sniper
from umpire.games.asl.fire import gun_hit
from umpire.games.asl.fire.attack import Attack, attack_of
from umpire.games.asl.fire.fire_group import FireGroup
from umpire.games.asl.fire.firers_roster import roster_of
from umpire.games.asl.fire.inputs import IftInputs
from umpire.games.asl.fire.shot import SHOT, Shot, shoot
from umpire.games.asl.ift_figures import MOLOTOV_FP, heavy_payload
from umpire.model.answers import Procedure, RollOutcome, Scores, View
from umpire.model.bands import last_reached
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind
from umpire.model.tables import NO_EFFECT
from umpire.text.numbers import Number, show, signed

COVER = ("tem", "hexside", "wall_against_mortar")


class Volley(Struct, frozen=True, kw_only=True):
    """An attack as it stands before the dice, with its column and its modifiers."""

    sheet: Worksheet
    inputs: IftInputs
    """These are the inputs as they count, once filled in and ruled out."""
    firers: FireGroup
    multiplier: Number
    column: int
    drm: int

    def read(self, scores: Scores) -> RollOutcome:
        coloured, white = scores[0]
        shot = shoot(self.firers, self.inputs, coloured, white)
        column = self.column_of(shot)
        final = shot.original + self.drm
        table = self.sheet.table
        if column < 0:
            cell = Cell(NO_EFFECT)
            head: Number | str = 0
            where = "off the table"
        else:
            cell = read_cell(table, final, column)
            head = column_value(table, table.heads[""], column)
            where = f"on column {table.grid.heads[column]}"
        return RollOutcome(
            code=cell.code,
            values={"column": head, "drm": self.drm, "final": final},
            working=f"{sum_words(shot.original, self.drm, final)} {where}",
            events=self._events(shot, coloured),
            notes=cell.notes + self._notes(shot, cell.code),
            cell=cell.place,
            facts={SHOT: shot},
        )

    def column_of(self, shot: Shot, without: Collection[UnitId] = ()) -> int:
        """Return the column that a shot uses, or would use without some of the firers.

        It is below 0 if the attack is off the table.
        """
        table = self.sheet.table
        if not without and not shot.drops_molotov:
            return table.shifted(self.column, -shot.columns_cowered)
        thrower = self.firers.thrower
        if not shot.drops_molotov:
            fp = _firepower(self.firers, self.inputs, self.multiplier, without)
        elif thrower and self.firers.is_named:
            fp = self.firers.firepower(self.multiplier, [*without, thrower.id])  # A22.6111
        else:
            fp = 0
        return table.shifted(last_reached(table.columns, fp), -shot.columns_cowered)

    def _events(self, shot: Shot, coloured: int) -> tuple[str, ...]:
        events = shot.events
        if self.inputs.fire == "protective" or self.firers.at_risk:
            events.append("firer-mc")
        if shot.drops_molotov:
            events.append("thrower-breaks")
        if self.inputs.molotov and coloured == 1:
            events.append("flame")
        events += sniper(shot.original, self.inputs.enemy_san, self.inputs.phase)
        return tuple(self.sheet.game.aliases.name_for("events", name) for name in events)

    def _notes(self, shot: Shot, code: str) -> tuple[Step, ...]:
        names = []
        if shot.rof_if_steady and not self.firers.is_named:
            names.append("cowering_group")
        if code.endswith("KIA") and int(code.removesuffix("KIA")) < self.inputs.units:
            names.append("unbreakable")
        if shot.drops_molotov and not self.firers.is_named:
            names.append("lone_thrower")
        return tuple(map(self.sheet.cite_note, names))


def procedure(sheet: Worksheet) -> Procedure:
    attack = attack_of(sheet.autofill)
    inputs = sheet.typed(IftInputs)
    firers = attack.firers
    if not inputs.is_ordnance:
        _trace_kind_of_fire(sheet, attack)
    if inputs.molotov:
        sheet.trace.append(Step("molotov", StepKind.NOTE, "Molotov: 4 more FP", checked("A22.611")))
    multiplier = sheet.scaled(1, "fp")
    fp = _firepower(firers, inputs, multiplier)
    if inputs.ordnance == "critical":
        _trace_critical_hit(sheet, fp)

    table = sheet.table
    heads = table.heads[""]
    if not table.columns[0].reached_by(fp):
        raise _too_little(sheet, attack, fp)
    found = find_column(table, heads, [fp], sheet.shift, sheet.nudge)
    sheet.trace += found.notes
    volley = Volley(
        sheet=sheet,
        inputs=inputs,
        firers=firers,
        multiplier=multiplier,
        column=found.at,
        drm=sheet.drm,
    )
    sheet.autofill.keep(volley)

    values = {"fp": fp, "drm": volley.drm, "column": column_value(table, heads, found.at)}
    if sheet.shift:
        values["shift"] = sheet.shift
    # For a plain number the table also marks the column of the number as it was typed.
    origin = last_reached(table.columns, fp if firers.is_named else inputs.fp)
    return Procedure(
        summary=f"{show(fp)} FP → column {table.grid.heads[found.at]} · DRM {signed(volley.drm)}",
        values=values,
        roll=COLOURED_FIRST,
        read=_reader(volley, attack),
        views=(View(table.grid, (), found.at, max(origin, 0)),),
        own_roster=roster_of(firers, multiplier) if firers.is_named else None,
    )


def volley_of(sheet: Worksheet) -> Volley:
    volley = sheet.autofill.found(Volley)
    assert volley is not None, "the procedure keeps it for the extension"
    return volley


def _firepower(
    firers: FireGroup, inputs: IftInputs, multiplier: Number, without: Collection[UnitId] = ()
) -> Number:
    """Add up the firepower. Nothing halves or doubles that of a Molotov."""
    fp = firers.firepower(multiplier, without)
    return fp + MOLOTOV_FP if inputs.molotov else fp


def _reader(volley: Volley, attack: Attack) -> gun_hit.Reader:
    autofill = volley.sheet.autofill
    if not gun_hit.is_at_the_gun(autofill):
        return volley.read
    cover = sum(step.value for step in _standing_cover(volley.sheet))
    shield = gun_hit.gunshield_drm(volley.inputs, attack.exposure, int(cover))
    near_miss = replace(volley, drm=volley.drm + shield)
    if gun_hit.shares_its_hex(autofill):
        return gun_hit.reader_among_others(volley.inputs, volley.read, near_miss.read)
    return gun_hit.reader(volley.inputs, volley.read, near_miss.read, shield)


def _too_little(sheet: Worksheet, attack: Attack, fp: Number) -> Refusal:
    """Refuse an attack of under 1 FP, or ask for the firepower if none has been given."""
    reason = f"{show(fp)} FP is too little: an attack needs 1."
    refusal = Refusal(reason, sheet.chart.source)
    is_untouched = not attack.firers.is_named and not sheet.autofill.is_set("fp")
    if is_untouched and attack.kind.multiplier < 1:
        refusal = Question("Type the firepower, or name the firers. This fire halves it.", "fp")
    refusal.values = {"fp": fp, "drm": sheet.drm}
    return refusal


def _trace_kind_of_fire(sheet: Worksheet, attack: Attack) -> None:
    kind = attack.kind
    if kind.multiplier != 1:
        step = Step("fire", StepKind.TIMES, kind.label, kind.source, kind.multiplier, input="fire")
        sheet.trace.insert(0, step)


def _trace_critical_hit(sheet: Worksheet, fp: Number) -> None:
    """Turn the target's cover against it (C3.71), and allow for a heavy payload (C.7)."""
    source = sheet.cite_note("reversed").source
    for step in _standing_cover(sheet, "cushion"):
        if step.value > 0:
            label = f"{step.label}, reversed"
            turned = replace(step, value=-step.value, label=label, source=source)
            sheet.trace[sheet.trace.index(step)] = turned
    payload = heavy_payload(fp)
    if payload > 0:
        sheet.trace.append(replace(sheet.cite_note("payload"), kind=StepKind.DRM, value=-payload))


def _standing_cover(sheet: Worksheet, *others: str) -> list[Step]:
    ids = sheet.autofill.step_ids(*COVER, *others)
    return [step for step in sheet.trace if step.id in ids and not step.dropped]
