"""A whole quick line: which form it starts from, what it sets there, and making that the form."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.journal.records import Origin
from umpire.model.board import Hexes, Verb
from umpire.model.chart import Chart
from umpire.model.inputs import Input
from umpire.play.boards import board_in
from umpire.play.counters import counter_in_the_way, keep_counter
from umpire.play.due_roll import form_that_is_due
from umpire.play.editing import set_field
from umpire.play.form import Form
from umpire.play.hexes import filled_in_of, has_all_its_hexes, has_its_main
from umpire.play.jobs import form_for_job, open_job
from umpire.play.next_attack import prepare_next_attack
from umpire.play.owners import set_values
from umpire.play.quick.counters import AGAINST, sort_out_counters
from umpire.play.quick.hex_line import form_for_hexes, only_tells, point_at, refuse_leftovers
from umpire.play.quick.hexes import Groups, HexWords, groups_in, read_groups
from umpire.play.quick.vocabulary import visible_fields, vocabulary_of, with_meaning
from umpire.play.quick.words import ambiguity, read_words, split_words
from umpire.play.seat import Seat
from umpire.play.telling import remember_hexes, tell
from umpire.play.working import assessment_of, has_all_its_dice, result_of
from umpire.text.names import fold, matches, nearest
from umpire.text.wording import quoted

ROLL = "roll"


class Line(Struct, frozen=True):
    """A line that has been read. Nothing has changed until it is given to `use_line`."""

    form: Form
    has_dice: bool
    cleared: list[str]
    """The labels of the fields that went with an owner that the line replaced."""
    named_counters: list[str]
    """The guns and vehicles that the line names, for `use_line` to keep."""
    said: HexWords | None = None
    """This is what the line says of the board, if it names hexes."""
    names_a_roll: bool = True


class _Start(Struct, frozen=True):
    form: Form
    words_left: Sequence[str]
    main_is_set: bool = False


def read_line(seat: Seat, words: Sequence[str]) -> Line:
    """Fill in a new form, or a copy of the one in sight. Raises `InputError` for a bad word."""
    if is_dice_for_the_roll_due(seat, words):
        return _with_dice(seat, form_that_is_due(seat), words[1:])
    groups = groups_in(seat, words, _likely_chart(seat, words))
    if groups is None:
        return _fill_in(seat, _start_of(seat, words))

    if only_tells(groups):
        form = seat.form.copy()
        said = read_groups(seat, groups, form.chart, form.side)
        refuse_leftovers(said)
        if said.opens:
            form = form_for_job(seat, said.opens)
        form.draft = said.view
        return Line(form, False, [], [], said, names_a_roll=False)

    if groups.before and _could_be_a_name(seat, groups.before[0]):
        start = _start_of(seat, groups.before)
    else:
        start = _Start(form_for_hexes(seat, groups), groups.before)
    return _between_hexes(seat, start, groups)


def read_hexes_for(seat: Seat, field: Input, text: str) -> Line | None:
    """Read what is typed for a field of counters, or return None if it names no hex."""
    words = split_words(text)
    if not words or not field.grammar or not field.grammar.names_units:
        return None
    groups = groups_in(seat, [AGAINST, *words] if field.is_enemys else words, seat.form.chart)
    if groups is None or groups.before or (field.is_enemys and groups.enemys):
        return None
    return _between_hexes(seat, _Start(seat.form.copy(), ()), groups)


def is_dice_for_the_roll_due(seat: Seat, words: Sequence[str]) -> bool:
    """Say whether a line is `roll 54`. A chart, a preset or a field of that name comes first."""
    if not words or fold(words[0]) != ROLL:
        return False
    is_the_charts_own = ROLL in vocabulary_of(seat.form.chart).words
    return not (is_the_charts_own or matches(ROLL, form_names(seat)))


def _with_dice(seat: Seat, form: Form, words: Sequence[str]) -> Line:
    earlier_dice = form.throw.dice if form.throw.origin is Origin.REUSED else ""
    line = _fill_in(seat, _Start(form, words, main_is_set=True))
    if earlier_dice and line.has_dice:
        if _digits_of(form.throw.dice) != _digits_of(earlier_dice):
            raise InputError(f"This roll uses the dice of the last. Type roll {earlier_dice}")
        form.hold_dice(earlier_dice, Origin.REUSED)
    elif earlier_dice and not words:  # The roll has its dice, so there are none to type.
        return replace(line, has_dice=has_all_its_dice(seat.match, form))
    return line


def _digits_of(dice: str) -> list[str]:
    return [character for character in dice if character.isdecimal()]


def _between_hexes(seat: Seat, start: _Start, groups: Groups) -> Line:
    form = start.form
    said = read_groups(seat, groups, form.chart, form.side)
    if said.opens or any(Verb.MOVES in group.verbs for group in groups.groups):
        raise InputError("A move is a line of its own. Type it first, and then the roll.")
    cleared = point_at(form, said)
    hexes = form.hexes
    form.draft = said.view
    filled_in = filled_in_of(seat.match, form)
    assert hexes is not None and filled_in is not None

    own_role, _ = board_in(seat.game).roles_of(form.chart)
    main_is_set = bool(own_role and hexes.own) or has_its_main(form.chart, filled_in)
    if form.chart.main and form.chart.main == form.chart.distance:
        main_is_set = bool(hexes.own and filled_in.hexes.target)
    words = [*start.words_left, *said.others]
    if not any(field.grammar for field in visible_fields(form.chart)):
        words = [word for word in words if word != AGAINST]
    line = _fill_in(seat, _Start(form, words, start.main_is_set or main_is_set))
    if form.hexes:  # A gun that is named beside its hex does not take that hex's place.
        own = hexes.own if said.own else form.hexes.own
        form.hexes = Hexes(own, hexes.target if said.target else form.hexes.target)
    return replace(line, cleared=cleared + line.cleared, said=said)


def _likely_chart(seat: Seat, words: Sequence[str]) -> Chart:
    """Return the chart whose own words must not be taken for hexes."""
    first = words[0] if words else ""
    named = matches(first, seat.game.chart_ids, prefix=True)
    if not named and first.isalpha():
        named = [_charts_by_tab(seat).get(fold(first), "")]
    if preset := seat.presets.get(fold(first)):
        named = [preset.chart]
    if len(named) == 1 and named[0] in seat.game.chart_ids:
        return seat.game.chart(named[0])
    return seat.forms.of_the_tab.chart


def _fill_in(seat: Seat, start: _Start) -> Line:
    form = start.form
    kept = seat.kept_counters
    main_is_set = start.main_is_set or has_all_its_hexes(seat.match, form)
    said = read_words(form.chart, start.words_left, kept, main_is_set=main_is_set)
    cleared = set_values(form, said.inputs)
    for name, typed in said.numbers_as_typed.items():
        form.fields.keep_sum(name, typed)
    if any(form.chart.inputs[name].grammar for name in said.inputs):
        form.named_after = seat.match.last_roll_id
    dice = " ".join(said.dice)
    if dice and form.chart.roll is None:
        raise InputError(
            f"{form.chart.title} takes no dice. "
            f"If {quoted(dice)} is for a field, put the field's name and = before it."
        )
    if dice or form.throw.recorded:
        form.hold_dice(dice)
    return Line(form, bool(dice), cleared, said.named_counters)


def would_replace(seat: Seat, line: Line) -> str:
    """Describe the kept counters that a line would save over, so that the player can be asked."""
    descriptions = [counter_in_the_way(seat, counter) for counter in line.named_counters]
    return " ".join(description for description in descriptions if description)


def use_line(seat: Seat, line: Line) -> str:
    """Bring a line's form into sight, and return the words for what it has told Umpire.

    Dice that will not do raise, and change nothing.
    """
    form = line.form
    if line.has_dice:
        result_of(seat.match, form)
    told = " ".join(line.said.told) if line.said else ""
    if line.said:
        tell(seat, line.said.view, told, line.said.named)
    form.draft = None
    if line.said and not line.names_a_roll:
        if line.said.opens:
            open_job(seat, line.said.opens)
        return told
    for counter in line.named_counters:
        keep_counter(seat, counter)
    seat.forms.show(form)
    if form.fields.values or form.hexes:
        form.unfinished = True
    for name, value in list(form.fields.values.items()):
        field = form.chart.inputs[name]
        if field.kept and not field.hidden:  # a hidden one is for this form alone
            set_field(seat, field, value)
    filled_in = assessment_of(seat.match, form).filled
    if form.chart.main in filled_in:
        form.focus_on_a_number(filled_in)
    return f"{told} {remember_hexes(seat, form)}".strip()


def form_names(seat: Seat) -> list[str]:
    """List the charts and presets that a line can start with."""
    return [*seat.game.chart_ids, *seat.presets]


def chart_of(seat: Seat, text: str) -> Chart:
    """Return the chart that a line is for. Raises `InputError` if it names none that exists."""
    words = split_words(text)
    groups = groups_in(seat, words, _likely_chart(seat, words))
    if groups and not groups.before:
        return form_for_hexes(seat, groups).chart
    return _start_of(seat, words).form.chart


def _start_of(seat: Seat, words: Sequence[str]) -> _Start:
    if not words or not _could_be_a_name(seat, words[0]):
        return _Start(_copy_to_change(seat, words), words)
    name = _chart_or_preset(seat, words[0])
    preset = seat.presets.get(name)
    form = seat.forms.new_form(preset.chart if preset else name, seat.forms.step)
    old = seat.forms.get(form.chart.id)
    if old and old.implied == form.implied:
        form.side = old.side
    if preset:
        form.fill(preset.inputs)
    return _Start(form, words[1:], main_is_set=form.chart.main in form.fields.values)


def _could_be_a_name(seat: Seat, word: str) -> bool:
    if not word[0].isalpha() or "=" in word:
        return False
    if _is_plainly_a_counter(seat, word):
        return False
    if matches(word, form_names(seat), prefix=True) or fold(word) in _charts_by_tab(seat):
        return True
    is_for_the_form = vocabulary_of(seat.form.chart).knows(word) or _names_counters(seat, [word])
    return not is_for_the_form


def _is_plainly_a_counter(seat: Seat, word: str) -> bool:
    """Say whether a word is a counter even if a chart's name starts with it."""
    if matches(word, form_names(seat)):
        return False
    is_kept = fold(word) in seat.kept_counters
    chart = seat.forms.of_the_tab.chart
    if is_kept:
        return _names_counters(seat, [word])
    return bool(sort_out_counters(chart, [word], kept={}).texts)


def _names_counters(seat: Seat, words: Sequence[str]) -> bool:
    if matches(" ".join(words), form_names(seat)):
        return False
    kept = seat.kept_counters
    return bool(sort_out_counters(seat.forms.of_the_tab.chart, words, kept).texts)


def _copy_to_change(seat: Seat, words: Sequence[str]) -> Form:
    """Copy the form in sight. After a chain's rolls, new counters are for the tab's own form."""
    form = seat.form
    if form.occasion.waiting_id and form.throw.recorded and _names_counters(seat, words):
        form = seat.forms.of_the_tab
    form = form.copy()
    prepare_next_attack(seat.match, form)
    return form


def _chart_or_preset(seat: Seat, word: str) -> str:
    names = form_names(seat)
    by_tab = _charts_by_tab(seat).get(fold(word))
    if by_tab and not matches(word, names):  # A tab's whole name comes before the start of an id.
        return by_tab
    begun = matches(word, names, prefix=True)
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise ambiguity(word, [_with_title(seat, name) for name in begun])
    missing = f"There is no chart or preset {quoted(word)}."
    if closest := nearest(word, names):
        raise InputError(f"{missing} Did you mean {_with_title(seat, closest)}?")
    raise InputError(f"{missing} To search for one, leave this line and press /.")


def _charts_by_tab(seat: Seat) -> dict[str, str]:
    return {fold(seat.game.tab_of(chart_id)): chart_id for chart_id in seat.game.chart_ids}


def _with_title(seat: Seat, name: str) -> str:
    if name in seat.game.chart_ids:
        return with_meaning(name, seat.game.title_of(name))
    return with_meaning(name, "your preset")
