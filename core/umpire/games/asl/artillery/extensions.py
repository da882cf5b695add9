"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.artillery import battery_access, critical_hit, direct_hit, own_side
from umpire.games.protocol import Extension, MakeProcedure

PROCEDURES: dict[str, MakeProcedure] = {
    "artillery.battery_access": battery_access.procedure,
}
EXTENSIONS = {
    "artillery.critical_hit": Extension(extend=critical_hit.extend),
    "artillery.direct_hit": Extension(fill_in=direct_hit.fill_in, extend=direct_hit.extend),
    "artillery.gunshield": Extension(fill_in=direct_hit.fill_in_gunshield),
    "artillery.own_side": Extension(fill_in=own_side.fill_in),
}
