"""Multiple Hits: two rolls for effect, of which the firer keeps the better (C3.8)."""

from functools import cache

from umpire.engine.assess import assess
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.dice_events import COLOURED_FIRST
from umpire.model.answers import Casts, Procedure, RollOutcome
from umpire.model.dice import Cast, Matters, Roll

SECOND = COLOURED_FIRST._replace(name="the second hit")


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    best_first = list(sheet.chart.outcomes)
    is_at_vehicle = "turret" in sheet.chart.inputs

    @cache
    def second_hit(on_turret: bool) -> Procedure:
        """The first roll for effect says where the second hit lands."""
        if not is_at_vehicle:
            return procedure
        inputs = {**sheet.inputs, "twice": False, "turret": on_turret}
        if on_turret and sheet.filling["turret_armor"] is not None:
            inputs["armor"] = sheet.filling["turret_armor"]
        return assess(sheet.game, sheet.chart.id, inputs, sheet.rulings).procedure

    @cache
    def one_hit(on_turret: bool | None, faces: Cast) -> RollOutcome:
        hit = procedure if on_turret is None else second_hit(on_turret)
        in_order = hit.roll is not None and hit.roll.matters is Matters.ORDER
        outcome = hit.read((faces if in_order else (sum(faces),),))
        assert isinstance(outcome, RollOutcome)
        return outcome

    def read(casts: Casts) -> RollOutcome | Roll:
        on_turret, first = casts[0][0] < casts[0][1], one_hit(None, casts[0])
        if sheet.filling.get("hull_down") and not on_turret:
            return first._replace(remark="The second hit strikes the hidden hull")
        if not casts[1:]:
            return SECOND
        kept, other = sorted(
            (first, one_hit(on_turret, casts[1])), key=lambda o: best_first.index(o.code)
        )
        events = kept.events + ("sniper",) * ("sniper" in other.events)
        words = f"The other hit, if preferred: {sheet.chart.outcomes[other.code].short}"
        remark = ". ".join(filter(None, (kept.remark, words * (other.code != kept.code))))
        return kept._replace(events=tuple(dict.fromkeys(events)), remark=remark)

    return procedure._replace(roll=COLOURED_FIRST, read=read, branches=None, rolls_needed={})
