"""Rewrites screenshots/ from the real app."""

import asyncio
import os
import re
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import umpire
from umpire_tui.app import UmpireApp
from umpire_tui.session.session import Session

FOLDER = Path(__file__).parent.parent / "screenshots"

_IFT = "full_stop full_stop 1 2 t 1 n o m 7 q 2 f enter 2 3 enter"
_TO_HIT = "full_stop full_stop full_stop tab h 2 f b t v n s s k n 1 4 a 6 t enter 1 2"
SCENES = {
    "somme-defensive-fire": ("somme", (80, 24), "full_stop " * 4 + "6 w c t enter 3 4"),
    "somme-movement-light": ("somme", (80, 24), "G c q" + " full_stop" * 3 + " 6 w enter d enter"),
    "asl-ift": ("asl", (120, 36), _IFT),
    "asl-to-hit": ("asl", (80, 24), _TO_HIT),
    "asl-portrait": ("asl", (60, 40), _IFT),
    "asl-soft-keyboard": ("asl", (80, 15), _TO_HIT),
}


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
            await pilot.press(*keys.split())
            await pilot.pause()
            svg = re.sub(r"terminal-\d+", "terminal", app.export_screenshot())
    # Some renderers drop the spaces at the start of a span unless they are told not to.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for path, picture in pictures().items():
        path.write_text(picture, encoding="utf-8")
