"""Quoting text for the lines of TOML that Umpire writes or suggests."""

import re

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def toml_key(name: str) -> str:
    """Return a name as a key, in quotes only if it needs them."""
    if _BARE_KEY.fullmatch(name):
        return name
    return toml_text(name)


def toml_text(text: str) -> str:
    """Return text in quotes. TOML reads the same escapes as JSON writes."""
    import json  # Most runs write no TOML, and should not wait for it.

    return json.dumps(text, ensure_ascii=False)
