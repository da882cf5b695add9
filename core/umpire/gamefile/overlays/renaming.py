"""Rewriting a sound game's tables, in place, so that they call its parts by their aliases.

A path such as `inputs.*.only.when` lists the keys that lead to a name. A `*` stands for every key
of a table, and a list stands for each of its entries. A new key of the game file format that can
hold a name needs a path here.
"""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from umpire.gamefile.charts.modifiers import EFFECTS
from umpire.gamefile.overlays.names import CHART_SECTIONS
from umpire.gamefile.reading.naming import title_of
from umpire.gamefile.reading.node import RawTable, table_at
from umpire.model.aliases import WHOLE_GAME, Aliases, Section
from umpire.text.names import fold, matches

Rename = Callable[[str], str]

_NO_CHART = "(shared inputs)"
"""The id to rename the shared inputs under. No chart has it, so only the game's names change."""

_POOL_FIGURES = ("count", "hit_on", "hit_at_most", "best", "worst", "rerolls")
_FORMULAS = (
    *(f"{section}.*.{key}" for section in ("inputs", "modifiers") for key in EFFECTS),
    *(f"rolls.*.{key}" for key in ("of", "shift", *_POOL_FIGURES)),
    "table.of",
    "table.row",
    "table.shift",
    "rolls.*.table.of",
    "rolls.*.table.shift",
    "rounds.losses.*",
    "outcomes.number",
    "parts.*.is",
    "follow_ups.carry.*",
    "follow_ups.carry_if_set.*",
    "follow_ups.repeat",
    "follow_ups.die",
)
_CONDITIONS = (
    "inputs.*.when",
    "inputs.*.only.when",
    "inputs.*.unless.when",
    "modifiers.*.when",
    "modifiers.*.unless.when",
    "rolls.*.when",
    "refusals.when",
    "notes.*.when",
    "outcomes.when",
    "raises.*",
    "summary.when",
    "remarks.when",
    "follow_ups.when",
)
_TEMPLATES = ("against", "summary", "summary.text", "remarks", "remarks.text", "needs.*")
_INPUTS = (
    "main",
    "distance",
    "tally.spent",
    "owners.*",
    "refusals.asks",
    "extensions.*",
    "inputs.*.cleared_by",
    "modifiers.*.of",
    "lookups.*.of",
    "lookups.*.across",
    "table.heads_by",
    "rolls.*.table.heads_by",
    "rounds.first_only",
    "rulings",
)
_TARGETS = (
    "inputs.*.to",
    "inputs.*.scales",
    "modifiers.*.to",
    "modifiers.*.scales",
    "tally.value",
    "tally.limit",
)
_CHARTS = ("table", "table.from", "results", "lookups.*", "follow_ups.chart")
_RECORDS = ("shows", "inputs.*.from")

# Matches a name with any parts, such as `terrain.rally`. Text in quotes is matched to pass over it.
_NAME_IN_FORMULA = re.compile(r"""'[^']*'|"[^"]*"|(?P<name>[^\W\d][\w.#]*)""")
_FORMULA_IN_TEMPLATE = re.compile(r"(?<=\{)[^{}]*(?=\})")


def rename_game(game: RawTable, aliases: Aliases) -> None:
    """Rewrite all but the charts. The sequence and the shared inputs must be the caller's own."""
    shared = {"inputs": game["inputs"]}
    _ChartRenamer(shared, _NO_CHART, aliases).rename_uses(shared)
    sections: tuple[Section, ...] = ("rulings", "events", "records")
    for section in sections:
        if section in game:
            game[section] = _with_keys(game[section], _renamer(aliases, section))
    for phase in _tables(game["sequence"], "phases"):
        _rename_phase(phase, aliases)


def rename_chart(chart: RawTable, chart_id: str, aliases: Aliases) -> None:
    _keep_what_names_imply(chart, chart_id, aliases)
    _ChartRenamer(chart, chart_id, aliases).rename_uses(chart)
    if losses := table_at(table_at(chart, "rounds"), "losses"):
        chart["rounds"]["losses"] = _with_keys(losses, _renamer(aliases, "inputs", chart_id))
    for section in CHART_SECTIONS:
        if section in chart:
            rename = partial(aliases.name_for, section, chart=chart_id)
            chart[section] = _with_keys(chart[section], rename)


def keys_to_rename(spec: RawTable, chart: RawTable, chart_id: str, aliases: Aliases) -> list[str]:
    """Return the keys of an input's declaration that use a name which has an alias on a chart."""
    if not _may_use_an_aliased_name(spec, chart_id, aliases):
        return []
    renamed = deepcopy(spec)
    _ChartRenamer(chart, chart_id, aliases).rename_uses({"inputs": {"any": renamed}})
    return [key for key in spec if renamed[key] != spec[key]]


def _may_use_an_aliased_name(spec: RawTable, chart_id: str, aliases: Aliases) -> bool:
    """Say whether such a name is anywhere in a declaration. To look is quicker than to rename."""
    aliased = [*aliases.of(chart_id), *aliases.of(WHOLE_GAME)]
    if not aliased:
        return False
    declaration = fold(str(spec))
    return any(fold(name) in declaration for _, name in aliased)


class _ChartRenamer:
    """Knows what each name means on one chart."""

    def __init__(self, chart: RawTable, chart_id: str, aliases: Aliases) -> None:
        self._aliases = aliases
        self._id = chart_id
        self._inputs = list(table_at(chart, "inputs"))
        self._inputs_with_effects = [
            name for name in self._inputs if EFFECTS.keys() & chart["inputs"][name].keys()
        ]
        self._values = list(table_at(chart, "values"))
        self._modifiers = list(table_at(chart, "modifiers"))
        self._results = list(table_at(chart, "results"))

    def rename_uses(self, chart: RawTable) -> None:
        """Rewrite each place that uses a name, but not the keys that declare them."""
        # These go first, while each follow-up still has its chart's old id.
        for follow_up in _tables(chart, "follow_ups"):
            _rename_request(follow_up, self._aliases)
        _rewrite_text(chart, _FORMULAS, self._formula)
        _rewrite_text(chart, _TEMPLATES, self._template)
        _rewrite_text(chart, _INPUTS, self._input)
        _rewrite_text(chart, _TARGETS, self._name)
        _rewrite_text(chart, _CHARTS, _renamer(self._aliases, "charts"))
        _rewrite_text(chart, _RECORDS, _renamer(self._aliases, "records"))
        _rewrite_text(chart, ("chain.ends.*",), self._chain_end)
        _rewrite(chart, _CONDITIONS, self._condition)
        _rewrite(chart, ("inputs.*.drops", "modifiers.*.drops"), self._drops)
        _rewrite(chart, ("follow_ups.after",), self._causes)
        _rewrite(chart, ("raises",), partial(_with_keys, rename=_renamer(self._aliases, "events")))
        values = table_at(chart, "values")
        for name in values:
            values[name] = self._value(values[name], name)

    def _value(self, spec: Any, name: str) -> Any:
        """Rewrite a value, which is a formula, a list of cases, or a table."""
        if isinstance(spec, str):
            return self._formula(spec, within=name)
        table = {"cases": spec} if isinstance(spec, list) else spec
        formulas = ("is", "is.*", "of", "otherwise", "cases.is")
        _rewrite_text(table, formulas, partial(self._formula, within=name))
        _rewrite(table, ("cases.when",), partial(self._condition, within=name))
        return spec

    def _condition(self, when: Any, within: str = "") -> Any:
        if isinstance(when, str):
            return self._formula(when, within)
        if isinstance(when, list):
            return [self._condition(tests, within) for tests in when]
        if isinstance(when, dict):
            return _with_keys(when, self._tested)
        return when

    def _tested(self, word: str) -> str:
        """Rewrite a key in a table of tests, where an input hides a value of the same name."""
        if word in self._inputs:
            return self._input(word)
        return self._name(word)

    def _template(self, text: str) -> str:
        return _FORMULA_IN_TEMPLATE.sub(lambda formula: self._formula(formula[0]), text)

    def _formula(self, text: str, within: str = "") -> str:
        if matches(text, self._inputs):  # An input's name may hold a hyphen, which is no minus.
            return self._name(text, within)

        def rename(match: re.Match[str]) -> str:
            return self._name(match["name"], within) if match["name"] else match[0]

        return _NAME_IN_FORMULA.sub(rename, text)

    def _name(self, word: str, within: str = "") -> str:
        """Rewrite a name in a formula. A value hides an input, except `within` its own formula."""
        name, dot, part = word.partition(".")
        # As in any formula, an exact match wins: `_morale` and `morale` are typed the same.
        name = next(iter(matches(name, [*self._inputs, *self._values])), name)
        if not dot and name != within and name in self._values:
            return self._aliases.name_for("values", name, self._id)
        name = self._input(name)
        name = self._alias("rolls", name)
        name = self._alias("lookups", name)
        return name + dot + part

    def _input(self, word: str) -> str:
        """Rewrite the name of an input, or else of a ruling."""
        alias = self._alias("inputs", word)
        if alias != word or matches(word, self._inputs):
            return alias
        return _alias(self._aliases, "rulings", WHOLE_GAME, word)

    def _drops(self, words: Any) -> list[str]:
        """Rewrite modifiers' names. One word may be both an input and an entry of `modifiers`."""
        dropped = []
        for word in _as_list(words):
            is_listed = bool(matches(word, self._modifiers))
            if is_listed:
                dropped.append(self._alias("modifiers", word))
            if not is_listed or matches(word, self._inputs_with_effects):
                dropped.append(self._alias("inputs", word))
        return list(dict.fromkeys(dropped))

    def _causes(self, words: Any) -> list[Any]:
        """Rewrite what a follow-up comes after. One word may be both a result and an event."""
        causes = []
        for word in _as_list(words):
            event = _alias(self._aliases, "events", WHOLE_GAME, str(word))
            if event != str(word) and word in self._results:
                causes.append(word)
            causes.append(event)
        return causes

    def _chain_end(self, cause: str) -> str:
        chart, colon, result = cause.partition(":")
        if not colon:
            return cause
        return _alias(self._aliases, "charts", WHOLE_GAME, chart.strip()) + colon + result

    def _alias(self, section: Section, word: str) -> str:
        return _alias(self._aliases, section, self._id, word)


def _keep_what_names_imply(chart: RawTable, chart_id: str, aliases: Aliases) -> None:
    """Write out the label, title or roll that a part would otherwise get from its old name."""
    prefixes = {
        roll["prefix"]: name
        for name, roll in table_at(chart, "rolls").items()
        if isinstance(roll, dict) and "prefix" in roll
    }
    for section, name in aliases.of(chart_id):
        spec = chart[section][name]
        if not isinstance(spec, dict):
            continue
        if section == "inputs" or (section == "modifiers" and "of" not in spec):
            spec.setdefault("label", title_of(name))
        elif section == "lookups":
            spec.setdefault("title", title_of(name))
        elif section == "rolls":
            spec.setdefault("title", title_of(name).lower())
        for prefix, roll in prefixes.items():
            if name.startswith(prefix) and EFFECTS.keys() & spec.keys():
                spec.setdefault("to", roll)


def _rename_phase(phase: RawTable, aliases: Aliases) -> None:
    for step in (*_tables(phase, "steps"), *_tables(phase, "rare")):
        _rename_request(step, aliases)
    charts = ("opens", "charts", "steps.chart", "rare.chart")
    _rewrite_text(phase, charts, _renamer(aliases, "charts"))
    # A phase sets an input on every chart that has it, under whichever name it has there.
    inputs = table_at(phase, "inputs")
    for name, value in list(inputs.items()):
        if ("phase_inputs", name) in aliases.of(WHOLE_GAME):
            del inputs[name]
        for chart_id, of_chart in aliases.by_chart.items():
            if chart_id != WHOLE_GAME and ("inputs", name) in of_chart:
                inputs[of_chart["inputs", name]] = value


def _rename_request(request: RawTable, aliases: Aliases) -> None:
    """Rewrite the inputs that a follow-up or a phase's step hands to its chart."""
    if "chart" not in request:
        return
    chart_id = _alias(aliases, "charts", WHOLE_GAME, request["chart"])
    rename = _renamer(aliases, "inputs", chart_id)
    _rewrite(request, ("inputs", "carry", "carry_if_set"), partial(_with_keys, rename=rename))
    _rewrite_text(request, ("asks",), rename)


def _renamer(aliases: Aliases, section: Section, chart_id: str = WHOLE_GAME) -> Rename:
    return partial(_alias, aliases, section, chart_id)


def _alias(aliases: Aliases, section: Section, chart_id: str, word: str) -> str:
    """Return the alias of the name that `word` spells in any letter case, or else `word`."""
    for (its_section, name), alias in aliases.of(chart_id).items():
        if its_section == section and fold(name) == fold(word):
            return alias
    return word


def _with_keys(table: RawTable, rename: Rename) -> RawTable:
    return {rename(key): value for key, value in table.items()}


def _rewrite_text(table: Any, paths: tuple[str, ...], rename: Rename) -> None:
    """Rewrite the text, or each text in the list, at the end of each path."""

    def rewrite(value: Any) -> Any:
        if isinstance(value, list):
            return [rewrite(entry) for entry in value]
        return rename(value) if isinstance(value, str) else value

    _rewrite(table, paths, rewrite)


def _rewrite(table: Any, paths: tuple[str, ...], rewrite: Callable[[Any], Any]) -> None:
    for path in paths:
        *way, last = path.split(".")
        for parent in _tables(table, *way):
            for key in _keys(parent, last):
                parent[key] = rewrite(parent[key])


def _tables(value: Any, *way: str) -> Iterator[RawTable]:
    """Yield each table that these keys lead to."""
    for table in _as_list(value):
        if not isinstance(table, dict):
            continue
        if not way:
            yield table
            continue
        for key in _keys(table, way[0]):
            yield from _tables(table[key], *way[1:])


def _keys(table: RawTable, pattern: str) -> list[str]:
    if pattern == "*":
        return list(table)
    return [pattern] if pattern in table else []


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
