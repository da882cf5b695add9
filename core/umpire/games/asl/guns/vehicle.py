"""The vehicle that is attacked, and those aboard it."""

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.counters.gun_nations import Nation, nation_of
from umpire.games.asl.counters.reading import read_stack
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.guns.catalogue import steps_for
from umpire.games.asl.guns.notation import Armour, Machine, read_machine
from umpire.games.asl.stacks.targets import ask_for_one_side

ABOARD = ("crew_exposed", "crew_buttoned_up", "passengers", "riders")
"""These inputs say who is aboard. Each roll against a vehicle hands them on to the next."""
SIDES = ("nationality", "enemy_nationality", "enemy_elr")
"""Counters aboard need these. A captured weapon among them is of the attacker's nation."""


class Vehicle(Struct, frozen=True, kw_only=True):
    """A vehicle that is named, or a nameless one that plain inputs describe."""

    counter: Machine
    """A nameless vehicle has a blank counter."""
    nation: Nation
    is_afv: bool
    is_crew_exposed: bool
    has_one_man_turret: bool
    survival_number: int | None
    passengers: tuple[Unit, ...]
    riders: tuple[Unit, ...]

    @property
    def is_named(self) -> bool:
        return self.counter.is_vehicle

    @property
    def has_crew(self) -> bool:
        """Say whether it is known to have one. An unarmed truck has only a driver (D5.1)."""
        is_armed = self.counter.has_gun or bool(self.counter.mgs)
        return self.is_afv or is_armed or self.is_crew_exposed

    @property
    def crew_morale(self) -> int:
        usual = self.nation.afv_crew_morale if self.is_afv else self.nation.crew_morale
        return self.counter.figures.get("morale", usual)

    def armour_on(self, facing: str) -> Armour:
        armour = self.counter.front if facing == "front" else self.counter.side
        return armour or Armour(hull=0, turret=0)


def read_vehicle(autofill: Autofill) -> Vehicle:
    """Return the vehicle that a chart's inputs describe. They are read only the first time."""
    if vehicle := autofill.found(Vehicle):
        return vehicle
    counter = Machine()
    is_afv = not autofill.get("unarmored")
    if autofill.get("vehicle"):
        counter = read_machine(autofill["vehicle"])
        autofill.steps += steps_for(autofill.game.records, counter)
        is_afv = counter.is_afv
        if not counter.is_vehicle:
            raise Question(f"Add the {counter.label}'s armour, as 8/3, or unarmored.", "vehicle")
    vehicle = Vehicle(
        counter=counter,
        nation=nation_of(autofill.game, autofill.get("enemy_nationality", NO_NATION)),
        is_afv=is_afv,
        is_crew_exposed=_is_crew_exposed(autofill, counter),
        has_one_man_turret=counter.has_one_man_turret or bool(autofill.get("one_man")),
        survival_number=autofill.get("cs") or counter.figures.get("cs"),
        passengers=_units_aboard(autofill, "passengers"),
        riders=_units_aboard(autofill, "riders"),
    )
    autofill.keep(vehicle)
    return vehicle


def fill_in_counter(autofill: Autofill, vehicle: Vehicle) -> None:
    """Fill in what a named vehicle's counter says, whichever way it faces."""
    counter = vehicle.counter
    autofill.offer("unarmored", not counter.is_afv)
    autofill.offer("open_topped", counter.is_open_topped)
    autofill.offer("red_cs", "redcs" in counter.traits)
    autofill.offer("one_man", counter.has_one_man_turret)
    autofill.offer("size", counter.size)
    autofill.offer("cs", counter.figures.get("cs"))


def _is_crew_exposed(autofill: Autofill, counter: Machine) -> bool:
    """An open-topped AFV is CE unless it is said to be BU, and any other is BU (D5.2, D5.3)."""
    if autofill.get("crew_buttoned_up"):
        if autofill.get("crew_exposed"):
            raise Question("Is its crew exposed, or buttoned up? Clear one.", "crew_exposed")
        return False
    return counter.is_open_topped or bool(autofill.get("crew_exposed"))


def _units_aboard(autofill: Autofill, name: str) -> tuple[Unit, ...]:
    if not autofill.get(name):
        return ()
    army, units = read_stack(autofill, name)
    ask_for_one_side(army, units, name)
    if not any(unit.is_personnel for unit in units):
        raise Question("A weapon alone takes no check. Add the unit that holds it.", name)
    return units
