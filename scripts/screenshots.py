"""Rewrites screenshots/ from the real app."""

import asyncio
import os
import re
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from textual.events import Key

import umpire
from umpire_tui.app import UmpireApp
from umpire_tui.session.session import Session

FOLDER = Path(__file__).parent.parent / "screenshots"

_SET_UP = "GSg\n4\n3\nr\n2\n4\n44\n\nq."
_ATTACK = f"{_SET_UP}:2x467 hmg 9-1 > 3x447 8-0 stone @3\n"
_TANKS = f"{_SET_UP}\tFpz4: 75L t rof1 8/3 mg3/5\nEt34: 76L st 11-/6\n9\n43"
_POSITION = (
    f"{_SET_UP}:F5 = 2x467 hmg 9-1 woods > G8 = 3x447 8-0 stone 23\n33\n55\n24\n12\n"
    ":H2 = german 467 lmg 467 8-1 brush\n:D4 = german 548:concealed wooden\n"
    ":J5 = russian 447 mmg 237:broken woods\nP"
)
SCENES = {
    "somme-defensive-fire": ("somme", (80, 24), "....4+2c\n34"),
    "somme-bombardment": ("somme", (80, 24), "..6+4+3r\n2"),
    "somme-assault": ("somme", (80, 24), "....6rvy\n56\nN"),
    "somme-movement-light": ("somme", (80, 24), "Gcq...6w\nwd\n"),
    "asl-ift": ("asl", (120, 36), _ATTACK),
    "asl-stack": ("asl", (80, 24), f"{_ATTACK}\n23\n33\n55\n24\n12\n"),
    "asl-position": ("asl", (80, 24), _POSITION),
    "asl-to-hit": ("asl", (80, 24), _TANKS),
    "asl-portrait": ("asl", (60, 40), _ATTACK),
    "asl-soft-keyboard": ("asl", (80, 15), _TANKS),
}
_NAMED = {"\n": ("enter", None), "\t": ("tab", None), " ": ("space", " "), ".": ("full_stop", ".")}


def pictures() -> dict[Path, str]:
    return {FOLDER / f"{name}.svg": asyncio.run(_take(*scene)) for name, scene in SCENES.items()}


async def _take(game: str, size: tuple[int, int], keys: str) -> str:
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, UMPIRE_HOME=home),
        closing(Session(umpire.Library(), game=game, match="july")) as session,
    ):
        app = UmpireApp(session)
        async with app.run_test(size=size) as pilot:
            for key in keys:  # in a burst: the pilot waits after each
                app.post_message(Key(*_NAMED.get(key, (key, key))))
            await pilot.press("ctrl+l")
            await pilot.pause()
            while any(not worker.is_finished for worker in app.workers):
                await pilot.pause(0.01)
            await pilot.pause()
            svg = re.sub(r"terminal-\d+", "terminal", app.export_screenshot())
    # Some renderers drop the spaces at the start of a span unless they are told not to.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for path, picture in pictures().items():
        path.write_text(picture, encoding="utf-8")
