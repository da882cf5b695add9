"""Keeping Python's collector of cycles out of the player's way.

Left to itself, it would search all that a start has made, and would hold a key up for 100 ms.
"""

import gc

# Python has a threshold for each generation. That of the oldest starts a full collection.
_YOUNG, _MIDDLE, _OLDEST = gc.get_threshold()
_OBJECTS_OF_A_START = 500_000
_WHILE_STARTING = (_OBJECTS_OF_A_START, _MIDDLE, _OLDEST)
_WHILE_PLAYING = (_YOUNG, _MIDDLE, 10 * _OLDEST)
"""This leaves the full collections to `collect_between_keys`."""
_DUE_IN_A_PAUSE = 1
_DUE_AMONG_KEYS = 2
"""A full collection is due after this many of the middle generation.

Each line that Textual draws is a cycle. If these pile up, Python never gives their memory back.
"""
_OBJECTS_WORTH_SETTING_ASIDE = 15_000


def collect_seldom() -> None:
    gc.set_threshold(*_WHILE_STARTING)


def leave_the_rest() -> None:
    """Never look again at what is there now, since all that a start makes will last."""
    if gc.get_threshold() == _WHILE_STARTING:  # If not, the app is inside another program.
        gc.freeze()
        gc.set_threshold(*_WHILE_PLAYING)


def collect_between_keys(*, is_a_pause: bool, is_a_page_open: bool) -> None:
    """Make any full collection that is due. Set aside the charts and code read since the last."""
    if gc.get_threshold() != _WHILE_PLAYING:  # The app is inside another program.
        return
    threshold = _DUE_IN_A_PAUSE if is_a_pause else _DUE_AMONG_KEYS
    _, _, collections_since_a_full_one = gc.get_count()
    if collections_since_a_full_one < threshold:
        return
    gc.collect()
    # A page becomes garbage when it closes, so it must not be set aside.
    if not is_a_page_open and len(gc.get_objects()) > _OBJECTS_WORTH_SETTING_ASIDE:
        gc.freeze()
