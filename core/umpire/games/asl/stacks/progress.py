"""How far a stack has come through an attack, and which roll is due next.

It is a value. Each roll gives a new one, which the following roll carries as an input.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.counters.counter import State
from umpire.games.asl.counters.effects import Effect, apply
from umpire.games.asl.counters.units import Unit, UnitId, weapons_of
from umpire.games.asl.stacks import check_charts, checks
from umpire.games.asl.stacks.check_charts import Consequence
from umpire.games.asl.stacks.checks import Check, Kind, LeadersRound, Side, Support
from umpire.games.asl.stacks.results import (
    SNIPED_AGAIN,
    SNIPER_RESULTS,
    Demand,
    Result,
    demands_of,
    suffer,
)


class Selection(Struct, frozen=True):
    """A Random Selection among units, each with its result. Their dice go in this order."""

    results: Mapping[UnitId, Result]

    @property
    def among(self) -> list[UnitId]:
        return list(self.results)

    @property
    def result(self) -> Result:
        """Return the first unit's result. The others' differ only under a critical hit."""
        return next(iter(self.results.values()))

    @property
    def picks(self) -> int:
        return 1 if self.result.unless_picked else demands_of(self.result.code).picks


class UnitRoll(Struct, frozen=True):
    """A check that one unit owes."""

    began: Unit
    """This is the unit as it was before the roll or the harm that led to this check."""
    check: Check


class Columns(Struct, frozen=True, array_like=True):
    """The IFT columns that attack a unit. They differ only under a critical hit (C3.74)."""

    if_picked: int
    otherwise: int


class WeaponRoll(Struct, frozen=True):
    """The die that a weapon takes when its owner is eliminated (A9.74, A11.13)."""

    weapon: UnitId
    column: int = 0
    kill_number: int = 0
    """In close combat this stands in place of a column."""


class Aftermath(Struct, frozen=True, omit_defaults=True):
    """What waits for the end of a close combat attack. Saved matches hold these fields."""

    attackers: str = ""
    """These are the other side's counters, which made the attack."""
    if_won: tuple[Effect, ...] = ()
    """These effects are for the attackers, if no Known defender is left."""
    otherwise: tuple[Effect, ...] = ()
    is_simultaneous: bool = False
    """Whether the defenders reply as they were before the attack, whatever it has done (A11.12)."""
    destroys_weapons_on: int = 0
    """This is the die that may destroy a lost unit's weapon (A11.13), or 0 if none can."""


class Progress(Struct, frozen=True):
    side: Side
    before: tuple[Unit, ...]
    """These are the units as they were when the attack began."""
    units: tuple[Unit, ...]
    """These are the same units as they are now, and then any that were created."""

    # The rolls still to be made, in this order
    selections: tuple[Selection, ...] = ()
    urgent: tuple[UnitRoll, ...] = ()
    """These are the rolls for wounds and for Heat of Battle."""
    round: Mapping[UnitId, Check] = {}
    """These units are taking their checks, leaders first."""
    later_rounds: tuple[LeadersRound, ...] = ()
    weapon_rolls: tuple[WeaponRoll, ...] = ()
    """These come last, and are never `due`, since no unit's fate depends on them."""

    # What those rolls need to know
    columns: Mapping[UnitId, Columns] = {}
    """These are for the units that have weapons, and that a KIA may eliminate."""
    is_overrun: bool = False
    in_melee: bool = False
    """In close combat, the loss of a leader causes no checks (A11.141)."""
    carried: Mapping[str, Mapping[str, Any]] = {}
    """These are inputs for the later rolls, by their kind of check, or under "" for them all."""
    reply: Mapping[str, Any] = {}
    """These are the inputs of the close combat attack that this stack will make in turn."""
    aftermath: Aftermath = Aftermath()
    dice: str = ""
    """These are the dice of its own Final Protective Fire, which are its morale checks too."""

    direct_hit: str = ""
    """This is the event for what the attack has done to a gun that one of several units mans."""
    effects: tuple[Effect, ...] = ()
    """These have been applied since the stack was typed, or read from a waiting roll."""

    @property
    def personnel(self) -> list[Unit]:
        """List the units that are left, without the weapons."""
        return [unit for unit in self.units if unit.is_personnel and not unit.is_gone]

    @property
    def due(self) -> Selection | UnitRoll | None:
        if self.selections:
            return self.selections[0]
        if self.urgent:
            return self.urgent[0]
        waiting = [unit for unit in self.units if unit.id in self.round]
        if not waiting:
            return None
        first = min(waiting, key=checks.turn_of)
        return UnitRoll(first, self.round[first.id])

    def unit(self, id: UnitId) -> Unit:
        return next(unit for unit in self.units if unit.id == id)

    def roller_of(self, roll: UnitRoll) -> Unit:
        """Return the unit that owes a roll, as it is now."""
        return self.unit(roll.began.id)

    def support_for(self, roll: UnitRoll) -> Support:
        calling = checks.calling_leaders(self.later_rounds)
        return checks.support_for(self.roller_of(roll), roll.check, self.units, calling)

    def with_effects(self, effects: Iterable[Effect]) -> "Progress":
        """Apply effects that call for no roll."""
        effects = tuple(effects)
        units = apply(effects, self.units, self.side.army)
        return replace(self, units=units, effects=self.effects + effects)

    def struck(self, results: Mapping[UnitId, Result]) -> "Progress":
        """Give each of these units its result. Those with the same result take it together."""
        return self._strike(results)._up_to_the_next_roll()

    def sniped(self, code: str) -> "Progress":
        """Give a sniper's result. Among Known units, all the concealed share one die (A14.23)."""
        targets = self.personnel
        concealed = [unit for unit in targets if unit.is_concealed]
        if len(concealed) < len(targets):
            targets = [unit for unit in targets if unit not in concealed[1:]]
        return self.struck({unit.id: Result(code) for unit in targets})

    def checking(self, round: Mapping[UnitId, Check]) -> "Progress":
        return replace(self, round=round)._up_to_the_next_roll()

    def after_selection(self, chosen: Iterable[int]) -> "Progress":
        """Go on from a Random Selection. `chosen` counts from 1 among those that rolled."""
        selection = self.selections[0]
        picked = [selection.among[number - 1] for number in chosen]
        progress = replace(self, selections=self.selections[1:])
        return progress._share_out(selection, picked)._up_to_the_next_roll()

    def after_selection_with_others(self, selection: Selection, picked: list[UnitId]) -> "Progress":
        """Go on from a Random Selection that was not its own, and may have picked none of it."""
        return self._share_out(selection, picked)._up_to_the_next_roll()

    def after_roll(self, code: str, events: tuple[str, ...]) -> "Progress":
        """Go on from the check that was due, given its chart's outcome and events."""
        roll = self.due
        assert isinstance(roll, UnitRoll)
        unit = self.roller_of(roll)
        consequence = check_charts.consequence_of(roll.check, unit, code, events, self.side.army)
        progress = self._without(roll)._take(consequence, roll.began, roll.check)
        if roll.check.kind is Kind.INTERDICTION and code in ("casualty", "eliminated"):
            progress = progress._lose_the_escort()
        return progress._up_to_the_next_roll()

    def _lose_the_escort(self) -> "Progress":
        """Eliminate any leader who chose to rout with a unit that failed Interdiction (A10.711)."""
        escort = [unit for unit in self.personnel if unit.is_leader and unit.state is State.GOOD]
        return self._strike({leader.id: Result("eliminated") for leader in escort})

    def _strike(self, results: Mapping[UnitId, Result]) -> "Progress":
        groups: defaultdict[str, dict[UnitId, Result]] = defaultdict(dict)
        for id, result in results.items():
            # One Random Selection finds whom a critical hit strikes, whatever each then takes.
            key = "critical" if result.unless_picked else result.code
            groups[key][id] = result
        progress = self
        for group in groups.values():
            selection = Selection(group)
            if 0 < selection.picks < len(group):
                progress = replace(progress, selections=(*progress.selections, selection))
            else:
                progress = progress._share_out(selection, picked=selection.among)
        return progress

    def _share_out(self, selection: Selection, picked: list[UnitId]) -> "Progress":
        results = selection.results
        if selection.result.unless_picked:
            critical = {id: results[id].if_struck for id in picked}
            normal = {id: results[id].if_not_struck for id in results if id not in picked}
            return self._on_normal_columns(normal)._strike(critical)._strike(normal)

        code = selection.result.code
        if code in SNIPER_RESULTS:
            return self._share_out_a_snipers_shot(selection, picked)
        progress = self
        for id, result in results.items():
            progress = progress._meet(result.demand(id in picked), progress.unit(id))
            if id in picked and result.direct_hit:
                progress = replace(progress, direct_hit=result.direct_hit)
            if code.endswith("KIA") and progress.unit(id).is_gone:
                progress = progress._with_weapons_at_risk(id)
        return progress

    def _on_normal_columns(self, ids: Iterable[UnitId]) -> "Progress":
        """Note that a critical hit has not picked these units."""
        columns = dict(self.columns)
        for id in columns.keys() & ids:
            columns[id] = replace(columns[id], if_picked=columns[id].otherwise)
        return replace(self, columns=columns)

    def _with_weapons_at_risk(self, owner: UnitId) -> "Progress":
        if owner not in self.columns:
            return self
        column = self.columns[owner].if_picked
        weapons = weapons_of(self.unit(owner), self.units)
        rolls = tuple(WeaponRoll(weapon.id, column) for weapon in weapons)
        return replace(self, weapon_rolls=self.weapon_rolls + rolls)

    def _share_out_a_snipers_shot(self, selection: Selection, picked: list[UnitId]) -> "Progress":
        """The first unit picked takes the sniper's die, and each that ties a new one (A14.2)."""
        has_known_units = any(not self.unit(id).is_concealed for id in selection.among)
        progress = self
        for id in picked:
            code = selection.result.code if id == picked[0] else SNIPED_AGAIN
            unit = progress.unit(id)
            if unit.is_concealed and has_known_units:  # Its die stood for all the concealed.
                concealed = [other for other in progress.personnel if other.is_concealed]
                progress = progress._strike({other.id: Result(code) for other in concealed})
            else:
                progress = progress._meet(demands_of(code).of_those_picked, unit)
        return progress

    def _meet(self, demand: Demand, unit: Unit) -> "Progress":
        progress = self._take(suffer(demand.harm, unit), unit)
        if check := demand.check_for(unit):
            return replace(progress, round={**progress.round, unit.id: check})
        return progress

    def _take(
        self, consequence: Consequence, began: Unit, check: Check | None = None
    ) -> "Progress":
        """Apply what a check, or a result with none, has done to a unit."""
        progress = self.with_effects(consequence.effects)
        if consequence.then:
            return replace(progress, urgent=(*self.urgent, UnitRoll(began, consequence.then)))
        if not self.side.checks_for_leader_loss:
            return progress
        # A leader who only follows another into berserk status does not call on the stack again.
        if self.in_melee or (check and check.kind is Kind.FOLLOW):
            return progress
        if caused := checks.caused_by(began, progress.unit(began.id)):
            rounds = (*self.later_rounds, LeadersRound(began.id, caused))
            return replace(progress, later_rounds=rounds)
        return progress

    def _without(self, roll: UnitRoll) -> "Progress":
        if self.urgent:
            return replace(self, urgent=self.urgent[1:])
        round = {id: check for id, check in self.round.items() if id != roll.began.id}
        return replace(self, round=round)

    def _up_to_the_next_roll(self) -> "Progress":
        """Pass over everything that needs no dice."""
        progress = self
        while further := progress._step_without_dice():
            progress = further
        return progress

    def _step_without_dice(self) -> "Progress | None":
        """Take the next step if it needs no dice. Return None if it does, or if there is none."""
        if self.selections or self.urgent:
            return None
        roll = self.due
        if not isinstance(roll, UnitRoll):
            return self._next_round() if self.later_rounds else None
        unit = self.roller_of(roll)
        if not checks.is_due(roll.check, unit, self.support_for(roll)):
            return self._without(roll)
        if consequence := check_charts.without_dice(roll.check, unit):
            return self._without(roll)._take(consequence, unit, roll.check)
        return None

    def _next_round(self) -> "Progress":
        first, *later = checks.in_order(self.later_rounds)
        round = {unit.id: first.check for unit in self.personnel if unit.id != first.leader}
        return replace(self, round=round, later_rounds=tuple(later))
