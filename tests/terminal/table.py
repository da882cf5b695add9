"""A player at the installed app, on a real pty."""

import time
from contextlib import contextmanager

from scripts.terminal import NAMED_KEYS, UMPIRE, Terminal
from tests.helpers import ASL_SET_UP, keys

_A_MOMENT = 0.03


def as_bytes(presses):
    """Return what a terminal sends for these keys. A named key with no known bytes is left out."""
    sent = ""
    for key in presses:
        if key in NAMED_KEYS:
            sent += NAMED_KEYS[key]
        elif len(key) == 1:
            sent += key
    return sent.encode()


class Seat(Terminal):
    def type(self, *chunks, then=None):
        """Send each chunk a moment after the last, and wait for `then` to be on the screen."""
        for chunk in chunks:
            self.send(chunk.encode())
            time.sleep(_A_MOMENT)
        if then:
            self.wait_for(then)
        return self

    @property
    def words(self):
        """The screen once it is still, with each run of spaces and line breaks as one space."""
        self.settle()
        return " ".join(self.text.split())


@contextmanager
def seated(arguments, *, until="? help", size=(120, 36), **options):
    with Seat([UMPIRE, *arguments.split()], size=size, **options) as seat:
        seat.wait_for(until)
        yield seat


@contextmanager
def seated_at_asl(**options):
    """The match is set up as `ASL_SET_UP` says, and is in its first Rally Phase."""
    set_up = as_bytes(keys(ASL_SET_UP)).decode()
    with seated("asl", until="Set up the match", **options) as seat:
        yield seat.type(set_up, then="German attacks")
