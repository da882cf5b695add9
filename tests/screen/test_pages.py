"""A page names its screen in a text, which no type checker reads."""

import importlib
import pkgutil

import umpire_tui
from umpire_tui.pages.page import PageScreen
from umpire_tui.session.mode import Page


def kinds_of(page):
    for kind in page.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_every_page_names_a_screen():
    for module in pkgutil.walk_packages(umpire_tui.__path__, "umpire_tui."):
        importlib.import_module(module.name)
    screens = {pkgutil.resolve_name(kind.shown_by) for kind in kinds_of(Page)}
    assert len(screens) > 20
    assert all(issubclass(screen, PageScreen) for screen in screens)
