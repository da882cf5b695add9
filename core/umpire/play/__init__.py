"""Playing a match. The app and the command line both play through this package, and only so.

A `Seat` is one player's terminal. It has a `Match` open, and a `Form` for each chart of the phase.
The modules are what a player can do there:

- `editing` and `counters` fill a form in, and `quick` does so from a line of words.
- `working` gives a form's odds and its result, and `facts` what must be asked before it counts.
- `rolling` records a roll and takes it back, and `follow_ups` opens what comes next.
- `telling` changes the position, `hexes` fills a form in from it, and `landing` brings a result
  back to it. `position` shows it, and `jobs` lists the work that it holds.
- `scenario` has the card, reinforcements and Victory Points, and `overlays` the house rules.
- `other_terminals` keeps up with the other player, and `scripts` and `playing` are the command
  line's ways in.

The names below are the journal's and the engine's types that those functions hand to a caller.
"""

from umpire.engine.branches import ANY, chance_of
from umpire.engine.forecast import Forecast
from umpire.engine.rolls_needed import totals_and_throws
from umpire.engine.typed_dice import TooFewDiceError
from umpire.journal.export import inputs_in_words
from umpire.journal.luck import Luck, luck_of
from umpire.journal.preferences import Preferences
from umpire.journal.records import Origin
from umpire.journal.rows import Entry, FullEntry, SavedMatch, Waiting
from umpire.journal.storage.troubles import Cause
from umpire.journal.waiting import MOST_COUNTED
from umpire.play.form import Focus, Form
from umpire.play.match import Match
from umpire.play.phase_forms import PhaseForms
from umpire.play.quick.counters import AT
from umpire.play.seat import Seat

__all__ = [
    "ANY",
    "AT",
    "MOST_COUNTED",
    "Cause",
    "Entry",
    "Focus",
    "Forecast",
    "Form",
    "FullEntry",
    "Luck",
    "Match",
    "Origin",
    "PhaseForms",
    "Preferences",
    "SavedMatch",
    "Seat",
    "TooFewDiceError",
    "Waiting",
    "chance_of",
    "inputs_in_words",
    "luck_of",
    "totals_and_throws",
]
