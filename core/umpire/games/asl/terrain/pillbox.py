"""The cover that a pillbox gives to those inside it (B30)."""

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.games.asl.terrain.line_of_fire import LineOfFire, line_of_fire
from umpire.games.asl.terrain.records import terrain_of
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.records import Record
from umpire.model.source import checked
from umpire.text.wording import capitalized

_LIGHTER_NCA = 5
"""A pillbox with a higher NCA TEM than this is a gray one."""
_NOT_IN_A_PILLBOX = (
    ("concealed", "concealment does not count in a pillbox", "B30.7"),
    ("size", "not for a gun in a pillbox", "B30.32"),
)


def is_pillbox(autofill: Autofill) -> bool:
    """Say whether the target's terrain is named, and is a pillbox."""
    terrain = terrain_of(autofill)
    return terrain is not None and bool(terrain.fields["nca"])


def fill_in(autofill: Autofill, line: LineOfFire) -> None:
    """Fill in the pillbox's TEM, which takes the place of all other cover (B30.3)."""
    if "spares_pillbox" in autofill.chart.traits:
        reason = "This attack does not reach into a pillbox. For those outside, name their terrain."
        raise Refusal(reason, checked("B30.34"))
    for name, why, rule in _NOT_IN_A_PILLBOX:
        autofill.bar(name, Clause(ALWAYS, why, checked(rule)))
    autofill.bar("ffmo", Clause(ALWAYS, "not in open ground", checked("A4.6")))
    _leave_out_other_cover(autofill)
    if not _takes_its_tem(autofill):
        return
    if not (autofill.has("arc") or _is_always_nca(autofill, line)):
        if autofill.has("tem") and not autofill.is_set("tem"):
            raise Question("Which of the pillbox's two TEMs counts? Type it as the TEM.", "tem")
        return

    is_outside = _is_outside_its_arc(autofill, line)
    if is_outside and autofill.get("ordnance") == "no":
        reason = "Small arms and MGs harm a pillbox only from within its Covered Arc."
        raise Refusal(reason, checked("B30.113"))
    if autofill.get("pierced"):
        autofill.note("pierced", "The round pierces the pillbox, so no TEM counts", "B30.35")
        autofill.offer("tem", 0)
    elif is_outside and autofill.get("ordnance") == "critical":
        autofill.note("nca", "Against a critical hit the pillbox's NCA TEM is 0", "B30.113")
        autofill.offer("tem", 0)
    else:
        label = f"{capitalized(_record(autofill).label)}, {'NCA' if is_outside else 'CA'}"
        rule = "B30.113" if is_outside else "B30.112"
        autofill.offer("tem", tem_against(autofill), label, checked(rule))


def tem_against(autofill: Autofill) -> int:
    """Return the TEM that the pillbox has on the side that this attack comes from."""
    column = "nca" if _is_outside_its_arc(autofill, line_of_fire(autofill)) else "tem"
    return int(_record(autofill).fields[column])


def is_gray(autofill: Autofill) -> bool:
    return int(_record(autofill).fields["nca"]) > _LIGHTER_NCA


def _leave_out_other_cover(autofill: Autofill) -> None:
    for name in ("hexside", "wall", "air_burst", "floors"):
        if autofill.is_set(name):
            autofill.fix(name, autofill.field(name).default, "not with a pillbox's TEM (B30.3)")
    if autofill.get("at_gun") == "shield":
        autofill.fix("at_gun", "gun", "no gunshield with a pillbox's TEM (B30.3)")
    # On a gun's chart this input is about the firer.
    if autofill.get("encircled") and not autofill.has("gun"):
        autofill.fix("encircled", False, "nobody in a pillbox is encircled (B30.32)")


def _takes_its_tem(autofill: Autofill) -> bool:
    return bool(autofill.get("how") != "set" and autofill.get("ammo") != "smoke")


def _is_always_nca(autofill: Autofill, line: LineOfFire) -> bool:
    return line.is_indirect or "always_nca" in autofill.chart.traits


def _is_outside_its_arc(autofill: Autofill, line: LineOfFire) -> bool:
    # The pillbox's own hex is not in its Covered Arc (B30.1).
    if _is_always_nca(autofill, line) or line.starts_in_location or autofill.get("range") == 0:
        return True
    if autofill["arc"] == "unsaid":
        question = (
            "Is the attack from within the pillbox's Covered Arc? Add ca or nca. "
            "For a target outside the pillbox, name its terrain."
        )
        raise Question(question, "arc")
    return bool(autofill["arc"] == "nca")


def _record(autofill: Autofill) -> Record:
    terrain = terrain_of(autofill)
    assert terrain is not None, "the caller has seen that it is a pillbox"
    return terrain
