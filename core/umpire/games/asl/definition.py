"""The Python that ASL's TOML files may name."""

from pathlib import Path

from umpire.games.asl.artillery import battery_access, critical_hit, direct_hit, own_side
from umpire.games.asl.artillery.piles import Piles
from umpire.games.asl.close import ambush_counters, close_combat, melee_counters, new_leader
from umpire.games.asl.counters.notation import Notation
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
from umpire.games.asl.guns import (
    aftermath,
    blasts,
    declaration,
    dud,
    missed,
    named_target,
    shared_result,
    survival,
    to_hit,
    to_kill,
    two_hits,
)
from umpire.games.asl.guns.grammar import Machines
from umpire.games.asl.movement import exertion, moving_stack
from umpire.games.asl.snipers import killed, struck
from umpire.games.asl.stacks import japanese, rolls, under_fire
from umpire.games.asl.stacks.stored import Stored
from umpire.games.asl.tasks import random_selection
from umpire.games.asl.tasks.extensions import EXTENSIONS as TASKS
from umpire.games.asl.terrain import bocage, cover, snow
from umpire.games.asl.terrain.hindrances import Hindrances
from umpire.games.asl.vehicles import (
    overrun_malfunction,
    overrun_target,
    overrunner,
    running_gear,
)
from umpire.games.asl.weather import keeping
from umpire.games.asl.weather.extensions import EXTENSIONS as WEATHER
from umpire.games.protocol import Extension, GameDefinition
from umpire.model.board import Board
from umpire.model.game import Game


def _board(game: Game) -> Board:
    # A roll outside a match has no position, and so should not wait for these modules.
    from umpire.games.asl.board.board import AslBoard

    return AslBoard(game)


DEFINITION = GameDefinition(
    board=_board,
    folder=Path(__file__).parent,
    procedures={
        "artillery.battery_access": battery_access.procedure,
        "close.close_combat": close_combat.procedure,
        "fire.ift": ift.procedure,
        "guns.to_hit": to_hit.procedure,
        "tasks.random_selection": random_selection.procedure,
    },
    extensions={
        "artillery.critical_hit": Extension(extend=critical_hit.extend),
        "artillery.direct_hit": Extension(fill_in=direct_hit.fill_in, extend=direct_hit.extend),
        "guns.emplacement": Extension(fill_in=declaration.fill_in_emplaced_crew),
        "artillery.gunshield": Extension(fill_in=direct_hit.fill_in_gunshield),
        "artillery.own_side": Extension(fill_in=own_side.fill_in),
        "close.ambush_counters": Extension(
            fill_in=ambush_counters.fill_in, extend=ambush_counters.extend
        ),
        "close.melee_counters": Extension(
            fill_in=melee_counters.fill_in, extend=melee_counters.extend
        ),
        "close.new_leader": Extension(extend=new_leader.extend),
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
        "guns.aftermath": Extension(extend=aftermath.extend),
        "guns.collateral": Extension(extend=blasts.extend_collateral),
        "guns.declaration": Extension(fill_in=declaration.fill_in),
        "guns.dud": Extension(extend=dud.extend),
        "guns.flame": Extension(extend=blasts.extend_flame),
        "guns.mines": Extension(extend=blasts.extend_mines),
        "guns.missed": Extension(extend=missed.extend),
        "guns.named_target": Extension(fill_in=named_target.fill_in),
        "guns.position": Extension(extend=blasts.extend_position),
        "guns.shared_result": Extension(fill_in=shared_result.fill_in, extend=shared_result.extend),
        "guns.shellfire": Extension(extend=blasts.extend_shellfire),
        "guns.survival": Extension(fill_in=survival.fill_in, extend=survival.extend),
        "guns.to_kill": Extension(fill_in=to_kill.fill_in, extend=to_kill.extend),
        "guns.unarmoured": Extension(extend=blasts.extend_unarmoured),
        "guns.two_hits": Extension(extend=two_hits.extend),
        "movement.moving_stack": Extension(fill_in=moving_stack.fill_in, extend=exertion.extend),
        "snipers.killed": Extension(extend=killed.extend),
        "snipers.struck": Extension(fill_in=struck.fill_in, extend=struck.extend),
        "stacks.japanese": Extension(extend=japanese.extend),
        "stacks.rolls": Extension(fill_in=rolls.fill_in, extend=rolls.extend),
        "stacks.under_fire": Extension(fill_in=under_fire.fill_in, extend=under_fire.extend),
        **TASKS,
        **WEATHER,
        "terrain.bocage": Extension(fill_in=bocage.fill_in),
        "terrain.snow": Extension(fill_in=snow.fill_in),
        "terrain.cover": Extension(fill_in=cover.fill_in),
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
        "weather.keeping": Extension(extend=keeping.extend),
    },
    grammars={
        "counters": Notation,
        "hindrances": Hindrances,
        "piles": Piles,
        "progress": Stored,
        "weapon": Machines,
    },
    traits=(
        "always_nca",  # a pillbox has its NCA TEM against it, wherever it comes from (B30.31)
        "check",  # the kind of check that a stack takes on it
        "fires_in_any_phase",  # so its target is taken to be moving only if the player says so
        "high_explosive",  # a marsh halves it (B16.31)
        "indirect_fire",  # it is shellfire that comes from above
        "keeps_concealment",  # a result alone does not reveal its targets (B28.411)
        "kills_sniper_on",  # the result that eliminates the enemy's sniper (A14.4)
        "melee",  # a TI unit may take part, and its losses need no Japanese step reduction
        "only_at_movers",  # its targets are always moving
        "overrun",  # its FFMO is for open ground, whether or not the target moves (D7.15)
        "spares_pillbox",  # it never affects a pillbox (B30.34)
        "tem_column",  # the column of the terrain records that has its TEM
    ),
    fixed_charts=("morale-check", "task-check", "to-kill"),
)
