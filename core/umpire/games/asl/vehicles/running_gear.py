"""A named vehicle's drive and ground pressure, as the Bog check names them (D8.21)."""

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.games.asl.guns.notation import Machine, read_machine


def drive_of(vehicle: Machine) -> str:
    if "truck" in vehicle.traits:
        return "truck"
    return "other" if vehicle.traits & {"halftrack", "wheeled"} else "tracked"


def ground_pressure_of(vehicle: Machine) -> str:
    if "lowgp" in vehicle.traits:
        return "low"
    return "high" if "highgp" in vehicle.traits else "normal"


def fill_in(autofill: Autofill) -> None:
    vehicle = read_machine(autofill["vehicle"])
    if not vehicle.is_vehicle:
        raise Question(f"Add the {vehicle.label}'s armour, as 8/3, or unarmored.", "vehicle")
    autofill.offer("drive", drive_of(vehicle), shown=True)
    autofill.offer("pressure", ground_pressure_of(vehicle), shown=True)
