"""The pages on which a player aid is pasted, and on which each of its tables is confirmed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from umpire.errors import InputError
from umpire.imported import Aid, Doubt, DraftChart, Import, Remark, aid_in_text, descriptions
from umpire.starter import NewGame
from umpire.text.wording import listed
from umpire_tui.session.mode import Ask, Chooser, Item, Page
from umpire_tui.session.session import Session

Option = TypeVar("Option")

_AS_A_NOTE = "#"
_LONGEST_LABEL = 44


class PastedAid(Page):
    shown_by = "umpire_tui.aid_review.screens:PasteScreen"
    title = "Your own game"

    def __init__(self, session: Session, play: Callable[[str], None]) -> None:
        """`play` opens the new game, given its id."""
        super().__init__(session)
        self._play = play

    def accept(self) -> None:
        if not self.text.strip():
            raise InputError("Paste the player aid first, or leave with Backspace.")
        aid = aid_in_text(self.text, "The aid")
        Ask(self.session, "Its name", "What is the game called?", partial(self._review, aid)).open()

    def _review(self, aid: Aid, session: Session, name: str) -> None:
        pending = Import(NewGame(name), aid)

        def play() -> None:
            session.library.reload_if_edited()
            self._play(pending.new_game.id)

        Review(session, pending, when_saved=play).open()


class Review(Page):
    """It shows one chart at a time. Confirming the last saves the game."""

    shown_by = "umpire_tui.aid_review.screens:ReviewScreen"

    def __init__(
        self,
        session: Session,
        pending: Import,
        *,
        when_saved: Callable[[], None],
        when_left: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(session)
        self.pending = pending
        self.is_saved = False
        self._when_saved = when_saved
        self._when_left = when_left or self.close
        self._show_chart(0)

    @property
    def draft(self) -> DraftChart:
        return self.pending.aid.charts[self.place]

    @property
    def is_at_the_last(self) -> bool:
        return self.draft is self.pending.aid.charts[-1]

    @property
    def question(self) -> str:
        """Ask whatever the aid leaves open about this chart."""
        if Doubt.ROLLS in self.draft.doubts:
            return "This table can be read down or across. Press r until the layout is right."
        if Doubt.DICE in self.draft.doubts:
            dice = listed(self.draft.likeliest_dice)
            return f"This table fits {dice}. Press d until the dice are right."
        return ""

    def accept(self) -> None:
        if self.question:
            raise InputError(self.question)
        if not self.is_at_the_last:
            self._show_chart(self.place + 1)
            return
        self.pending.save()
        self.is_saved = True
        self._when_saved()

    def cancel(self) -> None:
        if self.place:
            self._show_chart(self.place - 1)
        else:
            self._when_left()

    def change_dice(self) -> None:
        """The first press settles a doubt with the dice that are offered."""
        draft = self.draft
        if Doubt.DICE in draft.doubts:
            draft.choose_dice(draft.dice)
        else:
            draft.choose_dice(
                self._after(draft.dice, list(draft.reading.fits), "No other dice fit.")
            )

    def change_layout(self) -> None:
        draft = self.draft
        reading = draft.reading
        if Doubt.ROLLS not in draft.doubts:
            reading = self._after(reading, draft.readings, "It can be read in no other way.")
        if Doubt.ROLLS in draft.doubts or reading is not draft.reading:
            draft.choose_reading(reading)

    def change_columns(self) -> None:
        draft = self.draft
        draft.columns = self._after(
            draft.columns, draft.reading.columns, "They can be nothing else."
        )

    def list_lines(self) -> None:
        if not self.draft.remarks:
            raise InputError("This chart has no modifiers and no notes.")
        Remarks(self.session, self.draft).open()

    def _show_chart(self, place: int) -> None:
        self.place = place
        self.title = f"Is this right? Table {place + 1} of {len(self.pending.aid.charts)}"

    def _after(self, present: Option, options: Sequence[Option], if_alone: str) -> Option:
        if len(options) == 1:
            self.session.say(if_alone)
        return options[(options.index(present) + 1) % len(options)]


class Remarks(Chooser):
    title = "Modifiers and notes"
    intro = "Choose a line to change it. A line that reads as a modifier becomes one."

    def __init__(self, session: Session, draft: DraftChart) -> None:
        super().__init__(session)
        self._draft = draft

    def items(self) -> list[Item]:
        items = []
        for remark in self._draft.remarks:
            modifier = self._draft.modifier_in(remark)
            kind = descriptions.describe_effect(modifier) if modifier else "only a note"
            if remark is self._draft.cap_on_the_total:
                kind = descriptions.describe_cap(remark)
            about = f"{remark.place}: {remark.text}"
            items.append(
                Item(remark.text[:_LONGEST_LABEL], kind, about, partial(self._ask, remark))
            )
        return items

    def _ask(self, remark: Remark) -> None:
        examples = self._draft.examples_of_modifiers
        question = f"Type it as {examples}. Start with {_AS_A_NOTE} to keep it as a note."
        Ask(self.session, "Modifier", question, partial(self._change, remark), remark.text).open()

    def _change(self, remark: Remark, session: Session, text: str) -> None:
        if text.startswith(_AS_A_NOTE):
            remark.keep_as_a_note(text.removeprefix(_AS_A_NOTE).strip())
        else:
            self._draft.reword(remark, text.strip())
