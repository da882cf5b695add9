"""Filling in a chart's inputs from the hexes that a roll is about."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from umpire.games.asl.board import between, places
from umpire.games.asl.board.acquisition import acquisition_of, marker_name
from umpire.games.asl.board.conditions import may_be_outside_a_pillbox
from umpire.games.asl.board.doubts import doubts_about
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.firers import firers_in
from umpire.games.asl.board.gun_targets import findings_for_a_gun, with_the_crews
from umpire.games.asl.board.lifetimes import TRIED, phase_code
from umpire.games.asl.board.machine_acts import findings_for_own
from umpire.games.asl.board.machine_jobs import moving_vehicle
from umpire.games.asl.board.machine_targets import (
    doubts_about_vehicles,
    findings_for_a_vehicle,
    takes_a_vehicle,
)
from umpire.games.asl.board.machines import vehicles_in
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.picking import nothing_known_in
from umpire.games.asl.board.pieces import (
    UNKNOWN,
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
from umpire.games.asl.board.targets import for_a_sniper, move_under_fire, targets_in
from umpire.games.asl.board.wording import names_of, stack_in_words
from umpire.games.asl.counters.counter import NO_NATION, Counter, Marker, State, written
from umpire.games.asl.counters.notation import MOST_COUNTERS
from umpire.games.asl.fire.kinds import USUAL_KIND
from umpire.model.board import FilledIn, Hexes, Pick
from umpire.model.game import Role
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

IN_ONE_LOCATION = ("ambush", "close-combat")
FOR_A_WEAPON = ("repair", "recovery")
_HELPED_BY_A_LEADER = ("rally", "concealment", "deploy")
_BY_A_SNIPER = ("sniper", "sniper-location")
_CONCEALED_FROM_A_SNIPER = (
    "A concealed stack's own player finds who is hit (A14.23). They can name {place} at their "
    "seat, or say what is there."
)
_DESCRIBE_A_TARGET = ("vehicle", "concealed", "target_morale", "aboard", "ammo", "target")
"""With one of these inputs, a player may fire at a hex that has no units that Umpire knows."""


class Filler:
    """Works out one roll's inputs. Each step adds what it knows, and the first question stands."""

    def __init__(
        self,
        view: MatchView,
        names: ChartNames,
        side: int,
        implied: Mapping[str, Value],
        typed: Mapping[str, Value],
    ) -> None:
        self._view = view
        self._names = names
        self._side = side
        self._typed = typed
        self._given = {**implied, **typed}
        self._inputs: dict[str, Value] = {}
        self._shown: dict[str, str] = {}
        self._warnings: list[str] = []
        self._question = ""
        self._asks = ""
        self._options: Mapping[str, str] = {}
        self._acting: list[Piece] = []

    def fill_in(self, hexes: Hexes) -> FilledIn:
        hexes = self._completed(hexes)
        self._warnings += doubts_about(self._view, self._names, hexes, self._side)
        ranges = self._ranges(hexes)
        own = self._fill_in_a_machine(hexes.own) or self._fill_in_own(hexes.own, ranges)
        filled_in = FilledIn(hexes=replace(hexes, own=own))
        if hexes.target:
            filled_in = self._fill_in_target(filled_in, hexes.target, ranges)
        self._ask_who_fires(hexes)
        self._fill_in_terrain(hexes)

        names = self._names
        return replace(
            filled_in,
            inputs=names.addressed(self._inputs),
            shown={names.name_for(name): words for name, words in self._shown.items()},
            range=self._range_counted(hexes),
            warnings=tuple(self._warnings),
            question=self._question,
            asks=names.name_for(self._asks),
            options=self._options,
        )

    def _is_typed(self, name: str) -> bool:
        return self._names.name_for(name) in self._typed

    def _ask(self, question: str, asks: str) -> None:
        if not self._question:
            self._question = question
            self._asks = asks

    def _take_in(self, findings: Findings) -> None:
        self._inputs |= findings.inputs
        self._shown |= findings.shown
        self._warnings += findings.warnings
        if findings.question and not self._question:
            self._ask(findings.question, findings.asks)
            self._options = findings.options

    def _fill_in_a_machine(self, picks: Sequence[Pick]) -> tuple[Pick, ...]:
        """Returns no picks unless a vehicle or a gun makes the roll."""
        if len(picks) != 1:
            return ()
        findings = findings_for_own(self._view, self._names, picks[0], self._side, self._typed)
        if findings is None:
            return ()
        self._take_in(findings)
        return (findings.pick,)

    def _ask_about_a_vehicle_in_ambush(self, place: str) -> None:
        """The chart takes only infantry, so a vehicle's drm has to be typed."""
        is_told = self._is_typed("attacker_other") or self._is_typed("defender_other")
        if self._names.is_one_of("ambush") and vehicles_in(self._view, place) and not is_told:
            self._ask(
                "A vehicle's side has +2, and +1 more if it is BU or Stunned (A11.4). "
                "Set that as attacker_other or defender_other.",
                "attacker_other",
            )

    def _ask_who_fires(self, hexes: Hexes) -> None:
        is_told = hexes.own or any(map(self._is_typed, ("firers", "fp", "gun", "th", "caliber")))
        if hexes.target and self._names.is_one_of("ift", "to-hit") and not is_told:
            # This comes first, since the other questions may be about the firer.
            self._question = f"Who fires at {hexes.target.place}? Name their hex."
            self._asks = "firers" if self._names.is_one_of("ift") else "gun"
            self._options = {}

    def _completed(self, hexes: Hexes) -> Hexes:
        """Add the hex that goes without saying: the mover's, or the one that both sides are in."""
        names = self._names
        if names.is_one_of(*IN_ONE_LOCATION) and hexes.picks:
            place = hexes.picks[0].place
            if any(pick.place != place for pick in hexes.picks):
                self._ask("Close combat is within one Location (A11.1). Name one hex.", "")
            self._ask_about_a_vehicle_in_ambush(place)
            # Those in close combat have to show their strength, concealed or not (A11.19).
            has_both_sides = len(self._view.sides_in(place)) == 2
            if phase_code(self._view) == "CCPh" and has_both_sides:
                self._view = self._view.seeing_all()
            own = hexes.own or (() if self._is_typed("attackers") else (Pick(place),))
            target = hexes.target or (None if self._is_typed("defenders") else Pick(place))
            return Hexes(own, target, is_open=self._view.viewer.sees_all)
        has_a_target = hexes.target or self._is_typed("targets") or self._is_typed("vehicle")
        if names.is_one_of("overrun", "cc-vehicle") and hexes.own and not has_a_target:
            return replace(hexes, target=Pick(hexes.own[0].place))
        vehicle = moving_vehicle(self._view)
        if vehicle and takes_a_vehicle(names) and vehicle.side != self._side and not has_a_target:
            return replace(hexes, target=Pick(vehicle.place, (vehicle.id,), vehicle.side))
        move = move_under_fire(self._view)
        if move and names.enemy_counters and move.side != self._side and not has_a_target:
            return replace(hexes, target=Pick(move.place))
        return hexes

    # The range

    def _ranges(self, hexes: Hexes) -> dict[str, int]:
        """Find the range from each of the roller's places, or ask for one that is not known."""
        if hexes.target is None or self._names.is_one_of(*IN_ONE_LOCATION):
            return {}
        distance = self._names.chart.distance
        ranges = {}
        for pick in hexes.own:
            found = between.range_for_fire(self._view, pick.place, hexes.target.place)
            if found is not None:
                ranges[pick.place] = found
            elif distance and distance not in self._typed:
                words = f"What is the range from {pick.place} to {hexes.target.place}?"
                self._ask(f"{words} Give it once, as @7.", distance)
        if ranges and distance:
            self._inputs["hexes" if self._names.has("hexes") else "range"] = max(ranges.values())
        if self._names.has("long_range") and ranges:
            self._inputs["long_range"] = max(ranges.values()) > 1  # A22.1
            if max(ranges.values()) > 2:
                self._warnings.append("That is past the two hexes that a flamethrower reaches.")
        return ranges

    def _range_counted(self, hexes: Hexes) -> int | None:
        if hexes.target is None or not hexes.own:
            return None
        typed = self._typed.get(self._names.chart.distance)
        if isinstance(typed, int):
            return typed
        end = hexes.target.place
        ranges = [between.range_between(self._view, pick.place, end) for pick in hexes.own]
        return max((each for each in ranges if each is not None), default=None)

    # The roller's units

    def _fill_in_own(self, picks: Sequence[Pick], ranges: Mapping[str, int]) -> tuple[Pick, ...]:
        view = self._view
        field = self._names.own_counters
        if not picks or (field and self._is_typed(field)):
            return tuple(picks)
        if field == "firers" and not self._is_typed("fp"):
            counters = self._fire_group(picks, ranges)
        elif field and field != "firers":
            self._acting = self._party(picks)
            counters = [counter_of(view, piece) for piece in self._acting]
        else:
            return self._fill_in_without_counters(picks)

        for pick in picks:
            if not any(is_personnel(piece) for piece in view.stack(pick.place, self._side)):
                self._ask(self._nobody_in(pick.place, self._side), field)
        if len(counters) > MOST_COUNTERS:
            self._ask(f"One roll takes {MOST_COUNTERS} counters at most. Name fewer.", field)
        elif counters:
            self._inputs[field] = written(counters)
        else:
            self._ask("None of those can make this roll. Name a unit.", field)
        self._shown[field] = " ".join(self._in_words(pick.place, self._acting) for pick in picks)
        ids = {counter.id for counter in counters}
        return tuple(self._naming(pick.place, ids, self._side) for pick in picks)

    def _fire_group(self, picks: Sequence[Pick], ranges: Mapping[str, int]) -> list[Counter]:
        view = self._view
        phase = str(self._names.value_in(self._given, "phase"))
        kind = str(self._names.value_in(self._given, "fire") or USUAL_KIND.get(phase, "prep"))
        firers = firers_in(view, picks, self._side, kind, is_declared=self._is_typed("fire"))
        self._acting = firers.firing
        self._inputs |= firers.inputs
        self._warnings += firers.warnings
        is_attacker = self._side == view.attacker
        if phase in ("PFPh", *USUAL_KIND) and is_attacker != (view.phase.firer is Role.ATTACKER):
            self._warnings.append(f"{view.sides[self._side]} infantry does not fire in this phase.")

        usual_range = self._inputs.get("hexes")
        counters = []
        for counter in firers.counters:
            own_range = ranges.get(view.position.pieces[counter.id or 0].place, usual_range)
            if own_range != usual_range and isinstance(own_range, int):
                counter = replace(counter, hexes=own_range)
            counters.append(counter)
        return counters

    def _party(self, picks: Sequence[Pick]) -> list[Piece]:
        """List the units that make any roll but one on the IFT, each with its weapons."""
        party = []
        for pick in picks:
            stack = self._view.stack(pick.place, self._side)
            named = [piece for piece in stack if piece.id in pick.units]
            ids = {piece.holder if is_weapon(piece) else piece.id for piece in named or stack}
            units = [piece for piece in stack if piece.id in ids and is_personnel(piece)]
            if self._names.is_one_of(*_HELPED_BY_A_LEADER):
                units += [piece for piece in stack if is_leader(piece) and not is_broken(piece)]
            if self._names.is_one_of("rally"):
                units = self._yet_to_rally(units, are_named=bool(named))
            party += with_their_weapons(units, stack)
        return party

    def _yet_to_rally(self, units: list[Piece], *, are_named: bool) -> list[Piece]:
        broken = [piece for piece in units if is_broken(piece)]
        tried = [piece for piece in broken if TRIED in piece.markers]
        if tried:
            names = names_of(self._view, tried)
            self._warnings.append(f"{names}: has had its one try in this Rally Phase (A10.6).")
        if are_named or tried == broken:
            return units
        return [piece for piece in units if piece not in tried]

    def _fill_in_without_counters(self, picks: Sequence[Pick]) -> tuple[Pick, ...]:
        """Give a chart that takes no counters what it needs to know of them, and say who acts."""
        view = self._view
        stack = view.stack(picks[0].place)
        named = [piece for piece in stack if piece.id in picks[0].units]
        if self._names.is_one_of(*FOR_A_WEAPON):
            weapons = [piece for piece in named if is_weapon(piece)]
            if len(weapons) != 1:
                self._ask(f"Which weapon? Name it after the hex, as {picks[0].place} lmg.", "")
            elif self._names.is_one_of("repair"):
                self._fill_in_repair(weapons[0])
        units = [piece for piece in named or stack if is_personnel(piece)]
        units = [piece for piece in units if piece.side == self._side]
        if units and all(Marker.CX in piece.markers for piece in units):
            self._inputs["cx"] = True
        if self._names.is_one_of("entrench"):
            return (self._diggers(picks[0].place, units),)
        return tuple(picks)

    def _diggers(self, place: str, units: Sequence[Piece]) -> Pick:
        """Each MMC digs by itself, and one leader may help them all (B27.11)."""
        view = self._view
        able = [piece for piece in units if state_of(piece) is State.GOOD]
        fresh = [piece for piece in able if Marker.TI not in piece.markers] or able
        mmcs = [piece for piece in fresh if unit_of(view, piece).is_mmc]
        if not mmcs:
            self._ask(f"It takes an unpinned MMC in Good Order to dig, and {place} has none.", "")
            return Pick(place)
        if len(mmcs) > 1:
            self._warnings.append(f"This roll is for one {names_of(view, mmcs[:1])} (B27.11).")
        self._inputs["half_squad"] = not unit_of(view, mmcs[0]).is_squad
        leaders = [piece for piece in able if is_leader(piece)]
        leaders.sort(key=lambda leader: unit_of(view, leader).leadership)
        helping = [leader for leader in leaders[:1] if unit_of(view, leader).leadership < 0]
        if helping:
            self._inputs["leadership"] = unit_of(view, helping[0]).leadership
        return Pick(place, tuple(piece.id for piece in (mmcs[0], *helping)), self._side)

    def _fill_in_repair(self, weapon: Piece) -> None:
        if Marker.MALFUNCTIONED not in weapon.markers:
            correction = f"{weapon.place} {name_of(weapon)} is malf"
            self._ask(f"That has not malfunctioned. If it has, say {correction}.", "")
        if number := unit_of(self._view, weapon).profile.repair:
            self._inputs["number"] = number
        elif not self._is_typed("number"):
            name = names_of(self._view, [weapon])
            self._ask(f"What repair number is on the back of the {name}?", "number")
        if TRIED in weapon.markers:
            self._warnings.append("It has had its one try in this Rally Phase (A9.72).")

    # The target

    def _fill_in_target(
        self, filled_in: FilledIn, pick: Pick, ranges: Mapping[str, int]
    ) -> FilledIn:
        view = self._view
        names = self._names
        side = self._side_of(pick)
        starts = [own.place for own in filled_in.hexes.own]
        if not names.is_one_of(*IN_ONE_LOCATION):
            self._fill_in_line(filled_in.hexes, starts, pick, side)
        is_an_attack = names.enemy_counters or takes_a_vehicle(names)
        vehicle = findings_for_a_vehicle(view, names, pick, side, self._typed)
        if vehicle and is_an_attack:
            self._take_in(vehicle)
            return replace(filled_in, hexes=replace(filled_in.hexes, target=vehicle.pick))
        field = names.enemy_counters
        if not field or self._is_typed(field) or self._is_typed("vehicle"):
            return filled_in

        pick = with_the_crews(view, pick, side)
        if names.is_one_of("ift"):
            self._warnings += doubts_about_vehicles(view, pick.place)
        seeing = [piece for piece in self._acting if piece.state == State.GOOD]
        distances = [ranges[piece.place] for piece in seeing if piece.place in ranges]
        if names.has("gun"):
            distances = list(ranges.values())
        targets = targets_in(
            view,
            pick,
            side,
            is_seen_from=min(distances, default=None),
            at_movers=names.has("ffnam") or names.is_one_of("minefield"),
        )
        if names.is_one_of(*_BY_A_SNIPER):
            targets = for_a_sniper(targets)
            if targets.is_masked:
                self._ask(_CONCEALED_FROM_A_SNIPER.format(place=pick.place), field)
        gun = findings_for_a_gun(view, names, pick.place, side, targets.pieces)
        if gun:
            self._take_in(gun)
        self._inputs |= targets.inputs
        self._warnings += targets.warnings
        counters = targets.counters
        if side == self._side:  # Their nation is what tells the chart that they are its own.
            nation = view.nations[side] or NO_NATION
            counters = [replace(each, nation=each.nation or nation) for each in counters]
            if nation == NO_NATION:
                self._ask("Set both sides' nations first, as sides german russian.", field)
        if len(counters) > MOST_COUNTERS:
            self._ask(f"One roll takes {MOST_COUNTERS} counters at most. Name fewer.", field)
        elif counters:
            self._inputs[field] = written(counters)
        elif not (targets.is_masked or self._may_be_at_nobody()):
            self._ask(self._nobody_in(pick.place, side), field)
        if not counters and names.has("gun") and not self._is_typed("target"):
            self._inputs["target"] = "infantry"

        words = self._in_words(pick.place, targets.pieces)
        self._shown[field] = f"{words} {UNKNOWN}" if targets.is_masked else words
        named = self._naming(pick.place, {piece.id for piece in targets.pieces}, side)
        if gun:
            named = replace(named, units=tuple(dict.fromkeys([*named.units, *gun.pick.units])))
        return replace(
            filled_in,
            hexes=replace(filled_in.hexes, target=named),
            reveals=targets.reveals,
            has_unseen=targets.has_unseen,
            unknown_in=pick.place if targets.has_unknown else "",
        )

    def _may_be_at_nobody(self) -> bool:
        is_shellfire = "indirect_fire" in self._names.chart.traits
        return is_shellfire or any(map(self._is_typed, _DESCRIBE_A_TARGET))

    def _side_of(self, target: Pick) -> int:
        """The target is the enemy, unless the player says so or a shell finds only its own side."""
        if target.side is not None:
            return target.side
        is_own_artillery = "indirect_fire" in self._names.chart.traits
        if is_own_artillery and self._view.sides_in(target.place) == [self._side]:
            return self._side
        return 1 - self._side

    def _fill_in_line(self, hexes: Hexes, starts: Sequence[str], pick: Pick, side: int) -> None:
        view = self._view
        names = self._names
        line = between.line_of_fire(view, starts, pick.place)
        if not names.has("through") and names.has("smoke"):
            line["smoke"] = between.smoke_drm(view, pick.place)
        self._inputs |= line
        heights = [places.height_of(view, start) for start in starts]
        is_far_above = any(places.height_of(view, pick.place) - each > 1 for each in heights)
        if is_far_above and names.has("hexes") and self._inputs.get("hexes") == 1:
            self._inputs["range"] = "far-above"  # A7.21
        if names.is_one_of("residual") and (fp := places.residual_on(view.place(pick.place))):
            self._inputs["fp"] = fp

        move = move_under_fire(view)
        last_step = [places.height_of(view, each) for each in move.path[-2:]] if move else [0, 0]
        if line.get("height") and move and move.place == pick.place and last_step[0] < last_step[1]:
            words = "It has just climbed: no Height Advantage if the fire crosses that crest."
            self._warnings.append(words)
        if gun := marker_name(names, hexes, {**names.addressed(self._inputs), **self._typed}):
            self._inputs["acquired"], doubt = acquisition_of(view, gun, pick.place, side)
            if doubt:
                self._warnings.append(doubt)

    def _fill_in_terrain(self, hexes: Hexes) -> None:
        place = place_with_the_terrain(self._names, hexes)
        if not place or self._is_typed("tem") or self._is_typed("cover"):
            self._inputs.pop("terrain", None)
            return
        is_said = self._inputs.get("terrain") or self._is_typed("terrain")
        if hexes.target and not is_said and may_be_outside_a_pillbox(self._view, place):
            question = (
                f"Is the target inside the pillbox in {place}? Give the terrain that it is in."
            )
            self._ask(question, "terrain")
            return
        if terrain := self._inputs.get("terrain") or places.terrain_of(self._view, place):
            self._inputs["terrain"] = terrain
            return
        field = self._names.chart.inputs[self._names.name_for("terrain")]
        if not (field.hidden or self._is_typed("terrain")):
            self._ask(f"What terrain is {place}? Say it once, as {place} is woods.", "terrain")

    # Words

    def _in_words(self, place: str, pieces: Sequence[Piece]) -> str:
        here = [piece for piece in pieces if piece.place == place]
        return f"{place} {stack_in_words(self._view, here, in_full=False)}".rstrip()

    def _naming(self, place: str, ids: set[int] | set[int | None], side: int) -> Pick:
        stack = self._view.stack(place)
        return Pick(place, tuple(piece.id for piece in stack if piece.id in ids), side)

    def _nobody_in(self, place: str, side: int) -> str:
        view = self._view
        if view.sides_in(place) and not view.masked(place, side):
            return f"{place} has no {view.sides[side]} unit that Umpire knows of."
        return nothing_known_in(view, place)


def place_with_the_terrain(names: ChartNames, hexes: Hexes) -> str:
    """Name the place whose terrain a chart takes, or return "" if it takes none of these."""
    if not names.has("terrain") or names.chart.tally:
        return ""
    if hexes.target:
        return hexes.target.place
    if hexes.own and (not names.enemy_counters or names.is_one_of(*IN_ONE_LOCATION)):
        return hexes.own[0].place
    return ""
