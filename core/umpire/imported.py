"""A game that is made from a player aid, from reading the files to saving it.

The names in `__all__` are what a caller needs to show the aid to the player, and to change it.
"""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from umpire.engine.assess import assess
from umpire.engine.resolve import resolve, roll_dice
from umpire.errors import GameFileError, InputError
from umpire.gamefile import limits
from umpire.gamefile.importing import descriptions
from umpire.gamefile.importing.aids import Aid, read_aid
from umpire.gamefile.importing.drafts import Doubt, DraftChart, Remark
from umpire.gamefile.importing.formats.files import lines_of_file, lines_of_text
from umpire.gamefile.importing.writing import checked_game, game_text
from umpire.model.answers import Result
from umpire.model.chart import Chart
from umpire.model.dice import read_roll
from umpire.model.game import Game
from umpire.model.tables import Measure
from umpire.starter import NewGame
from umpire.text.names import pick
from umpire.text.wording import listed, quoted

__all__ = [
    "Aid",
    "Doubt",
    "DraftChart",
    "Import",
    "Remark",
    "aid_in_files",
    "aid_in_text",
    "descriptions",
]

_RUNS_ACROSS = {"down": False, "across": True}


def aid_in_files(paths: Sequence[str], dice: Sequence[str] = (), rolls: Sequence[str] = ()) -> Aid:
    """Read an aid, or raise. `dice` and `rolls` are as `umpire new-game` takes them."""
    if len(paths) > limits.AID_FILES:
        raise InputError(f"An aid may be in {limits.AID_FILES} files at most. Join some.")
    lines = [line for path in paths for line in lines_of_file(path)]
    aid = read_aid(lines, {_read_dice(option.rpartition("=")[2]) for option in dice})
    for option in sorted(rolls, key=_is_for_one_chart):
        _set_the_way(aid, option)
    for option in sorted(dice, key=_is_for_one_chart):
        _set_the_dice(aid, option)
    return aid


def aid_in_text(text: str, name: str) -> Aid:
    """Read an aid that was typed or pasted. Any problem with it starts with `name`."""
    return read_aid(lines_of_text(name, text), set())


class Import:
    """An aid, on its way to being a new game. Nothing is written until `save`."""

    def __init__(self, new_game: NewGame, aid: Aid) -> None:
        self.new_game = new_game
        self.aid = aid
        self._checked: tuple[str, Game] | None = None
        self._refuse_if_unplayable()

    def chart_of(self, draft: DraftChart) -> Chart:
        """Return the chart as it would be played, or raise `GameFileError`."""
        return self._game().chart(draft.id)

    def sample_roll(self, draft: DraftChart) -> Result:
        """Roll once, near the middle of the table, with the same dice each time."""
        assessment = assess(self._game(), draft.id, _inputs_for_a_sample(draft))
        return resolve(assessment, roll_dice(assessment, Random(draft.id)))

    def refuse_any_doubt(self) -> None:
        """Raise `GameFileError`, with the options that would settle what the aid leaves open."""
        problems = []
        for chart in self.aid.charts:
            which = f"{chart.id}=" if len(self.aid.charts) > 1 else ""
            if Doubt.ROLLS in chart.doubts:
                options = listed([f"--rolls {which}{way}" for way in _RUNS_ACROSS])
                what = "results" if chart.reading.layout.has_rolls_in_cells else "rolls"
                problems.append(
                    f"{chart.place}: Its {what} could run down or across. Add {options}."
                )
            elif Doubt.DICE in chart.doubts:
                options = listed([f"--dice {which}{dice}" for dice in chart.likeliest_dice])
                problems.append(f"{chart.place}: It fits several kinds of dice. Add {options}.")
        if problems:
            raise GameFileError(problems)

    def save(self) -> None:
        self.refuse_any_doubt()
        self._refuse_if_unplayable()
        self.new_game.save(game_text(self.aid, self.new_game.title))

    def _refuse_if_unplayable(self) -> None:
        self._game()

    def _game(self) -> Game:
        text = game_text(self.aid, self.new_game.title)
        if self._checked is None or self._checked[0] != text:
            self._checked = (text, checked_game(self.aid, text))
        return self._checked[1]


def _inputs_for_a_sample(draft: DraftChart) -> dict[str, object]:
    bands = draft.columns.bands
    if not bands:
        return {}
    middle = bands[len(bands) // 2]
    end = middle.high if middle.low is None else middle.low
    measure = Fraction(end or 0)
    if draft.columns.by is Measure.STRENGTH:
        return {"strength": str(max(measure, Fraction(0)))}
    if draft.columns.by is Measure.RATIO:
        measure = measure.limit_denominator(100)
        return {"attack": measure.numerator, "defense": measure.denominator}
    return {
        "attack": str(max(measure, Fraction(0)) + 1),
        "defense": str(max(-measure, Fraction(0)) + 1),
    }


def _is_for_one_chart(option: str) -> bool:
    return "=" in option


def _read_dice(text: str) -> str:
    roll = read_roll(text)
    if roll is None:
        raise InputError(f"Cannot read the dice {quoted(text)}. Write them as d6, 2d6 or d10.")
    return str(roll)


def _charts_meant(aid: Aid, option: str, doubt: Doubt) -> list[DraftChart]:
    """An option that names no chart is for those in doubt, or else for the only one."""
    by_id = {chart.id: chart for chart in aid.charts}
    if _is_for_one_chart(option):
        return [by_id[pick(option.rpartition("=")[0], by_id, "The aid has no chart")]]
    in_doubt = [chart for chart in aid.charts if doubt in chart.doubts]
    if in_doubt or len(aid.charts) == 1:
        return in_doubt or aid.charts
    return []


def _set_the_way(aid: Aid, option: str) -> None:
    way = pick(option.rpartition("=")[2], _RUNS_ACROSS, "Rolls cannot run")
    charts = _charts_meant(aid, option, Doubt.ROLLS)
    others = [
        each.id for each in aid.charts if each.reading.layout.runs_across != _RUNS_ACROSS[way]
    ]
    if not charts and others:
        raise InputError(f"Say which chart's rolls run {way}, as --rolls {others[0]}={way}.")
    for chart in charts:
        readings = [each for each in chart.readings if each.layout.runs_across == _RUNS_ACROSS[way]]
        if not readings:
            raise InputError(f"{chart.place}: Its rolls cannot be read {way}.")
        chart.choose_reading(readings[0])


def _set_the_dice(aid: Aid, option: str) -> None:
    dice = _read_dice(option.rpartition("=")[2])
    charts = _charts_meant(aid, option, Doubt.DICE)
    others = [chart.id for chart in aid.charts if chart.dice != dice and not chart.named_dice]
    if not charts and others:
        raise InputError(f"Say which chart is rolled on {dice}, as --dice {others[0]}={dice}.")
    for chart in charts:
        chart.choose_dice(dice)
