"""Deciding which charts a section of an aid is for, and making remarks of its lines."""

import re

from msgspec import Struct

from umpire.gamefile.grids.spreadsheet import clean_cell
from umpire.gamefile.importing.dice_words import alters_the_dice
from umpire.gamefile.importing.drafts import DraftChart, Remark
from umpire.gamefile.importing.lines import Line
from umpire.gamefile.importing.modifier_headings import (
    ModifierHeading,
    has_an_unsigned_number,
    read_heading,
    words_of,
)
from umpire.gamefile.importing.modifier_lines import looks_like_a_modifier
from umpire.gamefile.importing.sections import Section

_FOR_EVERY_TABLE = re.compile(r"\b(?P<how_many>both|all|every|each) (table|chart)", re.IGNORECASE)
_NOT_ABOUT_A_ROLL = re.compile(r"\b(movement|victory|costs?|stacking|set-?up)\b", re.IGNORECASE)
_LIMITS_THE_MODIFIERS = re.compile(
    r"(?=.*\b(modifiers?|drms?|shifts?)\b).*\b(max|maximum|exceed|limit(ed)?|more than|at most)\b",
    re.IGNORECASE,
)


class Placing(Struct, frozen=True):
    """A chart that a section is, or may be, for."""

    chart: DraftChart
    is_near: bool
    """Whether the section stands by the chart's table, or names it."""
    is_sure: bool
    """Whether its modifiers are surely for this chart's roll."""


def placings_of(
    section: Section,
    above: DraftChart | None,
    charts: list[DraftChart],
    *,
    is_near: bool,
    has_unread_tables: bool,
) -> list[Placing]:
    """List the charts for a section, which follows or leads up to the chart `above`."""
    if not section.is_of_modifiers:
        return [Placing(above or charts[0], is_near, is_sure=is_near)]
    meant, is_sure = _charts_named(section.title, above, charts)
    if not meant:
        meant = [above] if above else charts
        is_sure = is_near or (len(charts) == 1 and not has_unread_tables)
    subject = read_heading(_FOR_EVERY_TABLE.sub("table", section.title)).subject
    known = {word for chart in meant for word in _words_for(chart, charts)}
    return [Placing(chart, is_near=True, is_sure=is_sure and subject <= known) for chart in meant]


def remarks_of(
    section: Section, lines: list[Line], placing: Placing, in_unread_tables: set[Line]
) -> list[Remark]:
    """Make a remark of each of these lines of a section, and of its heading if that says more."""
    heading = read_heading(section.title) if section.is_of_modifiers else ModifierHeading()
    remarks = []
    for line in lines:
        remark = _remark_of(line, section, heading, placing)
        remark.is_withheld |= line in in_unread_tables
        remarks.append(remark)
    if section.heading and (heading.has_a_cap or alters_the_dice(section.title)):
        # The heading is itself a rule for the roll. Only a plain cap is applied.
        rule = Remark(section.heading.place, section.heading.words, is_for_this_chart=True)
        rule.may_modify = True
        rule.reads_like_a_modifier = True
        rule.is_withheld = True
        if heading.cap and placing.is_sure and not alters_the_dice(section.title):
            rule.cap = heading.cap
            rule.heading = _name_of_the_list(section)
        return [rule, *remarks]
    says_more = words_of(section.title) - words_of(placing.chart.title)
    if section.heading and says_more and not section.names_a_sheet:
        return [
            Remark(section.heading.place, section.heading.words, is_for_this_chart=False),
            *remarks,
        ]
    return remarks


def text_of(line: Line) -> str:
    """Return a line's words, with a bar between any cells."""
    cells = line.cells or line.text.split("\t")
    return " | ".join(clean_cell(cell) for cell in cells if cell.strip())


def _remark_of(line: Line, section: Section, heading: ModifierHeading, placing: Placing) -> Remark:
    written = text_of(line)
    remark = Remark(line.place, heading.with_its_sign(written), placing.is_near)
    remark.effect_of_a_sign = heading.effect_of_a_sign
    remark.side = heading.side
    if section.is_of_modifiers:
        remark.heading = _name_of_the_list(section)

    if placing.is_near:
        remark.reads_like_a_modifier = _reads_like_a_modifier(written)
    elif not (section.is_the_sequence or _NOT_ABOUT_A_ROLL.search(section.title)):
        remark.reads_like_a_modifier = looks_like_a_modifier(written)
    remark.is_for_this_chart |= remark.reads_like_a_modifier
    remark.may_modify = remark.is_for_this_chart
    has_several_columns = written.count(" | ") > 1
    is_unclear = has_several_columns or heading.is_at_odds_with(written) or alters_the_dice(written)
    remark.is_withheld = is_unclear or not placing.is_sure
    return remark


def _name_of_the_list(section: Section) -> str:
    return section.title.partition(" | ")[0].partition(":")[0]


def _reads_like_a_modifier(text: str) -> bool:
    has_lost_its_sign = " | " in text and has_an_unsigned_number(text)
    is_about_the_roll = alters_the_dice(text) or _LIMITS_THE_MODIFIERS.match(text)
    return bool(looks_like_a_modifier(text) or has_lost_its_sign or is_about_the_roll)


def _charts_named(
    title: str, above: DraftChart | None, charts: list[DraftChart]
) -> tuple[list[DraftChart], bool]:
    """List the charts that a heading may name, and say whether it surely names them all."""
    if every := _FOR_EVERY_TABLE.search(title):
        is_both_of_several = every["how_many"].lower() == "both" and len(charts) != 2
        return charts, not is_both_of_several
    words = words_of(title)
    shared = {chart: frozenset(words_of(chart.title) & words) for chart in charts}
    # "Artillery fire modifiers" are for "Artillery fire", and not for "Infantry fire" as well.
    different = set(shared.values())
    named = [
        chart
        for chart in charts
        if shared[chart] and not any(shared[chart] < other for other in different)
    ]
    if not named and "combat" in words and not (above and above.columns.bands):
        return [chart for chart in charts if chart.columns.bands and len(charts) > 1], False
    if above in named and all(chart.title == above.title for chart in named):
        return [above], True
    no_two_share_their_words = len({shared[chart] for chart in named}) == len(named)
    return named, no_two_share_their_words


def _words_for(chart: DraftChart, charts: list[DraftChart]) -> set[str]:
    """Return the words by which a heading may speak of a chart."""
    may_be_for_combat = chart.columns.bands or len(charts) == 1
    return words_of(chart.title) | ({"combat"} if may_be_for_combat else set())
