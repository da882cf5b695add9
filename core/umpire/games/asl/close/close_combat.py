"""The Close Combat Table: the odds of one attack, and what its dice come to (A11.11)."""

from fractions import Fraction
from functools import cache, partial

from umpire.engine.refusal import Refusal
from umpire.engine.worksheet import Worksheet, sum_words
from umpire.games.asl.close.attackers import Attackers
from umpire.games.asl.close.consequences import Resolution, effects_of
from umpire.games.asl.close.melee import Melee, earlier_of
from umpire.games.asl.close.reply import reply_to
from umpire.games.asl.counters.traits import NATIONS_WITHOUT_NEW_LEADERS
from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.dice_events import Weapon
from umpire.model.answers import Companion, Procedure, RollOutcome, Scores, View
from umpire.model.bands import last_reached, read_ratio
from umpire.model.tables import Grid
from umpire.text.numbers import Number, show, signed

HAND_TO_HAND = 2
"""The red kill numbers are this much higher than the black."""

_PRISONERS = {"eliminated": "captured", "casualty": "one-captured"}

_ratio_of = cache(read_ratio)


def procedure(sheet: Worksheet) -> Procedure:
    melee = sheet.typed(Melee)
    grid = sheet.grid("kills")
    attack = sheet.scaled(melee.attack, "attack")
    defense = sheet.scaled(melee.defense, "defense", first=False)
    if defense <= 0:  # Only a user's multiplier can do this.
        raise Refusal("The defending FP must be above 0 to give odds.", grid.source)

    column = _column_for(grid, attack, defense) + sheet.shift
    column = min(max(column, 0), len(grid.heads) - 1) + sheet.nudge
    odds = grid.heads[column]
    black_kill = sheet.figure("kills", "kill", column)
    kill = black_kill + HAND_TO_HAND if melee.hand_to_hand else black_kill

    resolution = Resolution(
        melee=melee,
        earlier=earlier_of(sheet.autofill),
        kill=kill,
        black_kill=int(black_kill),
        columns_below_even=max(grid.heads.index("1-1") - column, 0),
        reply=reply_to(sheet, melee),
    )
    reply = resolution.reply
    return Procedure(
        summary=f"{odds} · kill {show(kill)} · DRM {signed(sheet.drm)}",
        values={"column": odds, "kill": kill, "drm": sheet.drm},
        roll=sheet.chart.roll,
        read=partial(_read, sheet, resolution),
        views=(View(grid, column=column, origin=_column_for(grid, melee.attack, melee.defense)),),
        companion=Companion("Reply", "close-combat", reply) if reply else None,
        effects_of=(partial(effects_of, sheet, resolution),),
    )


def _column_for(grid: Grid, attack: Number, defense: Number) -> int:
    ratios = [ratio for ratio in map(_ratio_of, grid.heads) if ratio]
    return last_reached(ratios, Fraction(attack) / defense)


def _read(sheet: Worksheet, resolution: Resolution, scores: Scores) -> RollOutcome:
    (original,) = scores[0]
    final = original + sheet.drm
    melee = resolution.melee
    code = _result_of(final, resolution.kill)
    notes = []
    if melee.is_to_capture and melee.eliminated and code != "none":
        code = "none"
        notes.append(sheet.cite_note("no_captors"))
    elif melee.is_to_capture:
        code = _PRISONERS.get(code, code)

    events = _events_of(sheet, resolution, original, code)
    if "leader-creation" in events:
        notes.append(sheet.cite_note("new_leader"))
    if code == "casualty" and melee.units == 1 and not sheet.autofill["defenders"]:
        notes.append(sheet.cite_note("several"))
    modified_roll = sum_words(original, sheet.drm, final)
    return RollOutcome(
        code,
        values={"final": final},
        working=f"{modified_roll} against kill number {show(resolution.kill)}",
        events=events,
        notes=tuple(notes),
        facts={"original": original},
    )


def _result_of(final: int, kill: Number) -> str:
    if final < kill:
        return "eliminated"
    if final == kill:
        return "casualty"
    return "none"


def _events_of(
    sheet: Worksheet, resolution: Resolution, original: int, code: str
) -> tuple[str, ...]:
    """Return what an original 2 or 12 sets off (A11.22, A11.62, A18.12)."""
    melee = resolution.melee
    events = []
    if original == 2 and not melee.by_vehicle:
        if _attackers_may_withdraw(sheet, melee):
            events.append("attacker-may-withdraw")
        if _may_create_a_leader(sheet, resolution):
            events.append("leader-creation")
    if melee.by_vehicle:
        machine_gun = Weapon(USUAL_BREAKDOWN, lowered_by=sheet.autofill["frost"], rof=0)
        events += machine_gun.events(coloured=1, original=original)
    if original == 12 and not (melee.reply_pinned or code in ("eliminated", "captured")):
        events.append("defender-may-withdraw")
    return tuple(events)


def _attackers_may_withdraw(sheet: Worksheet, melee: Melee) -> bool:
    if melee.pinned or melee.eliminated:
        return False
    attackers = sheet.autofill.found(Attackers)
    return attackers is None or attackers.may_withdraw


def _may_create_a_leader(sheet: Worksheet, resolution: Resolution) -> bool:
    if resolution.earlier.new_leader or resolution.earlier.is_repeat:  # That die has been rolled.
        return False
    nation = resolution.melee.nationality
    attackers = sheet.autofill.found(Attackers)
    if attackers and attackers.best_mmc:
        nation = attackers.best_mmc.nation
    return resolution.melee.mmc and nation not in NATIONS_WITHOUT_NEW_LEADERS
