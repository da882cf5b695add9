"""A byte budget, so that a held key skips frames on a slow link and builds no backlog.

SSH buffers megabytes, so the program cannot see that its link is slow. It has to assume so.
"""

BYTES_A_SECOND = 24_000
"""Three quarters of a 256 kbit/s link."""
BURST = 4_000


class Pace:
    def __init__(self) -> None:
        self._clear_at = 0.0

    def wait(self, now: float) -> float:
        """Seconds until the next frame may be sent."""
        return max(self._clear_at - BURST / BYTES_A_SECOND - now, 0.0)

    def spend(self, size: int, now: float) -> None:
        self._clear_at = max(self._clear_at, now) + size / BYTES_A_SECOND
