"""Writing a match's report as one web page, or as Markdown. Users' words stay words in both."""

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from umpire.journal.export import not_markup
from umpire.journal.luck import Luck
from umpire.play.match import Match
from umpire.report.account import account_of
from umpire.text.wording import counted, printable


class Bar(Struct, frozen=True):
    """How often one total was thrown, and how often fair dice would have thrown it."""

    total: int
    thrown: int
    fair: float
    height: float
    fair_height: float
    """Both heights are shares of the chart's, from 0 to 1."""


def report_of(match: Match, file_format: str) -> Iterator[str]:
    """Write the report as "html" or "md"."""
    is_html = file_format == "html"
    templates = Environment(
        loader=PackageLoader("umpire.report", "templates"),
        autoescape=is_html,
        finalize=_as_text if is_html else _as_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    template = templates.get_template(f"report.{file_format}.jinja")
    return template.generate(account=account_of(match), bars_of=_bars_of, counted=counted)


def _as_text(value: object) -> object:
    """Leave what the template's own macros have written, which is escaped already."""
    return printable(value) if type(value) is str else value


def _as_markdown(value: object) -> str:
    return not_markup(printable(str(value)))


def _bars_of(luck: Luck) -> list[Bar]:
    fair = {total: chance * luck.rolls for total, chance in sorted(luck.fair.items())}
    tallest = max(*fair.values(), *luck.counts.values())
    bars = []
    for total, expected in fair.items():
        thrown = luck.counts.get(total, 0)
        bars.append(Bar(total, thrown, expected, thrown / tallest, expected / tallest))
    return bars
