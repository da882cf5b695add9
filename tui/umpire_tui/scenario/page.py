"""The page of the scenario's card, and the pages that open from it."""

import os
from collections.abc import Callable, Iterator
from functools import partial

from umpire.errors import BrokenOverlayError, GameFileError, InputError
from umpire.model.card import Reinforcement, SpecialRule
from umpire.play import Seat, overlays
from umpire.play.boards import has_a_board
from umpire.play.scenario import card, wording
from umpire.play.scenario.files import Scenario, scenario_in_file, scenario_in_text
from umpire.play.scenario.points import tally_of
from umpire.play.scenario.setting_up import set_up
from umpire_tui.menu.asking import asking_item, require_yes
from umpire_tui.menu.settings import change_setting, kept_settings
from umpire_tui.session.fields import letters_for
from umpire_tui.session.mode import BACK_KEY, Ask, Chooser, Item, Page
from umpire_tui.session.session import Session

Change = Callable[[Seat, str], str]


class CardPage(Chooser):
    title = "Scenario card"

    def items(self) -> list[Item]:
        about = "See each side's Victory Points, and the losses that they come from."
        return [
            Item("Victory Points", "", about, lambda: Score(self.session).open(), "v"),
            *self._loading_items(),
            *self._heading_items(),
            *self._condition_items(),
            *self._overlay_items(),
            *self._reinforcement_items(),
            *self._rule_items(),
        ]

    def press(self, key: str) -> None:
        if key == "C":  # The key that opened the page closes it.
            self.close()
        else:
            super().press(key)

    def _loading_items(self) -> Iterator[Item]:
        session = self.session
        about = "Paste a scenario file, and Umpire sets a new match up from it."
        yield Item("Paste a scenario", "", about, PastedScenario(session).open, "p")
        if not session.seat.is_guest:
            question = "Type the path of the scenario file."
            yield asking_item(session, "f", "Load a scenario file", question, _load_file)

    def _heading_items(self) -> Iterator[Item]:
        match = self.session.match
        ask = self._asking_item
        yield ask("t", "Title", "What is the scenario called?", card.set_title, match.card.title)
        question = "How many turns does it last? A half turn is typed as 5.5."
        yield ask("l", "Length", question, card.set_length, wording.turns_of(match))
        yield ask("d", "Date", "Type the date, as 12 July 1944.", card.set_date, match.card.date)
        if has_a_board(match.game):
            question = "List the boards, with / between rows, as 4 2r / 3 1. An r turns one round."
            yield ask("b", "Boards", question, card.set_boards, wording.boards_of(match))
        question = "What must a side do to win? Umpire shows this, but does not judge it."
        yield ask("w", "To win", question, card.set_victory, match.card.victory)

    def _condition_items(self) -> Iterator[Item]:
        page = Conditions(self.session)
        if page.items():
            present = ", ".join(wording.conditions_of(self.session.match)) or "the usual"
            about = (
                "Set the weather and the like once, and they reach every chart that they affect."
            )
            yield Item("Conditions", present, about, page.open, "c")

    def _overlay_items(self) -> Iterator[Item]:
        if self.session.seat.is_guest:
            return
        about = "Turn this file of rules on or off, for this match alone."
        for name, is_on in overlays.overlays_of(self.session.seat).items():
            switch = partial(self._choose_overlay, name, is_on=not is_on)
            yield Item(f"Overlay: {name}", "in use" if is_on else "not in use", about, switch)

    def _choose_overlay(self, name: str, *, is_on: bool) -> None:
        self.session.say(overlays.choose(self.session.seat, name, is_on=is_on))

    def _reinforcement_items(self) -> Iterator[Item]:
        match = self.session.match
        question = "Type the turn, the side and one stack. Where it enters may follow a semicolon."
        yield self._asking_item("r", "Add reinforcements", question, card.add_reinforcement)
        for stack in match.card.reinforcements:
            when = "entered" if wording.has_entered(match, stack) else f"turn {stack.turn}"
            yield self._entry_item(
                f"Stack {stack.number}, {when}", wording.stack_of(match, stack), stack
            )

    def _rule_items(self) -> Iterator[Item]:
        match = self.session.match
        example = match.game.sequence().phases[0].names[0]
        question = f"Type the phase in which it should come up, as {example}, and then the rule."
        yield self._asking_item("s", "Add a special rule", question, card.add_rule)
        for rule in match.card.rules:
            yield self._entry_item(wording.when_it_applies(match, rule) or "Rule", rule.text, rule)

    def _asking_item(
        self, key: str, label: str, question: str, change: Change, present: str = ""
    ) -> Item:
        def take(session: Session, text: str) -> None:
            if said := change(session.seat, text):
                session.say(said)

        return asking_item(self.session, key, label, question, take, present)

    def _entry_item(self, label: str, text: str, entry: Reinforcement | SpecialRule) -> Item:
        def take(session: Session, answer: str) -> None:
            require_yes(answer, "strike it out")
            card.strike_out(session.seat, entry)

        ask = Ask(self.session, label, f"Strike this from the card? Type yes. {text}", take)
        return Item(label, text, text, ask.open)


class Conditions(Chooser):
    title = "Conditions"

    def items(self) -> list[Item]:
        settings = kept_settings(self.session.match, on_card=True)
        keys = letters_for([setting.field.label for setting in settings], [BACK_KEY])
        items = []
        for setting, key in zip(settings, keys, strict=True):
            change = partial(change_setting, self.session, setting)
            items.append(Item(setting.label, setting.shown, setting.help, change, key))
        return items


class Score(Page):
    shown_by = "umpire_tui.scenario.screens:ScoreScreen"
    title = "Victory Points"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tally = tally_of(session.match)


class PastedScenario(Page):
    shown_by = "umpire_tui.scenario.screens:PastedScenarioScreen"
    title = "Paste a scenario"

    def accept(self) -> None:
        if not self.text.strip():
            raise InputError("Paste the scenario first, or leave with Backspace.")
        try:
            scenario = scenario_in_text(self.session.library, self.text, "Line")
        except BrokenOverlayError:
            raise
        except GameFileError as error:  # It is the player's own text, so even a guest may read it.
            raise InputError(error.problems[0].replace("Line:", "Line ", 1)) from None
        _set_up(self.session, scenario)


def _load_file(session: Session, path: str) -> None:
    _set_up(session, scenario_in_file(session.library, os.path.expanduser(path.strip())))


def _set_up(session: Session, scenario: Scenario) -> None:
    said = set_up(session.seat, scenario)
    session.modes.clear()
    session.say(f"{said} C shows its card.")
