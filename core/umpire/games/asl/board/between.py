"""What lies between the firers and their target: the range, hindrances, a hexside and height."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from umpire.games.asl.board import conditions, places
from umpire.games.asl.board.hexes import hexes_between, location_of
from umpire.games.asl.board.lifetimes import phase_code, phase_of_this_turn
from umpire.games.asl.board.places import height_of
from umpire.games.asl.board.smoke import GRENADES, SMOKE_NAMES, smoke_in
from umpire.games.asl.terrain.hindrances import IN, OUT, Hindrances
from umpire.model.grammar import Moment
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Between, Placed, marked, unmarked
from umpire.text.names import matches

SMOKE_ON_THE_WAY = "smoke"
SMOKE_THAT_MAY_REMAIN = "earlier smoke"
_PLAYER_TURNS_OF_SMOKE = 4  # A24.4
_MOST_FOR_SMOKE = 3  # A24.2
_HEXSIDES = ("none", "hedge", "wall", "bocage")
"""These are in rising order of cover."""
_ANSWERS = {"arc": ("nca", "ca"), "same_building": ("no", "yes")}
"""A line remembers these answers. The first of each is the worse for the firer."""
_ONE_WAY = ("hexside", "arc")


def range_between(view: MatchView, start: str, end: str) -> int | None:
    """Return the range as it is counted, or else as the players have given it, if they have."""
    counted = hexes_between(start, end, view.boards)
    if counted is not None:
        return counted
    told = view.position.between(start, end).facts.get("range")
    return None if told is None else int(told)


def range_for_fire(view: MatchView, start: str, end: str) -> int | None:
    """Another level of the same hex is another Location, and so never at triple firepower."""
    hexes = range_between(view, start, end)
    if hexes != 0 or start == end:
        return hexes
    floors_apart = abs(location_of(start).floor - location_of(end).floor)
    if floors_apart == 1:  # A7.21
        return 1
    told = view.position.between(start, end).facts.get("range")
    return None if told is None else int(told)


def line_of_fire(view: MatchView, starts: Sequence[str], end: str) -> dict[str, Value]:
    """Return the inputs for fire from these places. The worst case is the whole group's (A7.52)."""
    lines = [view.position.between(start, end) for start in starts]
    inputs: dict[str, Value] = {}
    smoke = [f"{kind}:{IN}" for kind in smoke_in(view, end)]
    hindrances = [smoke + _hindrances_of(view, line) for line in lines]
    if worst := max(hindrances, key=lambda words: _drm_of(view, words), default=smoke):
        inputs["through"] = " ".join(worst)
    if as_a_number := max((int(line.facts.get("hindrance", 0)) for line in lines), default=0):
        inputs["hindrance"] = as_a_number
    hexsides = [str(line.facts["hexside"]) for line in lines if "hexside" in line.facts]
    if hexsides:
        inputs["hexside"] = max(hexsides, key=_HEXSIDES.index)
    if any(height_of(view, start) < height_of(view, end) for start in starts):  # B10.31
        inputs["height"] = True
    for name, worst_first in _ANSWERS.items():
        answers = [line.facts.get(name) for line in lines]
        if answers and all(answers):
            inputs[name] = min(map(str, answers), key=worst_first.index)
    return inputs | conditions.fog_on_the_line(view, starts, end)


def _hindrances_of(view: MatchView, line: Between) -> list[str]:
    words = str(line.facts.get("through", "")).split()
    if SMOKE_ON_THE_WAY in line.markers:
        words += str(line.markers[SMOKE_ON_THE_WAY].value).split()
    if line.start != line.end:
        words += [f"{kind}:{OUT}" for kind in smoke_in(view, line.start)]
    return words


def _drm_of(view: MatchView, words: Sequence[str]) -> int:
    """A name that the game no longer has counts for nothing here, and the chart then asks."""
    records = view.game.records["hindrances"].entries
    names = [word.partition(":")[0] for word in words]
    drm = sum(int(records[name].fields["drm"]) for name in names if name in records)
    return drm + any(word.endswith(f":{OUT}") for word in words)  # A24.8


def with_line(view: MatchView, start: str, end: str, said: Mapping[str, Value]) -> MatchView:
    """Remember what has been said of one line of fire. Most of it holds both ways."""
    there = _with_facts(view, view.position.between(start, end), said)
    both_ways = {name: value for name, value in said.items() if name not in _ONE_WAY}
    back = _with_facts(view, view.position.between(end, start), both_ways)
    lines = [line for line in (back, there) if line != view.position.between(line.start, line.end)]
    return view.with_items(*lines)


def _with_facts(view: MatchView, line: Between, said: Mapping[str, Value]) -> Between:
    facts = dict(line.facts)
    for name, value in said.items():
        if name == "through":
            line, value = _with_smoke_set_apart(view, line, str(value))
        facts.pop(name, None)
        if value and value not in ("none", "unsaid") and isinstance(value, int | str):
            facts[name] = value
    return replace(line, facts=facts)


def _with_smoke_set_apart(view: MatchView, line: Between, text: str) -> tuple[Between, str]:
    """Keep smoke on the way for this player turn, and then only enough to ask about it.

    Its owner is not known, and so nor is the time when it thins.
    """
    on_the_way = [each for each in Hindrances(view.game.records).read(text) if not each.where]
    smoke = [each.name for each in on_the_way if each.name in SMOKE_NAMES]
    lasting = [each.name for each in on_the_way if each.name not in SMOKE_NAMES]
    line = unmarked(line, SMOKE_ON_THE_WAY, SMOKE_THAT_MAY_REMAIN)
    if smoke:
        has_a_grenade = phase_code(view) == "MPh" and any(kind in GRENADES for kind in smoke)
        until = view.now if has_a_grenade else phase_of_this_turn(view, "CCPh")
        line = marked(line, SMOKE_ON_THE_WAY, Placed(until, " ".join(smoke)))
    if any(kind not in GRENADES for kind in smoke):
        latest = Moment(view.now.player_turn + _PLAYER_TURNS_OF_SMOKE, view.now.phase)
        line = marked(line, SMOKE_THAT_MAY_REMAIN, Placed(None if "blaze" in smoke else latest))
    return line, " ".join(lasting)


def question_about_smoke(view: MatchView, start: str, end: str) -> str:
    """Ask whether smoke of an earlier player turn is still on the way, or return ""."""
    line = view.position.between(start, end)
    if SMOKE_ON_THE_WAY in line.markers or SMOKE_THAT_MAY_REMAIN not in line.markers:
        return ""
    lasting = str(line.facts.get("through", "none"))
    question = f"Is there still smoke between {start} and {end}?"
    return f"{question} Give all the hindrances again. Without smoke they are: {lasting}."


def smoke_drm(view: MatchView, place: str) -> int:
    """Return the hindrance of the smoke in a Location, for a chart that takes it as a number."""
    return min(_drm_of(view, smoke_in(view, place)), _MOST_FOR_SMOKE)


def as_a_hindrance(view: MatchView, target: str, word: str) -> str:
    """Give a count to a name such as `grain`, if the target is known to be in other terrain."""
    known = places.terrain_of(view, target)
    hindrances = view.game.records["hindrances"].entries
    if not (known and word.isalpha() and matches(word, hindrances, prefix=True)):
        return word
    terrain = places.terrain_called(view, word)
    return f"1x{terrain}" if terrain in hindrances and terrain != known else word
