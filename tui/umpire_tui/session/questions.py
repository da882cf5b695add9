"""Asking for a fact that the match has not been told, at the moment when a roll depends on it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from umpire.model.answers import Assessment
from umpire.model.board import FilledIn
from umpire.model.domains import InputKind
from umpire.model.game import Phase
from umpire.model.inputs import Input, Value
from umpire.play.editing import set_field
from umpire.play.facts import Fact, Question, WhatIsThere, WhichPhase, fact_for, open_question
from umpire.play.hexes import filled_in_of
from umpire.play.quick.line import read_line, use_line
from umpire.play.quick.words import split_words
from umpire.play.telling import remember_hexes
from umpire.play.working import assessment_of
from umpire.text.names import fold
from umpire.text.wording import capitalized
from umpire_tui.session.fields import letters_for
from umpire_tui.session.mode import Ask, Chooser, Item
from umpire_tui.session.picker import Picker, choices_of
from umpire_tui.session.session import Session

_UNSAID = "unsaid"
"""A choice of this name stands for no answer."""

GoOn = Callable[[], None]
"""It carries on with whatever the question interrupted."""


def ask(session: Session, question: Question, then: GoOn) -> None:
    """Put a question to the player. `then` runs once the match has the reply."""
    if isinstance(question, WhichPhase):
        _ChoosePhase(session, question.phases, then).open()
    elif isinstance(question, WhatIsThere):
        _ask_what_is_there(session, question.place, then)
    else:
        _ask_for_fact(session, question, then)


def ask_what_the_form_lacks(session: Session, then: GoOn) -> bool:
    """Put the form's own question, if it has a list of answers or the match keeps the answer.

    Returns whether it did.
    """
    form = session.form
    assessment = assessment_of(session.match, form)
    filled_in = filled_in_of(session.match, form)
    field = field_asked_for(assessment, filled_in)
    if field is None:
        return False
    if field.kept:
        _ask_for_fact(session, fact_for(session.match, field, form.side), then)
        return True

    def take(choice: str) -> None:
        set_field(session.seat, field, field.read(choice))
        remember_hexes(session.seat, form)
        then()

    answers = filled_in.options if filled_in else None
    if not answers and field.default == _UNSAID:
        answers = {name: label for name, label in field.choices.items() if name != _UNSAID}
    title = assessment.refusal.partition("?")[0]
    _ChooseFact(session, f"{title}?", choices_of(field, take, answers)).open()
    return True


def field_asked_for(assessment: Assessment, filled_in: FilledIn | None) -> Input | None:
    """Return the field that a form's question is about, if Enter would ask for it."""
    is_about_the_board = filled_in is not None and filled_in.question and not filled_in.asks
    field = assessment.chart.inputs.get(assessment.asks)
    if field is None or is_about_the_board:
        return None
    has_answers = field.kind is InputKind.CHOICE or bool(filled_in and filled_in.options)
    return field if field.kept or (has_answers and "?" in assessment.refusal) else None


def _ask_what_is_there(session: Session, place: str, go_on: GoOn) -> None:
    def take(_: Session, text: str) -> None:
        if text.strip():
            use_line(session.seat, read_line(session.seat, split_words(f"{place} ? is {text}")))
        session.form.occasion.stack_stays_unknown = True
        session.modes.clear()
        go_on()

    question = (
        f"This result reveals the stack in {place}. Type what is under its ?, as 2x447 8-0. "
        "If they are dummies, or to go on with plain numbers, just press Enter."
    )
    Ask(session, f"What is in {place}?", question, take).open()


def ask_before_the_dice(session: Session) -> None:
    """Ask, one after another, for each fact that the figures in sight depend on."""
    question = open_question(session.match, session.form)
    if question:
        ask(session, question, then=partial(ask_before_the_dice, session))


def what_to_type(field: Input) -> str:
    """Finish the sentence "Type ...". A choice whose name is not its label is shown with both."""
    explained = []
    for choice, label in field.choices.items():
        if fold(choice) != fold(label):
            explained.append(f"{choice} is {label}")
    if explained:
        return f"{field.domain.allowed} ({'; '.join(explained)})"
    return field.domain.allowed


def read_answer(field: Input, label: str, text: str) -> Value:
    """Read a typed value. If it is unusable, the error calls the field `label`, not by its id."""
    return replace(field, name=label).read(text)


def _ask_for_fact(session: Session, fact: Fact, go_on: GoOn) -> None:
    field = fact.setting
    name = fact.name_in(session.match)
    if field.numbers:  # An empty answer would leave the question open.
        field = replace(field, domain=replace(field.numbers, optional=False))

    def keep(value: Value) -> None:
        session.match.keep(field.name, fact.side or 0, value)
        session.modes.clear()
        go_on()

    def keep_typed(_: Session, text: str) -> None:
        keep(read_answer(field, capitalized(name), text))

    if field.kind is InputKind.CHOICE:
        _ChooseFact(session, f"This roll depends on the {name}", choices_of(field, keep)).open()
    else:
        question = (
            f"This roll depends on the {name}, which is not set. "
            f"Type {what_to_type(field)}. The match keeps it."
        )
        Ask(session, capitalized(name), question, keep_typed).open()


class _ChooseFact(Picker):
    """Nothing is chosen until the player has typed or moved, so a stray Enter answers nothing."""

    placeholder = "Type the start of its name"

    def accept(self) -> None:
        if self.text.strip() or self.place > 0:
            super().accept()
        else:
            self.session.say("Type the start of its name, or move down to it.", is_error=True)


class _ChoosePhase(Chooser):
    """It offers the phases in which the chart is usual, and last the one that the match is in."""

    title = "Which phase is this?"

    def __init__(self, session: Session, phases: list[Phase], go_on: GoOn) -> None:
        super().__init__(session)
        self._phases = [*phases, session.match.phase]
        self._go_on = go_on
        self.intro = (
            f"The match is in the {session.match.phase.title}, where this chart is not usual, "
            "and the result depends on the phase."
        )

    def items(self) -> list[Item]:
        keys = letters_for([phase.title for phase in self._phases], taken="q")
        items = []
        for phase, key in zip(self._phases, keys, strict=True):
            if phase is self.session.match.phase:
                about = "The match stays in this phase."
            else:
                about = "The match goes to this phase."
            items.append(Item(phase.title, "", about, partial(self._go_to, phase), key))
        return items

    def _go_to(self, phase: Phase) -> None:
        session = self.session
        session.modes.clear()
        if phase is not session.match.phase:
            place = session.game.sequence().phases.index(phase)
            session.seat.go_to_phase_with_form(place)
        session.form.occasion.phase_is_sure = True
        self._go_on()
