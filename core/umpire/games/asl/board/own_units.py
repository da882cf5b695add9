"""Filling in the infantry, and its weapons, that makes a roll."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.firers import firers_in
from umpire.games.asl.board.lifetimes import TRIED
from umpire.games.asl.board.pieces import (
    counter_of,
    is_broken,
    is_leader,
    is_personnel,
    is_weapon,
    name_of,
    state_of,
    unit_of,
    with_their_weapons,
)
from umpire.games.asl.board.roll_in_hand import RollInHand
from umpire.games.asl.board.wording import names_of
from umpire.games.asl.counters.counter import Counter, Marker, State
from umpire.games.asl.fire.kinds import USUAL_KIND
from umpire.model.board import Pick
from umpire.model.game import Role
from umpire.model.position import Piece

FOR_A_WEAPON = ("repair", "recovery")
_HELPED_BY_A_LEADER = ("rally", "concealment", "deploy")


class Rollers(Struct, frozen=True, kw_only=True):
    picks: tuple[Pick, ...]
    """These name each piece that takes part."""
    acting: Sequence[Piece] = ()
    """These are the same pieces, without any that only stand by."""


def fill_in_own_units(
    roll: RollInHand, picks: Sequence[Pick], ranges: Mapping[str, int], findings: Findings
) -> Rollers:
    field = roll.names.own_counters
    if not picks or (field and roll.is_typed(field)):
        return Rollers(picks=tuple(picks))
    if field == "firers" and not roll.is_typed("fp"):
        acting, counters = _fire_group(roll, picks, ranges, findings)
    elif field and field != "firers":
        acting = _party(roll, picks, findings)
        counters = [counter_of(roll.view, piece) for piece in acting]
    else:
        return Rollers(picks=_fill_in_without_counters(roll, picks, findings))

    for pick in picks:
        if not any(map(is_personnel, roll.view.stack(pick.place, roll.side))):
            findings.ask(roll.nobody_in(pick.place, roll.side), field)
    if counters:
        findings.name_counters(field, counters)
    else:
        findings.ask("None of those can make this roll. Name a unit.", field)
    findings.shown[field] = " ".join(roll.in_words(pick.place, acting) for pick in picks)
    ids = {counter.id for counter in counters}
    named = tuple(roll.pick_of(pick.place, ids, roll.side) for pick in picks)
    return Rollers(picks=named, acting=acting)


def _fire_group(
    roll: RollInHand, picks: Sequence[Pick], ranges: Mapping[str, int], findings: Findings
) -> tuple[list[Piece], list[Counter]]:
    """Return those who fire, and the counters of all who are at hand, each with its own range."""
    view = roll.view
    phase = str(roll.given("phase"))
    kind = str(roll.given("fire") or USUAL_KIND.get(phase, "prep"))
    firers = firers_in(view, picks, roll.side, kind, is_declared=roll.is_typed("fire"))
    findings.inputs |= firers.inputs
    findings.warnings += firers.warnings
    is_attacker = roll.side == view.attacker
    if phase in ("PFPh", *USUAL_KIND) and is_attacker != (view.phase.firer is Role.ATTACKER):
        findings.warnings.append(f"{view.sides[roll.side]} infantry does not fire in this phase.")

    usual_range = findings.inputs.get("hexes")
    counters = []
    for counter in firers.counters:
        own_range = ranges.get(view.position.pieces[counter.id or 0].place, usual_range)
        if own_range != usual_range and isinstance(own_range, int):
            counter = replace(counter, hexes=own_range)
        counters.append(counter)
    return firers.firing, counters


def _party(roll: RollInHand, picks: Sequence[Pick], findings: Findings) -> list[Piece]:
    """List the units that make any roll but one on the IFT, each with its weapons."""
    party = []
    for pick in picks:
        stack = roll.view.stack(pick.place, roll.side)
        named = [piece for piece in stack if piece.id in pick.units]
        ids = {piece.holder if is_weapon(piece) else piece.id for piece in named or stack}
        units = [piece for piece in stack if piece.id in ids and is_personnel(piece)]
        if roll.names.is_one_of(*_HELPED_BY_A_LEADER):
            units += [piece for piece in stack if is_leader(piece) and not is_broken(piece)]
        if roll.names.is_one_of("rally"):
            units = _yet_to_rally(roll, units, findings, are_named=bool(named))
        party += with_their_weapons(units, stack)
    return party


def _yet_to_rally(
    roll: RollInHand, units: list[Piece], findings: Findings, *, are_named: bool
) -> list[Piece]:
    broken = [piece for piece in units if is_broken(piece)]
    tried = [piece for piece in broken if TRIED in piece.markers]
    if tried:
        names = names_of(roll.view, tried)
        findings.warnings.append(f"{names}: has had its one try in this Rally Phase (A10.6).")
    if are_named or tried == broken:
        return units
    return [piece for piece in units if piece not in tried]


def _fill_in_without_counters(
    roll: RollInHand, picks: Sequence[Pick], findings: Findings
) -> tuple[Pick, ...]:
    """Give a chart that takes no counters what it needs to know of them, and say who acts."""
    place = picks[0].place
    stack = roll.view.stack(place)
    named = [piece for piece in stack if piece.id in picks[0].units]
    if roll.names.is_one_of(*FOR_A_WEAPON):
        weapons = [piece for piece in named if is_weapon(piece)]
        if len(weapons) != 1:
            findings.ask(f"Which weapon? Name it after the hex, as {place} lmg.")
        elif roll.names.is_one_of("repair"):
            _fill_in_repair(roll, weapons[0], findings)
    units = [piece for piece in named or stack if is_personnel(piece) and piece.side == roll.side]
    if units and all(Marker.CX in piece.markers for piece in units):
        findings.inputs["cx"] = True
    if roll.names.is_one_of("entrench"):
        return (_diggers(roll, place, units, findings),)
    return tuple(picks)


def _diggers(roll: RollInHand, place: str, units: Sequence[Piece], findings: Findings) -> Pick:
    """Pick the MMC that digs, and the leader who helps. Each MMC rolls by itself (B27.11)."""
    view = roll.view
    able = [piece for piece in units if state_of(piece) is State.GOOD]
    fresh = [piece for piece in able if Marker.TI not in piece.markers] or able
    mmcs = [piece for piece in fresh if unit_of(view, piece).is_mmc]
    if not mmcs:
        findings.ask(f"It takes an unpinned MMC in Good Order to dig, and {place} has none.")
        return Pick(place)
    if len(mmcs) > 1:
        findings.warnings.append(f"This roll is for one {names_of(view, mmcs[:1])} (B27.11).")
    findings.inputs["half_squad"] = not unit_of(view, mmcs[0]).is_squad
    leaders = [piece for piece in able if is_leader(piece)]
    leaders.sort(key=lambda leader: unit_of(view, leader).leadership)
    helping = [leader for leader in leaders[:1] if unit_of(view, leader).leadership < 0]
    if helping:
        findings.inputs["leadership"] = unit_of(view, helping[0]).leadership
    return Pick(place, tuple(piece.id for piece in (mmcs[0], *helping)), roll.side)


def _fill_in_repair(roll: RollInHand, weapon: Piece, findings: Findings) -> None:
    if Marker.MALFUNCTIONED not in weapon.markers:
        correction = f"{weapon.place} {name_of(weapon)} is malf"
        findings.ask(f"That has not malfunctioned. If it has, say {correction}.")
    if number := unit_of(roll.view, weapon).profile.repair:
        findings.inputs["number"] = number
    elif not roll.is_typed("number"):
        name = names_of(roll.view, [weapon])
        findings.ask(f"What repair number is on the back of the {name}?", "number")
    if TRIED in weapon.markers:
        findings.warnings.append("It has had its one try in this Rally Phase (A9.72).")
