"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.guns import (
    aftermath,
    blasts,
    declaration,
    named_target,
    shared_result,
    survival,
    to_hit,
    to_kill,
)
from umpire.games.protocol import Extension, MakeProcedure

PROCEDURES: dict[str, MakeProcedure] = {
    "guns.to_hit": to_hit.procedure,
}
EXTENSIONS = {
    "guns.emplacement": Extension(fill_in=declaration.fill_in_emplaced_crew),
    "guns.aftermath": Extension(extend=aftermath.extend),
    "guns.collateral": Extension(extend=blasts.extend_collateral),
    "guns.declaration": Extension(fill_in=declaration.fill_in),
    "guns.flame": Extension(extend=blasts.extend_flame),
    "guns.mines": Extension(extend=blasts.extend_mines),
    "guns.named_target": Extension(fill_in=named_target.fill_in),
    "guns.position": Extension(extend=blasts.extend_position),
    "guns.shared_result": Extension(fill_in=shared_result.fill_in, extend=shared_result.extend),
    "guns.shellfire": Extension(extend=blasts.extend_shellfire),
    "guns.survival": Extension(fill_in=survival.fill_in, extend=survival.extend),
    "guns.to_kill": Extension(fill_in=to_kill.fill_in, extend=to_kill.extend),
    "guns.unarmoured": Extension(extend=blasts.extend_unarmoured),
}
