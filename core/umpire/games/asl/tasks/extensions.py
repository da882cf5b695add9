"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.tasks import (
    against_vehicle,
    clearance,
    concealment,
    demo_position,
    deploy,
    inherent_weapons,
    paatc,
    random_selection,
    search,
)
from umpire.games.protocol import Extension, MakeProcedure

PROCEDURES: dict[str, MakeProcedure] = {
    "tasks.random_selection": random_selection.procedure,
}

EXTENSIONS = {
    "tasks.against_vehicle": Extension(
        fill_in=against_vehicle.fill_in, extend=against_vehicle.extend
    ),
    "tasks.atmm": Extension(
        fill_in=inherent_weapons.fill_in_atmm, extend=inherent_weapons.extend_atmm
    ),
    "tasks.clearance": Extension(fill_in=clearance.fill_in, extend=clearance.extend),
    "tasks.concealment": Extension(fill_in=concealment.fill_in, extend=concealment.extend),
    "tasks.demo_position": Extension(fill_in=demo_position.fill_in),
    "tasks.deploy": Extension(fill_in=deploy.fill_in, extend=deploy.extend),
    "tasks.molotov": Extension(
        fill_in=inherent_weapons.fill_in_molotov, extend=inherent_weapons.extend_molotov
    ),
    "tasks.paatc": Extension(fill_in=paatc.fill_in, extend=paatc.extend),
    "tasks.panzerfaust": Extension(
        fill_in=inherent_weapons.fill_in_panzerfaust, extend=inherent_weapons.extend
    ),
    "tasks.search": Extension(fill_in=search.fill_in_search),
    "tasks.search_casualties": Extension(
        fill_in=search.fill_in_casualties, extend=search.extend_casualties
    ),
}
