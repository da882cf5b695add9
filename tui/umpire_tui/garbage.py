"""Keeping Python's collector of cycles away from the objects that a start makes, which all last."""

import gc

_USUAL = gc.get_threshold()
_OBJECTS_OF_A_START = 500_000


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_OF_A_START)


def leave_the_rest() -> None:
    """Never look again at what is there now, and collect anything new as usual."""
    if gc.get_threshold() != _USUAL:  # If not, the app is inside another program, such as a test.
        gc.freeze()
        gc.set_threshold(*_USUAL)
