"""What comes from the terminal and how fast frames go to it, without a process."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from umpire_tui.terminal.abilities import abilities
from umpire_tui.terminal.keyboard import Keyboard
from umpire_tui.terminal.pace import Pace

STREAM = (
    "a\x1b[A\x1bt\x1bOB\x1b\x1b[Zé\x1b[200~x\r\x1b[Ay\x1b[201~\r\x1b[15~\x1b[?1;2c\x7f"
    "\x1b]11;rgb:1c1c/1c1c/1c1c\x1b\\\x1b]10;rgb:0/0/0\x07\x1bP>|XTerm(390)\x1b\\\x1b[0n漢"
).encode() + b"\x1b[M Q\xc8\x1b[M#Q\xc8"
MEANING = [
    *("a", "up", "escape", "t", "down", "escape", "shift+tab", "é", "x\r\x1b[Ay", "enter", "f5"),
    *("backspace", "漢", "MouseDown 48,167", "MouseUp 48,167"),
]


def heard(*chunks):
    """A chunk of None is a pause that outlasts the keyboard's patience."""
    keyboard = Keyboard()
    events = [
        event
        for chunk in (*chunks, None)
        for event in (keyboard.give_up() if chunk is None else keyboard.feed(chunk))
    ]
    return [
        getattr(e, "key", None) or getattr(e, "text", None) or f"{type(e).__name__} {e.x},{e.y}"
        for e in events
    ]


@given(st.lists(st.integers(0, len(STREAM)), max_size=12))
def test_keys_read_the_same_however_the_line_breaks_them_up(cuts):
    ends = [0, *sorted(cuts), len(STREAM)]
    assert heard(*(STREAM[a:b] for a, b in pairwise(ends))) == MEANING


@pytest.mark.parametrize(("rest", "key"), [(b"OQ", "f2"), (b"[1;2Q", "shift+f2"), (b"[A", "up")])
def test_a_key_that_stalls_after_its_escape_is_never_typed_out(rest, key):
    assert heard(b"\x1b", None, rest) == ["escape", key]


def test_odd_input():
    assert heard(b"a\xff\xc3b\x1b") == ["a", "b", "escape"]
    assert heard(b"\x1b", None, b"t\r\n\x1b[99999999999u\x1b[<0;1;1;1M") == ["escape", "t", "enter"]
    prose = b"The quick brown fox jumps over the lazy dog.\r" * 80
    assert heard(prose, b"Q") == [f"{prose.decode()}Q"]


@given(
    st.lists(st.binary(max_size=6) | st.sampled_from([b"\x1b[", b"\x1b[M", b"\x1bO", b"u", b";"]))
)
def test_any_bytes_can_be_read_and_a_key_after_them_is_heard(chunks):
    assert heard(*chunks, None, None, b"a")[-1] == "a"


@pytest.mark.parametrize(
    ("term", "colours"),
    [
        *[(term, 256) for term in ("vte-256color", "xterm-kitty", "alacritty", "foot", "tmux-256color")],
        *[(term, 16) for term in ("xterm", "screen", "linux")],
        *[(term, 0) for term in ("vt100", "vt220", "dumb")],
    ],
)  # fmt: skip
def test_how_many_colours_a_terminal_has(term, colours):
    found = abilities({"TERM": term, "LANG": "en_GB.UTF-8"})
    assert found == (colours, term not in ("linux", "vt100", "vt220", "dumb"))


@pytest.mark.parametrize("answers", [True, False])
def test_a_held_key_builds_no_backlog_on_a_slow_link(answers):
    """Frames of 5,000 bytes that do not compress, 30 a second, on a link of 32,000 a second."""
    pace, source, arrivals, clear_at, frames = Pace(), random.Random(1), [], 0, 0
    for tick in range(3000):
        now = tick / 300
        while answers and arrivals and arrivals[0] <= now:
            arrivals.pop(0)
            pace.answered()
        if tick % 10 == 0 and not pace.wait(now):
            pace.spend(source.randbytes(5000), now)
            clear_at, frames = max(clear_at, now) + 5000 / 32_000, frames + 1
            arrivals.append(clear_at + 0.15)
    assert clear_at < 10.5
    assert frames > 25


def test_an_answer_that_is_lost_holds_the_screen_for_three_seconds_at_most():
    pace = Pace()
    pace.answered()
    pace.spend(bytes(5000), 0)
    assert (pace.wait(1), pace.wait(3)) == (2, 0)


def test_an_answer_from_the_terminal_does_not_cut_a_split_key_short():
    assert heard(b"\x1bO", b"\x1b[0n", b"\x1b[0nQ") == ["f2"]
