"""The general kinds of mode: a prompt under the chart, and the pages that cover it.

A page here holds state and knows what its keys mean.
"""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from umpire.play import Form
from umpire_tui.session.session import Mode, Session

TakeAnswer = Callable[[Session, str], None]
"""It acts on what the player typed, or raises `InputError` to have it typed again."""
BACK_KEY = "q"
"""No item of a list may have this letter, since it leaves the page."""


class Advice(NamedTuple):
    """What to tell the player about a line while it is being typed."""

    words: str = ""
    is_problem: bool = False
    options: Sequence[tuple[str, str]] = ()
    """Each option is something to type, and what that brings."""
    is_a_list: bool = False
    """Whether each option has a line of its own."""


class LinePrompt(Mode):
    """A line under the chart, which shows what the line would do as it is typed."""

    label = ":"
    preview: Form | None = None
    """This is the form as the line would leave it."""

    def bring_up_to_date(self) -> None:
        """Work out the preview, if `edit` has left that until it is to be shown."""

    def advice(self) -> Advice:
        raise NotImplementedError

    def recall(self, by: int) -> None:
        """Bring back an earlier line, or a later one if `by` is negative."""

    def complete(self) -> None:
        """Finish the word that is being typed, as Tab asks."""


class Page(Mode):
    """A mode with a screen of its own."""

    shown_by: ClassVar[str]
    """This names its screen's class, so that no start has to import every screen."""
    title = ""


class Item(NamedTuple):
    """One row of a list to choose from."""

    label: str
    value: str
    """This stands beside the label. It is the present setting, or what kind of thing this is."""
    help: str
    """This is shown under the list while the item is highlighted."""
    run: Callable[[], None]
    key: str = ""
    """Pressing this key chooses the item."""


class Chooser(Page):
    """A list to choose from."""

    shown_by = "umpire_tui.pages.lists:MenuScreen"

    intro = ""
    """This is shown over the list, if the window has room."""
    place = 0
    """The item at this place is highlighted."""

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def accept(self) -> None:
        """Choose the highlighted item, or the last if the list has become shorter."""
        items = self.items()
        if items:
            items[min(self.place, len(items) - 1)].run()

    def move_to(self, place: int) -> None:
        self.place = place

    def press(self, key: str) -> None:
        """Choose the item that has this key, if there is one."""
        for place, item in enumerate(self.items()):
            if item.key == key:
                self.place = place
                item.run()
                return


class Ask(Page):
    """A question whose answer is typed. The line starts with the `present` value on it."""

    shown_by = "umpire_tui.pages.questions:AskScreen"

    def __init__(
        self, session: Session, title: str, question: str, take: TakeAnswer, present: str = ""
    ) -> None:
        super().__init__(session)
        self.title = title
        self.question = question
        self.text = present
        self._take = take

    def accept(self) -> None:
        self._take(self.session, self.text)
        self.close()


class Confirm(Page):
    """A question of yes or no. `y` calls `accept`, and any other key calls `cancel`."""

    shown_by = "umpire_tui.pages.questions:ConfirmScreen"

    question = ""


class ConfirmReplace(Confirm):
    """A question before something that the player has saved is saved over."""

    title = "Replace it?"

    def __init__(self, session: Session, what: str, replace: Callable[[], None]) -> None:
        """`what` is a sentence about the thing that would be lost."""
        super().__init__(session)
        self.question = f"{what} Replace it?"
        self._replace = replace

    def accept(self) -> None:
        self.close()
        self._replace()

    def cancel(self) -> None:
        self.close()
        self.session.say("It stays as it was. To keep both, use another name.")


class TooSmall(Page):
    """A notice that covers everything else for as long as the window is too small."""

    shown_by = "umpire_tui.pages.questions:TooSmallScreen"

    needed = (40, 12)
    """The window must have this many columns and rows."""
