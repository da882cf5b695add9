"""A shot as To Hit's inputs describe it, once the counters have filled them in."""

from typing import Literal

from msgspec import Struct

from umpire.games.asl.dice_events import Phase

TargetType = Literal["vehicle", "infantry", "area"]


class Shot(Struct, frozen=True):
    """Each field is the input or the ruling of that name, and the chart's file has its help."""

    range: int
    situation: str
    phase: Phase
    target: TargetType
    ammo: str
    year: int | None
    enemy_san: int

    # The weapon
    th: int | None
    mount: Literal["T", "ST", "NT", "other"]
    barrel: Literal["normal", "short", "L", "LL"]
    caliber: int
    apcr: bool
    red: bool
    stabilized: bool
    rof: int
    breakdown: int
    circled: bool
    low_ammo: bool
    ammo_shortage: bool
    frost: int
    depletion: int | None
    towed: bool
    mortar: bool
    latw: bool
    captured: bool
    non_qualified: bool
    backblast: bool
    desperation: bool
    tk: int | None
    he_fp: int | None

    # The firer
    opportunity: bool
    cover: bool
    pinned: bool
    intensive: bool
    immobilize: bool
    spotted: bool
    mounted: bool
    area_fire: bool
    inexperienced: bool
    acquired: int
    bore_sighted: bool
    other: int

    # The target
    terrain: str
    tem: int
    hexside: Literal["none", "hedge", "wall", "bocage"]
    hull_down: bool
    air_burst: bool
    floors: int
    movement: Literal["stationary", "moved", "non-stopped", "dashing", "started"]
    target_aim: Literal["full", "restricted", "limited"]
    ffnam: bool
    ffmo: bool
    cavalry: bool
    motorcyclist: bool
    concealed: bool
    size: str
    at_gun: str
    armor: int
    unarmored: bool
    target_overstacked: int

    # The rulings
    case_a_in_cover: Literal["doubled", "as-card"]
    small_caliber: Literal["flat", "by-range"]

    @property
    def is_short_of_ammunition(self) -> bool:
        """A captured weapon has its own penalty instead (A21.11)."""
        return self.ammo_shortage and not self.captured

    @property
    def is_at_moving_vehicle(self) -> bool:
        return self.movement not in ("stationary", "dashing") and not self.motorcyclist
