"""To Hit: the cases that data cannot say, and what the dice make of a shot."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.dice_events import COLOURED_FIRST, Weapon, sniper
from umpire.games.asl.guns import to_hit_effects
from umpire.games.asl.guns.notation import LIGHT_WEAPONS, MACHINE_GUNS
from umpire.games.asl.guns.to_hit_inputs import Shot, TargetType
from umpire.games.asl.guns.to_hit_number import look_up
from umpire.model.answers import Casts, Procedure, RollOutcome
from umpire.model.dice import Faces, Roll
from umpire.model.steps import Step
from umpire.parsing.numbers import signed

THIRD_DIE = Roll(1, name="the die that settles an original 2")

Strike = tuple[str, str]
"""An outcome, and where the hit would land on a vehicle."""
CRITICAL, TURRET, HULL, MISS = (
    ("critical", "hull"),
    ("hit", "turret"),
    ("hit", "hull"),
    ("miss", ""),
)
IMPROBABLE_HIT = (CRITICAL, TURRET, HULL, MISS, MISS, MISS)
ONLY_A_TWO_HITS = (CRITICAL, HULL, HULL, HULL, HULL, HULL)
MULTIPLE_HIT_CALIBERS = range(15, 41)
NIMBLE_MORTARS = range(76, 83)
_SMOKE = {
    "smoke": "Place Smoke: +3 if it is the first fire of the PFPh, or else Dispersed",
    "wp": "Place WP: +2 if it is the first fire of the PFPh, or else Dispersed",
}


def procedure(sheet: Worksheet) -> Procedure:
    shot = sheet.typed(Shot)
    is_direct_area = shot.target == "area" and not shot.mortar and sheet.filling["vehicle"]
    if (shot.target == "vehicle" or is_direct_area) and shot.hexside == "wall" and shot.tem < 1:
        shot = shot._replace(hull_down=True)
    if shot.hull_down:
        sheet.trace.append(sheet.rule("hull_down"))
    if shot.cover and shot.case_a_in_cover == "doubled":
        _double_case_a(sheet)
    doubled = sheet.cell("situations", shot.situation, "C4") == "yes" and not shot.stabilized
    if doubled:
        sheet.trace.append(sheet.rule("doubled")._replace(case="C4"))
    sheet.trace.sort(key=lambda step: (not step.case, step.case))
    red = (shot.red and not shot.latw) or shot.captured or shot.non_qualified
    th, drm = look_up(sheet, shot, red) if shot.th is None else shot.th, sheet.drm
    # With the lower die doubled, the best way to throw a total has the lowest die that it can.
    hitting = [n for n in range(2, 13) if n + doubled * max(n - 6, 1) + drm <= th]
    highest = max(hitting, default=None)
    need = f"DR+low<={th - drm}" if doubled else f"need <={highest}"
    need = "no DR hits" if highest is None else need
    target, gun = shot.target, _gun(sheet, shot)
    # A LATW's own table gives a critical hit on an original 2, whatever the target.
    critical_as = "vehicle" if shot.latw and shot.th is not None else target
    may_hit_twice = target != "area" and not (shot.latw or shot.immobilize)
    light = next((word for word in shot.gun.split() if word in LIGHT_WEAPONS), "")
    is_machine_gun, is_panzerfaust = light in MACHINE_GUNS, to_hit_effects.is_panzerfaust(shot)
    is_removed = light.startswith(("baz", "psk"))

    def read(casts: Casts) -> RollOutcome | Roll:
        faces = sum(casts, ())
        original, extra = faces[0] + faces[1], min(faces[:2]) * doubled
        final = original + extra + drm
        if shot.depletion is not None and original > shot.depletion:
            return _without_ammunition(gun, original, shot.depletion)
        strike = _strike(faces, final, th, critical_as)
        if strike is None:
            return THIRD_DIE
        if strike == CRITICAL and is_machine_gun:  # C3.7
            strike = HULL
        is_hidden = shot.hull_down and strike == HULL and not (faces[2:] and final <= th)
        if shot.hull_down and strike[1] == "hull" and not shot.immobilize:  # C3.7, C3.9
            strike = MISS if is_hidden else (strike[0], "turret")
        is_self_harm = is_panzerfaust and original >= 12 - shot.inexperienced  # C13.36
        strike = MISS if is_self_harm else strike
        if shot.immobilize:
            strike = HULL if strike[1] == "hull" and not shot.hull_down else MISS
        twice = may_hit_twice and faces[0] == faces[1] and strike[0] == "hit" and final <= th
        notes: tuple[Step, ...] = (sheet.rule("third_die"),) if faces[2:] else ()
        if twice and shot.th is not None:
            notes += (sheet.rule("unknown_caliber"),)
        events = (
            *([strike[1]] if strike[1] and target == "vehicle" else ()),
            *(["immobilized"] if strike[1] and shot.immobilize else ()),
            *(["multiple-hits"] if twice and shot.caliber in MULTIPLE_HIT_CALIBERS else ()),
            *(["last-round"] if original == shot.depletion else ()),
            *(["firer-reduced"] if is_self_harm else ()),
            *_weapon_events(gun, faces[0], original, is_removed),
            *sniper(original, shot.enemy_san, shot.phase),
        )
        notes += (
            (sheet.rule("x_number"),) if shot.latw and not light and "malfunction" in events else ()
        )
        added = "".join(f" {signed(part)}" for part in (extra, drm) if part)
        working = f"{original}{added}{f' = {final}' if added else ''} against {th}"
        remark = "It would strike the hidden hull" if is_hidden else ""
        remark = _SMOKE.get(shot.ammo, "") if strike[1] else remark
        return RollOutcome(
            strike[0],
            {"final": final},
            working,
            events,
            notes,
            None,
            remark,
            {},
            {"coloured": faces[0]},
        )

    return Procedure(
        f"TH {th} · DRM {signed(drm)} · {need}",
        {"th": th, "drm": drm, "lower_die_doubled": doubled, "red": red, "highest_hit": highest},
        COLOURED_FIRST,
        read,
        follow=lambda outcome: to_hit_effects.effect_roll(sheet, shot, outcome),
        chain=to_hit_effects.fate_of_vehicle(sheet, shot),
    )


def _weapon_events(gun: Weapon, coloured: int, original: int, is_removed: bool) -> tuple[str, ...]:
    """A weapon with an X# is removed where another would malfunction (A9.7)."""
    events = gun.events(coloured, original)
    return ("weapon-destroyed",) if is_removed and "malfunction" in events else events


def _without_ammunition(gun: Weapon, original: int, depletion: int) -> RollOutcome:
    """It has not fired, unless it breaks down (C8.9)."""
    events = tuple(event for event in gun.events(6, original) if event != "rof")
    return RollOutcome("no-ammo", {}, f"{original} against depletion number {depletion}", events)


def _gun(sheet: Worksheet, shot: Shot) -> Weapon:
    unfamiliar = shot.captured + shot.non_qualified  # A21.11-.13
    turned = any(step.case == "A" and not step.dropped for step in sheet.trace)
    is_nimble = shot.mortar and shot.caliber in NIMBLE_MORTARS
    slowed = turned and shot.towed and shot.mount == "NT" and not is_nimble  # C2.5
    one_shot = (
        shot.pinned
        or shot.intensive
        or (sheet.cell("situations", shot.situation, "phase") == "AFPh" and not shot.opportunity)
        or (shot.target == "area" and not (shot.mortar or shot.spotted))
    )
    is_green = shot.latw and shot.inexperienced  # A19.32
    rof = 0 if one_shot else shot.rof - unfamiliar - slowed - shot.spotted
    return Weapon(shot.breakdown, 2 * (unfamiliar + shot.intensive) + is_green, rof)


def _strike(faces: Faces, final: int, th: int, target: TargetType) -> Strike | None:
    """None asks for the third die."""
    snake_eyes = faces[:2] == (1, 1)
    if target == "infantry" and 2 * final < th and final <= th:
        return CRITICAL
    if not snake_eyes:
        return MISS if final > th else TURRET if faces[0] < faces[1] else HULL
    if target != "infantry" and final < th:
        return CRITICAL
    if len(faces) < 3:
        return None
    if final > th:
        return IMPROBABLE_HIT[faces[2] - 1]
    if target == "infantry":
        return CRITICAL if faces[2] == 1 or 2 * faces[2] <= th else HULL
    return ONLY_A_TWO_HITS[faces[2] - 1]


def _double_case_a(sheet: Worksheet) -> None:
    source = sheet.chart.notes["cover"].source
    sheet.trace = [
        step._replace(value=2 * step.value, label=f"{step.label}, doubled", source=source)
        if step.case == "A" and not step.dropped
        else step
        for step in sheet.trace
    ]
