"""A shot with all that is known of it, which is what To Hit's rules ask."""

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.guns.declaration import Declaration
from umpire.games.asl.guns.gun import Gun, Kind, Launcher
from umpire.games.asl.guns.shells import Shell
from umpire.games.asl.guns.shot import Shot
from umpire.games.asl.guns.vehicle import Vehicle
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.terrain.bocage import WALLS
from umpire.model.steps import Step

HEAVIEST_MG = 14
"""The rules treat a weapon of 15mm or more as a Gun (C3.7, C3.8)."""
MISSES = ("miss", "no-ammo")


class Firing(Struct, frozen=True, kw_only=True):
    sheet: Worksheet
    shot: Shot
    gun: Gun | None
    shell: Shell | None
    vehicle: Vehicle
    infantry: Progress | None

    @property
    def launcher(self) -> Launcher | None:
        return self.gun.launcher if self.gun else None

    @property
    def is_panzerfaust(self) -> bool:
        return self.launcher is not None and self.launcher.is_panzerfaust

    @property
    def is_machine_gun(self) -> bool:
        if self.gun and self.gun.counter.light:
            return self.gun.kind is Kind.MG
        return self.shot.caliber <= HEAVIEST_MG and not self.shot.latw

    @property
    def is_atr(self) -> bool:
        """A nameless LATW with no To Hit number of its own is an ATR (C13.2)."""
        if self.gun:
            return self.gun.kind is Kind.ATR
        return self.shot.latw and self.shot.th is None

    @property
    def is_support_weapon(self) -> bool:
        return bool(self.sheet.value("_support_weapon"))

    @property
    def is_advancing_fire(self) -> bool:
        return self.row("phase") == "AFPh" and not self.shot.opportunity

    @property
    def is_first_fire(self) -> bool:
        """With no phase given, only a modifier that belongs to the MPh says that it is."""
        shot = self.shot
        if self.row("phase") != "DFPh" or shot.phase == "DFPh":
            return False
        if shot.phase == "MPh":
            return True
        return shot.ffnam or shot.ffmo or shot.movement == "dashing" or shot.target_aim != "full"

    @property
    def is_at_a_vehicle(self) -> bool:
        """On any Target Type, only a vehicle can be named as one, or have moved as one does."""
        shot = self.shot
        if shot.target == "vehicle" or self.vehicle.is_named:
            return True
        return shot.is_at_moving_vehicle and not self.infantry and shot.at_gun == "no"

    @property
    def is_on_the_move(self) -> bool:
        """Say whether the firer is bounding or in Motion, and so takes Case C."""
        return "yes" in (self.row("C"), self.row("C4"))

    @property
    def cushion(self) -> int:
        """Return the TEM that mud or deep snow adds against this round (E3.62, E3.731)."""
        return 1 if self.sheet.autofill["cushioned"] == "yes" else 0

    def row(self, column: str) -> str:
        """Return a cell of the firer's row on the To Hit card."""
        return self.sheet.cell("situations", self.shot.situation, column)

    def steps_that_count(self) -> list[Step]:
        return [step for step in self.sheet.trace if step.effect and not step.dropped]

    def counts(self, modifier: str) -> bool:
        ids = self.sheet.autofill.step_ids(modifier)
        return any(step.id in ids for step in self.steps_that_count())


def read_firing(sheet: Worksheet) -> Firing:
    declared = sheet.autofill.found(Declaration)
    assert declared is not None, "the chart lists the extension that keeps it"
    shot = sheet.typed(Shot)
    if _is_behind_a_wall(shot, declared.vehicle):
        shot = replace(shot, hull_down=True)
    if shot.depletion is not None and shot.is_short_of_ammunition:
        shot = replace(shot, depletion=shot.depletion - 1)  # A19.131
    return Firing(
        sheet=sheet,
        shot=shot,
        gun=declared.gun,
        shell=declared.shell,
        vehicle=declared.vehicle,
        infantry=declared.infantry,
    )


def _is_behind_a_wall(shot: Shot, vehicle: Vehicle) -> bool:
    """A wall hides a hull from direct fire, unless the vehicle takes its hex's TEM (D4.2)."""
    is_direct_area_fire = shot.target == "area" and not shot.mortar and vehicle.is_named
    is_at_a_hull = shot.target == "vehicle" or is_direct_area_fire
    return is_at_a_hull and shot.hexside in WALLS and shot.tem < 1
