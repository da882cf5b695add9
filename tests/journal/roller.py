"""A program that rolls as the app does, and prints each entry once the screen would say "recorded".

With `roll N` it rolls N times. With `kill N` it starts N pairs of rollers, and kills each one.
"""

import os
import random
import signal
import sys
import time
import traceback

import umpire
from umpire_tui import controls
from umpire_tui.session.session import Session

_SECONDS_AMONG_ROLLS = 0.02
_SECONDS_TO_OPEN = 0.03


def roll(count, output):
    session = Session(umpire.Library(), game="somme", match="shared")
    for _ in range(count):
        with controls.acting(session):
            controls.press(session, "enter")
            session.modes[-1].accept()
        while session.seat.database.trouble:  # the others have kept the lock
            assert "locked" in session.seat.database.problem, session.seat.database.problem
            controls.poll(session)
        output.write(f"{session.form.throw.recorded.entry_id} {session.form.throw.dice}\n")
        output.flush()
        controls.poll(session)


def fork_a_roller():
    """Return a new roller's process id and its output. A fork need not import Umpire again."""
    reading_end, writing_end = os.pipe()
    process_id = os.fork()
    if process_id == 0:
        try:
            roll(10**6, os.fdopen(writing_end, "w"))
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing_end)
    return process_id, os.fdopen(reading_end)


def kill_pairs(count, output):
    """Kill rollers at random moments, and pass on all that they had printed."""
    source = random.Random(1)
    umpire.load_game("somme").charts()  # Otherwise each roller would read them for itself.
    for number in range(count):
        pair = [fork_a_roller(), fork_a_roller()]
        for process_id, printed in pair:
            # Most die among their rolls, and some while they open the journal.
            if number % 5:
                output.write(printed.readline())
                time.sleep(source.uniform(0, _SECONDS_AMONG_ROLLS))
            else:
                time.sleep(source.uniform(0, _SECONDS_TO_OPEN))
            os.kill(process_id, signal.SIGKILL)
            os.waitpid(process_id, 0)
            with printed:
                output.write(printed.read())


if __name__ == "__main__":
    job = {"roll": roll, "kill": kill_pairs}[sys.argv[1]]
    job(int(sys.argv[2]), sys.stdout)
