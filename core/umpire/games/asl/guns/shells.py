"""What a gun's round can do: its To Kill number at a range, and its firepower."""

from collections.abc import Mapping

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.guns.gun import Gun, Kind
from umpire.games.asl.ift_figures import STANDARD_COLUMNS
from umpire.model.records import Record, Records
from umpire.model.source import TYPED, Source, checked
from umpire.model.steps import Step, StepKind
from umpire.text.names import nearest

PIERCING = ("ap", "apcr", "apds")
SMOKE = ("smoke", "wp")
HEAT_AGAINST_UNARMOURED = 11  # C7.331
ATR_AGAINST_UNARMOURED = 7  # C7.311
STICK_BOMB_FP = 12  # C8.31
NO_EFFECT_AT_THIS_RANGE = -99
"""The table of ranges has this figure where the rulebook's has NA."""


class Figure(Struct, frozen=True):
    value: int
    label: str
    source: Source


class Shell(Struct, frozen=True):
    """One kind of ammunition, as one gun fires it."""

    records: Mapping[str, Records]
    gun: Gun
    ammo: str

    @property
    def name(self) -> str:
        counter = self.gun.counter
        return counter.gun if counter.light else f"{counter.gun} {self.ammo.upper()}"

    @property
    def table(self) -> str:
        """Name the To Kill table that it uses. A squeeze bore's shot counts as APCR (C7.32)."""
        return "apcr" if self.ammo == "ap" and self.gun.is_squeeze_bore else self.ammo

    @property
    def depletion(self) -> int | None:
        """Return its depletion number, which is 0 once it has run out."""
        if self.ammo in self.gun.counter.figures:
            return self.gun.counter.figures[self.ammo]
        if self.gun.launcher and self.ammo == "wp":
            return self.gun.launcher.wp_depletion
        return None

    def to_kill(self, *, unarmored: bool) -> Figure:
        """Return its Basic To Kill number."""
        if self.ammo in SMOKE:
            raise Refusal("Smoke does not kill a vehicle.", checked("C8.5"))
        if self.gun.kind is Kind.MORTAR:
            reason = "A mortar never rolls To Kill. Use Indirect fire on an AFV."
            raise Refusal(reason, checked("C7.345"))
        return self._against_unarmoured() if unarmored else self._against_armour()

    def for_range(self, hexes: int | None) -> Figure | None:
        """Return the change to its To Kill number for the range, if it has any (C7.24)."""
        if self.ammo not in PIERCING:
            return None
        if hexes is None:
            raise Question("Type the range: the To Kill number depends on it.", "range")
        record = _row_reached(self.records["to-kill-ranges"], hexes)
        assert record is not None, "the table starts at range 0"
        change = int(record.fields[self._column_for_range()])
        if change == NO_EFFECT_AT_THIS_RANGE:
            raise Refusal(f"{self.name} does nothing to armour at {hexes} hexes.", record.source)
        return Figure(change, f"Range {hexes}", record.source)

    def firepower(self) -> int | None:
        """Return its firepower on the IFT (C8.31), or None if the tables do not have it."""
        gun = self.gun
        if gun.launcher:
            return gun.launcher.firepower
        if gun.kind is Kind.MG:
            return gun.machine_gun.fp if gun.machine_gun else None
        if self.ammo in PIERCING:
            return 2 if self.table == "ap" and gun.caliber >= 37 else 1
        calibres = self.records["calibres"]
        record = _row_reached(calibres, gun.caliber)
        if record is None or not record.fields["fp"]:
            return None
        high_explosive = int(record.fields["fp"])
        if self.ammo != "heat":
            return high_explosive
        if gun.has_stick_bomb:
            return STICK_BOMB_FP
        reached = [column for column in STANDARD_COLUMNS if column <= high_explosive]
        return max(reached[:-1], default=1)  # It is one standard column to the left (A7.371).

    def not_in_the_tables(self) -> Question:
        """Return the question to ask about a round that has no figure."""
        printed = self.gun.counter.gun
        guns = [key for key in self.records["to-kill-numbers"].entries if key[0].isdigit()]
        words = f"The tables have no {self.name}."
        close = nearest(printed, guns)
        if close and printed not in guns and self.ammo in PIERCING:
            words += f" Did you mean {close}?"
        return Question(f"{words} Choose other ammunition, or type the number in.", "gun")

    def _against_unarmoured(self) -> Figure:
        if self.gun.kind is Kind.MG:
            reason = "An MG needs no hit on an unarmoured vehicle: use the IFT."
            raise Refusal(reason, checked("A9.6"))
        if self.gun.kind is Kind.ATR:
            return Figure(ATR_AGAINST_UNARMOURED, self.name, checked("C7.311"))
        if self.ammo == "heat":
            return Figure(HEAT_AGAINST_UNARMOURED, self.name, checked("C7.331"))
        column = "he_unarmored" if self.ammo == "he" else "ap_unarmored"
        return self._figure(_row_reached(self.records["calibres"], self.gun.caliber), column)

    def _against_armour(self) -> Figure:
        gun = self.gun
        if gun.launcher:
            return Figure(gun.launcher.to_kill, self.name, gun.launcher.source)
        if self.ammo == "he":
            return self._figure(_row_reached(self.records["calibres"], gun.caliber), "he")
        if self.ammo == "heat":
            return self._figure(self.records["heat"].entries.get(str(gun.caliber)), "heat")
        if self.ammo == "ap" and "tk" in gun.counter.figures:
            return Figure(gun.counter.figures["tk"], self.name, TYPED)
        return self._figure(self._row_for_shot(), self.table)

    def _row_for_shot(self) -> Record | None:
        """Find the gun's row. Where nations differ, one has a row such as "russian-76L"."""
        entries = self.records["to-kill-numbers"].entries
        printed = self.gun.counter.gun
        maker = self.gun.maker.name
        nations_differ = any(key.endswith(f"-{printed}") for key in entries)
        if nations_differ and maker == NO_NATION and self.gun.kind is Kind.GUN:
            raise Question(f"Whose {printed}? Its number depends on the nation: set it.", "gun")
        row = entries.get(f"{maker}-{printed}") or entries.get(printed)
        if row is None and self.gun.kind is Kind.MG:
            return entries["MG"]
        return row

    def _column_for_range(self) -> str:
        caliber = self.gun.caliber
        if self.table == "apds":
            return "apds"
        if self.table == "apcr":
            return "apcr_small" if caliber <= 57 else "apcr_large"
        if caliber < 37:
            return "ap_small"
        return "ap_medium" if caliber < 65 else "ap_large"

    def _figure(self, record: Record | None, column: str) -> Figure:
        if record is None or not record.fields[column]:
            raise self.not_in_the_tables()
        return Figure(int(record.fields[column]), self.name, record.source)


def read_shell(autofill: Autofill, gun: Gun, usual: str) -> Shell:
    """Return the round that a gun fires, and show it on the form. `usual` is for a Gun."""
    ammo = autofill["ammo"]
    fires_wp = ammo == "wp" and gun.launcher is not None and gun.launcher.wp_depletion > 0
    if gun.counter.light and not fires_wp:
        ammo = "heat" if gun.launcher else "ap"
        autofill.fix("ammo", ammo, "it has only the one kind")
    elif ammo == "usual":
        ammo = usual
        autofill.offer("ammo", ammo, shown=True)
    return Shell(autofill.game.records, gun, ammo)


def fill_in_to_kill_number(autofill: Autofill, shell: Shell, *, unarmored: bool) -> None:
    if not autofill.is_set("tk"):
        basic = shell.to_kill(unarmored=unarmored)
        autofill.offer("tk", basic.value)
        autofill.steps.append(Step("gun", StepKind.BASIS, basic.label, basic.source))
    if not unarmored and (change := shell.for_range(autofill["range"])):
        autofill.offer("range_change", change.value, change.label, change.source)


def _row_reached(records: Records, number: int) -> Record | None:
    """Return the row for the highest figure that `number` reaches."""
    reached = [key for key in records.entries if key.isdecimal() and int(key) <= number]
    return records.entries[max(reached, key=int)] if reached else None
