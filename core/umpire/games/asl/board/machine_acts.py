"""Filling in a roll that a vehicle or a gun makes itself: a shot, an overrun or a check."""

from collections.abc import Sequence

from umpire.games.asl.board import mobility, places, repairs
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.lifetimes import PINNED, USED, Status, has_prep_fired, phase_code
from umpire.games.asl.board.machine_jobs import BOG_TERRAIN
from umpire.games.asl.board.machine_names import the_one_meant
from umpire.games.asl.board.machines import (
    CREW_OUT_OF_ACTION,
    STUCK,
    crew_of,
    first_marker_among,
    in_play,
    is_a_light_mortar,
    is_a_wreck,
    is_buttoned_up,
    machine_of,
    no_vehicle_in,
)
from umpire.games.asl.board.pieces import is_broken, is_personnel, state_of, unit_of
from umpire.games.asl.board.roll_in_hand import RollInHand
from umpire.games.asl.board.wording import terrain_records
from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.counters.notation import Notation
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.games.asl.guns.notation import DISPENSERS
from umpire.games.asl.vehicles.running_gear import drive_of, ground_pressure_of
from umpire.model.board import Pick, WhichUnitError
from umpire.model.position import Piece

FOR_A_VEHICLE = (
    "bog",
    "bog-removal",
    "starting",
    "excessive-speed",
    "hull-down",
    "shock",
    "motion-attempt",
    "smoke-dispenser",
)
"""These charts take no counter, but a hex says which vehicle rolls."""
_AIM = {
    "full": "4 MP or more (over three), or since the phase began",
    "restricted": "3 MP, or two and a half",
    "limited": "1 or 2 MP, or less",
}
_REPAIR_NUMBER = 1  # C2.28, D3.7


def fill_in_own_machine(roll: RollInHand, picks: Sequence[Pick], findings: Findings) -> Pick | None:
    """Fill in the vehicle or the gun that makes a roll, and pick it. Returns None if none does."""
    if len(picks) != 1:
        return None
    pick = picks[0]
    able = _able_to_make_it(roll, pick)
    if not able and not roll.names.is_one_of(*FOR_A_VEHICLE):
        return None
    if not able:
        findings.ask(no_vehicle_in(pick.place, "vehicle"))
        return pick
    try:
        piece = the_one_meant(roll.view, able)
    except WhichUnitError as question:
        findings.ask(str(question))
        return pick
    _Actor(roll, piece, findings).fill_in()
    return Pick(pick.place, (piece.id,), piece.side)


def _able_to_make_it(roll: RollInHand, pick: Pick) -> list[Piece]:
    view = roll.view
    names = roll.names
    side = roll.side
    if roll.is_typed("gun", "firers"):
        return []
    named = [piece for piece in view.machines(pick.place, side) if piece.id in pick.units]
    there = named if pick.units else in_play(view, pick.place, side)
    vehicles = [piece for piece in there if machine_of(piece).is_vehicle]
    if names.is_one_of("overrun", *FOR_A_VEHICLE):
        return vehicles
    if names.is_one_of("to-hit", "to-kill"):
        return [piece for piece in there if machine_of(piece).has_gun] or named
    if names.is_one_of("repair"):
        return [piece for piece in there if repairs.broken_weapons(piece)] or named
    has_infantry = any(map(is_personnel, view.stack(pick.place, side)))
    if names.own_counters == "firers" and (named or not has_infantry):
        return there
    return []


class _Actor:
    """Fills in one roll for the vehicle or the gun that makes it."""

    def __init__(self, roll: RollInHand, piece: Piece, findings: Findings) -> None:
        self._roll = roll
        self._view = roll.view
        self._names = roll.names
        self._piece = piece
        self._machine = machine_of(piece)
        self._findings = findings
        self._inputs = findings.inputs

    def fill_in(self) -> None:
        names = self._names
        why_not = first_marker_among(self._piece, CREW_OUT_OF_ACTION)
        if is_a_wreck(self._piece):
            why_not = "a wreck"
        if why_not and not names.is_one_of("shock"):
            self._warn(f"it should not act: {why_not}")
        if names.has("gun"):
            self._fire_its_gun()
        elif names.own_counters == "firers":
            self._fire_its_machine_guns()
        elif names.is_one_of("repair"):
            self._repair()
        elif names.is_one_of("smoke-dispenser"):
            self._dispense_smoke()
        elif names.is_one_of("shock"):
            self._recover_from_shock()
        else:
            self._drive()

    def _warn(self, words: str) -> None:
        self._findings.warnings.append(f"{self._machine.label}: {words}.")

    def _has(self, marker: str) -> bool:
        return marker in self._piece.markers

    # Shots

    def _fire_its_gun(self) -> None:
        piece = self._piece
        self._inputs["gun"] = piece.counter
        self._findings.shown["gun"] = f"{piece.place} {self._machine.label}"
        if self._names.is_one_of("to-kill"):
            return
        self._warn_if_it_has_fired()
        if self._machine.is_afv:
            self._inputs["buttoned_up"] = is_buttoned_up(piece)
        if not self._names.is_one_of("to-hit"):
            self._overrun()
            return

        self._inputs["stunned"] = self._has(Status.STUN_PLUS_ONE)
        self._inputs["cover"] = self._is_in_cover()
        if self._machine.is_vehicle:
            self._inputs["pinned"] = self._has(PINNED)
            self._find_its_row()
        else:
            self._man_the_gun()

    def _overrun(self) -> None:
        piece = self._piece
        is_stuck = bool(first_marker_among(piece, STUCK))
        self._inputs["stopped"] = is_a_wreck(piece) or is_stuck  # D7.11
        if self._has(Status.STUN_PLUS_ONE):
            self._inputs["other"] = 1  # D5.34
        is_told = self._roll.is_typed("passengers", "riders")
        if self._view.position.aboard(piece.id) and not is_told:
            question = (
                "Do those aboard fire too (D7.11)? Set passengers or riders to their FP, or 0."
            )
            self._findings.ask(question, "passengers")

    def _warn_if_it_has_fired(self) -> None:
        fired = first_marker_among(self._piece, (*FIRE_MARKERS, Status.BOUNDING_FIRE))
        has_fired_at_all = fired or has_prep_fired(self._view, self._piece)
        if self._has(Status.INTENSIVE_FIRE):
            self._warn("it has used its Intensive Fire, and should not fire now (C5.6)")
        elif phase_code(self._view) == "AFPh" and has_fired_at_all:
            self._warn("it has fired in this player turn, and should not fire now (A7.1, D3.3)")
        elif fired and (is_a_light_mortar(self._piece) or not self._names.has("intensive")):
            self._warn(f"already marked {fired}, so it should not fire now")
        elif fired and not self._roll.is_typed("intensive"):
            self._inputs["intensive"] = True
            self._warn(f"already marked {fired}, so this is Intensive Fire (C5.6)")

    def _is_in_cover(self) -> bool:
        """Woods, a building or rubble raise Cases A, B and E, but not in bypass or on a road."""
        move = self._view.position.move
        if move and self._piece.id in move.units and move.manner:
            return False
        record = terrain_records(self._view).get(places.terrain_of(self._view, self._piece.place))
        return bool(record and (record.fields["building"] or record.fields["air_burst"]))

    def _find_its_row(self) -> None:
        view = self._view
        piece = self._piece
        label = self._machine.label
        if not self._roll.is_typed("situation"):
            rows = mobility.situations_of(view, piece)
            self._findings.choose(self._names, "situation", rows, f"How does the {label} stand?")
        has_moved = mobility.mobility_of(piece).has_entered is not False  # C5.33
        if mobility.is_its_mph(view, piece) and has_moved and not self._roll.is_typed("aim"):
            question = f"How many MP has the {label} spent with its target in sight?"
            self._findings.choose(self._names, "aim", _AIM, question)

    def _man_the_gun(self) -> None:
        crew = crew_of(self._view, self._piece)
        if crew is None or is_broken(crew):
            self._warn("no unit in Good Order mans it")
            return
        self._inputs["pinned"] = state_of(crew) is State.PINNED
        self._inputs["cx"] = Marker.CX in crew.markers
        self._inputs["encircled"] = Marker.ENCIRCLED in crew.markers
        if not is_a_light_mortar(self._piece):
            self._inputs["non_qualified"] = not unit_of(self._view, crew).is_crew  # A21.13
        if self._has(Status.ENTERED) and phase_code(self._view) == "AFPh":
            self._inputs["situation"] = "advancing-stopped-moved"

    def _fire_its_machine_guns(self) -> None:
        piece = self._piece
        guns = Notation(self._view.game.records).borrow(piece.counter).split()
        guns = [gun for gun in guns if ":malf" not in gun]
        if is_buttoned_up(piece):
            guns = [gun for gun in guns if not gun.startswith("aamg")]  # D1.83
        known = mobility.mobility_of(piece)
        is_steady = known.has_entered is False and known.is_under_way is False
        if not guns:
            self._findings.ask(f"The {self._machine.label} has no MG that can fire.", "firers")
        elif not is_steady or mobility.is_its_mph(self._view, piece):
            words = "If it has moved, its MGs are halved. Work that out on Vehicle MG"
            self._findings.ask(f"{words}, or else say {piece.place} is not moved.", "firers")
        self._inputs["firers"] = " ".join(guns)
        self._findings.shown["firers"] = f"{piece.place} {self._machine.label}"
        if self._has(Status.STUN_PLUS_ONE):
            self._inputs["firer_drm"] = 1  # D5.34
        if self._has(Status.MGS_FIRED):
            self._warn("its MGs have fired in this player turn, and should not fire again (D3.5)")
        elif phase_code(self._view) == "AFPh" and self._has_fired_before_the_afph():
            self._warn("it has fired in an earlier phase, so its MGs should not fire now (D3.5)")

    def _has_fired_before_the_afph(self) -> bool:
        used = self._piece.markers.get(USED)
        return used is not None and used.value != "AFPh"

    # Other rolls

    def _repair(self) -> None:
        self._inputs["number"] = _REPAIR_NUMBER
        weapon = repairs.next_to_repair(self._piece)
        if weapon is None:
            self._findings.ask(f"The {self._machine.label} has no weapon to repair.")
        elif weapon not in repairs.yet_to_try(self._piece):
            self._warn(f"{weapon.label} should have no further try now (D3.7)")
        elif len(repairs.broken_weapons(self._piece)) > 1:
            self._warn(f"this roll is for {weapon.label}")

    def _recover_from_shock(self) -> None:
        self._inputs["uk"] = self._has(Status.UK)
        if not (self._has(Status.SHOCK) or self._has(Status.UK)):
            self._findings.ask(f"The {self._machine.label} is not shocked.")

    def _dispense_smoke(self) -> None:
        year = self._view.fact("year")
        figures = self._machine.on_date(year if isinstance(year, int) else None, None).figures
        kinds = [name for name in DISPENSERS if figures.get(name)]
        kind = str(self._roll.given("dispenser") or next(iter(kinds), ""))
        if kind in kinds:
            self._inputs |= {"dispenser": kind, "usage": figures[kind]}
        elif not self._roll.is_typed("usage"):
            self._findings.ask("Umpire knows of no such dispenser on it. Type its number.", "usage")
        self._inputs["buttoned_up"] = is_buttoned_up(self._piece)
        if kind == "sm":
            self._inputs["moving"] = bool(mobility.mobility_of(self._piece).is_moving_target)
        if self._has(USED) or self._has(Status.DISPENSED):
            self._warn("it has fired, or has tried already, in this player turn (D13.2)")

    def _drive(self) -> None:
        traits = self._machine.traits
        self._inputs |= {
            "drive": drive_of(self._machine),
            "pressure": ground_pressure_of(self._machine),
            "wheeled": bool(traits & {"wheeled", "truck"}),
            "mired": self._has(Status.MIRED),
            "red_mp": "redmp" in traits,
            "buttoned_up": is_buttoned_up(self._piece),
            "russian": self._view.nations[self._piece.side] == "russian",
        }
        entering = BOG_TERRAIN.get(places.terrain_of(self._view, self._piece.place))
        if entering and self._inputs["drive"] == "tracked":
            self._inputs["entering"] = entering
        if self._names.is_one_of("motion-attempt"):
            cannot = first_marker_among(self._piece, (*STUCK, *FIRE_MARKERS))
            if cannot or self._has(Status.TRIED_MOTION):
                self._warn(f"it should make no attempt: {cannot or 'it has tried'} (D2.401)")
