"""Looking up what is printed on a counter, and what is assumed of one that is not known."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from umpire.games.asl.counters.counter import (
    LEADER,
    MMC,
    NO_NATION,
    OTHER_WEAPONS,
    PRINTED_MG,
    VEHICLE_MG,
    Counter,
    printed,
)
from umpire.games.asl.counters.suffixes import SIZES
from umpire.games.asl.counters.units import HERO_MORALE, Profile, Quality, Size
from umpire.model.records import Record, Records
from umpire.model.source import TYPED, Mark, Source, checked
from umpire.text.names import nearest
from umpire.text.wording import listed

ASSUMED = Source(Mark.UNVERIFIED, reference="its printed numbers")
SMALLEST_SQUAD_FP = 4
VEHICLE_MG_RANGES = {"b": 8, "c": 12, "aa": 8}  # D1.81-.83

_NAMELESS_SQUAD = re.compile(r"morale ([0-9]+)")
"""No player can type this name, since it has a space in it."""


class UnclearError(Exception):
    """The nation has no such counter, or has several. The message asks which is meant."""


def nameless_squad(morale: int) -> Counter:
    """Return the counter of a squad that a player has described by its morale alone."""
    return Counter(f"morale {morale}")


def profile_of(counter: Counter, nation: str, records: Mapping[str, Records]) -> Profile:
    """Look up one of a nation's counters, or raise `UnclearError`."""
    if MMC.fullmatch(counter.name):
        return _multi_man(counter, nation, records)
    if found := _NAMELESS_SQUAD.fullmatch(counter.name):
        return _unknown_multi_man(counter, nation, SMALLEST_SQUAD_FP, 0, int(found[1]), why="")
    if found := LEADER.fullmatch(counter.name):
        return _leader(counter, nation, int(found[1]), int(found[2]), records["leaders"])
    if counter.name == "hero":
        return Profile(
            counter=counter,
            size=Size.HERO,
            source=checked("A15.2"),
            nation=nation,
            fp=1,
            range=4,
            morale=HERO_MORALE,
            broken_morale=HERO_MORALE,
        )
    return _with_typed_figures(_weapon(counter, nation, records))


# Weapons


def _weapon(counter: Counter, nation: str, records: Mapping[str, Records]) -> Profile:
    weapon = Profile(counter=counter, size=Size.OTHER_WEAPON, source=TYPED, nation=nation)
    if counter.name == "atr":
        weapon = replace(weapon, source=checked("C13.24"), fp=1, range=12)
    if counter.name in OTHER_WEAPONS:
        return weapon
    if found := VEHICLE_MG.fullmatch(counter.name):
        reach = VEHICLE_MG_RANGES[found[1]]
        source = checked("D1.8")
        return replace(weapon, size=Size.VEHICLE_MG, source=source, fp=int(found[2]), range=reach)
    gun = replace(weapon, size=Size.MG, spraying=True)
    if found := PRINTED_MG.fullmatch(counter.name):
        if counter.rof is None:
            gun = replace(gun, assumed="taken as ROF 0; add :rof2 and :b11 as printed")
        return replace(gun, fp=int(found[1]), range=int(found[2]))
    record = _machine_gun_record(counter.name, nation, records["machine-guns"])
    return replace(
        gun,
        source=record.source,
        fp=int(record.fields["fp"]),
        range=int(record.fields["range"]),
        rof=int(record.fields["rof"]),
        breakdown=int(record.fields["breakdown"]),
        portage=int(record.fields["portage"]),
        repair=int(record.fields["repair"]),
    )


def _machine_gun_record(name: str, nation: str, guns: Records) -> Record:
    ending = f"-{name}"
    if nation + ending in guns.entries:
        return guns.entries[nation + ending]
    makers = [key.removesuffix(ending) for key in guns.entries if key.endswith(ending)]
    maker = makers[0] if makers else "german"  # An overlay's entry may name no maker.
    cause = "No nation is set" if nation == NO_NATION else f"No {nation} one is known"
    raise UnclearError(
        f"Which {printed(name)}? {cause}. Type its maker, as {name}:{maker}, or its numbers, as "
        "mg4-10:rof2:b11."
    )


def _with_typed_figures(weapon: Profile) -> Profile:
    counter = weapon.counter
    if counter.rof is not None:
        weapon = replace(weapon, rof=counter.rof)
    if counter.breakdown is not None:
        weapon = replace(weapon, breakdown=counter.breakdown)
    if counter.portage is not None:
        weapon = replace(weapon, portage=counter.portage)
    return weapon


# Leaders


def _leader(
    counter: Counter, nation: str, morale: int, leadership: int, leaders: Records
) -> Profile:
    leader = Profile(
        counter=counter,
        size=Size.LEADER,
        source=ASSUMED,
        nation=nation,
        morale=morale,
        broken_morale=morale,
        leadership=leadership,
        self_rally=True,
    )
    record = leaders.entries.get(f"{nation}-{counter.name}") or leaders.entries.get(counter.name)
    is_commissar = bool(record and record.fields["commissar"])
    if record and not counter.variant:
        leader = replace(leader, source=record.source, commissar=is_commissar)
        return _with_successors(leader, record)
    if is_commissar or counter.variant == "commissar":
        return replace(leader, source=checked("A25.22"), commissar=True)
    return replace(
        leader,
        replaced=replace(counter, variant="replaced"),
        hardened=replace(counter, variant="hardened"),
        assumed="not a known grade",
    )


# Squads, half-squads and crews


def _multi_man(counter: Counter, nation: str, records: Mapping[str, Records]) -> Profile:
    entries = records[nation].entries if nation in records else {}
    if record := _multi_man_record(counter, entries):
        return _from_record(counter, nation, record)
    why = "no nation is set" if nation == NO_NATION else f"not a known {nation} counter"
    other_names = [key[:3] for key in entries if key[:3] != counter.name]
    if close := nearest(counter.name, other_names):
        why += f" (nearest: {printed(close)})"
    fp, reach, morale = map(int, counter.name)
    return _unknown_multi_man(counter, nation, fp, reach, morale, why)


def _multi_man_record(counter: Counter, entries: Mapping[str, Record]) -> Record | None:
    """Find a counter's record. Those that share their numbers have keys such as "658-ss"."""
    key = f"{counter.name}-{counter.variant}" if counter.variant else counter.name
    if key in entries:
        return entries[key]
    fitting = [key for key in entries if key.partition("-")[0] == counter.name]
    if counter.variant:
        fitting = [key for key in fitting if _is_of_the_kind(entries[key], counter.variant)]
    if len(fitting) > 1:
        options = listed(key.replace("-", ":", 1) for key in fitting)
        raise UnclearError(f"Which {printed(counter.name)}? Type {options}.")
    return entries[fitting[0]] if fitting else None


def _is_of_the_kind(record: Record, variant: str) -> bool:
    return variant in (record.fields["size"], record.fields["corps"])


def _from_record(counter: Counter, nation: str, record: Record) -> Profile:
    fields = record.fields
    if fields["size"] not in SIZES or fields["class"] not in list(Quality):
        raise UnclearError(f"Your file gives {printed(counter.name)} an unknown size or class.")
    fp, reach, morale = map(int, counter.name)
    profile = Profile(
        counter=counter,
        size=Size(str(fields["size"])),
        source=record.source,
        nation=nation,
        fp=fp,
        range=reach,
        morale=morale,
        broken_morale=morale,
        quality=Quality(str(fields["class"])),
        assault=fields["assault"] is True,
        spraying=fields["spraying"] is True,
        underlined=fields["underlined"] is True,
        self_rally=fields["self_rally"] is True,
        corps=str(fields["corps"]),
    )
    broken_morale = str(fields["broken"])
    if broken_morale.isdecimal() and int(broken_morale) > 0:
        profile = replace(profile, broken_morale=int(broken_morale))
    else:
        profile = replace(profile, assumed=f"its broken morale is not known, so taken as {morale}")
    return _with_successors(profile, record)


def _unknown_multi_man(
    counter: Counter, nation: str, fp: int, reach: int, morale: int, why: str
) -> Profile:
    """Take a counter at its printed numbers, as a first line unit."""
    if counter.variant == "reduced":
        size = Size.HALF
        fp = (fp + 1) // 2
    elif counter.variant in SIZES:
        size = Size(counter.variant)
    else:
        size = Size.SQUAD if fp >= SMALLEST_SQUAD_FP else Size.HALF

    replaced = replace(counter, variant="replaced")
    hardened = replace(counter, variant="hardened")
    if size is Size.HALF and counter.variant:
        # Only its variant says that it is a half-squad, so it has to keep that.
        replaced = hardened = counter
    noun = "half-squad" if size is Size.HALF else size.value
    return Profile(
        counter=counter,
        size=size,
        source=ASSUMED,
        nation=nation,
        fp=fp,
        range=reach,
        morale=morale,
        broken_morale=morale,
        quality=Quality.FIRST,
        self_rally=size is Size.CREW,
        reduced=replace(counter, variant="reduced") if size is Size.SQUAD else None,
        replaced=replaced,
        hardened=hardened,
        assumed=f"{why}, so taken as a first line {noun} with broken morale {morale}",
    )


def _with_successors(profile: Profile, record: Record) -> Profile:
    return replace(
        profile,
        reduced=_successor(profile.counter, record, "reduced"),
        replaced=_successor(profile.counter, record, "replaced"),
        hardened=_successor(profile.counter, record, "hardened"),
    )


def _successor(counter: Counter, record: Record, change: str) -> Counter | None:
    """Return what a counter turns into. Its record says "237", "348-ss", "8-1" or "none"."""
    key = str(record.fields.get(change, "none"))
    if key == "none":
        return None
    if MMC.fullmatch(key[:3]):
        return Counter(key[:3], variant=key[4:].lower(), nation=counter.nation)
    if LEADER.fullmatch(key):
        return Counter(key, nation=counter.nation)
    return replace(counter, variant=change)
