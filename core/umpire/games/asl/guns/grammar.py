"""How a field takes a gun or a vehicle: by its name in the catalogue, or by its figures."""

from collections.abc import Mapping, Sequence

from umpire.errors import InputError
from umpire.games.asl.guns.catalogue import Catalogue, Entry, catalogue_of
from umpire.games.asl.guns.notation import (
    HINT,
    LIGHT_WEAPONS,
    SIZES,
    TRAITS,
    Machine,
    is_a_whole_word,
    read_machine,
)
from umpire.model.grammar import Grammar, Listing
from umpire.model.source import Mark
from umpire.text.wording import listed, quoted

MOST_WORDS_IN_A_NAME = 5
_MOST_NAMED_IN_A_MESSAGE = 6
_FIGURES_IN_WORDS = {
    "rof": "ROF ",
    "b": "B",
    "cs": "CS",
    "tk": "To Kill ",
    "morale": "crew morale ",
    "black": "black To Hit numbers from 19",
}
_TURRETS_IN_WORDS = {
    "t": "fast turret",
    "st": "slow turret",
    "rst": "restricted slow turret",
    "1mt": "one-man turret",
    "nt": "no turret",
}


class Machines(Grammar):
    hint = HINT
    names_units = True
    keeps_names = True

    def tidy(self, text: str) -> str:
        return str(self.machine(text))

    def machine(self, text: str) -> Machine:
        """Read figures, or a name with any figures that differ after it, as `PaK 40 b11`."""
        try:
            return read_machine(text)
        except InputError:
            if _is_no_name(text):
                raise
            machine = self._by_its_name(text)
            if machine is None:
                raise
            return machine

    def _by_its_name(self, text: str) -> Machine | None:
        words = text.split()
        for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1):
            name = " ".join(words[:length])
            called = self.catalogue.called(name)
            if len(called) == 1 and are_figures(words[length:]):
                return _machine_of(called[0], " ".join(words[length:]))
            if called and are_figures(words[length:]):
                raise InputError(f"{quoted(name)} could be {some_of(called)}. Type which.")

        if are_figures(words[:1]) and len(words) > 1:
            return None
        if alike := self.catalogue.with_a_name_like(text):
            raise InputError(f"Type more of {quoted(text)}. Is it {some_of(alike, text)}?")
        if nearest := self.catalogue.nearest_to(text):
            names = some_of(nearest, text)
            raise InputError(f"Nothing is called {quoted(text)}. Did you mean {names}?")
        return None

    @property
    def catalogue(self) -> Catalogue:
        """It is read only once a player types a name."""
        return catalogue_of(self.records["catalogue"])

    def is_listed(self, name: str) -> bool:
        return bool(self.catalogue.called(name))

    def listings(self, text: str, known: Mapping[str, object], *, is_enemys: bool) -> list[Listing]:
        """List those of that side and year, or if it has none then any others."""
        if _is_no_name(text):
            return []
        alike = self.catalogue.with_a_name_like(text)
        if is_enemys:
            alike = [entry for entry in alike if _machine_of(entry).is_vehicle]
        nation = known.get("enemy_nationality" if is_enemys else "nationality")
        year = known.get("year")
        of_the_side = [entry for entry in alike if entry.nation == nation] or alike
        of_the_year = [entry for entry in of_the_side if year in entry.years] or of_the_side
        return [_listing_of(entry, text, year) for entry in of_the_year]

    def show(self, text: str) -> str:
        machine = read_machine(text)
        if machine.name and machine.caliber:
            return f"{machine.name} {machine.gun}"
        return machine.name or text

    def spell_out(self, text: str) -> str:
        machine = read_machine(text)
        return ", ".join(_weapon_in_words(machine) + _vehicle_in_words(machine))

    def words(self) -> list[str]:
        return [*SIZES, *TRAITS, *LIGHT_WEAPONS]

    def claims(self, word: str, *, among_others: bool) -> bool:
        return is_a_whole_word(word)


def _is_no_name(text: str) -> bool:
    """Say whether a text is plainly in the notation. `8/3` is, but `34/85` is a part of a name."""
    first = text.split()[:1]
    return ":" in text or "[" in text or (all(map(is_a_whole_word, first)) and are_figures(first))


def are_figures(words: Sequence[str]) -> bool:
    try:
        return not words or bool(read_machine(" ".join(words)))
    except InputError:
        return False


def _machine_of(entry: Entry, changes: str = "") -> Machine:
    try:
        machine = read_machine(entry.text)
    except InputError as error:
        raise InputError(f"Mend {entry.label} in your overlay's catalogue. {error}") from None
    return machine.with_words(changes) if changes else machine


def some_of(entries: list[Entry], typed: str = "") -> str:
    labels = [_as_found(entry, typed) for entry in entries[:_MOST_NAMED_IN_A_MESSAGE]]
    if len(entries) > len(labels):
        labels.append(f"one of {len(entries) - len(labels)} more")
    return listed(labels)


def _as_found(entry: Entry, typed: str) -> str:
    nickname = entry.nickname_like(typed)
    return f"{entry.label} ({nickname})" if nickname else entry.label


def _listing_of(entry: Entry, typed: str, year: object) -> Listing:
    """Give its figures in the order of the notation, with only that year's depletion numbers."""
    figures = []
    for word in _machine_of(entry).words:
        dated = read_machine(word).dated
        if not dated or year is None:
            figures.append(word)
        elif year in dated[0].years:
            figures.append(word.partition("y")[0])
    if entry.source.mark is Mark.UNVERIFIED:
        figures.append("(unverified)")
    return Listing(entry.label, _as_found(entry, typed), " ".join(figures), entry.text)


def _weapon_in_words(machine: Machine) -> list[str]:
    parts = []
    if machine.caliber:
        parts.append(f"{machine.gun} gun")
    if machine.turret:
        parts.append(_TURRETS_IN_WORDS[machine.turret])
    if machine.light:
        parts.append(machine.gun)
    if machine.reach:
        parts.append(f"range {machine.reach[0]} to {machine.reach[-1]}")
    for name, figure in machine.figures.items():
        prefix = _FIGURES_IN_WORDS.get(name, f"{name.upper()} to ")
        parts.append(f"{prefix}{figure}")
    for dated in machine.dated:
        years = "-".join(map(str, sorted({dated.years.start, dated.years.stop - 1})))
        parts.append(f"{dated.name.upper()} to {dated.figure} in {years}")
    return parts


def _vehicle_in_words(machine: Machine) -> list[str]:
    parts = []
    for facing, armour in (("front", machine.front), ("side", machine.side)):
        if armour and armour.turret != armour.hull:
            parts.append(f"{facing} {armour.hull} (turret {armour.turret})")
        elif armour:
            parts.append(f"{facing} {armour.hull}")
    if machine.size != "normal":
        parts.append(machine.size.replace("-", " "))
    parts += [words for trait, words in TRAITS.items() if trait in machine.traits]
    if machine.mgs:
        parts.append(f"MGs {machine.mgs}")
    return parts
