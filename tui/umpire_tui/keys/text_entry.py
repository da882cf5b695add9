"""Typing a field's counters, or bringing back some that were used lately or kept by name."""

from functools import partial
from itertools import islice

from umpire.errors import InputError
from umpire.model.grammar import Listing
from umpire.model.inputs import Input
from umpire.play.counters import (
    Candidate,
    candidates_for,
    counter_in_the_way,
    keep_counter,
    kept_counters_for,
    name_of,
)
from umpire.play.editing import name_counters, value_of
from umpire.play.hexes import filled_in_of
from umpire.play.next_attack import prepare_next_attack
from umpire.play.owners import set_values
from umpire.play.quick.hexes import is_a_known_place
from umpire.play.quick.line import Line, read_hexes_for
from umpire.play.working import inputs_of
from umpire.text.names import fold, matches
from umpire_tui.keys import quick
from umpire_tui.session.mode import Advice, ConfirmReplace, LinePrompt
from umpire_tui.session.questions import ask_before_the_dice
from umpire_tui.session.session import Session

_MOST_LISTINGS = 4
_CANDIDATE_KEYS = tuple("123456789")


class TextEntry(LinePrompt):
    """A line for one field's counters. It offers numbered *candidates*, the likeliest first."""

    def __init__(self, session: Session, field: Input, text: str = "") -> None:
        super().__init__(session)
        assert field.grammar is not None, "only a field of text is typed on a line"
        prepare_next_attack(session.match, session.form)
        self.label = field.label
        self._field = field
        self._grammar = field.grammar
        self._kept = kept_counters_for(session.seat, field)
        candidates = candidates_for(session.seat, field)
        self._candidates = list(islice(candidates, len(_CANDIDATE_KEYS)))
        self._problem = ""
        self._listings: list[Listing] = []
        """These are the entries of the game's catalogue that the line could mean."""
        self._lines_back = 0
        self.edit(text)

    # Reading the line

    def edit(self, text: str) -> None:
        self.text = text
        self._problem = ""
        self._listings = []
        try:
            self._listings = self._listings_for(text.strip())
            if line := self._hexes_meant():
                self.preview = line.form
                return
            candidate = self._meant()
        except InputError as error:  # the chart stays as the last whole counter left it
            self._problem = str(error)
            if self._listings:
                self.preview = None
            return
        self.preview = self.session.form.copy()
        set_values(self.preview, {self._field.name: candidate.text, **candidate.along})

    def _listings_for(self, text: str) -> list[Listing]:
        if not text:
            return []
        known = inputs_of(self.session.match, self.session.form)
        return self._grammar.listings(text, known, is_enemys=self._field.is_enemys)

    def _hexes_meant(self) -> Line | None:
        """Read the line as naming a hex, or return None if it does not."""
        text = self.text.strip()
        if self._candidates and (not text or text in _CANDIDATE_KEYS):
            candidate = self._candidate_numbered(int(text or 1))
            text = candidate.text if candidate.stack else ""
        elif self._begins_a_name(text):
            return None
        return read_hexes_for(self.session.seat, self._field, text)

    def _begins_a_name(self, text: str) -> bool:
        """Say whether a word such as t3 or m4 is meant for a tank. A hex that has units is not."""
        if text.islower() and matches(text, self._kept, prefix=True):
            return True
        return bool(self._listings) and not is_a_known_place(self.session.seat, text.split()[0])

    def _meant(self) -> Candidate:
        """Return the counters that the line stands for, or raise `InputError`."""
        text = self.text.strip()
        if self._candidates and not text:
            return self._candidates[0]
        if self._candidates and text in _CANDIDATE_KEYS:
            return self._candidate_numbered(int(text))
        kept_names = matches(text, self._kept, prefix=True)
        if len(kept_names) == 1 and self._listings:  # The player's own name beats the catalogue's.
            return self._read(self._kept[kept_names[0]])
        try:
            return self._read(text)
        except InputError:
            if len(kept_names) == 1:
                return self._read(self._kept[kept_names[0]])
            if len(self._listings) == 1:
                return self._read(self._listings[0].text)
            raise

    def _read(self, text: str) -> Candidate:
        return Candidate(str(self._field.read(text)))

    def _candidate_numbered(self, number: int) -> Candidate:
        last = len(self._candidates)
        if number > last:
            raise InputError(
                f"The list ends at {last}. Type a number from the list, or the counters."
            )
        return self._candidates[number - 1]

    # Helping the player

    def advice(self) -> Advice:
        text = self.text.strip()
        if len(text) <= 1 and self._candidates:
            descriptions = map(self._describe, self._candidates)
            return Advice(options=list(zip(_CANDIDATE_KEYS, descriptions, strict=False)))
        if not text:
            return Advice(self._field.help)
        if self._shows_listings():
            return Advice(options=_as_options(self._listings), is_a_list=True)
        if completions := self._completions():
            return Advice(f"Tab completes: {', '.join(completions)}")
        if self._problem:
            is_word_finished = self.text.endswith(" ")
            return Advice(self._problem, is_problem=is_word_finished)
        if line := self._hexes_meant():
            return Advice(" ".join(line.said.told) if line.said else "")
        return Advice(self._grammar.spell_out(self._meant().text))

    def _shows_listings(self) -> bool:
        """Say whether the line is a name of the catalogue's, and neither a hex nor a kept name."""
        text = self.text.strip()
        is_kept = len(matches(text, self._kept, prefix=True)) == 1
        return not is_kept and self._begins_a_name(text) and bool(self._listings)

    def _describe(self, candidate: Candidate) -> str:
        """Name a candidate's counters, and whatever else it would set."""
        if candidate.stack:
            return f"{candidate.text} {candidate.stack}"
        parts = [self._field.show(candidate.text)]
        for name, value in candidate.along.items():
            field = self.session.form.chart.inputs[name]
            if isinstance(value, str):
                parts.append(field.show(value))
            else:
                parts.append(f"{field.label.lower()} {field.show(value)}")
        description = ", ".join(parts)
        if candidate.source:
            return f"{candidate.source}: {description}"
        return description

    def _completions(self) -> list[str]:
        """List the words that the last one begins, if the line cannot be read as it is."""
        begun = fold(self.text.rpartition(" ")[2])
        if not begun or not self._problem:
            return []
        known = self._grammar.words()
        is_the_only_word = " " not in self.text.strip()
        if is_the_only_word:
            known = [*self._kept, *known]
        return [word for word in known if word.startswith(begun)]

    def complete(self) -> None:
        """Finish the last word, or else spell out the counters that the line stands for."""
        completions = self._completions()
        if self._shows_listings() and self.text.strip() != self._listings[0].name:
            self.edit(self._listings[0].name)
        elif len(completions) == 1:
            before, space, _ = self.text.rpartition(" ")
            self.edit(f"{before}{space}{completions[0]} ")
        elif not self._problem and not self._hexes_meant():
            self.edit(self._meant().text)

    def recall(self, by: int) -> None:
        """Put the field's present value on the line, and then each candidate, to be changed."""
        present = str(value_of(self.session.seat, self._field) or "")
        filled_in = filled_in_of(self.session.match, self.session.form)
        if filled_in and self._field.name in filled_in.shown:
            present = filled_in.shown[self._field.name]
        texts = ["", present, *(candidate.text for candidate in self._candidates)]
        lines = list(dict.fromkeys(texts))
        self._lines_back = min(max(self._lines_back + by, 0), len(lines) - 1)
        self.edit(lines[self._lines_back])

    # Taking the line

    def accept(self) -> None:
        if line := self._hexes_meant():
            quick.use(self.session, line)
            self.close()
            return
        candidate = self._meant()
        gives_a_name = self._grammar.keeps_names and ":" in self.text and ":" in candidate.text
        if not gives_a_name:
            self._take(candidate)
        elif in_the_way := counter_in_the_way(self.session.seat, candidate.text):
            replace = partial(self._keep_and_take, candidate)
            ConfirmReplace(self.session, in_the_way, replace).open()
        else:
            self._keep_and_take(candidate)

    def _keep_and_take(self, candidate: Candidate) -> None:
        keep_counter(self.session.seat, candidate.text)
        spelt_out = self._grammar.spell_out(candidate.text)
        self.session.say(f"Kept as {name_of(candidate.text)}: {spelt_out}.")
        self._take(candidate)

    def _take(self, candidate: Candidate) -> None:
        session = self.session
        cleared = name_counters(session.seat, self._field, candidate.text, candidate.along)
        session.say_what_was_cleared(cleared)
        self.close()
        ask_before_the_dice(session)


def _as_options(listings: list[Listing]) -> list[tuple[str, str]]:
    """Give each of the first few entries with its figures, and then only the others' names."""
    is_too_many = len(listings) > _MOST_LISTINGS
    in_full = listings[: _MOST_LISTINGS - 1] if is_too_many else listings
    options = [(listing.title, listing.figures) for listing in in_full]
    if is_too_many:
        options.append(("or", ", ".join(listing.title for listing in listings[len(in_full) :])))
    return options
