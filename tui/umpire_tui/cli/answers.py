"""The commands that answer without opening the journal: `charts`, `resolve` and `odds`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping
from random import Random

import umpire
from umpire.contract.answers import odds_answer, result_answer
from umpire.contract.descriptions import describe_chart, describe_chart_with_rulings
from umpire.contract.messages import as_json
from umpire.contract.rolls import ScriptedRoll, resolve_alone
from umpire.errors import InputError, in_one_line
from umpire.model.domains import InputKind
from umpire.model.inputs import Input
from umpire.text.names import matches, pick
from umpire.text.wording import printable
from umpire_tui.cli import prose


def charts(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    if options.game:
        games = [open_game(library, options.game)]
    else:
        games = library.games()
        warn(library)
    if options.chart:
        _describe_one_chart(options, games[0])
    elif options.json:
        _print_json([describe_chart(game, chart) for game in games for chart in game.charts()])
    else:
        _print_lines(prose.chart_list(games))


def _describe_one_chart(options: Namespace, game: umpire.Game) -> None:
    chart = game.chart(options.chart)
    if options.json:
        _print_json(describe_chart_with_rulings(game, chart))
    else:
        _print_lines(prose.chart_inputs(game, chart))


def resolve(options: Namespace) -> None:
    roll = roll_asked_for(options, open_game(umpire.Library(options.game_file), options.game))
    if options.side:
        raise InputError("--side names a side of a match. Add --match NAME.")
    print_result(options, resolve_alone(roll))


def print_result(options: Namespace, result: umpire.Result) -> None:
    if options.json:
        _print_json(as_json(result_answer(result)))
    else:
        _print_lines(prose.result(result))


def odds(options: Namespace) -> None:
    roll = roll_asked_for(options, open_game(umpire.Library(options.game_file), options.game))
    assessment = umpire.assess(roll.game, roll.chart.id, roll.inputs, roll.rulings)
    if options.json:
        _print_json(as_json(odds_answer(assessment)))
    else:
        _print_lines(prose.odds(assessment))


def open_game(library: umpire.Library, name: str) -> umpire.Game:
    """Open a game, and warn of broken game files. One of them may be why the game is missing."""
    try:
        game = library.game(name)
    except InputError:
        warn(library)
        raise
    warn(library)
    return game


def warn(library: umpire.Library) -> None:
    """Name each game file that is left out, with its first problem."""
    for first, *others in library.problems_by_file.values():
        warning = f"umpire: A game file is left out. {in_one_line(first)}"
        if others:
            warning += f' (and {len(others)} more: see "umpire check")'
        print(warning, file=sys.stderr)


def roll_asked_for(options: Namespace, game: umpire.Game) -> ScriptedRoll:
    chart = game.chart(options.chart)
    inputs = _named_values(options.inputs, chart.inputs, f"{chart.id} has no input")
    rulings = _named_values(options.ruling, game.rulings, f"{game.id} has no ruling")
    dice = getattr(options, "dice", None)  # `odds` takes none
    return ScriptedRoll(game, chart, inputs, rulings, dice, seeded_dice(options))


def seeded_dice(options: Namespace) -> Random | None:
    """Return the source of dice that `--seed` asks for, if it was given."""
    seed = getattr(options, "seed", None)
    if seed is None:
        return None
    return Random(seed)


def _named_values(words: list[str], fields: Mapping[str, Input], missing: str) -> dict[str, str]:
    """Read words such as `fp=8`. A bare name sets a toggle."""
    values = {}
    for setting in _rejoined(words, fields):
        word, equals, value = setting.partition("=")
        name = pick(word, fields, missing)
        if name in values:
            raise InputError(f"{name} is given twice. Give it once.")
        if equals:
            values[name] = value
        elif fields[name].kind is InputKind.TOGGLE:
            values[name] = "yes"
        else:
            allowed = fields[name].domain.allowed
            raise InputError(f"{name} needs a value. Type {name}= and then {allowed}.")
    return values


def _rejoined(words: list[str], fields: Mapping[str, Input]) -> list[str]:
    """Put together what the shell has split: `name = value`, `woods, ridge`, a stack's counters."""
    settings = words[:1]
    for word in words[1:]:
        last = settings[-1]
        has_no_name = "=" not in word
        if has_no_name and _is_text(last, fields) and not matches(word, fields):
            settings[-1] = f"{last} {word}"
        elif word.startswith("=") or (has_no_name and last.endswith(("=", ","))):
            settings[-1] = last + word
        else:
            settings.append(word)
    return settings


def _is_text(setting: str, fields: Mapping[str, Input]) -> bool:
    """Say whether `name=value` is for a field of text, whose value may have spaces in it."""
    names = matches(setting.partition("=")[0], fields)
    return any(fields[name].kind is InputKind.TEXT for name in names)


def _print_json(value: object) -> None:
    import json  # An answer in words should not wait for it.

    print(json.dumps(value))


def _print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))
