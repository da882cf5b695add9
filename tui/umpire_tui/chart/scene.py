"""What the main screen is about, gathered once for each frame."""

from dataclasses import dataclass
from functools import cached_property

import umpire
from umpire.model.board import FilledIn
from umpire.model.source import Mark
from umpire.model.steps import StepKind
from umpire.play import Forecast, Form, TooFewDiceError
from umpire.play.facts import unknown_inputs
from umpire.play.hexes import filled_in_of
from umpire.play.working import forecast_of, result_of
from umpire_tui.session.form_rows import FormRows
from umpire_tui.session.mode import LinePrompt, Page
from umpire_tui.session.session import Mode, Session, Typing


@dataclass(frozen=True)
class Scene:
    """The form in sight, with all that it comes to. It is good only until the next key."""

    session: Session
    form: Form
    """While a line is being typed, this is the form as that line would leave it."""
    rows: FormRows
    typing: Typing | None
    forecast: Forecast
    """Between one roll of a chart and its next, this is for the rolls that are left."""
    result: umpire.Result | None
    dice_error: umpire.InputError | None
    is_confirmed: bool
    """Whether the player has compared the chart with their own copy."""
    unknown: list[str]
    """These are the inputs that the match would fill in, if it had been told them."""
    filled_in: FilledIn | None
    """This is what the position says of the form, if that names hexes."""

    @property
    def assessment(self) -> umpire.Assessment:
        return self.forecast.assessment

    @property
    def prompt(self) -> Mode | None:
        """Return the mode that has the line under the chart, if one has."""
        for mode in self.session.modes:
            if not isinstance(mode, Page):
                return mode
        return None

    @cached_property
    def trace(self) -> list[umpire.Step]:
        """Return the working. Before the dice, add rulings and corrections that some would meet."""
        if self.result:
            return list(self.result.trace)
        steps = list(self.assessment.trace)
        if self.forecast.has_odds:
            for note in self.forecast.notes:
                if note.id == "correction" or note.source.mark is Mark.RULING:
                    steps.append(note)
        return steps

    @cached_property
    def lacking(self) -> list[str]:
        """Return the inputs that must be typed before the dice. Every field of a frame asks."""
        return self.form.lacking

    @cached_property
    def steps_by_input(self) -> dict[str, list[umpire.Step]]:
        """Return the steps that each input causes before the dice."""
        steps: dict[str, list[umpire.Step]] = {}
        for step in self.assessment.trace:
            steps.setdefault(step.input, []).append(step)
        return steps

    def is_unverified(self, step: umpire.Step) -> bool:
        if step.source.mark is not Mark.UNVERIFIED:
            return False
        game = self.session.game
        # A step that is named for another chart stands for all of that chart.
        if step.kind is StepKind.BASIS and step.id in game.chart_ids:
            return not self.session.preferences.is_confirmed(game, game.chart(step.id))
        return step.beyond_chart or not self.is_confirmed


def scene_of(session: Session) -> Scene:
    form = _form_in_sight(session)
    result = None
    dice_error = None
    try:
        result = result_of(session.match, form)
    except umpire.InputError as error:
        dice_error = error
    forecast = forecast_of(session.match, form)
    if isinstance(dice_error, TooFewDiceError) and dice_error.scores:
        forecast = forecast.given(dice_error.scores)
    return Scene(
        session=session,
        form=form,
        rows=session.rows_of(form),
        typing=session.typing_in(form),
        forecast=forecast,
        result=result,
        dice_error=dice_error,
        is_confirmed=session.preferences.is_confirmed(session.game, form.chart),
        unknown=unknown_inputs(session.match, form),
        filled_in=filled_in_of(session.match, form),
    )


def _form_in_sight(session: Session) -> Form:
    mode = session.modes[-1] if session.modes else None
    if not isinstance(mode, LinePrompt):
        return session.form
    mode.bring_up_to_date()
    return mode.preview or session.form
