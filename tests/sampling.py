"""How many random cases the slower tests try: a quarter of them, unless UMPIRE_THOROUGH is set."""

import math
import os

_SHARE = 1 if os.environ.get("UMPIRE_THOROUGH") else 1 / 4


def up_to(most):
    """Return how many cases this run tries, of a test that tries `most` in a thorough run."""
    return math.ceil(most * _SHARE)
