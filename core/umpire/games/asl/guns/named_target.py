"""Fills in a named vehicle's armour, on the charts that do not roll To Hit."""

from umpire.engine.filling import Filling
from umpire.engine.refusal import Question
from umpire.games.asl.guns.notation import read_machine

THIN, THICK = 4, 8  # C1.55


def fill_in(filling: Filling) -> None:
    vehicle = read_machine(filling["vehicle"])
    if not (vehicle.front and vehicle.side) and "unarmored" not in filling.chart.inputs:
        raise Question(f"This chart is for an AFV. Add the {vehicle.label}'s armour.", "vehicle")
    filling.offer("open_topped", "ot" in vehicle.traits)
    filling.offer("red_cs", "redcs" in vehicle.traits)
    filling.offer("cs", vehicle.figures.get("cs"))
    filling.offer("unarmored", vehicle.front is None)
    if vehicle.front and vehicle.side:
        factors = (*vehicle.front, *vehicle.side)
        in_sight = vehicle.front if filling.get("facing") == "front" else vehicle.side
        filling.offer("armor", in_sight.hull)
        filling.offer("turret_armor", in_sight.turret)
        filling.offer("worst_armor", min(factors))
        filling.offer("worst_hull", min(vehicle.front.hull, vehicle.side.hull))
        kind = "thin" if max(factors) <= THIN else "thick" if min(factors) >= THICK else "medium"
        filling.offer("plating", kind)
