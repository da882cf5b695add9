"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.close import ambush_counters, close_combat, melee_counters, new_leader
from umpire.games.protocol import Extension, MakeProcedure

PROCEDURES: dict[str, MakeProcedure] = {
    "close.close_combat": close_combat.procedure,
}
EXTENSIONS = {
    "close.ambush_counters": Extension(
        fill_in=ambush_counters.fill_in, extend=ambush_counters.extend
    ),
    "close.melee_counters": Extension(fill_in=melee_counters.fill_in, extend=melee_counters.extend),
    "close.new_leader": Extension(extend=new_leader.extend),
}
