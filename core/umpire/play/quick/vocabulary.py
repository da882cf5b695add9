"""The words that a chart knows on the quick line, and what each means to a player."""

from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.model.inputs import Input
from umpire.text.names import fold, matches

YES = "yes"


class Setting(Struct, frozen=True):
    """An input, and its value as it was typed."""

    name: str
    typed: str


class Vocabulary:
    """A chart's bare words: the name of each toggle, and each choice."""

    def __init__(self, chart: Chart) -> None:
        self._settings: dict[str, list[Setting]] = defaultdict(list)
        self.readings = lru_cache(maxsize=256)(self._readings)
        for name, field in chart.inputs.items():
            if field.kind is InputKind.TOGGLE:
                self._settings[name].append(Setting(name, YES))
            if not field.hidden:
                for choice in field.choices:
                    self._settings[choice].append(Setting(name, choice))

    @property
    def words(self) -> list[str]:
        return list(self._settings)

    def _readings(self, word: str) -> list[Setting]:
        """List what a word, or the start of one, could set."""
        readings: list[Setting] = []
        for known in matches(word, self._settings, prefix=True):
            readings += self._settings[known]
        toggle = Setting(fold(word), YES)
        if toggle in readings:  # spelt in full, it wins over a choice of the same name
            return [toggle]
        return readings

    def knows(self, word: str) -> bool:
        """Say whether a word has just one reading."""
        return len(self.readings(word)) == 1

    def is_unsure_of(self, word: str) -> bool:
        """Say whether a word only begins one of the chart's words, or has several readings."""
        if not self.readings(word):
            return False
        return not self.knows(word) or not matches(word, self._settings)


@lru_cache(maxsize=8)  # Each word of a line is looked up many times, and again at every key.
def vocabulary_of(chart: Chart) -> Vocabulary:
    return Vocabulary(chart)


def visible_fields(chart: Chart) -> list[Input]:
    return [field for field in chart.inputs.values() if not field.hidden]


def with_meaning(word: str, meaning: str) -> str:
    """Write a word to type with its meaning, as "tem (Terrain)", unless the word says as much."""
    if says_as_much(word, meaning):
        return word
    return f"{word} ({meaning})"


def says_as_much(word: str, meaning: str) -> bool:
    """Say whether what is typed, such as `woods` or `terrain=woods`, spells out its meaning."""
    last_part = word.rstrip("=").rpartition("=")[2]
    return last_part.casefold() == meaning.casefold()
