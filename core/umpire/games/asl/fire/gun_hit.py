"""A hit on a gun: a Direct Hit on the piece, or a Near Miss on its crew (C11.4-.52)."""

from collections.abc import Callable

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.games.asl.fire.inputs import IftInputs
from umpire.games.asl.stacks.groups import Exposure, group_in_hand
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.results import GUN_DESTROYED, GUN_MALFUNCTION, Gunner
from umpire.games.asl.stacks.under_fire import GUNNER
from umpire.games.asl.terrain import cover
from umpire.model.answers import RollOutcome, Scores
from umpire.model.source import checked

GUNSHIELD_DRM = 2

Reader = Callable[[Scores], RollOutcome]


def fill_in_gun(autofill: Autofill) -> None:
    """Take it that a shell is at a gun, if the terrain that was named is a gun's cover."""
    if autofill["terrain"] == cover.EMPLACED:
        autofill.offer("at_gun", "gun", shown=True)
    elif autofill["terrain"] == cover.GUNSHIELD:
        autofill.offer("at_gun", "shield", "Gunshield", checked("C11.5"), shown=True)
        cover.deny_tem(autofill, "a gunshield counts only against a Near Miss", "C11.4")


def direct_hit(
    unshielded: RollOutcome, *, is_critical: bool = False, is_piercing: bool = False
) -> RollOutcome | None:
    """Return a result as a Direct Hit on the gun, or None if it is only a Near Miss."""
    code = unshielded.code
    is_k = code.startswith("K/")
    if code.endswith("KIA"):
        event = GUN_DESTROYED
    elif is_critical or (is_k and is_piercing):
        code = "1KIA"
        event = GUN_DESTROYED
    elif is_k:
        event = GUN_MALFUNCTION
    else:
        return None
    return replace(unshielded, code=code, events=(event, *unshielded.events))


def is_at_the_gun(autofill: Autofill) -> bool:
    """Say whether this sheet is for a gun's crew, and not for others in its hex."""
    stack = autofill.found(Progress)
    is_for_its_crew = stack is None or group_in_hand(autofill, stack).exposure.is_gunner
    return autofill["at_gun"] != "no" and is_for_its_crew


def shares_its_hex(autofill: Autofill) -> bool:
    """Say whether others are attacked with the gun's crew, so that dice may say who is struck."""
    stack = autofill.found(Progress)
    return stack is not None and len(stack.personnel) > 1


def among_others(
    unshielded: RollOutcome, shielded: RollOutcome, *, is_piercing: bool = False
) -> RollOutcome:
    """Return a crew's result where a KIA or K is a Direct Hit only if it picks the crew."""
    outcome = unshielded if direct_hit(unshielded) else shielded
    near_miss = shielded.code if shielded.code != outcome.code else ""
    gunner = Gunner(near_miss=near_miss, is_piercing=is_piercing)
    return replace(outcome, facts={**outcome.facts, GUNNER: gunner})


def critical_among_others(outcome: RollOutcome, normal: Gunner) -> RollOutcome:
    """Return a crew's result from a critical hit, which destroys any gun that it strikes."""
    code = outcome.code if outcome.code.endswith("KIA") else "1KIA"
    gunner = replace(normal, is_critical=True)
    return replace(outcome, code=code, facts={**outcome.facts, GUNNER: gunner})


def gunshield_drm(inputs: IftInputs, exposure: Exposure, tem: int) -> int:
    """Return what a gunshield adds to a Near Miss, beyond the `tem` that counts already (C11.5)."""
    if inputs.at_gun != "shield" or not exposure.has_gunshield:
        return 0
    shield = GUNSHIELD_DRM - 1 if inputs.mortar else GUNSHIELD_DRM
    if inputs.ordnance == "area":
        # The crew takes its shield or its TEM, whichever is better.
        return max(shield - max(tem, 0), 0)
    return shield


def reader_among_others(inputs: IftInputs, unshielded: Reader, shielded: Reader) -> Reader:
    """Return a reader for a gun's crew that is one of several targets."""

    def read(scores: Scores) -> RollOutcome:
        if inputs.ordnance == "critical":
            return critical_among_others(unshielded(scores), Gunner())
        return among_others(unshielded(scores), shielded(scores), is_piercing=inputs.piercing)

    return read


def reader(inputs: IftInputs, unshielded: Reader, shielded: Reader, shield: int) -> Reader:
    """Return a reader that tries for a Direct Hit first, to which no gunshield applies."""

    def read(scores: Scores) -> RollOutcome:
        is_critical = inputs.ordnance == "critical"
        hit = direct_hit(unshielded(scores), is_critical=is_critical, is_piercing=inputs.piercing)
        if hit is not None:
            return hit
        remark = "A Near Miss"
        if shield:
            remark += f", and +{shield} for the gunshield"
        return replace(shielded(scores), remark=remark)

    return read
