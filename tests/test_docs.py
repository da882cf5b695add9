import doctest
import json
import re
from contextlib import closing

import pytest

import umpire
from scripts import reference, screenshots
from tests.helpers import ROOT
from tests.player import key_event
from tests.position.game_table import Table
from umpire_tui.controls import ACTIONS


@pytest.mark.parametrize(
    ("script", "make"), [(reference, reference.pages), (screenshots, screenshots.pictures)]
)
def test_generated_files_are_current(script, make):
    stored = {path: path.read_text(encoding="utf-8") for path in script.FOLDER.iterdir()}
    is_current = stored == make()
    assert is_current, f"Run python -m {script.__name__}"


def test_the_reference_lists_every_key():
    page = (ROOT / "docs/screen.md").read_text(encoding="utf-8")
    assert [action.shown for action in ACTIONS.values() if f"`{action.shown}`" not in page] == []


def test_the_scripting_page_s_examples_and_public_names():
    page = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")
    session = re.findall(r"```pycon\n(.*?)```", page, re.DOTALL)[0]
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(session, {}, "", "", 0)
    )
    assert (outcome.failed, outcome.attempted > 3) == (0, True)
    request, shown, position = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    assert umpire.answer(request) == shown
    with closing((table := Table()).seat):
        table.play("sides german russian; A1 = german 6x467; G8 = russian 447:dm stone")
        assert table.hexes["G8"] == position["hexes"]["G8"]
    assert [name for name in umpire.__all__ if f"`{name}" not in page] == []


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_links_to_a_section_find_its_heading():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
        for file, anchor in links:
            text = (page.parent / file if file else page).read_text(encoding="utf-8")
            headings = re.findall(r"^#+ (.*)", text.lower(), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page.name}: {file}#{anchor}"


@pytest.mark.parametrize("page", ["guide.md", "somme.md"])
def test_a_tutorial_plays_as_it_says(play, page):
    """Each `kbd` is typed in turn, and the words in bold must then be on the screen."""
    text = " ".join((ROOT / "docs" / page).read_text(encoding="utf-8").split())
    steps = re.findall(r"<kbd>(.*?)</kbd>|\*\*(.*?)\*\*", text)
    player = play(greeted=True)
    for typed, seen in steps:
        if typed == "Enter":
            player.press("enter")
        elif typed:
            player.send(*map(key_event, typed))
        else:
            assert seen in player.words, player.text
    assert len(steps) > 50
