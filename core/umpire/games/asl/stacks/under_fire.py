"""Extends a chart whose results are the IFT's, so that they fall on a stack of counters."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.branches import branches_of
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.effects import Marked, Unmarked
from umpire.games.asl.counters.units import UnitId, weapons_of
from umpire.games.asl.dice_events import ON_THE_MOVE
from umpire.games.asl.stacks.exposure import fill_in_exposure
from umpire.games.asl.stacks.fates import chains_for
from umpire.games.asl.stacks.follow_on import follow_on
from umpire.games.asl.stacks.groups import (
    TargetGroup,
    ask_who_mans_the_gun,
    assess_group,
    group_in_hand,
    groups_of,
    is_for_one_group,
    units_hit,
)
from umpire.games.asl.stacks.odds import odds_for
from umpire.games.asl.stacks.progress import Columns, Progress
from umpire.games.asl.stacks.results import NO_EFFECT, NOT_A_GUNNER, Result
from umpire.games.asl.stacks.roster import roster
from umpire.games.asl.stacks.targets import (
    has_concealed_units,
    is_rollers_own,
    read_targets,
    under_dm,
)
from umpire.games.asl.stacks.to_do import names_of_all
from umpire.model.answers import Assessment, Effects, Procedure, Reader, RollOutcome, Scores
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.dice import Roll
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind
from umpire.text.wording import capitalized, sentences

UNLESS_PICKED = "unless_picked"
"""An outcome with this fact is for those whom Random Selection picks. The rest take the fact."""
GUNNER = "gunner"
"""An outcome for one who mans a gun beside other targets has a `Gunner` under this fact."""
RESULTS = "results"
"""An outcome on a stack has each unit's `Result` under this fact."""
_NORMAL_COLUMN = "normal_column"
"""A critical hit on the IFT has the column of those whom it does not pick under this fact."""
_COLUMNS = "columns"
"""An outcome on a stack has `Progress.columns` under this fact."""


def fill_in(autofill: Autofill) -> None:
    expose(autofill, read_targets(autofill))


def expose(autofill: Autofill, stack: Progress) -> None:
    """Fill in the inputs for the group of a stack's units that this sheet is for."""
    autofill.keep(stack)
    ask_who_mans_the_gun(autofill, stack)
    autofill.fix("units", 1)
    autofill.fix("target_morale", None)
    exposure = group_in_hand(autofill, stack).exposure
    fill_in_exposure(autofill, stack, exposure)
    if exposure.is_pinned and "overrun" not in autofill.chart.traits:  # D7.15
        spare_the_pinned(autofill)


def spare_the_pinned(autofill: Autofill) -> None:
    why = Clause(ALWAYS, "the target is pinned", checked("A7.83"))
    for name in ON_THE_MOVE:
        autofill.bar(name, why)


class _Reading(Struct, frozen=True):
    """How one group of targets reads the attack's dice."""

    group: TargetGroup
    values: Mapping[str, Any]
    """These are its figures before the dice, such as its `fp` and `drm`."""
    read: Reader


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    if is_for_one_group(sheet):
        return procedure
    stack = sheet.autofill.found(Progress)
    assert stack is not None
    most_exposed, *others = groups_of(stack, sheet.autofill)
    readings = [_reading(sheet, stack, most_exposed, procedure)]
    for group in others:
        assessment = assess_group(sheet, group)
        readings.append(_reading(sheet, stack, group, unless_refused(assessment)))
        _trace_the_difference(sheet, procedure, assessment, names_of_all(group.units, stack.before))
    read = partial(_read_for_all, sheet, stack, readings)
    procedure = replace(procedure, read=read, branches=None)

    is_encircled = sheet.autofill.get("encircled") and _is_frightening(sheet, procedure)
    exposed = _encircled(stack) if is_encircled else stack
    sheet.cite_charts("morale-check", "task-check")
    stack_odds = odds_for(sheet.game, tuple(sheet.rulings.items()), stack.side)
    fates_after = partial(stack_odds.fates, tuple(exposed.personnel))
    effects_of = partial(_effects_on_the_stack, sheet, procedure, stack, exposed)
    return replace(
        procedure,
        effects_of=(effects_of, partial(loss_of_concealment, sheet), *procedure.effects_of),
        roster=roster(stack),
        fates=chains_for(sheet, stack, _results_in_order, fates_after),
    )


def unless_refused(assessment: Assessment) -> Procedure:
    """Return a group's procedure. Fire that is too weak for this group does nothing to it."""
    if assessment.asks:
        raise Question(assessment.refusal, assessment.asks)
    if assessment.refusal:
        return replace(assessment.procedure, read=lambda scores: RollOutcome(NO_EFFECT))
    return assessment.procedure


def _trace_the_difference(
    sheet: Worksheet, procedure: Procedure, group: Assessment, names: str
) -> None:
    figures = "no effect" if group.refusal else group.procedure.summary
    if figures != procedure.summary:
        words = f"For {names}: {figures}"
        sheet.trace.append(Step("target", StepKind.NOTE, words, checked("A.5")))


def _reading(sheet: Worksheet, stack: Progress, group: TargetGroup, own: Procedure) -> _Reading:
    read = own.read
    hit = units_hit(stack, sheet.autofill)
    is_one_of_several = len(hit) > 1 and group.units[0] in hit
    if is_one_of_several and sheet.autofill.get("ordnance") == "critical":
        read = partial(read_critical_hit, read, _normal_hit(sheet, group).read)
    elif is_one_of_several and sheet.autofill.get("one_unit"):
        read = partial(_read_for_one_unit, read)
    return _Reading(group, own.values, read)


def _normal_hit(sheet: Worksheet, group: TargetGroup) -> Procedure:
    return unless_refused(assess_group(sheet, group, as_a_normal_hit(sheet.autofill)))


def as_a_normal_hit(autofill: Autofill) -> dict[str, object]:
    """Return the inputs that differ for those whom a critical hit does not strike (C3.74)."""
    is_area = autofill["mortar"] or autofill["on_area"]
    changes: dict[str, object] = {"ordnance": "area" if is_area else "hit"}
    if not autofill.is_filled_in("tem"):
        changes["tem"] = abs(autofill["tem"])  # To Hit hands it on already reversed.
    return changes


def read_critical_hit(critical: Reader, normal: Reader, scores: Scores) -> RollOutcome | Roll:
    """Read a critical hit, together with the normal hit that those who are not picked take."""
    outcome = critical(scores)
    for_the_rest = normal(scores)
    if isinstance(outcome, Roll) or isinstance(for_the_rest, Roll):
        return outcome
    code = for_the_rest.code
    words = f"Those that it does not strike take {'no effect' if code == NO_EFFECT else code}"
    facts = {
        **outcome.facts,
        UNLESS_PICKED: code,
        _NORMAL_COLUMN: for_the_rest.values.get("column"),
    }
    if gunner := for_the_rest.facts.get(GUNNER):
        facts[GUNNER] = replace(gunner, is_critical=True)
    return replace(outcome, facts=facts, remark=sentences(outcome.remark, words))


def _read_for_one_unit(read: Reader, scores: Scores) -> RollOutcome | Roll:
    """A Panzerfaust affects only the unit that Random Selection picks (C13.31)."""
    outcome = read(scores)
    if isinstance(outcome, Roll):
        return outcome
    return replace(outcome, facts={**outcome.facts, UNLESS_PICKED: NO_EFFECT})


def _read_for_all(
    sheet: Worksheet, stack: Progress, readings: list[_Reading], scores: Scores
) -> RollOutcome | Roll:
    """Read the dice for each group, and answer for the one that fares worst."""
    outcomes = []
    for reading in readings:
        outcome = reading.read(scores)
        if isinstance(outcome, Roll):
            return outcome
        outcomes.append(outcome)
    results = _results_by_unit(stack, readings, outcomes)
    facts = {**outcomes[0].facts, RESULTS: results, _COLUMNS: _columns(stack, readings, outcomes)}
    if len(outcomes) == 1:
        return replace(outcomes[0], facts=facts)

    worst_first = list(sheet.chart.outcomes)
    pairs = list(zip(readings, outcomes, strict=True))
    reading, worst = min(pairs, key=lambda pair: worst_first.index(pair[1].code))
    events = dict.fromkeys(event for outcome in outcomes for event in outcome.events)
    return replace(
        worst,
        values={**reading.values, **worst.values},
        events=tuple(events),
        facts={**worst.facts, **facts},
        remark=sentences(worst.remark, _who_takes_what(sheet, stack, pairs)),
    )


def _results_by_unit(
    stack: Progress, readings: list[_Reading], outcomes: list[RollOutcome]
) -> dict[UnitId, Result]:
    """Give each unit its group's result, in the order in which the units were typed."""
    has_any_effect = any(outcome.code != NO_EFFECT for outcome in outcomes)
    results = {}
    for reading, outcome in zip(readings, outcomes, strict=True):
        unless_picked = outcome.facts.get(UNLESS_PICKED, "") if has_any_effect else ""
        gunner = outcome.facts.get(GUNNER, NOT_A_GUNNER)
        for unit in reading.group.units:
            results[unit.id] = Result(outcome.code, unless_picked, gunner)
    return {unit.id: results[unit.id] for unit in stack.personnel}


def _columns(
    stack: Progress, readings: list[_Reading], outcomes: list[RollOutcome]
) -> dict[UnitId, Columns]:
    """Return the columns on which a KIA would put each unit's weapons at risk (A9.74)."""
    columns = {}
    for reading, outcome in zip(readings, outcomes, strict=True):
        if not outcome.code.endswith("KIA"):
            continue
        before_dice = reading.values["column"]
        used = outcome.values.get("column", before_dice)
        normal = outcome.facts.get(_NORMAL_COLUMN) or before_dice
        for unit in reading.group.units:
            if weapons_of(unit, stack.units):
                columns[unit.id] = Columns(int(used), int(normal))
    return columns


def _who_takes_what(
    sheet: Worksheet, stack: Progress, pairs: list[tuple[_Reading, RollOutcome]]
) -> str:
    """Say which units take which result, if they do not all take the same."""
    if len({outcome.code for _, outcome in pairs}) == 1:
        return ""
    parts = []
    for reading, outcome in pairs:
        result = sheet.chart.outcomes[outcome.code].short
        parts.append(f"{result} for {names_of_all(reading.group.units, stack.before)}")
    return capitalized("; ".join(parts))


def _results_in_order(outcome: RollOutcome) -> tuple[Result, ...]:
    return tuple(outcome.facts[RESULTS].values())


def _effects_on_the_stack(
    sheet: Worksheet, procedure: Procedure, stack: Progress, exposed: Progress, outcome: RollOutcome
) -> Effects:
    if _is_frightening(sheet, procedure):
        exposed = under_dm(exposed)
    results = outcome.facts[RESULTS]
    if "keeps_concealment" not in sheet.chart.traits:
        exposed = _revealed(exposed, results)
    if columns := outcome.facts[_COLUMNS]:
        exposed = replace(exposed, columns=columns, is_overrun="overrun" in sheet.chart.traits)
    now = exposed.struck(results)
    along = {"terrain": sheet.given("terrain")} if sheet.autofill.is_set("terrain") else {}
    by_owner = is_rollers_own(sheet.autofill, stack)
    return follow_on(sheet, stack, now, by_owner=by_owner, along=along)


def _revealed(stack: Progress, results: Mapping[UnitId, Result]) -> Progress:
    """Reveal each unit that takes a PTC or worse, whether or not it is picked (A12.14)."""
    effects = []
    for unit in stack.personnel:
        result = results[unit.id]
        is_affected = NO_EFFECT not in (result.code, result.unless_picked)
        if is_affected and Marker.CONCEALED in unit.markers:
            effects.append(Unmarked(unit.id, Marker.CONCEALED))
    return stack.with_effects(effects)


def loss_of_concealment(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    """Say what the counters cannot show of the concealment that a result ends (A12.14)."""
    autofill = sheet.autofill
    stack = autofill.found(Progress)
    is_marked = stack is not None and has_concealed_units(stack)
    is_concealed = is_marked or autofill.get("concealed")
    if not is_concealed or outcome.code == NO_EFFECT or "keeps_concealment" in sheet.chart.traits:
        return Effects()
    remarks = []
    if outcome.facts.get(UNLESS_PICKED) == NO_EFFECT:
        remarks.append("Those that it strikes lose their concealment")
    elif not is_marked:
        remarks.append("The target loses its concealment")
    # Fire that concealment can halve comes from someone who sees the target. Other fire need not.
    if not autofill.has("concealed") or autofill.get("mortar"):
        remarks.append("An unharmed unit stays concealed if no Good Order enemy sees it")
    return Effects(remark=sentences(*remarks))


def _encircled(stack: Progress) -> Progress:
    """Mark a stack as encircled, which neither a hero nor a berserk unit minds (A7.7)."""
    units = [unit for unit in stack.personnel if not (unit.is_hero or unit.is_berserk)]
    return stack.with_effects(Marked(unit.id, Marker.ENCIRCLED) for unit in units)


def _is_frightening(sheet: Worksheet, procedure: Procedure) -> bool:
    """Say whether it puts broken units under DM: a hit, or fire that could give an NMC (A10.62)."""
    if sheet.autofill.get("ordnance", "no") != "no" or "indirect_fire" in sheet.chart.traits:
        return True
    codes = {branch.outcome.code for branch in branches_of(procedure)}
    return not codes <= {NO_EFFECT, "PTC"}
