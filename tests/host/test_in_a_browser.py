"""The page, in a real headless Chromium."""

import signal

import pytest
from playwright.sync_api import expect

from scripts.hosting import hosting
from tests.helpers import logged

UPRIGHT = {"width": 768, "height": 1024}
ON_ITS_SIDE = {"width": 1024, "height": 768}
ABOVE_A_KEYBOARD = {"width": 1024, "height": 370}

expect.set_options(timeout=20_000)


@pytest.fixture
def new_tablet(chromium):
    contexts = []

    def open_one(address):
        context = chromium.new_context(ignore_https_errors=True, has_touch=True, viewport=UPRIGHT)
        contexts.append(context)
        page = context.new_page()
        page.faults = []
        page.requests = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("request", lambda request: page.requests.append(request.url))
        page.goto(address)
        return page

    yield open_one
    for context in contexts:
        assert [page.faults for page in context.pages] == [[]]
        context.close()


def join(page, name, code=None):
    page.get_by_label("Your name").fill(name)
    if code:
        page.get_by_label("Join code").fill(code)
    page.get_by_role("button", name="Join").tap()


def shows(page, words):
    expect(page.locator(".xterm-rows")).to_contain_text(words)


def tap(page, *keys):
    for key in keys:
        page.get_by_role("button", name=key, exact=True).tap()


@pytest.fixture
def anna(host, new_tablet):
    page = new_tablet(f"{host.page}/#{host.code}")
    join(page, "Anna")
    shows(page, "? help")
    return page


def test_the_qr_code_s_address_joins_and_the_key_bar_rolls(host, anna):
    anna.keyboard.type("....")
    tap(anna, "5", "Right")
    anna.keyboard.type("k")  # A tap on the bar leaves the keyboard with the terminal.
    tap(anna, "Enter", "3", "4", "Enter")
    shows(anna, "recorded")
    (roll,) = logged()
    assert (roll["inputs"], roll["outcome"]) == ({"factors": 6, "tank": True}, "R")
    assert anna.url == f"{host.page}/"
    assert all(url.startswith(host.page) for url in anna.requests)
    assert "anna joined from 127.0.0.1, in a browser." in host.printed


def test_the_bar_has_escape_and_tab(anna):
    anna.keyboard.type("G")
    shows(anna, "Game and match")
    tap(anna, "Esc")
    expect(anna.locator(".xterm-rows")).not_to_contain_text("Game and match")
    anna.keyboard.type(":bomb")
    tap(anna, "Tab")
    shows(anna, "bombardment")


def test_the_screen_and_the_bar_fit_the_window(anna):
    # Each is lower than the last, so a page that kept its old size would not fit.
    for window in (UPRIGHT, ON_ITS_SIDE, ABOVE_A_KEYBOARD):
        anna.set_viewport_size(window)
        expect(anna.get_by_role("button", name="Enter")).to_be_in_viewport(ratio=1)
        expect(anna.locator(".xterm-rows > div").last).to_contain_text("? help")
        expect(anna.locator(".xterm-screen")).to_be_in_viewport(ratio=1)
        assert anna.evaluate("terminal.cols") >= 80
        assert anna.evaluate("terminal.rows") >= 24


def test_the_page_comes_back_by_itself_when_the_host_does(tmp_path, home, new_tablet):
    with hosting(tmp_path, "somme", "--browser") as host:
        page = new_tablet(host.page)
        join(page, "anna", host.code)
        shows(page, "? help")
        page.keyboard.type(":seat allied\n....47+9")
        shows(page, "47+9")
        host.process.kill()
        expect(page.get_by_text("The line has dropped")).to_be_visible()
    with hosting(tmp_path, "--browser", "--web-port", str(host.web_port)) as again:
        expect(page.get_by_text("The line has dropped")).to_be_hidden()
        shows(page, "47+9")
        assert again.code != host.code


def test_the_page_notices_a_line_that_went_dead_while_it_slept(host, anna):
    anna.keyboard.type("....47+9")
    shows(anna, "47+9")
    host.process.send_signal(signal.SIGSTOP)
    try:
        anna.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(anna.get_by_text("The line has dropped")).to_be_visible()
    finally:
        host.process.send_signal(signal.SIGCONT)
    expect(anna.get_by_text("The line has dropped")).to_be_hidden()
    shows(anna, "47+9")


def test_a_reload_keeps_the_seat_and_another_browser_cannot_have_it(host, anna, new_tablet):
    other = new_tablet(host.page)
    join(other, "anna", "wrong-code")
    expect(other.get_by_role("alert")).to_contain_text("not the join code")
    join(other, "anna", host.code)
    expect(other.get_by_role("alert")).to_contain_text("The seat anna is taken")
    anna.keyboard.type("....47+9")
    shows(anna, "47+9")
    anna.reload()
    shows(anna, "47+9")


def test_after_quitting_the_page_waits_to_be_asked(host, anna):
    anna.keyboard.type("Q")
    expect(anna.get_by_label("Your name")).to_be_visible()
    host.wait_for("anna left")
    anna.get_by_role("button", name="Join").tap()
    shows(anna, "? help")


def test_another_page_s_script_cannot_open_the_socket(host, new_tablet):
    other_site = new_tablet("data:text/html,elsewhere")
    outcome = other_site.evaluate(
        """address => new Promise(done => {
            const socket = new WebSocket(address);
            socket.onopen = () => done("open");
            socket.onerror = () => done("refused");
        })""",
        f"wss://127.0.0.1:{host.web_port}/seat",
    )
    assert outcome == "refused"
