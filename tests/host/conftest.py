import os
import shutil

import pytest

from scripts.hosting import hosting


def require(program):
    """Give a program's path. Without it the test is skipped, except in CI."""
    path = shutil.which(program)
    if path is None and not os.environ.get("UMPIRE_REQUIRE_SSH"):
        pytest.skip(f"{program} is not installed")
    assert path, f"{program} is not installed"
    return path


@pytest.fixture
def openssh():
    require("ssh")


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    # The shell is Chromium without its tabs and bars, which take longer to open than the page does.
    path = shutil.which("chromium-headless-shell") or require("chromium")
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options = [only_loopback, "--no-proxy-server", "--disable-quic"]
    options += ["--disable-gpu", "--disable-software-rasterizer"]  # To emulate a GPU is slow.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=options)
        yield browser
        browser.close()


@pytest.fixture
def host(tmp_path, home):
    """It serves a match of Somme by both routes, and must print no traceback."""
    with hosting(tmp_path, "somme", "--match", "july", "--browser") as running:
        yield running
    assert "Traceback" not in running.printed
    assert running.process.returncode in (0, -9)
