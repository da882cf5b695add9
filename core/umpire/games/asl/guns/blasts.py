"""Extends the charts that attack a vehicle without a To Kill roll, for those aboard."""

from msgspec.structs import replace

from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.guns import collateral
from umpire.games.asl.guns.collateral import Blast
from umpire.games.asl.guns.vehicle import ABOARD, SIDES, read_vehicle
from umpire.games.asl.hits.handing_on import as_typed
from umpire.games.asl.ift_figures import CHARGE_FP, MOLOTOV_FP
from umpire.games.asl.weather.cushion import is_soft
from umpire.model.answers import FollowUp, Procedure, RollOutcome

FLAMETHROWER_FP = 24  # A22.1
AIR_BURST_DRM = -1  # B13.3
ANTI_TANK_MINE_FP = 16  # B28.52


def extend_flame(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Flame makes a Specific Collateral Attack, which takes only the CE DRM (A22.34, A22.612)."""
    autofill = sheet.autofill
    fp = autofill["fp"]
    if autofill["weapon"] == "ft":
        fp = fp or FLAMETHROWER_FP
        if autofill["long_range"]:
            fp //= 2
    elif fp is not None:
        fp += MOLOTOV_FP
    return collateral.add_to(sheet, procedure, Blast(fp=fp, fails_with="thrower-breaks"))


def extend_shellfire(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Those aboard take a normal hit even from a critical one, and no DRM for armour (C3.74)."""
    autofill = sheet.autofill
    fp = autofill["fp"]
    if autofill["hit"] != "oba":
        fp //= 2  # C3.33
    tem = autofill["collateral_tem"]
    if tem is None:
        tem = autofill["tem"] + _cushion(sheet)
    drm = autofill["other"]
    if autofill["air_burst"]:
        drm += AIR_BURST_DRM
    return collateral.add_to(sheet, procedure, Blast(fp=fp, tem=tem, drm=drm))


def extend_unarmoured(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Those aboard take the vehicle's own attack, unless a gun's hit has said how it differs."""
    autofill = sheet.autofill
    fp = autofill["collateral_fp"] or autofill["fp"]
    tem = autofill["collateral_tem"]
    drm = 0
    if tem is None:
        tem = 0
        drm = autofill["other"] + _cushion(sheet)
    if autofill["air_burst"]:
        drm += AIR_BURST_DRM
    # An open-topped AFV is here because of an air burst, which only reduces its CE DRM (D5.311).
    has_ce_drm = read_vehicle(autofill).is_afv and autofill["air_burst"]
    blast = Blast(fp=fp, tem=tem, drm=drm, is_unprotected=True, has_ce_drm=has_ce_drm)
    blast = replace(blast, reduced_ce_drm=autofill["ce_drm"])
    return collateral.add_to(sheet, procedure, blast)


def _cushion(sheet: Worksheet) -> int:
    """Return the TEM of mud or deep snow, which a General Collateral Attack has too (D.8B)."""
    return 1 if is_soft(sheet.autofill) and sheet.autofill["cushioned"] == "yes" else 0


def extend_mines(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Mines attack those aboard a vehicle that they immobilize (B28.43, B28.52).

    A hull of 1 or more shields the crew, and a hull of 0 nobody.
    """
    autofill = sheet.autofill
    is_soft = bool(sheet.value("_soft"))
    fp = int(sheet.value("_strength"))
    roll = 0
    if autofill["kind"] == "anti-tank":
        fp = ANTI_TANK_MINE_FP
        roll = 1  # The die that sets them off comes first.
    blast = Blast(fp=fp, is_unprotected=is_soft, has_ce_drm=not is_soft, spares_crew=not is_soft)
    return collateral.add_to(sheet, procedure, blast, only_after="immobilized", roll=roll)


def extend_position(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """A DC that is poorly placed attacks those aboard with a new roll (C7.346)."""
    if not collateral.is_anyone_vulnerable(read_vehicle(sheet.autofill), Blast(fp=CHARGE_FP)):
        return procedure
    names = ("vehicle", *ABOARD, *SIDES, "phase")
    inputs = {"fp": CHARGE_FP, "charge": True, **as_typed(sheet.autofill, *names)}
    attack = FollowUp("collateral", inputs, "The DC against those aboard")

    def follow(outcome: RollOutcome) -> list[FollowUp]:
        return [attack] if outcome.code == "poor" else []

    return replace(procedure, follow=follow)


def extend_collateral(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Extend the Collateral Attack's own chart, for dice that nothing else reads."""
    autofill = sheet.autofill
    is_unarmoured = autofill["unarmored"]
    blast = Blast(
        fp=autofill["fp"],
        tem=autofill["tem"],
        drm=autofill["other"],
        is_unprotected=is_unarmoured,
        has_ce_drm=not is_unarmoured,
        fails_with="weapon-destroyed",
    )
    if not collateral.is_anyone_vulnerable(read_vehicle(autofill), blast):
        raise Question("Nobody aboard is Vulnerable. Say who is exposed.", "crew_exposed")
    return collateral.add_to(sheet, procedure, blast)
