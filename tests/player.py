"""A player at the real app, without a terminal. Textual's `Pilot` drives the app."""

import asyncio
import random
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise

from textual import events
from textual.strip import Strip

import umpire
from tests.helpers import keys
from umpire.play.working import assessment_of
from umpire_tui.app import UmpireApp
from umpire_tui.menu.page import greet
from umpire_tui.session.session import Session
from umpire_tui.terminal.keyboard import Keyboard
from umpire_tui.widgets.lines import Lines

_WORKER_WAIT = 0.002
_SECONDS_BETWEEN_LOOKS = 0.02
"""An app that has ended answers nothing, so a wait must look for that too."""
_SPARE_STYLESHEETS = {}


def key_event(key):
    """Make the event that a terminal's key gives, from its character or its name."""
    if len(key) == 1:
        return next(Keyboard().feed(key.encode()))
    return events.Key(key, None)


def open_session(game=None, chart=None, *, files=(), greeted=False, set_up=True, **options):
    """Unless `greeted`, it starts on a chart. If `set_up`, the match has been told every fact."""
    library = umpire.Library(files)
    session = Session(library, game=game, chart=chart, dice_source=random.Random(1), **options)
    if greeted:
        greet(session)
    elif not session.has_match:
        session.resume()
    if set_up and not greeted:
        tell_the_facts(session.match)
    return session


def tell_the_facts(match):
    """Give each fact that is not set its default, and the year as 44."""
    for name, field in match.game.kept.items():
        for side in (0, 1):
            if match.is_unknown(name, side):
                match.keep(name, side, 44 if name == "year" else field.default)


@contextmanager
def a_spare_stylesheet(app):
    """Lend an app the stylesheet of an earlier one, since parsing it is a fifth of a start."""
    app.stylesheet = _SPARE_STYLESHEETS.pop(app.theme, app.stylesheet)
    yield
    _SPARE_STYLESHEETS[app.theme] = app.stylesheet


def has_ended(app):
    return app.return_code is not None


async def _wait_for_turn(app, call):
    """Hand `call` a callback, and wait until the app has run it."""
    reached = asyncio.Event()
    call(reached.set)
    while not reached.is_set() and not has_ended(app):
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_BETWEEN_LOOKS):
                await reached.wait()


async def _let_others_run():
    """Wait until every other task is waiting too. asyncio has no public way to ask."""
    loop = asyncio.get_running_loop()
    while loop._ready:
        await asyncio.sleep(0)


async def drain(app):
    """Wait until the app has acted on all that it has been sent."""
    await _wait_for_turn(app, app.call_later)


async def settle(app):
    """Wait until the screen is drawn, with all that workers had to fill in.

    One frame can call for another, so this goes on until a round passes without any.
    `Pilot.pause` would send a message to every widget, which takes longer than most keys do.
    """
    drew = asyncio.Event()
    app.post_display_hook = drew.set
    await drain(app)
    while not has_ended(app):
        await _let_others_run()
        drew.clear()
        await _wait_for_turn(app, app.call_after_refresh)
        await _let_others_run()
        if has_ended(app):
            return
        if _is_busy(app):
            await asyncio.sleep(_WORKER_WAIT)
        elif not drew.is_set():
            return


def _is_busy(app):
    if app.workers or app.screen.outer_size != app.size:
        return True
    nodes = [app, *app.screen.walk_children(with_self=True)]
    return any(node.message_queue_size for node in nodes)


def strips_of(screen):
    """Read the screen's lines, taking each cell from the widget that is on top there."""
    columns, rows = _edges_of(screen)
    drawn = {}
    strips = []
    for top, bottom in pairwise(rows):
        runs = _runs_in_row(screen, top, columns)
        for y in range(top, bottom):
            pieces = []
            for widget, left, right in runs:
                if widget not in drawn:
                    drawn[widget] = _visible_part(screen, widget)
                region, lines = drawn[widget]
                pieces.append(lines[y - region.y].crop(left - region.x, right - region.x))
            strips.append(Strip.join(pieces))
    return strips


def _edges_of(screen):
    """List the columns, and the rows, at which another widget or a scrollbar may come on top."""
    width, height = screen.outer_size
    columns = {0, width}
    rows = {0, height}
    for widget in screen.walk_children(with_self=True):
        outer = widget.region
        if not outer:  # It has no place on the screen.
            continue
        for region in (outer, widget.content_region, widget.scrollable_content_region):
            columns |= {region.x, region.right}
            rows |= {region.y, region.bottom}
    columns_in_sight = sorted(x for x in columns if 0 <= x <= width)
    rows_in_sight = sorted(y for y in rows if 0 <= y <= height)
    return columns_in_sight, rows_in_sight


def _runs_in_row(screen, y, columns):
    """List each widget that is on top in a row, with the columns where it starts and ends."""
    runs = []
    for left, right in pairwise(columns):
        widget, _ = screen.get_widget_at(left, y)
        if runs and runs[-1][0] is widget:
            _, left, _ = runs.pop()
        runs.append((widget, left, right))
    return runs


def _visible_part(screen, widget):
    """Return where on the screen a widget can be seen, and its lines there."""
    geometry = screen.find_widget(widget)
    visible = geometry.visible_region
    crop = visible.translate(-geometry.region.offset)
    return visible, widget.render_lines(crop)


class Player:
    """The app runs in a loop of its own, and only while one of these methods does.

    As on a slow link, frames are held back while keys come. One is drawn when the player looks.
    """

    def __init__(self, *args, size=(80, 24), abilities=None, **options):
        self.session = open_session(*args, **options)
        self.size = size
        self.app = None
        self._abilities = abilities
        self._frames_held_back = ExitStack()

    def press(self, script):
        return self.send(*map(key_event, keys(script)))

    def enter(self, line):
        """Type a line as it stands, and press Enter."""
        return self.send(*map(key_event, [*line, "enter"]))

    def paste_quick_line(self, line):
        """Run a quick line that only sets the scene. If typed, it would be read at each letter."""
        return self.send(key_event(":"), events.Paste(line), key_event("enter"))

    def paste(self, text):
        return self.send(events.Paste(text))

    def send(self, *messages):
        """Post events as the driver does. `Pilot.press` would sleep for 40 ms after each key."""

        async def post(pilot):
            self._frames_held_back.enter_context(pilot.app.batch_update())
            for message in messages:
                pilot.app.post_message(message)

        self._run(post)
        return self

    def tap(self, words):
        """Tap the last place where the screen shows these words."""
        places = [(line.index(words), y) for y, line in enumerate(self.lines) if words in line]
        return self.tap_at(*places[-1])

    def tap_at(self, x, y):
        async def tap(pilot):
            await self._let_it_draw()
            await pilot.click(offset=(x, y))
            await settle(pilot.app)

        self._run(tap)
        return self

    def resize(self, size):
        async def resize(pilot):
            await self._let_it_draw()
            await pilot.resize_terminal(*size)

        self._run(resize)
        self.size = size
        return self

    def poll(self):
        """Have the app look for what has changed outside it, as its timer would."""

        async def poll(pilot):
            pilot.app.call_later(pilot.app.poll)

        self._run(poll)
        return self

    def repaint(self):
        """Draw the screen again, with nothing kept from earlier frames."""

        async def forget(pilot):
            for widget in pilot.app.screen.query(Lines):
                widget.forget()
                widget.refresh()

        self._run(forget)
        return self

    @property
    def strips(self):
        async def look(pilot):
            await self._let_it_draw()
            return strips_of(pilot.app.screen)

        return self._run(look)

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        """The screen, with each run of spaces as one."""
        return "\n".join(" ".join(line.split()) for line in self.lines)

    @property
    def words(self):
        """The screen, with each run of spaces and line breaks as one space."""
        return " ".join(self.text.split())

    @property
    def chart(self):
        return self.session.form.chart.id

    @property
    def inputs(self):
        return assessment_of(self.session.match, self.session.form).inputs

    def close(self):
        if self.app is None:
            return
        self.app = None
        self._jobs.put_nowait(None)
        with self._runner:
            if not self._serving.done():
                self._runner.get_loop().run_until_complete(self._serving)

    async def _let_it_draw(self):
        self._frames_held_back.close()
        await settle(self.app)

    def _run(self, job):
        """Run `job(pilot)` in the app's loop. If the app crashes, this raises what it raised."""
        if self.app is None:
            self._runner = asyncio.Runner()
            self._jobs = asyncio.Queue()
            self._serving = self._runner.get_loop().create_task(self._serve())
        loop = self._runner.get_loop()
        answer = loop.create_future()
        self._jobs.put_nowait((job, answer))
        either = asyncio.wait([answer, self._serving], return_when=asyncio.FIRST_COMPLETED)
        loop.run_until_complete(either)
        if answer.done():
            return answer.result()
        return self._serving.result()

    async def _serve(self):
        app = UmpireApp(self.session, self._abilities)
        self.app = app
        self._frames_held_back.enter_context(app.batch_update())
        with a_spare_stylesheet(app):
            async with app.run_test(size=self.size) as pilot:
                while request := await self._jobs.get():
                    job, answer = request
                    result = await job(pilot)
                    await drain(app)
                    if app.return_code:
                        break  # leaving `run_test` raises the app's exception
                    answer.set_result(result)
