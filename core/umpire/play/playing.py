"""A script's match, played a quick line at a time through the same code as the app's."""

from msgspec import Struct
from msgspec.structs import replace

from umpire.contract.answers import odds_answer, result_answer
from umpire.contract.messages import Answer, OddsAnswer
from umpire.engine.resolve import resolve
from umpire.errors import InputError
from umpire.model.answers import Assessment, Result
from umpire.model.board import WhichUnitError
from umpire.model.inputs import still_valid
from umpire.model.tables import NOT_ALLOWED
from umpire.play import other_terminals, overlays, rolling
from umpire.play.landing import with_all_who_are_there
from umpire.play.quick.commands import command_in
from umpire.play.quick.counters import AGAINST
from umpire.play.quick.line import Line, read_line, use_line
from umpire.play.quick.words import split_words
from umpire.play.scripts import without_assuming
from umpire.play.seat import Seat
from umpire.play.turns import phases_it_belongs_in
from umpire.play.working import assessment_of, result_of
from umpire.text.wording import first_word_and_rest


class Reply(Struct, frozen=True):
    """What one line came to. A line that names no roll has only words."""

    said: str = ""
    odds: Assessment | None = None
    result: Result | None = None
    question: str = ""
    """This asks which of several units was meant."""

    @property
    def answer(self) -> Answer | OddsAnswer | None:
        if self.result:
            return result_answer(self.result)
        if self.odds:
            return odds_answer(self.odds)
        if not self.question:
            return None
        return Answer(
            outcome=NOT_ALLOWED,
            reason=self.question,
            text=self.question,
            dice=[],
            values={},
            events=[],
            trace=[],
            next=[],
        )


def play_line(seat: Seat, text: str) -> Reply:
    """Act on one line, or raise `UmpireError` and change nothing."""
    _follow_other_terminals(seat)
    text = text.strip().lstrip(":").strip()
    if command := command_in(seat, text):
        _, rest = first_word_and_rest(text)
        return Reply(command.run(seat, rest))
    try:
        line = read_line(seat, split_words(text))
    except WhichUnitError as question:
        if AGAINST not in text:
            raise
        return Reply(question=str(question))

    if line.names_a_roll:
        _leave_out_a_phase_that_has_no_use_for_it(seat, line)
    said = use_line(seat, line)
    if not line.names_a_roll:
        return Reply(said)
    assessment = assessment_of(seat.match, seat.form)
    if assessment.refusal:
        return Reply(said, result=resolve(assessment))
    if not line.has_dice:
        return Reply(said, odds=assessment)
    return Reply(said, result=_record(seat))


def _follow_other_terminals(seat: Seat) -> None:
    other_terminals.take_in_rolls(seat)
    if seat.has_new_overlays:
        overlays.follow_choices(seat)
    if seat.match.has_moved_on:
        seat.match.catch_up()
        seat.begin_phase()


def _leave_out_a_phase_that_has_no_use_for_it(seat: Seat, line: Line) -> None:
    """The app would ask which phase is meant. A script gets the chart's own defaults."""
    form = line.form
    match = seat.match
    is_misplaced = phases_it_belongs_in(match.game, form.chart, match.phase)
    if is_misplaced and not form.occasion.waiting_id:
        from_the_phase = still_valid(match.phase.inputs, form.chart.inputs)
        form.implied = {
            name: value for name, value in form.implied.items() if name not in from_the_phase
        }


def _record(seat: Seat) -> Result:
    form = seat.form
    rolling.refuse_if_lacking(form)
    result = result_of(seat.match, form)
    assert result is not None, "the form has dice"
    if question := rolling.stack_to_be_told(seat, form, result):
        raise InputError(
            f"That result reveals {question.place}. Say what is under the ?, as "
            f"{question.place} = 447:concealed, and then give the attack again."
        )
    result = without_assuming(seat.match, with_all_who_are_there(seat.match, form), result)
    if result.assessment.asks:
        form.hold_dice("")
        return result
    return replace(rolling.record_result(seat, result), offers=result.offers)
