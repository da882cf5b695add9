"""What is the user's and not one match's: presets, kept counters, confirmed charts and themes.

Presets and kept counters lie on a *shelf*. The user's own has no name, and serves every match. A
side or a guest has one in a single match, which goes when that match is deleted.
"""

import zlib
from typing import Any

from umpire.errors import InputError
from umpire.gamefile.reading.naming import is_name
from umpire.journal.records import Preset
from umpire.journal.rows import Setting, encode_column
from umpire.journal.storage.database import Database
from umpire.model.chart import Chart
from umpire.model.game import Game
from umpire.model.steps import StepKind
from umpire.text.names import fold, matches
from umpire.text.wording import quoted

LONGEST_PRESET_NAME = 40
USERS_SHELF = ""


def shelf_of_side(match_id: int, side: int) -> str:
    return f"@{match_id}:side-{side}"


def shelf_of_guest(match_id: int, seat: str) -> str:
    return f"@{match_id}:seat-{seat}"


class Preferences:
    def __init__(self, database: Database, seat: str = "") -> None:
        self._database = database
        self._theme_key = f"theme {seat}"
        self._by_key: dict[str, Any] = {}
        self.refresh()
        # The theme is read only once, since two players may share a seat's address.
        for_every_seat = self._by_key.get("theme")
        self.light: bool = self._by_key.get(self._theme_key, for_every_seat) == "light"

    def refresh(self) -> None:
        rows = self._database.read(Setting, "SELECT key, value FROM settings ORDER BY key")
        self._by_key = {row.key: row.value for row in rows}

    def set_light(self, light: bool) -> None:
        self._set(self._theme_key, "light" if light else "dark")
        self.light = light

    def is_confirmed(self, game: Game, chart: Chart) -> bool:
        """Say whether the user has compared this chart, as it now is, with their own copy."""
        confirmed = self._by_key.get(f"confirmed {game.id} {chart.id}")
        return confirmed is not None and confirmed == _fingerprint(chart)

    def confirm(self, game: Game, chart: Chart, confirmed: bool) -> None:
        key = f"confirmed {game.id} {chart.id}"
        if confirmed:
            self._set(key, _fingerprint(chart))
        else:
            self._remove(key)

    def presets(self, game: Game, shelf: str = USERS_SHELF) -> dict[str, Preset]:
        """List the game's presets by name, less any whose chart has gone."""
        saved: dict[str, Preset] = self._starting_with(f"preset {game.id}{shelf} ")
        return {name: preset for name, preset in saved.items() if preset.chart in game.chart_ids}

    def save_preset(self, game: Game, name: str, preset: Preset, shelf: str = USERS_SHELF) -> str:
        """Store a preset, and return its name as the quick line will take it."""
        name = fold(name)
        if not is_name(name) or len(name) > LONGEST_PRESET_NAME:
            raise InputError(
                f"Name a preset with up to {LONGEST_PRESET_NAME} letters, digits and -, "
                "a letter first."
            )
        if matches(name, game.chart_ids):
            raise InputError(f"{quoted(name)} is a chart. Give the preset another name.")
        self._set(f"preset {game.id}{shelf} {name}", preset)
        return name

    def forget_preset(self, game: Game, name: str, shelf: str) -> None:
        self._remove(f"preset {game.id}{shelf} {name}")

    def kept_counters(self, game: Game, shelf: str = USERS_SHELF) -> dict[str, str]:
        """List the guns and vehicles that were typed once with a name, by that name."""
        return self._starting_with(f"named {game.id}{shelf} ")

    def keep_counter(self, game: Game, name: str, text: str, shelf: str = USERS_SHELF) -> None:
        self._set(f"named {game.id}{shelf} {name}", text)

    def forget_counter(self, game: Game, name: str, shelf: str) -> None:
        self._remove(f"named {game.id}{shelf} {name}")

    def _starting_with(self, prefix: str) -> dict[str, Any]:
        keys = (key for key in self._by_key if key.startswith(prefix))
        return {key.removeprefix(prefix): self._by_key[key] for key in keys}

    def _set(self, key: str, value: object) -> None:
        self._database.execute("REPLACE INTO settings VALUES (?, ?)", key, encode_column(value))
        self.refresh()

    def _remove(self, key: str) -> None:
        self._database.execute("DELETE FROM settings WHERE key = ?", key)
        self.refresh()


def _fingerprint(chart: Chart) -> str:
    """Sum up a chart's figures, so that a changed figure ends a confirmation and a word does not.

    It is stored, so the way that it is worked out is a part of the journal's format.
    """
    figures = [*_cells(chart), *_modifier_amounts(chart)]
    if chart.is_unchecked:
        figures += _formulas_and_records(chart)
    checksum = zlib.crc32(" ".join(figures).encode())
    return f"{checksum:08x}"


def _cells(chart: Chart) -> list[str]:
    cells: list[str] = []
    for grid in chart.grids:
        for row in (grid.heads, *grid.cells):
            cells += row
    return cells


def _modifier_amounts(chart: Chart) -> list[str]:
    amounts = []
    for modifier in chart.modifiers:
        if chart.is_unchecked or modifier.kind is not StepKind.NUMBER:
            amounts.append(str(modifier.amount))
            amounts += [str(rate.amount) for rate in modifier.rates]
    return amounts


def _formulas_and_records(chart: Chart) -> list[str]:
    figures = [modifier.formula.text for modifier in chart.modifiers if modifier.formula]
    figures += [value.base.text for value in chart.rules.values]
    figures += [f"{rule.when} {rule.gives}" for rule in chart.rules.outcomes]
    for field in chart.inputs.values():
        if field.records:
            for row in field.records.grid().cells:
                figures += row
    return figures
