"""The command `batch`, which reads a JSON request from each line, and writes an answer to each."""

import json
from argparse import Namespace
from typing import Any

import umpire
from umpire.text.wording import quoted
from umpire_tui.cli.answers import warn
from umpire_tui.cli.lines import input_lines, refuse_if_too_long

_LONGEST_CAUSE = 200


def batch(options: Namespace) -> None:
    library = umpire.Library(options.game_file)
    library.games()  # reading them is what finds their problems
    warn(library)
    for line in input_lines():
        print(_reply_to(line, library), flush=True)


def _reply_to(line: str, library: umpire.Library) -> str:
    """Answer one line. Whatever goes wrong becomes its answer, so that the next is still read."""
    try:
        return json.dumps(umpire.answer(_request(line), library))
    except umpire.UmpireError as error:
        message = str(error)
    except RecursionError:
        message = "The request is nested too deeply. Give inputs as plain values."
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:_LONGEST_CAUSE]}"
        message = f"Umpire failed on this request ({cause}). Please report it."
    return json.dumps({"error": message})


def _request(line: str) -> object:
    refuse_if_too_long(line)
    try:
        return json.loads(line.strip(), object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, column {error.colno}"
    except ValueError:
        cause = "a number is too long"
    raise umpire.InputError(
        f"The line is not JSON ({cause}). "
        "Send one object a line, with its names in straight double quotes."
    )


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a JSON object. `json` would keep the last of two values, and say nothing."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise umpire.InputError(f"{quoted(name)} is given twice. Give it once.")
        found[name] = value
    return found
