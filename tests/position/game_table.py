"""A match that a test plays by quick lines, as `umpire play` does."""

import umpire
from umpire.contract.messages import as_json
from umpire.play import Seat, position
from umpire.play.jobs import jobs_of
from umpire.play.playing import play_line

SET_UP = "sides german russian; elr 4 3; san 0 0; year 44; wind none"


class Table:
    def __init__(self, seat="", match="m"):
        library = umpire.Library()
        self.seat = Seat(library, looks_from=seat)
        self.seat.open_or_start_match(match, library.game("asl"))

    def play(self, lines):
        """Play lines that `;` or line ends divide, and return the JSON for the last."""
        for line in lines.replace("\n", ";").split(";"):
            if line.strip():
                reply = play_line(self.seat, line)
        answer = reply.answer
        return {**(as_json(answer) if answer else {}), "said": reply.said}

    @property
    def hexes(self):
        self.seat.match.refresh()
        return position.as_json(self.seat.match)["hexes"]

    def stack(self, place):
        """Write a hex's units as `467`, or as `447:broken:dm` with a state and markers."""
        words = []
        for unit in self.hexes.get(place, {"units": []})["units"]:
            state = [] if unit["state"] == "good" else [unit["state"]]
            words.append(":".join([unit["counter"], *state, *unit["markers"]]))
        return " ".join(words)

    @property
    def waiting(self):
        return [roll.text for roll in self.seat.match.waiting_rolls.items]

    @property
    def jobs(self):
        return [job.text for job in jobs_of(self.seat.match)]


def warnings(answer):
    return " ".join(step["label"] for step in answer["trace"] if step["id"] == "warning")


def modifiers(answer):
    steps = [step for step in answer["trace"] if step["kind"] == "drm" and "dropped" not in step]
    return {step["id"]: step["value"] for step in steps}
