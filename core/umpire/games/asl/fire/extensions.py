"""The Python of this folder, by the names that the charts' files call it."""

from umpire.games.asl.fire import (
    checks_due,
    firers_selection,
    flamethrower,
    idle_roll,
    ift,
    ift_steps,
    pillbox_loss,
    strength,
    thrown_charge,
    weapon_loss,
    wreckage,
)
from umpire.games.protocol import Extension, MakeProcedure

PROCEDURES: dict[str, MakeProcedure] = {
    "fire.ift": ift.procedure,
}
EXTENSIONS = {
    "fire.checks_due": Extension(extend=checks_due.extend),
    "fire.firers_selection": Extension(
        fill_in=firers_selection.fill_in, extend=firers_selection.extend
    ),
    "fire.flamethrower": Extension(fill_in=flamethrower.fill_in, extend=flamethrower.extend),
    "fire.idle_roll": Extension(extend=idle_roll.extend),
    "fire.ift_steps": Extension(fill_in=ift_steps.fill_in, extend=ift_steps.extend),
    "fire.pillbox_under_artillery": Extension(extend=pillbox_loss.extend_artillery),
    "fire.pillbox_under_charge": Extension(extend=pillbox_loss.extend_charge),
    "fire.strength": Extension(extend=strength.extend),
    "fire.thrown_charge": Extension(extend=thrown_charge.extend),
    "fire.thrown_on_an_afv": Extension(extend=thrown_charge.extend_on_an_afv),
    "fire.weapon_loss": Extension(fill_in=weapon_loss.fill_in, extend=weapon_loss.extend),
    "fire.wreckage_of_artillery": Extension(extend=wreckage.extend_artillery),
    "fire.wreckage_of_charge": Extension(extend=wreckage.extend_charge),
}
