"""One seat's forms in one phase, and which of them is in sight."""

from msgspec import Struct

from umpire.journal.records import SavedForm, SavedScreen
from umpire.model.chart import Chart
from umpire.model.game import PhaseStep, Role
from umpire.model.inputs import still_valid
from umpire.play.boards import has_a_board
from umpire.play.form import Form
from umpire.play.match import Match
from umpire.play.next_attack import prepare_next_attack
from umpire.play.saved_forms import restored_form, saved_form
from umpire.play.turns import roller, usual_step


class Offer(Struct, frozen=True):
    """A roll that a player may make after a chain of rolls, or may decline."""

    chain: int
    form: Form
    reason: str
    is_from_a_follow_up: bool


class PhaseForms:
    """Each chart has one form in a phase. A waiting roll has its own, shown over that."""

    def __init__(self, match: Match, saved: SavedScreen | None = None) -> None:
        """Open the match's present phase, as it was `saved` or else with clear forms."""
        self._match = match
        self._phase = match.phase
        # A saved form stays so until it is wanted, which spares a start the reading of its chart.
        self._by_chart: dict[str, Form | SavedForm] = {}
        self.chart_id = ""
        """The chart whose tab is open."""
        self.step: PhaseStep | None = None
        self.follow_up: Form | None = None
        """The form of the waiting roll that is open."""
        self.offer: Offer | None = None
        if saved and saved.chart in match.game.chart_ids:
            self._restore(saved)
        else:
            self._start_clear()

    @property
    def in_sight(self) -> Form:
        return self.follow_up or self.of_the_tab

    @property
    def of_the_tab(self) -> Form:
        """Return the open tab's own form, which a waiting roll may be covering."""
        return self._restored(self.chart_id)

    @property
    def tabs(self) -> list[str]:
        """List the phase's usual charts, and then any other that is open."""
        return list(dict.fromkeys([*self._phase.charts, self.chart_id, self.in_sight.chart.id]))

    def get(self, chart_id: str) -> Form | None:
        return self._restored(chart_id) if chart_id in self._by_chart else None

    def all(self) -> list[Form]:
        return [self._restored(chart_id) for chart_id in self._by_chart]

    def of_side(self, side: int) -> list[Form]:
        charts = [chart_id for chart_id, form in self._by_chart.items() if form.side == side]
        return [self._restored(chart_id) for chart_id in charts]

    def new_form(self, chart_id: str, step: PhaseStep | None = None) -> Form:
        """Make a form as the phase fills it in, for `step` or else for the chart's usual step."""
        chart = self._match.game.chart(chart_id)
        if step is None or step.chart != chart_id:
            step = usual_step(self._phase, chart_id)
        implied = dict(self._phase.inputs)
        if step:
            implied |= step.inputs
        side = self._match.viewer.side
        # On a chart with a die for each side, it matters whose is first, whoever types them.
        has_a_die_for_each = any(roll.by_enemy for roll in chart.rules.rolls)
        if side is None or has_a_die_for_each or self._is_for_one_side_only(chart):
            side = roller(self._phase, self._match.attacker, chart, step)
        form = Form(chart, side, still_valid(implied, chart.inputs))
        if chart.tally and chart.main and chart.inputs[chart.main].asked:
            form.fields.asks = chart.main  # No allowance is a safe one to assume.
        return form

    def _is_for_one_side_only(self, chart: Chart) -> bool:
        """Say whether the phase gives a chart to one side, so that either seat may roll for it.

        In a game with a position, the units that a roll names say whose it is.
        """
        roles = {step.who for step in self._phase.steps if step.chart == chart.id}
        is_one_sides = chart.rolled_by_target or roles in ({Role.ATTACKER}, {Role.DEFENDER})
        return is_one_sides and not has_a_board(self._match.game)

    def put(self, form: Form) -> None:
        """Make a form its chart's own, without bringing it into sight."""
        self._by_chart[form.chart.id] = form

    def show(self, form: Form) -> None:
        if form.occasion.waiting_id:
            self.follow_up = form
        else:
            self.put(form)
            self.open_chart(form.chart.id)

    def open_chart(self, chart_id: str) -> None:
        if chart_id not in self._by_chart:
            self.put(self.new_form(chart_id))
        self.chart_id = chart_id
        self.follow_up = None
        self.step = self._step_of(self.of_the_tab)

    def open_step(self, step: PhaseStep) -> None:
        """Open a step's chart as the step fills it in. What the last step filled in goes."""
        last = self.step
        if last and last.inputs and last.chart != step.chart and last.chart in self._by_chart:
            self._refill_for_step(last.chart, None)
        if step.chart:
            self._refill_for_step(step.chart, step)
            self.open_chart(step.chart)
        self.step = step

    def open_for_side(self, chart_id: str, side: int) -> None:
        """Open a chart for one side's roll, at that side's step of the phase if it has one."""
        for step in self._phase.steps:
            if step.chart == chart_id and self.new_form(chart_id, step).side == side:
                self.open_step(step)
                break
        self.open_chart(chart_id)
        if self.of_the_tab.side != side:
            form = self.new_form(chart_id)
            form.side = side
            self.put(form)

    def saved(self) -> SavedScreen:
        steps = self._phase.steps
        forms = self._by_chart.values()
        return SavedScreen(
            chart=self.chart_id,
            step=steps.index(self.step) if self.step in steps else None,
            forms=[saved_form(form) if isinstance(form, Form) else form for form in forms],
            follow_up=saved_form(self.follow_up) if self.follow_up else None,
        )

    def _start_clear(self) -> None:
        steps = self._phase.steps
        self.open_chart(self._phase.opens)
        if steps and not any(step.chart for step in steps):
            self.open_step(steps[0])

    def _restore(self, saved: SavedScreen) -> None:
        game = self._match.game
        self._by_chart = {form.chart: form for form in saved.forms if form.chart in game.chart_ids}
        self.open_chart(saved.chart)
        if saved.follow_up and saved.follow_up.chart in game.chart_ids:
            self.follow_up = restored_form(game.chart(saved.follow_up.chart), saved.follow_up)
        if saved.step is not None and saved.step < len(self._phase.steps):
            self.step = self._phase.steps[saved.step]

    def _restored(self, chart_id: str) -> Form:
        form = self._by_chart[chart_id]
        if isinstance(form, SavedForm):
            form = restored_form(self._match.game.chart(chart_id), form)
            self.put(form)
        return form

    def _step_of(self, form: Form) -> PhaseStep | None:
        """Find the step that a form was filled in for: of those that fit, the most specific."""
        fitting = [
            step
            for step in self._phase.steps
            if step.chart == form.chart.id and step.inputs.items() <= form.implied.items()
        ]
        return max(fitting, key=lambda step: len(step.inputs), default=None)

    def _refill_for_step(self, chart_id: str, step: PhaseStep | None) -> None:
        """Replace a chart's form with one that is filled in for a step.

        What the player has set stays, unless the step sets it or the other side rolls in it.
        """
        old = self.get(chart_id)
        form = self.new_form(chart_id, step)
        self.put(form)
        if old is None:
            return
        if step and step.who is Role.BOTH:
            form.side = old.side
        if form.side != old.side:
            return
        prepare_next_attack(self._match, old)
        form.keep_typing_of(old, except_for=step.inputs if step else ())
