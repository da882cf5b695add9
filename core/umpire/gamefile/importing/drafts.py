"""A chart as it has been read from an aid, which the player may still change."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from umpire.errors import InputError
from umpire.gamefile.grids import shapes
from umpire.gamefile.importing.dice_fit import Fit, best_of, named_and_fitting
from umpire.gamefile.importing.dice_words import mentions_a_roll
from umpire.gamefile.importing.modifier_lines import Effect, Modifier, read_modifier
from umpire.gamefile.importing.readings import Columns, Reading
from umpire.gamefile.tables.table import Layout
from umpire.model.tables import Measure
from umpire.text.wording import quoted

_ABOUT_A_DIFFERENCE = re.compile(r"differen|minus", re.IGNORECASE)
_ABOUT_A_MODIFIED_ROLL = re.compile(r"(modified|final|net) ", re.IGNORECASE)
_TWO_PARTS_OF_A_CORNER = re.compile(r"(?P<side>.+?) ?[\\/] ?(?P<top>.+)")


class Doubt(StrEnum):
    """What the aid leaves open, and only the player can settle. The values name the options."""

    ROLLS = "rolls"
    DICE = "dice"


@dataclass(eq=False)
class Remark:
    """A line of the aid that goes with a chart, and is no part of its table or its legend."""

    place: str
    text: str
    is_for_this_chart: bool
    """Whether it may bear on this chart. If not, it is kept here for want of a better place."""
    may_modify: bool = False
    """Whether it may be read as a modifier. A heading may not, nor a line that the player bars."""
    effect_of_a_sign: Effect | None = Effect.ADD
    heading: str = ""
    """This is the heading of the list of modifiers that it is in, if it is in one."""
    side: str = ""
    """This is the strength that its heading names, if that names one."""
    reads_like_a_modifier: bool = False
    """Whether its own words look as if they change a roll, whatever its heading."""
    is_withheld: bool = False
    """Whether its heading or its place leaves a doubt, so that only the player can apply it."""

    cap: tuple[int, int] | None = None
    """If it is a heading that caps its list, these are the lowest and the highest total."""

    def keep_as_a_note(self, text: str) -> None:
        self.text = text or self.text
        self.may_modify = False
        self.cap = None

    @property
    def is_among_modifiers(self) -> bool:
        """Say whether it is or may be a modifier, so that a result may be wrong without it."""
        return bool(self.heading) or (self.may_modify and self.reads_like_a_modifier)


@dataclass(eq=False)
class DraftChart:
    title: str
    place: str
    readings: list[Reading]
    captions: list[str]
    subtitles: list[str] = field(default_factory=list)
    """These are the headings between its title and its table."""
    named_dice: set[str] = field(default_factory=set)
    """These are the dice that the aid names by this table."""
    id: str = ""
    legend: dict[str, str] = field(default_factory=dict)
    own_codes: set[str] = field(default_factory=set)
    """These have their meanings from beside this table, and not from another's legend."""
    remarks: list[Remark] = field(default_factory=list)
    doubts: set[Doubt] = field(default_factory=set)

    reading: Reading = field(init=False)
    dice: str = field(init=False)
    columns: Columns = field(init=False)

    def settle(self) -> None:
        """Choose the likeliest of everything, and note what is left in doubt."""
        likeliest, *as_likely = self._likeliest_readings()
        self.choose_reading(likeliest)
        if as_likely:
            self.doubts.add(Doubt.ROLLS)

    @property
    def likeliest_dice(self) -> list[str]:
        fits = self.reading.fits
        if named := named_and_fitting(sorted(self.named_dice), fits):
            return named
        if _ABOUT_A_MODIFIED_ROLL.match(self.reading.rows[0][0]):
            # Modified rolls run past the dice, so an exact fit is no likelier than another.
            possible = [dice for dice, fit in fits.items() if fit <= Fit.WITH_MODIFIERS]
            return possible or best_of(fits)
        return best_of(fits)

    def choose_reading(self, reading: Reading) -> None:
        self.reading = reading
        self.doubts.clear()
        self.dice, *as_likely = self.likeliest_dice
        if as_likely:
            self.doubts.add(Doubt.DICE)
        self.columns = reading.columns[0]
        over_the_table = [self.title, *self.subtitles, *self.captions, reading.rows[0][0]]
        if _ABOUT_A_DIFFERENCE.search(" ".join(over_the_table)):
            differences = [each for each in reading.columns if each.by is Measure.DIFFERENCE]
            self.columns = next(iter(differences), self.columns)

    def choose_dice(self, dice: str) -> None:
        if dice not in self.reading.fits:
            fitting = ", ".join(self.reading.fits)
            raise InputError(f"{self.place}: Some roll of {dice} has no row. These fit: {fitting}.")
        self.dice = dice
        self.doubts.discard(Doubt.DICE)

    def modifier_in(self, remark: Remark) -> Modifier | None:
        if remark.is_withheld or not remark.may_modify:
            return None
        return read_modifier(remark.text, self.columns.by, remark.effect_of_a_sign, remark.side)

    @property
    def modifiers(self) -> list[tuple[Remark, Modifier]]:
        """List the remarks that are applied, each with the modifier that it is read as."""
        readings = [(remark, self.modifier_in(remark)) for remark in self.remarks]
        return [(remark, modifier) for remark, modifier in readings if modifier]

    @property
    def notes(self) -> list[Remark]:
        """List the remarks that are not applied."""
        applied = [self.cap_on_the_total, *(remark for remark, _ in self.modifiers)]
        return [remark for remark in self.remarks if remark not in applied]

    @property
    def cap_on_the_total(self) -> Remark | None:
        """Find a heading that caps the dice's modifiers, if they are all in its list."""
        lists = {remark.heading for remark, each in self.modifiers if each.effect is Effect.ADD}
        capping = [remark for remark in self.remarks if remark.cap]
        return capping[0] if len(capping) == 1 and lists == {capping[0].heading} else None

    def reword(self, remark: Remark, text: str) -> None:
        """Make a line the modifier that the player has typed, or raise `InputError`."""
        if read_modifier(text, self.columns.by, Effect.ADD) is None:
            fix = f"Type it as {self.examples_of_modifiers}."
            raise InputError(f"Cannot read {quoted(text)} as a modifier. {fix}")
        remark.text = text
        remark.effect_of_a_sign = Effect.ADD
        remark.side = ""
        remark.may_modify = True
        remark.is_withheld = False
        remark.cap = None

    @property
    def examples_of_modifiers(self) -> str:
        examples = "+1 Leader, or -1 per battery (max -2)"
        if self.columns.bands:
            examples += ", or 1L River, or x2 Defender in a fort"
        return examples

    def _likeliest_readings(self) -> list[Reading]:
        """List the readings that the aid gives as much reason for as any."""
        readings = [each for each in self.readings if not each.layout.has_rolls_in_cells]
        readings = readings or self.readings
        with_the_dice = [each for each in readings if named_and_fitting(self.named_dice, each.fits)]
        readings = with_the_dice or readings
        if len(readings) == 1:
            return readings
        down, across = readings
        if down.layout is Layout.RESULTS_DOWN:
            return [down, across] if down.best_fit == across.best_fit else [min(readings, key=_fit)]
        corner = down.rows[0][0]
        if parts := _TWO_PARTS_OF_A_CORNER.fullmatch(corner):
            return [across] if mentions_a_roll(parts["top"]) else [down]
        if mentions_a_roll(corner) or shapes.names_dice(corner) or down.best_fit < across.best_fit:
            return [down]
        if corner and across.best_fit < down.best_fit:  # The corner names what runs down the side.
            return [across]
        return [down, across]


def _fit(reading: Reading) -> Fit:
    return reading.best_fit
