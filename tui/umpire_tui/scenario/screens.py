"""The box for a scenario, and the page of Victory Points."""

from textual.content import Content

from umpire.play.boards import has_a_board
from umpire.play.scenario.points import WHAT_IS_COUNTED, award_in_words, score_in_words
from umpire_tui.pages.reading import ReadingScreen
from umpire_tui.scenario.page import PastedScenario, Score
from umpire_tui.table_entry.screens import BoxScreen
from umpire_tui.widgets.text import BLANK, Tone, paragraph, section


class PastedScenarioScreen(BoxScreen[PastedScenario]):
    instructions = "Paste the whole scenario file. Enter on an empty last line reads it."
    example = 'game = "asl"\nturns = 6\nweather = "overcast"\n(an invented example)'


class ScoreScreen(ReadingScreen[Score]):
    opened_by = "v"

    def lines(self, width: int) -> list[Content]:
        match = self.session.match
        lines = []
        for sentence in score_in_words(match, self.page.tally):
            lines += paragraph(sentence, width, Tone.RESULT)
        if match.card.victory:
            lines += paragraph(f"To win: {match.card.victory}", width)
        advice = WHAT_IS_COUNTED if has_a_board(match.game) else "Add points with :vp."
        lines += [*paragraph(advice, width, Tone.DIM), BLANK]
        for side, name in enumerate(match.sides):
            lines += section(f"{name} losses and exits", self._losses_of(side, width), width)
        awards = []
        for award in match.card.awards:
            awards += paragraph(f"Turn {award.turn}: {award_in_words(match, award)}", width)
        return lines + section("Added by the players", awards, width)

    def _losses_of(self, side: int, width: int) -> list[Content]:
        losses = [loss for loss in self.page.tally.losses if loss.casualty.side == side]
        lines = []
        for turn in sorted({loss.turn for loss in losses}):
            words = ", ".join(loss.words for loss in losses if loss.turn == turn)
            lines += paragraph(f"Turn {turn}: {words}", width)
        return lines
