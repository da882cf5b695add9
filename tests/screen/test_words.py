"""What the screen says is for a player who has never seen Umpire."""

import re
from functools import cache

import pytest

from tests.helpers import logged
from tests.player import key_event, tell_the_facts
from tests.screen.test_snapshots import CHARTS
from umpire.games.registry import BUILT_IN_GAMES
from umpire.library import built_in_game
from umpire_tui.chart.panel import Panel
from umpire_tui.chart.scene import scene_of
from umpire_tui.controls import ACTIONS
from umpire_tui.help.tables import table_lines
from umpire_tui.help.text import help_lines
from umpire_tui.log.details import log_details
from umpire_tui.log.page import Log
from umpire_tui.log.rows import LogTable
from umpire_tui.result.panel import Room, result_lines, result_view

ROOMY = (160, 120)
ALL_CHARTS = [(game, c) for game in BUILT_IN_GAMES for c in built_in_game(game).chart_ids]
JOINED_WORDS = re.compile(r"(?<![\w:=-])[a-z][a-z0-9]*(?:[-_][a-z0-9]+)+(?![\w=-])")
REAL_WORDS = {
    "half-squad",
    "hull-down",
    "non-stopped",
    "point-blank",
    "open-topped",
    "hand-to-hand",
    "anti-tank",
    "anti-personnel",
}
"""These are spelt as the rulebook spells them, and happen to be ids too."""


@cache
def ids_of(game):
    ids = {*game.chart_ids, *game.events, *game.rulings}
    for chart in game.charts():
        ids |= {*chart.inputs, *chart.outcomes, *chart.parts, *chart.notes}
        ids |= {modifier.id for modifier in chart.modifiers}
        ids |= {choice for field in chart.inputs.values() for choice in field.choices}
    return ids - REAL_WORDS


def ids_among(texts, game):
    shown = set(JOINED_WORDS.findall("\n".join(texts)))
    return {word for word in shown if "_" in word or word in ids_of(built_in_game(game))}


def text_with_all_the_panels(player):
    """Return the screen, with each panel and the result as they would be if room were no object."""
    texts = [player.text]
    width, height = ROOMY
    lines = result_lines(result_view(scene_of(player.session), Room(width, height, height)))
    for panel in player.app.screen.query(Panel):
        if panel.view is not None:
            texts.append(panel.title_of(panel.view))
            lines += panel.draw(panel.view, width, height)
    return "\n".join([*texts, *(line.plain for line in lines)])


def roll_on(player, game, chart):
    """Fill a chart in and roll on it. Return the screen as it is before the last Enter."""
    script = CHARTS.get(f"{game} {chart}") or CHARTS[chart]
    screen = text_with_all_the_panels(player.press(script))
    if player.session.modes:
        player.press("enter")
    return screen


def text_of_the_pages(session):
    """Return the lines of the help, the tables and the log, which are slow to put on a screen."""
    width = ROOMY[0]
    lines = [
        *help_lines(scene_of(session), ACTIONS.values(), width),
        *table_lines(session.match, session.form.chart, width, is_confirmed=False),
    ]
    log = Log(session)
    entries = log.entries()
    lines += LogTable(entries, log.who, width).rows()
    for entry in entries:
        lines += log_details(session.match.entries.find(entry.id), session.game, width)
    return [line.plain for line in lines]


def start_a_match_on(player, chart):
    session = player.session
    session.modes.clear()
    session.seat.open_or_start_match(f"Match {len(session.seat.matches.all())}", session.game)
    tell_the_facts(session.match)
    session.seat.start_on_chart(chart)
    session.welcome()
    player.send(key_event("f5"))  # It does nothing, but after any key the screen is drawn anew.


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_no_id_is_shown(play, game):
    """Each chart is seen empty, rolled on, in its help, in its tables and in the log."""
    player = play(game)
    for chart in built_in_game(game).chart_ids:
        start_a_match_on(player, chart)
        screens = [text_with_all_the_panels(player), roll_on(player, game, chart)]
        assert player.chart == chart
        assert ids_among([*screens, *text_of_the_pages(player.session)], game) == set(), chart


@pytest.mark.parametrize(("game", "chart"), [("somme", "defensive-fire"), ("asl", "ift")])
def test_no_id_is_shown_around_a_page_s_text(play, game, chart):
    player = play(game, chart, size=ROOMY)
    roll_on(player, game, chart)
    screens = [player.press(keys).text for keys in ("escape ?", "q T", "q L")]
    assert ids_among(screens, game) == set()


def test_a_stack_s_odds_are_headed_in_whole_words_and_none_is_cut_off(play):
    text = play("asl").press(".").enter(":ift 16 > 467:berserk").text
    figures = re.findall(r"(unharmed|pinned|broken|reduced|eliminated|berserk) +<?(\d+)%", text)
    assert "berserk" in dict(figures)
    assert 98 <= sum(int(figure) for _, figure in figures) <= 102


def test_first_fire_names_ffmo_and_the_other_groups_at_80x24(play):
    text = play("asl").press("..").text
    for words in ("FFMO", "FFNAM", "More fields: u Unit", "w Weapon e Enemy"):
        assert words in text


@pytest.mark.parametrize("chart", ["ift", "to-hit", "close-combat"])
def test_no_two_fields_in_sight_show_the_same_keys(play, chart):
    player = play("asl", chart, size=ROOMY)
    shown = re.findall(r"│ [ *▸]?([a-zA-Z@]{1,2}) [A-Z][^─│]*│", "\n".join(player.lines))
    assert len(shown) > 15
    assert len(shown) == len(set(shown))


def test_tabs_have_their_whole_titles_where_there_is_room(play):
    assert "Air bombardment Bombardment Movement" in play("somme", size=(140, 40)).text
    assert "HQ Air Bombard Move" in play("somme").text


def test_a_long_quick_line_is_all_in_sight(play):
    line = "ift_2x467_hmg_9-1_>_3x447_8-0_stone_@3"
    assert line.replace("_", " ") in play("asl", size=(110, 30)).press(f". :{line}").text


def test_an_empty_form_shows_an_example_that_works(play):
    player = play("somme").press("....")
    assert "Example: 6 for Factors, t for town, Enter, your dice as 34, Enter" in player.text
    assert "Example" not in player.press("6").text
    assert "Attacker loses 1 step" in player.press("c enter 34 enter").text


@pytest.mark.parametrize(
    ("game", "chart"), [(g, c) for g, c in ALL_CHARTS if built_in_game(g).chart(c).example]
)
def test_a_chart_s_own_example_fills_it_in(play, game, chart):
    player = play(game, chart).enter(f":{built_in_game(game).chart(chart).example}")
    assert (player.chart, player.session.modes, player.session.message) == (chart, [], None)
    assert player.session.form.fields.values
    assert "NOT ALLOWED" not in player.text


@pytest.mark.parametrize(
    ("chart", "script", "words", "ground"),
    [
        ("morale-check", "enter 23", "Passes", "#87d787"),
        ("morale-check", "enter 55", "Breaks", "#ff8787"),
        ("ift", "8 enter 56", "No effect", "#bcbcbc"),
        ("backblast", "enter 3", "1MC", "#ff8787"),
        ("shelled-afv", "16 enter 23", "The AFV is shocked", "#ffd700"),
        ("morale-check", "F 467_447 enter enter 55 enter", " 4-6-7 ", "#af0000"),
    ],
)
def test_colour_goes_by_meaning(play, chart, script, words, ground):
    strips = play("asl", chart).press(script).strips
    grounds = [s.style.bgcolor.name for strip in strips for s in strip if words in s.text]
    assert ground in grounds


def test_after_an_undo_digits_are_the_check_s_dice_again(play):
    player = play("asl").press(". :ift_8_>_2x447_23 enter 54 enter U 12 enter")
    assert [(roll["dice"], roll["withdrawn"]) for roll in logged()[1:]] == [
        ([5, 4], True),
        ([1, 2], False),
    ]
    assert player.inputs["morale"] == 7


def test_the_footer_says_when_enter_would_roll(play):
    player = play("somme", "defensive-fire")
    assert "Enter dice" in player.text
    assert "Enter roll the dice for me" in player.press("6 enter").text
    assert "Enter record " in player.press("3").lines[-1]


def test_enter_after_the_allowance_adds_no_square(play):
    player = play("somme", "movement").press("4 enter")
    assert "Path: 0 of 4 MP" in player.text
    assert "Path: 1 of 4 MP" in player.press("enter").text


def test_a_year_may_be_typed_in_full(play):
    player = play(greeted=True).press(
        "a g enter 4 enter 3 enter r enter 2 enter 4 enter 1943 enter"
    )
    assert player.session.match.kept("year", 0) == 43
