"""A gun or a vehicle as it is typed from its counter: `pz4: 75L t rof1 8/3- mg3/5`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.text.names import nearest
from umpire.text.wording import plain_dashes, quoted

ARMOUR_FACTORS = (0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 26)  # D1.6
MOUNTS = {"t": "T", "st": "ST", "rst": "ST", "1mt": "ST", "nt": "NT"}
"""Each turret has the mount that it counts as when it turns (D1.31-.33)."""
SIZES = ("very-small", "small", "large", "very-large")
TRAITS = {
    "unarmored": "unarmoured",
    "ot": "open-topped",
    "mortar": "a mortar",
    "gyro": "stabilized",
    "red": "red To Hit numbers",
    "black": "black To Hit numbers",
    "redcs": "a red CS#",
    "malf": "malfunctioned",
    "malf-bmg": "a malfunctioned BMG",
    "malf-cmg": "a malfunctioned CMG",
    "malf-aamg": "a malfunctioned AAMG",
    "circled": "a circled B#",
    "lowammo": "Low Ammo",
    "noif": "no Intensive Fire",
    "multi": "Multiple Hits",
    "openrear": "an unarmoured turret rear",
    "shielded": "a gunshield",
    "halftrack": "a halftrack",
    "wheeled": "wheeled",
    "truck": "a truck",
    "lowgp": "low ground pressure",
    "highgp": "high ground pressure",
    "redmp": "red MP",
}
AMMUNITION = {
    "a": "apcr",
    "d": "apds",
    "h": "heat",
    "s": "smoke",
    "wp": "wp",
    "he": "he",
    "ap": "ap",
}
"""The letters before a depletion number name its ammunition."""
DISPENSERS = ("sd", "sm", "sp", "sn")  # D13.31-.34
_CARRIED_ONLY_IF_PRINTED = ("apcr", "apds", "heat", "smoke", "wp")  # C8.1
HINT = "a name as Tiger, a gun as 75L, or a counter to keep, as pz4: 75L t rof1 8/3 mg3/5"
MG_MOUNTS = ("bmg", "cmg", "aamg")
"""These are in the order in which a vehicle's counter prints its MGs."""
MACHINE_GUNS = ("lmg", "mmg", "hmg", "50cal")
LIGHT_WEAPONS = ("pf", "pfk", "baz43", "baz44", "baz45", "psk", "piat", "atr", *MACHINE_GUNS)

_SPELLINGS = {"unarmoured": "unarmored", "*/*": "unarmored", "mtr": "mortar"}
_SUBJECTS_OF_TRAITS = {
    "unarmored": "armour",
    **dict.fromkeys(("red", "black"), "colour"),
    **dict.fromkeys(("halftrack", "wheeled", "truck"), "drive"),
    **dict.fromkeys(("lowgp", "highgp"), "pressure"),
}
_FIGURES = {
    "rof": range(4),
    "b": range(2, 13),
    "cs": range(1, 13),
    "tk": range(1, 100),
    "ife": range(1, 37),
    "morale": range(6, 11),
    "black": range(39, 46),
    **dict.fromkeys((*AMMUNITION, *DISPENSERS), range(13)),
}
_EXAMPLES = ("rof1", "b11", "75L", "8/3", "mg3/5")

_NAME = re.compile(r"([^\W\d][\w-]{0,23}) ?:(.*)")  # pz4: and the rest
_LISTED = re.compile(r"\[([^][]{1,40})\](.*)")  # [PzKpfw IVH] and the rest
_GUN = re.compile(r"([1-9][0-9]{1,2})(\*|ll|l)?")  # 75l
_REACH = re.compile(r"([0-9]{1,2})-([0-9]{1,3})")  # 3-78
_ARMOUR = re.compile(r"([0-9]{1,2})([+-]?)/([0-9]{1,2})([+-]?)")  # 8+/3
_FIGURE = re.compile(r"([a-z]+)([0-9]{1,2})")  # rof1
_DATED = re.compile(r"([a-z]+)([0-9]{1,2})y([0-9]{2})(?:-([0-9]{2}))?(?:m(1[0-2]|[1-9]))?")
"""This matches a4y44-45, and a4y44-45m8 for a number that holds from August of its first year."""
_MGS = re.compile(r"mg(?:[0-9]{1,2}|-)(?:/(?:[0-9]{1,2}|-)){1,2}")  # mg-/4/2


class Armour(Struct, frozen=True):
    """The armour factors of one facing."""

    hull: int
    turret: int


class Dated(Struct, frozen=True):
    """A depletion number that holds only in some years."""

    name: str
    figure: int
    years: range
    first_month: int = 1

    def holds_in(self, year: int | None, month: int | None) -> bool:
        if year == self.years.start and month is not None:
            return month >= self.first_month
        return year in self.years


class Machine(Struct, frozen=True):
    """What is printed on a gun, a vehicle, or a vehicle with its gun."""

    name: str = ""
    is_listed: bool = False
    """Whether it is from the catalogue, so that it lacks whatever is not among its figures."""
    caliber: int = 0
    barrel: str = ""
    turret: str = ""
    """This is one of the keys of `MOUNTS`, if any was typed."""
    front: Armour | None = None
    side: Armour | None = None
    size: str = "normal"
    traits: frozenset[str] = frozenset()
    figures: Mapping[str, int] = {}
    """These are its ROF, B#, CS#, IFE and To Kill number, and depletion numbers by ammunition."""
    dated: tuple[Dated, ...] = ()
    mgs: str = ""
    light: str = ""
    """This names a weapon that infantry can carry, in place of a calibre."""
    reach: range | None = None
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = " ".join(self.words)
        if self.is_listed:
            return f"[{self.name}] {text}"
        return f"{self.name}: {text}" if self.name else text

    @property
    def gun(self) -> str:
        """Return its main weapon as it is printed, such as "75L" or "PSK"."""
        return self.light.upper() or f"{self.caliber}{self.barrel}"

    @property
    def label(self) -> str:
        if self.name:
            return self.name
        return self.gun if self.has_gun else "vehicle"

    @property
    def mount(self) -> str:
        return MOUNTS.get(self.turret, "")

    @property
    def has_gun(self) -> bool:
        return bool(self.caliber or self.light)

    @property
    def is_afv(self) -> bool:
        return self.front is not None

    @property
    def is_vehicle(self) -> bool:
        return self.is_afv or "unarmored" in self.traits

    @property
    def is_open_topped(self) -> bool:
        return "ot" in self.traits

    @property
    def has_cramped_turret(self) -> bool:
        """Say whether its crew must button up to fire the main gun (D1.321, D1.322)."""
        return self.turret in ("rst", "1mt")

    @property
    def has_one_man_turret(self) -> bool:
        return self.turret == "1mt"

    @property
    def fitted_mgs(self) -> dict[str, int]:
        """Return the firepower of each of its MGs, by mount, whether or not it works."""
        printed = zip(MG_MOUNTS, self.mgs.split("/"), strict=False)
        return {mount: int(fp) for mount, fp in printed if fp.strip("-0")}

    @property
    def working_mgs(self) -> dict[str, int]:
        fitted = self.fitted_mgs.items()
        return {mount: fp for mount, fp in fitted if f"malf-{mount}" not in self.traits}

    def on_date(self, year: int | None, month: int | None) -> "Machine":
        """Return the counter with that date's depletion numbers among its figures."""
        figures = dict.fromkeys(_CARRIED_ONLY_IF_PRINTED, 0) if self.is_listed else {}
        figures |= {each.name: 0 for each in self.dated}
        figures |= self.figures
        figures |= {each.name: each.figure for each in self.dated if each.holds_in(year, month)}
        return replace(self, figures=figures)

    def depends_on_the_year(self, figure: str) -> bool:
        return any(each.name == figure for each in self.dated)

    def depends_on_the_month(self, figure: str, year: int | None) -> bool:
        late_starts = [each for each in self.dated if each.first_month > 1]
        return any(each.name == figure and each.years.start == year for each in late_starts)

    def with_words(self, text: str) -> "Machine":
        """Return the counter with some more words, each in place of any on the same subject."""
        changes = read_machine(text).words
        subjects = {_subject_of(word) for word in changes}
        kept = [word for word in self.words if _subject_of(word) not in subjects]
        return read_machine(str(replace(self, words=(*kept, *changes))))

    def without_words(self, *words: str) -> "Machine":
        kept = tuple(word for word in self.words if word not in words)
        return read_machine(str(replace(self, words=kept)))

    def without_mg(self, mount: str) -> "Machine":
        """Return the counter as it is once that MG is disabled for good."""
        printed = self.mgs.split("/")
        printed[MG_MOUNTS.index(mount)] = "-"
        was = f"mg{self.mgs}"
        words = tuple(f"mg{'/'.join(printed)}" if word == was else word for word in self.words)
        return replace(self, words=words).without_words(f"malf-{mount}")

    def without(self, ammo: str) -> "Machine":
        """Return the counter as it is once that ammunition has run out."""
        letters = next(letters for letters, name in AMMUNITION.items() if name == ammo)
        return self.with_words(f"{letters}0")

    def malfunctioned(self) -> "Machine":
        return replace(self, words=(*self.words, "malf"), traits=self.traits | {"malf"})


@lru_cache(maxsize=256)
def read_machine(text: str) -> Machine:
    """Read a typed counter, or raise `InputError`."""
    text = " ".join(plain_dashes(text).split())
    machine = Machine()
    if listed := _LISTED.fullmatch(text):
        machine = Machine(name=listed[1], is_listed=True)
        text = listed[2]
    elif named := _NAME.fullmatch(text.lower()):
        machine = Machine(name=named[1])
        text = named[2]
    word_on: dict[str, str] = {}
    for word in re.split(r"[ ,;]+", text.lower().strip(" ,;")):
        subject, machine = _with_word(machine, _SPELLINGS.get(word, word))
        if subject in word_on:
            both = f"{quoted(word_on[subject])} and {quoted(word)}"
            raise InputError(f"{both} say the same thing. Keep one.")
        word_on[subject] = word
    return machine


def _subject_of(word: str) -> str:
    subject, _ = _with_word(Machine(), word.lower())
    return subject.partition(" ")[0]


def _with_word(machine: Machine, word: str) -> tuple[str, Machine]:
    """Return what a word is about, and the counter with that word added."""
    if gun := _GUN.fullmatch(word):
        barrel = (gun[2] or "").upper()
        words = (*machine.words, word.upper())
        return "gun", replace(machine, caliber=int(gun[1]), barrel=barrel, words=words)
    machine = replace(machine, words=(*machine.words, word))
    if word in LIGHT_WEAPONS:
        return "gun", replace(machine, light=word)
    if reach := _REACH.fullmatch(word):
        return "range", replace(machine, reach=range(int(reach[1]), int(reach[2]) + 1))
    if armour := _ARMOUR.fullmatch(word):
        front = _armour(word, int(armour[1]), armour[2])
        side = _armour(word, int(armour[3]), armour[4])
        return "armour", replace(machine, front=front, side=side)
    if word in MOUNTS:
        return "mount", replace(machine, turret=word)
    if word in SIZES:
        return "size", replace(machine, size=word)
    if word in TRAITS:
        subject = _SUBJECTS_OF_TRAITS.get(word, word)
        return subject, replace(machine, traits=machine.traits | {word})
    if _MGS.fullmatch(word):
        return "mgs", replace(machine, mgs=word.removeprefix("mg"))
    figure = _FIGURE.fullmatch(word)
    if figure and int(figure[2]) in _FIGURES.get(figure[1], ()):
        name = AMMUNITION.get(figure[1], figure[1])
        return name, replace(machine, figures={**machine.figures, name: int(figure[2])})
    dated = _DATED.fullmatch(word)
    if dated and dated[1] in (*AMMUNITION, *DISPENSERS) and int(dated[2]) in _FIGURES[dated[1]]:
        name = AMMUNITION.get(dated[1], dated[1])
        years = range(int(dated[3]), int(dated[4] or dated[3]) + 1)
        all_dated = (*machine.dated, Dated(name, int(dated[2]), years, int(dated[5] or 1)))
        return f"{name} from {years.start}", replace(machine, dated=all_dated)

    raise _UnknownWordError(word)


class _UnknownWordError(InputError):
    """Its advice is slow to find, and so waits until it is shown. Most such words are names."""

    def __str__(self) -> str:
        (word,) = self.args
        close = nearest(word, [*MOUNTS, *SIZES, *TRAITS, *LIGHT_WEAPONS, *_EXAMPLES])
        advice = f"Did you mean '{close}'?" if close else f"Type {HINT}."
        return f"{quoted(word)} is no part of a gun or a vehicle. {advice}"


def is_a_whole_word(word: str) -> bool:
    """Say whether a word could be nothing but a weapon or a vehicle's armour."""
    word = plain_dashes(word).lower()
    if gun := _GUN.fullmatch(word):
        return bool(gun[2])  # A calibre with no mark could be any number.
    return bool(_ARMOUR.fullmatch(word)) or word in ("*/*", *LIGHT_WEAPONS)


def _armour(word: str, printed: int, mark: str) -> Armour:
    """A boxed factor, typed with +, has a turret one step better; a circled one, with -, worse."""
    if printed not in ARMOUR_FACTORS:
        factors = ", ".join(map(str, ARMOUR_FACTORS))
        raise InputError(f"In {quoted(word)}, {printed} is no armour factor. They are {factors}.")
    step = ARMOUR_FACTORS.index(printed)
    if mark == "+":
        step = min(step + 1, len(ARMOUR_FACTORS) - 1)
    elif mark == "-":
        step = max(step - 1, 0)
    return Armour(hull=printed, turret=ARMOUR_FACTORS[step])
