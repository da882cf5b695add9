"""The commands, their arguments, and the words that `--help` has for each."""

from typing import Any, NamedTuple


class Argument:
    """A name, and the settings that `ArgumentParser.add_argument` takes for it."""

    def __init__(self, name: str, **settings: Any) -> None:
        self.name = name
        self.settings = settings

    @property
    def is_option(self) -> bool:
        return self.name.startswith("--")

    @property
    def takes_a_value(self) -> bool:
        return self.settings.get("action") != "store_true"

    def optional(self) -> "Argument":
        """Return the same positional argument, as one that may be left out."""
        return Argument(self.name, **self.settings, nargs="?")


class Command(NamedTuple):
    handler: str
    """This is `module:function`, in this folder. The module is imported only if it is run."""
    summary: str
    arguments: list[Argument]
    example: str = ""


_GAME = Argument("game", metavar="GAME", help="somme, asl, or a game of your own")
_CHART = Argument("chart", metavar="CHART", help='a chart\'s name, from "umpire charts GAME"')
_INPUTS = Argument(
    "inputs",
    nargs="*",
    metavar="name=value",
    help='what to set, from "umpire charts GAME CHART"; a name alone means yes',
)
_DICE = Argument(
    "--dice", help="each die, as 34 or 3,4, or their total, as =7; without this, Umpire rolls"
)
_RULING = Argument(
    "--ruling",
    action="append",
    default=[],
    metavar="name=value",
    help="choose between two readings of a rule; may be given more than once",
)
_SIDE = Argument(
    "--side", metavar="NAME", help="the side that rolls, if not the usual one; needs --match"
)
_JSON = Argument("--json", action="store_true", help="print JSON, for a script to read")
_GAME_FILE = Argument(
    "--game-file",
    action="append",
    default=[],
    metavar="FILE",
    help="also read this game file; may be given more than once",
)
_ASCII = Argument(
    "--ascii", action="store_true", help="draw with plain characters, if lines or arrows look wrong"
)
_THEME = Argument(
    "--theme", choices=("dark", "light"), type=str.lower, help="use these colours from now on"
)
_SEED = Argument(
    "--seed", type=int, metavar="N", help="roll the same dice every time, for tests and demos"
)
_SEAT = Argument(
    "--seat", metavar="NAME", help="sit at the seat of this name, and see what it sees"
)
_FORMAT = Argument(
    "--format",
    choices=("text", "json", "csv", "md"),
    default="text",
    type=str.lower,
    help="how to write the log; md is Markdown, and the default is text",
)
_AID = Argument(
    "--from",
    dest="files",
    action="extend",
    nargs="+",
    default=[],
    metavar="FILE",
    help="the game's player aid, as text, Markdown, CSV, .xlsx, .ods or a saved web page",
)


def _match(help: str) -> Argument:
    return Argument("--match", metavar="NAME", help=help)


def _file(help: str) -> Argument:
    return Argument("file", metavar="FILE", help=help)


def _overlay(option: str, help: str) -> Argument:
    dest = f"overlays_{option.removeprefix('--')}"
    return Argument(option, dest=dest, action="append", default=[], metavar="OVERLAY", help=help)


APP = Command(
    "launch:play",
    "A terminal referee for board wargames. With no command, the app opens where you left off.",
    [
        _GAME.optional(),
        _CHART.optional(),
        _match("open the match of this name, or start it"),
        _GAME_FILE,
        _ASCII,
        _THEME,
        _SEED,
        _SEAT,
        Argument("--guest", action="store_true", help="allow this one match, and nothing else"),
        Argument(
            "--owner",
            action="store_true",
            help="allow every match, though an SSH server has started Umpire for a tablet",
        ),
    ],
    example="umpire asl --match july",
)

COMMANDS = {
    "tour": Command(
        "launch:tour",
        "learn the app in a few minutes, on a match that is not saved",
        [Argument("game", metavar="GAME", nargs="?", help="somme or asl"), _ASCII],
        example="umpire tour asl",
    ),
    "host": Command(
        "hosting:host",
        "serve a match to tablets, over SSH or in a browser",
        [
            _GAME.optional(),
            _match("serve the match of this name, or start it; without this, the one played last"),
            Argument("--browser", action="store_true", help="also serve a page, over HTTPS"),
            Argument("--bind", metavar="ADDRESS", help="listen on this address, and not on all"),
            Argument("--ssh-port", type=int, default=2222, metavar="N", help="2222 unless given"),
            Argument("--web-port", type=int, metavar="N", help="8443 unless given"),
            Argument("--code", metavar="TEXT", help="use this join code, and not a new one"),
            Argument(
                "--key",
                action="append",
                default=[],
                metavar="NAME=FILE",
                help="from now on, let this public key into that seat with no code",
            ),
            Argument(
                "--free",
                action="append",
                default=[],
                metavar="NAME",
                help="let the join code open this seat again, for a player who has lost its own",
            ),
            _GAME_FILE,
            _ASCII,
        ],
        example="umpire host asl --match july --browser",
    ),
    "charts": Command(
        "answers:charts",
        "list the charts, or what can be set on one of them",
        [_GAME.optional(), _CHART.optional(), _JSON, _GAME_FILE],
        example="umpire charts somme bombardment",
    ),
    "resolve": Command(
        "answers:resolve",
        "give the result of one roll",
        [
            _GAME,
            _CHART,
            _INPUTS,
            _DICE,
            _RULING,
            _match("record the roll in this match; without this, nothing is saved"),
            _SIDE,
            _SEAT,
            _JSON,
            _GAME_FILE,
            _SEED,
        ],
        example="umpire resolve somme defensive-fire factors=6 tank --dice 34",
    ),
    "odds": Command(
        "answers:odds",
        "give the exact odds of one roll",
        [_GAME, _CHART, _INPUTS, _RULING, _JSON, _GAME_FILE],
        example="umpire odds asl ift fp=8 tem=2",
    ),
    "batch": Command(
        "batch:batch",
        "answer a script's requests, each a line of JSON on standard input",
        [_GAME_FILE],
        example="""echo '{"game": "asl", "chart": "ift", "inputs": {"fp": 8}}' | umpire batch""",
    ),
    "play": Command(
        "position:play",
        "play a match from quick lines on standard input",
        [_GAME, _match("the match to play in, or to start"), _SEAT, _JSON, _GAME_FILE, _SEED],
        example="echo 'F5 = german 467 woods' | umpire play asl --match july",
    ),
    "position": Command(
        "position:show_position",
        "print where a match's units are",
        [_match("the match to print; without this, the one played last"), _SEAT, _JSON, _GAME_FILE],
    ),
    "log": Command(
        "records:log",
        "print a match's rolls and notes",
        [
            _match("the match to print; without this, the one played last"),
            _SEAT,
            _FORMAT,
            _GAME_FILE,
        ],
    ),
    "scenario": Command(
        "scenarios:scenario",
        "set a match up from a scenario file, or print its card and Victory Points",
        [
            _file("the scenario file to start a match from").optional(),
            _match("the match; without this, the one played last, or a new one for a file"),
            _overlay("--with", "play this match with the overlay of this name"),
            _overlay("--without", "play this match without the overlay of this name"),
            _SEAT,
            _GAME_FILE,
        ],
        example="umpire scenario my-scenario.toml --match july",
    ),
    "report": Command(
        "scenarios:report",
        "print an account of a match, as a web page or Markdown",
        [
            _match("the match to report; without this, the one played last"),
            Argument(
                "--format",
                choices=("html", "md"),
                default="html",
                type=str.lower,
                help="md is Markdown, and the default is html",
            ),
            _SEAT,
            _GAME_FILE,
        ],
        example="umpire report --match july > july.html",
    ),
    "check": Command(
        "game_files:check",
        "report every problem in a game file",
        [_file("the game file, or a folder that holds game.toml")],
    ),
    "new-game": Command(
        "new_games:new_game",
        "make a game of your own, from its player aid or from a starter file",
        [
            Argument("name", metavar="NAME", nargs="?", help="the new game's name"),
            _AID,
            Argument(
                "--dice",
                action="append",
                default=[],
                metavar="[CHART=]DICE",
                help="the dice for a table that fits several kinds, as 2d6",
            ),
            Argument(
                "--rolls",
                action="append",
                default=[],
                metavar="[CHART=]WAY",
                help="down or across, for a table whose rolls could run either way",
            ),
            Argument("--no-review", action="store_true", help="do not show each table to confirm"),
            _ASCII,
        ],
        example="umpire new-game border-raid --from aid.md",
    ),
    "backup": Command(
        "backups:backup",
        "write all matches and game files to one archive",
        [_file("the archive to write")],
    ),
    "restore": Command(
        "backups:restore",
        "put a backup back, and keep what it replaces",
        [_file('an archive that "umpire backup" wrote')],
    ),
}
