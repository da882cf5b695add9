"""Bytes from the terminal, cut into whole sequences for Textual's parser to name.

Left to itself, that parser types out what it does not know: a terminal's reply, the bytes of an old
mouse report, or the rest of a key that a slow line split. Any of them could record a roll, or quit.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from umpire_tui.terminal.pace import ANSWER

ESCAPE = b"\x1b"
LONGEST_PASTE = 10_000

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_TAP_START = b"\x1b[<"
_WHOLE = re.compile(
    rb"""\x1b\[M(?P<tap>...)
    | (?P<reply>\x1b[\]P_^] [^\x07\x1b]* (\x07|\x1b\\) )
    | \x1b\[\[[A-E] | \x1b\[(?![M\[]) [0-?]* [ -/]* [@-~] | \x1b\[[0-9]+\$ | \x1bO [0-9;]* [@-~]
    | \r[\n\0] | [\xc2-\xdf][\x80-\xbf] | [\xe0-\xef][\x80-\xbf]{2} | [\xf0-\xf4][\x80-\xbf]{3}""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(
    rb"""( \x1b ( \[ (M.{0,2} | \[ | [0-?]{0,64} [ -/]{0,2}) | O [0-9;]{0,4}
                | [\]P_^] [^\x07\x1b]{0,4096} \x1b? )?
       | [\xc2-\xf4][\x80-\xbf]{0,2} ) \Z""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE_WAIT, _SEQUENCE_WAIT, _PASTE_WAIT = 0.1, 2.0, 30.0


class Keyboard:
    """Escape followed by a letter is two keys, never Alt, so a burst reads like slow typing."""

    def __init__(self, on_answer: Callable[[], None] = lambda: None) -> None:
        self._on_answer = on_answer
        self._held = b""
        self._escape_was_told = False
        self._paste: bytes | None = None
        self._paste_is_marked = False

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of what has begun, before `give_up`."""
        if self._paste is not None:
            # The rest of a paste must not become keys just because the line stalled.
            return _PASTE_WAIT if self._paste_is_marked else 1
        if self._held == ESCAPE and not self._escape_was_told:
            return _ESCAPE_WAIT
        return _SEQUENCE_WAIT if self._held else None

    def feed(self, data: bytes) -> Iterator[Message]:
        while self._held and self._paste is None and data.startswith(ANSWER):
            data = data.removeprefix(ANSWER)
            self._on_answer()
        data, self._held, at = self._held + data, b"", 0
        if self._paste is None and _is_unmarked_paste(data):
            self._paste, self._paste_is_marked = b"", False
        while at < len(data):
            if self._paste is not None:
                pasted, ended, rest = data[at:].partition(_PASTE_END)
                if not ended and (begun := re.search(rb"\x1b(\[2?0?1?)?\Z", pasted[-6:])):
                    pasted, self._held = pasted.removesuffix(begun[0]), begun[0]
                self._paste = (self._paste + pasted)[: 4 * LONGEST_PASTE]
                data, at = rest, 0
                yield from self.give_up() if ended else ()
            elif whole := _WHOLE.match(data, at):
                at, self._escape_was_told = whole.end(), False
                yield from self._named(whole)
            elif _BEGUN.match(data, at):
                self._held, at = data[at:], len(data)
            else:
                if not self._escape_was_told:
                    yield from _parsed(data[at : at + 1])
                at, self._escape_was_told = at + 1, False

    def give_up(self) -> Iterator[Message]:
        """Nothing more has come. A lone Escape is the key, but may yet turn out to start one."""
        held, paste, self._held, self._paste = self._held, self._paste, b"", None
        was_told, self._escape_was_told = self._escape_was_told, False
        if paste is not None:
            yield events.Paste(paste.decode(errors="ignore")[:LONGEST_PASTE])
        elif held == ESCAPE and not was_told:
            self._held, self._escape_was_told = ESCAPE, True
            yield from _parsed(ESCAPE)

    def _named(self, whole: re.Match[bytes]) -> Iterator[Message]:
        if whole[0] == _PASTE_START:
            self._paste, self._paste_is_marked = b"", True
        elif whole[0] == ANSWER:
            self._on_answer()
        elif whole["tap"]:
            button, x, y = (byte - 32 for byte in whole["tap"])
            end = b"m" if button == 3 else b"M"
            yield from _parsed(b"\x1b[<%d;%d;%d%s" % (0 if button == 3 else button, x, y, end))
        elif not whole["reply"]:
            yield from _parsed(b"\r" if whole[0].startswith(b"\r") else whole[0])


def _parsed(sequence: bytes) -> Iterator[Message]:
    """One key or tap. What the parser does not know as one is dropped."""
    text = sequence.replace(b"\n", b"\r").decode(errors="ignore")
    if sequence == ESCAPE:
        yield events.Key("escape", None)
    elif sequence.startswith(_TAP_START):
        if isinstance(tap := _only_event(text), events.MouseEvent):
            yield tap
    elif text and (key := _key_of(text)):
        yield events.Key(*key)


@lru_cache(maxsize=256)  # Textual keeps its last thousand parsers alive, which is 2.5 MB
def _key_of(text: str) -> tuple[str, str | None] | None:
    event = _only_event(text)
    return (event.key, event.character) if isinstance(event, events.Key) else None


def _only_event(text: str) -> Message | None:
    try:
        found = list(XTermParser().feed(text))
    except (ValueError, OverflowError):  # a number in it that is no character
        return None
    return found[0] if len(found) == 1 else None


def _is_unmarked_paste(data: bytes) -> bool:
    """Not every terminal brackets a paste. Nobody types this much, this varied, during a stall."""
    return len(data) > 2000 and ESCAPE not in data and len(set(data)) > 20
