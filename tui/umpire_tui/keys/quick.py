"""The prompt of the quick line. `umpire.play.quick` reads what is typed there."""

from functools import partial
from os.path import commonprefix

from umpire.errors import UmpireError
from umpire.play import Form
from umpire.play.boards import board_in
from umpire.play.counters import name_of
from umpire.play.facts import open_question
from umpire.play.quick.commands import MATCH_COMMANDS, Command, command_in
from umpire.play.quick.hexes import as_a_move
from umpire.play.quick.line import Line, read_line, use_line, would_replace
from umpire.play.quick.suggestions import Suggestion, suggestions_for
from umpire.play.quick.words import split_words
from umpire.play.working import assessment_of
from umpire.text.wording import first_word_and_rest, listed
from umpire_tui.keys import rolling
from umpire_tui.session.mode import Advice, ConfirmReplace, LinePrompt
from umpire_tui.session.questions import ask, ask_what_the_form_lacks
from umpire_tui.session.session import Session

_LINES_KEPT = 50
_MOST_SUGGESTED = 6
_HOW_TO_START = "Type a chart's name (optional), what to set, and then any dice."
_HOW_TO_MOVE = (
    "F5 G6 moves a stack, and F5 467 G6 one squad. After G6 may come its terrain, "
    "assault, double or more hexes."
)


class QuickLine(LinePrompt):
    """A line that fills in a whole form. The chart previews it as it is typed."""

    def __init__(self, session: Session, text: str = "") -> None:
        super().__init__(session)
        self._seat = session.seat
        self._problem = ""
        self._would_tell = ""
        self._lines_back = 0
        self.edit(text)

    def edit(self, text: str) -> None:
        """Take the text. It is read when it is next shown, so a burst of keys has one reading."""
        self.text = text.lstrip(":")
        self._is_read = False

    def bring_up_to_date(self) -> None:
        if self._is_read:
            return
        self._is_read = True
        self._problem = ""
        self._would_tell = ""
        self.preview = None
        if not self.text.strip() or command_in(self._seat, self.text):
            return
        try:
            line = self._read(split_words(self.text))
        except UmpireError as error:
            self._problem = str(error)
            self.preview = self._without_the_last_word()
            return
        self.preview = line.form
        if line.said and not line.names_a_roll:
            self._would_tell = " ".join(line.said.told)

    def _read(self, words: list[str]) -> Line:
        return read_line(self._seat, words)

    def _without_the_last_word(self) -> Form | None:
        """Read the line less its last word, which may be only half typed."""
        try:
            return self._read(split_words(self.text)[:-1]).form
        except UmpireError:
            return None

    def recall(self, by: int) -> None:
        lines = ["", *reversed(self.session.quick_lines)]
        self._lines_back = min(max(self._lines_back + by, 0), len(lines) - 1)
        self.edit(lines[self._lines_back])

    def advice(self) -> Advice:
        self.bring_up_to_date()
        if not self.text.strip():
            return Advice(_HOW_TO_START)
        if command := command_in(self._seat, self.text):
            return Advice(command.usage)
        if self._would_tell:
            return Advice(self._would_tell)
        is_in_an_earlier_word = self.preview is None or self.text.endswith(" ")
        if self._problem and is_in_an_earlier_word:
            return Advice(self._problem, is_problem=True)
        if suggestions := suggestions_for(self._seat, self.text):
            return Advice(options=_as_options(suggestions))
        return Advice(self._problem, is_problem=True)

    def complete(self) -> None:
        """Type as much of the last word as all its suggestions share."""
        words = [suggestion.word for suggestion in suggestions_for(self._seat, self.text)]
        before, space, begun = self.text.rpartition(" ")
        shared = commonprefix(words)  # noqa: RUF071 - these are words, not paths
        if len(words) == 1 and not shared.endswith("="):
            shared += " "
        if len(shared) >= len(begun):
            self.edit(before + space + shared)

    def accept(self) -> None:
        text = self.text.strip()
        if not text:
            self.close()
            return
        if command := command_in(self._seat, text):
            _, rest = first_word_and_rest(text)
            if command is MATCH_COMMANDS["undo"] and not rest:
                self._finish()
                rolling.undo(self.session)  # It asks first if the entry is another terminal's.
                return
            run_command(self.session, command, rest)
            self._finish()
            return
        line = self._read(split_words(text))
        if in_the_way := would_replace(self._seat, line):
            # The line stays open under the question, so that the name can be changed.
            ConfirmReplace(self.session, in_the_way, partial(self._use, line)).open()
        else:
            self._use(line)

    def _use(self, line: Line) -> None:
        use(self.session, line)
        self._finish()

    def _finish(self) -> None:
        """Close, and keep the line for Up to recall."""
        others = [line for line in self.session.quick_lines if line != self.text]
        self.session.quick_lines = [*others[-_LINES_KEPT:], self.text]
        self.close()


class MoveLine(QuickLine):
    """A line for one move, which needs no `to` between its hexes."""

    label = "Move"

    def __init__(self, session: Session, text: str = "") -> None:
        board_in(session.game)  # This refuses a game that keeps no position.
        super().__init__(session, text)

    def _read(self, words: list[str]) -> Line:
        return read_line(self._seat, as_a_move(self._seat, words))

    def advice(self) -> Advice:
        self.bring_up_to_date()
        if self._would_tell:
            return Advice(self._would_tell)
        is_unfinished = not self.text.endswith(" ") or self.text.endswith(" to ")
        if self._problem:
            return Advice(self._problem, is_problem=not is_unfinished)
        move = self.session.match.view.position.move
        if move:
            return Advice(f"Type the next hex of the stack in {move.place}. {_HOW_TO_MOVE}")
        return Advice(_HOW_TO_MOVE)

    def complete(self) -> None:
        """A move has no words that are worth completing."""


def use(session: Session, line: Line) -> None:
    """Act on a line that has been read, and say what it has changed."""
    if told := use_line(session.seat, line):
        session.say(told)
    if line.named_counters:
        names = listed(map(name_of, line.named_counters), "and")
        session.say(f"Kept for every match: {names}. Next time, the name is enough.")
    session.say_what_was_cleared(line.cleared)
    if line.names_a_roll:
        _go_on(session, has_dice=line.has_dice)
    else:
        session.await_dice_if_ready()


def run_command(session: Session, command: Command, text: str) -> None:
    """Run a command, once the player has agreed to lose anything that it would save over."""

    def run() -> None:
        if reply := command.run(session.seat, text):
            session.say(reply)

    if in_the_way := command.would_replace(session.seat, text):
        ConfirmReplace(session, in_the_way, run).open()
    else:
        run()


def _as_options(suggestions: list[Suggestion]) -> list[tuple[str, str]]:
    """Pair each of the first few words with its meaning, and count the rest."""
    options = []
    for suggestion in suggestions[:_MOST_SUGGESTED]:
        if suggestion.meaning:
            options.append((suggestion.word, f"({suggestion.meaning})"))
        else:
            options.append((suggestion.word, ""))
    left_out = len(suggestions) - len(options)
    if left_out:
        options.append(("", f"and {left_out} more: type a letter"))
    return options


def _go_on(session: Session, *, has_dice: bool) -> None:
    """Ask for each fact that a line depends on, and then record its dice."""
    if question := open_question(session.match, session.form):
        ask(session, question, then=partial(_go_on, session, has_dice=has_dice))
    elif ask_what_the_form_lacks(session, then=partial(_go_on, session, has_dice=has_dice)):
        return
    elif has_dice and not assessment_of(session.match, session.form).refusal:
        rolling.record(session)
    else:
        session.await_dice_if_ready()
