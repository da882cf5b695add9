"""Telling the player how an aid was read, so that they can check it."""

from collections import Counter

from umpire.gamefile.importing.aids import Aid
from umpire.gamefile.importing.drafts import DraftChart, Remark
from umpire.gamefile.importing.modifier_headings import NO_CAP
from umpire.gamefile.importing.modifier_lines import Effect, Modifier
from umpire.gamefile.importing.writing import legend_of
from umpire.gamefile.tables.cells import MOST_RESULTS_WITHOUT_PATTERN
from umpire.gamefile.tables.table import Layout
from umpire.model.tables import Measure
from umpire.text.wording import counted, listed

_RESULTS_SHOWN = 20
_LOOKALIKES_SHOWN = 8
_LONGEST_SHOWN = 70

_MEASURE_WORDS = {
    None: "none to choose from",
    Measure.RATIO: "odds of attack to defense, rounded down",
    Measure.DIFFERENCE: "attack minus defense",
    Measure.STRENGTH: "one strength, rounded down",
    Measure.CHOICE: "a choice",
}
_LAYOUT_WORDS = {
    Layout.ROLLS_DOWN: "a row for each roll",
    Layout.ROLLS_ACROSS: "a column for each roll",
    Layout.RESULTS_DOWN: "a row for each result, with the rolls in the cells",
    Layout.RESULTS_ACROSS: "a column for each result, with the rolls in the cells",
}


def describe_aid(aid: Aid) -> list[str]:
    """List how each chart was read, and every line that is only kept as a note."""
    lines = []
    for chart in aid.charts:
        lines.append(f"The chart {chart.id}, from {chart.place}:")
        details = [*describe_table(chart), describe_legend(chart)]
        details += [f"Modifier: {words}." for words in describe_modifiers(chart, between=", ")]
        for note in chart.notes:
            where = note.place.removeprefix(chart.place.rpartition(" line")[0]).strip()
            details.append(f"Kept as a note ({where}): {_shortened(note.text)}")
        lines += [f"  {detail}" for detail in details]
    if aid.phases:
        lines.append(f"Phases: {', '.join(phase.title for phase in aid.phases)}.")
    return lines + describe_unread(aid)


def describe_unread(aid: Aid) -> list[str]:
    return [f"A table could not be read, and is only kept as notes. {each}" for each in aid.unread]


def describe_table(chart: DraftChart) -> list[str]:
    """Return a line each for the dice, the layout and the columns."""
    return [f"Dice: {chart.dice}.", describe_layout(chart), describe_columns(chart)]


def describe_layout(chart: DraftChart) -> str:
    line = f"Layout: {_LAYOUT_WORDS[chart.reading.layout]}."
    if chart.reading.otherwise:
        line += " Any other roll has no effect."
    return line


def describe_columns(chart: DraftChart) -> str:
    columns = chart.columns
    line = f"Columns: {_MEASURE_WORDS[columns.by]}"
    if rows_of_heads := chart.reading.rows_of_heads:
        line += f", on the heads for {listed([row[0] for row in rows_of_heads])}"
    elif columns.by is not None:
        line += f" ({', '.join(columns.heads)})"
    line += "."
    if columns.reverse:
        line += " They fall as written, so they are read in reverse."
    return line


def describe_modifiers(chart: DraftChart, *, between: str) -> list[str]:
    """Give each modifier's name and then its effect, and last any cap on their total."""
    lines = [f"{each.label}{between}{describe_effect(each)}" for _, each in chart.modifiers]
    if heading := chart.cap_on_the_total:
        lines.append(f"Their total{between}{describe_cap(heading)}")
    return lines


def describe_cap(heading: Remark) -> str:
    assert heading.cap is not None
    lowest, highest = heading.cap
    if lowest == -NO_CAP:
        return f"{highest:+} at most"
    return f"{lowest:+} at least" if highest == NO_CAP else f"from {lowest:+} to {highest:+}"


def describe_effect(modifier: Modifier) -> str:
    amount = modifier.amount
    if amount is None:
        where = "on the dice" if modifier.effect is Effect.ADD else "of columns"
        words = f"a number that you type, {where}"
    elif modifier.effect is Effect.ADD:
        words = f"{int(amount):+} on the dice"
    elif modifier.effect is Effect.SHIFT:
        words = f"{counted(abs(int(amount)), 'column')} {'left' if amount < 0 else 'right'}"
    else:
        words = f"{modifier.scales} times {amount}"
    if modifier.is_a_count:
        words += " for each"
    if modifier.cap and modifier.is_a_count:
        words += f", up to {modifier.cap} in all"
    return words


def describe_legend(chart: DraftChart) -> str:
    """Return a line that lists the results, and says what the user has left to do about them."""
    legend = legend_of(chart)
    shown = ", ".join(_shortened(code) for code in list(legend)[:_RESULTS_SHOWN])
    line = f"Legend: {counted(len(legend), 'result')} ({shown})."
    unexplained = [code for code, meaning in legend.items() if meaning == code and _is_a_code(code)]
    if unexplained:
        line += f" Put {len(unexplained)} of them in words, under results."
    if len(unexplained) > MOST_RESULTS_WITHOUT_PATTERN:
        line += " If they are in parts, a `pattern` can stand for them all."
    if warning := warn_of_lookalikes(chart):
        line += f" {warning}"
    return line


def warn_of_lookalikes(chart: DraftChart) -> str | None:
    """Return a sentence that names the results which may be slips for one another, if any."""
    lookalikes = _lookalikes(list(legend_of(chart)))[:_LOOKALIKES_SHOWN]
    if not lookalikes:
        return None
    return f"{listed(lookalikes, 'and')} are taken as different results: mend any slip."


def _is_a_code(result: str) -> bool:
    return not (
        len(result) > 3 and any(map(str.islower, result)) and not any(map(str.isdigit, result))
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def _lookalikes(codes: list[str]) -> list[str]:
    """Return the codes that differ from another only by case or a full stop, as `Ex` and `EX.`"""
    plain = {code: code.casefold().rstrip(".") for code in codes}
    counts = Counter(plain.values())
    return [code for code in codes if counts[plain[code]] > 1]
