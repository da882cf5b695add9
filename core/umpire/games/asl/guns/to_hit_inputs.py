"""What To Hit's Python reads of the situation."""

from typing import Literal, NamedTuple

from umpire.games.asl.dice_events import Phase

TargetType = Literal["vehicle", "infantry", "area"]


class Shot(NamedTuple):
    range: int
    situation: str
    target: TargetType
    opportunity: bool
    cover: bool
    tem: int
    th: int | None
    mount: Literal["T", "ST", "NT", "other"]
    barrel: Literal["normal", "short", "L", "LL"]
    caliber: int
    apcr: bool
    red: bool
    stabilized: bool
    rof: int
    breakdown: int
    towed: bool
    mortar: bool
    captured: bool
    non_qualified: bool
    latw: bool
    pinned: bool
    intensive: bool
    immobilize: bool
    spotted: bool
    movement: Literal["stationary", "moved", "non-stopped", "dashing", "started"]
    target_aim: Literal["full", "restricted", "limited"]
    ffnam: bool
    ffmo: bool
    cavalry: bool
    hexside: Literal["none", "hedge", "wall"]
    air_burst: bool
    tk: int | None
    he_fp: int | None
    gun: str
    inexperienced: bool
    desperation: bool
    ammo: str
    hull_down: bool
    depletion: int | None
    enemy_san: int
    phase: Phase
    case_a_in_cover: Literal["doubled", "as-card"]
    small_caliber: Literal["flat", "by-range"]
