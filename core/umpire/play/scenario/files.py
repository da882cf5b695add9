"""Reading a scenario file. docs/scenarios.md describes its keys.

The whole file is tried on a position of its own, so one with a problem changes no match.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import GameFileError, InputError, UmpireError
from umpire.gamefile import limits
from umpire.gamefile.reading.documents import Document, TextFile, read_text
from umpire.gamefile.reading.node import Node, Problem
from umpire.gamefile.reading.parsing import parse_toml
from umpire.journal.matches import clean_name
from umpire.library import Library
from umpire.model.board import Statement, Told, Verb
from umpire.model.card import Card, Reinforcement, SpecialRule
from umpire.model.game import Game
from umpire.model.grammar import Moment
from umpire.model.inputs import Kept, Value
from umpire.model.match_view import MatchView
from umpire.model.position import Position, Viewer
from umpire.play.boards import board_in
from umpire.play.scenario import reading
from umpire.text.names import advice, fold
from umpire.text.wording import quoted


class Force(Struct, kw_only=True):
    """What a scenario says of one side."""

    name: str = ""
    facts: dict[str, Value] = {}
    hexes: dict[str, str] = {}
    """These are its starting units, by hex."""


class Scenario(Struct, kw_only=True):
    """The first of the `forces` moves first, and is side 0 on the card."""

    game: Game
    overlays: list[str]
    card: Card
    facts: dict[str, Value]
    forces: list[Force]
    terrain: dict[str, str]


def scenario_in_file(library: Library, path: str) -> Scenario:
    return scenario_in_text(library, read_text(path, set()), path)


def scenario_in_text(library: Library, text: str, name: str) -> Scenario:
    """Read a scenario, or raise `GameFileError` with the line of each problem."""
    if len(text) > limits.FILE_BYTES:
        raise GameFileError([f"{name}: It is over 1 MB. Make it smaller."])
    raw = parse_toml(name, text)
    problems: list[Problem] = []
    node = Node(raw, (), problems)
    scenario = None
    game, overlays = _read_game(library, node)
    if game:
        scenario = _Reader(game).read(node, overlays)
    if problems or scenario is None:
        document = Document(name, raw, {(): TextFile(name, text)}, [])
        raise GameFileError(document.report(problems))
    return scenario


def put_down(view: MatchView, word: str, text: str, side: int) -> Told:
    """Add to a hex the units or the terrain that a scenario gives it."""
    board = board_in(view.game)
    place = board.place_named(view, word)
    words = reading.words_of(text)
    told = board.tell(
        view, Statement(place=place, chosen=(), verb=Verb.GAINS, words=words, side=side)
    )
    if told.others:
        raise InputError(
            f"{quoted(told.others[0])} is no counter or terrain. Mend it, or remove it."
        )
    return told


@contextmanager
def _reported(node: Node, key: str) -> Iterator[None]:
    """Turn a refusal into a problem at a key, so that reading can go on."""
    try:
        yield
    except InputError as error:
        node.problem(key, str(error))


def _read_game(library: Library, node: Node) -> tuple[Game | None, list[str]]:
    game_id = node.one_of("game", library.game_ids(), None)
    if not game_id:
        return None, []
    on_hand = {fold(name): name for name in library.overlays(game_id)}
    overlays = []
    for word in node.words("overlays"):
        if fold(word) in on_hand:
            overlays.append(on_hand[fold(word)])
        else:
            fix = "Put its file in the games folder, or take its name out."
            node.problem("overlays", f"There is no overlay {quoted(word)}. {fix}")
    try:
        return library.game(game_id, dict.fromkeys(overlays, True)), overlays
    except GameFileError:
        raise
    except UmpireError as error:
        node.problem("game", str(error))
        return None, []


class _Reader:
    """Reads the parts in turn, and keeps the position that they have come to so far."""

    def __init__(self, game: Game) -> None:
        self._game = game
        defaults = {name: field.default for name, field in game.kept.items()}
        self._view = MatchView(
            game=game,
            position=Position(),
            now=Moment(game.sequence().player_turns, 0),
            attacker=0,
            viewer=Viewer(sees_all=True),
            sides=game.sides,
            nations=("", ""),
            facts=(defaults, defaults),
        )

    def read(self, node: Node, overlays: list[str]) -> Scenario:
        card = Card(title=self._text(node, "title"), victory=self._text(node, "victory"))
        facts = self._read_facts(node, are_shared=True)
        if "turns" in node:
            with _reported(node, "turns"):
                player_turns = reading.read_length(self._game, node.get("turns"))
                card = replace(card, player_turns=player_turns)
        if "date" in node:
            with _reported(node, "date"):
                date = reading.read_date(self._game, str(node.get("date")))
                facts = date.facts | facts
                card = replace(card, date=date.text)
        if "boards" in node:
            with _reported(node, "boards"):
                card = replace(card, boards=reading.read_layout(self._view, self._rows(node)))
        known = {**self._view.facts[0], **facts}
        self._view = replace(self._view, facts=(known, known), boards=card.boards)

        forces = self._read_forces(node)
        terrain = self._read_hexes(node.child("terrain"), side=0, has_units=False)
        reinforcements = self._read_reinforcements(node)
        rules = [self._read_rule(entry) for entry in node.entries("rules")]
        node.finish()
        return Scenario(
            game=self._game,
            overlays=overlays,
            card=replace(card, reinforcements=tuple(reinforcements), rules=tuple(rules)),
            facts=facts,
            forces=forces,
            terrain=terrain,
        )

    def _text(self, node: Node, key: str, default: str | None = "") -> str:
        with _reported(node, key):
            return reading.read_text(node.text(key, default))
        return ""

    def _rows(self, node: Node) -> list[str]:
        """A list of plain numbers could be one row or one column, so each row must be text."""
        written = node.get("boards")
        if isinstance(written, list) and len(written) > 1 and int in map(type, written):
            raise InputError('Put each row in quotes: ["4 2"] is side by side, ["4", "2"] stacked.')
        return [row for text in node.words("boards") for row in text.split("/")]

    def _read_facts(self, node: Node, *, are_shared: bool) -> dict[str, Value]:
        """Read what the match keeps. Each may be written by its name or by its label."""
        facts = {}
        for name, field in self._game.kept.items():
            if (field.kept is Kept.MATCH) != are_shared:
                continue
            for key in (name, fold(field.label).replace("-", "_")):
                if key in node:
                    with _reported(node, key):
                        facts[name] = field.read(node.get(key))
        return facts

    def _read_forces(self, node: Node) -> list[Force]:
        entries = list(node.entries("sides"))
        if len(entries) not in (0, 2):
            node.problem("sides", "Give two [[sides]], the one that moves first before the other.")
            return []
        forces = []
        for entry in entries:
            force = Force(facts=self._read_facts(entry, are_shared=False))
            if "name" in entry:
                with _reported(entry, "name"):
                    force.name = clean_name(entry.text("name"), "side")
            forces.append(force)
        if forces:
            self._name_the_sides(node, forces)
        for side, (entry, force) in enumerate(zip(entries, forces, strict=True)):
            force.hexes = self._read_hexes(entry.child("units"), side, has_units=True)
            entry.finish()
        return forces

    def _name_the_sides(self, node: Node, forces: list[Force]) -> None:
        nations = [str(force.facts.get(self._game.sides_named_by, "")) for force in forces]
        for force, nation, usual in zip(forces, nations, self._game.sides, strict=True):
            force.name = force.name or nation.replace("-", " ").title() or usual
        if fold(forces[0].name) == fold(forces[1].name):
            node.problem(
                "sides", 'The sides have the same name. Give each its own, as name = "Red".'
            )
        names = tuple(force.name for force in forces)
        self._view = replace(self._view, sides=names, nations=tuple(nations))

    def _read_hexes(self, node: Node, side: int, *, has_units: bool) -> dict[str, str]:
        hexes = {}
        for word in node.limited("", list(node.raw)):
            hexes[word] = self._text(node, word)
            with _reported(node, word):
                told = put_down(self._view, word, hexes[word], side)
                if told.side is not None and not has_units:
                    raise InputError("Give only terrain here. Units go under their [[sides]].")
                self._refuse_a_second_terrain(told.view)
                self._view = told.view
        return hexes

    def _refuse_a_second_terrain(self, later: MatchView) -> None:
        for name, place in self._view.position.places.items():
            if place.terrain and later.place(name).terrain != place.terrain:
                raise InputError(f"{name} is already {place.terrain}. Give its terrain once.")

    def _read_reinforcements(self, node: Node) -> list[Reinforcement]:
        stacks: list[Reinforcement] = []
        for entry in node.entries("reinforcements"):
            turn = self._read_turn(entry)
            side = self._read_side(entry)
            enters = self._text(entry, "enters")
            for key in ("turn", "side", "units"):
                if key not in entry:
                    entry.problem("", f"Add {key} = ...: it is required here.")
            for text in entry.limited("units", entry.words("units")):
                number = len(stacks) + 1
                stack = Reinforcement(number=number, turn=turn or 1, side=side or 0, enters=enters)
                with _reported(entry, "units"):
                    stacks.append(reading.with_units(self._view, stack, text))
            entry.finish()
            if len(stacks) > reading.MOST_ENTRIES:
                entry.problem("", f"A card holds {reading.MOST_ENTRIES} stacks at most.")
                break
        return stacks

    def _read_rule(self, node: Node) -> SpecialRule:
        word = node.text("phase")
        phase = reading.phase_called(self._game, word) if word else None
        if word and phase is None:
            names = [each.names[0] for each in self._game.sequence().phases]
            node.problem("phase", f"There is no phase {quoted(word)}.{advice(word, names)}")
        rule = SpecialRule(
            text=self._text(node, "text", None),
            phase=phase.title if phase else "",
            turn=self._read_turn(node),
            side=self._read_side(node),
        )
        node.finish()
        return rule

    def _read_turn(self, node: Node) -> int | None:
        if "turn" in node:
            with _reported(node, "turn"):
                return reading.read_turn(node.get("turn"))
        return None

    def _read_side(self, node: Node) -> int | None:
        if "side" in node:
            with _reported(node, "side"):
                return reading.read_side(self._view, node.text("side"))
        return None
