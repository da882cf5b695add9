"""A form as the screen lists it: its rows, their letters, and the row that has the focus."""

from collections import defaultdict
from collections.abc import Iterable

import umpire
from umpire.model.chart import Chart
from umpire.model.inputs import Input
from umpire.play import Focus, Form
from umpire_tui.session.fields import Row, rows_of


class Lettering:
    """The rows of a chart and their letters, which every form of that chart shares."""

    def __init__(self, chart: Chart, rows_before: Iterable[Row] = ()) -> None:
        self.chart = chart
        self.rows, self.group_keys = rows_of(chart, rows_before)
        self.places_by_letter: dict[str, list[int]] = defaultdict(list)
        self.places_by_focus: dict[Focus, int] = {}
        for place, row in enumerate(self.rows):
            self.places_by_letter[row.key].append(place)
            self.places_by_focus[Focus(row.field.name, row.member)] = place
            self.places_by_focus.setdefault(Focus(row.field.name), place)


class FormRows:
    def __init__(self, form: Form, lettering: Lettering) -> None:
        self._form = form
        self._lettering = lettering
        self.all = lettering.rows
        self.group_keys = lettering.group_keys
        """The letter of each group, if there are several groups."""

    @property
    def focus(self) -> int:
        """Return the place of the focused row. A field that has no row leaves it at the top."""
        return self._lettering.places_by_focus.get(self._form.focus, 0)

    @property
    def focused(self) -> Row | None:
        return self.all[self.focus] if self.all else None

    def choose(self, place: int) -> None:
        """Move the focus. That begins an entry: the digits that follow are meant for this row."""
        row = self.all[place]
        self._form.focus = Focus(row.field.name, row.member)
        self._form.unfinished = True

    def place_of(self, field_name: str) -> int:
        return self._lettering.places_by_focus[Focus(field_name)]

    def with_letter(self, letter: str) -> int | None:
        """Find the open group's row with a letter, or else the first group's, or the only one."""
        places = self._lettering.places_by_letter.get(letter)
        if not places:
            return None
        if len(places) == 1:
            return places[0]
        for group in (self.all[self.focus].group, self.all[0].group):
            for place in places:
                if self.all[place].group == group:
                    return place
        return None

    def has_letter(self, letter: str) -> bool:
        """Say whether a letter does anything on this form."""
        opens_a_group = letter in self.group_keys.values()
        picks_a_choice = self.choice_with_letter(letter) is not None
        return opens_a_group or picks_a_choice or self.with_letter(letter) is not None

    def choice_with_letter(self, letter: str) -> tuple[Input, str] | None:
        """Find the picker that has this letter, and the choice that it picks."""
        for row in self.all:
            for key, choice in row.choice_keys:
                if key == letter:
                    return row.field, choice
        return None

    def visible(self, assessment: umpire.Assessment) -> list[int]:
        """List the rows to show. One that cannot matter is hidden, unless set or in focus."""
        focus = self.focus
        places = []
        for place, row in enumerate(self.all):
            name = row.field.name
            can_matter = name not in assessment.ruled_out and name not in assessment.settled
            is_set = assessment.inputs[name] != row.field.default
            if can_matter or is_set or place == focus:
                places.append(place)
        return places
