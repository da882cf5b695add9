"""What an IFT result does to its target: the checks that follow, and the odds through them."""

from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from umpire.engine.assess import assess_for_odds
from umpire.engine.branches import regrouped
from umpire.engine.odds import odds
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.fire.ift_inputs import Attack
from umpire.model.answers import Chain, FollowUp, Odds
from umpire.model.chart import Goal
from umpire.model.game import Game

FATES = ("unharmed", "pinned", "broken", "reduced", "eliminated")
_HURT = Goal("broken or worse", frozenset(FATES[2:]))
_AFTER_CHECK = {
    "pass": "unharmed",
    "not-allowed": "unharmed",
    "fail": "pinned",
    "pin": "pinned",
    "break": "broken",
    "replaced": "broken",
    "casualty": "reduced",
    "eliminated": "eliminated",
}


def checks_due(attack: Attack, result: str) -> list[FollowUp]:
    units, due = attack.units, []
    if 0 < (picks := _victims(result)) < units:
        selection = {"units": units, **({"picks": picks} if picks > 1 else {})}
        due.append(FollowUp("random-selection", selection, f"Who takes the {result}"))
    if check := _check_for(result):
        chart, inputs = check
        inputs |= {"morale": attack.target_morale} if attack.target_morale else {}
        inputs |= {"phase": attack.phase} if attack.phase != "fire" else {}
        name = f"{result[-1]}MC" if result.startswith("K/") else result
        for unit in range(1, units + 1):
            reason = f"{name}, unit {unit} of {units}" if units > 1 else f"{name} for the target"
            due.append(FollowUp(chart, inputs, reason, by_enemy=True))
    return due


def leaves_survivors_broken(attack: Attack, result: str) -> bool:
    return result.endswith("KIA") and _victims(result) < attack.units


def fate_of_squad(sheet: Worksheet, morale: int) -> Chain:
    game, title = sheet.game, f"Squad, morale {morale}"
    sheet.rests_on("morale-check", "task-check")
    return Chain(title, FATES, _HURT, attrgetter("code"), lambda r: _fate(game, morale, r))


def _victims(result: str) -> int:
    return int(result[0]) if result.endswith("KIA") else int(result.startswith("K/"))


def _check_for(result: str) -> tuple[str, dict[str, object]] | None:
    if result == "PTC":
        return "task-check", {}
    if result.endswith("MC") or result.startswith("K/"):
        return "morale-check", {"check": int("".join(filter(str.isdigit, result)) or 0)}
    return None


@lru_cache(maxsize=256)
def _fate(game: Game, morale: int, result: str) -> Odds:
    check = _check_for(result)
    if check is None:
        return {"unharmed" if result == "none" else "eliminated": Fraction(1)}

    def fate(outcome: str) -> str:
        after = _AFTER_CHECK[outcome]
        if result.startswith("K/"):  # already a half-squad, which a second reduction eliminates
            return "eliminated" if after in FATES[3:] else "reduced"
        return after

    return regrouped(odds(assess_for_odds(game, check[0], {**check[1], "morale": morale})), fate)
