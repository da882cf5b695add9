"""The most that a game file may hold, so that no file can hang Umpire or exhaust its memory.

docs/game-files.md states these limits.
"""

FORMAT = 3
"""The newest format of game file. Each earlier one is read too."""
RELEASED_FORMAT = 2
"""The newest format that a release has had. The built-in games' names at it are fixed."""
FILE_BYTES = 1_048_576
CHARTS = 200
GRID_SIDES = (100, 200)
"""The most lines of cells along a grid's shorter side, and along its longer."""
GRID_LINES = 5_000
"""The most lines in a grid's text, empty ones included. A longer grid is refused unread."""
AID_FILES = 20
"""The most files that one player aid may be in. `GRID_LINES` is the most lines in each."""
AID_BYTES = 5 * FILE_BYTES
"""The largest of those files. Most of a saved page or a spreadsheet is not its text."""
AID_CHARACTERS = 500_000
"""The most text in a player aid, which all goes into its game file."""
AID_IS_TOO_LONG = "It has over 5,000 lines, or too much in them. Keep only the charts in it."
UNPACKED_BYTES = 20 * FILE_BYTES
"""The most that a spreadsheet may unpack to."""
SHEET_ROWS = 100_000
"""The last row of a sheet that may hold anything, even a style."""
DICE_COMBINATIONS = 100_000
"""The most throws that a chart's odds may have to count, follow-ups included."""
ODDS_DIGITS = 4_000
"""The most digits in the denominator of an exact chance. Python prints no more than 4,300."""
KEY_PARTS = 32
"""The most parts in a dotted key. The TOML parser's time and memory grow with their square."""
POOL = 100
"""The most dice in a pool."""
POOL_STEPS = 1_000_000
"""The most steps that it may take to find what one pool can come to."""
DEPTH = 10
"""The most rerolls, extra dice, rolls in a chart, or follow-ups in a row whose odds are counted."""
ENTRIES = 200
"""The most inputs, modifiers, choices, phases and the like, in one list."""
NUMBERED_RESULTS = 1_000
"""The most results that a chart may have when its result is a number."""
PARTS = 8
"""The most parts that a result may have."""
FIGURE = 1_000_000
"""The largest number that a file may give, on either side of zero."""
FORMULA = 400
"""The most characters in a formula."""
NESTING = 20
"""How deep brackets may go, and values that are worked out from values."""
MAGNITUDE = 10**15
"""The largest number that a formula may come to."""
FRACTIONS = 64
"""The most fractions that may go into one value, each of which lengthens its denominator."""
STANDINGS = 2_500
"""The most pairs of strengths that a battle in rounds may pass through."""
REPEATS = 20
"""The most rolls that one follow-up may call for."""
PROBLEMS = 100
"""The most problems that are reported for one file."""
