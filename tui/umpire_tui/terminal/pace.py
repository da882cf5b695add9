"""When to skip frames, so that a held key builds no backlog on a slow link.

SSH buffers megabytes, so a write never shows that the link is slow. But a terminal answers a status
query only once it has all that was sent before it, so each frame is followed by one.
"""

import zlib
from collections import deque
from dataclasses import dataclass

from textual.message import Message

QUERY, ANSWER = b"\x1b[5n", b"\x1b[0n"
BURST = 4_000
"""Bytes that may be on their way."""
LONGEST_WAIT = 3.0
BYTES_A_SECOND = 24_000
"""For a terminal that never answers: three quarters of 256 kbit/s, after SSH's compression."""


@dataclass
class LinkBusy(Message):
    is_busy: bool


class Pace:
    def __init__(self) -> None:
        self._unanswered: deque[int] = deque(maxlen=256)
        self._has_answered = False
        self._sent_at = self._clear_at = 0.0
        self._deflate = zlib.compressobj(1)

    @property
    def expects_answer(self) -> bool:
        return self._has_answered and bool(self._unanswered)

    def wait(self, now: float) -> float:
        """The most seconds until the next frame may be sent. An answer may cut them short."""
        if not self._has_answered:
            return max(self._clear_at - BURST / BYTES_A_SECOND - now, 0.0)
        if sum(self._unanswered) > BURST and now >= self._sent_at + LONGEST_WAIT:
            self._unanswered.clear()
        return self._sent_at + LONGEST_WAIT - now if sum(self._unanswered) > BURST else 0.0

    def spend(self, frame: bytes, now: float) -> None:
        self._unanswered.append(len(frame))
        self._sent_at = now
        if not self._has_answered:
            size = len(self._deflate.compress(frame) + self._deflate.flush(zlib.Z_SYNC_FLUSH))
            self._clear_at = max(self._clear_at, now) + size / BYTES_A_SECOND

    def answered(self) -> None:
        self._has_answered = True
        if self._unanswered:
            self._unanswered.popleft()
