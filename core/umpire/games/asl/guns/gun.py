"""The named weapon that fires: a Gun, a mortar, an MG, an ATR or a shaped charge."""

from enum import Enum, auto

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.counters.army import army_of
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.counters.gun_nations import Nation, nation_of
from umpire.games.asl.counters.profiles import UnclearError
from umpire.games.asl.counters.units import Profile
from umpire.games.asl.guns.catalogue import steps_for
from umpire.games.asl.guns.notation import MACHINE_GUNS, Machine, read_machine
from umpire.model.game import Game
from umpire.model.records import Record
from umpire.model.source import Source

HEAVIEST_LIGHT_MORTAR = 60  # C9.2
RIFLE_CALIBER = 8
"""An MG or an ATR is given this calibre. The rules ask only that it is under 15mm."""
SQUEEZE_BORES = ("28LL", "40LL")  # C4.3, C7.32
_RANGES_OF_A_LAUNCHER = range(6)


class Kind(Enum):
    GUN = auto()
    MORTAR = auto()
    MG = auto()
    ATR = auto()
    SHAPED_CHARGE = auto()


class Launcher(Struct, frozen=True, kw_only=True):
    """The figures of a shaped-charge weapon, such as a bazooka (C13.9)."""

    source: Source
    to_hit: tuple[int, ...]
    """These are its To Hit numbers, from range 0 to the furthest that it reaches."""
    breakdown: int
    has_x_number: bool
    to_kill: int
    firepower: int
    has_backblast: bool
    wp_depletion: int
    """This is 0 if it has no WP."""
    first_year: int

    @property
    def is_panzerfaust(self) -> bool:
        """A Panzerfaust is fired only once, so it alone has no breakdown number (C13.36)."""
        return not self.breakdown


class Gun(Struct, frozen=True, kw_only=True):
    counter: Machine
    kind: Kind
    maker: Nation
    launcher: Launcher | None = None
    machine_gun: Profile | None = None
    """An MG's figures are here, if its maker's are known."""

    @property
    def caliber(self) -> int:
        return self.counter.caliber or RIFLE_CALIBER

    @property
    def is_in_vehicle(self) -> bool:
        counter = self.counter
        return counter.is_vehicle or counter.has_cramped_turret or "gyro" in counter.traits

    @property
    def is_support_weapon(self) -> bool:
        if self.is_in_vehicle:
            return False
        if self.kind is Kind.MORTAR:
            return self.caliber <= HEAVIEST_LIGHT_MORTAR
        return self.kind is not Kind.GUN

    @property
    def is_squeeze_bore(self) -> bool:
        return self.counter.gun in SQUEEZE_BORES

    @property
    def has_stick_bomb(self) -> bool:
        """Say whether its HEAT round is the German 37mm gun's, which is unlike others (C8.31)."""
        return self.caliber == 37 and self.maker.name == "german"

    @property
    def is_only_a_calibre(self) -> bool:
        """Say whether it was typed as `75L`, which tells nothing of its mount or its ROF."""
        counter = self.counter
        return bool(counter.caliber) and not counter.name and len(counter.words) == 1

    def has_red_numbers(self, year: int | None) -> bool | None:
        """Return None if that depends on the year, and it is not known (C3.3)."""
        if self.counter.traits & {"red", "black"}:
            return "red" in self.counter.traits
        if self.counter.light:  # A9.6, C13.2
            return False
        if black_from := self.counter.figures.get("black", self.maker.black_from):
            return None if year is None else year < black_from
        return self.maker.has_red_vehicles if self.is_in_vehicle else self.maker.has_red_guns


def read_gun(autofill: Autofill) -> Gun | None:
    """Return the weapon that a chart's `gun` names, if it names any."""
    if not autofill["gun"]:
        return None
    counter = read_machine(autofill["gun"]).on_date(autofill.get("year"), autofill.get("month"))
    if not counter.has_gun:
        raise Question(f"The {counter.label} has no gun. Add its calibre, as 75L.", "gun")
    game = autofill.game
    autofill.steps += steps_for(game.records, counter)
    whose = "enemy_nationality" if autofill.get("captured") else "nationality"
    maker = nation_of(game, autofill[whose])

    if record := game.records["light-weapons"].entries.get(counter.light):
        launcher = _launcher(record)
        return Gun(counter=counter, kind=Kind.SHAPED_CHARGE, maker=maker, launcher=launcher)
    if counter.light in MACHINE_GUNS:
        profile = _machine_gun(game, counter.light, maker.name)
        return Gun(counter=counter, kind=Kind.MG, maker=maker, machine_gun=profile)
    if counter.light:
        return Gun(counter=counter, kind=Kind.ATR, maker=maker)
    if "mortar" in counter.traits or autofill.get("mortar"):
        return Gun(counter=counter, kind=Kind.MORTAR, maker=maker)
    return Gun(counter=counter, kind=Kind.GUN, maker=maker)


def _launcher(record: Record) -> Launcher:
    fields = record.fields
    numbers = [int(fields[f"th{hexes}"]) for hexes in _RANGES_OF_A_LAUNCHER]
    return Launcher(
        source=record.source,
        to_hit=tuple(number for number in numbers if number),
        breakdown=int(fields["number"]),
        has_x_number=bool(fields["removed"]),
        to_kill=int(fields["tk"]),
        firepower=int(fields["fp"]),
        has_backblast=bool(fields["backblast"]),
        wp_depletion=int(fields["wp"]),
        first_year=int(fields["year"]),
    )


def _machine_gun(game: Game, name: str, maker: str) -> Profile | None:
    try:
        (unit,) = army_of(game, maker, NO_NATION).units(name)
    except UnclearError:
        return None
    return unit.profile
