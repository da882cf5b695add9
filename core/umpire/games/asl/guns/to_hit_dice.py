"""What the dice make of a shot: whether and where it hits, and what befalls the gun."""

from msgspec import Struct

from umpire.games.asl.dice_events import Weapon, sniper
from umpire.games.asl.guns.firing import Firing
from umpire.games.asl.low_ammo import LOW_AMMO
from umpire.model.answers import RollOutcome, Scores
from umpire.model.dice import Roll
from umpire.model.steps import Step
from umpire.text.numbers import signed
from umpire.text.wording import sentences

THIRD_DIE = Roll(1, name="the die that settles an original 2")
COLOURED = "coloured"
"""An outcome has the coloured die under this fact."""
MULTIPLE_HIT_CALIBERS = range(15, 41)  # C3.8
_SMOKE_IN_WORDS = {
    "smoke": "Place Smoke: +3 if it is the first fire of the PFPh, or else Dispersed",
    "wp": "Place WP: +2 if it is the first fire of the PFPh, or else Dispersed",
}


class _Strike(Struct, frozen=True):
    code: str
    place: str = ""
    """This is where it would land on a vehicle. A miss has no place."""
    remark: str = ""


CRITICAL = _Strike("critical", "hull")
TURRET = _Strike("hit", "turret")
HULL = _Strike("hit", "hull")
MISS = _Strike("miss")
HIDDEN_HULL = _Strike("miss", remark="It would strike the hidden hull")
IMPROBABLE_HITS = {1: CRITICAL, 2: TURRET, 3: HULL}  # C3.6


class _Throw(Struct, frozen=True, kw_only=True):
    coloured: int
    white: int
    third_die: int | None
    doubled_die: int
    """This is the lower die if it counts twice, and otherwise 0."""
    final: int

    @property
    def original(self) -> int:
        return self.coloured + self.white


class ToHitDice(Struct, frozen=True, kw_only=True):
    firing: Firing
    weapon: Weapon
    number: int
    drm: int
    doubles_lower_die: bool

    def read(self, scores: Scores) -> RollOutcome | Roll:
        shot = self.firing.shot
        throw = self._throw(scores)
        if shot.depletion is not None and throw.original > shot.depletion:
            return self._without_ammunition(throw)
        strike = self._strike(throw)
        if strike is None:
            return THIRD_DIE
        strike = self._as_it_lands(strike, throw)
        notes: tuple[Step, ...] = ()
        if throw.third_die:
            notes = (self.firing.sheet.cite_note("third_die"),)
        values = {"final": throw.final}
        remark = self._remark(strike, throw)
        if self.weapon.runs_low(throw.original):
            values[LOW_AMMO] = True
            remark = sentences(remark, "Mark the gun with Low Ammo")
        return RollOutcome(
            strike.code,
            values,
            working=self._working(throw),
            events=(*self._events_at_target(strike, throw), *self._events_at_firer(throw)),
            notes=notes,
            remark=remark,
            facts={COLOURED: throw.coloured},
        )

    def highest_hit(self) -> int | None:
        """Return the highest original roll that can hit."""
        hitting = []
        for original in range(2, 13):
            # The best way to throw a total has the lowest die that it can.
            doubled_die = max(original - 6, 1) if self.doubles_lower_die else 0
            if original + doubled_die + self.drm <= self.number:
                hitting.append(original)
        return max(hitting, default=None)

    def _throw(self, scores: Scores) -> _Throw:
        coloured, white = scores[0]
        doubled_die = min(coloured, white) if self.doubles_lower_die else 0
        return _Throw(
            coloured=coloured,
            white=white,
            third_die=scores[1][0] if len(scores) > 1 else None,
            doubled_die=doubled_die,
            final=coloured + white + doubled_die + self.drm,
        )

    def _without_ammunition(self, throw: _Throw) -> RollOutcome:
        """It has not fired, unless it breaks down (C8.9)."""
        working = f"{throw.original} against depletion number {self.firing.shot.depletion}"
        events = [event for event in self._events_of_weapon(throw) if event != "rof"]
        return RollOutcome("no-ammo", working=working, events=tuple(events))

    def _strike(self, throw: _Throw) -> _Strike | None:
        """Say how the shot would strike a target in full view (C3.6-.9). None asks for a die."""
        shot = self.firing.shot
        has_own_table = shot.latw and shot.th is not None
        is_at_infantry = shot.target == "infantry" and not has_own_table
        is_reached = throw.final <= self.number
        if is_at_infantry and is_reached and 2 * throw.final < self.number:
            return CRITICAL
        if throw.original > 2:
            if not is_reached:
                return MISS
            return TURRET if throw.coloured < throw.white else HULL
        if not is_at_infantry and throw.final < self.number:
            return CRITICAL

        die = throw.third_die
        if die is None:
            return None
        if not is_reached:
            return IMPROBABLE_HITS.get(die, MISS)
        if die == 1 or (is_at_infantry and 2 * die <= self.number):
            return CRITICAL
        return TURRET if shot.hull_down else HULL

    def _as_it_lands(self, strike: _Strike, throw: _Throw) -> _Strike:
        shot = self.firing.shot
        if self._harms_firer(throw):
            return MISS
        if shot.immobilize:  # C5.72
            return HULL if strike.place == "hull" else MISS
        if strike is CRITICAL and self.firing.is_machine_gun:  # C3.7
            return TURRET if shot.hull_down else HULL
        if shot.hull_down and strike is CRITICAL:  # C3.9
            return _Strike("critical", "turret")
        if shot.hull_down and strike is HULL:
            return HIDDEN_HULL
        return strike

    def _harms_firer(self, throw: _Throw) -> bool:
        """A Panzerfaust does so on a 12, and in inexperienced hands on an 11 too (C13.36)."""
        lowest = 11 if self.firing.shot.inexperienced else 12
        return throw.original >= lowest and self.firing.is_panzerfaust

    def _events_at_target(self, strike: _Strike, throw: _Throw) -> list[str]:
        shot = self.firing.shot
        events = []
        if strike.place and shot.target == "vehicle":
            events.append(strike.place)
        if strike.place and shot.immobilize:
            events.append("immobilized")
        elif strike.code == "hit" and self._hits_twice(throw):
            events.append("multiple-hits")
        return events

    def _hits_twice(self, throw: _Throw) -> bool:
        shot = self.firing.shot
        is_rapid = self.firing.gun is not None and "multi" in self.firing.gun.counter.traits
        if shot.target == "area" or shot.latw:
            return False
        if shot.caliber not in MULTIPLE_HIT_CALIBERS and not is_rapid:
            return False
        return throw.coloured == throw.white and throw.final <= self.number

    def _events_at_firer(self, throw: _Throw) -> list[str]:
        shot = self.firing.shot
        events = []
        if throw.original == shot.depletion:
            events.append("last-round")
        if self._harms_firer(throw):
            events.append("firer-reduced")
        events += self._events_of_weapon(throw)
        events += sniper(throw.original, shot.enemy_san, shot.phase)
        return events

    def _events_of_weapon(self, throw: _Throw) -> tuple[str, ...]:
        events = self.weapon.events(throw.coloured, throw.original)
        launcher = self.firing.launcher
        if "malfunction" in events and launcher and launcher.has_x_number:  # A9.7
            return ("weapon-destroyed",)
        return events

    def _working(self, throw: _Throw) -> str:
        sums = str(throw.original)
        added = [signed(part) for part in (throw.doubled_die, self.drm) if part]
        if added:
            sums = f"{sums} {' '.join(added)} = {throw.final}"
        return f"{sums} against {self.number}"

    def _remark(self, strike: _Strike, throw: _Throw) -> str:
        shot = self.firing.shot
        if strike.place:
            return _SMOKE_IN_WORDS.get(shot.ammo, "")
        others = shot.target_overstacked
        if shot.target == "vehicle" and 0 < throw.final - self.number <= others:  # A5.132
            return f"Roll one die: on {others} or less it hits another vehicle in the hex"
        return strike.remark
