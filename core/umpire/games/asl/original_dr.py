"""What an original 2, 12 or doubles sets off."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.dice_events import cower_columns
from umpire.model.answers import Reading
from umpire.model.dice import Faces
from umpire.typed.text import counted

Events = dict[int, tuple[str, ...]]

MORALE_EVENTS: Events = {2: ("heat-of-battle",), 12: ("casualty-reduction",)}


def close_combat_events(mmc: bool) -> Events:
    return {2: ("attacker-may-withdraw", *_new_leader(mmc)), 12: ("defender-may-withdraw",)}


def assess(sheet: Worksheet) -> None:
    by_roll: dict[str, Events] = {
        "mc": MORALE_EVENTS,
        "rally": MORALE_EVENTS,
        "self-rally": {**MORALE_EVENTS, 2: _new_leader(sheet["mmc"])},
        "cc": close_combat_events(sheet["mmc"]),
        "wind": {2: ("wind-change",), 12: ("gusts",)},
        "ift": {12: ("malfunction",) if sheet["mg"] else ()},
    }
    cower = cower_columns(sheet) if sheet["roll"] == "ift" else 0

    def read(faces: Faces) -> Reading:
        shift = -cower if faces[0] == faces[1] else 0
        events = (("cower",) if shift else ()) + by_roll[sheet["roll"]].get(sum(faces), ())
        remark = f"{counted(-shift, 'column')} left" if shift else "" if events else "Nothing more"
        return Reading("ok", {"shift": shift}, str(sum(faces)), events, remark=remark)

    sheet.read, sheet.faces_matter = read, True
    sheet.summary = "Never modified"


def _new_leader(mmc: bool) -> tuple[str, ...]:
    return ("leader-creation",) if mmc else ()
