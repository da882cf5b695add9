"""The report of a match."""

import pytest
from lxml import html
from markdown_it import MarkdownIt

from tests.helpers import MECHANISMS, cli
from umpire.play import log
from umpire.play.scenario import card

MARKUP = "<script>alert(1)</script> *a* [b](http://c) | &amp; {{ 7*7 }}"


def page_of(file_format, *more):
    run = cli(f"report --format {file_format}", *more)
    assert run.status == 0, run.err
    text = (
        run.out
        if file_format == "html"
        else MarkdownIt("js-default", {"html": True}).render(run.out)
    )
    return html.fromstring(text)


def words_of(element):
    return " ".join(element.text_content().split())


@pytest.fixture
def played(table):
    table.play("phase pfph; F5 = 2x467 open > G8 = 447 open 12; roll 66; ift 8 56; ift 8 55; undo")
    return table


@pytest.mark.parametrize("file_format", ["html", "md"])
def test_it_has_the_turns_the_losses_and_the_long_shots(played, file_format):
    words = words_of(page_of(file_format))
    assert "German: 2 Casualty VP" in words
    assert "half of a 4-4-7 (1), 2-3-7 (1)" in words
    assert words.index("1 in 36") < words.index("1 in 18")  # These are the 12 and the 3.
    assert "2 rolls, averaging 7.00" in words  # The 3 and the 11 stand, and the 10 is undone.
    assert "5 5" not in words


@pytest.mark.parametrize("file_format", ["html", "md"])
def test_users_text_stays_text(played, file_format):
    played.seat.match.name_side(0, "<i>x</i>|*y*")
    log.add_note(played.seat.match, MARKUP)
    card.set_title(played.seat, MARKUP)
    card.add_rule(played.seat, MARKUP)
    page = page_of(file_format)
    assert not page.xpath("//script | //a | //em | //i")
    assert words_of(page.find(".//h1")) == MARKUP
    assert sum(MARKUP in words_of(item) for item in page.iter("li", "td")) == 2
    assert "<i>x</i>|*y*" in [words_of(head) for head in page.iter("th")]


def test_the_page_needs_nothing_else(played):
    page = page_of("html")
    assert not page.xpath("//*[@src or @href]")
    german, russian = page.iter("svg")
    assert [float(bar.get("height")) > 0 for bar in german.iter("rect")].count(True) == 2
    assert len(russian.findall("rect")) == 11


def test_a_game_with_no_units_has_its_results_by_turn():
    cli("resolve somme defensive-fire factors=6 --dice 34 --match day")
    assert "Results by turn" in words_of(page_of("html"))
    run = cli("resolve mechanisms reroll --match own --seed 1 --game-file", MECHANISMS)
    assert run.status == 0, run.err
    assert "Turn 1" in words_of(page_of("md", "--game-file", MECHANISMS))


def test_a_match_with_no_rolls_says_so(table):
    assert "Nothing has been played yet." in words_of(page_of("html"))
