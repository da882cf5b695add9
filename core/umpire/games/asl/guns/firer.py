"""Fills in To Hit's plain inputs for the firer, from the phase and from a named gun."""

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.guns.gun import Gun, Kind, Launcher
from umpire.games.asl.guns.shells import Shell
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind

ROWS_BY_PHASE = {
    "MPh": "defensive-stopped",
    "DFPh": "defensive-stopped",
    "AFPh": "advancing-stopped",
}
"""This is the row of the To Hit card for a firer that stands still."""
BARRELS = {"": "normal", "*": "short", "L": "L", "LL": "LL"}
ATR_RANGE = 12  # C13.22
MG_RANGE = 16  # A9.4
_JUNE = 6


def fill_in_phase(autofill: Autofill) -> None:
    if row := ROWS_BY_PHASE.get(autofill["phase"]):
        autofill.offer("situation", row, shown=True)


def fill_in_gun(autofill: Autofill, shell: Shell) -> None:
    gun = shell.gun
    _check_that_it_can_fire(autofill, shell)
    autofill.offer("in_vehicle", gun.is_in_vehicle)
    autofill.offer("barrel", BARRELS[gun.counter.barrel])
    autofill.offer("apcr", shell.ammo in ("apcr", "apds") or gun.is_squeeze_bore)
    autofill.offer("depletion", shell.depletion)
    if "circled" in gun.counter.traits:
        autofill.offer("circled", True)
    if "lowammo" in gun.counter.traits:
        autofill.offer("low_ammo", True)
    _fill_in_colour(autofill, gun)
    if gun.launcher:
        _fill_in_launcher(autofill, gun, gun.launcher)
    else:
        autofill.offer("caliber", gun.caliber)
    if gun.is_only_a_calibre:
        return

    is_latw = gun.is_support_weapon and gun.kind in (Kind.ATR, Kind.SHAPED_CHARGE)
    autofill.offer("latw", is_latw)
    autofill.offer("towed", not (gun.is_in_vehicle or is_latw))
    autofill.offer("mortar", gun.kind is Kind.MORTAR)
    autofill.offer("mount", _mount(gun))
    autofill.offer("stabilized", "gyro" in gun.counter.traits)
    _fill_in_rof_and_breakdown(autofill, gun)
    _fill_in_hatches(autofill, gun)
    if is_latw and not autofill["mounted"]:
        _fill_in_row_on_foot(autofill)
    if gun.is_support_weapon and gun.machine_gun and not gun.machine_gun.is_heavy_mg:
        autofill.bar("bore_sighted", Clause(ALWAYS, "not for an LMG", checked("C6.41")))


def _check_that_it_can_fire(autofill: Autofill, shell: Shell) -> None:
    gun = shell.gun
    counter = gun.counter
    if "malf" in counter.traits:
        raise Refusal("The gun has malfunctioned. Repaired, recall it by name.", checked("A9.7"))
    if autofill["year"] is None and counter.depends_on_the_year(shell.ammo):
        raise Question(f"Its {shell.ammo.upper()} depends on the year. Set that.", "year")
    if autofill["month"] is None and counter.depends_on_the_month(shell.ammo, autofill["year"]):
        raise Question(f"Its {shell.ammo.upper()} depends on the month. Set that.", "month")
    if shell.depletion == 0 and counter.is_listed:
        raise Refusal(f"The {counter.label} has no {shell.ammo.upper()}.", checked("C8.1"))
    if shell.depletion == 0:
        raise Refusal(f"The gun has run out of {shell.ammo.upper()}.", checked("C8.9"))
    if counter.reach and autofill["range"] not in counter.reach:
        reach = f"{counter.reach[0]} to {counter.reach[-1]}"
        raise Refusal(f"The {counter.label} fires at {reach} hexes.", checked("C2.25, C9.4"))
    if autofill["intensive"] and "noif" in counter.traits:
        raise Refusal(f"The {counter.label} has no Intensive Fire.", checked("C5.63"))
    year = autofill["year"]
    first_year = gun.maker.heat_from
    if shell.ammo == "heat" and not gun.launcher and year and year < first_year:
        raise Refusal(f"This nation has no HEAT before 19{first_year}.", checked("C8.3"))

    if gun.kind is Kind.ATR:
        _check_range(autofill, ATR_RANGE, "An ATR", "C13.22")
    if gun.kind is Kind.MG:
        if gun.machine_gun is None:
            raise _whose_machine_gun(gun)
        reach_of_mg = min(gun.machine_gun.range, MG_RANGE)
        _check_range(autofill, reach_of_mg, f"The {counter.gun}", "A9.61")


def _whose_machine_gun(gun: Gun) -> Question:
    advice = f"No {gun.maker.name} one is known. Check the nations, and whether it is captured."
    if gun.maker.name == NO_NATION:
        advice = "Set the nation, under G."
    return Question(f"Whose {gun.counter.gun}? {advice}", "gun")


def _check_range(autofill: Autofill, reach: int, weapon: str, rule: str) -> None:
    if autofill["range"] > reach:
        hexes = "1 hex" if reach == 1 else f"{reach} hexes"
        raise Refusal(f"{weapon} reaches {hexes}.", checked(rule))


def _fill_in_colour(autofill: Autofill, gun: Gun) -> None:
    """If the colour depends on a year that is not known, `to_hit_number` asks where it matters."""
    autofill.offer("red", bool(gun.has_red_numbers(autofill["year"])))
    if gun.counter.light or gun.counter.traits & {"red", "black"}:
        return
    label = "Red or black numbers"
    if gun.maker.name == NO_NATION:
        label = "With no nation, black numbers unless Red numbers is set"
    autofill.steps.append(Step("colour", StepKind.BASIS, label, gun.maker.source))


def _mount(gun: Gun) -> str:
    if gun.is_support_weapon:
        return "other"  # It has no Covered Arc (C3.2, C9.2).
    if gun.counter.mount:
        return gun.counter.mount
    return "other" if gun.counter.light else "NT"


def _fill_in_rof_and_breakdown(autofill: Autofill, gun: Gun) -> None:
    rof = 0
    breakdown = USUAL_BREAKDOWN
    if gun.machine_gun:
        rof = gun.machine_gun.rof
        breakdown = gun.machine_gun.breakdown
    elif gun.launcher:
        breakdown = gun.launcher.breakdown
    autofill.offer("rof", gun.counter.figures.get("rof", rof))
    autofill.offer("breakdown", gun.counter.figures.get("b", breakdown))


def _fill_in_hatches(autofill: Autofill, gun: Gun) -> None:
    """Settle Case I, which is only for a closed-topped AFV (C5.9)."""
    counter = gun.counter
    if counter.is_open_topped:
        if autofill["buttoned_up"]:
            raise Refusal("An open-topped AFV must be CE to fire its gun.", checked("D5.3"))
    elif counter.is_vehicle and not counter.is_afv:
        autofill.fix("buttoned_up", False, "only for an AFV")
    elif counter.is_afv or counter.has_cramped_turret:
        if counter.has_cramped_turret:
            label = f"Buttoned up, as its {counter.turret.upper()} requires"
            autofill.offer("buttoned_up", True, label, checked("C5.9, D1.321"))
        if autofill["pinned"]:
            autofill.fix("pinned", False, "a closed AFV buttons up instead (A7.82)")
            autofill.offer("buttoned_up", True, "Buttoned up, by its Pin", checked("A7.82"))


def _fill_in_row_on_foot(autofill: Autofill) -> None:
    """Infantry is never a Bounding Firer, whether or not it has moved (C5.3, C5.34)."""
    if autofill["situation"] == "advancing-stopped-moved":
        autofill.fix("situation", "advancing-stopped", "infantry is no Bounding Firer")


def _fill_in_launcher(autofill: Autofill, gun: Gun, launcher: Launcher) -> None:
    name = gun.counter.gun
    hexes = autofill["range"]
    year = autofill["year"]
    if year and year < launcher.first_year:
        raise Refusal(f"There is no {name} before 19{launcher.first_year}.", checked("C13"))
    _check_range(autofill, len(launcher.to_hit) - 1, f"The {name}", "C13.32, C13.42")
    if launcher.is_panzerfaust:
        _check_panzerfaust(autofill, gun)

    number = launcher.to_hit[hexes]
    if not autofill.is_set("th"):
        step = Step("th", StepKind.FIGURE, f"{name} at {hexes}", launcher.source, number)
        autofill.steps.append(step)
    autofill.offer("th", number)
    if not launcher.has_backblast:
        autofill.fix("backblast", False, "it has no backblast")
        autofill.fix("desperation", False, "it has no backblast")


def _check_panzerfaust(autofill: Autofill, gun: Gun) -> None:
    if not gun.maker.has_panzerfausts:
        raise Refusal("Only Germans, Finns and Axis Minors have Panzerfausts.", checked("C13.3"))
    if autofill["range"] <= 1:
        return
    if gun.maker.name == "finnish":
        _check_range(autofill, 1, "A Finnish PF", "C13.32")
    if gun.maker.name == "axis-minor":
        _check_range(autofill, 2, "An Axis Minor PF", "A25.85")
    year = autofill["year"]
    if year is None:
        question = "Which year is it? A PF reaches 2 hexes from June 1944, and 3 in 1945 (C13.32)."
        raise Question(question, "year")
    month = autofill["month"]
    if month is not None:
        autofill.fix("before_june", year == 44 and month < _JUNE, "the match's month decides it")
    elif year == 44 and autofill.is_set("phase") and not autofill["before_june"]:
        raise Question("Which month is it? A PF reaches 2 hexes from June 1944 (C13.32).", "month")
    if year < 44 or (year == 44 and autofill["before_june"]):
        _check_range(autofill, 1, "Before June 1944 a PF", "C13.32")
    if year == 44:
        _check_range(autofill, 2, "In 1944 a PF", "C13.32")
        autofill.note("date", "It is June or later, unless Before June is set", "C13.32")
