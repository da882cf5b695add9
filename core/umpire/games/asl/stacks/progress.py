"""How far a stack has come through an attack, and which roll is due next.

It is a value. Each roll gives a new one, which the following roll carries as an input.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from umpire.games.asl.counters.units import Unit
from umpire.games.asl.dice_events import CRITICAL
from umpire.games.asl.stacks import checks, ordeals
from umpire.games.asl.stacks.checks import Aid, Check, Effect, Kind, Side
from umpire.games.asl.stacks.ordeals import SNIPER_RESULTS, Harm


class Pick(NamedTuple):
    """A Random Selection."""

    result: str
    among: tuple[int, ...]


class UnitRoll(NamedTuple):
    who: int
    check: Check
    began: Unit
    """The unit before the roll or harm that led to this one."""


class Progress(NamedTuple):
    side: Side
    before: tuple[Unit, ...]
    units: tuple[Unit, ...]
    """In the same order, and then any that were created."""
    picks: tuple[Pick, ...] = ()
    urgent: tuple[UnitRoll, ...] = ()
    """Wounds and Heat of Battle."""
    round: tuple[tuple[int, Check], ...] = ()
    owed: tuple[tuple[int, Check], ...] = ()
    """Rounds to come, each with the leader who caused it."""
    in_melee: bool = False
    """Where the loss of a leader causes no checks (A11.141)."""
    carried: Mapping[str, Mapping[str, Any]] = {}
    """Inputs for the later rolls, by kind of check; under "" for all."""
    reply: Mapping[str, Any] = {}
    """The close combat attack that the survivors make."""
    dice: str = ""
    """Those of its own Final Protective Fire, which are its morale checks too."""

    @property
    def personnel(self) -> tuple[int, ...]:
        return tuple(at for at, u in enumerate(self.units) if u.is_personnel and not u.is_gone)

    @property
    def due(self) -> Pick | UnitRoll | None:
        if self.picks or self.urgent:
            return (self.picks or self.urgent)[0]
        if not self.round:
            return None
        who, check = min(self.round, key=lambda owed: (checks.rank(self.units[owed[0]]), owed[0]))
        return UnitRoll(who, check, self.units[who])

    def aid_for(self, roll: UnitRoll) -> Aid:
        calling = {who for who, check in self.owed if check.kind is Kind.FOLLOW}
        leaders = ((at, unit) for at, unit in enumerate(self.units) if unit.is_leader)
        others = ((unit, at in calling) for at, unit in leaders if at != roll.who)
        return checks.aid_for(self.units[roll.who], roll.check, others)

    def struck(self, groups: Iterable[tuple[str, tuple[int, ...]]]) -> "Progress":
        """Each group of units takes a result."""
        progress = self
        for group in groups:
            progress = progress._facing(Pick(*group))
        return progress._settled()

    def checking(self, round: Iterable[tuple[int, Check]]) -> "Progress":
        return self._replace(round=tuple(round))._settled()

    def after_pick(self, chosen: Iterable[int]) -> "Progress":
        """`chosen` counts from 1 among those that rolled."""
        pick, *others = self.picks
        picked = tuple(pick.among[number - 1] for number in chosen)
        return self._replace(picks=tuple(others))._allotted(pick, picked)._settled()

    def after_roll(self, code: str, events: tuple[str, ...]) -> "Progress":
        roll = self.due
        assert isinstance(roll, UnitRoll)
        effect = checks.effect_of(roll.check, self.units[roll.who], code, events, self.side.army)
        progress = self._without(roll)._taking(roll, effect)
        if roll.check.kind is Kind.INTERDICTION and code in ("casualty", "eliminated"):  # A10.711
            escort = (at for at in self.personnel if self.units[at].is_leader)
            lost = tuple(at for at in escort if not self.units[at].is_broken)
            progress = progress._facing(Pick("eliminated", lost))
        return progress._settled()

    def _facing(self, pick: Pick) -> "Progress":
        if 0 < ordeals.picks_for(pick.result) < len(pick.among):
            return self._replace(picks=(*self.picks, pick))
        return self._allotted(pick, pick.among)

    def _allotted(self, pick: Pick, picked: tuple[int, ...]) -> "Progress":
        rest = tuple(who for who in pick.among if who not in picked)
        if CRITICAL in pick.result:
            critical, normal = pick.result.split(CRITICAL)
            return self._facing(Pick(critical, picked))._facing(Pick(normal, rest))
        progress, for_picked, for_rest = self, *ordeals.ordeals_of(pick.result)
        for who in pick.among:
            ordeal = for_picked if who in picked else for_rest
            harm, check = ordeal.harm, ordeals.check_for(ordeal, self.units[who])
            if pick.result in SNIPER_RESULTS and who in picked[1:]:  # a new die for each (A14.2)
                harm, check = Harm.NONE, Check(Kind.SNIPER)
            unit, cause = progress.units[who], Check(Kind.MC)
            effect = ordeals.suffer(harm, unit, self.side.army)
            progress = progress._taking(UnitRoll(who, cause, unit), effect)
            if check:
                progress = progress._replace(round=(*progress.round, (who, check)))
        return progress

    def _without(self, roll: UnitRoll) -> "Progress":
        if self.urgent:
            return self._replace(urgent=self.urgent[1:])
        return self._replace(round=tuple(owed for owed in self.round if owed[0] != roll.who))

    def _taking(self, roll: UnitRoll, effect: Effect) -> "Progress":
        units = (*self.units[: roll.who], effect.unit, *self.units[roll.who + 1 :])
        progress = self._replace(units=units + ((effect.created,) if effect.created else ()))
        if effect.then:
            return progress._replace(urgent=(*self.urgent, roll._replace(check=effect.then)))
        owed = checks.fallout(roll.began, effect.unit)
        if owed is None or self.in_melee or roll.check.kind is Kind.FOLLOW:
            return progress
        return progress._replace(owed=(*self.owed, (roll.who, owed)))

    def _settled(self) -> "Progress":
        """Past all that needs no dice."""
        progress = self
        while not (progress.picks or progress.urgent):
            roll = progress.due
            if isinstance(roll, UnitRoll):
                unit = progress.units[roll.who]
                if checks.is_due(roll.check, unit, progress.aid_for(roll)):
                    if (changed := checks.without_dice(roll.check, unit)) is None:
                        break
                    progress = progress._taking(roll, Effect(changed))
                progress = progress._without(roll)
            elif progress.owed:
                (cause, check), *later = sorted(progress.owed, key=checks.urgency)
                round = tuple((who, check) for who in progress.personnel if who != cause)
                progress = progress._replace(round=round, owed=tuple(later))
            else:
                break
        return progress
