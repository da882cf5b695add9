"""Figures of the Infantry Fire Table that other charts need, to hand an attack on to it."""

from umpire.text.numbers import Number

STANDARD_COLUMNS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36)
HIGHEST_COLUMN = 36
CHARGE_FP = 30  # A23.1
MOLOTOV_FP = 4  # A22.611
HIGHEST_TEM = 9
"""This and the next are the limits of the IFT's inputs. Beyond them no result changes."""
_MOST_OTHER_DRM = 20
_PAYLOAD_STEP = 8


def as_other_drm(drm: int) -> int:
    """Return a modifier as the input `other` can take it."""
    return max(min(drm, _MOST_OTHER_DRM), -_MOST_OTHER_DRM)


def heavy_payload(fp: Number) -> int:
    """Return how much is taken off the roll, for firepower beyond the last column (C.7)."""
    return max((fp - HIGHEST_COLUMN) // _PAYLOAD_STEP, 0)
