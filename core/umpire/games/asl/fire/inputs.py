"""The inputs of the Infantry Fire Table, as one typed value."""

from typing import Literal

from msgspec import Struct

from umpire.engine.autofill import Autofill
from umpire.games.asl.dice_events import Phase
from umpire.text.numbers import Number


class IftInputs(Struct, frozen=True, kw_only=True):
    """Each field is the input of that name, which `ift.toml` explains."""

    firers: str
    targets: str
    fp: Number
    fire: Literal[
        "prep",
        "first",
        "subsequent",
        "protective",
        "final",
        "final-marked",
        "advancing",
        "opportunity",
    ]
    hexes: int | None
    range: Literal["normal", "long", "point-blank", "same-hex", "far-above"]
    spraying: bool
    snap_shot: bool
    bore_sighted: bool
    molotov: bool

    # The firers
    leadership: int
    directed: bool
    steady: bool
    inexperienced: bool
    pinned: bool
    firer_drm: int
    locations: int | None
    ammo_shortage: bool
    frost: int
    elr: int

    # Their weapon
    breakdown: int
    rof: int
    weapon_fp: Number | None
    hero_mg: bool
    heavy_mg: bool
    captured: bool
    ordnance: Literal["no", "hit", "area", "critical"]
    mortar: bool
    piercing: bool
    on_area: bool
    collateral: Literal["no", "passengers", "riders"]
    after_shot: Literal["done", "kept-rof", "spent"]

    # The target
    units: int
    target_morale: int | None
    concealed: bool
    air_burst: bool
    aboard: Literal["no", "crew", "truck"]
    at_gun: Literal["no", "gun", "shield"]

    # The match
    enemy_san: int
    phase: Phase
    year: int | None

    @property
    def is_ordnance(self) -> bool:
        return self.ordnance != "no"


def read_inputs(autofill: Autofill) -> IftInputs:
    """Return the inputs as they stand, which before any are filled in is as they were typed."""
    values = {name: autofill[name] for name in IftInputs.__annotations__}
    return IftInputs(**values)
