"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.vehicles import overrun_malfunction, overrun_target, overrunner, running_gear
from umpire.games.protocol import Extension

EXTENSIONS = {
    "vehicles.overrun_malfunction": Extension(extend=overrun_malfunction.extend),
    "vehicles.overrun_target": Extension(
        fill_in=overrun_target.fill_in, extend=overrun_target.extend
    ),
    "vehicles.overrunner": Extension(fill_in=overrunner.fill_in),
    "vehicles.running_gear": Extension(fill_in=running_gear.fill_in),
    "vehicles.weapon_selection": Extension(
        fill_in=overrun_malfunction.fill_in_selection,
        extend=overrun_malfunction.extend_selection,
    ),
}
