import gc
import os
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["TEXTUAL_FPS"] = "2000"  # read as Textual is imported: tests need not wait for frames
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles anew

import pytest
from hypothesis import HealthCheck, settings

from tests.player import Player
from tests.position.game_table import Table
from umpire_tui import app

_OBJECTS_BETWEEN_COLLECTIONS = 30_000
_FOLDER_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
"""Homes are made here, so that no new journal and no roll has to wait for a drive."""

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def collect_garbage():
    """Free the cycles that have been left, and never look again at what is still in use."""
    gc.collect()
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """Start one worker more than there are cores, since many tests wait for a terminal or a disk."""
    return (os.cpu_count() or 1) + 1


def pytest_configure():
    """Turn Python's collector off. It would spend a third of the time searching apps still in use."""
    gc.disable()


def pytest_runtest_logfinish():
    """Collect between tests, when the last app is all garbage."""
    new_objects = gc.get_count()[0]
    if new_objects > _OBJECTS_BETWEEN_COLLECTIONS:
        collect_garbage()


def pytest_sessionfinish():
    """Collect once now. At exit pytest would do it five times, and xdist interrupts a slow worker."""
    collect_garbage()


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """No test sees the user's own matches or games. Making a `tmp_path` is slower than most tests."""
    monkeypatch.setattr(app, "POLL_SECONDS", 1e6)  # a test polls when it means to
    for name in ("SSH_CONNECTION", "SSH_TTY", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    with TemporaryDirectory(dir=_FOLDER_IN_MEMORY, ignore_cleanup_errors=True) as parent:
        folder = Path(parent) / "home"
        (folder / "games").mkdir(parents=True)
        monkeypatch.setenv("UMPIRE_HOME", str(folder))
        yield folder


@pytest.fixture
def play():
    """Sits a player down at the app, without a terminal."""
    players = []

    def sit_down(*args, **options):
        players.append(Player(*args, **options))
        return players[-1]

    yield sit_down
    for player in players:
        player.close()
        player.session.seat.database.close()


@pytest.fixture
def script_seat():
    """Sits a script down at a match, by default at the host's own seat."""
    tables = []

    def sit_down(*args, **options):
        tables.append(Table(*args, **options))
        return tables[-1]

    yield sit_down
    for table in tables:
        table.seat.close()
