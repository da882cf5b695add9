"""What a result on the IFT does to a vehicle's Vulnerable crew (D5.311, D5.34)."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from umpire.games.asl.counters.units import HIGHEST_MORALE
from umpire.games.asl.guns.vehicle import Vehicle
from umpire.games.asl.hits.handing_on import Inputs, by_the_enemy, if_set
from umpire.games.asl.stacks.checks import Kind
from umpire.games.asl.stacks.results import Harm, demands_of
from umpire.model.answers import Effects, FollowUp
from umpire.model.rosters import CounterChange
from umpire.model.source import Mark, Source
from umpire.model.steps import Step, StepKind

CREW = "crew"
"""A change under this name has what a result did to a crew without a check."""
_STUNNED_BY_A_KIA = Step(
    "crew_not_picked",
    StepKind.NOTE,
    "A KIA that does not pick an exposed crew Stuns it, where it would break Infantry",
    Source(Mark.RULING, "A7.301, D5.34"),
)


class Crew(Struct, frozen=True, kw_only=True):
    """Saved matches hold these fields."""

    morale: Annotated[int, Meta(ge=1, le=HIGHEST_MORALE)]
    can_break: bool
    """A crew that armour protects is Stunned or Recalled instead."""
    has_one_man_turret: bool

    def takes(
        self, code: str, inputs: Inputs, *, is_picked: bool = True, proviso: str = ""
    ) -> Effects:
        """Return what a result does to it. `inputs` are for any check, and `proviso` ends that."""
        demands = demands_of(code)
        if demands.picks and is_picked:
            fate = "eliminated" if self.can_break else "Stunned and Recalled"  # D5.341
            return _befalls("eliminated" if self.can_break else "recall", f"The crew is {fate}")
        if demands.of_the_rest.harm is Harm.BROKEN:
            return self._broken()
        check = demands.of_the_rest.check
        if check is None:
            return Effects()
        reason = f"{check.name} for the crew{proviso}"
        if check.kind is Kind.PTC:
            roll = by_the_enemy("task-check", {"morale": self.morale, **inputs}, reason)
        else:
            roll = self.morale_check({**inputs, "check": check.number}, reason)
        return Effects(next=(roll,))

    def morale_check(self, inputs: Inputs, reason: str) -> FollowUp:
        inputs = {"morale": self.morale, **inputs}
        if self.can_break:
            return by_the_enemy("morale-check", {**inputs, "crew": True}, reason)
        inputs |= if_set(one_man=self.has_one_man_turret)
        return by_the_enemy("crew-check", inputs, reason)

    def _broken(self) -> Effects:
        if self.can_break:
            return _befalls("break", "The crew breaks")
        fate = "Stunned and Recalled" if self.has_one_man_turret else "Stunned"
        return replace(_befalls("stun", f"The crew is {fate}"), notes=(_STUNNED_BY_A_KIA,))


def _befalls(fate: str, remark: str) -> Effects:
    return Effects(remark=remark, left=(CounterChange(CREW, "", fate, is_enemys=True),))


def crew_of(vehicle: Vehicle, *, can_break: bool) -> Crew:
    return Crew(
        morale=vehicle.crew_morale,
        can_break=can_break,
        has_one_man_turret=vehicle.has_one_man_turret,
    )
