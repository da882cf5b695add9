"""The box for a player aid, and each of its tables as it was read."""

from typing import ClassVar

from textual.binding import Binding
from textual.content import Content

from umpire.errors import GameFileError, UmpireError, in_one_line
from umpire.imported import Doubt, DraftChart, descriptions
from umpire_tui.aid_review.page import PastedAid, Review
from umpire_tui.pages.reading import ReadingScreen
from umpire_tui.pages.tables import definitions, whole_table
from umpire_tui.table_entry.screens import BoxScreen
from umpire_tui.widgets.text import BLANK, Tone, defined, paragraph, section, span

_ALL_ROWS = 100_000
_KEY_INDENT = 3


class PasteScreen(BoxScreen[PastedAid]):
    instructions = (
        "Paste the game's player aid: its tables, each under its title, with any modifiers, legend "
        "and sequence of play. Enter on an empty last line reads it."
    )


class ReviewScreen(ReadingScreen[Review]):
    BINDINGS: ClassVar = [
        Binding("y", "confirm", "yes, it is right"),
        Binding("d", "change_dice", show=False),
        Binding("r", "change_layout", show=False),
        Binding("c", "change_columns", show=False),
        Binding("m", "list_lines", "modifiers and notes"),
        Binding("enter", "move(1)", show=False),  # One Enter too many must not close it unread.
    ]

    def lines(self, width: int) -> list[Content]:
        review = self.page
        draft = review.draft
        aid = review.pending.aid
        lines = []
        for unread in descriptions.describe_unread(aid) if review.place == 0 else []:
            lines += paragraph(unread, width, Tone.ALERT)
        lines += section(draft.title or draft.id, self._how_it_is_read(draft, width), width)
        try:
            lines += self._as_played(draft, width)
        except UmpireError as error:
            problem = (
                in_one_line(error.problems[0]) if isinstance(error, GameFileError) else str(error)
            )
            lines += paragraph(problem, width, Tone.ALERT)
        if aid.phases and review.is_at_the_last:
            titles = ", ".join(phase.title for phase in aid.phases)
            lines += section("The game's phases", paragraph(titles, width), width)
        return lines

    def _how_it_is_read(self, draft: DraftChart, width: int) -> list[Content]:
        dice, layout, columns = descriptions.describe_table(draft)
        if Doubt.DICE in draft.doubts:
            dice = "Dice: not known."
        if Doubt.ROLLS in draft.doubts:
            layout = "Layout: not known."
        lines = paragraph(self.page.question, width, Tone.ALERT) if self.page.question else []
        for key, words in (("d", dice), ("r", layout), ("c", columns)):
            lines += defined(key, span(words), _KEY_INDENT, width)
        return lines

    def _as_played(self, draft: DraftChart, width: int) -> list[Content]:
        chart = self.page.pending.chart_of(draft)
        assert chart.table is not None
        modifiers = []
        for words in descriptions.describe_modifiers(draft, between=": "):
            modifiers += paragraph(words, width)
        notes = []
        for note in draft.notes:
            notes += paragraph(note.text, width, Tone.DIM)
        results = [
            (code, entry.text) for code, entry in chart.outcomes.items() if entry.text != code
        ]
        results = [(chart.outcomes[code].short, text) for code, text in results]
        table = [*whole_table(chart.table.as_printed, width), BLANK, *self._sample(draft, width)]
        return [
            *section("Table", table, width),
            *section("Modifiers", modifiers, width),
            *section("Not understood, and only kept as notes", notes, width),
            *section("Results", definitions(results, width), width),
        ]

    def _sample(self, draft: DraftChart, width: int) -> list[Content]:
        if draft.doubts:
            return []
        result = self.page.pending.sample_roll(draft)
        situation = result.assessment.procedure.summary
        words = f"A sample roll: {situation}, with dice {result.dice}, gives: {result.text}"
        return paragraph(words, width, Tone.GOOD)

    def action_confirm(self) -> None:
        self.page.accept()
        self.action_move(-_ALL_ROWS)

    def action_change_dice(self) -> None:
        self.page.change_dice()

    def action_change_layout(self) -> None:
        self.page.change_layout()

    def action_change_columns(self) -> None:
        self.page.change_columns()

    def action_list_lines(self) -> None:
        self.page.list_lines()
