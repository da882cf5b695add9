"""Making a game from a player aid. Every aid here is invented."""

import tomllib

from tests.helpers import TESTS, cli

AIDS = TESTS / "fixtures/aids"
COMBAT = "Die  1:2  1:1  2:1\n1-3  AR   -    DR\n4-6  -    DR   DE\n"


def imported(*files, options=""):
    """Import files as the game `mine`, and give the command's run."""
    return cli(f"new-game mine {options} --from", *files)


def saved(home):
    return tomllib.loads((home / "games/mine.toml").read_text())


def outcome(chart, inputs, dice):
    return cli(f"resolve mine {chart} {inputs} --dice {dice} --json").json["outcome"]


def notes_of(chart):
    return [note["text"] for note in chart.get("notes", {}).values()]
