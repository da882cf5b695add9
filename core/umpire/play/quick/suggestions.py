"""What to offer for the word that is being typed on the quick line."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.play.counters import kept_counters_for
from umpire.play.quick.commands import COMMANDS, MATCH_COMMANDS
from umpire.play.quick.line import chart_of
from umpire.play.quick.vocabulary import says_as_much, visible_fields
from umpire.play.seat import Seat
from umpire.text.names import fold, matches


class Suggestion(Struct, frozen=True):
    word: str
    meaning: str
    """This is empty if the word says it all."""


def suggestions_for(seat: Seat, text: str) -> list[Suggestion]:
    """List the whole words that a line's last word begins."""
    before, _, word = text.lstrip().rpartition(" ")
    if not before:
        return _first_words(seat, word)
    try:
        chart = chart_of(seat, text)
    except InputError:
        return []
    if "=" in word:
        return _values(chart, word)
    if not word:  # before the first letter, the fields alone are list enough
        return list(_fields(chart))
    return _begun_by(word, [*_fields(chart), *_bare_values(seat, chart)])


def _first_words(seat: Seat, begun: str) -> list[Suggestion]:
    game = seat.game
    found = []
    for chart_id in game.chart_ids:
        if _begins(begun, chart_id):  # tested first, since a title means reading the chart's file
            found.append(_suggestion(chart_id, game.title_of(chart_id)))
    for name, preset in seat.preferences.presets(game).items():
        if _begins(begun, name):
            found.append(Suggestion(name, f"your preset for {game.title_of(preset.chart)}"))
    for name, command in (COMMANDS | MATCH_COMMANDS).items():
        if _begins(begun, name):
            found.append(Suggestion(name, command.summary))
    return found


def _fields(chart: Chart) -> Iterator[Suggestion]:
    for field in visible_fields(chart):
        if field.kind is InputKind.TOGGLE:
            yield _suggestion(field.name, field.label)
        else:
            yield _suggestion(f"{field.name}=", field.label)


def _bare_values(seat: Seat, chart: Chart) -> Iterator[Suggestion]:
    """Give the choices and counters that need no field's name before them."""
    for field in visible_fields(chart):
        for choice, label in field.choices.items():
            if says_as_much(choice, label):
                yield Suggestion(choice, field.label)
            else:
                yield Suggestion(choice, f"{field.label}: {label}")
        if field.grammar:
            for word in [*kept_counters_for(seat, field), *field.grammar.words()]:
                yield Suggestion(word, field.label)


def _values(chart: Chart, word: str) -> list[Suggestion]:
    """List the choices that may follow `name=`."""
    typed_name, _, begun = word.partition("=")
    names = matches(typed_name, chart.inputs, prefix=True)
    if len(names) != 1:
        return []
    field = chart.inputs[names[0]]
    return [
        _suggestion(f"{field.name}={choice}", label)
        for choice, label in field.choices.items()
        if _begins(begun, choice)
    ]


def _suggestion(word: str, meaning: str) -> Suggestion:
    if says_as_much(word, meaning):
        return Suggestion(word, "")
    return Suggestion(word, meaning)


def _begun_by(begun: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Keep the first suggestion of each word that starts as `begun` does."""
    by_word: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        if _begins(begun, suggestion.word):
            by_word.setdefault(suggestion.word, suggestion)
    return list(by_word.values())


def _begins(begun: str, word: str) -> bool:
    return fold(word).startswith(fold(begun))
