"""The forms of one phase, by chart."""

from collections.abc import Iterable, Iterator, MutableMapping
from typing import Any

from umpire.model.game import Game
from umpire_tui.session.form import Form

Stored = dict[str, Any]


class Forms(MutableMapping[str, Form]):
    """A stored form stays so until it is wanted, which spares a start the reading of its chart."""

    def __init__(self, game: Game, stored: Iterable[Stored] = ()) -> None:
        self._game = game
        self._forms: dict[str, Form | Stored] = {
            form["chart"]: form for form in stored if form["chart"] in game.chart_ids
        }

    def __getitem__(self, chart: str) -> Form:
        form = self._forms[chart]
        if not isinstance(form, Form):
            form = self._forms[chart] = Form.from_json(self._game.chart(chart), form)
        return form

    def __setitem__(self, chart: str, form: Form) -> None:
        self._forms[chart] = form

    def __delitem__(self, chart: str) -> None:
        del self._forms[chart]

    def __iter__(self) -> Iterator[str]:
        return iter(self._forms)

    def __len__(self) -> int:
        return len(self._forms)

    def to_json(self) -> list[Stored]:
        return [form.to_json() if isinstance(form, Form) else form for form in self._forms.values()]
