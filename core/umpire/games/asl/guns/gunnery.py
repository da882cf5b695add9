"""Extends To Hit with what a named gun, its ammunition and its target's counter say."""

from umpire.engine.filling import Filling
from umpire.engine.refusal import Refusal
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.guns import armour
from umpire.games.asl.guns.notation import Machine, read_machine
from umpire.games.asl.guns.shells import SQUEEZE_BORES, Shell
from umpire.model.answers import Procedure, RollOutcome, Sequel
from umpire.model.inputs import Value
from umpire.model.rosters import Left, Repeat
from umpire.model.source import Mark, Source, checked
from umpire.model.steps import Step, StepKind

RED_NATIONS = ("italian", "finnish", "russian", "axis-minor", "allied-minor", "partisan")
FIRST_BLACK_AMERICAN_YEAR = 44
BARRELS = {"": "normal", "*": "short", "L": "L", "LL": "LL"}
SMOKE = ("smoke", "wp")
MOST_ACQUIRED = 2
_COLOURS = Source(Mark.CHECKED, "C3.3", "kehannan/ruleschat")
_COMES_BACK = ("vehicle", "targets", "target", "range", "terrain", "facing", "ammo")


def fill_in(filling: Filling) -> None:
    gun = armour.gun_of(filling) if filling["gun"] else None
    is_mortar = gun is not None and "mortar" in gun.traits
    is_baz = gun is not None and gun.light.startswith("baz")
    if is_mortar or (filling["ammo"] in SMOKE and not is_baz):
        filling.offer("target", "area", shown=True)
    elif (
        filling["targets"] or filling["at_gun"] != "no" or filling["ammo"] == "wp"
    ) and not filling["vehicle"]:
        filling.offer("target", "infantry", shown=True)
    if filling["vehicle"]:
        armour.fill_in_vehicle(filling)
        if filling["target"] == "infantry" and read_machine(filling["vehicle"]).front:
            raise Refusal("The Infantry Target Type cannot hit an AFV.", checked("C3.41"))
        for name in ("armor", "turret_armor"):
            filling.offer(name, filling.chart.inputs[name].default)
    if gun:
        usual = "ap" if filling["target"] == "vehicle" else "he"
        shell = armour.shell_of(filling, "apcr" if filling["apcr"] else usual)
        _fill_in_gun(filling, gun, shell)
        _fill_in_effect(filling, shell)


def _fill_in_gun(filling: Filling, gun: Machine, shell: Shell) -> None:
    if "malf" in gun.traits:
        raise Refusal("The gun has malfunctioned. Repaired, recall it by name.", checked("A9.7"))
    if gun.figures.get(shell.ammo) == 0:
        raise Refusal(f"The gun has run out of {shell.ammo.upper()}.", checked("C8.9"))
    if gun.reach and filling["range"] not in gun.reach:
        reach = f"{gun.reach.start} to {gun.reach.stop - 1}"
        raise Refusal(f"The {gun.label} fires at {reach} hexes.", checked("C2.25, C9.4"))
    if gun.light:
        from umpire.games.asl.guns import light_weapons  # it needs the counters

        light_weapons.fill_in(filling, gun)
        return
    figures: dict[str, Value] = {
        "caliber": gun.caliber,
        "barrel": BARRELS[gun.barrel],
        "apcr": shell.ammo in ("apcr", "apds") or gun.gun in SQUEEZE_BORES,
        "red": _is_red(filling, gun),
        "depletion": gun.figures.get(shell.ammo),
    }
    whole: dict[str, Value] = {
        "mount": gun.mount or ("other" if "mortar" in gun.traits and gun.caliber <= 60 else "NT"),
        "rof": gun.figures.get("rof", 0),
        "breakdown": gun.figures.get("b", 12),
        "stabilized": "gyro" in gun.traits,
        "towed": not gun.is_vehicle,
        "mortar": "mortar" in gun.traits,
    }
    # A calibre alone says nothing of the mount or the ROF, so those fields stay.
    for name, value in (figures | whole if gun.name or gun.words[1:] else figures).items():
        filling.offer(name, value)


def _is_red(filling: Filling, gun: Machine) -> bool:
    nation, year = filling["nationality"], filling["year"]
    if gun.traits & {"red", "black"}:
        return "red" in gun.traits
    is_open = nation == "other" or (nation == "american" and year is None)
    if is_open and filling["range"] > 6 and filling["target"] != "area" and not filling["red"]:
        what = "the nation" if nation == "other" else "the year"
        filling.note(
            "colour",
            f"Red numbers, if this gun has them: set {what}, under G",
            "C3.3",
            left_out=True,
        )
    filling.steps.append(Step("colour", StepKind.BASIS, "Red or black numbers", _COLOURS))
    is_early = nation == "american" and (year or 99) < FIRST_BLACK_AMERICAN_YEAR
    return nation in RED_NATIONS or is_early or (nation == "french" and gun.is_vehicle)


def _fill_in_effect(filling: Filling, shell: Shell) -> None:
    if filling["target"] == "vehicle":
        armour.fill_in_shell(filling, shell)
    elif shell.ammo not in SMOKE:
        if filling["target"] == "area" and shell.ammo != "he":
            raise Refusal("The Area Target Type takes HE or smoke.", checked("C3.33"))
        terrain = filling.game.records["terrain"].entries[filling["terrain"]]
        is_sheltered = terrain.fields["building"] or filling["hexside"] == "wall"
        is_sheltered = is_sheltered or filling["at_gun"] != "no"
        if shell.ammo == "heat" and filling.is_set("terrain") and not is_sheltered:
            reason = "HEAT needs infantry that has a wall, a building, rubble or a pillbox."
            raise Refusal(reason, checked("C8.31"))
        filling.offer("he_fp", shell.firepower().value)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    if not sheet.filling["gun"]:
        return procedure
    return procedure._replace(sequels=(lambda outcome: _after(sheet, outcome),))


def _after(sheet: Worksheet, outcome: RollOutcome) -> Sequel:
    facts, events = sheet.filling, outcome.events
    gun = now = read_machine(facts["gun"])
    changed: dict[str, object] = {"hexspines": 0, "acquired": _acquired(sheet, outcome)}
    if outcome.code == "no-ammo":  # it has not fired, so it has not turned either (C8.9)
        del changed["hexspines"]
    if outcome.code == "no-ammo" or "last-round" in events:
        now, changed["ammo"] = now.without(facts["ammo"]), "usual"
    now = now.malfunctioned() if "malfunction" in events else now
    changed["gun"] = str(now)
    words = (
        "another shot" if outcome.code == "no-ammo" else "the gun's next shot" * ("rof" in events)
    )
    along = {name: sheet.inputs[name] for name in _COMES_BACK} | changed
    kept = {
        name: v
        for name, v in along.items()
        if name != "gun" and v != sheet.chart.inputs[name].default
    }
    left = [
        Left(
            "weapon", str(gun), "" if "weapon-destroyed" in events else str(now), False, "gun", kept
        )
    ]
    left += [Left("weapon", facts["vehicle"], facts["vehicle"], True)] * bool(facts["vehicle"])
    return Sequel(
        {"acquired": changed["acquired"]}, left=tuple(left), repeat=Repeat(changed, words)
    )


def _acquired(sheet: Worksheet, outcome: RollOutcome) -> int:
    """For its next shot at this target (C6.5)."""
    facts = sheet.filling
    is_dropped = any(step.input == "acquired" and step.dropped for step in sheet.trace)
    held: int = (
        0
        if is_dropped and not (facts["immobilize"] or facts["bore_sighted"])
        else facts["acquired"]
    )
    if "malfunction" in outcome.events or facts["latw"] or facts["caliber"] < 20:
        return 0
    if outcome.code == "no-ammo":
        return held
    is_unseen = facts["concealed"] and facts["target"] != "area"  # C6.57
    return 0 if facts["ammo"] in SMOKE or is_unseen else min(held + 1, MOST_ACQUIRED)
