"""How many random cases the slower tests try: a quarter of them, unless UMPIRE_THOROUGH is set."""

import math
import os

_SHARE = 1 if os.environ.get("UMPIRE_THOROUGH") else 1 / 4


def sample_size(*, thorough):
    """Return how many cases this run tries, given how many a thorough run does."""
    return math.ceil(thorough * _SHARE)
